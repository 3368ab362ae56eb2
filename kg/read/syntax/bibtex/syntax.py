"""The parts of a BibTeX file, and the grammar of a value: text, a number, a macro, or several joined by "#"."""

import re
from collections.abc import Callable

from msgspec import Struct

from kg.model.problems import quoted

MAX_DEPTH = 200
DEFINING_TYPES = ("string", "preamble")  # of the blocks that are no entries

# Text, or the pieces of a concatenation: text at the even places and names of macros at the odd ones.
Value = str | tuple[str, ...]
Notice = tuple[str, str]  # a problem's code and message
FindEnd = Callable[[str, int, int], int]

# Web of Science and Scopus put spaces and brackets in names: "funding_text 1", "Usage-Count-(Last-180-days)".
FIELD_NAME = r"[^\W\d][\w.:+/-]{0,80}+(?:\([\w-]{1,40}+\))?+(?:[ \xa0][\w.:+/()-]{1,40}+){0,5}+"
GAP = r"(?:\s++|%[^\n]*+)*+"
_SKIP_GAP = re.compile(GAP)
# SAGE repeats the DOI on a line of its own after the key.
STRAY_DOI = r"(?:\s*+doi:[^\s,]++,)?+"
_BARE_VALUE = re.compile(r'[^\s,{}()"#%][^\s,{}()"#]*+')
_BARE_WORDS = re.compile(r'[^\n,{}"#=%]++(?<!\))(?=[,\n}])')
_MACRO_NAME = re.compile(r"(?![\d.-]|\w+://).+")
_DELIMITERS = re.compile(r'\\.|[{}"]', re.S)
MORE_FIELDS = re.compile(rf"\s*+,?\s*+{FIELD_NAME}\s*+=\s*+[{{\"\w]")


class Refusal(Exception):
    """A record that cannot be read. The arguments are the problem's code and message."""


class Block(Struct, gc=False):
    """An entry, @string or @preamble as written."""

    type: str
    key: str
    fields: list[tuple[str, Value]]
    line: int = 0
    repairs: tuple[Notice, ...] = ()
    refusal: Notice | None = None


def closing(text: str, start: int, limit: int, delimiters: re.Pattern[str] = _DELIMITERS) -> int:
    """Where the brace or quotation mark at `start` is closed, or -1."""
    depth = 0
    closer = "}" if text[start] == "{" else '"'
    for delimiter in delimiters.finditer(text, start + 1, limit):
        mark = delimiter[0]
        if mark == closer and not depth:
            return delimiter.start()
        if mark == "{":
            depth += 1
            if depth >= MAX_DEPTH:
                raise Refusal("too-deep", f"braces are nested more than {MAX_DEPTH} deep")
        elif mark == "}":
            depth -= 1
            if depth < 0:
                break
    return -1


def value_at(text: str, name: str, position: int, limit: int, find_end: FindEnd = closing) -> tuple[Value, int]:
    """The value of the field with this name, and where it ends."""
    pieces = [""]
    while True:
        position = skip(_SKIP_GAP, text, position, limit)
        if text.startswith(("{", '"'), position, limit):
            end = find_end(text, position, limit)
            if end < 0:
                raise Refusal("syntax", f"a brace or quotation mark is not closed in the field {quoted(name)}")
            pieces[-1] += text[position + 1 : end]
            position = end + 1
        elif (words := _BARE_WORDS.match(text, position, limit)) and " " in words[0].strip():
            pieces[-1] += words[0]
            position = words.end()
        elif word := _BARE_VALUE.match(text, position, limit):
            if _MACRO_NAME.match(word[0]):
                pieces += word[0], ""
            else:
                pieces[-1] += word[0]
            position = word.end()
        position = skip(_SKIP_GAP, text, position, limit)
        if not text.startswith("#", position, limit):
            return pieces[0] if len(pieces) == 1 else tuple(pieces), position
        position += 1


def skip(pattern: re.Pattern[str], text: str, position: int, limit: int) -> int:
    skipped = pattern.match(text, position, limit)
    return skipped.end() if skipped else position
