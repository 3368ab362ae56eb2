"""Reads the evidence that a build left beside its graph. `saving.py` writes it."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kg.errors import InputError
from kg.resolve.spill.tables import path_literal
from kg.write.file_set import recover
from kg.write.shared_stems import has_own_evidence
from kg.write.side_files import EVIDENCE, beside

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection


class StoredEvidence:
    def __init__(self, graph: Path) -> None:
        recover(graph)
        self.graph, self.path = graph, beside(graph, EVIDENCE)
        if not self.path.exists():
            raise InputError(f"There is no {self.path.name} beside {graph}. `kg build` writes it.")
        if not has_own_evidence(graph):
            raise InputError(f"{self.path.name} may describe another graph of the same name. Build {graph} again.")

    def rows(self, select: str) -> list[Any]:
        """The query finds the file's rows in `evidence`."""
        import duckdb

        stored = f"read_parquet({path_literal(str(self.path))})"
        try:
            with self._database.cursor() as db:
                db.execute("SET enable_progress_bar = false")
                return db.execute(f"WITH evidence AS NOT MATERIALIZED (FROM {stored}) FROM ({select})").fetchall()
        except duckdb.Error as error:
            raise InputError(f"{self.path} is damaged; `kg build` writes it again.") from error

    @cached_property
    def _database(self) -> "DuckDBPyConnection":
        """Starting one takes longer than most queries do. It caches no file, since a rebuild replaces the evidence."""
        import duckdb

        return duckdb.connect(config={"enable_external_file_cache": False})
