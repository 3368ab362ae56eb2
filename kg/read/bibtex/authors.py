"""The ORCIDs and affiliations that exporters put in fields of their own, tied to the authors that they belong to."""

import re
from collections.abc import Iterator

from kg.model.problems import Log, quoted
from kg.model.records import Contributor
from kg.read.bibtex.entry import Entry
from kg.read.names import only_fit
from kg.values import identifiers, tex

_ORCID_FIELDS = ("orcid-numbers", "orcid")
_CONTACT_FIELDS = ("correspondence_address1", "correspondence_address")
DETAIL_FIELDS = frozenset([*_ORCID_FIELDS, *_CONTACT_FIELDS, "author+an:orcid", "affiliation", "affiliations"])
_ORCID = re.compile(r"(?:https?://)?(?:orcid\.org/)?\d{4}-[\dXx-]*+")
_CORRESPONDING = re.compile(r" \((?:corresponding|reprint) author\)", re.I)
_NAMES_AND_ADDRESS = re.compile(r"((?:[^,;]++(?:, [^,;]++)?; )*+[^,;]++, [^,;]++), (.+)")
_EMAIL = re.compile(r";? *email:.*", re.I)

Authors = tuple[Contributor, ...]


def add_details(entry: Entry, authors: Authors, log: Log) -> None:
    for author, text in _orcid_claims(entry, authors, log):
        if orcid := identifiers.orcid(text):
            author.orcid = orcid
        else:
            log.warn("invalid-orcid", f"{quoted(text)} is not a valid ORCID iD")
    if "unique-id" in entry.fields or _CORRESPONDING.search(entry.fields.get("affiliation", "")):
        _add_web_of_science_addresses(entry.take("affiliation"), authors)
        return
    # Scopus lists the affiliations without saying whose they are.
    field = "affiliation" if "affiliation" in entry.fields else "affiliations"
    places = tuple(filter(None, map(str.strip, tex.to_text(entry.fields.get(field, "")).split("; "))))
    if len(authors) == 1 or len(places) == 1:
        entry.take(field)
        for author in authors:
            author.affiliations = places
    contact = _EMAIL.sub("", entry.text(*_CONTACT_FIELDS))
    name, _, address = map(str.strip, contact.partition("; "))
    if corresponding := only_fit(name, authors):
        corresponding.corresponding = True
        if address and not corresponding.affiliations:
            corresponding.affiliations = (address,)


def _orcid_claims(entry: Entry, authors: Authors, log: Log) -> Iterator[tuple[Contributor, str]]:
    # biblatex's annotations count the authors: 1="0000-...".
    for place, text in re.findall(r'(\d{1,4})\s*=\s*"?([^";]+)', entry.text("author+an:orcid")):
        if 0 < int(place) <= len(authors):
            yield authors[int(place) - 1], text
    # Web of Science: "Family, Given/0000-...", under the name on the person's profile.
    text, position = entry.text(*_ORCID_FIELDS), 0
    claims: dict[int, tuple[Contributor, set[str]]] = {}
    for found in _ORCID.finditer(text):
        name, position = text[position : found.start()].strip(" ;,/:()[]"), found.end()
        author = only_fit(name, authors) if name or len(authors) != 1 else authors[0]
        if author:
            claims.setdefault(id(author), (author, set()))[1].add(found[0])
        else:
            log.warn("unmatched-orcid", f"{quoted(f'{name} {found[0]}'.strip())} does not fit exactly one author")
    if text and not position:
        log.warn("invalid-orcid", f"{quoted(text)} holds no ORCID iD")
    for author, orcids in claims.values():
        if len(orcids) == 1:
            yield author, orcids.pop()
        else:
            log.warn("unmatched-orcid", f"several ORCID iDs fit {quoted(author.name)}, who gets none of them")


def _add_web_of_science_addresses(source: str, authors: Authors) -> None:
    """Each line is "Family, Given; Family, Given, Address." or "Family, G (Corresponding Author), Address."."""
    contacts = []
    for line in map(tex.to_text, re.split(r"(?<=\.)\n", source)):
        *before, after = _CORRESPONDING.split(line)
        if before:
            names = [name for part in before for name in part.rpartition(".; ")[2].split("; ")]
            contacts += [(name, after.strip(" ,.") if len(before) == 1 else "") for name in names]
        elif found := _NAMES_AND_ADDRESS.fullmatch(line):
            for name in found[1].split("; "):
                if (author := only_fit(name, authors)) and found[2].rstrip(". ") not in author.affiliations:
                    author.affiliations += (found[2].rstrip(". "),)
    for name, address in contacts:
        if author := only_fit(name, authors):
            author.corresponding = True
            author.affiliations = author.affiliations or ((address,) if address else ())
