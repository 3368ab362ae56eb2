"""What is searched: the titles and names of a local graph, or those of a remote one that may fit a text."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from functools import cache
from pathlib import Path
from typing import Any

from pyoxigraph import NamedNode

from kg.model.namespaces import AUTHORS_ORGANIZATION
from kg.query.cache import Cache, Loading
from kg.query.results import Engine
from kg.query.search.index import Entry, Index
from kg.query.terms import quoted
from kg.values.text import fold

IndexFor = Callable[[str], Index]
"""Gives an index that holds at least whatever fits this text."""

_WORDS_ASKED_FOR = 3
_FORMAT = "search-1"
_NO_WORK = "MINUS { ?node a kg:Publication } MINUS { ?node a void:Dataset }"
# Each kind's label, and what else holds for it
_LABELS = (
    ("work", "dcterms:title", "?node a kg:Publication"),
    ("work", "fabio:hasSubtitle", "?node a kg:Publication"),
    ("person", "foaf:name", ""),
    ("organisation", "skos:prefLabel", "?node a foaf:Organization"),
    ("venue", "dcterms:title", _NO_WORK),
    ("venue", "fabio:hasShortTitle", _NO_WORK),
    ("venue", "dcterms:alternative", "?node a fabio:Series"),
    ("subject", "rdfs:label", "?node a skos:Concept"),
    ("subject", "skos:prefLabel", "MINUS { ?node a foaf:Organization }"),
    ("subject", "schema:name", ""),
)
# A subtitle is searched together with its title.
_PATTERNS = {
    "fabio:hasSubtitle": "?node dcterms:title ?start ; fabio:hasSubtitle ?end "
    "BIND (CONCAT(?start, ': ', ?end) AS ?label)"
}
_WORKS_OF = {
    "person": "?work dcterms:creator ?node",
    "organisation": f"?work {AUTHORS_ORGANIZATION} ?node",
    "venue": "?work dcterms:isPartOf ?node",
    "subject": "?work dcterms:subject|kg:mentions|fabio:hasSubjectTerm ?node",
}


def index_of(graph: Path, fingerprint: str, run: Engine, loading: Loading) -> Index:
    """The graph's index, from its cache if it is there."""
    found: list[Entry] = []

    def save(folder: Path) -> None:
        folder.mkdir()
        Index.of(found, folder / "names").close()

    cache = Cache(
        graph, fingerprint, _FORMAT, lambda folder: Index.open(folder / "names"), save, lambda: Index.of(found)
    )
    if (index := cache.existing()) is not None:
        return index
    # No query runs while the cache is locked. After a rebuild it would load the graph, and wait for that same lock.
    run("ASK {}")
    with loading():
        found += _entries(run)
        return cache.loaded(nullcontext)


def asking(run: Engine) -> IndexFor:
    """A remote store has no index of ours, so it is asked for the labels that have the text's longest words."""

    def index_for(text: str) -> Index:
        words = sorted(re.findall(r"[^\W_]+", text), key=len, reverse=True)[:_WORDS_ASKED_FOR]
        tests = " ".join(f'FILTER REGEX(?label, {quoted(_any_spelling(word))}, "i")' for word in words)
        return Index.of(_entries(run, tests) if tests else ())

    return index_for


def _entries(run: Engine, condition: str = "") -> Iterator[Entry]:
    def rows(query: str) -> Iterator[tuple[str, str]]:
        terms: Any = run(query).terms()
        return ((node.value, value.value) for node, value in terms if isinstance(node, NamedNode))

    @cache
    def works_of(kind: str, among: str) -> dict[str, str]:
        if kind not in _WORKS_OF:
            return {}
        # Only an organisation is reached twice from one work, and DISTINCT is slow.
        count = "COUNT(DISTINCT ?work)" if kind == "organisation" else "COUNT(*)"
        return dict(rows(f"SELECT ?node ({count} AS ?n) {{ {_WORKS_OF[kind]} . {among} }} GROUP BY ?node"))

    for kind, property, pattern in _LABELS:
        labelled = f"{_PATTERNS.get(property, f'?node {property} ?label .')} {pattern} {condition}"
        works = works_of(kind, labelled if condition else "")
        for iri, label in rows(f"SELECT ?node ?label {{ {labelled} }}"):
            yield Entry(iri, kind, property, label, int(works.get(iri, 0)))


def _any_spelling(word: str) -> str:
    """A regular expression for the word, with or without accents."""
    if not fold(word).isascii():
        return word

    def spellings(plain: re.Match[str]) -> str:
        letters = "".join(f"[{letter}{_accented()[letter]}]" for letter in plain[0])
        return f"({letters}|[{_accented()[plain[0]]}])" if len(plain[0]) > 1 else letters

    return re.sub("ss|ae|oe|th|[a-z]", spellings, fold(word))


@cache
def _accented() -> defaultdict[str, str]:
    variants: defaultdict[str, str] = defaultdict(str)
    for letter in map(chr, [*range(0xC0, 0x250), *range(0x1E00, 0x1F00)]):
        variants[fold(letter)] += letter
    return variants
