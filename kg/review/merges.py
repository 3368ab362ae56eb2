"""The merges of works that were made by likeness, as rows of a decisions file. The least certain comes first."""

from pathlib import Path

from kg.errors import InputError
from kg.query.results import Result
from kg.review.decisions_file import Sheet, SheetRow, read_sheet
from kg.review.older_formats.evidence import refuse_first_format
from kg.review.stored_evidence import StoredEvidence
from kg.review.tabulating import tabulate
from kg.write.files import replacing
from kg.write.side_files import CANDIDATES

# What the user compares stands next to the verdict, and the records' names come last.
_FACTS = ("left_description", "right_description", "evidence", "left", "right")
_COLUMNS = ("verdict", *_FACTS)
_MERGES = """
    SELECT facts[3], facts[4], facts[2], one, other FROM evidence WHERE sort = 'likeness'
    ORDER BY facts[1]::INTEGER, contains(facts[2], 'same venue'), about, one, other
"""


def merges(graph: Path, output: Path | None) -> Result:
    evidence = StoredEvidence(graph)
    refuse_first_format(evidence, "how certain each merge is")
    found = evidence.rows(_MERGES)
    notes = [] if found else ["No works were merged by likeness."]
    if output and (kept := _save(found, output)):
        notes.append(f"Rows of yours that were in {output}, and stay at its top: {kept:,}")
    return tabulate(_COLUMNS, [(None, *facts) for facts in found], notes)


def _save(found: list[tuple[str, ...]], path: Path) -> int:
    """Returns how many rows of the user's the file had. They stay, as in the candidates file."""
    if path.suffix.lower() != ".csv":
        raise InputError(f"{path}: the name must end in .csv")
    if path.name.lower().endswith(f".{CANDIDATES}"):
        raise InputError(f"{path} is the name of a build's close calls. Name another output.")
    sheet = Sheet(headings={column: column for column in _COLUMNS})
    if path.is_file() and path.stat().st_size:
        try:
            sheet = read_sheet(path)
        except InputError as error:
            raise InputError(f"{error}\nThat file is left as it is. Name another output.") from None
    sheet.keep_the_users_rows()
    kept = len(sheet.rows)
    sheet.add_unlisted(SheetRow.of(_FACTS, facts) for facts in found)
    with replacing(path) as file:
        file.write(sheet.to_csv())
    return kept
