"""The plain text in Web of Science's format that `kg export works` writes."""

import re

from kg.model.listing import LISTING_MARK, Listing
from kg.model.problems import Log
from kg.read.databases.bibkg.record import Stated, apply, from_inverted
from kg.read.databases.web_of_science.record import to_draft
from kg.read.databases.web_of_science.tags import Tagged
from kg.read.fields.draft import Draft
from kg.values import identifiers
from kg.values.text import clean

_TAGS = {
    "title": "TI",
    "venue": "SO",
    "series": "SE",
    "abstract": "AB",
    "volume": "VL",
    "issue": "IS",
    "first_page": "BP",
    "last_page": "EP",
    "publisher": "PU",
    "place": "PI",
    "isbn": "BN",
    "doi": "DI",
    "pmid": "PM",
}
# These repeat other fields, in spellings that only keep things apart for other programs.
_REPEATS = "J9", "JI", "C3", "NR", "Z9"
_NO_ADDRESS = ["Unknown."]  # It is there only since bibliometrix needs the field.
_NUMBER_OF_A_NAMESAKE = re.compile(r" \d{1,3}(?=$|[;/\]])")
_ONLY_AN_ID = re.compile(r"\[Anonymous\], (?:OpenAlex (W\d+)|No \d+, DOI (\S+))")


def is_own(fields: Tagged) -> bool:
    return fields.get("NT", [""])[0].startswith(LISTING_MARK)


def read(fields: Tagged, log: Log) -> Draft:
    listing, *notes = fields.pop("NT")
    for tag in _REPEATS:
        fields.pop(tag, None)
    for tag in "C1", "RP":
        if fields.get(tag) == _NO_ADDRESS:
            del fields[tag]
    _restore_dois(fields)
    _restore_names(fields)
    references = _take_bare_ids(fields)
    texts = {name: clean(" ".join(fields.pop(tag, ()))) for name, tag in _TAGS.items()}
    texts["issn"] = "; ".join(fields.pop("SN", []) + fields.pop("EI", []))
    people = {"authors": [], "translators": [], "editors": from_inverted(fields.pop("BE", []))}
    stated = Stated(Listing.of(listing), texts, people, [], [])
    stated.take_notes(notes)
    stated.listing.index_terms = ""  # They have a field of their own.
    rest = to_draft(fields, log)
    rest.record.accessions = ()  # The notes have them all, with the one that is in UT.
    rest.record.references = " ".join(references)
    rest.record.open_access = None  # The list does not say, so a missing OA does not mean closed.
    return apply(stated, rest, "bibkg-wos", log)


def _restore_dois(fields: Tagged) -> None:
    for tag in fields.keys() & {"DI", "CR"}:
        fields[tag] = [line.replace("%3B", ";") for line in fields[tag]]


def _restore_names(fields: Tagged) -> None:
    """AU names a group, or nobody, only since other programs need an author."""
    if fields.get("AF") in (["Anonymous"], fields.get("CA")):
        for tag in "AU", "AF", "RP":
            fields.pop(tag, None)
    # A number in CA stays, since it is more likely a part of the name, as in "Working Group 2".
    for tag in fields.keys() & {"AF", "OI", "C1"}:
        fields[tag] = [_NUMBER_OF_A_NAMESAKE.sub("", line) for line in fields[tag]]


def _take_bare_ids(fields: Tagged) -> list[str]:
    """The IRIs of the references that are no more than an id."""
    iris, described = [], []
    for line in fields.pop("CR", ()):
        found = _ONLY_AN_ID.fullmatch(line)
        if found and (doi := identifiers.doi(found[2])):
            iris.append(identifiers.doi_iri(doi))
        elif found and found[1]:
            iris.append(identifiers.openalex(found[1]))
        else:
            described.append(line)
    fields["CR"] = described
    return list(filter(None, iris))
