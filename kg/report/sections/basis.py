"""What a report rests on: its inputs, the duplicates among them, and how complete each field is."""

from collections.abc import Iterator
from importlib.metadata import version
from pathlib import PurePath
from typing import Any

from kg.errors import InputError
from kg.report.collection import Collection
from kg.report.fields import FIELDS
from kg.report.parts import Absent, Cell, Part, Prose, Share, Table
from kg.review.evidence.sources import sources
from kg.wording import counted, listed, sentences

_FROM_SOURCE = "records from source"


def basis(works: Collection) -> Iterator[Part]:
    try:
        prisma = sources(works.graph.path, "prisma")
    except InputError:
        yield Prose("Methods", _methods(works, {}))
        yield Absent("Records and duplicates", "They are counted from a file that `kg build` leaves beside the graph.")
    else:
        rows: list[Any] = list(prisma)
        steps = {row["step"]: row["count"] for row in rows if row["step"] != _FROM_SOURCE}
        inputs = [(row["source"], row["count"]) for row in rows if row["step"] == _FROM_SOURCE]
        yield Prose("Methods", _methods(works, steps))
        yield _records(works, inputs, steps, has_losses=bool(prisma.notes))
    if works.databases:
        yield _databases(works)
    yield Table(
        "completeness",
        "Completeness",
        "The works that have each field, after their records were merged.",
        ["Works with", "Works", "Share"],
        [(about.phrase, works.having(name), Share(works.having(name) / works.size)) for name, about in FIELDS.items()],
        works.commands("completeness"),
    )


def scope(works: Collection) -> str:
    """Such as "146 works from Scopus, published from 2012 to 2024"."""
    first, last = min(works.works_by_year, default=0), max(works.works_by_year, default=0)
    years = "" if not last else f", published in {last}" if first == last else f", published from {first} to {last}"
    origins = [*works.databases, *["other files"] * (0 < works.having("database") < works.size)]
    return f"{counted(works.size, 'work')}{f' from {listed(origins)}' if origins else ''}{years}"


def chosen(works: Collection) -> str:
    """A sentence on the filters, if there are any."""
    filters = works.filters
    conditions = [
        (filters.min_year, "from {} on"),
        (filters.max_year, "up to {}"),
        (filters.type, "of the type {}"),
        (filters.source, "with a record from {}"),
    ]
    given = [words.format(value) for value, words in conditions if value is not None]
    return f"Only works {listed(given)} were included." if given else ""


def _methods(works: Collection, steps: dict[str, int]) -> str:
    if len(works.counting) > 1:
        counts = f"the highest that {listed(works.counting).replace(' and ', ' or ')} gave for each work"
    else:
        counts = f"those in the records{f' from {listed(works.counting)}' * len(works.counting)}"
    about_fields = {
        "authors": "Counts are whole unless they are called fractional: a work counts once for each of its authors"
        + ", institutions and countries" * bool(works.having("country"))
        + ".",
        "institution": "Institutions were matched with the Research Organization Registry (ROR).",
        "citation count": f"Citation counts are {counts}.",
        "authors' keywords": "Keywords that differ only in case, hyphens or a regular plural were counted as one.",
    }
    return sentences(
        f"We analysed {scope(works)}.",
        _flow(steps) if steps else "",
        chosen(works),
        f"We used bibkg {version('bibkg')} to merge the records, to tell authors and sources apart, and to count.",
        *(sentence for field, sentence in about_fields.items() if works.having(field)),
        "Networks were clustered by the Louvain method, and their maps start from the Fruchterman–Reingold layout.",
    )


def _flow(steps: dict[str, int]) -> str:
    removed = [
        f"{steps[step]:,} {reason}"
        for step, reason in [
            ("duplicates removed", "as a duplicate" if steps["duplicates removed"] == 1 else "as duplicates"),
            ("records rejected", "as unreadable"),
            ("records omitted", "on review"),
        ]
        if steps[step]
    ]
    records = counted(steps["records identified"], "record")
    if not removed:
        return f"No duplicate was found in {records}."
    return f"Of {records} we removed {listed(removed)}, which left {counted(steps['works to screen'], 'work')}."


def _records(works: Collection, inputs: list[tuple[str, int]], steps: dict[str, int], has_losses: bool) -> Table:
    labels = {row["label"] for row in works.graph.run("SELECT ?label { ?all a void:Dataset ; kg:sourceLabel ?label }")}
    # A report is passed on, so it names no folder. The order is not that of the build's arguments either.
    named = [(source if source in labels else PurePath(source).name, records) for source, records in inputs]
    named.sort(key=lambda each: (-each[1], each[0]))
    shown, rest = named[: works.top], named[works.top :]
    rows: list[tuple[str, Cell]] = [(f"Records in {name}", records) for name, records in shown]
    if rest:
        rows.append((f"Records in {counted(len(rest), 'further input')}", sum(records for _, records in rest)))
    rows += [
        ("All records", steps["records identified"]),
        ("Unreadable", steps["records rejected"]),
        ("Omitted on review", steps["records omitted"]),
        ("Duplicates removed", steps["duplicates removed"]),
        ("Works", steps["works to screen"]),
    ]
    if works.filters:
        rows.append(("Works that pass the filters", works.size))
    return Table(
        "records",
        "Records and duplicates",
        "From the records of the input files to distinct works. Records of one work are merged, and count once.",
        ["Step", "Count"],
        rows,
        ["kg sources prisma"],
        ["A part of the input could not be read, and is not counted. The build's report says why."] * has_losses,
    )


def _databases(works: Collection) -> Table:
    return Table(
        "databases",
        "Databases",
        "The works that have a record from each database, and their citations as it counts them."
        " A work that several databases hold counts for each.",
        ["Database", "Works", "With a citation count", "Citations"],
        [
            (name, row["works"], row["counted"], row["citations"] if row["counted"] else None)
            for name, row in works.databases.items()
        ],
        works.commands("databases"),
    )
