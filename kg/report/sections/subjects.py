"""Keywords and concepts, and when each was in use."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import groupby, islice
from operator import attrgetter, itemgetter
from typing import NamedTuple

from kg.report.collection import Collection
from kg.report.drawing.rankings import year_spans
from kg.report.fields import FIELDS
from kg.report.laws import quartile_years
from kg.report.parts import Absent, Figure, Part, Share, Table, Year
from kg.wording import sentences

_TREND_ROWS, _LEAST_WORKS_OF_A_TREND = 24, 3
_OWN, _ADDED = "authors' keywords", "databases' keywords"


class _Trend(NamedTuple):
    name: str
    works: int
    first_quartile: Year
    median: Year
    third_quartile: Year


def subjects(works: Collection) -> Iterator[Part]:
    if works.having(_OWN):
        yield _keywords(works, _OWN, "fromAuthors")
        yield _trends(works, "keyword", "Trends of authors' keywords", works.basis(_OWN), works.cautions(_OWN))
    else:
        yield works.absent("Authors' keywords and their trends", _OWN)
    if works.having(_ADDED):
        yield _keywords(works, _ADDED, "fromDatabases")
    if works.rows("top-concepts"):
        yield _concepts(works)
        yield _trends(works, "concept", "Trends of concepts", works.basis("year"), works.cautions("abstract"))
    else:
        yield Absent("Concepts and their trends", f"No concept was found in these works. {FIELDS['abstract'].remedy}")


def _keywords(works: Collection, field: str, column: str) -> Table:
    count = itemgetter(column)
    ranking = sorted(filter(count, works.rows("top-keywords")), key=lambda row: (-count(row), row["name"].casefold()))
    shown, cut = works.leading(ranking, count, "keywords", "work")
    return Table(
        field.replace("' ", "-"),
        f"Most frequent {field}",
        sentences(
            "The works that have each keyword"
            + " from a database, such as Keywords Plus or MeSH" * (field == _ADDED)
            + ".",
            "Spellings that differ in case, hyphens or a regular plural are one. Synonyms are not.",
            works.basis(field),
            cut,
        ),
        ["Keyword", "Works", "Share"],
        [
            (works.name_of(row["keyword"], row["name"]), count(row), Share(count(row) / works.having(field)))
            for row in shown
        ],
        works.commands("top-keywords"),
        works.cautions(field),
    )


def _concepts(works: Collection) -> Table:
    shown, cut = works.leading(works.rows("top-concepts"), itemgetter("works"), "concepts", "work")
    return Table(
        "concepts",
        "Most frequent concepts",
        sentences(
            "The works that a database tagged with each concept, or in whose text bibkg found it.",
            "Generic concepts are left out.",
            f"{works.having('abstract'):,} of {works.size:,} works have an abstract.",
            cut,
        ),
        ["Concept", "Works", "Tagged", "Found in the text"],
        [(works.name_of(row["concept"], row["name"]), row["works"], row["tagged"], row["mentioned"]) for row in shown],
        works.commands("top-concepts"),
        works.cautions("abstract"),
    )


def _trends(works: Collection, noun: str, title: str, basis: str, cautions: list[str]) -> Part:
    query = f"{noun}s-per-year"
    by_year: dict[tuple[str, str], dict[int, int]] = defaultdict(dict)
    for row in works.rows(query):
        by_year[works.name_of(row[noun], row["name"]), row[noun]][row["year"]] = row["works"]
    trends = [
        _Trend(name, sum(counts.values()), *map(Year, quartile_years(counts)))
        for (name, _), counts in by_year.items()
        if sum(counts.values()) >= _LEAST_WORKS_OF_A_TREND
    ]
    if not trends or len(works.works_by_year) == 1:
        return Absent(title, f"A trend needs several years, and a {noun} that {_LEAST_WORKS_OF_A_TREND} works have.")
    shown = _spread_over_years(trends)
    cut = (
        f"These are {len(shown)} of the {len(trends):,} {noun}s with at least {_LEAST_WORKS_OF_A_TREND} works:"
        " the most frequent of each median year, with ties cut by name."
    )
    table = Table(
        f"{noun}-trends",
        title,
        sentences(
            f"A dot marks the median year of a {noun}'s works, and its line spans their middle half.",
            "The number of works follows the name.",
            basis,
            cut if len(shown) < len(trends) else f"Those with fewer than {_LEAST_WORKS_OF_A_TREND} works are left out.",
        ),
        [noun.capitalize(), "Works", "First quartile", "Median year", "Third quartile"],
        shown,
        works.commands(query),
        cautions,
    )
    return Figure(table, partial(year_spans, shown))


def _spread_over_years(trends: list[_Trend]) -> list[_Trend]:
    """Each median year gives its most frequent, then each its second, and so on, until the figure is full."""
    ordered = sorted(trends, key=lambda trend: (-trend.median, -trend.works, trend.name))
    turns = [
        (turn, -trend.works, trend)
        for _, of_one_year in groupby(ordered, attrgetter("median"))
        for turn, trend in enumerate(islice(of_one_year, _TREND_ROWS))
    ]
    chosen = [trend for _, _, trend in sorted(turns)[:_TREND_ROWS]]
    return sorted(chosen, key=ordered.index)
