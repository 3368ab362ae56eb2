"""ERIC's .nbib, which borrows MEDLINE's tags and gives some of them other meanings."""

import re

from kg.model.problems import Log
from kg.model.records import Kind, Record
from kg.read.databases.producer import Producer
from kg.read.databases.pubmed.record import to_draft
from kg.read.fields import locators
from kg.read.fields.draft import Draft
from kg.read.fields.kinds import with_degree
from kg.read.syntax.tagged import Fields
from kg.values.text import clean

ERIC = Producer("ERIC", called=r"^eric\b", marks_titles=True)
PRODUCERS = [ERIC]

_OPENING = re.compile(r"^\ufeff?OWN - ERIC\b", re.M)
_NUMBER = re.compile(r"E[DJ]\d+")
# By the start of a type's name. The first that a record has decides.
_KINDS = {
    "Journal Articles": Kind.JOURNAL_ARTICLE,
    "Dissertations/Theses": Kind.THESIS,
    "Books": Kind.BOOK,
    "Speeches/Meeting Papers": Kind.CONFERENCE_PAPER,
    "Reports": Kind.REPORT,
}


def with_medline_openings(text: str) -> str:
    """A record opens with its owner. An empty PubMed id in that line's place divides the records as MEDLINE's are."""
    return _OPENING.sub("PMID- ", text) if "OWN - ERIC" in text else text


def is_erics(fields: Fields) -> bool:
    return "PMID" not in fields.unread and bool(_NUMBER.fullmatch(fields.unread.get("OID", [""])[0]))


def from_medline(fields: Fields, log: Log) -> Draft:
    addresses = fields.take("AID", "LID")
    draft = to_draft(fields, log, has_authors_keywords=False)
    record, draft.document_types = draft.record, ()
    record.key = fields.text("OID")
    record.accessions, record.kind = (f"eric:{record.key}",), _kind(record)
    for address in addresses:
        locators.add_urls(record, clean(address), log)
    if record.kind is not Kind.JOURNAL_ARTICLE and draft.venue and draft.venue.title:
        draft.venue.title = ""
        log.unmapped["JT"] += 1  # who sent the document in, such as "Online Submission"
    return draft


def _kind(record: Record) -> Kind:
    if record.key.startswith("EJ"):
        return Kind.JOURNAL_ARTICLE
    for start, kind in _KINDS.items():
        for name in record.original_types:
            if name.startswith(start):
                return with_degree(kind, name)
    return Kind.OTHER
