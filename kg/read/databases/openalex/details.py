"""The parts of an OpenAlex work that only a full build keeps."""

from kg.model.problems import Log
from kg.model.records import Details, Location, Record
from kg.read.databases.openalex import things
from kg.read.databases.openalex.schema import Figures, FullLocation, FullWork
from kg.read.databases.openalex.works import license_iri, url, work_iris
from kg.values import identifiers
from kg.values.text import clean, plain

_NO_FIGURES = Figures()


def add_details(record: Record, work: FullWork, log: Log) -> None:
    record.related = f"{record.related} {work_iris(work.related_works or [], log)}".strip()
    scores = {identifiers.wikidata(tag.wikidata): tag.score for tag in work.concepts or ()}
    scores |= {things.subject_iri(topic): tag.score for tag in work.topics or () if (topic := things.topic(tag))}
    locations = work.locations or [
        FullLocation(venue, venue.url, license=venue.license) for venue in work.alternate_host_venues or ()
    ]
    by_year = work.cited_by_percentile_year or _NO_FIGURES
    record.details = Details(
        {iri: score for iri, score in scores.items() if iri and score is not None},
        {
            count.year: count.cited_by_count or 0
            for count in work.counts_by_year or ()
            if count.year and 0 < count.year <= 9999
        },
        [_location(location, log) for location in locations],
        (work.apc_list or _NO_FIGURES).value_usd,
        (work.apc_paid or _NO_FIGURES).value_usd,
        (work.citation_normalized_percentile or _NO_FIGURES).value,
        (by_year.min, by_year.max),
    )


def _location(location: FullLocation, log: Log) -> Location:
    source = location.source
    return Location(
        identifiers.openalex(source.id) if source else "",
        plain((source.display_name if source else None) or location.raw_source_name),
        url(location.landing_page_url, log),
        url(location.pdf_url, log),
        clean(location.version),
        license_iri(location.license_id or location.license),
    )
