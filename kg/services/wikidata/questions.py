"""What is asked of Wikidata, in plain SPARQL 1.1 that both generations of its query service run."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from kg.query.results import Result
from kg.query.terms import sparql_string, text_of

Facts = list[tuple[str, str]]
"""What Wikidata says about one key: pairs of a kind of fact and its value. None at all means no match."""


@dataclass(frozen=True)
class Question:
    name: str
    """Its answers are cached under this name, so a question that changes its meaning needs a new one."""
    patterns: dict[str, str]
    """For each kind of fact, the way from a `?key` to its `?value`."""
    spellings: Callable[[str], Iterable[str]] = lambda key: [key]
    term: Callable[[str], str] = sparql_string

    def sparql(self, keys: Sequence[str]) -> str:
        terms = " ".join(dict.fromkeys(self.term(spelling) for key in keys for spelling in self.spellings(key)))
        # Each branch has its own VALUES, since not every engine carries bindings into a UNION.
        branches = (
            f'{{ VALUES ?key {{ {terms} }} {pattern} BIND ("{fact}" AS ?fact) }}'
            for fact, pattern in self.patterns.items()
        )
        return f"SELECT DISTINCT ?key ?fact ?value WHERE {{ {' UNION '.join(branches)} }}"

    def answers(self, keys: Sequence[str], result: Result) -> dict[str, Facts]:
        found: dict[str, set[tuple[str, str]]] = {}
        columns = result.columns
        for terms in result.terms():
            row = dict(zip(columns, map(text_of, terms), strict=True))
            found.setdefault(row["key"], set()).add((row["fact"], row["value"]))
        return {
            key: sorted({fact for spelling in self.spellings(key) for fact in found.get(spelling, ())}) for key in keys
        }


def _in_language(predicate: str, language: str) -> str:
    return f'?key {predicate} ?value FILTER (LANG(?value) = "{language}")'


def _label_spellings(label: str) -> list[str]:
    # Wikidata writes common nouns in lower case, and sources capitalise them.
    return [label, label[:1].lower() + label[1:], label.lower()]


# DOIs are in upper case by convention only, and matching is exact.
DOI = Question("doi", {"item": "?value wdt:P356 ?key"}, lambda doi: [doi.encode().upper().decode(), doi])
ORCID = Question("orcid", {"item": "?value wdt:P496 ?key"})
ROR = Question("ror", {"item": "?value wdt:P6782 ?key"})
ISSN = Question("issn", {"item": "?value wdt:P236 ?key"})
OPENALEX = Question("openalex", {"item": "?value wdt:P10283 ?key"})
LABEL = Question(
    "label",
    {"item": "?value rdfs:label ?key", "class": "?value rdfs:label ?key . ?value wdt:P279 ?broader"},
    _label_spellings,
    lambda label: f"{sparql_string(label)}@en {sparql_string(label)}@mul",
)
CONCEPT = Question(
    "concept",
    {
        "label": _in_language("rdfs:label", "en"),
        # Some items have only the label that stands for all languages.
        "default label": _in_language("rdfs:label", "mul"),
        "description": _in_language("schema:description", "en"),
        "redirect": "?key owl:sameAs ?value",
        "broader": "?key wdt:P279 ?value",
    },
    term="<{}>".format,
)
