"""Reads the damaged entries that bibtexparser refuses or misreads, and the definitions of macros."""

import re
from functools import partial

from kg.model.problems import quoted
from kg.read.syntax.bibtex.syntax import FIELD_NAME, GAP, STRAY_DOI, Block, FindEnd, Refusal, closing, skip, value_at

_SKIP_SEPARATORS = re.compile(r"(?:[\s,]++|(?:%|//)[^\n]*+)*+")
_FIELD = re.compile(rf"({FIELD_NAME})\s*+=")
_MACRO = re.compile(r"([^\s,{}()\"#=]++)\s*+=")
_KEY = re.compile(
    rf"\s*+(?:(?={FIELD_NAME}\s*+=\s*+[{{\"])|([^\n]{{0,300}}?)[,\n]{STRAY_DOI}"
    rf"(?=,?{GAP}(?:{FIELD_NAME}\s*+=|[}})])))"
)
_DELIMITERS_AS_IN_BIBTEX = re.compile(r'[{}]|(?<!\\)"|"(?=,\n)')
_LAST_ON_LINE = re.compile(rf'[}}"](?=[ \t]*+,?[ \t]*+(?:\n\s*+{FIELD_NAME}\s*+=|\s*+\}}\s*+\Z))')
_FIELD_LINE = re.compile(rf'\n[ \t]*+{FIELD_NAME}\s*+=\s*+[{{"\d]')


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
    """Reads an entry that has one field a line, and a stray brace or quotation mark, as abstracts often have."""
    block, end = _scan(text, kind, start, limit, _closing_by_layout)
    block.repairs += (("syntax", "a brace or quotation mark has no partner; values were read to their lines' ends"),)
    return block, end


def _closing_by_layout(text: str, start: int, limit: int) -> int:
    last = _LAST_ON_LINE.search(text, start + 1, limit)
    if last and text[start] + last[0] in ("{}", '""') and not _FIELD_LINE.search(text, start, last.end()):
        return last.start()
    return -1


def _scan(text: str, kind: str, start: int, limit: int, find_end: FindEnd) -> tuple[Block, int]:
    closer = "}" if text[start - 1] == "{" else ")"
    block = Block(kind, "", [])
    if kind == "preamble":
        value, position = value_at(text, kind, start, limit, find_end)
        return Block(kind, "", [(kind, value)]), position
    position = start
    if kind != "string":
        if not (key := _KEY.match(text, start, limit)):
            raise Refusal("syntax", "the entry does not start with a key, a comma and a field")
        block.key, position = (key[1] or "").strip(), key.end()
    name = ""
    while True:
        separated = not name or text.startswith(",", position)
        position = skip(_SKIP_SEPARATORS, text, position, limit)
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
        value, position = value_at(text, name, field.end(), limit, find_end)
        block.fields.append((name, value))
