"""Works and citations by year."""

from collections.abc import Iterator
from functools import partial

from kg.report.collection import Collection
from kg.report.drawing.charts import year_columns
from kg.report.parts import Figure, Part, Table, Year
from kg.wording import sentences


def years(works: Collection) -> Iterator[Part]:
    if not works.works_by_year:
        yield works.absent("Works by year", "year")
        return
    incomplete = f"The last year, {works.open_year}, may be incomplete." if works.open_year else ""
    table = Table(
        "works-by-year",
        "Works by year",
        sentences("The works that were published in each year.", works.basis("year"), incomplete),
        ["Year", "Works"],
        [(Year(year), count) for year, count in works.works_by_year.items()],
        works.commands("works-per-year"),
        works.cautions("year"),
    )
    yield Figure(table, partial(year_columns, {"Works": works.works_by_year}, works.open_year))
    yield _citations(works, incomplete)


def _citations(works: Collection, incomplete: str) -> Part:
    dated = {row["year"]: row for row in works.rows("citations-per-year") if row["year"]}
    if works.is_sparse("citation count") or not dated:
        return works.absent("Citations by year", "citation count")
    totals = {year: row["citations"] for year, row in dated.items()}
    means = {year: row["citations"] / row["works"] for year, row in dated.items()}
    table = Table(
        "citations-by-year",
        "Citations by year of publication",
        sentences(
            "The citations that each year's works had received when they were exported, in all and per work.",
            "Recent works have had less time to be cited, and the mean of a year with few works is unsteady.",
            works.basis("citation count"),
            incomplete,
        ),
        ["Year", "Works with a count", "Citations", "Citations per work"],
        [(Year(year), row["works"], totals[year], means[year]) for year, row in dated.items()],
        works.commands("citations-per-year"),
        works.cautions("citation count"),
    )
    return Figure(table, partial(year_columns, {"Citations": totals, "Citations per work": means}, works.open_year))
