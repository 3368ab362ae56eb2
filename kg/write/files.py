"""Graph files. They are made of pieces that can simply follow each other, compressed or not."""

import glob
import gzip
import os
import shutil
import stat
import sys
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
    """Written beside the target and renamed, so that a failed or killed run leaves the old file."""
    with replacing_together([path]) as (draft,), draft.open("wb") as file:
        yield file


@contextmanager
def replacing_together(paths: list[Path]) -> Iterator[list[Path]]:
    """Gives an empty draft for each path. All take their places or none does. Modes and symlinks are kept."""
    targets = [Path(os.path.realpath(path)) for path in paths]
    drafts = [_draft_name(target) for target in targets]
    try:
        for target, draft in zip(targets, drafts, strict=True):
            if target.is_dir():
                raise InputError(f"{target} is a folder")
            target.parent.mkdir(parents=True, exist_ok=True)
            _remove_abandoned_drafts(target)
            draft.touch()
            if target.exists():
                # A private file is private while it is being written, too.
                draft.chmod(target.stat().st_mode | stat.S_IWUSR)
        yield drafts
        _put_in_place(drafts, targets)
    finally:
        for draft in drafts:
            with suppress(OSError):
                draft.unlink()


def _put_in_place(drafts: list[Path], targets: list[Path]) -> None:
    """The last rename settles it. Until then the old files are only set aside, so that they can be put back."""
    set_aside = {target: _draft_name(target) for target in targets[:-1] if target.exists()}
    try:
        for draft, target in zip(drafts, targets, strict=True):
            if target.exists():
                shutil.copymode(target, draft)
            if target in set_aside:
                target.replace(set_aside[target])
            draft.replace(target)
    finally:
        if drafts[-1].exists():
            for draft, target in zip(drafts, targets, strict=True):
                if target in set_aside and set_aside[target].exists():
                    set_aside[target].replace(target)
                elif not draft.exists():
                    target.unlink()
        for old in set_aside.values():
            old.unlink(missing_ok=True)


def _draft_name(target: Path) -> Path:
    return target.with_name(f".{target.name}.{os.urandom(4).hex()}.part")


def append_file(target: BinaryIO, source: BinaryIO) -> None:
    if sys.platform != "linux":
        return shutil.copyfileobj(source, target)
    target.flush()
    while os.sendfile(target.fileno(), source.fileno(), None, 1 << 30):
        pass


def _remove_abandoned_drafts(path: Path) -> None:
    """A killed run cannot tidy up after itself."""
    for draft in path.parent.glob(f".{glob.escape(path.name)}.*.part"):
        with suppress(FileNotFoundError):
            if time.time() - draft.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
                draft.unlink()
