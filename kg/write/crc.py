"""A quick check that a file still holds what was written."""

from pathlib import Path

from isal.isal_zlib import crc32


def crc_of(path: Path) -> int:
    checksum = 0
    with path.open("rb", buffering=0) as file:
        while block := file.read(1 << 16):
            checksum = crc32(block, checksum)
    return checksum
