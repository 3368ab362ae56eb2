"""What is searched: the titles and names of each kind of thing, with its number of works."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from pyoxigraph import NamedNode

from kg.model.namespaces import AUTHORS_ORGANIZATION
from kg.query.filter_pattern import SUBJECTS
from kg.query.results import Engine
from kg.query.search.fitting import Entry, Standing, plain_spellings
from kg.query.search.people import family_name
from kg.values.countries import country_codes
from kg.values.names import name_key


class _Patterns(NamedTuple):
    """Patterns for the `?node`s of one kind."""

    spellings: dict[str, Standing]
    """Each binds `?text`. The first that a node has is its label."""
    works: str = ""
    """It binds each `?work` that the node's page lists under "Works"."""


_MAIN, _SECOND, _ALIAS = Standing
_IS_VENUE = "MINUS { ?node a kg:Publication } MINUS { ?node a void:Dataset } MINUS { ?node a skos:ConceptScheme }"
# A series counts the works in its volumes, and not the volumes.
WORKS_OF_VENUE = """{ ?work dcterms:isPartOf ?node ; a kg:Publication
        MINUS { ?part dcterms:isPartOf ?work } MINUS { ?work a fabio:ConferenceProceedings } }
    UNION { ?volume dcterms:isPartOf ?node . ?work dcterms:isPartOf ?volume ; a kg:Publication }"""
_KINDS = {
    "work": _Patterns(
        {
            "?node a kg:Publication ; dcterms:title ?text": _MAIN,
            """?node a kg:Publication ; dcterms:title ?start ; fabio:hasSubtitle ?end
            BIND (CONCAT(?start, ": ", ?end) AS ?text)""": _MAIN,
        }
    ),
    "person": _Patterns({"?node foaf:name ?text": _MAIN}, "?work dcterms:creator ?node"),
    "organisation": _Patterns(
        {"?node a foaf:Organization ; skos:prefLabel ?text": _MAIN}, f"?work {AUTHORS_ORGANIZATION} ?node"
    ),
    "venue": _Patterns(
        {
            f"?node dcterms:title ?text {_IS_VENUE}": _MAIN,
            f"?node dcterms:title ?start ; fabio:hasShortTitle ?text {_IS_VENUE}": _SECOND,
            "?node a fabio:Series ; dcterms:alternative ?text": _MAIN,
        },
        WORKS_OF_VENUE,
    ),
    "concept": _Patterns(
        {
            "?node a skos:Concept ; rdfs:label ?text": _MAIN,
            "?node a skos:Concept ; skos:prefLabel ?text MINUS { ?node a fabio:SubjectTerm }": _SECOND,
            "?node schema:name ?text": _SECOND,
        },
        SUBJECTS["concept"],
    ),
    "topic": _Patterns({"?node a fabio:SubjectTerm ; skos:prefLabel ?text": _MAIN}, SUBJECTS["topic"]),
    "keyword": _Patterns(
        {"?node kg:usualSpelling ?text": _MAIN, "?node kg:spelling ?text": _MAIN}, SUBJECTS["keyword"]
    ),
    "country": _Patterns(
        {"?node a kg:Country ; skos:prefLabel ?text": _MAIN, "?node kg:countryCode ?text": _ALIAS}, SUBJECTS["country"]
    ),
    "cited": _Patterns(
        {"?node a kg:CitedWork ; rdfs:label ?text": _MAIN}, "?node a kg:CitedWork . ?work cito:cites ?node"
    ),
}
KIND_NAMES = tuple(_KINDS)
# The works with their authors and years take three times as long to index as their titles, and few searches need them.
WORKS_AS_CITED = "citation"


def all_entries(kind: str, run: Engine) -> list[Entry]:
    if kind == WORKS_AS_CITED:
        contexts = _authors_and_years(run)
        return [entry._replace(context=contexts.get(entry.iri, "")) for entry in entries_passing("work", "", run)]
    entries = entries_passing(kind, "", run)
    if kind == "country":
        by_code = {entry.spelling: entry for entry in entries if entry.standing is _ALIAS}
        entries += [by_code[code]._replace(spelling=name) for name, code in country_codes().items() if code in by_code]
    return entries


def entries_passing(kind: str, test: str, run: Engine) -> list[Entry]:
    """Those whose `?text` passes this FILTER, without what `all_entries` adds to them."""
    if kind == WORKS_AS_CITED:
        return []
    spellings, tie = _KINDS[kind]
    found = {
        row: standing
        for pattern, standing in spellings.items()
        for row in _pairs(run, f"SELECT ?node ?text {{ {pattern} {test} }}")
    }
    among = f"VALUES ?node {{ {' '.join({f'<{iri}>' for iri, _ in found})} }}" if test else ""
    counting = f"SELECT ?node (COUNT(DISTINCT ?work) AS ?works) {{ {among} {tie} }} GROUP BY ?node"
    works = dict(_pairs(run, counting)) if found and tie else {}
    entries, labels = [], dict[str, str]()
    for (iri, text), standing in found.items():
        family = family_name(name_key(text)) if kind == "person" else ""
        entries.append(Entry(iri, kind, labels.setdefault(iri, text), text, standing, int(works.get(iri, 0)), family))
    return entries


def _authors_and_years(run: Engine) -> dict[str, str]:
    """The words by which each work is cited, apart from its title."""
    words = {iri: _words_of_name(name) for iri, name in _pairs(run, "SELECT ?node ?name { ?node foaf:name ?name }")}
    found = defaultdict(list)
    for work, author in _pairs(run, "SELECT ?work ?author { ?work dcterms:creator ?author }"):
        found[work].append(words.get(author, ""))
    for work, year in _pairs(run, "SELECT ?work ?year { ?work kg:year ?year }"):
        found[work].append(year)
    return {work: " ".join(parts) for work, parts in found.items()}


def _words_of_name(name: str) -> str:
    """With the initials, apart and run together, as in "Blelloch G. E." and "Blelloch GE"."""
    initials = [word[0] for word in name_key(name).split()[:-1]]
    return " ".join([*plain_spellings(name), *initials, "".join(initials)])


def _pairs(run: Engine, query: str) -> Iterator[tuple[str, str]]:
    terms: Any = run(query).terms()
    return ((node.value, value.value) for node, value in terms if isinstance(node, NamedNode))
