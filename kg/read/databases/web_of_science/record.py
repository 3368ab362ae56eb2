"""Web of Science's fields as a record, whichever form they were exported in."""

import re

from kg.model.problems import Log
from kg.model.records import VOLUME_KINDS, Kind, Organization, Record
from kg.read.databases.web_of_science.people import Authors, add_authors
from kg.read.databases.web_of_science.tags import Tagged, take_list, take_text
from kg.read.fields import checked, locators, names
from kg.read.fields.draft import Draft
from kg.read.fields.funding import grants
from kg.read.fields.venues import WHOLES, Venue, add_venue
from kg.values import dates, identifiers, keywords, languages, pages
from kg.values.text import clean

# Web of Science also searches other indexes, and gives each record the number that it has in its own.
_CORE = ("WOS", "ISI", "CCC")
_OTHER_INDEXES = "MEDLINE ARCI BCI BIOABS BIOSIS CABI CSCD DIIDW DRCI FSTA INSPEC KJD PPRN PQDT RSCI SCIELO ZOOREC"
ACCESSION = re.compile(rf"({'|'.join((*_CORE, *_OTHER_INDEXES.split()))}):([\w.-]+)", re.ASCII)
# The regional indexes give these fields in further languages: Spanish, Portuguese, and any other.
TRANSLATIONS = {"TI": ("X1", "Y1", "Z1"), "AB": ("X4", "Y4", "Z4"), "DE": ("X5", "Y5", "Z5")}
# The first that a record has decides. Book reviews, corrections, news and the like have no kind of their own.
_KINDS = {
    "retraction": Kind.RETRACTION,
    "meeting abstract": Kind.ABSTRACT,
    "book chapter": Kind.CHAPTER,
    "book": Kind.BOOK,
    "preprint": Kind.PREPRINT,
    "editorial material": Kind.EDITORIAL,
    "letter": Kind.LETTER,
    "review": Kind.REVIEW,
    "article": Kind.JOURNAL_ARTICLE,
    "journal article": Kind.JOURNAL_ARTICLE,
    "note": Kind.JOURNAL_ARTICLE,
    "data paper": Kind.JOURNAL_ARTICLE,
    "proceedings paper": Kind.CONFERENCE_PAPER,
    "conference paper": Kind.CONFERENCE_PAPER,
    "dissertation/thesis": Kind.THESIS,
    "data set": Kind.DATASET,
    "patent": Kind.PATENT,
    # SciELO's types
    "editorial": Kind.EDITORIAL,
    "review-article": Kind.REVIEW,
    "article-commentary": Kind.COMMENT,
    **dict.fromkeys(["research-article", "case-report", "brief-report", "rapid-communication"], Kind.JOURNAL_ARTICLE),
}
_STATES = frozenset(["early access", "retracted publication", "publication with expression of concern"])
# An export with few fields has only the publication type.
_KINDS_BY_LETTER = {"J": Kind.JOURNAL_ARTICLE, "C": Kind.CONFERENCE_PAPER, "S": Kind.CHAPTER, "P": Kind.PATENT}
_RETRACTED = re.compile(r"^RETRACTED(?: ARTICLE)?: | ?\(Retracted (?i:article)\b[^()]*+\)$")
_LEADING_ZEROS = re.compile(r"^0+(?=\d+$)")
_IN_DIGITS = re.compile(r"\d{4}(?: \d\d){1,2}")
_COUNT = re.compile(r"\d{1,9}", re.ASCII)


def to_draft(fields: Tagged, log: Log, authors: Authors = (), editors: Authors = ()) -> Draft:
    """Takes from `fields` what it reads.

    BibTeX has its own grammar for names, so its authors and editors come ready-made instead of under tags.
    """
    types = tuple(filter(None, map(str.strip, take_text(fields, "DT").split(";"))))
    record = Record(_kind(types, fields), format="web-of-science", original_types=types)
    titles = dict.fromkeys(take_text(fields, tag) for tag in ("TI", *TRANSLATIONS["TI"]) if tag in fields)
    title, *others = titles or [""]
    record.title, marks = _RETRACTED.subn("", title)
    record.other_titles = tuple(filter(None, others))
    if marks or "Retracted Publication" in types:
        record.retracted = True
    _add_identifiers(fields, record, log)
    record.date = _date(fields, log)
    add_authors(fields, record, authors, log)
    _add_content(fields, record)
    _add_pages(fields, record)
    _add_venue(fields, record, editors, log)
    return Draft(record)


def add_accession(record: Record) -> None:
    """Takes the accession number, or the PubMed id, from the record's key."""
    if found := ACCESSION.fullmatch(record.key):
        index, number = found.groups()
        if index == "MEDLINE":
            locators.offer(record, "pmid", number)
        else:
            record.accessions += (f"{'wos' if index in _CORE else index.lower()}:{number}",)


def _kind(types: tuple[str, ...], fields: Tagged) -> Kind:
    letter = take_text(fields, "PT")[:1]
    named = {name.lower() for name in types} - _STATES
    if not named:
        if letter == "B":
            return Kind.CHAPTER if "BP" in fields else Kind.BOOK
        return _KINDS_BY_LETTER.get(letter, Kind.OTHER)
    kind = next((kind for name, kind in _KINDS.items() if name in named), Kind.OTHER)
    # "Article; Proceedings Paper" is in a journal's special issue, or else in a volume of a series.
    is_in_volume = letter in ("B", "C", "S") or ("BN" in fields and "SE" in fields)
    if kind is Kind.JOURNAL_ARTICLE and is_in_volume:
        return Kind.CONFERENCE_PAPER if "proceedings paper" in named else Kind.CHAPTER
    return kind


def _add_identifiers(fields: Tagged, record: Record, log: Log) -> None:
    record.key = take_text(fields, "UT")
    # An old DOI has angle brackets, which must not be taken for markup.
    doi, *others = clean("".join(fields.pop("DI", ()))).split("; ")
    locators.add_doi(record, doi, log)
    if others:  # A chapter's is followed by its book's.
        fields.setdefault("D2", others[:1])
    fields.pop("DL", None)  # the DOI again, as a link
    record.pmid = checked.identifier(identifiers.pmid, "PubMed id", take_text(fields, "PM"), log)
    add_accession(record)


def _date(fields: Tagged, log: Log) -> str:
    """The issue's date, or the day of early access for a paper that is in no issue yet."""
    year, within_year = checked.date(take_text(fields, "PY"), log), take_text(fields, "PD")
    early = dates.from_text(take_text(fields, "EA"))
    if not year:
        return dates.from_text(within_year) or early
    if len(year) > 4:
        return year
    if not within_year:
        return early if early.startswith(year) and "VL" not in fields else year
    stated = dates.from_text(within_year.replace(" ", "-") if _IN_DIGITS.fullmatch(within_year) else within_year)
    if stated:
        return stated if stated.startswith(year) else year
    return dates.from_parts(int(year), *dates.month_and_day(within_year))


def _add_content(fields: Tagged, record: Record) -> None:
    record.abstract = take_text(fields, "AB", *TRANSLATIONS["AB"])
    record.language = languages.code(take_text(fields, "LA"))
    record.keywords = keywords.distinct(
        word for tag in ("DE", *TRANSLATIONS["DE"]) if tag in fields for word in take_text(fields, tag).split(";")
    )
    record.index_keywords = keywords.distinct(take_text(fields, "ID").split(";"))
    # The regional indexes have only research areas, which are broader.
    record.categories = keywords.distinct(take_text(fields, "WC", "SC").split(";"))
    record.funding = grants(take_text(fields, "FU"))
    record.citations = tuple(filter(None, map(clean, fields.pop("CR", ()))))
    record.cited_by_count = _count(take_text(fields, "TC", "Z9"))
    record.open_access = bool(take_text(fields, "OA"))


def _count(text: str) -> int | None:
    return int(text) if _COUNT.fullmatch(text) else None


def _add_pages(fields: Tagged, record: Record) -> None:
    first, last = take_text(fields, "BP"), take_text(fields, "EP")
    record.first_page, record.last_page, record.page_range = pages.parse(f"{first}-{last}" if first and last else first)
    record.article_number = take_text(fields, "AR", "MA")
    record.page_count = _count(take_text(fields, "PG")) or None


def _add_venue(fields: Tagged, record: Record, editors: Authors, log: Log) -> None:
    if publisher := take_text(fields, "PU"):
        record.publisher = Organization(publisher)
    venue = Venue(take_text(fields, "SO"), take_text(fields, "JI", "J9"), volume=take_text(fields, "VL"))
    # A workbook holds issue "06" as the number 6, and all forms should agree.
    venue.issue = _LEADING_ZEROS.sub("", take_text(fields, "IS"))
    venue.editors = editors or names.contributors(take_list(fields, "BE") or take_list(fields, "ED"))[0]
    numbers = [take_text(fields, tag) for tag in ("SN", "EI", "BN")]
    # A row of asterisks stands for a number that is not known.
    venue.numbers = "; ".join(number for number in numbers if number.strip("*-"))
    if record.kind in WHOLES or record.kind in VOLUME_KINDS:
        venue.series, record.place = take_text(fields, "SE"), take_text(fields, "PI")
    conference = take_text(fields, "CT")
    if record.kind is Kind.CONFERENCE_PAPER:
        venue.name_after_meeting(conference)
    # The graph has no events, so the conference is a note, as in Web of Science's own BibTeX.
    if conference:
        record.notes = (", ".join(filter(None, [conference, take_text(fields, "CL"), take_text(fields, "CY")])),)
    record.organizations = tuple(map(Organization, dict.fromkeys(take_list(fields, "GP"))))
    add_venue(record, venue, log)
    if record.kind in WHOLES and (book := record.container):
        # A book's DOI that is also the paper's would make one work of the two.
        if (doi := checked.doi(take_text(fields, "D2"), log)) != record.doi:
            book.doi = doi
    elif record.kind in VOLUME_KINDS:
        locators.offer(record, "doi", take_text(fields, "D2"))
        record.authors = record.authors or names.contributors(take_list(fields, "BF") or take_list(fields, "BA"))[0]
