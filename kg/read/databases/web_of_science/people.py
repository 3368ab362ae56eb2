"""The authors of a Web of Science record, with their ORCID iDs and addresses."""

import re
from collections import defaultdict

from kg.model.problems import Log, quoted
from kg.model.records import Contributor, Record
from kg.read.databases.web_of_science.tags import Tagged, take_list, take_text
from kg.read.fields import checked, names
from kg.read.fields.affiliations import countries_in

_ORCID = re.compile(r"(?:https?://)?(?:orcid\.org/)?\d{4}-[\dXx-]*+")
_NAMES_AND_ADDRESS = re.compile(r"\[(.*?)\] ++(.+)")
CORRESPONDING = re.compile(r" \((?:corresponding|reprint) author\)", re.I)
_NEXT_CONTACT = re.compile(r"\.; ?")
# Before 1998 the reprint address has no such mark.
_UNMARKED_CONTACT = re.compile(r"([^,;]++, [A-Z]{1,4}), (.+)")

Authors = tuple[Contributor, ...]


class _Byline:
    """Finds an author by either of the names that the record gives: addresses use one, reprint addresses the other."""

    def __init__(self, full_names: list[str], short_names: list[str], known: Authors) -> None:
        self._by_name: dict[str, list[Contributor]] = defaultdict(list)
        self.is_incomplete = False
        # A spreadsheet's cell may have cut the longer list short.
        are_paired = len(full_names) == len(short_names)
        written = max(full_names, short_names, key=len)
        authors = list(known)
        for author in known:
            self._by_name[f"{author.family}, {author.given}".casefold()].append(author)
        for position, name in enumerate(written):
            people, more = names.contributors([name])
            authors += people
            self.is_incomplete |= more
            for spelling in {name.casefold(), short_names[position].casefold() if are_paired else name.casefold()}:
                self._by_name[spelling] += people
        self.authors = tuple(authors)

    def named(self, name: str) -> list[Contributor]:
        if exact := self._by_name.get(name.strip().casefold()):
            return exact
        return [author] if (author := names.only_fit(name.strip(), self.authors)) else []


def add_authors(fields: Tagged, record: Record, known: Authors, log: Log) -> None:
    byline = _Byline(take_list(fields, "AF"), take_list(fields, "AU"), known)
    contacts = _contacts(take_text(fields, "RP"))
    _add_addresses(fields, byline, [address for _, address in contacts])
    # The addresses that could not be tied to anybody are still there.
    record.countries = countries_in(fields.get("C1", ()))
    for name, address in contacts:
        _add_contact(byline.named(name), address)
    add_orcids(take_text(fields, "OI"), byline.authors, log)
    groups = tuple(Contributor(name, corporate=True) for name in take_list(fields, "CA"))
    record.authors, record.authors_incomplete = byline.authors + groups, byline.is_incomplete


def add_orcids(text: str, authors: Authors, log: Log) -> None:
    """From "Family, Given/0000-...; ...", where each name is the one on the person's profile."""
    position = 0
    claims: dict[int, tuple[Contributor, set[str]]] = {}
    for found in _ORCID.finditer(text):
        name, position = text[position : found.start()].strip(" ;,/:()[]"), found.end()
        author = names.only_fit(name, authors) if name or len(authors) != 1 else authors[0]
        if author:
            claims.setdefault(id(author), (author, set()))[1].add(found[0])
        else:
            log.warn("unmatched-orcid", f"{quoted(f'{name} {found[0]}'.strip())} does not fit exactly one author")
    if text and not position:
        log.warn("invalid-orcid", f"{quoted(text)} holds no ORCID iD")
    for author, orcids in claims.values():
        if len(orcids) == 1:
            author.orcid = checked.orcid(orcids.pop(), log) or author.orcid
        else:
            log.warn("unmatched-orcid", f"several ORCID iDs fit {quoted(author.name)}, who gets none of them")


def _add_addresses(fields: Tagged, byline: _Byline, reprint_addresses: list[str]) -> None:
    """Since 2008 an address follows its authors' names, in brackets. Older records do not say whose it is."""
    lines = [line.rstrip(". ") for line in take_list(fields, "C1")]
    untied = []
    for line in lines:
        if found := _NAMES_AND_ADDRESS.fullmatch(line):
            listed = found[1].split("; ")
            for name in listed:
                # Of two authors with one name, an address that lists it once may be either's.
                if len(owners := byline.named(name)) <= listed.count(name):
                    _add_address(owners, found[2])
        elif line not in untied:
            untied.append(line)
    # The oldest records leave the reprint address out of the list, which is then not everybody's.
    organizations = {_organization(address) for address in untied + reprint_addresses if address}
    if len(byline.authors) == 1 or (len(set(lines)) == 1 and len(organizations) == 1):
        for address in untied:
            _add_address(list(byline.authors), address)
    elif untied:
        fields["C1"] = untied


def _contacts(text: str) -> list[tuple[str, str]]:
    """Names and addresses from "Li, A; Wu, B (corresponding author), Address.; Li, A (corresponding author), ..."."""
    contacts = []
    for entry in _NEXT_CONTACT.split(text):
        listed, *rest = CORRESPONDING.split(entry, maxsplit=1)
        if not rest and (unmarked := _UNMARKED_CONTACT.fullmatch(entry)):
            listed, *rest = unmarked.groups()
        contacts += [(name, address.strip(" ,.")) for address in rest for name in listed.split("; ")]
    return contacts


def _add_contact(candidates: list[Contributor], address: str) -> None:
    """The reprint address often repeats one that the author has, with a street added."""
    organization = _organization(address)
    there = [author for author in candidates if organization in map(_organization, author.affiliations)]
    if len(fitting := there or candidates) == 1:
        fitting[0].corresponding = True
        if address and not there:
            _add_address(fitting, address)


def _add_address(authors: list[Contributor], address: str) -> None:
    for author in authors:
        if address not in author.affiliations:
            author.affiliations += (address,)


def _organization(address: str) -> str:
    return address.partition(",")[0].casefold()
