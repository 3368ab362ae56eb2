"""The one shape that every reader produces.

Text is already clean (`kg.values.text`), identifiers are in their normal form (`kg.values.identifiers`),
and an empty value means "not given".
"""

from enum import StrEnum
from typing import Annotated, NewType

from msgspec import Struct, msgpack

from kg.model.plain import Plain, plain_fields
from kg.values import languages
from kg.values.names import name_key


class Kind(StrEnum):
    """What a publication or a venue is. The values are FaBiO's names for these things."""

    ABSTRACT = "Abstract"
    ARTICLE = "Article"
    BACHELORS_THESIS = "BachelorsThesis"
    BOOK = "Book"
    BOOK_SERIES = "BookSeries"
    BOOK_SET = "BookSet"
    CHAPTER = "BookChapter"
    COLLECTION = "ExpressionCollection"
    COMMENT = "Comment"
    CONFERENCE_PAPER = "ConferencePaper"
    DATABASE = "Database"
    DATASET = "DataFile"
    DOCTORAL_THESIS = "DoctoralThesis"
    EDITORIAL = "Editorial"
    ENTRY = "Entry"  # in a register, as of clinical trials
    JOURNAL = "Journal"
    JOURNAL_ARTICLE = "JournalArticle"
    JOURNAL_ISSUE = "JournalIssue"
    JOURNAL_VOLUME = "JournalVolume"
    LETTER = "Letter"
    MANUAL = "InstructionManual"
    MANUSCRIPT = "Manuscript"
    MASTERS_THESIS = "MastersThesis"
    OTHER = "Expression"
    PATENT = "PatentDocument"
    PERIODICAL_ISSUE = "PeriodicalIssue"
    PREPRINT = "Preprint"
    PROCEEDINGS = "ConferenceProceedings"
    REFERENCE_BOOK = "ReferenceBook"
    REFERENCE_ENTRY = "ReferenceEntry"
    REPORT = "ReportDocument"
    REPOSITORY = "Repository"
    RETRACTION = "RetractionNotice"
    REVIEW = "ReviewArticle"
    SERIES = "Series"
    SOFTWARE = "ComputerProgram"
    STANDARD = "SpecificationDocument"
    SUPPLEMENT = "SupplementaryInformationFile"
    THESIS = "Thesis"
    WEB_CONTENT = "WebContent"


# Venues that appear once, unlike a journal, and that the input may hold as publications in their own right
VOLUME_KINDS = frozenset({Kind.BOOK, Kind.BOOK_SET, Kind.PROCEEDINGS, Kind.REFERENCE_BOOK})
PART_KINDS = frozenset({Kind.CHAPTER, Kind.CONFERENCE_PAPER, Kind.REFERENCE_ENTRY})

DATABASE_SEPARATOR = "; "  # A record from one of bibkg's own exports may have come from several databases.


# A record mentions dozens of shared things. Each travels as one value, which is far cheaper to spill and compare.
PackedOrganization = NewType("PackedOrganization", bytes)
PackedSubject = NewType("PackedSubject", bytes)


class Organization(Struct, frozen=True, cache_hash=True, array_like=True, gc=False):
    """An institution, funder, publisher or corporate author."""

    name: str = ""
    ror: str = ""  # IRI
    openalex: str = ""  # IRI
    country: str = ""
    type: str = ""
    ancestors: tuple[str, ...] = ()  # OpenAlex IRIs
    funder_id: str = ""  # in the Funder Registry, in digits
    from_address: bool = False  # Resolving has found it there. No record holds such a one.

    def pack(self) -> PackedOrganization:
        return PackedOrganization(msgpack.encode(self))


class Subject(Struct, frozen=True, cache_hash=True, array_like=True, gc=False):
    """A Wikidata concept, an OpenAlex topic, a MeSH heading or a development goal."""

    iri: str
    label: str
    scheme: str  # "wikidata", "topics", "mesh" or "sdg"
    match: str = ""  # the same concept's IRI at OpenAlex
    broader: "Subject | None" = None

    def pack(self) -> PackedSubject:
        return PackedSubject(msgpack.encode(self))


unpack_organization = msgpack.Decoder(Organization).decode
unpack_subject = msgpack.Decoder(Subject).decode


class Funding(Struct, frozen=True, array_like=True, gc=False):
    funder: Organization
    number: str = ""


class Contributor(Struct, array_like=True, gc=False):
    """One place in a list of authors, editors or translators."""

    name: str  # as printed; in reading order where the format marks the parts
    given: str = ""
    family: str = ""
    orcid: str = ""  # bare
    openalex: str = ""  # IRI
    profile_name: str = ""  # the name on the profile that those identifiers belong to
    organizations: tuple[PackedOrganization, ...] = ()
    affiliations: tuple[str, ...] = ()
    corresponding: bool = False
    corporate: bool = False
    scopus: str = ""  # Scopus's author id, in digits

    @property
    def name_key(self) -> str:
        return name_key(self.name, self.given, self.family)


class Location(Struct, array_like=True, gc=False):
    """One place where a work can be found."""

    host: str  # OpenAlex IRI
    host_name: str
    landing_page: str
    pdf: str
    version: str
    license: str  # IRI


class Details(Struct, array_like=True, gc=False):
    """What only a full build keeps."""

    scores: dict[str, float]  # by the subject's IRI
    citations_by_year: dict[int, int]
    locations: list[Location]
    list_charge: float | None  # US dollars
    paid_charge: float | None
    percentile: float | None
    year_percentiles: tuple[float | None, float | None]


class Record(Struct, array_like=True, gc=False):
    """One input record, or a venue as a record describes it.

    A venue is a record with no `format`, reached through `container`: a paper's proceedings, a chapter's book,
    that book's series. Proceedings and books carry the year (as `date`), `editors`, `isbns`, `volume` and `publisher`
    that the entry gives for them, and their own `key` or `dblp` where the entry names it. Journals and series
    carry no year.

    A field with a `Plain` annotation reaches the graph by that declaration alone.
    """

    kind: Kind = Kind.OTHER
    title: str = ""

    # The record itself
    format: str = ""  # "openalex", "bibtex", ...
    key: str = ""  # citation key, or its id at its database
    other_keys: tuple[str, ...] = ()
    original_types: tuple[str, ...] = ()
    modified: str = ""  # an xsd:dateTime
    database: str = ""  # the one that it came from, by its usual name: "Scopus", "Web of Science", "PubMed"

    # Identifiers
    doi: Annotated[str, Plain("prism:doi")] = ""  # bare
    openalex: str = ""  # IRI
    dblp: str = ""  # IRI
    pmid: Annotated[str, Plain("fabio:hasPubMedId")] = ""
    pmcid: Annotated[str, Plain("fabio:hasPubMedCentralId")] = ""
    arxiv: Annotated[str, Plain("fabio:hasArXivId")] = ""
    mag: str = ""
    wikidata: str = ""  # IRI
    earlier_iri: str = ""  # For a record from one of bibkg's exports, its IRI in the graph that was exported
    export: str = ""  # the checksum of that export, if nobody has changed the file
    export_id: str = ""  # the lasting id that the export gave its work
    accessions: tuple[str, ...] = ()  # numbers in databases, which link: "wos:000123", "scopus:2-s2.0-85"
    isbns: tuple[str, ...] = ()
    issns: tuple[str, ...] = ()
    issn_l: Annotated[str, Plain("fabio:hasIssnL")] = ""

    # People
    authors: tuple[Contributor, ...] = ()
    authors_incomplete: bool = False
    editors: tuple[Contributor, ...] = ()
    translators: tuple[Contributor, ...] = ()
    publisher: Organization | None = None
    organizations: tuple[Organization, ...] = ()  # other contributing bodies
    funding: tuple[Funding, ...] = ()
    addresses: tuple[str, ...] = ()  # those of its authors that are tied to none of them
    unified_names: tuple[str, ...] = ()  # a database's own names for the organisations in all its addresses

    # Where and when
    date: str = ""  # YYYY, YYYY-MM or YYYY-MM-DD
    container: "Record | None" = None
    volume: Annotated[str, Plain("prism:volume")] = ""
    issue: Annotated[str, Plain("prism:issueIdentifier")] = ""
    first_page: Annotated[str, Plain("prism:startingPage")] = ""
    last_page: Annotated[str, Plain("prism:endingPage")] = ""
    page_range: Annotated[str, Plain("prism:pageRange")] = ""  # only when the pages are not a single range
    article_number: Annotated[
        str,
        Plain(
            "fabio:hasElectronicArticleIdentifier",
            bibtex=("eid", "articleno", "article-number", "art_number"),
            ris=("C7",),
            heading="Article number",
        ),
    ] = ""
    sequence: Annotated[str, Plain("fabio:hasSequenceIdentifier")] = ""  # a chapter's or report's number
    patent_number: Annotated[str, Plain("fabio:hasPatentNumber")] = ""
    edition: Annotated[str, Plain("prism:edition")] = ""
    version: Annotated[
        str, Plain("prism:versionIdentifier", bibtex=("version",), csl=("version",), is_exported=False)
    ] = ""
    page_count: Annotated[int | None, Plain("fabio:hasPageCount")] = None
    volume_count: Annotated[int | None, Plain("fabio:hasVolumeCount")] = None
    place: str = ""
    is_named_after_meeting: bool = False  # for proceedings whose own title the record does not give

    # Content
    subtitle: Annotated[str, Plain("fabio:hasSubtitle", bibtex=("subtitle",), is_exported=False)] = ""
    short_title: Annotated[
        str,
        Plain(
            "fabio:hasShortTitle",
            bibtex=("shorttitle",),
            ris=("ST",),
            csl=("title-short", "shortTitle"),
            is_exported=False,
        ),
    ] = ""
    other_titles: Annotated[tuple[str, ...], Plain("dcterms:alternative")] = ()
    abstract: Annotated[
        str, Plain("dcterms:abstract", bibtex=("abstract",), ris=("AB",), csl=("abstract",), heading="Abstract")
    ] = ""
    language: Annotated[
        str,
        Plain(
            "dc:language",
            bibtex=("language", "langid"),
            ris=("LA",),
            csl=("language",),
            heading="Language",
            normalize=languages.code,
        ),
    ] = ""
    notes: Annotated[tuple[str, ...], Plain("dcterms:description")] = ()
    # The authors', or any whose origin the format does not tell
    keywords: Annotated[tuple[str, ...], Plain("prism:keyword")] = ()
    index_keywords: Annotated[tuple[str, ...], Plain("kg:indexKeyword")] = ()  # those that a database added
    categories: Annotated[
        tuple[str, ...], Plain("kg:category", bibtex=("subject-categories",), heading="Subject categories")
    ] = ()
    subjects: tuple[PackedSubject, ...] = ()
    topics: tuple[PackedSubject, ...] = ()
    primary_topic: str = ""  # the IRI of one of the topics

    # Access
    urls: Annotated[tuple[str, ...], Plain("fabio:hasURL", "xsd:anyURI")] = ()
    license: str = ""  # IRI
    rights: Annotated[str, Plain("dc:rights", bibtex=("copyright", "rights"), csl=("license",), is_exported=False)] = ""
    open_access: bool | None = None
    oa_status: Annotated[str, Plain("kg:oaStatus")] = ""
    oa_urls: Annotated[tuple[str, ...], Plain("kg:oaUrl", "xsd:anyURI")] = ()

    # Other works, each by the IRI of its DOI or OpenAlex id, between spaces
    references: str = ""
    related: str = ""
    versions: str = ""
    citations: tuple[str, ...] = ()  # the cited references as text, one each, in whatever style the format has

    cited_by_count: Annotated[int | None, Plain("kg:citedByCount")] = None
    fwci: float | None = None
    retracted: bool | None = None
    details: Details | None = None

    @property
    def is_venue(self) -> bool:
        """Whether records only name it, as their journal, book or series. Such a one has no format."""
        return not self.format

    def contributors(self) -> tuple[Contributor, ...]:
        """Everybody, in the order that positions within a record count."""
        return self.authors + self.editors + self.translators

    def reference_count(self) -> int:
        return self.references.count(" ") + bool(self.references)

    def targets(self) -> str:
        """All the works that it points at, in the order that positions among them count."""
        if self.related or self.versions:
            return " ".join(filter(None, (self.references, self.related, self.versions)))
        return self.references


PLAIN_FIELDS = plain_fields(Record)


class Entity(Struct, array_like=True, gc=False):
    """What OpenAlex says of an author, institution, source or subject. It adds to the works that mention it."""

    openalex: str  # IRI
    modified: str = ""
    merged_into: str = ""  # when set, this is only a redirect
    is_deleted: bool = False  # a work that OpenAlex has withdrawn, as of `modified`
    name: str = ""
    wikidata: str = ""  # IRI
    orcid: str = ""
    organization: Organization | None = None
    venue: Record | None = None
    subject: Subject | None = None
    parents: tuple[Subject, ...] = ()  # of a concept
