"""What an exported list says of a work beyond the fields of its format, so that a build reads the work as it was."""

import re
from typing import Self

from msgspec import Struct
from msgspec.structs import asdict

from kg.model.iris import digest

# With its letters in front, no spreadsheet takes it for a number. RIS allows an id 20 characters.
_EXPORT_ID = re.compile(r"kg[\da-f]{16}")
EXPORT_ID_SQL = "'kg' || sha256(iri)[:16]"  # `export_id` for DuckDB
LISTING_MARK = "bibkg type="  # how a listing begins where it stands in a field that may hold other text


def export_id(iri: str) -> str:
    """Users have stored these ids beside their screening decisions, so the way to make one stays."""
    return f"kg{digest(iri.encode())[:16]}"


class Listing(Struct, gc=False, kw_only=True):
    """It is written as one line: "type=BookChapter venue=Book iri=https://doi.org/10.1000/1"."""

    type: str = ""  # a `Kind`
    written_as: str = ""  # the format's own type for it
    venue: str = ""  # the venue's `Kind`
    venue_year: str = ""  # of a book or proceedings, if it is not the work's year; it may be "none"
    series: str = ""  # the `Kind` of what the venue is in
    # Fields that are the work's own, between commas: those that a part usually takes from its venue, and "number" if
    # the field for an issue or an article's number holds that of a report, a patent or a chapter.
    own: str = ""
    index_terms: str = ""  # how many of the keywords, at the end of the list, a database added
    iri: str = ""
    id: str = ""  # the work's lasting id, if it was made from another IRI than the present one
    venue_iri: str = ""
    series_iri: str = ""

    def own_fields(self) -> list[str]:
        return self.own.split(",")

    def lasting_id(self) -> str:
        return self.id if _EXPORT_ID.fullmatch(self.id) else self.iri and export_id(self.iri)

    def line(self) -> str:
        return " ".join(f"{name}={value}" for name, value in asdict(self).items() if value)

    @classmethod
    def of(cls, line: str) -> Self:
        pairs = (word.partition("=") for word in line.split())
        return cls(**{name: value for name, _, value in pairs if name in cls.__struct_fields__})
