"""A zip archive that is marked as an export, and is the same whenever it is written."""

import shutil
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from kg.model.checksum import ARCHIVE_COMMENT
from kg.write.files import drafting

_QUICKEST = 1
_BYTES_AT_A_TIME = 1 << 20
# Excel offers to repair a workbook that has Python's ZIP64 headers, so only a member near the limit of 2 GiB gets them.
_LARGEST_PLAIN_MEMBER = 2_000_000_000


@contextmanager
def writing_archive(path: Path, names: Iterable[str]) -> Iterator[dict[str, IO[bytes]]]:
    """Gives a file for each member, by its name. They may be written in any order, and are packed at the end."""
    with drafting(path) as draft, ExitStack() as stack:
        files: dict[str, IO[bytes]] = {name: stack.enter_context(TemporaryFile(dir=draft.parent)) for name in names}
        yield files
        with ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=_QUICKEST) as archive:
            archive.comment = ARCHIVE_COMMENT
            for name, file in files.items():
                # A member that is opened by its name gets a fixed date.
                with archive.open(name, "w", force_zip64=file.tell() > _LARGEST_PLAIN_MEMBER) as member:
                    file.seek(0)
                    shutil.copyfileobj(file, member, _BYTES_AT_A_TIME)
