"""Finds the one node that a person means by an identifier or a name."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from kg.errors import QueryError
from kg.query.display import expand, printable, shorten
from kg.query.results import Engine
from kg.query.terms import is_iri, quoted
from kg.values import identifiers
from kg.values.text import clean, fold

NO_NODE = "urn:bibkg:no-such-node"  # stands in for what was not found, and matches nothing
_CHOICES_SHOWN = 10


@dataclass(frozen=True)
class Kind:
    """How to recognise a `?node` of one kind."""

    labels: tuple[str, ...]
    """The properties that name it. A match on an earlier one wins."""
    pattern: str
    """What holds for it alone. A `?work` or `?year` in here tells namesakes apart."""
    codes: tuple[str, ...] = ()
    """The property paths to its identifiers that are text."""


KINDS = {
    "work": Kind(
        ("dcterms:title",),
        "{ ?node a kg:Publication OPTIONAL { ?node kg:year ?year } } UNION { [] cito:cites ?node }",
        ("prism:doi", "prov:wasDerivedFrom/dcterms:identifier", "fabio:hasArXivId", "fabio:hasPubMedId"),
    ),
    "author": Kind(("foaf:name", "skos:prefLabel"), "?work dcterms:creator ?node"),
    "editor": Kind(("foaf:name",), "?work dcterms:contributor ?node"),
    "venue": Kind(
        ("dcterms:title", "fabio:hasShortTitle"),
        "?work dcterms:isPartOf ?node",
        ("fabio:hasIssnL", "prism:issn", "prism:isbn", "dcterms:identifier"),
    ),
    "concept": Kind(("rdfs:label", "skos:prefLabel"), "?work dcterms:subject|kg:mentions ?node"),
    "topic": Kind(("skos:prefLabel",), "?node a fabio:SubjectTerm"),
    "institution": Kind(("skos:prefLabel",), "[] pro:relatesToOrganization ?node"),
}
# A query that climbs Wikidata's classes may start from one that no work has.
KINDS_WITH_CLASSES = KINDS | {
    "concept": Kind(
        ("rdfs:label", "schema:name"),
        "{ ?work dcterms:subject|kg:mentions ?node } UNION { ?node schema:name [] } UNION { [] wdt:P279 ?node }",
    )
}


def iris_for(text: str) -> list[str]:
    """The IRIs that the text may stand for, the likeliest first."""
    text = text[1:-1] if text.startswith("<") and text.endswith(">") else text
    iris = []
    for form in (text, expand(text)):
        doi, orcid = identifiers.doi(form), identifiers.orcid(form)
        iris += [doi and identifiers.doi_iri(name) for name in (doi, identifiers.tidy_doi(doi))]
        iris += [orcid and identifiers.ORCID_BASE + orcid, identifiers.ror(form), identifiers.openalex(form)]
        iris += [identifiers.wikidata(form), identifiers.dblp(form)]
    return list(filter(is_iri, dict.fromkeys([*iris, expand(text)])))


def redirected(iri: str, run: Engine) -> str:
    """The IRI that an earlier build's thing has now, or else this IRI itself."""
    if run(f"ASK {{ <{iri}> a [] }}"):
        return iri
    rows = run(f"SELECT ?new {{ <{iri}> owl:sameAs ?new . ?new a [] }} LIMIT 1")
    return next((str(row["new"]) for row in rows), iri)


def find(kind_name: str, text: str, run: Engine, kinds: dict[str, Kind] = KINDS) -> tuple[str | None, str]:
    """The node's IRI, if there is one, and a note unless the match is plain. Several matches are refused."""
    kind, text = kinds[kind_name], clean(text)
    for matches, is_exact in _searches(kind, text, run):
        if len(matches) > 1:
            raise QueryError(_choices(kind_name, kind, text, matches, run))
        for iri, label in matches.items():
            return iri, "" if is_exact else printable(f"Taking '{text}' as {label} ({shorten(iri)}).")
    return None, printable(f"No {kind_name} in this graph matches '{text}'.")


def _searches(kind: Kind, text: str, run: Engine) -> Iterator[tuple[dict[str, str], bool]]:
    """The matches, from IRI to label, of ever looser searches. The ones that an index answers come first."""

    def select(pattern: str, condition: str = "true") -> dict[str, str]:
        rows = run(f"SELECT ?node ?label {{ {pattern} FILTER ({condition} && isIRI(?node)) }}")
        found = {str(row["node"]): str(row["label"] or "") for row in rows}
        values = " ".join(f"<{iri}>" for iri in found)
        of_kind = run(f"SELECT DISTINCT ?node {{ VALUES ?node {{ {values} }} {kind.pattern} }}") if found else ()
        return {str(row["node"]): found[str(row["node"])] for row in of_kind}

    for iri in iris_for(text):
        yield select(f"VALUES ?node {{ <{iri}> }}"), True
        yield select(f"<{iri}> owl:sameAs ?node"), True
        yield select(f"{{ ?node owl:sameAs <{iri}> }} UNION {{ ?node skos:exactMatch <{iri}> }}"), True
    codes = {text, identifiers.arxiv(text), *identifiers.issns(text), *identifiers.isbns(text)} - {""}
    if kind.codes and codes:
        yield (
            select(" UNION ".join(f"{{ ?node {path} {quoted(code)} }}" for path in kind.codes for code in codes)),
            True,
        )
    for label in kind.labels:
        yield dict.fromkeys(select(f"?node {label} {quoted(text)}"), text), True
    if not (words := fold(text).split()):
        return
    partial: dict[str, str] = {}
    for label in kind.labels:
        candidates = select(f"?node {label} ?label", f'REGEX(?label, {quoted(longest_word_pattern(text))}, "i")')
        folded = {iri: fold(name).split() for iri, name in candidates.items()}
        yield {iri: name for iri, name in candidates.items() if name.casefold() == text.casefold()}, True
        yield {iri: name for iri, name in candidates.items() if sorted(folded[iri]) == sorted(words)}, False
        partial |= {iri: name for iri, name in candidates.items() if set(words) <= set(folded[iri])}
    yield partial, False


def longest_word_pattern(text: str) -> str:
    """A regular expression for the text's longest word, with or without accents."""
    word: str = max(re.findall(r"[^\W_]+", text) or [fold(text)], key=len)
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


def _choices(kind_name: str, kind: Kind, text: str, matches: dict[str, str], run: Engine) -> str:
    def describe(iri: str) -> tuple[int, str]:
        pattern = kind.pattern.replace("?node", f"<{iri}>")
        (row,) = run(f"SELECT (COUNT(?work) AS ?works) (MAX(?year) AS ?latest) {{ {pattern} }}")
        works = int(str(row["works"]))
        detail = f"{works} work{'s' * (works > 1)}" if works else row["latest"]
        return -works, printable(f"  {kind_name}={shorten(iri)}  {matches[iri]}{f' ({detail})' if detail else ''}")

    lines = [line for _, line in sorted(map(describe, matches))[:_CHOICES_SHOWN]]
    more = [f"  and {len(matches) - len(lines)} more"] if len(matches) > len(lines) else []
    return "\n".join([f"'{printable(text)}' matches {len(matches)} {kind_name}s. Choose one:", *lines, *more])
