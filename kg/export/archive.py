"""A zip archive that is marked as an export, and is the same whenever it is written."""

import io
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from kg.model.checksum import ARCHIVE_COMMENT
from kg.write.files import drafting

_QUICKEST = 1
_BYTES_AT_A_TIME = 1 << 20


@contextmanager
def writing_archive(path: Path) -> Iterator[Callable[..., None]]:
    """Gives a function that adds a member from its name and any number of streams of bytes."""

    def add(name: str, *streams: Iterable[bytes]) -> None:
        # A member that is opened by its name gets a fixed date.
        with archive.open(name, "w", force_zip64=True) as member, io.BufferedWriter(member, _BYTES_AT_A_TIME) as file:
            file.writelines(chain(*streams))

    with drafting(path) as draft, ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=_QUICKEST) as archive:
        archive.comment = ARCHIVE_COMMENT
        yield add
