"""The RIS that `kg export works` writes."""

from kg.model.listing import LISTING_MARK, Listing
from kg.model.problems import Log
from kg.read.databases.bibkg.record import PLAIN_TEXTS, Stated, apply, from_inverted
from kg.read.fields.draft import Draft
from kg.read.standards.ris.record import read_ris
from kg.read.syntax.tagged import Fields
from kg.values.text import clean

_TAGS = {
    "title": ("TI",),
    "venue": ("C3", "T2"),
    "series": ("T3",),
    "volume": ("VL",),
    "issue": ("IS", "SE"),
    "first_page": ("SP",),
    "last_page": ("EP",),
    "edition": ("ET",),
    "publisher": ("PB",),
    "place": ("CY",),
    "isbn": ("SN",),
    "doi": ("DO",),
    "pmcid": ("C2",),
    **{name: declared.ris[:1] for name, declared in PLAIN_TEXTS.items()},
}
_ROLES = {"authors": ("AU",), "editors": ("A2", "A3", "ED"), "translators": ("A4",)}


def is_own(fields: Fields) -> bool:
    return "C8" in fields.unread and fields.unread["C8"][0].startswith(LISTING_MARK)


def read(fields: Fields, log: Log) -> Draft:
    stated = Stated(
        Listing.of(fields.take("C8")[0]),
        {name: clean(values[0]) for name, tags in _TAGS.items() if (values := fields.take(*tags))},
        {role: from_inverted(_lines(fields, *tags)) for role, tags in _ROLES.items()},
        _lines(fields, "KW"),
        _lines(fields, "UR"),
    )
    if "number" in stated.listing.own_fields() and "issue" not in stated.texts:
        stated.texts["number"] = stated.texts.pop("isbn", "")  # SN holds a report's number.
    if others := stated.take_notes(_lines(fields, "N1")):
        fields.unread["N1"] = others
    return apply(stated, read_ris(fields, log), "bibkg-ris", log)


def _lines(fields: Fields, *tags: str) -> list[str]:
    """EndNote saves the values of one tag as its lines."""
    return [text for value in fields.take(*tags) for line in value.split("\n") if (text := clean(line))]
