"""The document types that databases add to RIS and BibTeX, whose own types call all that is in a journal an article."""

import re

from kg.model.records import Kind, Record
from kg.read.databases.scopus import values as scopus

# The words of MEDLINE, Embase, CENTRAL and EBSCO. The first that a record has decides.
_KINDS = {
    "retraction of publication": Kind.RETRACTION,
    "retraction notice": Kind.RETRACTION,
    "published erratum": Kind.OTHER,
    "erratum": Kind.OTHER,
    "correction notice": Kind.OTHER,
    "preprint": Kind.PREPRINT,
    "conference abstract": Kind.ABSTRACT,
    "conference proceeding": Kind.ABSTRACT,
    "book review": Kind.OTHER,
    "editorial": Kind.EDITORIAL,
    "letter": Kind.LETTER,
    "review": Kind.REVIEW,
    "systematic review": Kind.REVIEW,
    "literature review": Kind.REVIEW,
}
_SEPARATOR = re.compile(r"[;,] ")


def refine_kind(record: Record) -> None:
    """Call this once the record has its venue, which is a journal whatever the type of the piece in it."""
    if record.kind is not Kind.JOURNAL_ARTICLE:
        return
    types = [name for written in record.original_types[1:] for name in _SEPARATOR.split(written.lower())]
    if kind := next((kind for name, kind in _KINDS.items() if name in types), None):
        record.kind = kind
    elif types and record.source in (scopus.SOURCE, "Embase"):  # both are Elsevier's, and have the same types
        record.kind = scopus.kind(types[-1], record.kind)
    if "retracted" in types or "retracted publication" in types:
        record.retracted = True
