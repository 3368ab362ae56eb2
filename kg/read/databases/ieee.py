"""IEEE Xplore's CSV."""

import re

from kg.model.problems import Log
from kg.model.records import Funding, Kind, Organization, Record
from kg.read.readers.table import TableReader
from kg.read.standards import table as works
from kg.read.syntax.tables.cells import Cells
from kg.values import keywords
from kg.values.text import plain

READER = TableReader(__name__)

# A type is a publisher's name and then one of these, as in "IEEE Conferences" or "Wiley-IEEE Press eBook Chapters".
_KINDS_BY_LAST_WORD = {
    "articles": Kind.JOURNAL_ARTICLE,
    "books": Kind.BOOK,
    "chapters": Kind.CHAPTER,
    "conferences": Kind.CONFERENCE_PAPER,
    "ebooks": Kind.BOOK,
    "journals": Kind.JOURNAL_ARTICLE,
    "magazines": Kind.JOURNAL_ARTICLE,
    "standards": Kind.STANDARD,
}
_DOCUMENT_NUMBER = re.compile(r"arnumber=(\d+)")
_GRANT = re.compile(r"(.*?)\(grant numbers?:(.*)\)")


def convert(cells: Cells, full: bool, log: Log) -> Record | None:
    record = Record(format="ieee-csv", source="IEEE Xplore")
    written_type = cells.unread.get("type", "").lower()
    kinds = {written_type: _KINDS_BY_LAST_WORD.get(written_type.rpartition(" ")[2], Kind.OTHER)}
    venue = works.begin(cells, record, kinds, log)
    if number := _DOCUMENT_NUMBER.search(cells.line("pdf_link")):
        record.key, record.accessions = number[1], (f"ieee:{number[1]}",)
        record.urls = (f"https://ieeexplore.ieee.org/document/{number[1]}",)
    record.keywords = keywords.distinct(word.removeprefix("INDEX TERMS ") for word in record.keywords)
    record.index_keywords = works.terms(
        cells, "ieee_terms", "inspec_controlled_terms", "inspec_non_controlled_terms", "mesh_terms"
    )
    record.funding = tuple(grant for each in record.funding for grant in _grants(each.funder.name))
    record.authors, record.authors_incomplete = works.people(cells, "authors")
    _add_affiliations(cells, record, log)
    return works.finish(record, venue, log)


def _grants(text: str) -> list[Funding]:
    name, numbers = found.groups() if (found := _GRANT.fullmatch(text)) else (text, "")
    return [Funding(Organization(name.strip()), number.strip()) for number in numbers.split(",") if name.strip()]


def _add_affiliations(cells: Cells, record: Record, log: Log) -> None:
    """There is one address for each author, in their order, and "NA" for an author who has none."""
    addresses = [address.strip() for address in plain(cells.listed("author_affiliations")).split(";")]
    if len(addresses) == len(record.authors):
        for author, address in zip(record.authors, addresses, strict=True):
            author.affiliations = () if address in ("", "NA") else (address,)
    elif any(addresses) and record.authors:
        counts = f"there are {len(addresses)} affiliations for {len(record.authors)} authors"
        log.warn("misaligned-columns", f"{counts}, so the affiliations were left out")
