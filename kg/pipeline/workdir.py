"""The folder that a build works in. With `--work-dir`, what was read stays there for the next build."""

import os
import pickle
import re
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

import msgspec

from kg.errors import InputError
from kg.link.iris import digest

Kept = TypeVar("Kept")

# What reading leaves: a file's unpacked copy, a chunk's part of the spill, and the marks that these are whole
_OF_A_KEY = re.compile(r"(?:opened|unpacked|done)\.(\w+)(?:\.\d+)?")
_OF_A_PART = re.compile(r"(\d+)\.(?:records|entities|log)|(?:read_keys|read_mentions|targets)\.(\d+)\.tsv")


@contextmanager
def working_folder(work_dir: Path | None, temp_dir: Path | None) -> Iterator[str]:
    if not work_dir:
        with TemporaryDirectory(prefix="bibkg-", dir=temp_dir) as folder:
            yield os.path.abspath(folder)
        return
    # A folder of its own, since what is not needed in it gets deleted. Its name keeps it from being read as input.
    (kept := work_dir.absolute() / ".bibkg").mkdir(parents=True, exist_ok=True)
    with (kept / "lock").open("w") as lock:
        if sys.platform != "win32":
            import fcntl

            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise InputError(f"another build is using {work_dir}") from None
        _keep_only(kept)
        try:
            yield str(kept)
        finally:
            _keep_only(kept)


def code_stamp() -> str:
    """What was read by other code may not be what this code would read."""
    return digest(b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.parent.rglob("*.py"))))


def key_of(*facts: object) -> str:
    return digest(msgspec.msgpack.encode(facts, enc_hook=lambda value: vars(value), order="deterministic"))


def number_parts(folder: str, chunk_keys: list[str], file_keys: list[str]) -> list[int]:
    """A chunk keeps the number under which it was read before. All that is no longer input is removed."""
    _keep_only(Path(folder), {*chunk_keys, *file_keys})
    known = _done(Path(folder))
    taken = set(known.values())
    free = (number for number in count() if number not in taken)
    return [known[key] if key in known else next(free) for key in chunk_keys]


def recall(mark: str, make: Callable[[], Kept], is_valid: Callable[[Kept], bool]) -> Kept:
    """What an earlier build saved under this mark, or else what `make` gives, which is then saved."""
    if not mark:
        return make()
    with suppress(OSError, EOFError, pickle.UnpicklingError):
        saved: Any = pickle.loads(Path(mark).read_bytes())
        if is_valid(saved):
            return saved  # type: ignore[no-any-return]
    Path(mark).unlink(missing_ok=True)
    made = make()
    Path(f"{mark}.draft").write_bytes(pickle.dumps(made))
    os.replace(f"{mark}.draft", mark)
    return made


def _done(folder: Path) -> dict[str, int]:
    marks = (path.name.split(".") for path in folder.glob("done.*") if _OF_A_KEY.fullmatch(path.name))
    return {key: int(number) for _, key, number in marks}


def _keep_only(folder: Path, keys: set[str] | None = None) -> None:
    """Of what reading left, that of these keys stays, or all of it."""
    parts = {number for key, number in _done(folder).items() if keys is None or key in keys}
    for path in folder.iterdir():
        if of_key := _OF_A_KEY.fullmatch(path.name):
            stays = keys is None or of_key[1] in keys
        elif of_part := _OF_A_PART.fullmatch(path.name):
            stays = int(of_part[1] or of_part[2]) in parts
        else:
            stays = path.name == "lock" or keys is not None
        if not stays:
            shutil.rmtree(path) if path.is_dir() else path.unlink()
