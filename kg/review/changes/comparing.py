"""The works that were added, removed, merged or changed between two graphs."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from pyoxigraph import NamedNode

from kg.query.redirects import read_redirects, redirects_file
from kg.query.results import Result
from kg.review.changes.fields import Thing, Tie, Totals, are_same_things
from kg.review.changes.stored_works import StoredWork, StoredWorks
from kg.review.tabulating import Cell, tabulate

_COLUMNS = ("change", "work", "title", "field", "old", "new")
_Works = dict[str, StoredWork]


@dataclass
class Changes(Result):
    """One row for each work that was added, removed or merged, and one for each field that changed."""

    totals: Totals = field(default_factory=Totals)


def compare(before: StoredWorks, after: StoredWorks, new_graph: Path) -> Changes:
    rows, totals = _rows(before.works, after.works, _redirects(new_graph))
    notes = [f"Works: {totals}"]
    if before.model_version != after.model_version:
        notes.append("Different versions of bibkg made these graphs, so some changes may not come from the inputs.")
    return Changes(tabulate(_COLUMNS, rows).tsv, notes, totals=totals)


def _redirects(graph: Path) -> dict[str, str]:
    return {quad.subject.value: quad.object.value for quad in read_redirects(redirects_file(graph))}  # type: ignore[union-attr]


def _rows(old: _Works, new: _Works, redirects: dict[str, str]) -> tuple[list[tuple[Cell, ...]], Totals]:
    forerunners = _forerunners(old, new, redirects)
    added = [_row("added", iri, new[iri]) for iri in sorted(new) if iri not in forerunners]
    removed = [_row("removed", iri, old[iri]) for iri in forerunners.pop("", ())]
    merged, changed, changed_works = [], [], 0
    for iri, (first, *others) in sorted(forerunners.items()):
        merged += [_row("merged", iri, new[iri], None, NamedNode(other), NamedNode(iri)) for other in others]
        fields = [_row("changed", iri, new[iri], *each) for each in _differences(old[first], new[iri], redirects)]
        changed += fields
        changed_works += bool(fields)
    return [*added, *removed, *merged, *changed], Totals(len(added), len(removed), len(merged), changed_works)


def _row(
    change: str, iri: str, work: StoredWork, field: Cell = None, old: Cell = None, new: Cell = None
) -> tuple[Cell, ...]:
    return change, NamedNode(iri), work.title or None, field, old or None, new or None


def _forerunners(old: _Works, new: _Works, redirects: dict[str, str]) -> dict[str, list[str]]:
    """For each new work the old ones that have become it, with its own IRI first. Those that are gone are under "".

    A graph that was not built onto the old one has no redirects, but its records and other IRIs still show the way.
    """
    by_record = {record: iri for iri, work in new.items() for record in work.records}
    by_alias = {alias: iri for iri in sorted(new, reverse=True) for alias in new[iri].aliases}
    forerunners = defaultdict(list)
    for iri in sorted(old, key=lambda iri: (iri not in new, iri)):
        holders = sorted(by_record[record] for record in old[iri].records if record in by_record)
        leads = iri, redirects.get(iri), *holders, by_alias.get(iri)
        forerunners[next((lead for lead in leads if lead and lead in new), "")].append(iri)
    return forerunners


def _differences(old: StoredWork, new: StoredWork, redirects: dict[str, str]) -> Iterator[tuple[str, str, str]]:
    for name in () if old.values == new.values else sorted({*old.values, *new.values}):
        if (before := old.values.get(name, [])) != (after := new.values.get(name, [])):
            texts = "; ".join(before), "; ".join(after)
            yield "year" if name == "date" and texts[0][:4] != texts[1][:4] else name, *texts
    for tie in () if old.things == new.things else Tie:
        if not are_same_things(old.things[tie], new.things[tie], lambda iri: redirects.get(iri, iri)):
            yield tie.value, _names(old.things[tie]), _names(new.things[tie])


def _names(things: list[Thing]) -> str:
    return "; ".join(sorted(thing.name or thing.iri for thing in things))
