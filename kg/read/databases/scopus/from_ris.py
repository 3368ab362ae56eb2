"""Scopus's RIS, which has its citation count, references and funding in notes."""

import re

from kg.model.records import Record
from kg.read.databases.recognition import scopus_funding
from kg.read.databases.scopus import values as scopus
from kg.read.syntax.tagged import Fields
from kg.values.text import plain

_CITED_BY = re.compile(r"(?:^|; )Cited By ?(?:\(since \d+\))?: ?(\d{1,9})\b", re.I | re.M)
_REFERENCES = re.compile(r"(?:^|; )References: ", re.M)
# Since 2023 one note holds them all.
_LABEL = re.compile(
    r"(?:^|; )(Correspondence Address|Funding details|Funding text \d+|CODEN|Conference \w+|Export Date|Cited By) ?: ?"
)


def add_scopus_fields(fields: Fields, record: Record) -> None:
    record.accessions += scopus.accessions(" ".join(record.urls))
    scopus.add_open_access_from_note(record, " ".join(fields.unread.get("N1", ())))
    record.cited_by_count = 0  # until 2023, only a cited work had the note
    for note in fields.unread.get("N1", ()):
        note, *cited = _REFERENCES.split(note, maxsplit=1)
        for text in cited:
            # Where each reference has a line, no guess is needed at the semicolons within them.
            lines = [plain(line) for line in re.split(r";[ \t]*\n", text)]
            record.citations += tuple(filter(None, lines)) if len(lines) > 1 else scopus.citations(lines[0])
        if count := _CITED_BY.search(note):
            record.cited_by_count = int(count[1])
        _, *labelled = _LABEL.split(plain(note))
        for label, text in zip(labelled[::2], labelled[1::2], strict=True):
            if label == "Correspondence Address":
                scopus.mark_corresponding(record.authors, text)
            elif label == "Funding details":
                record.funding += scopus_funding(text)
