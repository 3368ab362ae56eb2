"""The parts of a BibTeX file, and a scanner for the blocks that bibtexparser refuses or misreads."""

import re
from collections.abc import Callable
from functools import partial

from msgspec import Struct

from kg.model.problems import quoted

MAX_DEPTH = 200
DEFINING_TYPES = ("string", "preamble")  # of the blocks that are no entries

# Text, or the pieces of a concatenation: text at the even places and names of macros at the odd ones.
Value = str | tuple[str, ...]
Notice = tuple[str, str]  # a problem's code and message
_FindEnd = Callable[[str, int, int], int]

# Web of Science and Scopus put spaces and brackets in names: "funding_text 1", "Usage-Count-(Last-180-days)".
FIELD_NAME = r"[^\W\d][\w.:+/-]{0,80}+(?:\([\w-]{1,40}+\))?+(?:[ \xa0][\w.:+/()-]{1,40}+){0,5}+"
_GAP = r"(?:\s++|%[^\n]*+)*+"
_SKIP_GAP = re.compile(_GAP)
_SKIP_SEPARATORS = re.compile(r"(?:[\s,]++|(?:%|//)[^\n]*+)*+")
_FIELD = re.compile(rf"({FIELD_NAME})\s*+=")
_MACRO = re.compile(r"([^\s,{}()\"#=]++)\s*+=")
# SAGE repeats the DOI on a line of its own after the key.
STRAY_DOI = r"(?:\s*+doi:[^\s,]++,)?+"
_KEY = re.compile(
    rf"\s*+(?:(?={FIELD_NAME}\s*+=\s*+[{{\"])|([^\n]{{0,300}}?)[,\n]{STRAY_DOI}"
    rf"(?=,?{_GAP}(?:{FIELD_NAME}\s*+=|[}})])))"
)
BARE_VALUE = re.compile(r'[^\s,{}()"#%][^\s,{}()"#]*+')
_BARE_WORDS = re.compile(r'[^\n,{}"#=%]++(?<!\))(?=[,\n}])')
_MACRO_NAME = re.compile(r"(?![\d.-]|\w+://).+")
_DELIMITERS = re.compile(r'\\.|[{}"]', re.S)
_DELIMITERS_AS_IN_BIBTEX = re.compile(r'[{}]|(?<!\\)"|"(?=,\n)')
_LAST_ON_LINE = re.compile(rf'[}}"](?=[ \t]*+,?[ \t]*+(?:\n\s*+{FIELD_NAME}\s*+=|\s*+\}}\s*+\Z))')
_FIELD_LINE = re.compile(rf'\n[ \t]*+{FIELD_NAME}\s*+=\s*+[{{"\d]')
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


def bare(word: str) -> Value:
    return ("", word, "") if _MACRO_NAME.match(word) else word


def scan(text: str, kind: str, start: int, limit: int) -> tuple[Block, int]:
    """The block whose opening delimiter is just before `start`, and where it ends."""
    try:
        return _scan(text, kind, start, limit, closing)
    except Refusal as refusal:
        if refusal.args[0] != "syntax":
            raise
        # BibTeX itself knows no escapes, so a value may end in a backslash, as Windows folders do.
        try:
            return _scan(text, kind, start, limit, partial(closing, delimiters=_DELIMITERS_AS_IN_BIBTEX))
        except Refusal:
            raise refusal from None


def scan_by_layout(text: str, kind: str, start: int, limit: int) -> tuple[Block, int]:
    """For an entry with one field a line and a stray brace or quotation mark, as abstracts often have."""
    block, end = _scan(text, kind, start, limit, _closing_by_layout)
    block.repairs += (("syntax", "a brace or quotation mark has no partner; values were read to their lines' ends"),)
    return block, end


def _closing_by_layout(text: str, start: int, limit: int) -> int:
    last = _LAST_ON_LINE.search(text, start + 1, limit)
    if last and text[start] + last[0] in ("{}", '""') and not _FIELD_LINE.search(text, start, last.end()):
        return last.start()
    return -1


def _scan(text: str, kind: str, start: int, limit: int, find_end: _FindEnd) -> tuple[Block, int]:
    closer = "}" if text[start - 1] == "{" else ")"
    block = Block(kind, "", [])
    if kind == "preamble":
        value, position = _value(text, kind, start, limit, find_end)
        return Block(kind, "", [(kind, value)]), position
    position = start
    if kind != "string":
        if not (key := _KEY.match(text, start, limit)):
            raise Refusal("syntax", "the entry does not start with a key, a comma and a field")
        block.key, position = (key[1] or "").strip(), key.end()
    name = ""
    while True:
        separated = not name or text.startswith(",", position)
        position = _skip(_SKIP_SEPARATORS, text, position, limit)
        if text.startswith(closer, position, limit):
            return block, position + 1
        if position == limit or text[position] == "@":
            raise Refusal(
                "syntax", "a brace is not closed" + (f", in or before the field {quoted(name)}" if name else "")
            )
        if not (field := (_MACRO if kind == "string" else _FIELD).match(text, position, limit)):
            found = text[position : min(position + 40, limit)].partition("\n")[0]
            raise Refusal("syntax", f"expected a field or the end of the entry, but found {quoted(found)}")
        if not separated and len(block.repairs) < 10:
            block.repairs += (("syntax", f"a comma is missing after the field {quoted(name)}"),)
        name = field[1].lower()
        value, position = _value(text, name, field.end(), limit, find_end)
        block.fields.append((name, value))


def _value(text: str, name: str, position: int, limit: int, find_end: _FindEnd) -> tuple[Value, int]:
    pieces = [""]
    while True:
        position = _skip(_SKIP_GAP, text, position, limit)
        if text.startswith(("{", '"'), position, limit):
            end = find_end(text, position, limit)
            if end < 0:
                raise Refusal("syntax", f"a brace or quotation mark is not closed in the field {quoted(name)}")
            pieces[-1] += text[position + 1 : end]
            position = end + 1
        elif (words := _BARE_WORDS.match(text, position, limit)) and " " in words[0].strip():
            pieces[-1] += words[0]
            position = words.end()
        elif word := BARE_VALUE.match(text, position, limit):
            if _MACRO_NAME.match(word[0]):
                pieces += word[0], ""
            else:
                pieces[-1] += word[0]
            position = word.end()
        position = _skip(_SKIP_GAP, text, position, limit)
        if not text.startswith("#", position, limit):
            return pieces[0] if len(pieces) == 1 else tuple(pieces), position
        position += 1


def _skip(pattern: re.Pattern[str], text: str, position: int, limit: int) -> int:
    skipped = pattern.match(text, position, limit)
    return skipped.end() if skipped else position
