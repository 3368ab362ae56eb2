"""Fills a record's plain fields, by the names that their declarations give them in each format."""

from kg.model.plain import PlainField
from kg.model.records import PLAIN_FIELDS, Record
from kg.values import keywords

BY_NAME = {name: field for name, field in PLAIN_FIELDS.items() if field.is_text or field.is_list}
BY_BIBTEX_FIELD = {name: field for field in BY_NAME.values() for name in field.declared.bibtex}
BY_RIS_TAG = {tag: field for field in BY_NAME.values() for tag in field.declared.ris}
BY_CSL_VARIABLE = {name: field for field in BY_NAME.values() for name in field.declared.csl}


def takes_more(record: Record, field: PlainField) -> bool:
    """A text keeps the first value that it gets, and a further one is left unread."""
    return field.is_list or not getattr(record, field.name)


def add(record: Record, field: PlainField, text: str) -> None:
    """The text is clean. For a list, it has semicolons between the items."""
    normalize = field.declared.normalize
    if field.is_list:
        items = (normalize(item.strip()) for item in text.split(";"))
        setattr(record, field.name, keywords.distinct([*getattr(record, field.name), *items]))
    else:
        setattr(record, field.name, normalize(text))
