"""CNKI, the China National Knowledge Infrastructure, as a table or as EndNote, RefWorks or NoteExpress."""

import re

from kg.model.problems import Log
from kg.model.records import Kind, Organization
from kg.read.databases.producer import Producer
from kg.read.fields import name_cells
from kg.read.fields.draft import Draft
from kg.read.standards.ris.record import read_ris
from kg.read.standards.table.declaration import Table
from kg.read.standards.table.record import read_row
from kg.read.syntax.tables.cells import Cells
from kg.read.syntax.tagged import Fields
from kg.values import keywords
from kg.values.text import plain

_BETWEEN_ADDRESSES = re.compile(r"(?:^|[;；])\s*(?:\d\d?\.)?")
_MARKS = re.compile(r"^(?:Abstract\(#br\)|正(?= )|<正>)|\(#br\)")  # a heading, the mark of an excerpt, and a line break
_THESES = (Kind.DOCTORAL_THESIS, Kind.MASTERS_THESIS)


def _from_ris(fields: Fields, log: Log) -> Draft:
    addresses = plain(";".join(fields.take("AD")))
    if "AB" in fields.unread:
        fields.unread["AB"] = [_MARKS.sub(" ", text) for text in fields.unread["AB"]]
    fields.take("A4")  # a conference's organiser or a patent's owner, but no translator
    # Foreign names stand on one line too, with nothing but commas between them in older exports.
    authors = [("AU", name) for line in fields.unread.get("AU", ()) for name in name_cells.divided(plain(line))]
    fields.in_order = [field for field in fields.in_order if field[0] != "AU"] + authors
    draft = read_ris(fields, log)
    if draft.record.kind is Kind.CONFERENCE_PAPER and (venue := draft.venue):
        venue.title, venue.series = venue.series or venue.title, ""  # The third title is that of the proceedings.
    return _completed(draft, addresses)


def _from_row(cells: Cells, full: bool) -> Draft:
    if "abstract" in cells.unread:
        cells.unread["abstract"] = _MARKS.sub(" ", cells.unread["abstract"])
    draft = read_row(cells, _TABLE)
    if draft.record.kind in _THESES and (venue := draft.venue) and venue.title:
        draft.record.publisher, venue.title = Organization(venue.title), ""  # the university
    return _completed(draft, cells.line("addresses"))


def _completed(draft: Draft, listed: str) -> Draft:
    """The addresses are those of all the authors, in one list."""
    record, addresses = draft.record, keywords.distinct(_BETWEEN_ADDRESSES.split(listed))
    if len(addresses) == 1 or len(record.authors) == 1:
        for author in record.authors:
            author.affiliations = addresses
    else:
        record.organizations = tuple(map(Organization, addresses))
    is_count = record.kind in _THESES or (record.kind is Kind.CONFERENCE_PAPER and len(record.first_page) < 3)
    if is_count and record.first_page.isdecimal() and not record.last_page:
        record.page_count, record.first_page = int(record.first_page[:9]), ""
    return draft


_TABLE = Table(
    "cnki-csv",
    own_headings=("SrcDatabase-来源库", "Title-题名"),
    columns={
        "title": "Title-题名",
        "type": "SrcDatabase-来源库",
        "authors": "Author-作者",
        "addresses": "Organ-单位",
        "publication_date": "PubTime-发表时间",
        "publication_year": "Year-年",
        "venue": "Source-文献来源",
        "issn": "ISSN-国际标准刊号",
        "volume": "Volume-卷",
        "issue": "Period-期",
        "pages": "PageCount-页码",
        "abstract": "Summary-摘要",
        "keywords": "Keyword-关键词",
        "doi": "DOI-DOI",
        "urls": "URL-网址",
    },
    takes_usual_headings=True,
    kinds={
        "*期刊": Kind.JOURNAL_ARTICLE,
        "*辑刊": Kind.JOURNAL_ARTICLE,
        "*会议": Kind.CONFERENCE_PAPER,
        "*专利": Kind.PATENT,
        "博士": Kind.DOCTORAL_THESIS,
        "硕士": Kind.MASTERS_THESIS,
        "报纸": Kind.ARTICLE,
    },
    separators={"authors": name_cells.divided, "keywords": keywords.split},
    convert=_from_row,
)
PRODUCERS = [Producer("CNKI", called=r"\bcnki\b", from_ris=_from_ris, table=_TABLE)]
