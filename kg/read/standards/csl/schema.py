"""The fields of a CSL item that are used. Crossref's JSON grew out of CSL, and shares its names and dates."""

from collections.abc import Iterable
from typing import Any, cast

from msgspec import Struct, defstruct, field

# Producers disagree on which fields are numbers, and on which are lists.
Text = str | int | float | list[str | None] | None


class Date(Struct, rename="kebab", gc=False):
    date_parts: list[list[int | str | None] | int | str | None] | None = None
    date_time: str | None = None
    raw: str | None = None
    literal: str | None = None
    # As pandoc wrote dates in its early versions
    year: int | str | None = None
    month: int | str | None = None
    day: int | str | None = None


class Identifier(Struct, gc=False):
    id: str | None = None


class Body(Struct, gc=False):
    name: str | None = None
    id: list[Identifier] | None = None


class Name(Struct, rename="kebab", gc=False):
    given: str | None = None
    family: str | None = None
    suffix: str | None = None
    dropping_particle: str | None = None
    non_dropping_particle: str | None = None
    literal: str | None = None
    name: str | None = None  # Crossref's word for `literal`
    orcid: Text = field(name="ORCID", default=None)
    affiliation: list[Body | str] | str | None = None


Names = list[Name | str] | None


class Common(Struct, rename="kebab", gc=False):
    type: str | None = None
    subtype: str | None = None  # of Crossref's posted content
    title: Text = None
    original_title: Text = None
    author: Names = None
    editor: Names = None
    translator: Names = None
    issued: Date | list[Date] | str | int | None = None
    container_title: Text = None
    volume: Text = None
    issue: Text = None
    page: Text = None
    publisher: Text = None
    abstract: Text = None
    language: Text = None
    doi: str | None = field(name="DOI", default=None)
    issn: Text = field(name="ISSN", default=None)
    isbn: Text = field(name="ISBN", default=None)


class Item(Common, rename="kebab"):
    id: Text = None
    citation_key: Text = None
    genre: Text = None
    page_first: Text = None
    container_title_short: Text = None
    journal_abbreviation: Text = field(name="journalAbbreviation", default=None)
    container_author: Names = None
    collection_title: Text = None
    collection_number: Text = None
    event_title: Text = None
    event: Text = None
    number: Text = None
    chapter_number: Text = None
    edition: Text = None
    number_of_pages: Text = None
    publisher_place: Text = None
    keyword: Text = None
    categories: Text = None
    note: str | None = None
    source: Text = None
    url: str | None = field(name="URL", default=None)
    pmid: Text = field(name="PMID", default=None)
    pmcid: Text = field(name="PMCID", default=None)
    arxiv: Text = None


def with_variables(names: Iterable[str]) -> tuple[type[Item], dict[str, str]]:
    """A type of item that has these variables too, and the attribute of each variable."""
    attributes = dict(zip(Item.__struct_encode_fields__, Item.__struct_fields__, strict=True))
    added = {name: f"variable_{number}" for number, name in enumerate(names) if name not in attributes}
    fields: list[Any] = [(attribute, Text, field(name=name, default=None)) for name, attribute in added.items()]
    return cast(type[Item], defstruct("Item", fields, bases=(Item,), gc=False)), attributes | added
