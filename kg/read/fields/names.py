"""The authors, editors or translators of a record, from their names as printed."""

import re
from collections.abc import Callable

from kg.model.records import Contributor
from kg.values.likeness import Likeness, likeness
from kg.values.name_lists import ORGANIZATION, Name, names_in
from kg.values.names import family_of, name_key
from kg.values.text import plain

_BRACKETED_ADDRESS = re.compile(r" \(((?:[^()]++|\([^()]*+\))++)\)(?=\s*+(?:;|and\s|$))")
_BEFORE_NAME = re.compile(r";|\sand\s")

People = tuple[tuple[Contributor, ...], bool]  # The flag tells whether the list says that there are more.


def contributors(lines: list[str]) -> People:
    """The names in a format that gives each a field of its own, and whether it says that there are more."""
    found: list[Contributor] = []
    incomplete = False
    for line in lines:
        people, more = ("(" in line and with_addresses(line, _people, plain)) or _people(line)
        incomplete |= more
        found += people
    return tuple(found), incomplete


def _people(line: str) -> People:
    names, more = names_in(line)
    return tuple(map(contributor, names)), more


def with_addresses(source: str, read: Callable[[str], People], to_text: Callable[[str], str]) -> People | None:
    """The people in a list where Dataverse has put "King, Ada (Her University)", or None if it is no such list."""
    kept, addresses, position = "", {}, 0
    for found in _BRACKETED_ADDRESS.finditer(source):
        before = source[position : found.start()]
        name, address = _BEFORE_NAME.split(before)[-1].strip(), to_text(found[1])
        is_person = name.count(",") == 1 and "(" not in name and name.count("{") == name.count("}")
        if is_person and not ORGANIZATION.search(name) and ("," in address or ORGANIZATION.search(address)):
            addresses.update({person.name: address for person in read(name)[0]})
            kept, position = kept + before, found.end()
    if not addresses:
        return None
    people, more = read(kept + source[position:])
    for each in people:
        each.affiliations = (addresses[each.name],) if each.name in addresses else ()
    return people, more


def contributor(name: Name) -> Contributor:
    printed, given, family, corporate = name
    return Contributor(printed, given, family, corporate=corporate)


def only_fit(name: str, authors: tuple[Contributor, ...]) -> Contributor | None:
    """The author whom a name elsewhere in the record means, unless it could be several."""
    family, _, given = name.partition(", ")
    if given.isupper() and given.isalpha() and len(given) <= 3:
        name = f"{family}, {' '.join(given)}"
    people, _ = names_in(name)
    if len(people) != 1:
        return None
    key = name_key(*people[0][:3])
    fitting = [author for author in authors if author.name_key == key]
    if not fitting:
        # The cheap test comes first, since a paper may have thousands of authors.
        last = family_of(key)
        near = (author for author in authors if last[:3] in author.name_key or last[-3:] in author.name_key)
        fitting = [author for author in near if likeness(author.name_key, key) >= Likeness.COMPATIBLE]
    return fitting[0] if len(fitting) == 1 else None
