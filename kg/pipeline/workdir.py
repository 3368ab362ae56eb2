"""The folder that a build works in. With `--work-dir`, what was read stays there for the next build."""

import os
import pickle
import re
import shutil
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

import msgspec
from filelock import FileLock, Timeout

from kg.errors import InputError
from kg.model.iris import digest
from kg.resolve.parts import READ

Kept = TypeVar("Kept")

# What reading leaves: a file's unpacked copy, a chunk's part of the spill, and the marks that these are whole
_OF_A_KEY = re.compile(r"(?:opened|unpacked|done)\.(\w+)(?:\.\d+)?")
_OF_A_PART = re.compile(rf"(\d+)\.(?:records|entities|log)|(?:{'|'.join(each.name for each in READ)})\.(\d+)\.tsv")
_PART_FILES = ("{}.records", "{}.entities", "{}.log", *(f"{each.name}.{{}}.tsv" for each in READ))
_Mark = tuple[bytes, int, list[int | None]]  # what was kept, its checksum, and those of the files that go with it


@contextmanager
def working_folder(work_dir: Path | None, temp_dir: Path | None) -> Iterator[str]:
    if not work_dir:
        with TemporaryDirectory(prefix="bibkg-", dir=temp_dir) as folder:
            yield os.path.abspath(folder)
        return
    # A folder of its own, since what is not needed in it gets deleted. Its name keeps it from being read as input.
    (kept := work_dir.absolute() / ".bibkg").mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(kept / "lock").acquire(blocking=False)
    except Timeout:
        raise InputError(f"another build is using {work_dir}") from None
    with lock:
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


def recall(
    mark: str,
    make: Callable[[], Kept],
    is_valid: Callable[[Kept], bool],
    copies: Callable[[Kept], set[str]] = lambda kept: set(),
) -> Kept:
    """What an earlier build saved under this mark, or else what `make` gives, which is then saved.

    `copies` names further files that must be unchanged for the saved value to be good.
    """
    if not mark:
        return make()
    with suppress(OSError, msgspec.DecodeError):
        pickled, checksum, files = msgspec.msgpack.decode(Path(mark).read_bytes(), type=_Mark)
        if zlib.crc32(pickled) == checksum:
            saved: Any = pickle.loads(pickled)
            if is_valid(saved) and files == _checksums(Path(mark), copies(saved)):
                return saved  # type: ignore[no-any-return]
    for path in Path(mark), *_files_of_part(Path(mark)):
        path.unlink(missing_ok=True)
    made = make()
    pickled = pickle.dumps(made)
    whole = pickled, zlib.crc32(pickled), _checksums(Path(mark), copies(made))
    Path(f"{mark}.draft").write_bytes(msgspec.msgpack.encode(whole))
    os.replace(f"{mark}.draft", mark)
    return made


def _files_of_part(mark: Path) -> list[Path]:
    if not mark.name.startswith("done."):
        return []
    return [mark.with_name(name.format(mark.suffix[1:])) for name in _PART_FILES]


def _checksums(mark: Path, copies: set[str]) -> list[int | None]:
    """The checksums of the files that the mark vouches for. A missing file has None."""
    return [_checksum(path) if path.exists() else None for path in (*_files_of_part(mark), *map(Path, sorted(copies)))]


def _checksum(path: Path) -> int:
    checksum = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            checksum = zlib.crc32(block, checksum)
    return checksum


def _done(folder: Path) -> dict[str, int]:
    marks = (path.name.split(".") for path in folder.glob("done.*") if _OF_A_KEY.fullmatch(path.name))
    return {key: int(number) for _, key, number in marks}


def _keep_only(folder: Path, keys: set[str] | None = None) -> None:
    """Deletes all but the cached chunks. Given the keys of the current input, it deletes the chunks of other input."""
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
