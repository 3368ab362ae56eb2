"""The IRI of each kind of thing: the first identifier that it has, or a hash of the fields that identify it."""

import re
from functools import lru_cache
from hashlib import sha256

from kg.model.records import VOLUME_KINDS, Contributor, Kind, Organization, Record
from kg.values.identifiers import ORCID_BASE, doi_iri
from kg.values.institution_names import institution_key
from kg.values.names import family_of
from kg.values.text import fold
from kg.values.words import venue_words

DEFAULT_BASE = "urn:bibkg:"
HASH_LENGTH = 20
SCOPUS_AUTHOR = "https://www.scopus.com/authid/detail.uri?authorId="

_MINTED = re.compile(rf"(?:work|venue)/([\da-f]{{{HASH_LENGTH}}})$")
_INFERRED_SERIES = re.compile(rf"series/[\da-f]{{{HASH_LENGTH}}}$")
_LEGAL_FORM = re.compile(r"(?: (?:ag|b ?v|co|corp|gmbh|inc|incorporated|kg|limited|llc|ltd|plc|verlag))+$")
_ACRONYM = re.compile(r" \([A-Z]{3,}\)$")


def digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:HASH_LENGTH]


def mint(base: str, kind: str, *content: str) -> str:
    return f"{base}{kind}/{digest('|'.join(content).encode())}"


def work_stem(record: Record, title_letters: str, first_author: str) -> str:
    """The hash of the few fields that identify a publication. Changing this list changes every user's minted IRIs."""
    if record.earlier_iri:
        return _minted_before(record) or digest(record.earlier_iri.encode())
    facts = (
        title_letters,
        record.date[:4],
        first_author,
        " ".join(venue_words(record.container.title)) if record.container else "",
        record.volume,
        record.issue,
        record.edition or record.version,
        record.patent_number or record.sequence,
    )
    return digest("|".join(facts).encode())


def _minted_before(record: Record) -> str:
    """The hash in the IRI that an earlier graph minted for it. It keeps that IRI when an export is built again."""
    return found[1] if (found := _MINTED.search(record.earlier_iri)) else ""


def record_id(record: Record, stem: str) -> str:
    """The end of the record's own IRI. `load_summaries` lengthens it for records that have the same."""
    return digest(f"{record.format}|{record.key}|{record.doi}|{record.modified}|{stem}".encode())


def work_iri(record: Record) -> str:
    """Empty for a work with no identifier, whose IRI is minted from its stem once all works are known."""
    return doi_iri(record.doi) if record.doi else record.openalex or record.dblp


def venue_iri(venue: Record, base: str) -> str:
    if iri := venue.openalex or venue.dblp:
        return iri
    if venue.earlier_iri and "venue/" in venue.earlier_iri and (minted := _minted_before(venue)):
        return f"{base}venue/{minted}"
    if issn := venue.issn_l or min(serial_issns(venue), default=""):
        return mint(base, "venue", issn)
    # Two books of one year may have one title, so without an ISBN the first editor tells them apart.
    editor = [] if venue.isbns else [family_of(person.name_key) for person in venue.contributors()[:1]]
    return mint(base, "venue", min(venue.isbns, default=""), venue_title(venue), fold(venue.volume), *editor)


def is_inferred_series(iri: str) -> bool:
    """Whether it is a conference's series, which no record names as its venue."""
    return bool(_INFERRED_SERIES.search(iri))


def serial_issns(venue: Record) -> tuple[str, ...]:
    """The ISSN on one year's proceedings is that of their series, and does not identify them."""
    return () if venue.kind in VOLUME_KINDS and venue.date else venue.issns


def venue_title(venue: Record) -> str:
    """The title, with what tells apart two venues of that title."""
    family = "volume" if venue.kind in VOLUME_KINDS else "series" if venue.kind is Kind.BOOK_SERIES else "serial"
    return f"{family} {venue.date[:4]} {' '.join(venue_words(venue.title)) or venue.title or venue.key}"


def person_iri(person: Contributor) -> str:
    """Empty for a person with no identifier."""
    return ORCID_BASE + person.orcid if person.orcid else person.openalex


def organization_iri(organization: Organization, base: str) -> str:
    """The IRI that it has if nothing else in the input, and nothing in the registry, is the same organisation."""
    if iri := organization.ror or organization.openalex:
        return iri
    name = institution_key(organization.name) if organization.from_address else lasting_name(organization.name)
    return mint(base, "organization", name, organization.country)


@lru_cache(1 << 14)
def lasting_name(name: str) -> str:
    """An organisation's name as IRIs are minted from it and later builds know it again, so this must never change."""
    return _LEGAL_FORM.sub("", " ".join(venue_words(_ACRONYM.sub("", name)))) or name
