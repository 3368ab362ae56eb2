"""Gives the index of a graph: a cached one for a file, or for a remote store one of the entries that may fit a text."""

import re
from collections import defaultdict
from collections.abc import Callable
from contextlib import nullcontext
from functools import cache
from pathlib import Path

from kg.query.cache import Cache, Loading
from kg.query.results import Engine
from kg.query.search.fitting import Entry, plain_spellings
from kg.query.search.index import Index
from kg.query.search.kinds import all_entries, entries_passing
from kg.query.search.table import Table
from kg.query.terms import sparql_string
from kg.values.names import split_name
from kg.values.text import fold

IndexFor = Callable[[str], Index]
"""Gives an index that holds at least whatever fits this text."""

_WORDS_ASKED_FOR = 3
_FORMAT = 2


def index_of(graph: Path, fingerprint: str, run: Engine, loading: Loading) -> Index:
    """The graph's index. Each kind's table comes from the graph's cache if it is there."""

    def table_of(kind: str) -> Table:
        found: list[Entry] = []

        def save(folder: Path) -> None:
            folder.mkdir()
            Table.of(found, folder / "names").close()

        name = f"search_{kind}-{_FORMAT}"
        kept = Cache(graph, fingerprint, name, lambda path: Table.open(path / "names"), save, lambda: Table.of(found))
        if (table := kept.existing()) is not None:
            return table
        # No query runs while the cache is locked. After a rebuild it would load the graph, and wait for that same lock.
        run("ASK {}")
        with loading():
            found += all_entries(kind, run)
            return kept.loaded(nullcontext)

    return Index(table_of)


def asking(run: Engine) -> IndexFor:
    """A remote store is asked for the labels that have the text's longest words, and for the people of its family."""

    def index_for(text: str) -> Index:
        words = sorted(re.findall(r"[^\W_]+", text), key=len, reverse=True)[:_WORDS_ASKED_FOR]
        if not words:
            return Index(lambda kind: Table.of(()))
        has_words = " && ".join(_matches(_any_spelling(word)) for word in words)
        family = max(re.findall(r"[^\W_]+", split_name(text)[1]) or words, key=len)
        is_of_family = _matches(f"(^|[ -]){_any_spelling(family)}($|[ ,-])")
        tests = {"person": f"({has_words}) || {is_of_family}"}
        return Index(lambda kind: Table.of(entries_passing(kind, f"FILTER ({tests.get(kind, has_words)})", run)))

    return cache(index_for)


def _matches(pattern: str) -> str:
    return f'REGEX(?text, {sparql_string(pattern)}, "i")'


def _any_spelling(word: str) -> str:
    """A regular expression for the word, with or without accents."""
    if not fold(word).isascii():
        return word

    def spellings(plain: re.Match[str]) -> str:
        letters = "".join(f"[{letter}{_accented()[letter]}]" for letter in plain[0])
        return f"({letters}|[{_accented()[plain[0]]}])" if len(plain[0]) > 1 else letters

    forms = (re.sub("ss|th|aa|[aou]e|[a-z]", spellings, plain) for plain in plain_spellings(word))
    return f"({'|'.join(forms)})"


@cache
def _accented() -> defaultdict[str, str]:
    variants: defaultdict[str, str] = defaultdict(str)
    for letter in map(chr, [*range(0xC0, 0x250), *range(0x1E00, 0x1F00)]):
        for plain in plain_spellings(letter):
            variants[plain] += letter
    return variants
