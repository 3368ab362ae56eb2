"""Bytes to text."""

import json
from contextlib import suppress

from kg.model.problems import Log

# These are what programs on Windows save text in. A longer list makes chardet guess worse on short files.
_LEGACY_ENCODINGS = ["cp1252", "cp1250", "cp1251", "gb18030", "big5hkscs", "cp932", "cp949", "euc_jis_2004", "koi8-r"]
_ASCII = bytes(range(128))
_REPLACEMENT = "\ufffd"


def wide_encoding(data: bytes) -> str:
    """The form of UTF-16 or UTF-32 that the first bytes show, or nothing."""
    return "" if (found := json.detect_encoding(data)).startswith("utf-8") else found


def encoding_of(data: bytes) -> str:
    """The encoding of a text. UTF-8 with a few damaged bytes is still UTF-8, though chardet would rule it out."""
    if wide := wide_encoding(data):
        return wide
    with suppress(UnicodeDecodeError):
        data.decode()
        return "utf-8"
    sound = data.decode(errors="ignore").encode()
    if 3 * (len(data) - len(sound)) <= len(sound.translate(None, _ASCII)):
        return "utf-8"
    import chardet

    telling_lines = b"\n".join(line for line in data.splitlines() if not line.isascii())
    guess = chardet.detect(telling_lines, include_encodings=_LEGACY_ENCODINGS, compat_names=False)
    return guess["encoding"] or "utf-8"


def decode(data: bytes, log: Log | None = None, first_line: int = 1) -> str:
    """UTF-8 as text. Each line with bytes that are not UTF-8 gets a warning."""
    text = data.decode(errors="replace")
    if log and _REPLACEMENT in text:
        for number, line in enumerate(data.splitlines(), first_line):
            if not line.isascii() and line.decode(errors="replace").encode() != line:
                log.warn("encoding", f"bytes that are not UTF-8 are shown as {_REPLACEMENT}", number)
    return text
