"""IEEE Xplore."""

from kg.model.records import Kind
from kg.read.databases.producer import Producer
from kg.read.standards.table.declaration import Table

_INDEX_TERMS = ("IEEE Terms", "INSPEC Controlled Terms", "INSPEC Non-Controlled Terms")
_TABLE = Table(
    "ieee-csv",
    own_headings=(
        *_INDEX_TERMS,
        "Date Added To Xplore",
        "Article Citation Count",
        "Patent Citation Count",
        "Document Identifier",
    ),
    columns={
        "key": "PDF Link",
        "title": "Document Title",
        "type": "Document Identifier",
        "authors": "Authors",
        "affiliations": "Author Affiliations",
        "publication_date": "Issue Date",
        "publication_year": "Publication Year",
        "venue": "Publication Title",
        "issn": "ISSN",
        "isbn": "ISBNs",
        "publisher": "Publisher",
        "volume": "Volume",
        "issue": "Issue",
        "first_page": "Start Page",
        "last_page": "End Page",
        "abstract": "Abstract",
        "keywords": "Author Keywords",
        "index_keywords": (*_INDEX_TERMS, "Mesh_Terms"),
        "funding": "Funding Information",
        "doi": "DOI",
        "cited_by_count": "Article Citation Count",
    },
    # A type starts with a publisher's name, as in "IEEE Conferences" or "Wiley-IEEE Press eBook Chapters".
    kinds={
        "* articles": Kind.JOURNAL_ARTICLE,
        "* books": Kind.BOOK,
        "* chapters": Kind.CHAPTER,
        "* conferences": Kind.CONFERENCE_PAPER,
        "* ebooks": Kind.BOOK,
        "* journals": Kind.JOURNAL_ARTICLE,
        "* magazines": Kind.JOURNAL_ARTICLE,
        "* standards": Kind.STANDARD,
    },
    without={"keywords": r"\bINDEX TERMS "},
    only={"key": r"arnumber=(\d+)"},
    accession="ieee",
    address="https://ieeexplore.ieee.org/document/{}",
    leaves_uncited_blank=True,
    takes_plain_headings=True,
)
PRODUCERS = [Producer("IEEE Xplore", called=r"ieee xplore", table=_TABLE)]
