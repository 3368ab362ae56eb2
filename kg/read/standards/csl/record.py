"""A CSL item as a record."""

import re

from kg.model.problems import Log
from kg.model.records import VOLUME_KINDS, Kind, Record
from kg.read.fields import locators, plain_fields
from kg.read.fields.kinds import CROSSREF_KINDS, PREPRINT_SERVER, with_degree
from kg.read.fields.venues import WHOLES, add_venue
from kg.read.standards.csl.common import people, posted_kind, start_record, start_venue, text, texts
from kg.read.standards.csl.schema import Item, with_variables
from kg.values import identifiers, keywords, pages
from kg.values.text import clean

# doi.org leaves Crossref's types in the CSL that it serves.
_KINDS = CROSSREF_KINDS | {
    "article-journal": Kind.JOURNAL_ARTICLE,
    "chapter": Kind.CHAPTER,
    "manuscript": Kind.MANUSCRIPT,
    "paper-conference": Kind.CONFERENCE_PAPER,
    "patent": Kind.PATENT,
    "periodical": Kind.PERIODICAL_ISSUE,
    "personal_communication": Kind.LETTER,
    "software": Kind.SOFTWARE,
    "thesis": Kind.THESIS,
    **dict.fromkeys(["article-magazine", "article-newspaper", "review", "review-book"], Kind.ARTICLE),
    **dict.fromkeys(["entry", "entry-dictionary", "entry-encyclopedia"], Kind.REFERENCE_ENTRY),
    **dict.fromkeys(["post", "post-weblog", "webpage"], Kind.WEB_CONTENT),
}
_HOST_NAME = re.compile(r"[\w-]+(?:\.[\w-]+){2,}(?::\d+)?")
# Zotero names a database after the route that it took to it: "DOI.org (Crossref)", "NCBI PubMed".
_DATABASES = {
    "Crossref": re.compile(r"(?:doi\.org \()?crossref\)?", re.I),
    "DataCite": re.compile(r"(?:doi\.org \()?datacite\)?", re.I),
    "PubMed": re.compile(r"(?:ncbi )?pubmed|pubmed\.ncbi\.nlm\.nih\.gov", re.I),
    "Web of Science": re.compile(r"(?:isi |clarivate analytics )?web of (?:science|knowledge)(?: nextgen)?", re.I),
    "dblp": re.compile(r"dblp(?: computer science bibliography)?", re.I),
}
ITEM_TYPE, ATTRIBUTES = with_variables(plain_fields.BY_CSL_VARIABLE)
_PLAIN_ATTRIBUTES = {ATTRIBUTES[name]: field for name, field in plain_fields.BY_CSL_VARIABLE.items()}


def to_record(item: Item, log: Log) -> Record:
    genre = text(item.genre)
    kind = _kind(item, genre.lower())
    record = start_record(item, with_degree(kind, genre), "csl", log)
    record.key, source = text(item.citation_key or item.id), text(item.source)
    # For a page that it does not know, Zotero gives the host's name, which may be that of a library's proxy.
    other = "" if _HOST_NAME.fullmatch(source) else source
    record.database = next((name for name, spellings in _DATABASES.items() if spellings.fullmatch(source)), other)
    record.original_types += tuple(texts(genre))
    record.place, record.edition = text(item.publisher_place), text(item.edition)
    for attribute, field in _PLAIN_ATTRIBUTES.items():
        if (value := getattr(item, attribute)) and plain_fields.takes_more(record, field):
            plain_fields.add(record, field, ";".join(texts(value)) if field.is_list else text(value))
    listed = keywords.split(text(item.keyword)) if isinstance(item.keyword, str) else texts(item.keyword)
    record.keywords = keywords.distinct(listed + texts(item.categories))
    _add_locators(item, record, log)
    _add_numbers(item, record)

    venue = start_venue(item, log)
    venue.short_title = text(item.container_title_short or item.journal_abbreviation)
    if kind in WHOLES or kind in VOLUME_KINDS or kind is Kind.REPORT:
        venue.series, venue.volume = text(item.collection_title), venue.volume or text(item.collection_number)
    if kind is Kind.CONFERENCE_PAPER:
        venue.name_after_meeting(text(item.event_title or item.event))
    add_venue(record, venue, log)
    if item.container_author and record.container and record.container.kind in VOLUME_KINDS:
        record.container.authors, _ = people(item.container_author, log)
    return record


def _kind(item: Item, genre: str) -> Kind:
    name = (item.type or "").lower()
    if genre == "preprint":
        return Kind.PREPRINT
    if name != "article":
        return posted_kind(item) or _KINDS.get(name, Kind.OTHER)
    # CSL means a work outside any journal by "article", but many producers use it for any work or for a journal's.
    if venue := text(item.container_title):
        is_journal = (item.volume or item.issue or item.issn or item.page) and not PREPRINT_SERVER.match(venue)
        return Kind.JOURNAL_ARTICLE if is_journal else Kind.OTHER
    if genre == "working paper":
        return Kind.REPORT
    # Zotero gives a preprint's server as the publisher, with the number that it has there.
    return Kind.PREPRINT if item.publisher and item.number else Kind.OTHER


def _add_locators(item: Item, record: Record, log: Log) -> None:
    for scheme, value in ("pmid", item.pmid), ("pmcid", item.pmcid), ("arxiv", item.arxiv):
        if written := text(value):
            locators.identify(record, scheme, written, log)
    if address := clean(item.url):
        locators.add_urls(record, address, log)
    # Zotero's "Extra" field, where identifiers stand one a line
    kept = [line for line in (item.note or "").split("\n") if not locators.offer_labelled(record, line.strip())]
    record.notes += tuple(texts(" ".join(kept)))


def _add_numbers(item: Item, record: Record) -> None:
    if item.page_first and not item.page:
        record.first_page, record.last_page, record.page_range = pages.parse(text(item.page_first))
    number = text(item.number)
    if record.kind is Kind.PATENT:
        record.patent_number = number
    elif record.kind is Kind.JOURNAL_ARTICLE:
        record.article_number = number
    elif number.lower().startswith("arxiv") and identifiers.arxiv(number):
        locators.offer(record, "arxiv", number)
    else:
        record.sequence = text(item.chapter_number) or number
    if (count := text(item.number_of_pages)).isdecimal() and len(count) < 7:
        record.page_count = int(count) or None
