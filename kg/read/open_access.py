"""Tells "not open" from "not exported" in BibTeX, RIS and plain text.

Scopus and Web of Science mark only the works that are open, and these formats leave a blank field out. A record
without the mark is therefore known to be closed only if its export has the field, which shows in another record.
"""

import re
from typing import NamedTuple

from kg.model.records import Record
from kg.read.files.chunk import Buffer, Chunk


class _Mark(NamedTuple):
    """Each pattern starts with fixed text, which is searched for many times as fast."""

    sources: tuple[str, ...]  # those of the records that the mark speaks for
    patterns: tuple[bytes, ...]


_SCOPUS = _Mark(("Scopus",), (rb"All Open Access[,;]",))
_MARKS = {
    "bibtex": (_SCOPUS, _Mark(("Web of Science",), (rb"OA(?<=[\s,]OA)\s*+=", rb"oa(?<=[\s,]oa)\s*+="))),
    "ris": (_SCOPUS,),
    # A record without an accession number has no source.
    "web-of-science": (_Mark(("Web of Science", ""), (rb"OA(?<=[\r\n]OA)[ \t]++\S",)),),
}


def sources_with_field(format_name: str, export: Buffer) -> tuple[str, ...]:
    """The databases that mark some record of this export as open."""
    found = (mark for mark in _MARKS.get(format_name, ()) if any(re.search(each, export) for each in mark.patterns))
    return tuple(source for mark in found for source in mark.sources)


def forget_if_not_exported(record: Record, chunk: Chunk) -> None:
    """A reader sees one record at a time, and calls it closed if it lacks the mark."""
    if record.open_access is False and chunk.format in _MARKS and record.source not in chunk.sources_with_open_access:
        record.open_access = None
