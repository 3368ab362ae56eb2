"""An OpenAlex work as a record."""

import math
import re
from functools import lru_cache

from kg.problems import Log, quoted
from kg.read import checked
from kg.read.kinds import CROSSREF_KINDS
from kg.read.openalex import abstracts, people, things
from kg.read.openalex.schema import Biblio, Ids, Location, OpenAccess, OpenLocation, Work
from kg.records import Funding, Kind, Record
from kg.values import dates, identifiers
from kg.values.text import clean

MIN_CONCEPT_SCORE = 0.3
_LIST_LIMIT = 100  # lists from the API stop at this many authors, and do not always say so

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
_WORK_IRIS = re.compile(r"(?:https://openalex\.org/W[0-9]++ )*+")
_LICENSE = re.compile(r"(?:https://openalex\.org/licenses/)?([\w.-]+)", re.ASCII)
_NO_IDS, _NO_BIBLIO, _NO_LOCATION, _NO_OPEN_LOCATION, _NO_ACCESS = (
    Ids(),
    Biblio(),
    Location(),
    OpenLocation(),
    OpenAccess(),
)
_from_iso, _from_year = lru_cache(1 << 15)(dates.from_iso), lru_cache(1 << 10)(dates.from_parts)


def to_record(work: Work, log: Log) -> Record | None:
    ids = work.ids or _NO_IDS
    iri = checked.identifier(identifiers.openalex, "OpenAlex id", work.id or ids.openalex, log)
    doi = checked.doi(work.doi or ids.doi, log)
    title = abstracts.running_text(work.title or work.display_name)
    if work.error and not iri:
        log.reject("api-error", f"this is an API's error message, not a work: {quoted(work.error)}")
        return None
    if "/W" not in iri and (iri or not (doi or title)):
        log.reject("not-a-record", f"{iri} is not a work" if iri else "the record has no id, DOI or title")
        return None

    location = work.primary_location or _old_location(work)
    best = work.best_oa_location or _NO_OPEN_LOCATION
    access = work.open_access or _NO_ACCESS
    biblio = work.biblio or _NO_BIBLIO
    date = _date(work, log)
    venue = things.venue(location.source) if location.source else None
    kind = _kind(work.type, work.type_crossref, location.raw_type, venue)
    authors = people.authors(work.authorships or (), log)
    license_name = _LICENSE.fullmatch(location.license_id or location.license or best.license_id or best.license or "")
    page = "" if location.landing_page_url == work.doi else _url(location.landing_page_url, log)
    primary_topic = things.topic(work.primary_topic) if work.primary_topic else None
    return Record(
        kind=kind,
        title=title,
        format="openalex",
        key=iri.removeprefix(identifiers.OPENALEX_BASE),
        original_types=tuple(
            [things.label(name) for name in (work.type, work.type_crossref, location.raw_type) if name]
        ),
        modified=dates.timestamp(work.updated_date),
        doi=doi,
        openalex=iri,
        pmid=checked.identifier(identifiers.pmid, "PubMed id", ids.pmid, log),
        pmcid=checked.identifier(identifiers.pmcid, "PubMed Central id", ids.pmcid, log),
        arxiv=identifiers.arxiv(doi) or identifiers.arxiv(page) if "arxiv" in doi or "arxiv" in page else "",
        mag=_text(ids.mag),
        authors=authors,
        authors_incomplete=bool(work.is_authors_truncated) or len(authors) == _LIST_LIMIT,
        funding=_funding(work),
        date=date,
        container=venue or things.named_venue(location.raw_source_name, kind, date[:4]),
        volume=_text(biblio.volume),
        issue=_text(biblio.issue),
        first_page=_text(biblio.first_page),
        last_page=_text(biblio.last_page),
        abstract=abstracts.abstract(work.abstract_inverted_index, log),
        language=things.label(work.language),
        keywords=tuple(
            [
                things.label(word if isinstance(word, str) else word.display_name or word.keyword)
                for word in work.keywords or ()
            ]
        ),
        subjects=things.subjects(work, MIN_CONCEPT_SCORE),
        topics=tuple(filter(None, dict.fromkeys((primary_topic, *map(things.topic, work.topics or ()))))),
        primary_topic=primary_topic.iri if primary_topic else "",
        urls=(page,) if page and not ("doi.org/" in page and identifiers.doi(page) == doi) else (),
        license=f"{identifiers.OPENALEX_BASE}licenses/{license_name[1]}" if license_name else "",
        open_access=access.is_oa,
        oa_status=things.label(access.oa_status),
        oa_urls=tuple(
            [_url(url, log) for url in dict.fromkeys((access.oa_url, best.pdf_url or best.landing_page_url)) if url]
        ),
        references=_works(work.referenced_works, log),
        related=_works(work.datasets, log),
        versions=_works(work.versions, log),
        cited_by_count=work.cited_by_count if 0 <= (work.cited_by_count or 0) < 1 << 62 else None,
        fwci=work.fwci if math.isfinite(work.fwci or 0) else None,
        retracted=bool(work.is_retracted),
    )


def _kind(own_type: str | None, crossref_type: str | None, raw_type: str | None, venue: Record | None) -> Kind:
    if own_type in ("book-chapter", "review") and "proceedings-article" in (crossref_type, raw_type):
        return Kind.CONFERENCE_PAPER
    if (
        kind := _KINDS.get(own_type or "")
        or CROSSREF_KINDS.get(crossref_type or "")
        or CROSSREF_KINDS.get(raw_type or "")
    ):
        return kind
    if own_type in _ARTICLES:
        return _ARTICLE_KINDS.get(venue.kind, Kind.ARTICLE) if venue else Kind.ARTICLE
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
    if not (work.funders or work.awards or work.grants):
        return ()
    funders = [(things.organization(funder), "") for funder in work.funders or ()]
    funders += [
        (
            things.named_organization(award.funder_id or award.funder, award.funder_display_name),
            _text(award.funder_award_id or award.award_id),
        )
        for award in (work.awards or []) + (work.grants or [])
    ]
    return tuple(Funding(funder, number) for funder, number in funders if funder)


def _works(ids: tuple[str, ...] | None, log: Log) -> tuple[str, ...]:
    if not ids:
        return ()
    # One match over the whole list is far quicker than one for each id.
    joined = " ".join(ids) + " "
    if _WORK_IRIS.fullmatch(joined) and joined.count(" ") == len(ids):
        return ids
    return tuple(filter(None, (checked.identifier(identifiers.openalex, "OpenAlex id", id_, log) for id_ in ids)))


def _text(value: str | int | None) -> str:
    return "" if value is None else clean(str(value))


def _url(text: str | None, log: Log) -> str:
    return checked.identifier(identifiers.url, "web address", text, log, "invalid-url")
