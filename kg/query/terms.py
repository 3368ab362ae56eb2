"""RDF terms, to and from Python values."""

import re
from collections.abc import Callable
from datetime import date, datetime

from pyoxigraph import BlankNode, Literal, NamedNode, Triple

from kg.errors import QueryError
from kg.model.namespaces import PREFIXES

Term = NamedNode | BlankNode | Literal | Triple
Value = str | int | float | bool | date | datetime | None

_FROM_TEXT: dict[str, Callable[[str], Value]] = {
    PREFIXES["xsd"] + "integer": int,
    PREFIXES["xsd"] + "decimal": float,
    PREFIXES["xsd"] + "double": float,
    PREFIXES["xsd"] + "float": float,
    PREFIXES["xsd"] + "boolean": {"true": True, "1": True, "false": False, "0": False}.__getitem__,
    PREFIXES["xsd"] + "date": date.fromisoformat,
    PREFIXES["xsd"] + "dateTime": datetime.fromisoformat,
}
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r", "\t": "\\t"})


def text_of(term: Term | None) -> str:
    """The term as the W3C's CSV format spells it."""
    return term.value if isinstance(term, (Literal, NamedNode)) else "" if term is None else str(term)


def value_of(term: Term | None) -> Value:
    """Numbers, truth values and dates become Python's own; IRIs and all else become text."""
    if isinstance(term, Literal) and (convert := _FROM_TEXT.get(term.datatype.value)):
        try:
            return convert(term.value)
        except (KeyError, ValueError):
            return term.value
    return None if term is None else text_of(term)


def sparql_string(text: str) -> str:
    """A SPARQL string that holds exactly this text, on any engine."""
    if re.search("[\ud800-\udfff]", text):
        raise QueryError("A parameter is not valid UTF-8 text.")
    # Some engines expand \uXXXX before they parse, even after an escaped backslash. So that "u" is itself escaped.
    escaped = re.sub(r"(?<=\\)[uU]", lambda letter: f"\\U{ord(letter[0]):08X}", text.translate(_ESCAPES))
    return f'"{escaped}"'


def is_iri(text: str) -> bool:
    try:
        NamedNode(text)
    except ValueError:
        return False
    return True
