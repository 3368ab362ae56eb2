"""The parts of DataCite's JSON that are read. Any value may be null."""

from msgspec import Struct

Label = str | int | None


class Part(Struct, rename="camel", gc=False):
    pass


class Affiliation(Part):
    name: str | None = None
    affiliation_identifier: str | None = None


class NameIdentifier(Part):
    name_identifier: str | None = None
    name_identifier_scheme: str | None = None


class Person(Part):
    name: str | None = None
    name_type: str | None = None
    given_name: str | None = None
    family_name: str | None = None
    id: str | None = None
    name_identifiers: list[NameIdentifier | str] | None = None
    affiliation: list[Affiliation | str] | Affiliation | str | None = None
    contributor_type: str | None = None


class Title(Part):
    title: str | None = None
    title_type: str | None = None


class Types(Part):
    resource_type_general: str | None = None
    resource_type: str | None = None


class Date(Part):
    date: Label = None
    date_type: str | None = None


class Subject(Part):
    subject: str | None = None


class Description(Part):
    description: str | None = None
    description_type: str | None = None


class Rights(Part):
    rights: str | None = None
    rights_uri: str | None = None


class Related(Part):
    related_identifier: str | None = None
    relation_type: str | None = None


class Grant(Part):
    funder_name: str | None = None
    funder_identifier: str | None = None
    award_number: Label = None


class Container(Part):
    title: str | None = None
    identifier: str | None = None
    identifier_type: str | None = None
    volume: Label = None
    issue: Label = None
    first_page: Label = None
    last_page: Label = None


class Work(Part):
    # The API wraps a work in one or both of these.
    data: "Work | None" = None
    attributes: "Work | None" = None

    id: str | None = None
    doi: str | None = None
    url: str | None = None
    types: Types | None = None
    titles: list[Title] | None = None
    creators: list[Person] | None = None
    contributors: list[Person] | None = None
    publisher: Affiliation | str | None = None
    publication_year: Label = None
    dates: list[Date] | None = None
    container: Container | None = None
    subjects: list[Subject | str] | None = None
    descriptions: list[Description] | None = None
    language: str | None = None
    version: Label = None
    rights_list: list[Rights] | None = None
    related_identifiers: list[Related] | None = None
    funding_references: list[Grant] | None = None
    citation_count: int | None = None
    updated: str | None = None
