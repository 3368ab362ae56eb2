"""The document types that databases add to formats whose own types call all that is in a journal an article."""

import re
from collections.abc import Mapping

from kg.model.records import Kind
from kg.read.fields.draft import Draft

# The words of MEDLINE, Embase, CENTRAL and EBSCO. The first that a record has decides.
_KINDS = {
    "retraction of publication": Kind.RETRACTION,
    "retraction notice": Kind.RETRACTION,
    "published erratum": Kind.OTHER,
    "erratum": Kind.OTHER,
    "correction notice": Kind.OTHER,
    "expression of concern": Kind.OTHER,
    "preprint": Kind.PREPRINT,
    "meeting abstract": Kind.ABSTRACT,
    "conference abstract": Kind.ABSTRACT,
    "conference proceeding": Kind.ABSTRACT,
    "book review": Kind.OTHER,
    "editorial": Kind.EDITORIAL,
    "letter": Kind.LETTER,
    "review": Kind.REVIEW,
    "systematic review": Kind.REVIEW,
    "literature review": Kind.REVIEW,
}
_RETRACTED = ("retracted", "retracted publication")
_SEPARATOR = re.compile(r"[;,] ")


def apply_document_types(draft: Draft, own_kinds: Mapping[str, Kind]) -> None:
    """`own_kinds` has the database's further types, in lower case."""
    record = draft.record
    types = [name for written in draft.document_types for name in _SEPARATOR.split(written.lower())]
    if any(name in types for name in _RETRACTED):
        record.retracted = True
    if record.kind is Kind.JOURNAL_ARTICLE:
        usual = next((kind for name, kind in _KINDS.items() if name in types), None)
        record.kind = usual or own_kinds.get(types[-1], record.kind)
        # The venue is a journal whatever the type of the piece in it.
        draft.usual_kind = None if record.kind is Kind.PREPRINT else Kind.JOURNAL_ARTICLE
