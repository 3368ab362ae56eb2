"""What the query page calls a query's parameters and columns, for readers who know no SPARQL."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from kg.query.saved import Parameter, Query


@dataclass(frozen=True)
class Field:
    label: str
    hint: str
    example: str


_FIELDS = {
    "author": Field("Author", "A name or an ORCID", "Torsten Hoefler"),
    "editor": Field("Editor", "A name or an ORCID", "Torsten Hoefler"),
    "work": Field("Work", "A title, a DOI or a citation key", "10.1145/3365921.3365936"),
    "venue": Field("Venue", "The title, ISSN or ISBN of a journal, book or series", "Nature"),
    "institution": Field("Institution", "A name or a ROR id", "ETH Zurich"),
    "concept": Field("Concept", "A name or a Wikidata id", "Parallel computing"),
    "topic": Field("Topic", "The name of a topic, subfield, field or domain", "Computer Science"),
    "keyword": Field("Keyword", "A keyword in any spelling", "machine learning"),
    "text": Field("Words", "Words of a title in any order, or an identifier", "graph gpu"),
    "id": Field("About", "The identifier of a work, person or other thing", "10.1145/3365921.3365936"),
    "minYear": Field("From year", "The first year to count", "2015"),
    "maxYear": Field("To year", "The last year to count", "2024"),
    "type": Field("Type of work", "Only works of one type", "journal article"),
    "source": Field("Source", "Only works from one label or database", "Scopus"),
    "maxAuthors": Field("Author limit", "Works with more authors are left out", "10"),
    "maxInstitutions": Field("Institution limit", "Works with more institutions are left out", "10"),
    "maxCountries": Field("Country limit", "Works with more countries are left out", "10"),
    "generic": Field("Generic concepts", "yes to list them too, or no", "yes"),
    "limit": Field("Number of rows", "Leave it empty for all", "10"),
}
# A parameter of the user's own is known only by its type.
_HINTS = {
    "iri": ("An identifier such as a DOI, or an IRI", "10.1145/3365921.3365936"),
    "integer": ("A whole number", "10"),
    "number": ("A number", "0.5"),
    "literal": ("Any text", "graph"),
}
_COLUMNS = {
    "citations": "Citations in databases",
    "citationsHere": "Citations in this graph",
    "citation": "Reference",
    "code": "Country code",
    "partnerCode": "Partner's code",
    "partnerName": "Partner",
    "doi": "DOI",
    "hIndex": "h-index",
    "how": "Connection",
    "id": "Page",
    "open": "Open access",
    "percent": "Share in %",
    "together": "Times cited together",
    "tagged": "Tagged with it",
    "mentioned": "Mentioning it",
}


def field_for(parameter: Parameter) -> Field:
    return _FIELDS.get(parameter.name) or Field(_spaced(parameter.name), *_HINTS[parameter.type])


def column_heading(query: Query, column: str) -> str:
    """In a user's own query, a variable may mean anything, so it only gets spaces."""
    return (_COLUMNS.get(column) if query.name or column == "doi" else None) or _spaced(column)


def summary(query: Query, given: Mapping[str, str]) -> str:
    """The header's summary, with "at most 100 authors" where it says "at most maxAuthors"."""

    def with_value(cap: re.Match[str]) -> str:
        parameter = query.parameters.get(cap[1])
        value = parameter and given.get(parameter.name, parameter.default)
        return f"{value} {cap[2].lower()}" if value else cap[0]

    return re.sub(r"\b(max([A-Z][a-z]+))(?i: \2)?", with_value, query.header("summary"))


def with_labels(query: Query, message: str) -> str:
    """A message that was written for the command line, with each parameter called what the form calls it."""
    for name, parameter in query.parameters.items():
        label = field_for(parameter).label
        message = message.replace(f" {name}=", f" “{label}” = ") if message.startswith("There are rows") else message
        message = label + message.removeprefix(name) if message.startswith(f"{name} must be ") else message
    return message


def _spaced(name: str) -> str:
    return re.sub("(?<=[a-z])(?=[A-Z])|_", " ", name).strip().capitalize()
