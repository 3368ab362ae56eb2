"""Crossref works, from the REST API or the public data file."""

import re
from collections.abc import Iterator

import msgspec
from msgspec.structs import replace

from kg.model.problems import Log
from kg.model.records import Funding, Kind, Record
from kg.read.databases.crossref.references import citation
from kg.read.databases.crossref.schema import OtherWork, Work
from kg.read.fields import abstracts, locators
from kg.read.fields.kinds import CROSSREF_KINDS, with_degree
from kg.read.fields.venues import WHOLES, add_venue
from kg.read.standards.csl.common import date, organization, posted_kind, start_record, start_venue, text, texts
from kg.read.standards.csl.schema import Body
from kg.read.syntax.json_records import Dialect
from kg.values import dates, identifiers

# The licence of the published text comes first. One for text mining ("tdm") is not the work's.
_LICENSED_VERSIONS = ("vor", "unspecified", None, "am")
_RETRACTIONS = ("retraction", "withdrawal", "removal")
_RELATIONS = {"cites": "references", "references": "references", "has-preprint": "versions", "has-version": "versions"}
# What marks the name of a series, from the surest to the weakest. Books are called "Advances in ..." too.
_SERIES_SIGNS = [
    re.compile(pattern, re.I)
    for pattern in (
        r"lecture notes|springer ?(?:briefs|theses|proceedings)|^ifip advances|^communications in|^ccis$|^lncs$",
        r"(?<!time[ -])\bseries\b|reihe\b|\b(?:monographs|tracts|texts) (?:in|on)\b|\blibrary$|^springer |^palgrave ",
        r"(?<!case )\bstudies in\b|^methods in\b|^(?:current )?topics in\b",
        r"^(?:advances|progress|trends|contributions) (?:in|to)\b",
    )
]


def _convert(works: Iterator[Work], log: Log) -> Iterator[Record]:
    for work in works:
        record = _to_record(work, log)
        if record.doi or record.title:
            yield record
        elif work.status in ("error", "failed"):
            log.reject("api-error", "this is an API's error message, not a work")
        else:
            log.reject("not-a-record", "the record has no DOI or title")


def _to_record(work: Work, log: Log) -> Record:
    kind = with_degree(posted_kind(work) or CROSSREF_KINDS.get(work.type or "", Kind.OTHER), text(work.degree))
    record = start_record(work, kind, "crossref", log)
    record.key, record.database = record.doi, "Crossref"
    record.abstract = abstracts.without_notices(record.abstract)
    if stamp := work.indexed or work.deposited:
        record.modified = dates.timestamp(stamp.date_time)
    for other in work.published, work.published_print, work.published_online, work.approved:
        record.date = record.date or date(other, log)
    record.subtitle, record.short_title = text(work.subtitle), text(work.short_title)
    record.article_number, record.place = text(work.article_number), text(work.publisher_location)
    record.edition = "" if (edition := text(work.edition_number)) == "0" else edition
    record.cited_by_count = work.is_referenced_by_count
    if work.resource and work.resource.primary and (page := identifiers.url(work.resource.primary.url)):
        record.urls = (page,)
    if work.license:
        licenses = {each.content_version: each.url for each in reversed(work.license)}
        record.license = next(filter(None, map(identifiers.url, map(licenses.get, _LICENSED_VERSIONS))), "")
    for funder in work.funder or ():
        body = replace(organization(funder), funder_id=identifiers.funder_id(funder.doi))
        if body.name or body.ror or body.funder_id:
            record.funding += tuple(Funding(body, number) for number in texts(funder.award) or [""])
    _add_venue(work, record, log)
    if work.reference or work.relation or work.update_to or work.updated_by:
        _add_other_works(work, record)
    return record


def _add_venue(work: Work, record: Record, log: Log) -> None:
    venue = start_venue(work, log)
    venue.short_title = text(work.short_container_title)
    if record.kind in WHOLES and len(titles := texts(work.container_title)) > 1:
        # They come in either order. Where the names do not tell, the series is more often first.
        venue.series, venue.title = sorted((titles[0], titles[-1]), key=_series_rank)
    if record.kind is Kind.CONFERENCE_PAPER:
        venue.name_after_meeting(text(work.event.name if isinstance(work.event, Body) else work.event))
    if work.institution:
        listed = map(organization, work.institution if isinstance(work.institution, list) else [work.institution])
        bodies = tuple(body for body in listed if body.name or body.ror)
        # A preprint's institution is its server.
        if record.kind is not Kind.PREPRINT:
            record.organizations = bodies
        elif bodies:
            venue.title = venue.title or bodies[0].name
    add_venue(record, venue, log)


def _series_rank(title: str) -> int:
    return next((rank for rank, sign in enumerate(_SERIES_SIGNS) if sign.search(title)), len(_SERIES_SIGNS))


def _add_other_works(work: Work, record: Record) -> None:
    texts = [(citation(cited), cited.doi) for cited in work.reference or ()]
    record.citations = tuple(text for text, _ in texts if text)
    dois = {"references": [doi for text, doi in texts if doi and not text], "versions": [], "related": []}
    for name, targets in (work.relation or {}).items():
        for target in targets if isinstance(targets, list) else [targets]:
            dois[_RELATIONS.get(name, "related")].append(target.id or "")
            if name == "has-preprint":
                locators.offer(record, "arxiv", target.id or "")
    for update in work.update_to or ():
        # A publisher may retract a work by updating its own record.
        if _retracts(update) and identifiers.doi(update.doi) == record.doi:
            record.retracted = True
        elif _retracts(update):
            record.kind = Kind.RETRACTION
    record.retracted = record.retracted or any(map(_retracts, work.updated_by or ()))
    updates = (work.update_to or []) + (work.updated_by or [])
    dois["related"] += [doi for update in updates if (doi := identifiers.doi(update.doi)) != record.doi]
    for attribute, found in dois.items():
        setattr(record, attribute, locators.doi_iris(found))


def _retracts(update: OtherWork) -> bool:
    return (update.type or "").lower() in _RETRACTIONS


DIALECT = Dialect(msgspec.json.Decoder(Work, strict=False), _convert)
