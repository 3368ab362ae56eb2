"""The fields that a correction can set, and the values that each takes."""

import re
from collections.abc import Callable
from typing import NamedTuple

from kg.model.records import Kind
from kg.values import dates, identifiers, languages
from kg.values.countries import country_code

_YEAR = re.compile(r"(\d{4})(?:[.,]0*)?")  # A spreadsheet may add decimals.
# A ROR id is a number in base 32, whose digits leave out the letters i, l, o and u.
_ROR_DIGITS = str.maketrans("jkmnpqrstvwxyz", "ijklmnopqrstuv")
_CLASSES = {kind.lower(): kind for kind in Kind}


class Settable(NamedTuple):
    kinds: str  # of the things that have it, between spaces
    normalize: Callable[[str], str] = str  # gives nothing for a text that is no such value
    expected: str = ""
    is_required: bool = False


def _year(text: str) -> str:
    return dates.from_iso(found[1]) if (found := _YEAR.fullmatch(text)) else ""


def _date(text: str) -> str:
    return text if dates.from_iso(text) == text else ""


def _class(text: str) -> str:
    return _CLASSES.get(re.split("[:/]", text)[-1].replace(" ", "").lower(), "")


def _ror(text: str) -> str:
    """The last two digits check the others, so a slip of the pen gives no other organisation's id."""
    if not (iri := identifiers.ror(text.removeprefix("ror:"))):
        return ""
    number = int(iri[-9:-2].translate(_ROR_DIGITS), 32)
    return iri if int(iri[-2:]) == 98 - number * 100 % 97 else ""


SETTABLE = {
    "title": Settable("work venue cited"),
    "name": Settable("person organization venue keyword", is_required=True),
    "year": Settable("work venue cited", _year, "a year of four digits"),
    "date": Settable("work", _date, "a date such as 2021-03-15 or 2021-03. Format its cell as text"),
    "class": Settable("work venue", _class, "one of the model's classes, such as JournalArticle", is_required=True),
    "doi": Settable("work cited", identifiers.doi, "a DOI"),
    "volume": Settable("work venue"),
    "issue": Settable("work"),
    "first_page": Settable("work"),
    "last_page": Settable("work"),
    "abstract": Settable("work"),
    "language": Settable("work", languages.code, "a language"),
    "orcid": Settable("person", lambda text: identifiers.orcid(text.removeprefix("orcid:")), "an ORCID iD"),
    "ror": Settable("organization", _ror, "a ROR id"),
    "country": Settable("organization", country_code, "a country, or its code of two letters"),
}
IDENTIFYING_FIELDS = ("doi", "orcid", "ror")  # To set one of these gives the thing another IRI.


def fields_of(kind: str) -> list[str]:
    return [name for name, field in SETTABLE.items() if kind in field.kinds.split()]
