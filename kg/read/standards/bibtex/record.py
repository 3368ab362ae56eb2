"""An entry as a record."""

import re
from functools import lru_cache

from kg.model.problems import Log, quoted
from kg.model.records import Kind, Organization, Record
from kg.read.fields import plain_fields
from kg.read.fields.draft import Draft
from kg.read.fields.kinds import is_preprint
from kg.read.standards.bibtex.authors import DETAIL_FIELDS, add_details
from kg.read.standards.bibtex.kinds import classify
from kg.read.standards.bibtex.locators import add_locators
from kg.read.standards.bibtex.names import contributors
from kg.read.standards.bibtex.venues import add_venue
from kg.read.syntax.bibtex.entry import KEYWORD_FIELDS, NEXT_FIELD, Entry
from kg.values import dates, keywords, pages, tex
from kg.values.text import clean

_COUNT_FIELDS = {**dict.fromkeys(["numpages", "pagetotal", "page_count"], "page_count"), "volumes": "volume_count"}
_COUNT = re.compile(r"(\d{1,6})(?: ?(?:pp?|pages|S)\.?)?", re.ASCII)
_SEASON = re.compile(r"spr|sum|fal|aut|win", re.I)
_ISO_DATE = re.compile(r"\d{4}-[01]\d(?:-\d\d)?(?!\d)")
_YEARS = re.compile(r"\d{4}[-/]\d\d")


def read_entry(entry: Entry, log: Log) -> Draft:
    """Takes the fields that it reads. A database takes those that it uses in its own way beforehand."""
    fields = entry.fields
    kind, types = classify(entry)
    record = Record(kind, tex.to_text(entry.take("title")), "bibtex", clean(entry.key), original_types=types)
    if not record.title and kind in (Kind.BOOK, Kind.PROCEEDINGS):
        record.title = entry.text("booktitle")
    record.date = _date(entry, log)
    _add_people(entry, record, log)
    archive = add_locators(entry, record, log)
    add_venue(entry, record, log)
    if is_preprint(record, archive):
        record.kind = Kind.PREPRINT
    _add_pages(entry, record)
    for name, field in plain_fields.BY_BIBTEX_FIELD.items():
        if name in fields and plain_fields.takes_more(record, field):
            plain_fields.add(record, field, entry.text(name))
    # ACM gives both of the first two, and means the conference's city by `location`.
    record.place = entry.text("address", "location", "city")
    record.edition, record.database = entry.text("edition"), entry.text("bibsource")
    if not fields.keys().isdisjoint(KEYWORD_FIELDS):
        record.keywords = _keywords(entry)
    if "titleaddon" in fields:
        record.other_titles = tuple(filter(None, [entry.text("titleaddon")]))
    if "ids" in fields:
        record.other_keys = tuple(filter(None, map(clean, entry.take("ids").split(","))))
    if "timestamp" in fields and (modified := _timestamp(fields["timestamp"])):
        record.modified = modified
        del fields["timestamp"]
    if record.database[:4] in ("dblp", "DBLP"):  # `bibsource` goes on with a subtitle and an address
        record.database = "dblp"
    return Draft(record, None, types[1:])


def _add_people(entry: Entry, record: Record, log: Log) -> None:
    fields = entry.fields
    record.authors, record.authors_incomplete = contributors(entry.take("author", "authors"))
    if record.authors and not DETAIL_FIELDS.isdisjoint(fields):
        add_details(entry, record, log)
    if "translator" in fields:
        record.translators, _ = contributors(entry.take("translator"))
    if publisher := entry.text("publisher", "school", "institution"):
        record.publisher = Organization(publisher)
    if "school" in fields or "institution" in fields or "organization" in fields:
        bodies = dict.fromkeys(entry.text(name) for name in ("school", "institution", "organization"))
        record.organizations = tuple(Organization(name) for name in bodies if name and name != publisher)


def _date(entry: Entry, log: Log) -> str:
    date = ""
    if written := entry.text("date"):
        date = dates.from_text(written)
        stated = _ISO_DATE.match(written)
        if not date or (stated and stated[0] != date):
            log.warn("invalid-date", f"the date {quoted(written)} is " + (f"read as {date}" if date else "left out"))
    if written := entry.text("year"):
        # In this field 2010-11 is two years.
        year = dates.from_text(written[:4] if _YEARS.fullmatch(written) else written)
        if not year:
            log.warn("invalid-date", f"{quoted(written)} is not a year")
        date = date or year
    if len(date) == 4 and (written := entry.text("month")):
        month, day = dates.month_and_day(written)
        if (written_day := entry.text("day")).isdecimal() and len(written_day) <= 2:
            day = int(written_day)
        date = dates.from_parts(int(date), month, day)
        if not month and not _SEASON.search(written):
            log.warn("invalid-date", f"{quoted(written)} is not a month")
        elif month and day and len(date) < 10:
            log.warn("invalid-date", f"{date} has no day {day}")
    return date


@lru_cache(1 << 12)
def _timestamp(source: str) -> str:
    text = tex.verbatim(source)
    return dates.timestamp(text[:10].replace(".", "-") + text[10:])  # JabRef writes 2010.02.22


def _add_pages(entry: Entry, record: Record) -> None:
    fields = entry.fields
    if "pages" in fields:
        written = fields["pages"].replace("--", "-")
        found = pages.parse(tex.to_text(written))
        if any(found) and not (record.arxiv and record.arxiv in written):
            record.first_page, record.last_page, record.page_range = found
            del fields["pages"]
    for name, attribute in _COUNT_FIELDS.items():
        if name in fields and (count := _COUNT.fullmatch(tex.to_text(fields[name]))):
            setattr(record, attribute, int(count[1]) or None)
            del fields[name]


def _keywords(entry: Entry) -> tuple[str, ...]:
    found = []
    for name in KEYWORD_FIELDS:
        for source in entry.take(name).split(NEXT_FIELD):
            found += keywords.split(tex.to_text(source))
    return keywords.distinct(found)
