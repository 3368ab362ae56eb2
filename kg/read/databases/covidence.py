"""Covidence's CSV of references. Its notes and tags are the reviewers' own, and are never taken."""

from kg.model.records import Kind
from kg.read.databases.producer import Producer
from kg.read.standards.table.declaration import Table

_TABLE = Table(
    "covidence-csv",
    own_headings=("Covidence #",),
    columns={
        "key": "Accession Number",
        "title": "Title",
        "authors": "Authors",
        "publication_year": "Published Year",
        "month": "Published Month",
        "venue": "Journal",
        "volume": "Volume",
        "issue": "Issue",
        "pages": "Pages",
        "abstract": "Abstract",
        "doi": "DOI",
    },
    takes_usual_headings=True,
    usual_kind=Kind.JOURNAL_ARTICLE,
    without={"doi": r" +[A-Z][A-Z0-9] +- .*"},  # the next line of the RIS that was imported
)
PRODUCERS = [Producer(table=_TABLE)]
