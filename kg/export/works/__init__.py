"""The merged works as a list, for a reference manager, a screening tool or a spreadsheet."""

from collections.abc import Callable, Iterable, Iterator, Mapping

from kg.errors import InputError
from kg.export.works import bibtex, csl, ris, tables
from kg.export.works.loading import load_works
from kg.export.works.work import Work
from kg.model.checksum import with_checksum
from kg.query.results import Engine

TEXT_FORMATS: dict[str, Callable[[list[Work]], Iterator[str]]] = {
    "ris": ris.ris,
    "bib": bibtex.bibtex,
    "json": csl.csl_json,
    "csv": tables.csv_table,
}


def works_text(
    run: Engine,
    iris: Iterable[str],
    format: str,
    source: str | None = None,
    lasting_ids: Mapping[str, str] | None = None,
) -> Iterator[str]:
    """The pieces of a file that lists these works in this order. An IRI that is no publication's is passed over."""
    if format not in TEXT_FORMATS:
        raise InputError(f"Works cannot be written as {format!r}. Choose from {', '.join(TEXT_FORMATS)}.")
    return with_checksum(TEXT_FORMATS[format](load_works(run, iris, source, lasting_ids or {})))
