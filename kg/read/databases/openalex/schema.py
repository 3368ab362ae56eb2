"""The fields of an OpenAlex work that are used, in every schema period. The decoder passes over the rest."""

from typing import Annotated

from msgspec import Meta, Raw, Struct

Text = str | None
TextOrNumber = str | int | None
Count = Annotated[int, Meta(ge=0, le=10**12)] | None
Amount = Annotated[float, Meta(ge=0, le=1e12)] | None


class Named(Struct, frozen=True, gc=False):
    id: TextOrNumber = None
    display_name: Text = None


class Topic(Named, frozen=True):
    subfield: Named | None = None
    field: Named | None = None
    domain: Named | None = None


class Institution(Struct, frozen=True, gc=False):
    id: Text = None
    display_name: Text = None
    ror: Text = None
    country_code: Text = None
    type: Text = None
    lineage: tuple[str, ...] | None = None


class Institutions(Struct, gc=False):
    institutions: list[Institution] | None = None


class Author(Struct, gc=False):
    id: Text = None
    display_name: Text = None
    orcid: Text = None
    type: Text = None


class Authorship(Struct, gc=False):
    author: Author | None = None
    raw_author_name: Text = None
    raw_orcid: Text = None
    institutions: Raw = Raw()  # decoded only the first time that these bytes are met
    raw_affiliation_strings: list[str] | None = None
    raw_affiliation_string: Text = None  # until 2023
    is_corresponding: bool | None = None


class Source(Struct, frozen=True, gc=False):
    id: Text = None
    display_name: Text = None
    type: Text = None
    issn_l: Text = None
    issn: tuple[str, ...] | str | None = None
    host_organization: Text = None
    host_organization_name: Text = None
    publisher: Text = None  # until 2023


class HostVenue(Source, frozen=True):
    """Source and location in one, until 2023."""

    url: Text = None
    license: Text = None


class Location(Struct, gc=False):
    source: Source | None = None
    landing_page_url: Text = None
    pdf_url: Text = None
    license: Text = None
    license_id: Text = None
    raw_type: Text = None
    raw_source_name: Text = None


class OpenLocation(Struct, gc=False):
    landing_page_url: Text = None
    pdf_url: Text = None
    license: Text = None
    license_id: Text = None


class OpenAccess(Struct, gc=False):
    is_oa: bool | None = None
    oa_status: Text = None
    oa_url: Text = None


class Ids(Struct, gc=False):
    openalex: Text = None
    doi: Text = None
    mag: TextOrNumber = None
    pmid: TextOrNumber = None
    pmcid: TextOrNumber = None
    ror: Text = None
    wikidata: Text = None


class Biblio(Struct, gc=False):
    volume: TextOrNumber = None
    issue: TextOrNumber = None
    first_page: TextOrNumber = None
    last_page: TextOrNumber = None


class Concept(Struct, gc=False):
    id: Text = None
    wikidata: Text = None
    display_name: Text = None
    level: int | None = None
    score: Amount = None


class Keyword(Struct, gc=False):
    display_name: Text = None
    keyword: Text = None  # until 2024


class Mesh(Struct, frozen=True, cache_hash=True, gc=False):
    descriptor_ui: Text = None
    descriptor_name: Text = None


class Award(Struct, gc=False):
    funder_display_name: Text = None
    funder_id: Text = None
    funder_award_id: TextOrNumber = None
    funder: Text = None  # in `grants`, until 2025
    award_id: TextOrNumber = None


class Work(Struct, gc=False):
    """A work, or another of OpenAlex's entities: one file may hold both."""

    id: Text = None
    doi: Text = None
    ids: Ids | None = None
    title: Text = None
    display_name: Text = None
    publication_year: int | None = None
    publication_date: Text = None
    language: Text = None
    type: Text = None
    type_crossref: Text = None
    primary_location: Location | None = None
    host_venue: HostVenue | None = None
    best_oa_location: OpenLocation | None = None
    open_access: OpenAccess | None = None
    authorships: list[Authorship] | None = None
    is_authors_truncated: bool | None = None
    biblio: Biblio | None = None
    abstract_inverted_index: Raw = Raw()
    topics: list[Topic] | None = None
    primary_topic: Topic | None = None
    concepts: list[Concept] | None = None
    keywords: list[Keyword | str] | None = None
    mesh: list[Mesh] | None = None
    sustainable_development_goals: list[Named] | None = None
    funders: list[Institution] | None = None
    awards: list[Award] | None = None
    grants: list[Award] | None = None
    referenced_works: list[str] | None = None
    datasets: list[str] | None = None
    versions: list[str] | None = None
    cited_by_count: Count = None
    fwci: Amount = None
    is_retracted: bool | None = None
    is_pulled: bool | None = None
    updated_date: Text = None
    error: Text = None  # what the API sends in place of a work

    # Of the other entities only
    orcid: Text = None
    ror: Text = None
    wikidata: Text = None
    country_code: Text = None
    lineage: tuple[str, ...] | None = None
    issn_l: Text = None
    issn: tuple[str, ...] | None = None
    abbreviated_title: Text = None
    host_organization: Text = None
    host_organization_name: Text = None
    level: int | None = None
    ancestors: list[Concept] | None = None
    subfield: Named | None = None
    field: Named | None = None
    domain: Named | None = None


class ScoredTopic(Topic, frozen=True):
    score: Amount = None


class FullLocation(Location):
    version: Text = None


class YearCount(Struct):
    year: int | None = None
    cited_by_count: Count = None


class Figures(Struct):
    value: Amount = None
    value_usd: Amount = None
    min: Amount = None
    max: Amount = None


class FullWork(Work):
    topics: list[ScoredTopic] | None = None  # type: ignore[assignment]
    related_works: list[str] | None = None
    counts_by_year: list[YearCount] | None = None
    locations: list[FullLocation] | None = None
    alternate_host_venues: list[HostVenue] | None = None
    apc_list: Figures | None = None
    apc_paid: Figures | None = None
    citation_normalized_percentile: Figures | None = None
    cited_by_percentile_year: Figures | None = None
