"""PubMed's CSV, in which the volume, issue, pages and date stand only within a citation."""

import re

from kg.model.problems import Log
from kg.model.records import Kind, Organization, Record
from kg.read.fields import names
from kg.read.fields.titles import without_medline_marks
from kg.read.fields.venues import Venue
from kg.read.readers.table import TableReader
from kg.read.standards import table as works
from kg.read.syntax.tables.cells import Cells
from kg.values import dates, pages
from kg.values.text import plain

READER = TableReader(__name__)

_DATE = r"(?P<date>(?:1[6-9]|20)\d\d\b[^;:.]{0,30})"
# "BMC Genet. 2010 Oct 12;11(2):91-9. doi: ..."
_IN_JOURNAL = re.compile(
    rf"(?P<journal>.{{1,300}}?)\. {_DATE}(?:;(?P<volume>[^(:]*?)(?:\((?P<issue>[^:]*)\))?)?"
    r"(?::(?P<pages>.*?))?\.(?: |$)"
)
# "Washington (DC): The Institute; 2018 Mar."
_IMPRINT = re.compile(rf"(?:^|\. )(?P<place>[^.:]{{1,80}}): (?P<publisher>[^;:]{{1,200}}); {_DATE}")
_PERSON = re.compile(r"(.+?) ([^\W\d_]{1,4})(?: (Jr|Sr|2nd|3rd|\dth|II|III|IV))?")


def convert(cells: Cells, full: bool, log: Log) -> Record | None:
    record = Record(format="pubmed-csv", source="PubMed")
    venue = works.begin(cells, record, {}, log)
    record.key, record.title = record.pmid, without_medline_marks(record.title)
    first_author, listed = cells.line("first_author"), plain(cells.listed("authors", ","))
    for name in filter(None, (listed.removesuffix(".") or first_author).split("; ")):
        _add_authors(record, name)
    record.authors_incomplete |= "authors" in cells.is_cut or bool(first_author and not listed)
    _add_citation(cells.line("citation"), record, venue)
    return works.finish(record, venue, log)


def _add_authors(record: Record, text: str) -> None:
    """People stand between commas, and a group, whose name may hold commas, after a semicolon."""
    text, others = names.OTHERS.subn("", text)
    record.authors_incomplete |= bool(others)
    group: list[str] = []
    for part in text.split(", "):
        person = _PERSON.fullmatch(part)
        # The initial of a particle is in lower case, as in "Boer Ad".
        if person and (person[2].isupper() or len(person[2]) == 2) and not names.ORGANIZATION.search(part):
            record.authors += (
                names.contributor(names.person(" ".join(filter(str.isupper, person[2])), person[1], person[3] or "")),
            )
        elif not names.NOBODY.fullmatch(part):
            group.append(part)
    if name := ", ".join(group):
        record.authors += (names.contributor((name, "", "", " " in name)),)


def _add_citation(citation: str, record: Record, venue: Venue) -> None:
    is_part = "In: " in citation
    if found := _IMPRINT.search(citation):
        record.kind = Kind.CHAPTER if is_part else Kind.BOOK
        record.place, record.publisher = found["place"], Organization(found["publisher"])
    elif found := _IN_JOURNAL.match(citation):
        record.kind = Kind.JOURNAL_ARTICLE
        venue.title = venue.title or found["journal"]
        venue.volume, venue.issue = (found["volume"] or "").strip(), found["issue"] or ""
        record.first_page, record.last_page, record.page_range = pages.first_range(found["pages"] or "")
    elif venue.title:
        record.kind = Kind.BOOK if venue.title == record.title else Kind.JOURNAL_ARTICLE
    if found and (date := dates.from_text(found["date"])).startswith(record.date):
        record.date = date
