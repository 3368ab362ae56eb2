"""The `citation_*` tags that Google Scholar and reference managers read from a work's page."""

from kg.export.works.loading import numbers_of
from kg.model.records import Kind
from kg.serve.byline import Seat
from kg.serve.site.description import DescribedWork

_THESES = Kind.THESIS, Kind.BACHELORS_THESIS, Kind.MASTERS_THESIS, Kind.DOCTORAL_THESIS
_VENUE_TAGS = {Kind.PROCEEDINGS: "conference_title", Kind.JOURNAL: "journal_title"}
_PLAIN_TAGS = {
    "volume": "prism:volume",
    "issue": "prism:issueIdentifier",
    "firstpage": "prism:startingPage",
    "lastpage": "prism:endingPage",
    "doi": "prism:doi",
    "pmid": "fabio:hasPubMedId",
    "arxiv_id": "fabio:hasArXivId",
    "language": "dc:language",
}


def citation_tags(work: DescribedWork) -> list[tuple[str, str]]:
    """There is no citation_pdf_url, since Scholar wants that file in the page's own folder."""
    tags = [
        ("title", work.name if "dcterms:title" in work.facts else ""),
        *((role, _family_first(seat, work)) for role in ("author", "editor") for seat in work.people(role)),
        ("publication_date", _date(work.one("dcterms:issued"))),
        (_venue_tag(work), work.venue.name if work.venue else ""),
        *((scheme, number) for scheme in ("issn", "isbn") for number in _numbers(work, scheme)),
        *((tag, work.one(property)) for tag, property in _PLAIN_TAGS.items()),
        *_issuer_tags(work),
        ("keywords", "; ".join(work.every("prism:keyword"))),
    ]
    return [(f"citation_{tag}", value) for tag, value in tags if tag and value]


def _family_first(seat: Seat, work: DescribedWork) -> str:
    """Without a comma, a reference manager takes only the last word of "Gabriel García Márquez" for the family name."""
    name, given = seat.name or "", work.given_names.get(seat.person)
    return f"{name.removeprefix(given).strip()}, {given}" if given and name.startswith(f"{given} ") else name


def _date(issued: str) -> str:
    """Scholar takes a full date as 2010/5/12, or else the year alone."""
    parts = issued.split("-")
    return "/".join(part.lstrip("0") for part in parts) if len(parts) == 3 else parts[0]


def _venue_tag(work: DescribedWork) -> str:
    """It is empty for a repository or a series, which Scholar would take for a journal."""
    if work.venue and work.kind is Kind.CONFERENCE_PAPER and work.venue.kind is not Kind.JOURNAL:
        return _VENUE_TAGS[Kind.PROCEEDINGS]
    return _VENUE_TAGS.get(work.venue.kind, "inbook_title" * work.is_in_volume) if work.venue else ""


def _numbers(work: DescribedWork, scheme: str) -> list[str]:
    return numbers_of(scheme, work) or (numbers_of(scheme, work.venue) if work.venue else [])


def _issuer_tags(work: DescribedWork) -> list[tuple[str, str]]:
    if work.kind in _THESES:
        return [("dissertation_institution", work.publisher)]
    if work.kind is Kind.REPORT:
        number = work.one("fabio:hasSequenceIdentifier")
        return [("technical_report_institution", work.publisher), ("technical_report_number", number)]
    return [("publisher", work.publisher)]
