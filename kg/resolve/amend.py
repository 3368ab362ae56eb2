"""Brings a record up to date with OpenAlex's redirects, and with its own descriptions of authors and sources."""

from msgspec.structs import replace

from kg.model.records import Contributor, Record
from kg.read.databases.openalex.people import PLACEHOLDERS
from kg.resolve.spill.entities import Entities
from kg.values.likeness import names_fit


def is_deleted(record: Record, entities: Entities) -> bool:
    """Whether OpenAlex has deleted the work since it wrote this record."""
    entity = entities.get(record.openalex)
    return bool(entity and entity.is_deleted and not (entity.modified and record.modified[:10] > entity.modified[:10]))


def amend(record: Record, entities: Entities, lists_works: bool) -> None:
    """`lists_works` says whether any work was merged or deleted."""

    def current(iris: str) -> str:
        found = ((entities.current(iri), entities.get(iri)) for iri in iris.split())
        return " ".join(iri for iri, entity in found if not (entity and entity.is_deleted))

    if lists_works:
        record.openalex = entities.current(record.openalex)
        record.references, record.related = current(record.references), current(record.related)
        record.versions = current(record.versions)
    for author in record.authors:
        if author.openalex:
            _amend_author(author, entities)
    if (venue := record.container) and venue.openalex:
        entity = entities.get(venue.openalex)
        own = entity.venue if entity else None
        # A copy, since records share their venues.
        record.container = own if own and own.title else replace(venue, openalex=entities.current(venue.openalex))


def _amend_author(author: Contributor, entities: Entities) -> None:
    author.openalex = entities.current(author.openalex)
    if author.openalex in PLACEHOLDERS:
        author.openalex = ""
    elif (profile := entities.get(author.openalex)) and names_fit(author.name, profile.name):
        author.profile_name = profile.name or author.profile_name
        author.orcid = author.orcid or profile.orcid
