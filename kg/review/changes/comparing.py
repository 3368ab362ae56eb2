"""The works that were added, removed, merged or changed between two graphs."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from pyoxigraph import NamedNode

from kg.query.redirects import read_redirects, redirects_file
from kg.query.results import Result
from kg.resolve.schema import Redirect
from kg.resolve.spill.tables import Tables
from kg.review.changes import schema
from kg.review.changes.fields import Tie, TiedThing, Totals, are_same_things
from kg.review.changes.pairing import pair_works
from kg.review.changes.schema import Outline
from kg.review.changes.stored_works import StoredWork, StoredWorks
from kg.review.evidence.tabulating import Cell, tabulate

_COLUMNS = ("change", "work", "title", "field", "old", "new")
_Works = dict[str, StoredWork]


@dataclass
class Changes(Result):
    """One row for each work that was added, removed or merged, and one for each field that changed."""

    totals: Totals = field(default_factory=Totals)


def compare(before: StoredWorks, after: StoredWorks, new_graph: Path, tables: Tables) -> Changes:
    old, new, redirects = before.works, after.works, _redirects(new_graph)
    tables.fill(schema.EARLIER_WORKS, (Outline(iri, work.likeness) for iri, work in old.items()))
    tables.fill(schema.OUTLINES, (Outline(iri, work.likeness) for iri, work in new.items()))
    tables.fill(schema.REDIRECTS, (Redirect(iri, redirects[iri]) for iri in old if iri in redirects))
    tables.fill(schema.HEIRS, _heirs(old, new))
    totals = pair_works(tables)
    rows = _rows(old, new, tables.rows("FROM successors ORDER BY successor, iri"), redirects)
    totals.changed = len({work for change, work, *_ in rows if change == "changed"})
    notes = [f"Works: {totals}"]
    if before.model_version != after.model_version:
        notes.append("Different versions of bibkg made these graphs, so some changes may not come from the inputs.")
    return Changes(tabulate(_COLUMNS, rows).tsv, notes, totals=totals)


def _redirects(graph: Path) -> dict[str, str]:
    return {quad.subject.value: quad.object.value for quad in read_redirects(redirects_file(graph))}  # type: ignore[union-attr]


def _heirs(old: _Works, new: _Works) -> Iterator[Redirect]:
    """A graph that was not built onto the old one has no redirects, but its records and other IRIs show the way."""
    holder_of = {name: iri for iri in sorted(new, reverse=True) for name in (*new[iri].records, *new[iri].aliases)}
    for iri in old.keys() - new.keys():
        yield from (Redirect(iri, holder_of[name]) for name in (*old[iri].records, iri) if name in holder_of)


def _rows(
    old: _Works, new: _Works, successors: list[tuple[str, str | None, bool]], redirects: dict[str, str]
) -> list[tuple[Cell, ...]]:
    added = [_row("added", iri, new[iri]) for iri in sorted(new.keys() - {each[1] for each in successors})]
    removed, merged, changed = [], [], []
    for was, iri, is_first in successors:
        if iri is None:
            removed.append(_row("removed", was, old[was]))
        elif is_first:
            changed += [_row("changed", iri, new[iri], *each) for each in _differences(old[was], new[iri], redirects)]
        else:
            merged.append(_row("merged", iri, new[iri], None, NamedNode(was), NamedNode(iri)))
    return [*added, *removed, *merged, *changed]


def _row(
    change: str, iri: str, work: StoredWork, field: Cell = None, old: Cell = None, new: Cell = None
) -> tuple[Cell, ...]:
    return change, NamedNode(iri), work.title or None, field, old or None, new or None


def _differences(old: StoredWork, new: StoredWork, redirects: dict[str, str]) -> Iterator[tuple[str, str, str]]:
    for name in () if old.values == new.values else sorted({*old.values, *new.values}):
        if (before := old.values.get(name, [])) != (after := new.values.get(name, [])):
            texts = "; ".join(before), "; ".join(after)
            yield "year" if name == "date" and texts[0][:4] != texts[1][:4] else name, *texts
    for tie in () if old.things == new.things else Tie:
        if not are_same_things(old.things[tie], new.things[tie], lambda iri: redirects.get(iri, iri)):
            yield tie.value, _names(old.things[tie]), _names(new.things[tie])


def _names(things: list[TiedThing]) -> str:
    return "; ".join(sorted(thing.name or thing.iri for thing in things))
