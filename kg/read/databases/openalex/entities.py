"""OpenAlex's authors, institutions, funders, publishers, sources, concepts and topics."""

import re

from msgspec.structs import replace

from kg.model.problems import Log
from kg.model.records import Entity, Subject, unpack_subject
from kg.read.databases.openalex import things
from kg.read.databases.openalex.schema import Institution, Source, Topic, Work
from kg.read.fields import checked
from kg.values import dates, identifiers
from kg.values.text import plain

# Any id but a work's
ENTITY_ID = re.compile(r"(?:https?://openalex\.org/)?[ACFGIPSTV]\d|https?://openalex\.org/[a-z-]+/(?!W\d)")
_TOPIC_LEVEL = re.compile(r"https://openalex\.org/(?:subfield|field|domain)s/[0-9]+")


def to_entity(item: Work, log: Log) -> Entity | None:
    iri = item.id if item.id and _TOPIC_LEVEL.fullmatch(item.id) else identifiers.openalex(item.id)
    wikidata = identifiers.wikidata(item.wikidata or (item.ids.wikidata if item.ids else None))
    entity = Entity(iri, dates.timestamp(item.updated_date), name=plain(item.display_name), wikidata=wikidata)
    match iri.removeprefix(identifiers.OPENALEX_BASE)[:1]:
        case "A":
            entity.orcid = checked.orcid(item.orcid, log)
        case "I" | "F" | "P":
            ror = item.ror or (item.ids.ror if item.ids else None)
            entity.organization = things.organization(
                Institution(iri, item.display_name, ror, item.country_code, item.type, item.lineage)
            )
        case "S":
            source = Source(
                iri,
                item.display_name,
                item.type,
                item.issn_l,
                item.issn,
                item.host_organization,
                item.host_organization_name,
            )
            if venue := things.venue(source):
                entity.venue = replace(venue, wikidata=wikidata, short_title=plain(item.abbreviated_title))
        case "C":
            entity.subject = _concept(wikidata, item.display_name, iri)
            # The ancestors are all of them, and the parents are those one level up.
            parents = [each for each in item.ancestors or () if each.level == (item.level or 0) - 1]
            entity.parents = tuple(
                filter(None, (_concept(each.wikidata, each.display_name, each.id) for each in parents))
            )
        case "T":
            if topic := things.topic(Topic(iri, item.display_name, item.subfield, item.field, item.domain)):
                entity.subject = unpack_subject(topic)
        case "s" | "f" | "d":
            entity.subject = Subject(iri, entity.name, "topics")
        case _:
            # A snapshot also has awards, keywords, countries, licences and goals. They are no fault, and hold no works.
            log.unmapped["other OpenAlex entities"] += 1
            return None
    return entity


def _concept(wikidata: str | None, name: str | None, id_: str | None) -> Subject | None:
    packed = things.concept(wikidata, name, id_)
    return unpack_subject(packed) if packed else None
