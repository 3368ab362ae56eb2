"""Turns the values that a person typed for a query's parameters into RDF terms."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from kg.errors import QueryError
from kg.query import lookup
from kg.query.countries import find_country
from kg.query.filter_pattern import with_counts_at_source
from kg.query.filters import filter_term
from kg.query.keywords import find_keyword
from kg.query.messages import Message, ParameterName, suggesting, suggesting_name
from kg.query.results import Engine
from kg.query.saved import ALL_ROWS, Parameter, Query, Role
from kg.query.search.entries import IndexFor
from kg.query.search.identified import iris_for
from kg.query.search.works import with_works_found
from kg.query.terms import sparql_string
from kg.query.totals import rows_without_limit

# What each type of number is called in an error, and its form
_NUMBERS = {
    "integer": ("a whole number", re.compile(r"-?[0-9]{1,18}")),
    "number": ("a number", re.compile(r"-?[0-9]{1,18}(?:\.[0-9]{1,18})?")),
}
_LIMIT = f"a whole number from 0, or {ALL_ROWS}", re.compile(rf"[0-9]{{1,18}}|{ALL_ROWS}")
# These are found by a whole spelling only, since Niger is not Nigeria, and "graph" is not the keyword "graph theory".
_FINDERS = {"keyword": find_keyword, "country": find_country}


@dataclass(frozen=True)
class FilledQuery:
    query: Query
    terms: Mapping[str, str]
    """The SPARQL for each parameter that has a value."""
    typed: Mapping[str, str] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    """How the typed names were understood."""

    @property
    def sparql(self) -> str:
        text = with_counts_at_source(self.query.text) if "source" in self.terms else self.query.text
        return (self.query if text == self.query.text else replace(self.query, text=text)).filled(self.terms)

    @property
    def limit(self) -> int | None:
        """How many rows the parameter `limit` lets through. It is None if that is all of them."""
        term = self.terms.get("limit", ALL_ROWS) if self.query.default_limit else ALL_ROWS
        return None if term == ALL_ROWS else int(term)

    def with_limit(self, rows: int | None) -> "FilledQuery":
        if not self.query.default_limit:
            return self
        return replace(self, terms={**self.terms, "limit": ALL_ROWS if rows is None else str(rows)})

    def total(self, run: Engine) -> int:
        """How many rows a query that has a `limit` would give without it."""
        default = int(self.query.default_limit)
        return rows_without_limit(self.with_limit(default).sparql, default, run)

    def things(self) -> dict[str, str]:
        """The IRI of each parameter that names a thing."""
        return {name: term[1:-1] for name, term in self.terms.items() if self.query.parameters[name].type == "iri"}


def fill(query: Query, given: Mapping[str, object], run: Engine, index_for: IndexFor) -> FilledQuery:
    """Names are looked up through `run` and the index."""
    kinds = lookup.KINDS_WITH_CLASSES if re.search("wdt:P279|skos:broader", query.text) else lookup.KINDS
    reader = _ValueReader(run, index_for, kinds)
    typed = {parameter.name: text for parameter, text in _settings(query, given)}
    terms = {name: reader.term(query.parameters[name], text) for name, text in typed.items()}
    query, search_notes = with_works_found(query, typed, run, index_for)
    terms = {name: term for name, term in terms.items() if name in query.parameters}
    return FilledQuery(query, terms, typed, tuple(filter(None, [*reader.notes, *search_notes])))


def _settings(query: Query, given: Mapping[str, object]) -> Iterator[tuple[Parameter, str]]:
    parameters, subject = query.parameters, query.name or "The query"
    usage = " ".join(parameter.usage for parameter in parameters.values()) or "no parameters"
    for name, value in given.items():
        if name not in parameters:
            advice = suggesting_name(name, str(value), parameters)
            raise QueryError(Message(f"{subject} has no parameter '{name}'.", *advice, f" It takes {usage}"))
    for name, parameter in parameters.items():
        if (value := parameter.default if given.get(name) is None else given[name]) is not None:
            yield parameter, str(value)
        elif parameter.required:
            raise QueryError(f"{subject} needs {name}=... It takes {usage}")


class _ValueReader:
    """Reads typed values, and gathers the notes on how it understood them."""

    def __init__(self, run: Engine, index_for: IndexFor, kinds: dict[str, lookup.ParameterKind]) -> None:
        self._run, self._index_for, self._kinds = run, index_for, kinds
        self.notes: list[str] = []

    def term(self, parameter: Parameter, text: str) -> str:
        if parameter.role is Role.CHOICE:
            return filter_term(parameter.name, text, self._run)
        if parameter.type == "literal":
            return sparql_string(text)
        text = text.strip()
        if parameter.type == "iri":
            if iri := self._iri(parameter.name, text):
                return f"<{iri}>"
            wanted = "an IRI or an identifier such as a DOI"
        else:
            wanted, form = _LIMIT if parameter.role is Role.LIMIT else _NUMBERS[parameter.type]
            if form.fullmatch(text):
                return text
        raise QueryError(Message(ParameterName(parameter.name), f" must be {wanted}, not '{text}'."))

    def _iri(self, name: str, text: str) -> str | None:
        iris = iris_for(text)
        if name in self._kinds:
            iri, note = lookup.find(name, text, self._run, self._index_for, self._kinds)
            self.notes.append(note)
            return iri or (iris[0] if iris else lookup.NO_NODE)
        if name in _FINDERS and not (iris and text.startswith(("urn:", "http"))):
            if (iri := _FINDERS[name](text, self._run)) == lookup.NO_NODE:
                advice = suggesting(name, self._index_for(text).did_you_mean(text, [name]))
                self.notes.append(Message(f"No {name} in this graph matches '{text}'.", *advice))
            return iri
        return lookup.redirected(iris[0], self._run) if iris else None
