"""What a Scopus record is, and what it appeared in. Scopus gives only a document type and the title of a source."""

import re
from typing import NamedTuple

from kg.model.records import PART_KINDS, VOLUME_KINDS, Kind
from kg.read.fields.draft import Draft
from kg.read.fields.venues import Venue
from kg.values import identifiers

KINDS = {
    "abstract report": Kind.ABSTRACT,
    "article": Kind.JOURNAL_ARTICLE,
    "article in press": Kind.JOURNAL_ARTICLE,
    "book": Kind.BOOK,
    "book chapter": Kind.CHAPTER,
    "business article": Kind.ARTICLE,
    "conference paper": Kind.CONFERENCE_PAPER,
    "conference review": Kind.OTHER,  # a summary of a volume of proceedings
    "data paper": Kind.JOURNAL_ARTICLE,
    "editorial": Kind.EDITORIAL,
    "erratum": Kind.OTHER,
    "letter": Kind.LETTER,
    "note": Kind.COMMENT,
    "preprint": Kind.PREPRINT,
    "report": Kind.REPORT,
    "review": Kind.REVIEW,
    "short survey": Kind.REVIEW,
}
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_MEETING = re.compile(r"\b(?:conference|congress|symposium|workshop)\b", re.I)


class _Signs(NamedTuple):
    has_issn: bool
    has_isbn: bool
    is_from_conference: bool
    title_names_meeting: bool


def settle_kinds(draft: Draft, venue: Venue, document_type: str, conference: str) -> None:
    """The draft has the kind that its entry's type gives. That counts only where Scopus's own fields do not tell."""
    record, name = draft.record, document_type.lower()
    issns, isbns = identifiers.issns(venue.numbers), identifiers.isbns(venue.numbers)
    is_from_conference = bool(conference) or name.startswith("conference")
    signs = _Signs(bool(issns), bool(isbns), is_from_conference, bool(_MEETING.search(venue.title)))
    filed_as = record.kind
    record.kind = _kind_of_retracted(filed_as, signs) if name == "retracted" else KINDS.get(name, filed_as)
    if record.kind in VOLUME_KINDS:
        return
    # Some exports list the ISBNs of many volumes of the series, which would make them all one book.
    if len(isbns) > 2:
        venue.numbers = "; ".join(issns)
    draft.usual_kind = _usual_kind(record.kind, filed_as, venue, signs)
    if draft.usual_kind in PART_KINDS:
        # A title with an ISSN and no year is that of a series, whose volumes are the books or proceedings.
        if issns and not venue.series and not _YEAR.search(venue.title) and (venue.volume or conference):
            venue.title, venue.series = "", venue.title
        venue.name_after_meeting(conference)


def _kind_of_retracted(filed_as: Kind, signs: _Signs) -> Kind:
    """The type "Retracted" takes the place of the work's own."""
    if signs.is_from_conference or signs.title_names_meeting:
        return Kind.CONFERENCE_PAPER
    if signs.has_issn or (filed_as is Kind.OTHER and not signs.has_isbn):
        return Kind.JOURNAL_ARTICLE
    return Kind.CHAPTER if signs.has_isbn else filed_as


def _usual_kind(kind: Kind, filed_as: Kind, venue: Venue, signs: _Signs) -> Kind:
    """The kind of work that is usual in the venue."""
    if signs.title_names_meeting and (signs.is_from_conference or signs.has_isbn):
        return kind if kind in PART_KINDS else Kind.CONFERENCE_PAPER
    if venue.series and not venue.title:
        return kind if kind in PART_KINDS else Kind.CHAPTER
    if not (signs.has_issn or signs.has_isbn):
        is_telling = filed_as is Kind.JOURNAL_ARTICLE or filed_as in PART_KINDS
        return filed_as if is_telling else Kind.CHAPTER if filed_as is Kind.BOOK else kind
    if kind in PART_KINDS:
        # A journal has issues, and no ISBN.
        return Kind.JOURNAL_ARTICLE if venue.issue and not signs.has_isbn else kind
    if signs.has_isbn and signs.is_from_conference:
        return Kind.CONFERENCE_PAPER
    return kind if signs.has_issn else Kind.CHAPTER
