"""How a build divides its memory."""

import re
from typing import NamedTuple

from kg.errors import InputError

_MAIN_MB = 200
_WORKER_MB = 150
_LEAST_MB = 1000
_DUCKDB_SHARE = 0.6  # it counts only part of what it uses


class Budget(NamedTuple):
    jobs: int
    duckdb_mb: int


def divide(memory: str, jobs: int) -> Budget:
    """Fewer workers than were asked for, if they would take more than a third."""
    size = re.fullmatch(r"(\d+(?:\.\d+)?) ?([MG])i?B?", memory.strip(), re.I)
    megabytes = float(size[1]) * (1024 if size[2] in "Gg" else 1) if size else 0
    if megabytes < _LEAST_MB:
        raise InputError(f"the memory limit must be {_LEAST_MB}MB or more, written like 1500MB or 4GB, not {memory!r}")
    jobs = max(1, min(jobs, int(megabytes / 3 // _WORKER_MB)))
    return Budget(jobs, int((megabytes - _MAIN_MB - _WORKER_MB * jobs * (jobs > 1)) * _DUCKDB_SHARE))
