"""An OpenAlex work as a record."""

import re
from functools import lru_cache

from msgspec.structs import astuple

from kg.model.problems import Log, quoted
from kg.model.records import Funding, Kind, Record
from kg.read.databases.openalex import abstracts, people, things
from kg.read.databases.openalex.schema import Ids, Location, OpenLocation, Work
from kg.read.databases.openalex.subjects import add_subjects
from kg.read.fields import checked
from kg.read.fields.kinds import CROSSREF_KINDS
from kg.values import dates, identifiers
from kg.values.text import clean, plain

_LIST_LIMIT = 100  # lists from the API stop at this many authors, and do not always say so
_DELETED_WORK = "https://openalex.org/W4285719527"  # stands in for every work that OpenAlex has deleted

_KINDS = CROSSREF_KINDS | {
    "book-review": Kind.ARTICLE,
    "conference-abstract": Kind.ABSTRACT,
    "conference-paper": Kind.CONFERENCE_PAPER,
    "editorial": Kind.EDITORIAL,
    "erratum": Kind.OTHER,
    "grant": Kind.OTHER,
    "letter": Kind.LETTER,
    "libguides": Kind.WEB_CONTENT,
    "preprint": Kind.PREPRINT,
    "retraction": Kind.RETRACTION,
    "review": Kind.REVIEW,
    "software": Kind.SOFTWARE,
    "supplementary-materials": Kind.SUPPLEMENT,
}
_ARTICLES = frozenset({"article", "data-paper", "software-paper"})
_ARTICLE_KINDS = {Kind.JOURNAL: Kind.JOURNAL_ARTICLE, Kind.PROCEEDINGS: Kind.CONFERENCE_PAPER}
_WORK_IRIS = re.compile(r"(?:https://openalex\.org/W[0-9]++(?: |\Z))*+")
_LICENSE = re.compile(r"(?:https://openalex\.org/licenses/)?([\w.-]+)", re.ASCII)
_NO_IDS, _NO_LOCATION, _NO_OPEN_LOCATION = Ids(), Location(), OpenLocation()
_from_iso, _from_year = lru_cache(1 << 15)(dates.from_iso), lru_cache(1 << 10)(dates.from_parts)


def to_record(work: Work, abstract: str, log: Log) -> Record | None:
    ids = work.ids or _NO_IDS
    iri = checked.identifier(identifiers.openalex, "OpenAlex id", work.id or ids.openalex, log)
    doi = checked.doi(work.doi or ids.doi, log)
    title = abstracts.running_text(work.title or work.display_name)
    if work.error and not iri:
        log.reject("api-error", f"this is an API's error message, not a work: {quoted(work.error)}")
        return None
    if iri == _DELETED_WORK:
        log.warn("deleted-work", "this is OpenAlex's placeholder for deleted works, so it is left out")
        return None
    if not (iri or doi or title):
        log.reject("not-a-record", "the record has no id, DOI or title")
        return None

    location = work.primary_location or _old_location(work)
    record = Record(title=title, format="openalex", key=iri[len(identifiers.OPENALEX_BASE) :], doi=doi, openalex=iri)
    record.database, record.modified = "OpenAlex", dates.timestamp(work.updated_date)
    if ids.mag:
        record.mag = _text(ids.mag)
    if ids.pmid:
        record.pmid = checked.identifier(identifiers.pmid, "PubMed id", ids.pmid, log)
    if ids.pmcid:
        record.pmcid = checked.identifier(identifiers.pmcid, "PubMed Central id", ids.pmcid, log)
    if work.authorships:
        record.authors = people.authors(work.authorships, log)
        record.authors_incomplete = bool(work.is_authors_truncated) or len(work.authorships) == _LIST_LIMIT
    if work.funders or work.awards or work.grants:
        record.funding = _funding(work)
    _publication_details(record, work, location, log)
    record.abstract, record.language = abstract, things.label(work.language)
    add_subjects(record, work, log)
    _access(record, work, location, log)
    _standing(record, work, log)
    return record


def _publication_details(record: Record, work: Work, location: Location, log: Log) -> None:
    record.date = _date(work, log)
    old_kind = things.kind_of_old_venue(work) if location.source is work.host_venue else None
    venue = things.venue(location.source, old_kind) if location.source else None
    record.kind, record.original_types = _types(
        work.type, work.type_crossref, location.raw_type, venue.kind if venue else None
    )
    record.container = venue or things.named_venue(location.raw_source_name, record.kind, record.date[:4])
    if work.biblio:
        record.volume, record.issue, record.first_page, record.last_page = map(_text, astuple(work.biblio))


def _access(record: Record, work: Work, location: Location, log: Log) -> None:
    best = work.best_oa_location or _NO_OPEN_LOCATION
    page = "" if location.landing_page_url == work.doi else url(location.landing_page_url, log)
    if page and not ("doi.org/" in page and identifiers.doi(page) == record.doi):
        record.urls = (page,)
    if "arxiv" in record.doi or "arxiv" in page:
        record.arxiv = identifiers.arxiv(record.doi) or identifiers.arxiv(page)
    record.license = license_iri(location.license_id or location.license or best.license_id or best.license)
    if access := work.open_access:
        record.open_access = access.is_oa
        record.oa_status = things.label(access.oa_status)
    first, second = access.oa_url if access else None, best.pdf_url or best.landing_page_url
    if first or second:
        record.oa_urls = tuple(filter(None, [url(each, log) for each in dict.fromkeys((first, second))]))


def _standing(record: Record, work: Work, log: Log) -> None:
    if work.referenced_works:
        record.references = work_iris(work.referenced_works, log)
    if work.datasets:
        record.related = work_iris(work.datasets, log)
    if work.versions:
        record.versions = work_iris(work.versions, log)
    record.cited_by_count = work.cited_by_count
    record.fwci = work.fwci
    # A pulled work is one that was retracted or withdrawn.
    record.retracted = work.is_pulled or work.is_retracted


@lru_cache(1 << 8)
def license_iri(text: str | None) -> str:
    name = _LICENSE.fullmatch(text or "")
    return f"{identifiers.OPENALEX_BASE}licenses/{name[1]}" if name else ""


@lru_cache(1 << 12)
def _types(own: str | None, crossref: str | None, raw: str | None, venue: Kind | None) -> tuple[Kind, tuple[str, ...]]:
    """The kind of work, and its types as the record gives them."""
    written = tuple(map(plain, filter(None, (own, crossref, raw))))
    return _kind(own and own.strip().lower(), crossref, raw, venue), written


def _kind(own_type: str | None, crossref_type: str | None, raw_type: str | None, venue: Kind | None) -> Kind:
    if own_type in ("book-chapter", "review") and "proceedings-article" in (crossref_type, raw_type):
        return Kind.CONFERENCE_PAPER
    by_crossref = CROSSREF_KINDS.get(crossref_type or "") or CROSSREF_KINDS.get(raw_type or "")
    if kind := _KINDS.get(own_type or "", by_crossref):
        return kind
    if own_type in _ARTICLES:
        return _ARTICLE_KINDS.get(venue, Kind.ARTICLE) if venue else Kind.ARTICLE
    return Kind.OTHER


def _old_location(work: Work) -> Location:
    venue = work.host_venue
    return Location(venue, venue.url, license=venue.license) if venue else _NO_LOCATION


def _date(work: Work, log: Log) -> str:
    date = _from_iso(work.publication_date)
    if work.publication_date and date != work.publication_date[:10]:
        log.warn("invalid-date", f"{quoted(work.publication_date)} is not a date; what is valid of it was kept")
    year = _from_year(work.publication_year) or date[:4]
    # 1 January is OpenAlex's padding for an unknown day.
    return date if date[:4] == year and not date.endswith("-01-01") else year


def _funding(work: Work) -> tuple[Funding, ...]:
    funders = [(things.organization(funder), "") for funder in work.funders or ()]
    funders += [
        (
            things.named_organization(award.funder_id or award.funder, award.funder_display_name),
            _text(award.funder_award_id or award.award_id),
        )
        for award in (work.awards or []) + (work.grants or [])
    ]
    return tuple(Funding(funder, number) for funder, number in funders if funder)


def work_iris(ids: list[str], log: Log) -> str:
    # One match over the whole list is far quicker than one for each id.
    if _WORK_IRIS.fullmatch(joined := " ".join(ids)) and _DELETED_WORK not in joined:
        return joined
    iris = (checked.identifier(identifiers.openalex, "OpenAlex id", id_, log) for id_ in ids)
    return " ".join(iri for iri in iris if iri and iri != _DELETED_WORK)


def _text(value: str | int | None) -> str:
    if value is None:
        return ""
    return value if type(value) is str and value.isdigit() else clean(str(value))


def url(text: str | None, log: Log) -> str:
    return checked.identifier(identifiers.url, "web address", text, log, "invalid-url")
