"""The CSL-JSON that `kg export works` writes."""

from collections.abc import Iterator
from typing import Any

import msgspec

from kg.model.listing import Listing
from kg.model.problems import Log
from kg.model.records import Contributor, Record
from kg.read.databases.bibkg.record import PLAIN_TEXTS, Stated, apply, keywords_in, person
from kg.read.fields.draft import Draft
from kg.read.standards.csl import record as csl
from kg.read.standards.csl.common import people
from kg.read.standards.csl.schema import Item, Name, Names
from kg.read.syntax.json_records import Dialect
from kg.values import pages
from kg.values.text import clean

_VARIABLES = {
    **{name: name for name in ("title", "volume", "issue", "number", "edition", "publisher", "note")},
    **{name: name.upper() for name in ("doi", "pmid", "pmcid", "isbn", "issn", "url")},
    **{name: declared.csl[0] for name, declared in PLAIN_TEXTS.items() if declared.csl},
    "venue": "container-title",
    "series": "collection-title",
    "place": "publisher-place",
    "keywords": "keyword",
    "pages": "page",
}
_ROLES = {"authors": "author", "editors": "editor", "translators": "translator"}
_ITEM_TYPE = msgspec.defstruct("Listed", [("custom", dict[str, Any], {})], bases=(csl.ITEM_TYPE,))


def _convert(items: Iterator[Any], log: Log) -> Iterator[Record]:
    for item in items:
        notes = (item.note or "").split("\n")
        texts = {name: _take_text(item, csl.ATTRIBUTES[variable]) for name, variable in _VARIABLES.items()}
        listing = Listing.of(item.custom["listing"])
        if "number" not in listing.own_fields():
            texts["article_number"] = texts.pop("number")
        texts["first_page"], texts["last_page"] = _pages(texts["pages"])
        listed = {role: _take_people(item, attribute, log) for role, attribute in _ROLES.items()}
        stated = Stated(listing, texts, listed, keywords_in(texts["keywords"]), texts["url"].split())
        item.note = "\n".join(stated.take_notes(notes))
        yield apply(stated, Draft(csl.to_record(item, log)), "bibkg-csl", log).record


def _take_text(item: Item, attribute: str) -> str:
    """A value that is no text is not bibkg's, and is left to the standard reader."""
    if not isinstance(value := getattr(item, attribute), str):
        return ""
    setattr(item, attribute, None)
    return clean(value)


def _take_people(item: Item, attribute: str, log: Log) -> list[Contributor]:
    names: Names = getattr(item, attribute)
    setattr(item, attribute, None)
    found: list[Contributor] = []
    for name in names or ():
        if isinstance(name, Name) and name.literal:
            found.append(Contributor(clean(name.literal), corporate=True))
        elif isinstance(name, Name) and name == Name(name.given, name.family, name.suffix) and name.family:
            found.append(person(clean(name.family), clean(name.given), clean(name.suffix)))
        else:
            found += people([name], log)[0]
    return found


def _pages(written: str) -> tuple[str, str]:
    first, last, _ = pages.parse(written)
    return (first, last) if f"{first}-{last}" == written else (written, "")


DIALECT = Dialect(msgspec.json.Decoder(_ITEM_TYPE, strict=False), _convert)
