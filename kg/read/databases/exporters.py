"""What the Cochrane Library, Ovid, Embase and EBSCO keep in places of their own in a RIS record."""

import re

from kg.model.records import Contributor, Kind, Record
from kg.read.databases import recognition as databases
from kg.read.databases.recognition import Database
from kg.read.fields import links, names
from kg.read.syntax.tagged import Fields
from kg.values import identifiers, keywords
from kg.values.text import plain

_CENTRAL_ID = re.compile(r"CN-\d{8}")
_OVID_NUMBER = re.compile(r"ovid[.-]com\S*&AN=(\d+)")
_EMBASE_NUMBER = re.compile(r"embase\.com/\S*\bid=L(\d+)|^L(\d+)$", re.M)
_CROSS_REFERENCE = re.compile(r"(PUBMED|EMBASE) (\d+)")
# "NCT00000001", "ChiCTR-IPR-17011111", "CTRI/2020/01/012345", "RBR-7b8dcpr"
_TRIAL_NUMBER = re.compile(r"(?=\S*\d)[A-Za-z][\w/-]{5,}", re.ASCII)
# "Nitrates/ad [Administration & Dosage]" at Ovid, "Nitrates [blood, therapeutic use]" at Cochrane
_QUALIFIER = re.compile(r"(?:/[a-z]{2})? \[[^\[\]]*+\]$")
_FOOTNOTE_LETTER = re.compile(r"^[a-z] (?=[A-Z])")
_EBSCO_KEYWORD = re.compile(r"Author-Supplied Keyword: ([^;]+)")
_EBSCO_AUTHOR = re.compile(r"(?<=; )([^;:\d]++)(\d[\d,]*+)(?=;)")
_EBSCO_ADDRESS = re.compile(r"(?:^|; )(\d{1,4}) ?: ")
_EBSCO_NEXT_LABEL = re.compile(r"; (?:Issue|Source) Info:")


def database_of(fields: Fields, called: str) -> Database:
    unread = fields.unread
    if any(map(_CENTRAL_ID.fullmatch, unread.get("AN", []) + unread.get("ID", []))):
        return databases.CENTRAL
    return databases.identify(called, " ".join(unread.get("UR", []) + unread.get("L2", [])))


def take_trial_number(fields: Fields) -> str:
    """CENTRAL files a registration as an article by the trial's number, in a journal named by an address."""
    if not any(name.startswith("http") for tag in ("JA", "JF", "JO", "T2") for name in fields.unread.get(tag, ())):
        return ""
    authors = [
        plain(name).rstrip(",").replace("‐", "-") for name in fields.unread.get("AU", []) + fields.unread.get("A1", [])
    ]
    if len(authors) != 1 or not _TRIAL_NUMBER.fullmatch(authors[0]):
        return ""
    fields.take("AU", "A1")
    fields.in_order = [field for field in fields.in_order if field[0] not in ("AU", "A1")]
    return authors[0]


def add_registration(fields: Fields, record: Record, trial: str) -> None:
    record.accessions += (f"nct:{trial}" if trial.startswith("NCT") else f"ictrp:{trial}",)
    for address in filter(None, map(identifiers.url, fields.take("JA", "JF", "JO", "T2"))):
        links.add_url(record, address)


def add_own_fields(fields: Fields, record: Record, database: Database) -> None:
    """The record has its key, addresses, date, authors and keywords by now."""
    if database is databases.CENTRAL:
        _add_central_numbers(fields, record)
    elif database is databases.OVID_MEDLINE:
        _add_ovid_medline(fields, record)
    elif database is databases.EMBASE:
        if found := _EMBASE_NUMBER.search("\n".join([*record.urls, *fields.take("U2")])):
            record.accessions += (f"embase:{found[1] or found[2]}",)
    elif database is databases.EBSCO:
        for note in map(plain, fields.unread.get("N1", ())):
            if note.startswith("Accession Number:"):
                _add_ebsco_note(note, record)
    if database.lists_headings:
        record.index_keywords = keywords.distinct(_QUALIFIER.sub("", word) for word in record.keywords)
        record.keywords = ()


def _add_central_numbers(fields: Fields, record: Record) -> None:
    record.accessions += tuple(f"central:{key}" for key in (record.key, *record.other_keys) if _CENTRAL_ID.match(key))
    for name, number in _CROSS_REFERENCE.findall(fields.text("C3")):
        if name == "PUBMED":
            links.offer(record, "pmid", number)
        # Embase's former numbers start with the year, and each may now be another record's.
        elif not (len(number) == 10 and record.date and 0 <= int(number[:4]) - int(record.date[:4]) <= 1):
            record.accessions += (f"embase:{number}",)


def _add_ovid_medline(fields: Fields, record: Record) -> None:
    if found := _OVID_NUMBER.search(" ".join(record.urls)):
        links.offer(record, "pmid", found[1])
    # A reference manager keeps the database's name, but puts a number of its own in ID, and elsewhere in the record.
    elif [tag for tag, _ in fields.in_order[:3]] == ["TY", "DB", "ID"]:
        links.offer(record, "pmid", fields.in_order[2][1])
    _add_ovid_addresses(fields.take("M2"), record.authors)
    if record.kind is not Kind.CHAPTER and record.kind is not Kind.BOOK:
        record.authors += tuple(Contributor(plain(group), corporate=True) for group in fields.take("A2"))
        # T3 lists comments, errata and retractions, and T2 is the title in its own language.
        notices = " ".join(fields.take("T3"))
        record.related, record.retracted = links.dois_in(notices), "Retraction in" in notices or None
        if "JF" in fields.unread and (title := fields.text("T2")):
            record.other_titles += (title,)


def _add_ovid_addresses(lines: list[str], authors: tuple[Contributor, ...]) -> None:
    """Each is "Family, Given. Address.", and a name may hold stops too."""
    for line in map(plain, lines):
        for stop in list(re.finditer(r"\. ", line))[:4]:
            address = _FOOTNOTE_LETTER.sub("", line[stop.end() :])
            if not re.match(r"\w\. ", address) and (author := names.only_fit(line[: stop.start()], authors)):
                if address not in author.affiliations:
                    author.affiliations += (address,)
                break


def _add_ebsco_note(note: str, record: Record) -> None:
    """It goes "...; King, Ada 1,2; Affiliations: 1: Address; 2: Address; Issue Info: ...", and labels each keyword."""
    people, _, rest = note.partition(" Affiliations: ")
    _, *numbered = _EBSCO_ADDRESS.split(_EBSCO_NEXT_LABEL.split(rest)[0])
    addresses = dict(zip(numbered[::2], numbered[1::2], strict=True))
    for name, numbers in _EBSCO_AUTHOR.findall(people):
        if author := names.only_fit(name.strip(), record.authors):
            own = (addresses[number].replace(",,", ",") for number in numbers.split(",") if number in addresses)
            author.affiliations = tuple(own) or author.affiliations
    if "Term: " in note or _EBSCO_KEYWORD.search(note):
        listed, record.keywords = record.keywords, keywords.distinct(_EBSCO_KEYWORD.findall(note))
        authors_own = {word.casefold() for word in record.keywords}
        record.index_keywords = tuple(word for word in listed if word.casefold() not in authors_own)
