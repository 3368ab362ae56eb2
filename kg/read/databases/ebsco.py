"""EBSCOhost, a platform for CINAHL and many other databases."""

import re

from kg.model.problems import Log
from kg.model.records import Record
from kg.read.databases.producer import Producer
from kg.read.fields import names
from kg.read.fields.draft import Draft
from kg.read.standards.ris.record import read_ris
from kg.read.syntax.tagged import Fields
from kg.values import keywords
from kg.values.text import plain

_KEYWORD = re.compile(r"Author-Supplied Keyword: ([^;]+)")
_AUTHOR = re.compile(r"(?<=; )([^;:\d]++)(\d[\d,]*+)(?=;)")
_ADDRESS = re.compile(r"(?:^|; )(\d{1,4}) ?: ")
_NEXT_LABEL = re.compile(r"; (?:Issue|Source) Info:")


def _from_ris(fields: Fields, log: Log) -> Draft:
    draft = read_ris(fields, log)
    for note in map(plain, fields.unread.get("N1", ())):
        if note.startswith("Accession Number:"):
            _add_note(note, draft.record)
    return draft


def _add_note(note: str, record: Record) -> None:
    """It goes "...; King, Ada 1,2; Affiliations: 1: Address; 2: Address; Issue Info: ...", and labels each keyword."""
    people, _, rest = note.partition(" Affiliations: ")
    _, *numbered = _ADDRESS.split(_NEXT_LABEL.split(rest)[0])
    addresses = dict(zip(numbered[::2], numbered[1::2], strict=True))
    for name, numbers in _AUTHOR.findall(people):
        if author := names.only_fit(name.strip(), record.authors):
            own = (addresses[number].replace(",,", ",") for number in numbers.split(",") if number in addresses)
            author.affiliations = tuple(own) or author.affiliations
    if "Term: " in note or _KEYWORD.search(note):
        listed, record.keywords = record.keywords, keywords.distinct(_KEYWORD.findall(note))
        authors_own = {word.casefold() for word in record.keywords}
        record.index_keywords = tuple(word for word in listed if word.casefold() not in authors_own)


PRODUCERS = [
    Producer(
        "EBSCOhost", called=r"ebscohost", address=r"search[.-]ebscohost[.-]com", from_ris=_from_ris, marks_titles=True
    )
]
