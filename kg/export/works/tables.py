"""The table of works, one a row, and its CSV. `kg.read.databases.bibkg` reads these columns."""

from collections.abc import Callable, Iterable
from functools import partial
from operator import attrgetter
from typing import BinaryIO

from msgspec.structs import replace

from kg.export.works.work import EXPORTED_FIELDS, Name, Work
from kg.export.works.work_list import WorkList
from kg.model.checksum import append_checksum
from kg.values.spreadsheets import spreadsheet_text


def _people(names: list[Name], more: bool = False) -> str:
    return "; ".join([name.inverted() for name in names] + ["et al."] * more)


def _plain(name: str, work: Work) -> str:
    return work.plain[name]


_PLAIN_COLUMNS = {
    field.declared.heading: partial(_plain, name) for name, field in EXPORTED_FIELDS.items() if field.declared.heading
}
COLUMNS: dict[str, Callable[[Work], str]] = {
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
_BOM = "\ufeff"  # Without it, Excel takes a CSV file for one in the system's old encoding.


def write_csv(works: WorkList, file: BinaryIO) -> None:
    """The last column is empty but for the last row, where it holds the checksum."""
    end_of_headings = file.write((_BOM + ",".join([*COLUMNS, "bibkg checksum"])).encode())
    file.writelines(works.each(_csv_row))
    if file.tell() > end_of_headings:
        append_checksum(file, "", "")
    file.write(b"\r\n")


def _csv_row(work: Work) -> bytes:
    return f"\r\n{csv_line([text and spreadsheet_text(text) for text in cells_of(work)])},".encode()


def cells_of(work: Work) -> list[str]:
    return [cell(work) for cell in COLUMNS.values()]


def csv_line(cells: Iterable[str]) -> str:
    """No cell has a line break. The csv module looks at each character, which takes a tenth of a whole export."""
    return ",".join(['"' + text.replace('"', '""') + '"' if "," in text or '"' in text else text for text in cells])
