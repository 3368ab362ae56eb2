"""The functions and aggregates of SPARQL: how many arguments they take, and what they give."""

from typing import NamedTuple

_ANY_NUMBER = 4000


class Signature(NamedTuple):
    fewest: int
    most: int
    gives: str
    """A kind of value, as datatypes.py names them. It is empty if that depends on the arguments."""
    takes_text: bool = False  # as its first argument


def _each(names: str, signature: Signature) -> dict[str, Signature]:
    return dict.fromkeys(names.split(), signature)


FUNCTIONS = {
    **_each("NOW", Signature(0, 0, "dateTime")),
    **_each("RAND", Signature(0, 0, "double")),
    **_each("UUID", Signature(0, 0, "node")),
    **_each("STRUUID", Signature(0, 0, "string")),
    **_each("BNODE", Signature(0, 1, "node")),
    **_each("IRI URI DATATYPE", Signature(1, 1, "node")),
    **_each("STR LANG TZ", Signature(1, 1, "string")),
    **_each("BOUND ISIRI ISURI ISBLANK ISLITERAL ISNUMERIC", Signature(1, 1, "boolean")),
    **_each("YEAR MONTH DAY HOURS MINUTES", Signature(1, 1, "integer")),
    **_each("SECONDS", Signature(1, 1, "decimal")),
    **_each("TIMEZONE", Signature(1, 1, "dayTimeDuration")),
    **_each("ABS CEIL FLOOR ROUND", Signature(1, 1, "")),
    **_each("STRLEN", Signature(1, 1, "integer", takes_text=True)),
    **_each("ENCODE_FOR_URI MD5 SHA1 SHA256 SHA384 SHA512", Signature(1, 1, "string", takes_text=True)),
    **_each("UCASE LCASE", Signature(1, 1, "", takes_text=True)),
    **_each("STRBEFORE STRAFTER", Signature(2, 2, "", takes_text=True)),
    **_each("CONTAINS STRSTARTS STRENDS LANGMATCHES", Signature(2, 2, "boolean", takes_text=True)),
    **_each("SAMETERM", Signature(2, 2, "boolean")),
    **_each("STRLANG", Signature(2, 2, "langString", takes_text=True)),
    **_each("STRDT", Signature(2, 2, "", takes_text=True)),
    **_each("SUBSTR", Signature(2, 3, "", takes_text=True)),
    **_each("REGEX", Signature(2, 3, "boolean", takes_text=True)),
    **_each("REPLACE", Signature(3, 4, "", takes_text=True)),
    **_each("IF", Signature(3, 3, "")),
    **_each("CONCAT", Signature(0, _ANY_NUMBER, "", takes_text=True)),
    **_each("COALESCE", Signature(0, _ANY_NUMBER, "")),
}
AGGREGATES = {
    **_each("COUNT", Signature(1, 1, "integer")),
    **_each("GROUP_CONCAT", Signature(1, 1, "string")),
    **_each("SUM AVG MIN MAX SAMPLE", Signature(1, 1, "")),
}
# These give another value each time that they are worked out.
CHANGING = {"RAND", "UUID", "STRUUID", "BNODE"}
