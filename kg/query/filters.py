"""The filters that every ranking, network and export takes: by year, type and source."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from kg.errors import InputError, QueryError
from kg.model.namespaces import PREFIXES
from kg.query.display import closest, shorten
from kg.query.filter_pattern import CHOICES, filter_pattern
from kg.query.messages import Message, Part, suggesting
from kg.query.results import Engine
from kg.query.search.identified import iris_for
from kg.query.terms import sparql_string
from kg.values.text import clean

_FABIO = PREFIXES["fabio"]
_VALUES_SHOWN = 40


@dataclass(frozen=True)
class Filters:
    min_year: int | None = None
    max_year: int | None = None
    type: str | None = None
    source: str | None = None  # a label or a database, in any case

    def __bool__(self) -> bool:
        return self != Filters()

    def terms(self, run: Engine) -> dict[str, str]:
        """The RDF term of each filter that is set, for `filter_pattern`. A value that no work has is refused."""
        years = {"minYear": self.min_year, "maxYear": self.max_year}
        named = {name: text for name, text in [("type", self.type), ("source", self.source)] if text is not None}
        terms = {name: filter_term(name, text, run) for name, text in named.items()}
        if absent := absent_values(named, run):
            raise InputError(" ".join(["No work passes the filters.", *absent]))
        return terms | {name: str(int(year)) for name, year in years.items() if year is not None}


def filter_term(name: str, text: str, run: Engine) -> str:
    """The RDF term for a `type` or a `source` as a person typed it. A type that is no class at all is refused."""
    text = clean(text)
    if name == "source":
        return sparql_string(text)
    if iri := _class_iri(text):
        return f"<{iri}>"
    raise QueryError(Message(f"There is no type '{text}'.", *_advice(name, text, run)))


def absent_values(given: Mapping[str, str], run: Engine) -> list[str]:
    """For a `type` or a `source` that no work has, a note that lists those which the graph does have."""
    return [
        Message(f"No work has the {name} '{clean(text)}'.", *_advice(name, clean(text), run))
        for name, text in given.items()
        if name in CHOICES
        and not run(f"ASK {{ ?work a kg:Publication {filter_pattern('?work', {name: filter_term(name, text, run)})} }}")
    ]


def named_labels(typed: Iterable[str], labels: list[str]) -> list[str]:
    """Those of a graph's labels that a person means, in any case. A name that is none of them is refused."""
    found = []
    for text in map(clean, typed):
        if not (fitting := [label for label in labels if label.lower() == text.lower()]):
            advice = _listed("source", text, labels) if labels else [" Build the graph with --label NAME=PATH."]
            raise InputError(Message(f"There is no label '{text}'.", *advice))
        found += fitting
    return found


def _class_iri(text: str) -> str:
    """The class that a person means by "JournalArticle", "journal article", "fabio:JournalArticle" or an IRI."""
    # The records' module would add a tenth to the time of every quick query.
    from kg.model.records import Kind

    name = text.removeprefix(_FABIO).removeprefix("fabio:")
    if name == text and (iris := iris_for(text)):
        return iris[0]
    classes = {kind.value.lower(): _FABIO + kind.value for kind in Kind}
    return classes.get("".join(filter(str.isalpha, name)).lower(), "")


def values_in_graph(name: str, run: Engine) -> list[str]:
    """The types or the sources that the graph has, as they are typed, the commonest first."""
    query = f"SELECT ?value (COUNT(*) AS ?uses) {{ {CHOICES[name]} }} GROUP BY ?value ORDER BY DESC(?uses) ?value"
    return [shorten(str(row["value"]).removeprefix(_FABIO)) for row in run(query)]


def _advice(name: str, text: str, run: Engine) -> list[Part]:
    if values := values_in_graph(name, run):
        return _listed(name, text, values)
    return [f" This graph names no {name}s. If an earlier version of bibkg made it, build it again."]


def _listed(name: str, text: str, values: list[str]) -> list[Part]:
    more = f", and {len(values) - _VALUES_SHOWN:,} more" * (len(values) > _VALUES_SHOWN)
    return [*suggesting(name, closest(text, values)), f" This graph has: {', '.join(values[:_VALUES_SHOWN])}{more}."]
