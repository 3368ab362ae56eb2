"""Brings a record up to date with OpenAlex's redirects, and with its own descriptions of authors and sources."""

from msgspec.structs import replace

from kg.read.openalex.people import PLACEHOLDERS
from kg.records import Contributor, Record
from kg.spill.entities import Entities
from kg.values.names import names_fit


def amend(record: Record, entities: Entities, has_work_redirects: bool) -> None:
    if has_work_redirects:
        for field in "openalex", "references", "related", "versions":
            setattr(record, field, " ".join(map(entities.current, getattr(record, field).split())))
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
