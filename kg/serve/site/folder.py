"""The folder of a site. It may hold other files, so an export keeps a list of its own, each with its checksum.

The new site is written to a hidden folder first, and only then moved into place. So an export that fails or is
interrupted before that leaves the earlier site whole, and one that is interrupted later is finished by the next.
"""

import os
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from zlib import crc32

from filelock import FileLock, Timeout

from kg.errors import InputError
from kg.progress import Progress, no_progress
from kg.write.files import replacing

LIST_OF_FILES = ".bibkg-site"
_DRAFT, _LOCK = f"{LIST_OF_FILES}-draft", f"{LIST_OF_FILES}-lock"
_FILES_IN_A_STEP = 10_000
_HEADING = "# The files that `kg export site` wrote here, with their checksums. It removes no others.\n"
# A name with two dots in a row or a slash in front could lead out of the folder.
_LISTED = re.compile(r"^([\da-f]{8}) (?!/|.*\.\.)([\w./-]+)\r?$", re.M | re.A)

Checksums = dict[str, int]
Listed = set[tuple[str, int]]


class Draft:
    """Writes the files of the new site. Each process has its own, and their checksums are gathered in one."""

    def __init__(self, folder: str) -> None:
        self.folder = folder
        self.checksums: Checksums = {}
        self.left_behind: list[str] = []
        """Once the site is in place: the earlier files that it no longer has, but that somebody had changed."""
        self._folders = {""}

    def write(self, name: str, content: bytes) -> None:
        """Makes the file, or adds to its end."""
        self._make_folder(name.rpartition("/")[0])
        with open(f"{self.folder}/{name}", "ab") as file:
            file.write(content)
        self.checksums[name] = crc32(content, self.checksums.get(name, 0))

    def _make_folder(self, name: str) -> None:
        """The draft's own folder is never made again. Taking it away is what stops the other processes."""
        if name not in self._folders:
            self._make_folder(name.rpartition("/")[0])
            with suppress(FileExistsError):
                os.mkdir(f"{self.folder}/{name}")
            self._folders.add(name)


@contextmanager
def drafting_site(folder: Path, force: bool, progress: Progress = no_progress) -> Iterator[Draft]:
    """With `force`, files that no export wrote are replaced where the site needs their names."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. A site needs a folder.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with _alone_in(folder):
            earlier, draft = _listed(folder), Draft(str(folder / _DRAFT))
            if not force:
                # This is the name most likely to be taken, and the refusal should not wait until the pages are made.
                _refuse_foreign(folder, "index.html", _checksum(f"{folder}/index.html"), earlier)
            _discard(draft)
            os.mkdir(draft.folder)
            try:
                yield draft
                _move_into_place(draft, folder, earlier, force, progress)
            finally:
                _discard(draft)
    except Timeout:
        raise InputError(f"Another export is writing to {folder}.") from None
    except OSError as error:
        raise InputError(f"Cannot write the site to {folder}: {error}") from error


@contextmanager
def _alone_in(folder: Path) -> Iterator[None]:
    with FileLock(folder / _LOCK, timeout=0):
        try:
            yield
        finally:
            # Windows does not let an open file be deleted. There it stays, and does no harm.
            with suppress(OSError):
                (folder / _LOCK).unlink()


def _discard(draft: Draft) -> None:
    """It is renamed first, since other processes may still be adding files."""
    shutil.rmtree(discarded := f"{draft.folder}-discarded", ignore_errors=True)
    with suppress(FileNotFoundError):
        os.rename(draft.folder, discarded)
    shutil.rmtree(discarded, ignore_errors=True)


def _move_into_place(draft: Draft, folder: Path, earlier: Listed, force: bool, progress: Progress) -> None:
    # What the folder lacks altogether is moved whole, so a first export need not look at each file.
    absent = {name for name in os.listdir(draft.folder) if not os.path.lexists(folder / name)}
    changed = []
    for number, (name, checksum) in enumerate(draft.checksums.items()):
        if number % _FILES_IN_A_STEP == 0:
            progress("Comparing with the folder", number, len(draft.checksums))
        # A file that is the same keeps its date, so that it is not uploaded again.
        if name.partition("/")[0] not in absent and (present := _checksum(f"{folder}/{name}")) != checksum:
            if not force:
                _refuse_foreign(folder, name, present, earlier)
            changed.append(name)
    _write_list(folder, earlier | draft.checksums.items())
    for name in [*sorted(absent), *changed]:
        os.makedirs(os.path.dirname(f"{folder}/{name}"), exist_ok=True)
        os.replace(f"{draft.folder}/{name}", f"{folder}/{name}")
    for name in sorted({name for name, _ in earlier} - draft.checksums.keys()):
        if (name, present := _checksum(f"{folder}/{name}")) in earlier:
            _remove(folder, name)
        elif present is not None:
            draft.left_behind.append(name)
    _write_list(folder, draft.checksums.items())


def _refuse_foreign(folder: Path, name: str, checksum: int | None, earlier: Listed) -> None:
    if checksum is not None and (name, checksum) not in earlier:
        raise InputError(
            f"{folder / name} was not written by bibkg, or has been changed since."
            " Name another folder, or replace the file with --force."
        )


def _checksum(path: str) -> int | None:
    try:
        with open(path, "rb") as file:
            return crc32(file.read())
    except FileNotFoundError:
        return None


def _remove(folder: Path, name: str) -> None:
    """Its folders go too, as far as they are empty."""
    (folder / name).unlink()
    with suppress(OSError):
        for parent in Path(name).parents[:-1]:
            (folder / parent).rmdir()


def _listed(folder: Path) -> Listed:
    """After an interrupted export, a file is listed with both checksums that it may have."""
    path = folder / LIST_OF_FILES
    text = path.read_text(encoding="ascii", errors="replace") if path.is_file() else ""
    return {(name, int(checksum, 16)) for checksum, name in _LISTED.findall(text)}


def _write_list(folder: Path, files: Iterable[tuple[str, int]]) -> None:
    with replacing(folder / LIST_OF_FILES) as file:
        file.write("".join([_HEADING, *(f"{checksum:08x} {name}\n" for name, checksum in sorted(files))]).encode())
