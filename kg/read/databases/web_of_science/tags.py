"""Web of Science's fields by their tags."""

from kg.values.text import plain

Tagged = dict[str, list[str]]

# These have one value for each author, address or reference. Any other tag has one text.
LIST_TAGS = frozenset(["AU", "AF", "BA", "BF", "BE", "ED", "CA", "GP", "C1", "CR"])


def take_text(fields: Tagged, *tags: str) -> str:
    """The text of the first of these tags that the record has. All of them count as read."""
    first = None
    for tag in tags:
        values = fields.pop(tag, None)
        first = first or values
    return plain(" ".join(first)) if first else ""


def take_list(fields: Tagged, tag: str) -> list[str]:
    return [text for value in fields.pop(tag, ()) if (text := plain(value))]
