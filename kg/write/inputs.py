"""Keeps a command from writing over a file that a graph was built from."""

import glob
import os
from pathlib import Path

from kg.errors import InputError
from kg.write.side_files import EVIDENCE, beside

_FILES = """
    SELECT DISTINCT if(sort = 'record', regexp_replace(facts[1], ':[0-9]+$', ''), facts[1])
    FROM read_parquet(?) WHERE sort IN ('record', 'source')
"""


def refuse_input(path: Path, graph: Path) -> None:
    """Raises if the evidence of this graph, or of one in the file's own folder, names the file."""
    if not path.is_file():
        return
    import duckdb

    target = os.path.realpath(path)
    for evidence in filter(Path.is_file, {beside(graph, EVIDENCE), *path.parent.glob(f"*.{EVIDENCE}")}):
        try:
            with duckdb.connect() as database:
                names = database.execute(_FILES, [glob.escape(str(evidence))]).fetchall()
        except duckdb.Error as error:
            raise InputError(f"Cannot tell from {evidence} whether {path} is an input. --force replaces it.") from error
        # Names are relative to where the build ran, which is not recorded: here, or a folder above the graph.
        folders = Path(), *evidence.absolute().parents
        if any(os.path.realpath(folder / name) == target for (name,) in names for folder in folders):
            raise InputError(f"{path} is an input of a graph. Name another output, or replace it with --force.")
