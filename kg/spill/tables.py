"""Rows that workers write and DuckDB sorts and joins, beyond memory if need be."""

import os
from collections.abc import Iterator, Sequence
from typing import Any, get_type_hints

import msgspec

_SQL_TYPES = {str: "VARCHAR", int: "BIGINT", bool: "BOOLEAN"}
_encode_lines = msgspec.json.Encoder().encode_lines


def save_rows(folder: str, table: str, part: int, rows: Sequence[msgspec.Struct]) -> None:
    with open(os.path.join(folder, f"{table}.{part}.json"), "wb") as file:
        file.write(_encode_lines(rows))


class Tables:
    def __init__(self, folder: str, threads: int, memory_mb: int) -> None:
        import duckdb

        self.folder = folder
        self._db = duckdb.connect(
            config={
                "threads": threads,
                "memory_limit": f"{memory_mb}MB",
                "temp_directory": os.path.join(folder, "duckdb"),
                "preserve_insertion_order": False,
                "autoinstall_known_extensions": False,
            }
        )
        self._db.execute("SET enable_progress_bar = false")

    def close(self) -> None:
        self._db.close()

    def attach(self, table: str, row: type[msgspec.Struct]) -> None:
        """Makes a view of the rows that were saved under this name."""
        columns = {name: _SQL_TYPES.get(kind, "VARCHAR") for name, kind in get_type_hints(row).items()}
        names = sorted(name for name in os.listdir(self.folder) if name.startswith(f"{table}."))
        # The folder's name is not a pattern, whatever it holds.
        folder = "".join(f"[{letter}]" if letter in "[*?" else letter for letter in self.folder)
        paths = ", ".join(literal(os.path.join(folder, name)) for name in names)
        if paths:
            rows = f"FROM read_json([{paths}], format = 'nd', columns = {columns}, hive_partitioning = false)"
        else:
            rows = "SELECT " + ", ".join(f'NULL::{kind} AS "{name}"' for name, kind in columns.items()) + " LIMIT 0"
        self.run(f"CREATE OR REPLACE VIEW {table} AS {rows}")

    def add(self, table: str, row: type[msgspec.Struct], rows: Sequence[msgspec.Struct]) -> None:
        save_rows(self.folder, table, 0, rows)
        self.attach(table, row)

    def run(self, sql: str) -> None:
        self._db.execute(sql)

    def rows(self, sql: str) -> list[Any]:
        return self._db.execute(sql).fetchall()

    def batches(self, sql: str, size: int) -> Iterator[list[Any]]:
        with self._db.cursor() as cursor:
            cursor.execute(sql)
            while batch := cursor.fetchmany(size):
                yield batch


def literal(text: str) -> str:
    """Text as SQL. DuckDB's own parameters would import pandas, which takes longer than a small build."""
    return "'" + text.replace("'", "''") + "'"
