"""The authors with the most works and citations, and Lotka's law."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from operator import itemgetter

from kg.report.collection import Collection, Row
from kg.report.drawing.charts import lotka_points
from kg.report.laws import lotka_fit
from kg.report.parts import Absent, Cell, Credit, Figure, Part, Share, Table
from kg.wording import counted, sentences


def authors(works: Collection) -> Iterator[Part]:
    if not (ranking := works.rows("author-shares")):
        yield works.absent("Authors", "authors")
        return
    yield _most_productive(works, ranking)
    yield _lotka(works, Counter(sorted(row["works"] for row in ranking)))


def _most_productive(works: Collection, ranking: Sequence[Row]) -> Table:
    shown, cut = works.leading(ranking, itemgetter("works"), "authors", "work")
    has_impact = bool(works.having("citation count"))
    impact = {row["author"]: (row["citations"], row["hIndex"]) for row in works.rows("author-impact")}
    rows: list[list[Cell]] = [
        [row["name"], row["works"], Credit(row["fractional"]), *impact.get(row["author"], (None, None)) * has_impact]
        for row in shown
    ]
    cut_short = works.having("authors") - works.having("all its authors")
    return Table(
        "authors",
        "Authors with the most works",
        sentences(
            "In the fractional count, each of a work's n authors gets 1/n.",
            "Citations and the h-index cover only the author's works in this collection." * has_impact,
            works.basis("authors"),
            f"The list of authors is cut short in {counted(cut_short, 'work')}." * bool(cut_short),
            cut,
        ),
        ["Author", "Works", "Fractional", *("Citations", "h-index") * has_impact],
        rows,
        works.commands("author-shares", *["author-impact"] * has_impact),
        works.cautions("authors", *["citation count"] * has_impact),
    )


def _lotka(works: Collection, authors_with: Counter[int]) -> Part:
    if not (fit := lotka_fit(authors_with)):
        return Absent("Lotka's law", "The authors' numbers of works differ too little for a line to be fitted.")
    everyone = authors_with.total()
    table = Table(
        "lotka",
        "Lotka's law",
        sentences(
            "How many authors have each number of works, by whole counts.",
            f"Least squares on the logarithms give the exponent {fit.exponent:.2f} (R² = {fit.r_squared:.2f}),"
            " where Lotka's is 2.",
            f"{authors_with[1]:,} of {counted(everyone, 'author')} have one work.",
            works.basis("authors"),
        ),
        ["Works", "Authors", "Share of authors", "Fitted authors"],
        [
            (count, number, Share(number / everyone), fit.constant / count**fit.exponent)
            for count, number in authors_with.items()
        ],
        works.commands("author-shares"),
        works.cautions("authors"),
    )
    return Figure(table, partial(lotka_points, authors_with, fit.constant, fit.exponent))
