"""CSV and Excel, one work a row. `kg.read.databases.bibkg` reads these columns."""

import csv
import io
import zipfile
from collections.abc import Callable, Iterator
from datetime import datetime
from functools import partial
from operator import attrgetter
from pathlib import Path

from msgspec.structs import replace

from kg.errors import InputError
from kg.export.works.work import EXPORTED_FIELDS, Name, Work
from kg.model.checksum import CHECKSUM, WORKBOOK_COMMENT
from kg.values.spreadsheets import spreadsheet_text

_CREATED = datetime(2000, 1, 1)  # With the present time, the same works would never give the same file.
_EXCEL_ROWS, _EXCEL_CELL = 1_048_576, 32_767


def _people(names: list[Name], more: bool = False) -> str:
    return "; ".join([name.inverted() for name in names] + ["et al."] * more)


def _plain(name: str, work: Work) -> str:
    return work.plain[name]


_PLAIN_COLUMNS = {
    field.declared.heading: partial(_plain, name) for name, field in EXPORTED_FIELDS.items() if field.declared.heading
}
_COLUMNS: dict[str, Callable[[Work], str]] = {
    "Title": attrgetter("title"),
    "Authors": lambda work: _people(work.authors, work.authors_incomplete),
    "Year": lambda work: work.date[:4],
    "Venue": attrgetter("venue"),
    "DOI": attrgetter("doi"),
    "Type": lambda work: work.kind.value,
    "Sources": lambda work: "; ".join(work.sources),
    "Abstract": _PLAIN_COLUMNS["Abstract"],
    "Keywords": lambda work: "; ".join(work.keywords),
    "Index terms": lambda work: "; ".join(work.index_keywords),
    "Date": lambda work: work.date if len(work.date) > 4 else "",
    "Volume": attrgetter("volume"),
    "Issue": lambda work: work.issue or work.number,
    "First page": attrgetter("first_page"),
    "Last page": attrgetter("last_page"),
    "Article number": _PLAIN_COLUMNS["Article number"],
    "Editors": lambda work: _people(work.editors),
    "Translators": lambda work: _people(work.translators),
    "Series": attrgetter("series"),
    "Edition": attrgetter("edition"),
    "Publisher": attrgetter("publisher"),
    "Place": attrgetter("place"),
    "Language": _PLAIN_COLUMNS["Language"],
    "PMID": attrgetter("pmid"),
    "PMCID": attrgetter("pmcid"),
    "arXiv": attrgetter("arxiv"),
    "ISBN": lambda work: "; ".join(work.isbns),
    "ISSN": lambda work: "; ".join(work.issns),
    "Other identifiers": lambda work: "; ".join(work.accessions),
    "URL": lambda work: " ".join(work.urls),
    "Cited by": attrgetter("citations"),
    "Retracted": lambda work: "yes" if work.is_retracted else "",
    "bibkg IRI": attrgetter("iri"),
    "bibkg details": lambda work: replace(work.listing(), type="", index_terms="", iri="").line(),
    "bibkg ID": attrgetter("id"),
    # Those that have no place above come last, so that a new one moves no other.
    **_PLAIN_COLUMNS,
}
_NUMBERS = "Year", "Cited by"
_BOM = "\ufeff"  # Without it, Excel takes a CSV file for one in the system's old encoding.


def csv_table(works: list[Work]) -> Iterator[str]:
    """The last column is empty but for the last row, where it holds the checksum."""
    yield _BOM + _line([*_COLUMNS, "bibkg checksum"])
    for work in works:
        yield "\r\n" + _line([*(spreadsheet_text(cell(work)) for cell in _COLUMNS.values()), ""])
    yield from (CHECKSUM if works else "", "\r\n")


def _line(cells: list[str]) -> str:
    csv.writer(line := io.StringIO()).writerow(cells)
    return line.getvalue().removesuffix("\r\n")


def write_workbook(works: list[Work], path: Path) -> list[str]:
    """Returns notes on what did not fit."""
    from xlsxwriter import Workbook

    if len(works) >= _EXCEL_ROWS:
        raise InputError(f"A sheet holds {_EXCEL_ROWS - 1:,} works, and these are {len(works):,}. Export to .csv.")
    cut = 0
    with Workbook(path, {"constant_memory": True, "use_zip64": True}) as workbook:
        workbook.set_properties({"created": _CREATED})
        sheet = workbook.add_worksheet("Works")
        sheet.freeze_panes(1, 0)
        sheet.set_column(0, 1, 50)
        sheet.set_column(2, len(_COLUMNS) - 1, 16)
        sheet.write_row(0, 0, list(_COLUMNS), workbook.add_format({"bold": True}))
        for row, work in enumerate(works, 1):
            for column, (heading, cell) in enumerate(_COLUMNS.items()):
                if not (text := cell(work)):
                    continue
                if heading in _NUMBERS and text.isdecimal():
                    sheet.write_number(row, column, int(text))
                    continue
                if len(text) > _EXCEL_CELL:
                    text, cut = _shortened(text, is_people=heading in ("Authors", "Editors")), cut + 1
                # A cell that is written as a string is never a formula or a link.
                sheet.write_string(row, column, text)
    with zipfile.ZipFile(path, "a") as archive:
        archive.comment = WORKBOOK_COMMENT
    return [f"Cells cut to Excel's {_EXCEL_CELL:,} characters: {cut:,}. A .csv file holds them whole."] if cut else []


def _shortened(text: str, is_people: bool) -> str:
    start = text[: _EXCEL_CELL - 10]
    return f"{start.rpartition('; ')[0]}; et al." if is_people else f"{start} …"
