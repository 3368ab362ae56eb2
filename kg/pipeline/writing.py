"""The last stage: linked things to the graph's file, in the order of their IRIs."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import lru_cache, partial
from itertools import chain, count, starmap
from operator import attrgetter
from pathlib import Path

import msgspec
from msgspec import Struct

from kg.concepts.mentions import Abbreviations, lacks_concepts, mentions
from kg.map.cited_works import describe_cited_works
from kg.map.countries import describe_countries
from kg.map.dataset import describe_counts, describe_dataset, describe_places, describe_series
from kg.map.keywords import describe_keywords
from kg.map.organizations import bodies_of, describe_grants, describe_organizations
from kg.map.people import describe_people
from kg.map.subjects import describe_subjects
from kg.map.things import Mentioned, Things
from kg.map.works import describe_works
from kg.model.records import PackedSubject, Record
from kg.pipeline.report import Report
from kg.pipeline.settings import Settings
from kg.progress import Progress
from kg.resolve import results
from kg.resolve.cited.schema import CitedWork
from kg.resolve.context import Linking
from kg.resolve.denied_concepts import DeniedConcepts, RemovedConcept, denied_concepts, note_removals
from kg.resolve.keywords import Keyword, link_keywords
from kg.resolve.organizations.lookup import Organizations
from kg.resolve.organizations.schema import BODIES, GRANTS, ORGANIZATION_NAMES, Body, Grant
from kg.resolve.results import LinkedWork, Person
from kg.resolve.schema import BARE_NAMES, ROLE_LISTS, Dependents
from kg.resolve.spill.entities import Entities
from kg.resolve.spill.records import decode, load
from kg.resolve.spill.rows import parse_lines
from kg.resolve.venues.serial_linking import journal_list_releases
from kg.resolve.works.schema import SourceRecord
from kg.review.changes.schema import CHECKSUMS, ORGANIZATION_CHECKSUMS, Checksums
from kg.review.changes.totals import organization_checksums, work_checksums
from kg.tasks import in_batches
from kg.write.turtle import Blocks

_WORKS_AT_ONCE = 100  # few enough to stay in the processor's cache
_GRANTS_AT_ONCE = 20_000
_COPIED_BYTES = 1 << 18


class _Piece(Struct):
    path: str
    triples: int = 0
    works: int = 0
    mentioned: bytes = b""
    removals: set[RemovedConcept] = set()


def write_graph(
    files: list[Path],
    linking: Linking,
    settings: Settings,
    report: Report,
    progress: Progress,
) -> None:
    def append(piece: _Piece) -> None:
        report.triples += piece.triples
        # There may be more parts than files that can be open at once.
        with open(piece.path, "rb") as written, files[next(turns) % len(files)].open("ab") as file:
            shutil.copyfileobj(written, file, _COPIED_BYTES)
        os.remove(piece.path)

    tables, run, turns = linking.tables, linking.run, count()
    for path in files:
        path.write_bytes(b"".join(settings.syntax.header()))
    append(_write_piece([describe_dataset(settings.base, settings.description, settings.labels)], settings, "dataset"))

    Path(settings.folder, "denied_concepts").write_bytes(msgspec.msgpack.encode(denied_concepts(linking)))
    things, removals = Things(settings.base, _organizations(settings)), set[RemovedConcept]()
    # People are mapped while the works are being sorted, and written after them.
    works = results.linked_works(tables)
    people = list(run(partial(_map_people, settings), enumerate(results.linked_people(tables))))
    done = 0
    for piece in run(partial(_map_works, settings), enumerate(works)):
        append(piece)
        things.absorb(msgspec.msgpack.decode(piece.mentioned, type=Mentioned))
        removals |= piece.removals
        progress("Writing", done := min(done + piece.works, report.works), report.works)
    note_removals(linking, removals)
    # The workers map the cited works while this process describes the other things.
    cited_works = run(partial(_map_cited_works, settings), enumerate(results.cited_works(tables)))
    shared = list(_write_shared_things(things, linking, settings))
    for piece in chain(people, cited_works, shared):
        append(piece)
    registries = things.registries + journal_list_releases(tables)
    append(_write_piece([describe_counts(settings.base, report.works, report.triples, registries)], settings, "counts"))


def _write_shared_things(things: Things, linking: Linking, settings: Settings) -> Iterator[_Piece]:
    tables = linking.tables
    tables.attach(GRANTS, BODIES)
    grants = tables.batches("SELECT DISTINCT * FROM grants ORDER BY ALL", _GRANTS_AT_ONCE)
    with closing(Entities(settings.folder)) as entities:
        organizations, names = describe_organizations(things, entities, linking)
        tables.fill(ORGANIZATION_NAMES, names)
        ORGANIZATION_CHECKSUMS.save(settings.folder, 0, organization_checksums(organizations))
        yield _write_piece([describe_series(results.linked_series(tables)), organizations], settings, "organizations")
        for number, rows in enumerate(grants):
            yield _write_piece([describe_grants(list(starmap(Grant, rows)))], settings, f"grant-blocks-{number}")
        yield _write_piece([*describe_subjects(things, entities), describe_places(things)], settings, "subjects")
    keywords = link_keywords(linking, things.mentioned.keywords)
    BARE_NAMES.save(settings.folder, 0, _bare_names(keywords, things))
    yield _write_piece([describe_keywords(keywords), describe_countries(things)], settings, "keywords")


def _bare_names(keywords: list[Keyword], things: Things) -> Iterator[Dependents]:
    yield from (Dependents("keyword", text, each.iri, "") for each in keywords for text in each.spellings)
    yield from (Dependents("place", name, things.place(name), "") for name in sorted(things.mentioned.places))


def _map_works(settings: Settings, task: tuple[int, list[LinkedWork]]) -> _Piece:
    number, rows = task
    works = list(map(LinkedWork._make, rows))
    sources = {work.id: sorted(parse_lines(SourceRecord, work.sources), key=attrgetter("id")) for work in works}
    offsets = [work.record_offset for work in works] + [each.record_offset for each in chain(*sources.values())]
    spilled = load(settings.folder, offsets)
    things = Things(settings.base, _organizations(settings))
    bodies: list[Body] = []
    denied, removals = _denied_concepts(settings), set[RemovedConcept]()
    checksums: list[Checksums] = []

    def describe(links: list[LinkedWork]) -> Blocks:
        records = [decode(spilled[link.record_offset]) for link in links]
        bodies.extend(chain.from_iterable(map(partial(bodies_of, things), [link.id for link in links], records)))
        originals = [
            {source.id: decode(spilled[source.record_offset]) for source in sources[link.id]}
            if link.sources
            else {link.id: record}
            if not record.is_venue
            else {}
            for link, record in zip(links, records, strict=True)
        ]
        mentioned = [_mentions(settings, record) for record in records]
        if denied.by_work:
            removals.update(*map(denied.take_from, links, records, mentioned))
        described = describe_works(things, records, links, originals, mentioned)
        checksums.extend(work_checksums(described, records, originals))
        return described

    piece = _write_piece(map(describe, in_batches(works, _WORKS_AT_ONCE)), settings, f"works-{number}")
    piece.works, piece.removals = len(works), removals
    GRANTS.save(settings.folder, number, things.grants)
    ROLE_LISTS.save(settings.folder, number, things.role_lists)
    BODIES.save(settings.folder, number, bodies)
    CHECKSUMS.save(settings.folder, number, checksums)
    piece.mentioned = msgspec.msgpack.encode(things.mentioned)
    return piece


def _mentions(settings: Settings, work: Record) -> list[PackedSubject]:
    return mentions(work, _abbreviations(settings)) if lacks_concepts(work) else []


def _map_people(settings: Settings, task: tuple[int, list[Person]]) -> _Piece:
    number, rows = task
    return _write_piece([describe_people(rows)], settings, f"people-{number}")


def _map_cited_works(settings: Settings, task: tuple[int, list[CitedWork]]) -> _Piece:
    number, rows = task
    return _write_piece([describe_cited_works(rows)], settings, f"cited-works-{number}")


@lru_cache(1)
def _organizations(settings: Settings) -> Organizations:
    return Organizations.load(settings.folder)


@lru_cache(1)
def _denied_concepts(settings: Settings) -> DeniedConcepts:
    return msgspec.msgpack.decode(Path(settings.folder, "denied_concepts").read_bytes(), type=DeniedConcepts)


@lru_cache(1)
def _abbreviations(settings: Settings) -> Abbreviations:
    return msgspec.msgpack.decode(Path(settings.folder, "abbreviations").read_bytes(), type=Abbreviations)


def _write_piece(described: Iterable[Blocks], settings: Settings, name: str) -> _Piece:
    piece = _Piece(os.path.join(settings.folder, name))

    def encode(blocks: Blocks) -> bytes:
        piece.triples += blocks.triples
        return blocks.encode()

    with open(piece.path, "wb") as file:
        file.writelines(settings.syntax.piece(map(encode, described)))
    return piece
