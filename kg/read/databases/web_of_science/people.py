"""The authors of a Web of Science record, with their ORCID iDs and addresses."""

import re
from collections import defaultdict

from kg.model.problems import Log
from kg.model.records import Contributor, Record
from kg.read.databases.web_of_science.tags import Tagged, take_list, take_text
from kg.read.fields import names
from kg.read.fields.affiliations import add_address, add_untied_addresses
from kg.read.fields.orcids import add_orcids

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
            people, more = names.contributors([_inverted(name, short_names[position]) if are_paired else name])
            authors += people
            self.is_incomplete |= more
            for spelling in {name.casefold(), short_names[position].casefold() if are_paired else name.casefold()}:
                self._by_name[spelling] += people
        self.authors = tuple(authors)

    def named(self, name: str) -> list[Contributor]:
        if exact := self._by_name.get(name.strip().casefold()):
            return exact
        return [author] if (author := names.only_fit(name.strip(), self.authors)) else []


def _inverted(full_name: str, short_name: str) -> str:
    """A full name may lack its comma, as in "Cen Wangshu". The short one, "Cen, WS", shows the family name."""
    family, comma, _ = short_name.partition(",")
    if comma and "," not in full_name and full_name.casefold().startswith(f"{family.casefold()} "):
        return f"{full_name[: len(family)]},{full_name[len(family) :]}"
    return full_name


def add_authors(fields: Tagged, record: Record, known: Authors, log: Log) -> None:
    byline = _Byline(take_list(fields, "AF"), take_list(fields, "AU"), known)
    contacts = _contacts(take_text(fields, "RP"))
    listed = _add_addresses(fields, byline, [address for _, address in contacts])
    for name, address in contacts:
        _add_contact(byline.named(name), address)
    add_orcids(take_text(fields, "OI"), byline.authors, log)
    groups = tuple(Contributor(name, corporate=True) for name in take_list(fields, "CA"))
    record.authors, record.authors_incomplete = byline.authors + groups, byline.is_incomplete
    add_untied_addresses(record, listed + [address for name, address in contacts if len(byline.named(name)) != 1])
    record.unified_names = tuple(dict.fromkeys(filter(None, take_text(fields, "C3").split("; "))))


def _add_addresses(fields: Tagged, byline: _Byline, reprint_addresses: list[str]) -> list[str]:
    """Since 2008 an address follows its authors' names, in brackets. Older records do not say whose it is.

    Returns all the addresses.
    """
    lines = [line.rstrip(". ") for line in take_list(fields, "C1")]
    untied, addresses = [], []
    for line in lines:
        if found := _NAMES_AND_ADDRESS.fullmatch(line):
            listed = found[1].split("; ")
            addresses.append(found[2])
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
    return addresses + untied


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
        add_address(author, address)


def _organization(address: str) -> str:
    return address.partition(",")[0].casefold()
