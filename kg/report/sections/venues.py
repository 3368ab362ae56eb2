"""The sources in which the works appeared, and Bradford's zones."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from operator import itemgetter

from kg.report.collection import Collection
from kg.report.drawing.charts import bradford_curve
from kg.report.laws import bradford_zones
from kg.report.parts import Absent, Figure, Part, Share, Table
from kg.wording import counted, listed, sentences

_LEAST_SOURCES = 10  # Fewer make no curve.


def venues(works: Collection) -> Iterator[Part]:
    if not (ranking := works.rows("venues")):
        yield works.absent("Sources", "venue")
        return
    counts = [row["works"] for row in ranking]
    zones = bradford_zones(counts)
    rows = [
        (works.name_of(row["venue"], row["name"]), row["works"], Share(row["works"] / sum(counts)), zone)
        for row, zone in zip(ranking[: works.top], zones, strict=False)
    ]
    _, cut = works.leading(ranking, itemgetter("works"), "sources", "work")
    yield Table(
        "sources",
        "Sources with the most works",
        sentences(
            "A source is a journal, a book, or one volume of proceedings. The zones are Bradford's.",
            works.basis("venue"),
            cut,
        ),
        ["Source", "Works", "Share", "Zone"],
        rows,
        works.commands("venues"),
        works.cautions("venue"),
    )
    yield _bradford(works, counts, zones)


def _bradford(works: Collection, counts: list[int], zones: list[int]) -> Part:
    if len(counts) < _LEAST_SOURCES:
        return Absent("Bradford's zones", f"There are fewer than {_LEAST_SOURCES} sources.")
    ranked = list(zip(counts, zones, strict=True))
    members = {zone: [count for count, own in ranked if own == zone] for zone in sorted(set(zones))}
    sizes = [f"{counted(len(own), 'source')} with {counted(sum(own), 'work')}" for own in members.values()]
    splits_a_tie = any(count == following and zone != later for (count, zone), (following, later) in pairwise(ranked))
    table = Table(
        "bradford",
        "Bradford's zones",
        sentences(
            "The sources are ranked by their works, and a new zone starts once a third of the works is reached.",
            f"The zones hold {listed(sizes)}.",
            "A border falls among sources with equally many works, whose order is arbitrary." * splits_a_tie,
            works.basis("venue"),
        ),
        ["Zone", "Sources", "Works", "Share of works"],
        [(zone, len(own), sum(own), Share(sum(own) / sum(counts))) for zone, own in members.items()],
        works.commands("venues"),
        works.cautions("venue"),
    )
    return Figure(table, partial(bradford_curve, counts, zones))
