"""Compressed files and zip archives, told by their first bytes."""

import bz2
import gzip
import io
import lzma
import zipfile
import zlib
from collections.abc import Callable
from typing import IO, cast

from isal import igzip, isal_zlib

Stream = io.BufferedReader

# What the standard library raises for a damaged file. For bz2 that is a bare OSError.
DAMAGE = (EOFError, zlib.error, cast(type[Exception], isal_zlib.error), lzma.LZMAError, zipfile.BadZipFile, OSError)

_fast_gunzip: type[gzip.GzipFile] = igzip.IGzipFile
_GZIP = b"\x1f\x8b"
_OPENERS: dict[bytes, Callable[[Stream], object]] = {b"BZh": bz2.BZ2File, b"\xfd7zXZ\0": lzma.LZMAFile}
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_ZIP = (b"PK\x03\x04", b"PK\x05\x06")


def decompressed(file: Stream, careful: bool) -> Stream:
    """The file itself, unless it is compressed.

    ISA-L reads gzip nearly four times as fast as zlib, but drops the last megabyte before a fault. `careful` avoids it.
    """
    magic = file.peek(6)
    if magic.startswith(_GZIP):
        return cast(Stream, (gzip.GzipFile if careful else _fast_gunzip)(fileobj=file))
    return next((cast(Stream, opener(file)) for sign, opener in _OPENERS.items() if magic.startswith(sign)), file)


def is_zip(file: Stream) -> bool:
    return file.peek(4).startswith(_ZIP)


def is_old_office_file(file: Stream) -> bool:
    """True for an .xls workbook, and for a newer one that has a password."""
    return file.peek(8).startswith(_COMPOUND_FILE)


def office_kind(archive: zipfile.ZipFile) -> str:
    """An office file is a zip archive inside. Gives "spreadsheet" or "document" for one, and nothing for any other."""
    names = archive.namelist()
    if "[Content_Types].xml" in names:
        return "spreadsheet" if any(name.startswith("xl/") for name in names) else "document"
    if "mimetype" in names:
        with archive.open("mimetype") as declared:
            return "spreadsheet" if b"spreadsheet" in declared.read(200) else "document"
    return ""


def buffered(member: IO[bytes]) -> Stream:
    return io.BufferedReader(cast(io.RawIOBase, member))
