"""The table that opens a bibliometric paper, and the types of work."""

import re
from collections.abc import Iterator

from kg.report.collection import Collection
from kg.report.laws import annual_growth
from kg.report.parts import Cell, Part, Share, Table
from kg.report.sections.citations import references
from kg.wording import counted

Line = tuple[str, Cell, str]  # a measure, its value, and what is counted

_FIELDS_WITH_CAUTIONS = "citation count", "references", "authors' keywords", "country"
_QUERIES = "completeness works-per-year venues citations-per-year top-references top-keywords author-shares team-sizes"


def overview(works: Collection) -> Iterator[Part]:
    lines = [line for group in (_works, _growth, _citations, _keywords, _authors, _countries) for line in group(works)]
    # A sparse field needs no caution here, since its line says for how many works it is known.
    fields = [field for field in _FIELDS_WITH_CAUTIONS if not works.is_sparse(field)]
    yield Table(
        "main-information",
        "Main information",
        "The size, growth, impact and authorship of the collection. A measure that the data cannot give is left out.",
        ["Measure", "Value", "What is counted"],
        lines,
        works.commands(*_QUERIES.split(), "country-counts", "retractions"),
        works.cautions(*fields),
    )
    yield Table(
        "types",
        "Types of work",
        f"Each work has one type, which is read from its records. {works.basis('any')}",
        ["Type", "Works", "Share"],
        [(_spaced(row["type"]), row["works"], Share(row["works"] / works.size)) for row in works.rows("work-types")],
        works.commands("work-types"),
    )


def _spaced(name: str) -> str:
    """FaBiO's most general class stands for any work that has no better one."""
    return "Other" if name == "Expression" else re.sub("(?<=[a-z])(?=[A-Z])", " ", name).capitalize()


def _among(works: Collection, field: str) -> str:
    return "" if works.having(field) == works.size else f". Known for {works.having(field):,} of {works.size:,} works"


def _works(works: Collection) -> Iterator[Line]:
    if years := works.works_by_year:
        yield "Timespan", f"{min(years)}–{max(years)}", f"First and last year of publication{_among(works, 'year')}"
    yield "Works", works.size, "Distinct publications, after duplicates were merged"
    if retracted := works.rows("retractions"):
        yield "Retracted works", len(retracted), "Those that a database marks. They count in every table"
    if sources := works.rows("venues"):
        yield "Sources", len(sources), f"Journals, proceedings and books{_among(works, 'venue')}"


def _growth(works: Collection) -> Iterator[Line]:
    """The usual rate ends with the last year. If that may be incomplete, a second one ends before it."""
    by_year = works.works_by_year
    first, *later = sorted(by_year) or [0]
    for last in reversed(later[-2:] if works.open_year else later[-1:]):
        ends = f"Compound rate from {counted(by_year[first], 'work')} to {by_year[last]:,}"
        doubt = ". The last year may be incomplete" * (last == works.open_year)
        yield f"Annual growth, {first}–{last}", Share(annual_growth(by_year, first, last)), ends + doubt


def _citations(works: Collection) -> Iterator[Line]:
    if not works.is_sparse("citation count"):
        total = sum(row["citations"] for row in works.rows("citations-per-year"))
        known = _among(works, "citation count")
        yield "Citations", total, f"From anywhere, as the databases count them{known}"
        yield "Citations per work", total / works.having("citation count"), "Mean over the works that have a count"
    if references(works):
        yield "References", works.total("top-references"), f"Distinct cited works{_among(works, 'references')}"


def _keywords(works: Collection) -> Iterator[Line]:
    for field, column, meaning in [
        ("authors' keywords", "fromAuthors", "Distinct, apart from case, hyphens and plurals"),
        ("databases' keywords", "fromDatabases", "Such as Keywords Plus, counted in the same way"),
    ]:
        if distinct := sum(bool(row[column]) for row in works.rows("top-keywords")):
            yield field.capitalize(), distinct, meaning + _among(works, field)


def _authors(works: Collection) -> Iterator[Line]:
    if teams := {row["authors"]: row["works"] for row in works.rows("team-sizes")}:
        appearances = sum(size * count for size, count in teams.items())
        yield "Authors", len(works.rows("author-shares")), f"Distinct people and groups{_among(works, 'authors')}"
        yield "Author appearances", appearances, "Each author once for each work"
        yield "Single-authored works", teams.get(1, 0), "Works that name one author"
        yield "Authors per work", appearances / sum(teams.values()), "Mean over the works that name an author"


def _countries(works: Collection) -> Iterator[Line]:
    if known := works.having("country"):
        several = sum(row["works"] for row in works.rows("country-counts") if row["countries"] > 1)
        yield "International works", several, f"With addresses in more than one country{_among(works, 'country')}"
        if not works.is_sparse("country"):
            yield "International share", Share(several / works.size), "Of all works"
        if known < works.size:
            yield "International share where known", Share(several / known), f"Of the {known:,} with a country"
