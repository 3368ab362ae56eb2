"""Scopus's BibTeX: its references, citation count and funding, and the letters that tie authors to addresses."""

import re

from kg.model.records import Record
from kg.read.databases.recognition import scopus_funding
from kg.read.databases.scopus import values as scopus
from kg.read.fields import links
from kg.read.fields.affiliations import countries_in
from kg.read.standards.bibtex.names import contributors
from kg.read.syntax.bibtex.entry import NEXT_FIELD, Entry
from kg.values import keywords, tex

_CITED_BY = re.compile(r"cited by:? *(?:\(since \d+\):? *)?(\d{1,9})\b", re.I)
# "Marsh, I.a  c ", or "Marsh, Idaa  c ": after a full name, only the last space shows that a letter was added.
_MARKS = re.compile(r"(.*\.)([a-z]{1,2}(?: +[a-z]{1,2})*) *|(.*?\w)([a-z](?: +[a-z]{1,2})*) +")
_MARK_AFTER_INITIAL = re.compile(r"\.[a-z]{1,2} ")


def add_scopus_fields(entry: Entry, record: Record, is_before_2023: bool) -> None:
    """Takes the fields that only Scopus has, or fills in a way of its own, before the others are read."""
    record.source = scopus.SOURCE
    entry.take("source")
    record.accessions += scopus.accessions(entry.fields.get("url", ""))
    if count := _CITED_BY.search(note := entry.fields.get("note", "")):
        record.cited_by_count = int(count[1])
    if not is_before_2023:
        scopus.add_open_access_from_note(record, note)
    if cited := entry.text("references"):
        record.citations, record.references = scopus.citations(cited), links.dois_in(cited)
    for source in filter(None, entry.take("funding_details").split(NEXT_FIELD)):
        record.funding += scopus_funding(tex.to_text(source))
    # Until 2023, semicolons stood between the index terms, and commas between the groups of them.
    terms = entry.text("keywords")
    record.index_keywords = keywords.distinct((terms.replace(", ", "; ") if is_before_2023 else terms).split(";"))
    addresses = entry.fields.get("affiliation") or entry.fields.get("affiliations", "")
    record.countries = countries_in(tex.to_text(addresses).split("; "))
    if _MARK_AFTER_INITIAL.search(entry.fields.get("author", "") + " "):
        _add_marked_authors(entry, record)


def _add_marked_authors(entry: Entry, record: Record) -> None:
    addresses = [address.strip() for address in entry.text("affiliation").split("; ")]
    for written in entry.take("author").split(" and "):
        marked = _MARKS.fullmatch(written)
        people, more = contributors((marked[1] or marked[3]) if marked else written)
        places = map(_place, (marked[2] or marked[4]).split() if marked else ())
        own = tuple(addresses[place] for place in places if place < len(addresses) and addresses[place])
        for person in people:
            person.affiliations = own
        record.authors += people
        record.authors_incomplete |= more


def _place(mark: str) -> int:
    """After "z" come "aa", "ab" and so on."""
    place = 0
    for letter in mark:
        place = place * 26 + ord(letter) - ord("a") + 1
    return place - 1
