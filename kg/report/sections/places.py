"""Institutions, and countries with their single and multiple country papers."""

from collections.abc import Iterator
from functools import partial
from operator import itemgetter

from kg.report.collection import Collection
from kg.report.drawing.rankings import stacked_bars
from kg.report.parts import Figure, Part, Share, Table
from kg.wording import sentences

_SINGLE_AND_MULTIPLE = (
    "A single country paper (SCP) has all its addresses in that country, and a multiple country paper (MCP) has not."
    " A territory with an ISO code of its own, such as Hong Kong, counts apart."
)
_CORRESPONDING = "corresponding author's country"


def places(works: Collection) -> Iterator[Part]:
    yield _institutions(works) if works.having("institution") else works.absent("Institutions", "institution")
    if not works.having("country"):
        yield works.absent("Countries", "country")
        return
    yield _countries(
        works,
        ("countries", "Countries with the most works"),
        "A work counts once for each country that any of its authors' addresses is in.",
        "country",
        ("works", "single"),
    )
    if not works.having(_CORRESPONDING):
        yield works.absent("Countries of corresponding authors", _CORRESPONDING)
        return
    table = _countries(
        works,
        ("corresponding-countries", "Countries of corresponding authors"),
        "A work counts once for each country in which a corresponding author has any address, so it may count for"
        " more countries than that of the address for correspondence.",
        _CORRESPONDING,
        ("led", "ledSingle"),
    )
    names, _, single, multiple, _ = zip(*table.rows, strict=True)
    yield Figure(table, partial(stacked_bars, names, {"Single country": single, "Multiple countries": multiple}))


def _institutions(works: Collection) -> Table:
    shown, cut = works.leading(works.rows("institutions"), itemgetter("works"), "institutions", "work")
    countries = {row["code"]: row["name"] for row in works.rows("country-papers")}
    return Table(
        "institutions",
        "Institutions with the most works",
        sentences(
            "A work counts once for each institution that its authors' addresses name.",
            "An institution is not credited with the works of its parts.",
            works.basis("institution"),
            cut,
        ),
        ["Institution", "Country", "Works"],
        [
            (
                works.name_of(row["institution"], row["name"]),
                countries.get(row["country"], row["country"]),
                row["works"],
            )
            for row in shown
        ],
        works.commands("institutions"),
        works.cautions("institution"),
    )


def _countries(works: Collection, names: tuple[str, str], counting: str, field: str, columns: tuple[str, str]) -> Table:
    """`columns` are those of the query that hold all of a country's works, and those from it alone."""
    counts = [(row["name"] or row["code"], *itemgetter(*columns)(row)) for row in works.rows("country-papers")]
    ranking = sorted(filter(itemgetter(1), counts), key=itemgetter(1), reverse=True)
    shown, cut = works.leading(ranking, itemgetter(1), "countries", "work")
    return Table(
        *names,
        sentences(counting, _SINGLE_AND_MULTIPLE, works.basis(field), cut),
        ["Country", "Works", "SCP", "MCP", "MCP share"],
        [(name, count, single, count - single, Share(1 - single / count)) for name, count, single in shown],
        works.commands("country-papers"),
        works.cautions(field),
    )
