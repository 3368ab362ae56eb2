"""Where a work appeared, and which of the entry's fields describe that place and not the work."""

from collections.abc import Callable
from functools import lru_cache

from kg.model.problems import Log, quoted
from kg.model.records import VOLUME_KINDS, Kind, Record
from kg.read.fields.kinds import PREPRINT_SERVER
from kg.read.fields.venues import WHOLES, journal_issue, preprint_server, without_issn
from kg.read.standards.bibtex.names import contributors
from kg.read.syntax.bibtex import journals
from kg.read.syntax.bibtex.entry import Entry
from kg.values import identifiers, tex
from kg.values.text import clean

_ARTICLES = (Kind.JOURNAL_ARTICLE, Kind.ARTICLE)
_EDITING_ROLES = ("editor", "compiler", "founder", "continuator", "redactor", "reviser", "organizer")


def add_venue(entry: Entry, record: Record, log: Log) -> None:
    fields = entry.fields
    has_journal = "journal" in fields or "journaltitle" in fields
    if record.kind in WHOLES or ("booktitle" in fields and record.kind not in VOLUME_KINDS and not has_journal):
        record.container = _whole(entry, record, log)
    elif has_journal and record.kind not in VOLUME_KINDS:
        record.container = _journal(entry, record, log)
    elif record.kind in _ARTICLES and "issn" in fields:
        issns = _issns(entry, log)
        record.container = Record(Kind.JOURNAL, issns=issns) if issns else None
    _describe_book(entry, record, log)
    if number := entry.text("number", "issue"):
        if record.kind is Kind.PATENT:
            record.patent_number = number
        elif record.kind in (*_ARTICLES, Kind.PERIODICAL_ISSUE) or (has_journal and record.kind not in VOLUME_KINDS):
            record.issue = journal_issue(number)
        else:
            record.sequence = number
    if "chapter" in fields:
        record.sequence = entry.text("chapter")


def _journal(entry: Entry, record: Record, log: Log) -> Record | None:
    written = entry.fields.get("journaltitle") or entry.fields["journal"]
    title, issn = without_issn(entry.text("journaltitle", "journal"))
    if issn:
        entry.fields.setdefault("issn", issn)
    if "\\" in written:
        title = journals.COMMANDS.get(title, title)
    if PREPRINT_SERVER.match(title):
        # dblp's volume is only the id again.
        if record.arxiv and record.arxiv in entry.fields.get("volume", ""):
            entry.take("volume")
        return preprint_server(title, _issns(entry, log))
    short_title = entry.text("shortjournal", "abbrev_source_title", "journal-iso")
    if full_title := entry.text("fjournal"):  # MathSciNet and zbMATH
        title, short_title = full_title, title
    journal = Record(
        Kind.JOURNAL, title, issns=_issns(entry, log), short_title="" if short_title == title else short_title
    )
    return journal if title else None


def _whole(entry: Entry, record: Record, log: Log) -> Record | None:
    """The proceedings or book that the work is part of."""
    # Scopus and Mendeley give the title of proceedings as the journal.
    title = entry.text("booktitle", "journal", "journaltitle", "maintitle")
    key = clean(entry.take("crossref", "xref").strip("{} \t\n"))
    if not (title or key or "isbn" in entry.fields):
        return None
    whole = Record(
        WHOLES.get(record.kind, Kind.BOOK),
        title,
        key=key,
        dblp=identifiers.dblp(key),
        date=record.date[:4],
        publisher=record.publisher,
        subtitle=entry.text("booksubtitle"),
        edition=entry.text("edition"),
    )
    if "bookauthor" in entry.fields:
        whole.authors, whole.authors_incomplete = contributors(entry.take("bookauthor"))
    _describe_book(entry, whole, log)
    return whole


def _describe_book(entry: Entry, book: Record, log: Log) -> None:
    """Gives the book whichever of its fields are still unread."""
    fields = entry.fields
    # biblatex keeps directors, producers and the like in `editor` too, and names their role in `editortype`.
    if ("editor" in fields or "editors" in fields) and ("editortype" not in fields or _is_editing(entry, "editortype")):
        book.editors, _ = contributors(entry.take("editor", "editors"))
    if "isbn" in fields:
        # Mendeley's catalogue has all manner of numbers in an article's `isbn`.
        book.isbns = () if book.kind in _ARTICLES else _numbers(entry.take("isbn"), identifiers.isbns, "ISBN", log)
    if "volume" in fields:
        book.volume = entry.text("volume")
    if book.container:
        return
    series = Record(Kind.BOOK_SERIES, entry.text("series"), issns=_issns(entry, log)) if "series" in fields else None
    book.container = series if series and series.title else None
    if "maintitle" in fields or (book.format and ("crossref" in fields or "xref" in fields)):
        key = clean(entry.take("crossref", "xref").strip("{} \t\n"))
        title = entry.text("maintitle", "booktitle")
        if title and title != book.title:
            book.container = Record(
                Kind.BOOK_SET, title, key=key, container=book.container, subtitle=entry.text("mainsubtitle")
            )
    # IEEE gives the ISSN of a conference's series, but not its name.
    if book.kind in (Kind.BOOK, Kind.PROCEEDINGS) and book.date:
        book.issns = _issns(entry, log)


def _is_editing(entry: Entry, role_field: str) -> bool:
    if is_editing := tex.to_text(entry.fields[role_field]).lower() in _EDITING_ROLES:
        entry.take(role_field)
    return is_editing


def _issns(entry: Entry, log: Log) -> tuple[str, ...]:
    written = f"{entry.take('issn')} {entry.take('eissn')}".strip()
    return _numbers(written, identifiers.issns, "ISSN", log) if written else ()


def _numbers(written: str, rule: Callable[[str], tuple[str, ...]], name: str, log: Log) -> tuple[str, ...]:
    found = _parse(written, rule)
    if not found:
        log.warn("invalid-identifier", f"{quoted(written)} is not a valid {name}")
    return found


@lru_cache(1 << 12)
def _parse(written: str, rule: Callable[[str], tuple[str, ...]]) -> tuple[str, ...]:
    return rule(tex.to_text(written).replace(" – ", "-"))
