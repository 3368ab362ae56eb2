"""Scopus's BibTeX, with the letters that once tied authors to addresses."""

import re

from kg.model.problems import Log
from kg.model.records import Contributor
from kg.read.databases.scopus.record import OwnFields, add_note, complete
from kg.read.databases.scopus.references import citations
from kg.read.fields.draft import Draft
from kg.read.fields.venues import Venue
from kg.read.standards.bibtex.names import contributors
from kg.read.standards.bibtex.record import read_entry
from kg.read.syntax.bibtex.entry import NEXT_FIELD, Entry
from kg.values import keywords, tex

# "Curie, M.a  c ", or "Curie, Mariea  c ": after a full name, only the last space shows that a letter was added.
_MARKS = re.compile(r"(.*\.)([a-z]{1,2}(?: +[a-z]{1,2})*) *|(.*?\w)([a-z](?: +[a-z]{1,2})*) +")
_MARK_AFTER_INITIAL = re.compile(r"\.[a-z]{1,2} ")


def is_export(entry: Entry) -> bool:
    return "document_type" in entry.fields or entry.fields.get("source") == "Scopus"


def to_draft(entry: Entry, log: Log) -> Draft:
    is_before_2023 = "document_type" in entry.fields
    own = OwnFields(
        document_type=tex.to_text(entry.fields.get("document_type") or entry.fields.get("type", "")),
        language=entry.fields.get("language", "").strip(),
        addresses=list(filter(None, map(str.strip, entry.text("affiliation", "affiliations").split("; ")))),
        correspondence=entry.text("correspondence_address1", "correspondence_address"),
        funding=[tex.to_text(source) for source in entry.take("funding_details").split(NEXT_FIELD) if source],
        references=list(citations(entry.text("references"))),
        open_access=None if is_before_2023 else "",
    )
    entry.take("source")
    if entry.take("address"):  # the place of the conference
        log.unmapped["address"] += 1
    note, terms, venue = tex.to_text(entry.fields.get("note", "")), entry.text("keywords"), _venue(entry)
    marked = entry.take("author") if _MARK_AFTER_INITIAL.search(entry.fields.get("author", "") + " ") else ""

    draft = read_entry(entry, log)
    record, draft.venue = draft.record, venue
    # Until 2023, semicolons stood between the index terms, and commas between the groups of them.
    record.index_keywords = keywords.distinct((terms.replace(", ", "; ") if is_before_2023 else terms).split(";"))
    if marked:
        record.authors, record.authors_incomplete = _marked_authors(marked, own.addresses)
    add_note(note, draft, own)
    return complete(draft, own)


def _venue(entry: Entry) -> Venue:
    return Venue(
        title=entry.text("journal", "journaltitle", "booktitle"),
        short_title=entry.text("abbrev_source_title"),
        series=entry.text("series"),
        volume=entry.text("volume"),
        issue=entry.text("number"),
        numbers="; ".join(filter(None, map(entry.text, ("issn", "isbn")))),
        editors=contributors(entry.take("editor"))[0],
    )


def _marked_authors(source: str, addresses: list[str]) -> tuple[tuple[Contributor, ...], bool]:
    authors: list[Contributor] = []
    is_incomplete = False
    for written in source.split(" and "):
        marked = _MARKS.fullmatch(written)
        people, more = contributors((marked[1] or marked[3]) if marked else written)
        places = map(_place, (marked[2] or marked[4]).split() if marked else ())
        own = tuple(addresses[place] for place in places if place < len(addresses))
        for person in people:
            person.affiliations = own
        authors += people
        is_incomplete |= more
    return tuple(authors), is_incomplete


def _place(mark: str) -> int:
    """After "z" come "aa", "ab" and so on."""
    place = 0
    for letter in mark:
        place = place * 26 + ord(letter) - ord("a") + 1
    return place - 1
