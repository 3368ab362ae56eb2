"""Lists for the user to review, as rows of a decisions file: merges that may be false, and close calls."""

from pathlib import Path

from kg.errors import InputError
from kg.model.problems import quoted
from kg.query.results import Result
from kg.review.evidence.stored_evidence import StoredEvidence
from kg.review.evidence.tabulating import tabulate
from kg.review.name_forms import KINDS, KINDS_BY_WORD
from kg.review.older_formats.evidence import refuse_first_format
from kg.review.sheets.decisions_file import Sheet, read_sheet
from kg.review.sheets.sheet_rows import SHOWN_FACTS, SIDES, SheetRow
from kg.write.files import replacing
from kg.write.side_files import CANDIDATES, beside

# What the user compares stands next to the verdict, and the records' names come last.
_FACTS = ("left_description", "right_description", "evidence", "left", "right")
_CALL_FACTS = (
    *(f"{side}_{fact}" for fact in ("name", *SHOWN_FACTS) for side in SIDES),
    *("evidence", "kind", "left", "right"),
    *(f"{side}_{fact}" for fact in ("author", "description") for side in SIDES),
)
_MERGES = """
    SELECT facts[3], facts[4], facts[2], one, other FROM evidence WHERE sort = 'likeness'
    ORDER BY facts[1]::INTEGER, contains(facts[2], 'same venue'), about, one, other
"""


def merges(graph: Path, output: Path | None) -> Result:
    """The merges of works that were made by likeness. The least certain comes first."""
    evidence = StoredEvidence(graph)
    refuse_first_format(evidence, "how certain each merge is")
    found = evidence.rows(_MERGES)
    return _listed(_FACTS, found, "No works were merged by likeness.", output)


def candidates(graph: Path, kind: str | None, output: Path | None) -> Result:
    """The close calls in the candidates file that have no verdict."""
    wanted = kind and KINDS_BY_WORD.get(kind.lower())
    if kind and not wanted:
        raise InputError(f"{quoted(kind)} is no kind of thing. Give one of {', '.join(KINDS)}.")
    if not (path := beside(graph, CANDIDATES)).is_file():
        raise InputError(f"There is no {path.name} beside {graph}. `kg build` writes it.")
    calls = [row for row in read_sheet(path).rows if row["evidence"] and not row["verdict"]]
    calls = [row for row in calls if wanted in (None, row.listed_kind)]
    found = [tuple(row[fact] for fact in _CALL_FACTS) for row in calls]
    return _listed(_CALL_FACTS, found, "There are no close calls.", output)


def _listed(facts: tuple[str, ...], found: list[tuple[str, ...]], if_none: str, output: Path | None) -> Result:
    notes = [] if found else [if_none]
    if output and (kept := _save(facts, found, output)):
        notes.append(f"Rows of yours that were in {output}, and stay at its top: {kept:,}")
    return tabulate(("verdict", *facts), [(None, *values) for values in found], notes)


def _save(facts: tuple[str, ...], found: list[tuple[str, ...]], path: Path) -> int:
    """Returns how many rows of the user's the file had. They stay, as in the candidates file."""
    if path.suffix.lower() != ".csv":
        raise InputError(f"{path}: the name must end in .csv")
    if path.name.lower().endswith(f".{CANDIDATES}"):
        raise InputError(f"{path} is the name of a build's close calls. Name another output.")
    sheet = Sheet(headings={column: column for column in ("verdict", *facts)})
    if path.is_file() and path.stat().st_size:
        try:
            sheet = read_sheet(path)
        except InputError as error:
            raise InputError(f"{error}\nThat file is left as it is. Name another output.") from None
    if sheet.is_thesaurus:
        raise InputError(f"{path} is a thesaurus, and is left as it is. Name another output.")
    sheet.keep_the_users_rows()
    kept = len(sheet.rows)
    sheet.add_unlisted(SheetRow.of(facts, values) for values in found)
    with replacing(path) as file:
        file.write(sheet.to_csv(facts))
    return kept
