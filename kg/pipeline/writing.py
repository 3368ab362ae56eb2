"""The last stage: linked things to the graph's file, in the order of their IRIs."""

import os
from contextlib import closing
from functools import lru_cache, partial
from itertools import count
from pathlib import Path
from typing import BinaryIO

import msgspec
from msgspec import Struct

from kg.concepts.mentions import is_concept, mentions
from kg.concepts.terms import Terms
from kg.link import linked
from kg.link.linked import LinkedWork, Person
from kg.map.dataset import describe_dataset, describe_places, describe_series
from kg.map.organizations import describe_organizations
from kg.map.people import describe_person
from kg.map.subjects import describe_subjects
from kg.map.things import Mentioned, Things
from kg.map.works import describe_work
from kg.pipeline.report import Report
from kg.pipeline.settings import Settings
from kg.progress import Progress
from kg.read.chunk import Run
from kg.spill.concepts import load_concepts
from kg.spill.entities import Entities
from kg.spill.records import decode, load
from kg.spill.tables import Tables
from kg.write.files import append_file
from kg.write.turtle import Turtle


class _Piece(Struct):
    path: str
    triples: int
    works: int = 0
    mentioned: bytes = b""


def write_graph(
    files: list[BinaryIO],
    tables: Tables,
    rors: dict[str, str],
    settings: Settings,
    run: Run,
    report: Report,
    progress: Progress,
) -> None:
    def append(piece: _Piece) -> None:
        report.triples += piece.triples
        with open(piece.path, "rb") as written:
            append_file(files[next(turns) % len(files)], written)
        os.remove(piece.path)

    turns = count()
    for file in files:
        file.writelines(settings.syntax.header())
    out = Turtle()
    describe_dataset(out, settings.base)
    append(_save(out, settings, "dataset"))

    Path(settings.folder, "rors").write_bytes(msgspec.msgpack.encode(rors))
    things = Things(settings.base, rors)
    # People are mapped while the works are being sorted, and written after them.
    works = linked.linked_works(tables)
    people = list(run(partial(_map_people, settings), enumerate(linked.linked_people(tables))))
    done = 0
    for piece in run(partial(_map_works, settings), enumerate(works)):
        append(piece)
        things.absorb(msgspec.msgpack.decode(piece.mentioned, type=Mentioned))
        progress("Writing", done := min(done + piece.works, report.works), report.works)
    for piece in people:
        append(piece)

    out = Turtle()
    describe_series(out, linked.linked_series(tables))
    with closing(Entities(settings.folder)) as entities:
        describe_organizations(out, things, entities)
        describe_subjects(out, things, entities)
    describe_places(out, things)
    append(_save(out, settings, "things"))


def _map_works(settings: Settings, task: tuple[int, list[LinkedWork]]) -> _Piece:
    number, rows = task
    works = list(map(LinkedWork._make, rows))
    merged = ((work.id, work.sources.split()) for work in works if work.sources)
    sources = {id_: sorted(zip(words[::2], map(int, words[1::2]), strict=True)) for id_, words in merged}
    records = load(
        settings.folder, [work.place for work in works] + [place for found in sources.values() for _, place in found]
    )
    out = Turtle()
    things = Things(settings.base, _rors(settings))
    for work in works:
        record = decode(records[work.place])
        originals = {work.id: record} if record.format else {}
        if work.sources:
            originals = {id_: decode(records[place]) for id_, place in sources[work.id]}
        lacks_concepts = record.format and not any(map(is_concept, record.subjects))
        terms = _terms(settings) if lacks_concepts else None
        describe_work(out, things, record, work, originals, mentions(record, terms) if terms else [])
        out.settle()
    piece = _save(out, settings, f"works-{number}")
    piece.works = len(works)
    piece.mentioned = msgspec.msgpack.encode(things.newest())
    return piece


def _map_people(settings: Settings, task: tuple[int, list[Person]]) -> _Piece:
    number, rows = task
    out = Turtle()
    for row in rows:
        describe_person(out, Person(*row))
    return _save(out, settings, f"people-{number}")


@lru_cache(1)
def _rors(settings: Settings) -> dict[str, str]:
    return msgspec.msgpack.decode(Path(settings.folder, "rors").read_bytes(), type=dict[str, str])


@lru_cache(1)
def _terms(settings: Settings) -> Terms | None:
    concepts = load_concepts(settings.folder)
    return Terms(concepts) if concepts else None


def _save(out: Turtle, settings: Settings, name: str) -> _Piece:
    path = Path(settings.folder, name)
    with path.open("wb", 1 << 18) as file:
        file.writelines(settings.syntax.piece(out.encode()))
    return _Piece(str(path), out.triples())
