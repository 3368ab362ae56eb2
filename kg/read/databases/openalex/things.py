"""The institutions, sources and subjects that works mention. The same few recur, so each is cleaned once."""

import re
from functools import lru_cache

import msgspec

from kg.model.problems import Log
from kg.model.records import (
    VOLUME_KINDS,
    Kind,
    Organization,
    PackedOrganization,
    PackedSubject,
    Record,
    Subject,
    unpack_subject,
)
from kg.read.databases.openalex.schema import Institution, Institutions, Mesh, Named, Source, Topic, Work
from kg.read.fields.kinds import CROSSREF_KINDS, PREPRINT_SERVER, container_kind
from kg.read.syntax.json_records import decode_part
from kg.registries import journals
from kg.values import identifiers
from kg.values.text import clean, plain

_SOURCE_KINDS = {
    "journal": Kind.JOURNAL,
    "conference": Kind.PROCEEDINGS,
    "book series": Kind.BOOK_SERIES,
    "repository": Kind.REPOSITORY,
}
_SERIAL_OF = {Kind.CHAPTER: Kind.BOOK_SERIES, Kind.JOURNAL_ARTICLE: Kind.JOURNAL}
_LAST_NUMBER = re.compile(r"[0-9]{1,9}\Z")
_MESH_ID = re.compile(r"[A-Z][0-9]+")
_REMEMBERED = 1 << 16
_remember = lru_cache(_REMEMBERED)
_known_institutions: dict[bytes, tuple[PackedOrganization, ...]] = {}
_institutions_decoder = msgspec.json.Decoder(Institutions)

label = _remember(plain)


@_remember
def organization(institution: Institution) -> Organization | None:
    iri, ror = identifiers.openalex(institution.id), identifiers.ror(institution.ror)
    name = plain(institution.display_name)
    ancestors = tuple(
        ancestor for ancestor in map(identifiers.openalex, institution.lineage or ()) if ancestor not in ("", iri)
    )
    if not (iri or ror or name):
        return None
    return Organization(name, ror, iri, clean(institution.country_code).upper(), clean(institution.type), ancestors)


def institutions(raw: bytes, log: Log) -> tuple[PackedOrganization, ...]:
    if (known := _known_institutions.get(raw)) is not None:
        return known
    problems = len(log.problems)
    decoded = decode_part(b'{"institutions":%b}' % raw, log, _institutions_decoder) if raw else None
    packed = tuple(each.pack() for each in map(organization, (decoded and decoded.institutions) or ()) if each)
    if len(_known_institutions) > _REMEMBERED:
        _known_institutions.clear()
    if len(log.problems) == problems:
        _known_institutions[raw] = packed
    return packed


def named_organization(id_: str | None, name: str | None) -> Organization | None:
    return organization(Institution(id_, name))


@_remember
def venue(source: Source, old_kind: Kind | None = None) -> Record | None:
    iri, title = identifiers.openalex(source.id), plain(source.display_name)
    issns = _issns(source)
    if not (iri or title):
        return None
    kind = _SOURCE_KINDS.get(source.type or "", Kind.COLLECTION)
    # The type of an old host_venue says only where a copy of the work is: with the "publisher" or in a "repository".
    if source.type in ("publisher", "repository", None):
        # SSRN has an ISSN, and registers its preprints as a journal's articles.
        if PREPRINT_SERVER.match(title):
            kind = Kind.REPOSITORY
        elif issns and old_kind:
            kind = old_kind
        elif issns and source.type != "repository":
            kind = Kind.JOURNAL
    return Record(
        kind=kind,
        title=title,
        openalex=iri,
        issns=issns,
        issn_l=next(iter(identifiers.issns(source.issn_l)), ""),
        publisher=named_organization(source.host_organization, source.host_organization_name or source.publisher),
    )


def kind_of_old_venue(work: Work) -> Kind | None:
    """What a work shows its old `host_venue` to be, if that has an ISSN.

    Those records also call a working paper in a repository a book, and file it under the journal that printed it later.
    The list of journals shows that, but it has some series too, so it counts only if the work's DOI has no ISBN in it.
    """
    kind, host = CROSSREF_KINDS.get(work.type or ""), work.host_venue
    if not (kind and host):
        return None
    if kind in (Kind.BOOK, Kind.REFERENCE_BOOK):
        may_be_a_paper = host.type == "repository" and not identifiers.isbns(work.doi)
        return Kind.JOURNAL if may_be_a_paper and any(map(journals.with_issn, _issns(host))) else Kind.BOOK_SERIES
    return _SERIAL_OF.get(kind)


def _issns(source: Source) -> tuple[str, ...]:
    return identifiers.issns(source.issn if isinstance(source.issn, str) else ",".join(source.issn or ()))


def named_venue(name: str | None, work_kind: Kind, year: str) -> Record | None:
    if not (title := plain(name)):
        return None
    kind = container_kind(work_kind)
    return Record(kind=kind, title=title, date=year if kind in VOLUME_KINDS else "")


@_remember
def topic(entry: Topic) -> PackedSubject | None:
    broader = None
    for level, path in (entry.domain, "domains/"), (entry.field, "fields/"), (entry.subfield, "subfields/"):
        broader = _numbered(level, identifiers.OPENALEX_BASE + path, "topics", broader) or broader
    subject = _numbered(entry, f"{identifiers.OPENALEX_BASE}T", "topics", broader)
    return subject.pack() if subject else None


@_remember
def subject_iri(subject: PackedSubject) -> str:
    return unpack_subject(subject).iri


@_remember
def concept(wikidata: str | None, name: str | None, id_: str | None) -> PackedSubject | None:
    iri = identifiers.wikidata(wikidata)
    return Subject(iri, plain(name), "wikidata", identifiers.openalex(id_)).pack() if iri else None


@_remember
def mesh_heading(heading: Mesh) -> PackedSubject | None:
    if not _MESH_ID.fullmatch(heading.descriptor_ui or ""):
        return None
    return Subject(f"{identifiers.MESH_BASE}{heading.descriptor_ui}", plain(heading.descriptor_name), "mesh").pack()


@_remember
def goal(entry: Named) -> PackedSubject | None:
    subject = _numbered(entry, identifiers.SDG_BASE, "sdg", None)
    return subject.pack() if subject else None


def _numbered(entry: Named | None, base: str, scheme: str, broader: Subject | None) -> Subject | None:
    # Some periods give these ids as bare numbers.
    number = entry and _LAST_NUMBER.search(str(entry.id))
    return Subject(base + number[0], plain(entry.display_name), scheme, "", broader) if entry and number else None
