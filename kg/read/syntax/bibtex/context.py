"""Gathers what a chunk must know from other chunks and files: macros, and the parents of its entries."""

import re
from collections import defaultdict
from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from kg.model.problems import quoted
from kg.read.files.chunk import Chunk
from kg.read.syntax.bibtex.blocks import Blocks
from kg.read.syntax.bibtex.entry import Entry, entries
from kg.read.syntax.bibtex.inheritance import CYCLE, as_parent, inherit, references
from kg.read.syntax.bibtex.macros import MONTHS, Macros, definitions
from kg.read.syntax.bibtex.syntax import DEFINING_TYPES, MAX_DEPTH, Notice, Value
from kg.tasks import Run

_DEFINING_HEAD = re.compile(rb"@[ \t]*+(?:string|preamble|comment)")
_REFERENCE = re.compile(r'(?:crossref|xdata)\s*+=[\s{"]*+([^}"\n]*+(?:(?<=,)\n[^}"\n=]*+){0,20})')
_MACRO_USES = [re.compile(sign + r'(?:\s++|%[^\n]*+)*+(?=([^\s,{}()"#]{1,200}+))') for sign in "=#"]
_COMMAND = re.compile(r"\\[a-zA-Z]++")
_KEY = re.compile(r"@[ \t]*+[a-zA-Z][\w-]*+\s*+[{(](?=([^,]{0,300}))")


class Context(Struct):
    macros: Macros
    parents: dict[str, Entry | Notice] = {}


class _Survey(Struct):
    definitions: list[tuple[str, Value]] = []
    references: set[str] = set()  # keys in lower case; a few may be no keys at all
    ends_in_comment: bool = False


class _Names(Struct):
    """What a chunk may need from other files, or they from it. All are in lower case but TeX's commands."""

    macros: set[str]
    keys: set[str]


def with_contexts(chunks: list[Chunk], run: Run) -> list[Chunk]:
    """The chunks with their contexts. Those of a file that was cut inside a @comment are joined again.

    A context holds only what its chunk names, so that many files do not each carry the macros and keys of all.
    """
    files = [_joined(file) for file in _by_file(zip(chunks, run(_survey, chunks), strict=True))]
    chunks = [chunk for file in files for chunk, _ in file]
    if not any(survey.definitions or survey.references for file in files for _, survey in file):
        return chunks

    shared = _agreed(definition for file in files for _, survey in file for definition in survey.definitions)
    has_commands = any(name.startswith("\\") for name in shared)
    all_names = iter(list(run(_names, chunks)))
    prepared = []
    for number, file in enumerate(files):
        named = [next(all_names) for _ in file]
        # A macro that is used before its definition has the first one.
        own = dict(reversed([definition for _, survey in file for definition in survey.definitions]))
        macros = Macros(_borrowed(shared, {name for names in named for name in names.macros}) | own, has_commands)
        for (chunk, survey), names in zip(file, named, strict=True):
            parent_keys = survey.references | {
                text.lower() for key in survey.references if isinstance(text := macros.values.get(key), str)
            }
            prepared.append((number, replace(chunk, context=Context(macros)), parent_keys, names.keys))
            if survey.definitions:
                macros = macros.copy()
                for name, value in survey.definitions:
                    macros.define(name, value)

    if wanted := {key for _, _, parent_keys, _ in prepared for key in parent_keys}:
        homes = [(number, chunk, held) for number, chunk, _, keys in prepared if (held := keys & wanted)]
        found = run(_find_parents, [(chunk, held) for _, chunk, held in homes])
        family = _Family((number, parent) for (number, _, _), some in zip(homes, found, strict=True) for parent in some)
        for number, chunk, parent_keys, _ in prepared:
            chunk.context.parents = family.parents(number, parent_keys)
    return [chunk for _, chunk, _, _ in prepared]


def _names(chunk: Chunk) -> _Names:
    text = chunk.text()
    macros = {name.lower() for pattern in _MACRO_USES for name in set(pattern.findall(text))}
    return _Names(macros | set(_COMMAND.findall(text)), {key.strip().lower() for key in _KEY.findall(text)})


def _borrowed(shared: dict[str, Value | None], names: set[str]) -> dict[str, Value | None]:
    """The shared macros that have these names, and those that their values are made of."""
    borrowed: dict[str, Value | None] = {}
    waiting = list(names)
    while waiting:
        if (name := waiting.pop()) in shared and name not in borrowed:
            value = borrowed[name] = shared[name]
            pieces = (value,) if isinstance(value, str) else value or ()
            waiting += [part.lower() for part in pieces[1::2]] + _COMMAND.findall(" ".join(pieces[::2]))
    return borrowed


def _survey(chunk: Chunk) -> _Survey:
    survey = _Survey()
    data = chunk.data().lower()
    if b"crossref" in data or b"xdata" in data:
        lists = _REFERENCE.findall(chunk.text().lower())
        survey.references = {key.strip() for keys in lists for key in keys.split(",")} - {""}
    if _DEFINING_HEAD.search(data):
        blocks = Blocks(chunk.text(), lambda kind, _: kind in DEFINING_TYPES)
        survey.definitions = [found for block in blocks if block.type in DEFINING_TYPES for found in definitions(block)]
        survey.ends_in_comment = blocks.ends_in_comment
    return survey


def _by_file(surveyed: Iterable[tuple[Chunk, _Survey]]) -> list[list[tuple[Chunk, _Survey]]]:
    files: list[list[tuple[Chunk, _Survey]]] = []
    previous = None
    for chunk, survey in surveyed:
        if previous != (chunk.path, chunk.start):
            files.append([])
        files[-1].append((chunk, survey))
        previous = chunk.path, chunk.end
    return files


def _joined(file: list[tuple[Chunk, _Survey]]) -> list[tuple[Chunk, _Survey]]:
    joined = file[:1]
    for chunk, survey in file[1:]:
        if joined[-1][1].ends_in_comment:
            whole = replace(joined[-1][0], end=chunk.end)
            joined[-1] = whole, _survey(whole)
        else:
            joined.append((chunk, survey))
    return joined


def _agreed(defined: Iterable[tuple[str, Value]]) -> dict[str, Value | None]:
    """The macros that one file may borrow from another, with None where files disagree. The months are built in."""
    agreed: dict[str, Value | None] = {}
    for name, value in defined:
        if name not in MONTHS:
            agreed[name] = value if agreed.get(name, value) == value else None
    return agreed


def _find_parents(task: tuple[Chunk, set[str]]) -> list[Entry]:
    chunk, keys = task
    blocks = Blocks(chunk.text(), lambda kind, key: kind in DEFINING_TYPES or key.lower() in keys)
    found = (entry for _, entry in entries(blocks, chunk.context.macros.copy()) if entry)
    return [as_parent(entry) for entry in found if entry.key.lower() in keys]


class _Family:
    """The parents in all files, each filled in from its own parents."""

    def __init__(self, found: Iterable[tuple[int, Entry]]) -> None:
        self._by_key: defaultdict[str, dict[int, Entry]] = defaultdict(dict)
        for file, entry in found:
            self._by_key[entry.key.lower()].setdefault(file, entry)
        self._unfilled = {(key, file) for key, by_file in self._by_key.items() for file in by_file}
        # One generation a round. Those that are left at the end descend from a cycle.
        for _ in range(MAX_DEPTH):
            ready = [(key, file) for key, file in self._unfilled if self._is_ready(file, self._by_key[key][file])]
            for key, file in ready:
                entry = self._by_key[key][file]
                inherit(entry, self.parents(file, (parent.lower() for _, parent in references(entry))))
            self._unfilled.difference_update(ready)

    def parents(self, file: int, keys: Iterable[str]) -> dict[str, Entry | Notice]:
        return {key: self._parent(file, key) for key in keys if key in self._by_key}

    def _parent(self, file: int, key: str) -> Entry | Notice:
        if self._is_unfilled(file, key):
            return CYCLE, f"the chain of crossref or xdata through {quoted(key)} does not end"
        first, *others = (self._by_key[key][home] for home in self._homes(file, key))
        if any((other.type, other.key, other.fields) != (first.type, first.key, first.fields) for other in others):
            return "ambiguous-crossref", f"other files disagree about {quoted(key)}, so nothing is inherited from it"
        return first

    def _homes(self, file: int, key: str) -> list[int]:
        homes = self._by_key.get(key, {})
        return [file] if file in homes else list(homes)

    def _is_unfilled(self, file: int, key: str) -> bool:
        return any((key, home) in self._unfilled for home in self._homes(file, key))

    def _is_ready(self, file: int, entry: Entry) -> bool:
        return not any(self._is_unfilled(file, key.lower()) for _, key in references(entry))
