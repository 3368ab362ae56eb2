"""How a plain field is declared: one whose value goes from a file to the graph and to an export as it is.

The declaration is an annotation on the field of `Record`. The readers of the standard formats, cleaning, merging,
the mapper and the exports all go through these declarations, and so none of them names such a field.
"""

from collections.abc import Callable
from typing import NamedTuple, get_args, get_type_hints


class Plain(NamedTuple):
    """A text or a number is taken from the best record that has one, and a list is gathered from all records."""

    term: str  # its property in the graph
    datatype: str = ""  # of a text that is no plain string

    # Its names in each format, which only a text or a list can have. Each is read, and the first is written.
    bibtex: tuple[str, ...] = ()
    ris: tuple[str, ...] = ()
    csl: tuple[str, ...] = ()
    heading: str = ""  # in our own table; another producer's declares a column under the field's name
    is_exported: bool = True
    normalize: Callable[[str], str] = str  # gets clean text

    @property
    def has_names(self) -> bool:
        return bool(self.bibtex or self.ris or self.csl or self.heading)


class PlainField(NamedTuple):
    name: str
    type: object  # `str`, `tuple[str, ...]` or `int | None`
    declared: Plain

    @property
    def is_text(self) -> bool:
        return self.type is str

    @property
    def is_list(self) -> bool:
        return self.type == tuple[str, ...]


def plain_fields(struct: type) -> dict[str, PlainField]:
    annotated = {name: get_args(hint) for name, hint in get_type_hints(struct, include_extras=True).items()}
    return {name: PlainField(name, *parts) for name, parts in annotated.items() if parts and type(parts[-1]) is Plain}
