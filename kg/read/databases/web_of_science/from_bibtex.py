"""Web of Science's BibTeX, translated into its tags."""

import re

from kg.model.problems import Log
from kg.read.databases.web_of_science.people import CORRESPONDING
from kg.read.databases.web_of_science.record import ACCESSION
from kg.read.databases.web_of_science.record import to_draft as tags_to_draft
from kg.read.databases.web_of_science.tags import Tagged
from kg.read.fields.draft import Draft
from kg.read.standards.bibtex.locators import add_locators
from kg.read.standards.bibtex.names import contributors
from kg.read.syntax.bibtex.entry import NEXT_FIELD, Entry
from kg.values import tex
from kg.values.names import SUFFIX
from kg.values.text import clean

_TAGS = {
    "title": "TI",
    "journal": "SO",
    "journaltitle": "SO",
    "booktitle": "SO",
    "journal-iso": "JI",
    "series": "SE",
    "type": "DT",
    "language": "LA",
    "date": "PY",
    "year": "PY",
    "month": "PD",
    "earlyaccessdate": "EA",
    "early access date": "EA",
    "volume": "VL",
    "number": "IS",
    "article-number": "AR",
    "meeting": "MA",
    "abstract": "AB",
    "keywords": "DE",
    "keywords-plus": "ID",
    "web-of-science-categories": "WC",
    "research-areas": "SC",
    "publisher": "PU",
    "book-group-author": "GP",
    "organization": "GP",
    "issn": "SN",
    "eissn": "EI",
    "isbn": "BN",
    "orcid-numbers": "OI",
    "funding-acknowledgement": "FU",
    "affiliations": "C3",
    "times-cited": "TC",
    "oa": "OA",
    "unique-id": "UT",
}
_PUBLICATION_TYPES = {"article": "J", "inproceedings": "C", "incollection": "S", "inbook": "S", "book": "B"}
_OWN_FIELDS = frozenset(["times-cited", "cited-references", "keywords-plus", "earlyaccessdate", "early access date"])
_NEXT_ITEM = re.compile(r"(?<=\.)[ \t]*+\n")
_NAME = rf"[^,;]++, [^,;]++(?:, (?:{SUFFIX}|[IV])(?=[,;]))?"
_NAMES_AND_ADDRESS = re.compile(rf"((?:(?:{_NAME}|[^,;]++); )*+{_NAME}), (.+)")


def is_export(entry: Entry) -> bool:
    fields = entry.fields
    if entry.type not in _PUBLICATION_TYPES:
        return False
    if "unique-id" in fields or not _OWN_FIELDS.isdisjoint(fields) or ACCESSION.fullmatch(entry.key):
        return True
    return "affiliation" in fields and CORRESPONDING.search(fields["affiliation"]) is not None


def to_draft(entry: Entry, log: Log) -> Draft:
    """Takes from the entry the fields that it reads."""
    fields: Tagged = {"PT": [_PUBLICATION_TYPES[entry.type]]}
    for name, tag in _TAGS.items():
        if name in entry.fields and tag not in fields:
            fields[tag] = [tex.to_text(entry.take(name).replace(NEXT_FIELD, ";"))]
    if "UT" not in fields and ACCESSION.fullmatch(entry.key):
        fields["UT"] = [entry.key]
    if "pages" in entry.fields:
        fields["BP"] = [tex.to_text(entry.take("pages").replace("--", "-"))]
    fields["DI"] = [tex.verbatim(entry.take("doi"))]
    fields["CR"] = [tex.verbatim(item).removesuffix(".") for item in _NEXT_ITEM.split(entry.take("cited-references"))]
    authors, is_incomplete = contributors(entry.take("author"))
    _add_addresses(entry.take("affiliation"), {author.family.casefold() for author in authors}, fields)
    draft = tags_to_draft(fields, log, authors, contributors(entry.take("editor"))[0])
    log.unmapped.update(fields.keys())
    record = draft.record
    record.format, record.key, record.authors_incomplete = "bibtex", clean(entry.key), is_incomplete
    record.original_types = (entry.type, *record.original_types)
    add_locators(entry, record, log)  # notes, and what the owner of the file has added
    return draft


def _add_addresses(source: str, family_names: set[str], fields: Tagged) -> None:
    """A line is "Li, A (Corresponding Author), Address.", "Li, An; Wu, Bo, Address." or, in old records, "Address."."""
    contacts, addresses = [], []
    for line in filter(None, map(tex.to_text, _NEXT_ITEM.split(source))):
        if CORRESPONDING.search(line):
            contacts.append(line)
        else:
            has_names = "; " in line or line.partition(",")[0].casefold() in family_names
            found = _NAMES_AND_ADDRESS.fullmatch(line) if has_names else None
            addresses.append(f"[{found[1]}] {found[2]}" if found else line)
    fields["RP"], fields["C1"] = ["; ".join(contacts)], addresses
