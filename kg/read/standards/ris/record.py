"""A RIS record's fields as a record. Most tags mean different things for different types and exporters."""

import re

from kg.model.problems import Log, quoted
from kg.model.records import VOLUME_KINDS, Kind, Organization, Record
from kg.read.fields import names, plain_fields
from kg.read.fields.draft import Draft
from kg.read.fields.funding import grants
from kg.read.fields.kinds import with_degree
from kg.read.fields.venues import WHOLES, Venue, without_address
from kg.read.standards.ris.authors import add_authors
from kg.read.standards.ris.locators import add_locators
from kg.read.standards.ris.trials import add_registration
from kg.read.syntax.tagged import Fields
from kg.values import dates, identifiers, keywords, pages, tex
from kg.values.text import clean, plain

_TYPES = {
    Kind.ABSTRACT: "ABST",
    Kind.ARTICLE: "MGZN NEWS",
    Kind.BOOK: "BOOK EBOOK EDBOOK PAMP SER",
    Kind.CHAPTER: "CHAP ECHAP",
    Kind.CONFERENCE_PAPER: "CONF CPAPER",
    Kind.DATABASE: "AGGR DBASE",
    Kind.DATASET: "DATA",
    Kind.JOURNAL_ARTICLE: "JOUR EJOUR INPR JFULL",
    Kind.LETTER: "LETTER PCOMM ICOMM",
    Kind.MANUSCRIPT: "UNPB UNPD MANSCPT",
    Kind.PATENT: "PAT",
    Kind.REFERENCE_ENTRY: "DICT ENCYC",
    Kind.REPORT: "RPRT GOVDOC",
    Kind.SOFTWARE: "COMP",
    Kind.STANDARD: "STAND",
    Kind.THESIS: "THES",
    Kind.WEB_CONTENT: "ELEC WEB BLOG",
}
_KINDS = {name: kind for kind, types in _TYPES.items() for name in types.split()}
# Ovid's Embase: "Quay Press (1 Dock Road, Northport, Norway. E-mail: ...)"
_PUBLISHERS_CONTACT = re.compile(r" \((?=[^()]*E-mail:)[^()]*+\)?$")
_LIST_SEPARATOR = re.compile(r"[\n;]")


def read_ris(fields: Fields, log: Log) -> Draft:
    """Takes the tags that it reads. A database takes those that it uses in its own way beforehand."""
    type_name, subtype = fields.text("TY").upper(), fields.text("M3", "PT")
    # EndNote has a thesis's degree in the place of the volume.
    if type_name == "THES" and with_degree(Kind.THESIS, fields.unread.get("VL", [""])[0]) is not Kind.THESIS:
        subtype = fields.text("VL")
    record = Record(_kind(type_name, subtype, fields), format="ris")
    record.title = tex.with_accents(fields.text("TI", "T1", "CT", *(["BT"] if record.kind in VOLUME_KINDS else [])))
    add_locators(fields, record, subtype, log)
    if record.doi and record.doi in subtype.lower():
        subtype = ""
    record.original_types = tuple(filter(None, (type_name, subtype)))
    record.date = _date(fields, log)
    add_registration(fields, record)
    add_authors(fields, record)
    if record.kind is not Kind.CONFERENCE_PAPER:  # for which A4 is a sponsor
        record.translators, _ = names.contributors(fields.take("A4"))
    publisher = _PUBLISHERS_CONTACT.sub("", fields.text("PB", "PU"))
    record.publisher, record.place = Organization(publisher) if publisher else None, fields.text("CY", "PI", "PP")
    _add_content(fields, record)
    _add_numbers(fields, record)
    for tag, field in plain_fields.BY_RIS_TAG.items():
        while tag in fields.unread and plain_fields.takes_more(record, field):
            plain_fields.add(record, field, fields.text(tag))
    return Draft(record, _venue(fields, record, type_name), (subtype,) if subtype else ())


def _kind(name: str, subtype: str, fields: Fields) -> Kind:
    kind, subtype = _KINDS.get(name, Kind.OTHER), subtype.lower()
    # Ovid calls all of CENTRAL ELEC, and some screening tools write no type.
    in_journal = not fields.unread.keys().isdisjoint(("JF", "JA", "JO"))
    if in_journal and (not name or (name == "ELEC" and not fields.unread.keys().isdisjoint(("VL", "SN", "JA")))):
        kind = Kind.JOURNAL_ARTICLE
    # Scopus calls whatever appears in a book series SER.
    if name == "SER" and ("SP" in fields.unread or "C7" in fields.unread):
        return Kind.CONFERENCE_PAPER if subtype == "conference paper" else Kind.CHAPTER
    if subtype == "book chapter" and kind in (Kind.BOOK, Kind.JOURNAL_ARTICLE):
        return Kind.CHAPTER
    return Kind.PREPRINT if subtype == "preprint" else with_degree(kind, subtype)


def _date(fields: Fields, log: Log) -> str:
    year, fuller = fields.text("PY", "Y1", "YR"), fields.text("DA", "Y1")
    if not year and "C6" in fields.unread and not dates.from_text(fuller):
        year = fields.text("C6")  # Web of Science's early access
    date = dates.from_text(year[:4] if re.fullmatch(r"\d{4}-\d\d", year) else year)
    # OpenAlex pads an unknown day to 1 January.
    other = dates.from_text(fuller.removesuffix("-01-01"))
    if len(date) == 4 and fuller and not other:
        other = dates.from_parts(int(date), *dates.month_and_day(fuller))
    if not date and (year or (fuller and not other)) and any(map(str.isalnum, year or fuller)):
        log.warn("invalid-date", f"{quoted(year or fuller)} holds no year")
    return other if other.startswith(date) else date


def _add_content(fields: Fields, record: Record) -> None:
    record.abstract = plain(" ".join(fields.take("AB") or fields.take("N2")))
    # EndNote writes one tag and a keyword a line. An asterisk marks a major subject heading.
    listed = _LIST_SEPARATOR.split("\n".join(plain(line) for value in fields.take("KW") for line in value.split("\n")))
    record.keywords = keywords.distinct(word.strip().removeprefix("*") for word in listed)
    translated = fields.text("TT")
    record.other_titles = () if translated in ("", record.title) else (translated,)
    record.funding += grants(fields.text("FU"))


def _add_numbers(fields: Fields, record: Record) -> None:
    first, last = fields.text("SP"), fields.text("EP")
    if record.kind in (*VOLUME_KINDS, Kind.THESIS) and not last and first.isdecimal() and len(first) < 7:
        record.page_count = int(first) or None
    else:
        record.first_page, record.last_page, record.page_range = pages.parse(
            f"{first}-{last}" if first and last and not first.endswith(f"-{last}") else first
        )
    if record.kind is Kind.PATENT:
        record.patent_number = fields.text("SN")
    elif record.kind in (Kind.REPORT, Kind.STANDARD) and not _is_standard_number(fields):
        record.sequence = fields.text("SN")
    # For an article, EndNote's ET is the day that it went online.
    if record.kind is Kind.SOFTWARE:
        record.version = fields.text("ET")
    elif record.kind in VOLUME_KINDS or record.kind in WHOLES:
        record.edition = fields.text("ET")


def _is_standard_number(fields: Fields) -> bool:
    written = "; ".join(fields.unread.get("SN", ()))
    return bool(identifiers.issns(written) or identifiers.isbns(written))


def _venue(fields: Fields, record: Record, type_name: str) -> Venue:
    venue = Venue(volume=fields.text("VL"), issue=fields.text("IS"), numbers=clean("; ".join(fields.take("SN"))))
    venue.issue = without_address(venue.issue)
    if type_name == "SER":
        venue.series = fields.text("T2", "T3", "JF", "JO")
    elif record.kind in WHOLES:
        venue.title = fields.text("BT", "T2", "JF", "JO", "C3", "J2", "JA")
        venue.series = fields.text("T3")
    else:
        if "JA" in fields.unread and plain(fields.unread.get("T2", [""])[0]) == record.title:
            fields.take("T2")  # Some exporters repeat the title there.
        venue.title = fields.text("JF", "T2", "JO", "BT", "JA", "J2", "J1")
        venue.series = fields.text("T3") if record.kind in (*VOLUME_KINDS, Kind.REPORT) else ""
    venue.short_title = fields.text("J2", "JA", "JO", "JI", "J1")
    # A book's A2 edits its series if an A3 edits the book. A patent's is an office.
    if record.kind is not Kind.PATENT:
        editors = (fields.take("A3") if record.kind in VOLUME_KINDS else []) or fields.take("A2")
        venue.editors, _ = names.contributors(list(dict.fromkeys(fields.take("ED") + editors)))
    return venue
