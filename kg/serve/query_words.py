"""How the query page words a query's parameters, columns and notes, for readers who know no SPARQL."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from kg.query.messages import LabelledThing, Message, ParameterName, Part, Setting, Suggestion
from kg.query.saved import ALL_ROWS, Parameter, Query, Role


@dataclass(frozen=True)
class Field:
    label: str
    hint: str
    example: str


@dataclass(frozen=True)
class Option:
    value: str
    label: str
    is_chosen: bool


@dataclass(frozen=True)
class Phrase:
    """A piece of a note. It links to a thing's page, or to the query with another setting."""

    text: str
    iri: str = ""
    setting: Setting | None = None


_YES_OR_NO = "no", "yes"
_FIELDS = {
    "author": Field("Author", "A name or an ORCID", "Torsten Hoefler"),
    "editor": Field("Editor", "A name or an ORCID", "Torsten Hoefler"),
    "work": Field("Work", "A title, a DOI or a citation key", "10.1145/3365921.3365936"),
    "venue": Field("Venue", "The title, ISSN or ISBN of a journal, book or series", "Nature"),
    "institution": Field("Institution", "A name or a ROR id", "ETH Zurich"),
    "concept": Field("Concept", "A name or a Wikidata id", "Parallel computing"),
    "topic": Field("Topic", "The name of a topic, subfield, field or domain", "Computer Science"),
    "keyword": Field("Keyword", "A keyword in any spelling", "machine learning"),
    "country": Field("Country", "Only works with an author there", "Sweden"),
    "text": Field(
        "Words", "Words of a title in any order, with authors and a year if you like, or an identifier", "graph gpu"
    ),
    "id": Field("About", "The identifier of a work, person or other thing", "10.1145/3365921.3365936"),
    "minYear": Field("From year", "The first year to count", "2015"),
    "maxYear": Field("To year", "The last year to count", "2024"),
    "type": Field("Type of work", "Only works of one type", "journal article"),
    "source": Field("Source", "Only works from one label or database", "Scopus"),
    "maxAuthors": Field("Author limit", "Works with more authors are left out", "10"),
    "maxInstitutions": Field("Institution limit", "Works with more institutions are left out", "10"),
    "maxCountries": Field("Country limit", "Works with more countries are left out", "10"),
    "generic": Field("Generic concepts", "Whether to list them too", "yes"),
    "parts": Field("With parts", "Whether each also counts the works of its parts", "yes"),
    "limit": Field("Number of rows", f"A number, or {ALL_ROWS}", "10"),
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
    "counted": "With a citation count",
    "single": "From it alone",
    "multiple": "With other countries",
    "led": "With its corresponding author",
    "ledSingle": "Of those, from it alone",
    "ledMultiple": "Of those, with others",
}


def field_for(parameter: Parameter) -> Field:
    return _FIELDS.get(parameter.name) or Field(_spaced(parameter.name), *_HINTS[parameter.type])


def column_heading(query: Query, column: str) -> str:
    """In a user's own query, a variable may mean anything, so it only gets spaces and capitals."""
    heading = _COLUMNS.get(column, "")
    return heading if heading and (query.name or heading.lower() == column) else _spaced(column)


def placeholder(query: Query, parameter: Parameter) -> str:
    """What holds while the field is empty."""
    return ALL_ROWS if parameter.role is Role.LIMIT and query.name else parameter.default or ""


def options(parameter: Parameter, in_graph: list[str] | None, given: str) -> list[Option]:
    """What the field offers, if it takes one of a few values. A value from the address is offered too."""
    if in_graph is not None:
        labels = {"": "Any"} | {value: _spaced(value) if parameter.type == "iri" else value for value in in_graph}
    elif parameter.default in _YES_OR_NO:
        labels = {value: value.capitalize() for value in _YES_OR_NO}
    else:
        return []
    given = given.strip() or parameter.default or ""
    chosen = next((value for value, label in labels.items() if given.lower() in (value.lower(), label.lower())), given)
    labels.setdefault(chosen, chosen)
    return [Option(value, label, value == chosen) for value, label in labels.items()]


def summary(query: Query, given: Mapping[str, str]) -> str:
    """The header's summary, with "at most 100 authors" where it names the cap maxAuthors."""
    text = query.header("summary")
    for name, parameter in query.parameters.items():
        if parameter.role is Role.CAP:
            things = name.removeprefix("max").lower()
            text = text.replace(f"{name} {things}", name).replace(
                name, f"{given.get(name, parameter.default)} {things}"
            )
    return text


def phrases(query: Query, message: str) -> list[Phrase]:
    """A note or an error, with each parameter called what the form calls it."""

    def label(name: str) -> str:
        return field_for(query.parameters[name]).label if name in query.parameters else name

    def phrase(part: Part) -> Phrase:
        match part:
            case LabelledThing(iri, name):
                return Phrase(name, iri=iri)
            case Suggestion(text, setting):
                return Phrase(text, setting=setting)
            case ParameterName(name):
                return Phrase(label(name))
            case Setting(name, value):
                return Phrase(f"“{label(name)}” = {value}")
        return Phrase(part)

    return [phrase(part) for part in (message.parts if isinstance(message, Message) else [message])]


def _spaced(name: str) -> str:
    return re.sub("(?<=[a-z])(?=[A-Z])|_", " ", name).strip().capitalize()
