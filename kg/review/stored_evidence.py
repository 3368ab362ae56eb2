"""Reads the evidence that a build left beside its graph. `evidence.py` writes it."""

from pathlib import Path
from typing import Any

from kg.errors import InputError
from kg.resolve.spill.tables import path_literal
from kg.write.namesakes import has_own_evidence
from kg.write.side_files import EVIDENCE, beside


class StoredEvidence:
    def __init__(self, graph: Path) -> None:
        self._graph, self._path = graph, beside(graph, EVIDENCE)
        if not self._path.exists():
            raise InputError(f"There is no {self._path.name} beside {graph}. `kg build` writes it.")
        if not has_own_evidence(graph):
            raise InputError(f"{self._path.name} may describe another graph of the same name. Build {graph} again.")

    def rows(self, select: str) -> list[Any]:
        """The query finds the file's rows in `evidence`."""
        import duckdb

        stored = f"read_parquet({path_literal(str(self._path))})"
        try:
            with duckdb.connect() as db:
                db.execute("SET enable_progress_bar = false")
                return db.execute(f"WITH evidence AS NOT MATERIALIZED (FROM {stored}) FROM ({select})").fetchall()
        except duckdb.Error as error:
            raise InputError(f"{self._path} is damaged; `kg build` writes it again.") from error

    def refuse_first_format(self, wanted: str) -> None:
        """Format version 1 has no rows on sources or on likeness. Every later file has at least one source."""
        if not self.rows("SELECT 1 FROM evidence WHERE sort = 'source' LIMIT 1"):
            raise InputError(
                f"{self._path.name} is from an earlier version of bibkg, which did not note {wanted}. "
                f"Build {self._graph} again."
            )
