"""The merged works as a list, for a reference manager, a screening tool, a spreadsheet or a program."""

from collections.abc import Callable, Iterable, Iterator, Mapping

from kg.errors import InputError
from kg.export.things.stored import StoredThings
from kg.export.works import bibtex, csl, ris, tables
from kg.export.works.loading import Loader
from kg.export.works.work import Work
from kg.model.checksum import with_checksum
from kg.query.results import Engine

_FLAT_FORMATS: dict[str, Callable[[Iterable[Work]], Iterator[str]]] = {
    "ris": ris.ris,
    "bib": bibtex.bibtex,
    "json": csl.csl_json,
    "csv": tables.csv_table,
}
TEXT_FORMATS = (*_FLAT_FORMATS, "txt", "jsonl")


def works_text(
    run: Engine,
    iris: Iterable[str],
    format: str,
    lasting_ids: Mapping[str, str] | None = None,
    loader: type[Loader] = Loader,
) -> Iterator[str]:
    """The pieces of a file that lists these works in this order. `Loader` passes over what is no publication."""
    return loaded_text(loader(StoredThings(run), lasting_ids or {}), iris, format, [])


def loaded_text(loader: Loader, iris: Iterable[str], format: str, notes: list[str]) -> Iterator[str]:
    """Once the text has been read, `notes` has what a reader of the file should know."""
    if format in _FLAT_FORMATS:
        return with_checksum(_FLAT_FORMATS[format](loader.works(iris)))
    if format == "txt":
        from kg.export.works.web_of_science import plain_text

        return with_checksum(plain_text(loader, iris, notes))
    if format == "jsonl":
        from kg.export.works.json_lines import json_lines
        from kg.export.works.whole import WholeLoader

        return with_checksum(json_lines(WholeLoader(loader).works(iris)))
    raise InputError(f"Works cannot be written as {format!r}. Choose from {', '.join(TEXT_FORMATS)}.")
