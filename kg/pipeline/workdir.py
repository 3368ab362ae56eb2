"""The folder that a build spills to. It is new for each build, and is removed at its end."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from kg.errors import InputError

# A folder of our own in `--work-dir`, since what is not needed in it gets deleted. Being hidden, it is no input.
_OWN = ".bibkg"
_LOCK, _KEPT = "lock", "cache"


def kept_folder(work_dir: Path) -> Path:
    """The one place in `--work-dir` that outlasts a build."""
    return work_dir.absolute() / _OWN / _KEPT


@contextmanager
def working_folder(work_dir: Path | None, temp_dir: Path | None) -> Iterator[str]:
    if not work_dir:
        with TemporaryDirectory(prefix="bibkg-", dir=temp_dir) as folder:
            yield os.path.realpath(folder)
        return
    from filelock import FileLock, Timeout

    (own := work_dir.absolute() / _OWN).mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(own / _LOCK).acquire(blocking=False)
    except Timeout:
        raise InputError(f"another build is using {work_dir}") from None
    with lock:
        # A killed build has left its spill here.
        for path in own.iterdir():
            if path.name not in (_LOCK, _KEPT):
                shutil.rmtree(path) if path.is_dir() else path.unlink()
        with working_folder(None, own) as folder:
            yield folder
