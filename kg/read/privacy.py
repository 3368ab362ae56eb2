"""The step that every record passes, so that nothing private reaches a graph, whatever the format.

Every text field of `Record` is cleaned unless it is listed here, so a new field is safe from the start.
"""

from functools import lru_cache
from hashlib import sha256
from itertools import chain, compress
from operator import attrgetter

from msgspec.structs import fields, replace

from kg.model.records import Contributor, Entity, Funding, Organization, PackedOrganization, Record, unpack_organization
from kg.read.fields import links
from kg.values.private import may_be_private, public_address, public_text

_AS_PUBLISHED = {"title", "subtitle", "short_title", "other_titles", "abstract"}
_IN_NORMAL_FORM = {"doi", "openalex", "dblp", "wikidata", "primary_topic", "references", "related", "versions"}
# Of the citations only a label is published, and `parse_citation` cleans that.
_TREATED_APART = {"citations", "key", "other_keys", "urls", "oa_urls", "license"}
_CLEANED = [field for field in fields(Record) if field.name not in _AS_PUBLISHED | _IN_NORMAL_FORM | _TREATED_APART]
_TEXTS = [field.name for field in _CLEANED if field.type is str]
_LISTS = [field.name for field in _CLEANED if field.type == tuple[str, ...]]
_texts_of, _lists_of = attrgetter(*_TEXTS), attrgetter(*_LISTS)
_recent_text = lru_cache(1 << 12)(public_text)
_recent_address = lru_cache(1 << 8)(public_address)


def withhold_private(record: Record | Entity, keeps_notes: bool) -> None:
    if isinstance(record, Entity):
        record.name = public_text(record.name)
        record.organization = record.organization and _organization(record.organization)
        venue = record.venue
    else:
        _clean_record(record, keeps_notes)
        venue = record.container
    while venue:
        venue.title, venue.short_title = _recent_text(venue.title), _recent_text(venue.short_title)
        venue.other_titles = _texts(venue.other_titles)
        _clean_record(venue, keeps_notes)
        venue = venue.container


def _clean_record(record: Record, keeps_notes: bool) -> None:
    if not keeps_notes:
        record.notes = ()
    texts, lists = _texts_of(record), _lists_of(record)
    if may_be_private("".join(chain([record.key], texts, record.other_keys, *lists))):
        record.key, record.other_keys = _key(record.key), tuple(map(_key, record.other_keys))
        for name in compress(_TEXTS, texts):
            setattr(record, name, _recent_text(getattr(record, name)))
        for name in compress(_LISTS, lists):
            setattr(record, name, _texts(getattr(record, name)))
    _clean_addresses(record)
    if record.authors:
        record.authors = _contributors(record.authors)
    if record.editors or record.translators:
        record.editors, record.translators = _contributors(record.editors), _contributors(record.translators)
    if record.publisher:
        record.publisher = _organization(record.publisher)
    if record.organizations:
        record.organizations = tuple(filter(None, map(_organization, record.organizations)))
    if record.funding:
        record.funding = tuple(
            Funding(funder, public_text(each.number))
            for each in record.funding
            if (funder := _organization(each.funder))
        )


def _clean_addresses(record: Record) -> None:
    if record.urls and (urls := tuple(map(_recent_address, record.urls))) != record.urls:
        record.urls = ()
        for url in filter(None, urls):
            links.add_url(record, url)
    if record.oa_urls:
        record.oa_urls = tuple(filter(None, map(_recent_address, record.oa_urls)))
    if record.license:
        record.license = _recent_address(record.license)
    for location in record.details.locations if record.details else ():
        location.landing_page, location.pdf = _recent_address(location.landing_page), _recent_address(location.pdf)
        location.host_name, location.version = _recent_text(location.host_name), public_text(location.version)


def _contributors(people: tuple[Contributor, ...]) -> tuple[Contributor, ...]:
    has_lost_a_name = False
    for person in people:
        if may_be_private(f"{person.name}{person.profile_name}"):
            # A reader may have split an address over the parts of the name, so those are not trusted then.
            if (name := public_text(person.name)) != person.name:
                given, family = public_text(person.given), public_text(person.family)
                person.given, person.family = (given, family) if family and family in name else ("", "")
                person.name, has_lost_a_name = name, has_lost_a_name or not name
            person.profile_name = public_text(person.profile_name)
        if person.affiliations and may_be_private("".join(person.affiliations)):
            person.affiliations = _texts(person.affiliations)
        if person.organizations:
            person.organizations = _packed_organizations(person.organizations)
    if has_lost_a_name:
        return tuple(person for person in people if person.name or person.orcid or person.openalex)
    return people


def _texts(texts: tuple[str, ...]) -> tuple[str, ...]:
    return texts and tuple(dict.fromkeys(filter(None, map(_recent_text, texts))))


def _key(key: str) -> str:
    """A key must still tell its record from the others, so a private one gives way to its digest."""
    return key if public_text(key) == key else f"key-{sha256(key.encode()).hexdigest()[:12]}"


def _organization(body: Organization) -> Organization | None:
    if (name := _recent_text(body.name)) == body.name:
        return body
    return replace(body, name=name) if name or body.ror or body.openalex else None


@lru_cache(1 << 14)
def _packed_organizations(packed: tuple[PackedOrganization, ...]) -> tuple[PackedOrganization, ...]:
    bodies = [unpack_organization(each) for each in packed]
    if not any(may_be_private(body.name) for body in bodies):
        return packed
    return tuple(body.pack() for body in map(_organization, bodies) if body)
