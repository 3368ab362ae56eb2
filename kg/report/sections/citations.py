"""The most cited works, and what the collection itself cites."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import accumulate
from operator import attrgetter, itemgetter

from kg.query.display import shorten
from kg.report.cited_names import Cited, cited_authors, cited_sources
from kg.report.collection import Collection, Row, is_few
from kg.report.drawing.charts import spectrogram
from kg.report.laws import above_median
from kg.report.parts import Absent, Address, Figure, Part, Table, Year
from kg.wording import listed, percent, sentences

# There are far too many cited works to fetch them all. So many beyond a ranking show whether its cut falls in a tie.
_ROWS_BEYOND = 500
_OLDEST_SHARE = 0.01  # of the references, which would squeeze the others to the edge of a figure
_PEAKS = 3
BARE_IDENTIFIERS = (
    "OpenAlex and some other databases give references as bare identifiers."
    " Add the cited works' own records to the input, or export from Scopus or Web of Science with references."
)


def references(works: Collection) -> list[Row]:
    return works.rows("top-references", works.top + _ROWS_BEYOND)


def reference_text(row: Row) -> str:
    """It is empty for a work that is known only by its identifier."""
    if row["citation"]:
        return str(row["citation"])
    return ", ".join(str(row[column]) for column in ("firstAuthor", "year", "title") if row[column])


def citations(works: Collection) -> Iterator[Part]:
    yield _most_cited(works) if works.having("citation count") else works.absent("Most cited works", "citation count")
    if not works.having("references"):
        yield works.absent("References, cited authors and cited sources", "references")
        return
    yield _most_cited_references(works)
    total = sum(row["citationsHere"] for row in works.rows("references-per-year"))
    yield _cited_names(
        works,
        total,
        "author",
        cited_authors,
        "Only first authors count. Initials are joined with the one fuller name that they fit. Namesakes may share a"
        " row, and an author whose initials fit several names may have two.",
    )
    yield _cited_names(
        works,
        total,
        "source",
        cited_sources,
        "An abbreviation counts under its journal's name, unless it fits several journals or none in bibkg's list."
        " Books and meetings are joined only by their spelling."
        " A mere kind of document, such as a thesis, is no source.",
    )
    yield _reference_years(works, total)


def _most_cited(works: Collection) -> Table:
    ranking = works.rows("most-cited", works.top + _ROWS_BEYOND)
    shown, cut = works.leading(ranking, itemgetter("citations"), "works", "citation", works.total("most-cited"))
    retracted = {row["work"] for row in works.rows("retractions")}
    has_local = bool(works.having("references"))
    return Table(
        "most-cited-works",
        "Most cited works",
        sentences(
            "Global citations are those from anywhere, as the databases count them.",
            f"Local citations are those from works in this graph{', filtered or not' * bool(works.filters)}."
            * has_local,
            works.basis("citation count"),
            cut,
        ),
        ["Work", "DOI", "Year", "Global", *["Local"] * has_local],
        [
            [
                works.name_of(row["work"], row["title"]) + " [retracted]" * (row["work"] in retracted),
                row["doi"] and Address(row["work"]),
                row["year"] and Year(row["year"]),
                row["citations"],
                *[row["citationsHere"]] * has_local,
            ]
            for row in shown
        ],
        works.commands("most-cited"),
        works.cautions("citation count"),
    )


def _most_cited_references(works: Collection) -> Table:
    count = itemgetter("citationsHere")
    shown, cut = works.leading(references(works), count, "cited works", "citation", works.total("top-references"))
    return Table(
        "most-cited-references",
        "Most cited references",
        sentences(
            "How many works of the collection cite each work, in any spelling, whether or not it is one of them.",
            works.basis("references"),
            cut,
        ),
        ["Reference", "Identifier", "Citations"],
        [
            (reference_text(row) or "Known only by its identifier", _address(row["reference"]), count(row))
            for row in shown
        ],
        works.commands("top-references"),
        works.cautions("references") + [BARE_IDENTIFIERS] * (not all(map(reference_text, shown))),
    )


def _address(iri: str) -> Address | None:
    """Only a DOI or a database's id tells a reader anything. A minted IRI has no short form."""
    return Address(iri) if shorten(iri) != iri else None


def _cited_names(
    works: Collection, total: int, noun: str, joined: Callable[[list[Row]], list[Cited]], how_joined: str
) -> Part:
    query, title = f"cited-{noun}s", f"Most cited {noun}s"
    cited = joined(works.rows(query))
    known = sum(each.citations for each in cited)
    if is_few(known, total):
        return _too_few(title, noun, known, total)
    shown, cut = works.leading(cited, attrgetter("citations"), f"cited {noun}s", "citation")
    return Table(
        query,
        title,
        sentences(f"The references to each {noun}'s works.", how_joined, _basis(works, noun, known, total), cut),
        [f"Cited {noun}", "Citations"],
        shown,
        works.commands(query),
        works.cautions("references"),
    )


def _reference_years(works: Collection, total: int) -> Part:
    counts = {row["year"]: row["citationsHere"] for row in works.rows("references-per-year") if row["year"]}
    known = sum(counts.values())
    if is_few(known, total):
        return _too_few("References by year", "year", known, total)
    so_far = dict(zip(counts, accumulate(counts.values()), strict=True))
    first = next(year for year in counts if so_far[year] > known * _OLDEST_SHARE)
    # A year long after every citing work is a misread number.
    last = min(max(counts), max(first, max(works.works_by_year, default=max(counts)) + 1))
    drawn = {year: counts.get(year, 0) for year in range(first, last + 1)}
    excess = {year: above_median(counts, year) for year in drawn}
    peaks = [year for year in sorted(excess, key=excess.__getitem__, reverse=True)[:_PEAKS] if excess[year] > 0]
    outside = known - sum(drawn.values())
    table = Table(
        "references-by-year",
        "References by year",
        sentences(
            "The references to works of each year, and their difference from the median of the five years around it.",
            f"That difference is highest in {listed([str(year) for year in sorted(peaks)])}." * bool(peaks),
            _basis(works, "year", known, total),
            f"The figure leaves out the {outside:,} from outside {first}–{last}." * bool(outside),
        ),
        ["Year", "References", "Above the five-year median"],
        [(Year(year), count, above_median(counts, year)) for year, count in counts.items()],
        works.commands("references-per-year"),
        works.cautions("references"),
    )
    return Figure(table, partial(spectrogram, drawn, excess))


def _basis(works: Collection, part: str, known: int, total: int) -> str:
    return (
        f"Based on the {known:,} of {total:,} references ({percent(known, total)}) whose {part} is known,"
        f" from {works.having('references'):,} of {works.size:,} works."
    )


def _too_few(title: str, part: str, known: int, total: int) -> Absent:
    """Those that are known are mostly the collection's own works, which are no fair sample."""
    share = f"only {known:,} of the" if known else "none of the"
    return Absent(title, f"The {part} is known for {share} {total:,} references. {BARE_IDENTIFIERS}")
