"""EBSCOhost, a platform for CINAHL and many other databases."""

import re

from kg.model.problems import Log
from kg.model.records import Kind, Record
from kg.read.databases.producer import Producer
from kg.read.fields import names
from kg.read.fields.draft import Draft
from kg.read.standards.ris.record import read_ris
from kg.read.standards.table import usual
from kg.read.standards.table.declaration import Table
from kg.read.standards.table.record import read_row
from kg.read.syntax.tables.cells import Cells
from kg.read.syntax.tagged import Fields
from kg.values import keywords
from kg.values.text import plain

_KEYWORD = re.compile(r"Author-Supplied Keyword: ([^;]+)")
_AUTHOR = re.compile(r"(?<=; )([^;:\d]++)(\d[\d,]*+)(?=;)")
_ADDRESS = re.compile(r"(?:^|; )(\d{1,4}) ?: ")
_NEXT_LABEL = re.compile(r"; (?:Issue|Source) Info:")
# In a formula, which no spreadsheet has touched. Newer exports fill up what they do not know with 01.
_AMERICAN_DATE = re.compile(r'="(\d\d?)/(\d\d?)/(\d{4})"')
_PADDED_DATE = re.compile(r"(\d{4})(?:01|(\d\d))01")
_KINDS = usual.KINDS | {
    "book article": Kind.CHAPTER,
    "dissertation/thesis": Kind.THESIS,
    "ebook": Kind.BOOK,
    "mgzn": Kind.ARTICLE,
    "news": Kind.ARTICLE,
}


def _from_ris(fields: Fields, log: Log) -> Draft:
    draft = read_ris(fields, log)
    for note in map(plain, fields.unread.get("N1", ())):
        if note.startswith("Accession Number:"):
            _add_note(note, draft.record)
    return draft


def _add_note(note: str, record: Record) -> None:
    """It goes "...; King, Ada 1,2; Affiliations: 1: Address; 2: Address; Issue Info: ...", and labels each keyword."""
    people, _, rest = note.partition(" Affiliations: ")
    _, *numbered = _ADDRESS.split(_NEXT_LABEL.split(rest)[0])
    addresses = dict(zip(numbered[::2], numbered[1::2], strict=True))
    for name, numbers in _AUTHOR.findall(people):
        if author := names.only_fit(name.strip(), record.authors):
            own = (addresses[number].replace(",,", ",") for number in numbers.split(",") if number in addresses)
            author.affiliations = tuple(own) or author.affiliations
    if "Term: " in note or _KEYWORD.search(note):
        listed, record.keywords = record.keywords, keywords.distinct(_KEYWORD.findall(note))
        authors_own = {word.casefold() for word in record.keywords}
        record.index_keywords = tuple(word for word in listed if word.casefold() not in authors_own)


def _from_row(cells: Cells, full: bool) -> Draft:
    written = cells.unread.get("publication_date", "")
    if american := _AMERICAN_DATE.fullmatch(written):
        cells.unread["publication_date"] = american.expand(r"\3-\1-\2")
    elif padded := _PADDED_DATE.fullmatch(written):
        cells.unread["publication_date"] = "-".join(filter(None, padded.groups()))
    # The classic table has only the type of document.
    if (document_type := cells.unread.get("document_type", "")).lower() in _KINDS:
        cells.unread.setdefault("type", document_type)
    draft = read_row(cells, _TABLE)
    record = draft.record
    # Its RIS works out the last page in the same way.
    if record.kind is not Kind.BOOK:
        if record.page_count and record.first_page.isdecimal() and not record.last_page:
            record.last_page = str(int(record.first_page) + record.page_count - 1)
        record.page_count = None
    return draft


# The first heading of each pair is that of the classic site, and the second that of the site since 2024.
_TABLE = Table(
    "ebsco-csv",
    own_headings=("PLink", "longDBName", "shortDBName", "isiType"),
    own_together=("Article Title", "Journal Title", "Doctype"),
    columns={
        "key": ("Accession Number", "accessionNumber", "an"),
        "title": ("Article Title", "title"),
        "type": ("isiType", "pubType", "pubTypes"),
        "document_type": ("Doctype", "docTypes"),
        "authors": ("Author", "authors", "contributors"),
        "publication_date": ("Publication Date", "publicationDate"),
        "venue": ("Journal Title", "source"),
        "series": "seriesTitle",
        "issn": ("ISSN", "issns"),
        "isbn": ("ISBN", "isbns"),
        "publisher": "Publisher",
        "place": ("publisherLocation", "publisherLocations"),
        "volume": "Volume",
        "issue": "Issue",
        "edition": "bookEdition",
        "first_page": ("First Page", "pageStart"),
        "last_page": "pageEnd",
        "page_count": ("Page Count", "pageCount"),
        "abstract": "Abstract",
        "keywords": "Keywords",
        "index_keywords": "Subjects",
        "language": "language",
        "doi": "DOI",
        "pmid": "pmid",
        "pmcid": "pubMedCentralId",
        "urls": "PLink",
    },
    takes_usual_headings=True,
    kinds=_KINDS,
    usual_kind=Kind.JOURNAL_ARTICLE,
    without={"type": r" ;.*"},  # Of several types, the first is the closest.
    only={"pmid": r"^(?:NLM)?([\d,.]+)$"},  # The column also holds EBSCO's own numbers.
    convert=_from_row,
)
PRODUCERS = [
    Producer(
        "EBSCOhost",
        called=r"ebscohost",
        address=r"search[.-]ebscohost[.-]com",
        table=_TABLE,
        from_ris=_from_ris,
        marks_titles=True,
    )
]
