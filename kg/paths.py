"""Paths as users give them."""

import os
import re
from pathlib import Path
from typing import NamedTuple

PathName = str | os.PathLike[str]


class FileState(NamedTuple):
    """It changes whenever the file does. A program can put the time of modification back, but not that of change."""

    size: int
    modified: int  # in nanoseconds
    changed: int
    inode: int


def user_path(name: PathName) -> Path:
    """No shell stands between a program and the API, so `~` is expanded here. An unknown `~name` stays as it is."""
    return Path(os.path.expanduser(name))


def is_url(name: str) -> bool:
    """A scheme has two letters or more, so that a Windows drive is none."""
    return bool(re.match(r"[a-z][a-z\d+]+://", name))


def user_cache() -> Path:
    """The folder for what is quick to make again. It may not exist yet."""
    return Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"), "bibkg")


def state_of(path: PathName) -> FileState:
    state = os.stat(path)
    return FileState(state.st_size, state.st_mtime_ns, state.st_ctime_ns, state.st_ino)
