"""The merged works as a list, for a reference manager, a screening tool, a spreadsheet or a program."""

from collections.abc import Iterable, Mapping
from io import BytesIO
from pkgutil import resolve_name
from typing import BinaryIO

from kg.errors import InputError
from kg.export.things.stored import StoredThings
from kg.export.works.loading import Loader
from kg.export.works.work_list import WorkList
from kg.query.results import Engine

# Only the writer that is needed is imported.
TEXT_FORMATS = {
    "ris": "ris:write_ris",
    "bib": "bibtex:write_bibtex",
    "json": "csl:write_csl_json",
    "csv": "tables:write_csv",
    "txt": "web_of_science:write_plain_text",
    "jsonl": "json_lines:write_json_lines",
}


def works_text(
    run: Engine,
    iris: Iterable[str],
    format: str,
    lasting_ids: Mapping[str, str] | None = None,
    loader: type[Loader] = Loader,
) -> str:
    """A file that lists these works in this order. `Loader` passes over what is no publication."""
    write_text(WorkList(loader(StoredThings(run), lasting_ids or {}), list(iris)), format, file := BytesIO())
    return file.getvalue().decode()


def write_text(works: WorkList, format: str, file: BinaryIO) -> None:
    """The file must be open for reading too, since its checksum is made of what has been written."""
    if format not in TEXT_FORMATS:
        raise InputError(f"Works cannot be written as {format!r}. Choose from {', '.join(TEXT_FORMATS)}.")
    resolve_name(f"{__name__}.{TEXT_FORMATS[format]}")(works, file)
