"""Graph files. They are made of pieces that can simply follow each other, compressed or not."""

import glob
import gzip
import os
import shutil
import stat
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from kg.errors import InputError
from kg.write.turtle import HEADER

_ABANDONED_AFTER_SECONDS = 24 * 3600


class Syntax(NamedTuple):
    is_turtle: bool
    is_compressed: bool

    @classmethod
    def of(cls, path: Path) -> "Syntax":
        name = path.name.lower()
        if not name.removesuffix(".gz").endswith((".ttl", ".nt")):
            raise InputError(f"{path}: the output's name must end in .ttl or .nt, or in either with .gz")
        return cls(name.removesuffix(".gz").endswith(".ttl"), name.endswith(".gz"))

    def header(self) -> Iterable[bytes]:
        return self.piece([HEADER.encode()]) if self.is_turtle else []

    def piece(self, blocks: Iterable[bytes]) -> Iterable[bytes]:
        """Blocks of Turtle in this syntax."""
        if not self.is_turtle:
            import pyoxigraph as ox

            triples = ox.parse(b"".join([HEADER.encode(), *blocks]), ox.RdfFormat.TURTLE, lenient=True)
            blocks = [ox.serialize(triples, format=ox.RdfFormat.N_TRIPLES) or b""]
        return [gzip.compress(b"".join(blocks), 3, mtime=0)] if self.is_compressed else blocks


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """The file is written beside the target and then renamed, so that a failed or killed run leaves the old one."""
    with drafting(path) as draft, draft.open("wb") as file:
        yield file


@contextmanager
def drafting(path: Path) -> Iterator[Path]:
    """Like `replacing`, for a writer that wants a path. The target's mode is kept, and so is a symlink to it."""
    target = real_path(path)
    draft = draft_name(target, new_token())
    try:
        start_draft(target, draft)
        yield draft
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()


def real_path(path: Path) -> Path:
    """Unlike `Path.resolve`, this does not raise for a loop of symlinks."""
    return Path(os.path.realpath(path))


def new_token() -> str:
    return os.urandom(4).hex()


def draft_name(target: Path, token: str) -> Path:
    return target.with_name(f".{target.name}.{token}.part")


def start_draft(target: Path, draft: Path) -> None:
    if target.is_dir():
        raise InputError(f"{target} is a folder")
    target.parent.mkdir(parents=True, exist_ok=True)
    _remove_abandoned_drafts(target)
    draft.touch()
    if target.exists():
        # A private file is private while it is being written, too.
        draft.chmod(target.stat().st_mode | stat.S_IWUSR)


def _remove_abandoned_drafts(path: Path) -> None:
    """A killed run cannot tidy up after itself."""
    for draft in path.parent.glob(f".{glob.escape(path.name)}.*.part"):
        with suppress(FileNotFoundError):
            if time.time() - draft.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
                draft.unlink()
