"""ProQuest, a platform for many databases. Its table is the export that it calls XLS."""

from kg.model.records import Kind
from kg.read.databases.producer import Producer
from kg.read.fields.draft import Draft
from kg.read.fields.kinds import PREPRINT_SERVER
from kg.read.fields.name_cells import given_odds
from kg.read.standards.table.declaration import Table
from kg.read.standards.table.record import read_row
from kg.read.syntax.tables.cells import Cells

_LISTS = ("affiliations", "keywords", "index_keywords", "categories")


def _names(text: str) -> list[str]:
    """Some names have lost their comma, as in "Roe Caroline", and others were never inverted."""
    listed = [name.split() for name in text.split(";")]
    return [(", " if _lost_its_comma(words) else " ").join(words) for words in listed]


def _lost_its_comma(words: list[str]) -> bool:
    return len(words) == 2 and all(map(str.isalpha, words)) and given_odds(words[1]) >= given_odds(words[0])


def _from_row(cells: Cells, full: bool) -> Draft:
    """The type is that of the source, so a chapter has "Books", and all of arXiv "Working Papers"."""
    draft = read_row(cells, _TABLE)
    record = draft.record
    if record.kind is Kind.BOOK and "book chapter" in map(str.lower, draft.document_types):
        record.kind = Kind.CHAPTER
    elif record.kind is Kind.REPORT and draft.venue and PREPRINT_SERVER.match(draft.venue.title):
        record.kind = Kind.PREPRINT
    return draft


_TABLE = Table(
    "proquest-csv",
    own_headings=("StoreId", "FindACopy", "digitalObjectIdentifier", "subjectTerms"),
    own_together=("pubtitle", "pubdate", "ArticleType"),
    columns={
        "key": "StoreId",
        "title": "Title",
        "other_titles": ("AlternateTitle", "originalTitle"),
        "type": "ArticleType",
        "document_type": "documentType",
        "genre": "degree",
        "authors": "Authors",
        "affiliations": "AuthorAffiliation",
        "publication_date": "pubdate",
        "publication_year": "year",
        "venue": "pubtitle",
        "issn": ("issn", "elecIssn"),
        "isbn": "isbn",
        "publisher": "publisher",
        "place": "placeOfPublication",
        "volume": "volume",
        "issue": "issue",
        "pages": "pages",
        "first_page": "startPage",
        "abstract": "Abstract",
        "keywords": ("identifierKeywords", "subjects"),
        "index_keywords": "subjectTerms",
        "categories": "classification",
        "language": "language",
        "rights": "copyright",
        "doi": "digitalObjectIdentifier",
        "urls": "URL",
    },
    takes_usual_headings=True,
    kinds={
        "* journals": Kind.JOURNAL_ARTICLE,
        "* websites": Kind.WEB_CONTENT,
        "books": Kind.BOOK,
        "conference papers & proceedings": Kind.CONFERENCE_PAPER,
        "dissertations & theses": Kind.THESIS,
        "historical newspapers": Kind.ARTICLE,
        "magazines": Kind.ARTICLE,
        "newspapers": Kind.ARTICLE,
        "reports": Kind.REPORT,
        "trade journals": Kind.ARTICLE,
        "wire feeds": Kind.ARTICLE,
        "working papers": Kind.REPORT,
    },
    separators={"authors": _names, **dict.fromkeys(_LISTS, " , |;")},
    without={
        "affiliations": r" \((?:GRID|ISNI|ROR):[^()]*\)",
        "categories": r"(?:^|(?<= , ))\d+:? ",
        # The database stands in the place of a thesis's venue.
        "venue": r"^(?:ProQuest Dissertations (?:and|&) Theses|PQDT - ).*",
    },
    only={"key": r"(\d[\d,. ]*)"},
    accession="proquest",
    # The file's own link leads through the user's library.
    address="https://www.proquest.com/docview/{}",
    convert=_from_row,
)
PRODUCERS = [Producer("ProQuest", called=r"proquest", address=r"proquest\.com/\S*docview/", table=_TABLE)]
