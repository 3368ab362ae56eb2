"""Tells a blank field from one that was not exported, in BibTeX, RIS and plain text.

Scopus and Web of Science mark only the works that are open, and until 2023 Scopus gave only the cited works a count.
These formats leave a blank field out. So a record without the field is known to be closed, or uncited, only if its
export has the field, which shows in another record.
"""

import re
from typing import NamedTuple

from kg.model.records import Record
from kg.read.files.chunk import Buffer, Chunk


class _Field(NamedTuple):
    name: str  # in `Record`
    databases: tuple[str, ...]  # those of the records that would have it
    signs: tuple[bytes, ...]  # patterns that start with fixed text, which is searched for many times as fast


_SCOPUS_ACCESS = _Field("open_access", ("Scopus",), (rb"All Open Access[,;]",))
_IN_RIS = (
    _SCOPUS_ACCESS,
    _Field("open_access", ("Web of Science",), ()),
    _Field("cited_by_count", ("Scopus",), (rb"Cited By(?<=[-;] Cited By) ?[:(]",)),
)
_FIELDS = {
    "bibtex": (
        _SCOPUS_ACCESS,
        _Field("open_access", ("Web of Science",), (rb"OA(?<=[\s,]OA)\s*+=", rb"oa(?<=[\s,]oa)\s*+=")),
    ),
    "ris": _IN_RIS,
    "endnote-xml": _IN_RIS,
    # A record without an accession number has no database.
    "web-of-science": (_Field("open_access", ("Web of Science", ""), (rb"OA(?<=[\r\n]OA)[ \t]++\S",)),),
}


def fields_not_exported(format_name: str, export: Buffer) -> tuple[tuple[str, str], ...]:
    """Each field that no record of a database has in this export, as the database and the field's name."""
    absent = (each for each in _FIELDS.get(format_name, ()) if not any(re.search(sign, export) for sign in each.signs))
    return tuple((database, field.name) for field in absent for database in field.databases)


def forget_if_not_exported(record: Record, chunk: Chunk) -> None:
    """A reader sees one record at a time, and takes a missing field for false or zero."""
    for database, name in chunk.fields_not_exported:
        if record.database == database and not getattr(record, name):
            setattr(record, name, None)
