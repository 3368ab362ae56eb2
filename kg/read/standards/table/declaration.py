"""How a producer declares its table."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from kg.model.records import Kind
from kg.read.fields.draft import Draft
from kg.read.syntax.tables.cells import Cells


class Table(NamedTuple):
    """Headings are given as the producer writes them. Their case and punctuation do not count.

    A field is one of those that `read_row` lists, or else one that the producer's own `convert` reads.
    """

    format: str  # that of its records, such as "lens-csv"
    own_headings: tuple[str, ...]  # No other producer has these, and a table is this one's only if it has one of them.
    # Each field's heading. Of several, a list takes them all, and any other field the first that has a value.
    columns: Mapping[str, str | tuple[str, ...]]

    own_together: tuple[str, ...] = ()  # plain headings that no other producer has all of, and that count as one own
    takes_usual_headings: bool = False  # whether a field that has none of its declared headings may have a usual one
    kinds: Mapping[str, Kind] = {}  # by the field `type`, in lower case; "* journals" fits any type that ends so
    usual_kind: Kind = Kind.OTHER  # for a row with no type, or with one that `kinds` lacks
    # The pattern between the items of a field where it is not a semicolon, or a function that divides them
    separators: Mapping[str, str | Callable[[str], list[str]]] = {}
    without: Mapping[str, str] = {}  # a pattern for what is no part of a field's value
    only: Mapping[str, str] = {}  # a pattern whose first group is a field's value, within a longer text
    accession: str = ""  # With "lens", the field `key` is also the identifier "lens:KEY", which links records.
    address: str = ""  # of a record on the web, with {} for its key
    leaves_uncited_blank: bool = False  # whether a blank in its column of citations means 0

    # What follows is for the tables that are not plain.
    convert: Callable[[Cells, bool], Draft | None] | None = None  # gets a row, and whether the details are kept
    # Gives each heading's field if the table is this producer's, for headings that are too many to list.
    recognize: Callable[[tuple[str, ...]], tuple[str, ...]] | None = None
    sign: bytes = b""  # a pattern that the file must hold too, where the headings do not tell enough
    quotes_tabs: bool = True  # whether its tab-delimited form puts cells in quotation marks
    takes_plain_headings: bool = False  # whether it reads a table that has only its headings, and none of its own

    def headings_of(self, field: str) -> tuple[str, ...]:
        headings = self.columns.get(field, ())
        return (headings,) if isinstance(headings, str) else headings
