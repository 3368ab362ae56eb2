"""Scopus's RIS, which has its citation count, references and funding in notes."""

import re

from kg.model.problems import Log
from kg.read.databases.scopus.record import OwnFields, add_note, complete
from kg.read.databases.scopus.references import citations
from kg.read.fields import locators
from kg.read.fields.draft import Draft
from kg.read.standards.ris.record import read_ris
from kg.read.syntax.tagged import Fields
from kg.values.text import plain

_REFERENCES = re.compile(r"(?:^|; )References: ", re.M)
_NEXT_REFERENCE = re.compile(r";[ \t]*\n")
# Some exports have the name of a label in the place of the type.
_TYPE_LABEL = "LABEL.RIS.REFERENCETYPE."


def to_draft(fields: Fields, log: Log) -> Draft:
    own = OwnFields(language=plain(" ".join(fields.unread.get("LA", ()))), open_access="")
    own.addresses = [address for value in fields.take("AD") for line in value.split("\n") if (address := plain(line))]
    # Until 2023 T2 was the conference, where C3 had its proceedings.
    proceedings, original_title, notes = fields.text("C3"), fields.text("ST"), fields.take("N1")
    own.conference = fields.text("T2") if proceedings else ""
    # These are the conference's sponsors and its place.
    log.unmapped.update(tag for tag in ("A4", "CY") if fields.take(tag))

    draft = read_ris(fields, log)
    record = draft.record
    if proceedings and draft.venue:
        draft.venue.title = proceedings
    if original_title not in ("", record.title):
        record.other_titles += (original_title,)
    locators.offer(record, "pmid", fields.text("C2"))
    record.cited_by_count = 0  # Until 2023, only a cited work had the note.
    for note in notes:
        note, *cited = _REFERENCES.split(note, maxsplit=1)
        for text in cited:
            # Where each reference has a line, no guess is needed at the semicolons within them.
            lines = list(map(plain, _NEXT_REFERENCE.split(text)))
            own.references += filter(None, lines) if len(lines) > 1 else citations(lines[0])
        locators.offer_in_note(record, note)
        add_note("; ".join(map(plain, note.split("\n"))), draft, own)
    labels = (name.removeprefix(_TYPE_LABEL) for name in record.original_types if name.startswith(_TYPE_LABEL))
    own.document_type = "".join(draft.document_types) or next(labels, "").replace("_", " ")
    return complete(draft, own)
