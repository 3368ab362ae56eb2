"""`kg diff` from end to end: two graphs are read side by side, and compared."""

from kg.paths import PathName
from kg.pipeline.executor import executor, usable_cores
from kg.pipeline.workdir import working_folder
from kg.query.graph import LocalGraph
from kg.resolve.spill.tables import Tables
from kg.review.changes.comparing import Changes, compare
from kg.review.changes.stored_works import stored_works

_SMALL_GRAPH_BYTES = 8 << 20  # below this, starting processes costs more than it saves
_DUCKDB_MB = 1000


def diff(old: PathName, new: PathName | None = None) -> Changes:
    """Compare the works of two graphs. `new` is by default the graph that `kg.open()` gives."""
    paths = LocalGraph(old).path, LocalGraph(new).path
    is_small = min(path.stat().st_size for path in paths) < _SMALL_GRAPH_BYTES
    with executor(1 if is_small else min(len(paths), usable_cores()), scheduler=None, folder="") as run:
        before, after = run(stored_works, paths)
    with working_folder(None, None) as folder, Tables(folder, threads=1, memory_mb=_DUCKDB_MB) as tables:
        return compare(before, after, paths[1], tables)
