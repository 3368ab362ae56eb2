"""The IRIs under which works were first built, from which an export makes their lasting ids."""

import glob
from pathlib import Path

from kg.errors import InputError
from kg.write.side_files import IDENTITIES, beside


def first_iris(graph: Path) -> dict[str, str]:
    """By the present IRI, for those works that have moved."""
    if not (identities := beside(graph, IDENTITIES)).is_file():
        return {}
    import duckdb

    try:
        with duckdb.connect(config={"threads": 1}) as database:
            rows = database.read_parquet(glob.escape(str(identities)))
            # An earlier release did not note them.
            if "first_iri" not in rows.columns:
                return {}
            return dict(rows.filter("first_iri NOT NULL").select("iri", "first_iri").fetchall())
    except duckdb.Error as error:
        raise InputError(f"{identities} is damaged; `kg build` writes it again.") from error
