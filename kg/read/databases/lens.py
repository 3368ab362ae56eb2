"""Lens's scholarly works."""

from kg.model.records import Kind
from kg.read.databases.producer import Producer
from kg.read.fields.kinds import CROSSREF_KINDS
from kg.read.standards.table.declaration import Table

_TABLE = Table(
    "lens-csv",
    own_headings=("Lens ID", "Citing Works Count", "Citing Patents Count", "Open Access Colour", "Source URLs"),
    columns={
        "key": "Lens ID",
        "title": "Title",
        "type": "Publication Type",
        "authors": "Author/s",
        "publication_date": "Date Published",
        "publication_year": "Publication Year",
        "venue": "Source Title",
        "issn": "ISSNs",
        "publisher": "Publisher",
        "volume": "Volume",
        "issue": "Issue Number",
        "first_page": "Start Page",
        "last_page": "End Page",
        "abstract": "Abstract",
        "keywords": "Keywords",
        "index_keywords": ("MeSH Terms", "Fields of Study"),
        "funding": "Funding",
        "doi": "DOI",
        "pmid": "PMID",
        "pmcid": "PMCID",
        "mag": "Microsoft Academic ID",
        "urls": ("Source URLs", "External URL"),
        "cited_by_count": "Citing Works Count",
        "cited_keys": "References",
        "open_access": "Is Open Access",
        "oa_status": "Open Access Colour",
    },
    kinds={name.replace("-", " "): kind for name, kind in CROSSREF_KINDS.items()}
    | {
        "conference proceedings": Kind.PROCEEDINGS,
        "conference proceedings article": Kind.CONFERENCE_PAPER,
        "editorial": Kind.EDITORIAL,
        "letter": Kind.LETTER,
        "news": Kind.ARTICLE,
        "preprint": Kind.PREPRINT,
        "review": Kind.REVIEW,
    },
    without={"authors": r"(?:^|(?<=; ))null (?=\S)"},  # in the place of a missing given name
    only={"key": r"((?:\d{3}-){4}\d\d[\dX])"},
    accession="lens",
    takes_plain_headings=True,
)
PRODUCERS = [Producer("Lens", called=r"^(?:the )?lens\b", address=r"//(?:www\.)?lens\.org/", table=_TABLE)]
