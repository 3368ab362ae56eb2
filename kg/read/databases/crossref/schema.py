"""The fields of a Crossref work that are used, beyond those that it shares with CSL."""

from typing import Annotated

from msgspec import Meta, Struct, field

from kg.read.standards.csl.schema import Body, Common, Date, Identifier, Text


class Address(Struct, rename="kebab", gc=False):
    url: str | None = field(name="URL", default=None)
    content_version: str | None = None


class Resource(Struct, gc=False):
    primary: Address | None = None


class Funder(Body):
    award: Text = None
    doi: str | None = field(name="DOI", default=None)


class OtherWork(Struct, gc=False):
    doi: str | None = field(name="DOI", default=None)
    type: str | None = None


class Reference(Struct, rename="kebab", gc=False):
    doi: str | None = field(name="DOI", default=None)
    unstructured: Text = None
    author: Text = None  # the first
    year: Text = None
    article_title: Text = None
    journal_title: Text = None
    volume_title: Text = None
    series_title: Text = None
    volume: Text = None
    first_page: Text = None


class Work(Common, rename="kebab"):
    subtitle: Text = None
    short_title: Text = None
    short_container_title: Text = None
    event: Body | str | None = None
    institution: list[Body] | Body | None = None
    degree: Text = None
    article_number: Text = None
    edition_number: Text = None
    publisher_location: Text = None
    published: Date | None = None
    published_print: Date | None = None
    published_online: Date | None = None
    approved: Date | None = None
    indexed: Date | None = None
    deposited: Date | None = None
    resource: Resource | None = None
    license: list[Address] | None = None
    funder: list[Funder] | None = None
    reference: list[Reference] | None = None
    relation: dict[str, list[Identifier] | Identifier] | None = None
    update_to: list[OtherWork] | None = None
    updated_by: list[OtherWork] | None = None
    is_referenced_by_count: Annotated[int, Meta(ge=0, le=10**12)] | None = None
    status: str | None = None  # what the API sends in place of a work
