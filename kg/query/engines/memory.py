"""How much memory there is, and how much a process holds."""

from contextlib import suppress
from pathlib import Path

import psutil

_CONTAINER_LIMITS = "/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"


def free_memory() -> int:
    """psutil knows the machine's and the process's limits, but not a container's."""
    limits = []
    for path in _CONTAINER_LIMITS:
        with suppress(OSError, ValueError):
            limits.append(int(Path(path).read_text()))
    process = psutil.Process()
    if hasattr(process, "rlimit"):
        limits += [process.rlimit(kind)[0] for kind in (psutil.RLIMIT_AS, psutil.RLIMIT_DATA)]
    used = process.memory_info().rss
    return int(min([psutil.virtual_memory().available, *(limit - used for limit in limits if limit > 0)]))


def held_by(process_id: int) -> int:
    """A store's mapped files do not count where the system tells them apart, since it can drop their pages."""
    try:
        memory = psutil.Process(process_id).memory_info()
    except psutil.Error:
        return 0
    return int(memory.rss - getattr(memory, "shared", 0))
