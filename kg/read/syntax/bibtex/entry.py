"""An entry with its macros expanded."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from msgspec import Struct

from kg.model.problems import quoted
from kg.read.syntax.bibtex.macros import Macros, definitions
from kg.read.syntax.bibtex.syntax import DEFINING_TYPES, Block, Notice, Refusal
from kg.values import tex

KEYWORD_FIELDS = ("author_keywords", "keywords", "keyword", "keywords-plus")
# Some exporters give these fields again for each keyword or funder. The values are kept with NEXT_FIELD between them.
_REPEATED_FIELDS = (*KEYWORD_FIELDS, "funding_details")
NEXT_FIELD = "\x1e"

# Venues, publishers and numbers repeat from entry to entry.
_recurring_text = lru_cache(1 << 12)(tex.to_text)


class Entry(Struct, gc=False):
    """Reading a field takes it out, so those that remain are the ones left out of the graph."""

    type: str
    key: str
    fields: dict[str, str]  # TeX, never blank
    notices: dict[str, list[Notice]] = {}  # by field; they matter only if the field is read

    def take(self, *names: str) -> str:
        """The TeX of the first of these fields that the entry has."""
        for name in names:
            if name in self.fields:
                return self.fields.pop(name)
        return ""

    def text(self, *names: str) -> str:
        for name in names:
            if name in self.fields:
                source = self.fields.pop(name)
                return _recurring_text(source) if len(source) < 500 else tex.to_text(source)
        return ""


def entries(blocks: Iterable[Block], macros: Macros) -> Iterator[tuple[Block, Entry | None]]:
    """Each block with its entry. There is none for a definition, which goes into `macros`, or a refused block."""
    for block in blocks:
        entry = None
        if block.type in DEFINING_TYPES:
            for name, value in definitions(block):
                macros.define(name, value)
        elif not block.refusal:
            try:
                entry = _expanded(block, macros)
            except Refusal as refusal:
                block.refusal = refusal.args
        yield block, entry


def _expanded(block: Block, macros: Macros) -> Entry:
    entry = Entry(block.type, block.key, {})
    fields = entry.fields
    for name, value in block.fields:
        if not isinstance(value, str):
            value = macros.expand(value, entry.notices.setdefault(name, []))
        if macros.has_commands and "\\" in value:
            value = macros.apply_commands(value)
        if not value.strip("{} \t\n"):
            continue
        if name not in fields:
            fields[name] = value
        elif name in _REPEATED_FIELDS:
            fields[name] += NEXT_FIELD + value
        elif value != fields[name]:
            notice = "repeated-field", f"the field {quoted(name)} is given again; {quoted(value)} is left out"
            entry.notices.setdefault(name, []).append(notice)
    return entry
