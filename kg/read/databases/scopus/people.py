"""The authors of a Scopus record, with their ids and addresses. Every function takes clean text."""

import re
from collections.abc import Sequence

from kg.model.records import Contributor
from kg.read.fields import names
from kg.values import name_lists
from kg.values.names import SUFFIX

_WITH_ID = re.compile(r"(.*?) ?\((\d{5,})\)")
_INITIALS = r"(?:[^\W\d_]{1,2}\.[ -]*)++"
_INITIALS_FIRST = re.compile(rf"{_INITIALS}, (?=[^,]+,)")
_INITIALS_LAST = re.compile(rf"([^,]+?),? (?![JS]r\.)({_INITIALS}),?(?: ({SUFFIX}))?")
_SUFFIX = re.compile(rf"{SUFFIX}(?:, |$)")
_CONTACT = re.compile(r"(?:^|email: [^;]*; )(?!email:)([^;]{1,100})(?:; (?!email:)(.+?)(?=; email:|$))?")


def people(text: str) -> tuple[Contributor, ...]:
    """The names in "King A., Roe B.", "King A.; Roe B.", "A., King, Ada; B., Roe, Bo" or "King, Ada (5700001)"."""
    if ";" in text or _WITH_ID.fullmatch(text) or _INITIALS_FIRST.match(text) or _INITIALS_LAST.fullmatch(text):
        listed = text.split(";")
    elif _INITIALS_LAST.fullmatch(text.partition(", ")[0]):
        listed = re.split(rf", (?!{_SUFFIX.pattern})", text)
    else:
        listed = re.split(rf", (?!{_INITIALS}(?:,|$)|{_SUFFIX.pattern})", text)
    return tuple(person for name in listed for person in _person(name.strip()))


def _person(text: str) -> tuple[Contributor, ...]:
    name, author_id = found.groups() if (found := _WITH_ID.fullmatch(text)) else (text, "")
    if initials := _INITIALS_FIRST.match(name):
        name = name[initials.end() :]
    if short := _INITIALS_LAST.fullmatch(name):
        found_people: tuple[Contributor, ...] = (
            names.contributor(name_lists.person(short[2], short[1], short[3] or "")),
        )
    elif name.count(",") == 1 and not name_lists.ORGANIZATION.search(name):
        # Scopus marks the family name, however many words it has.
        family, _, given = name.partition(",")
        found_people = (names.contributor(name_lists.person(given, family, "")),)
    else:
        found_people, _ = names.contributors([name])
    if len(found_people) == 1:
        found_people[0].scopus = author_id
    return found_people


def with_full_names(short_names: str, full_names: str) -> tuple[Contributor, ...]:
    """The list of full names, with the short name of each author who has no profile and so is missing from it."""
    in_full = people(full_names)
    if len(in_full) > short_names.count(";") > 0:  # Nobody is missing, so the short names need not be read.
        return in_full
    if len(in_full) >= len(short := people(short_names)):
        return in_full
    waiting = list(in_full)
    return tuple(waiting.pop(0) if waiting and waiting[0].family == author.family else author for author in short)


def add_author_ids(authors: Sequence[Contributor], text: str) -> None:
    """A list of another length than that of the authors cannot be matched with it."""
    ids = [each.strip() for each in text.rstrip("; ").split(";")]
    if len(ids) == len(authors):
        for author, author_id in zip(authors, ids, strict=True):
            if author_id.isascii() and author_id.isdigit():
                author.scopus = author.scopus or author_id


def add_affiliations(authors: Sequence[Contributor], with_authors: str, affiliations: Sequence[str]) -> None:
    """Ties addresses to authors, from "King, A., Address, Address; Roe, B., Address" and the list of all addresses."""
    if not with_authors and (len(authors) == 1 or len(affiliations) == 1):
        for author in authors:
            author.affiliations = author.affiliations or tuple(affiliations)
    texts: dict[int, str] = {}
    last = -1
    entries = with_authors.split("; ")
    for entry in entries:
        following = range(last + 1, min(last + 20, len(authors)))
        fits = ((place, rest) for place in following if (rest := _after_name(entry, authors[place])) is not None)
        if fit := next(fits, None):
            last = fit[0]
            texts[last] = fit[1]
        elif len(entries) == len(authors) and following and authors[last + 1].name in entry.partition(", ")[0]:
            last += 1
            texts[last] = entry.partition(", ")[2]
        elif last in texts and any(f"; {entry[:20]}" in address for address in affiliations):
            texts[last] += f"; {entry}"
    countries = {address.rpartition(", ")[2] for address in (*affiliations, *texts.values())}
    known = set(affiliations)
    for place, text in texts.items():
        authors[place].affiliations = _addresses(text, known, countries)


def _after_name(entry: str, author: Contributor) -> str | None:
    """What follows the author's name, or None if the entry is somebody else's."""
    family = author.family or author.name
    if not entry.lower().startswith(family.lower()) or entry[len(family) :][:1] not in ("", ",", " "):
        return None
    rest = entry[len(family) :].lstrip(", ")
    if suffix := _SUFFIX.match(rest):
        rest = rest[suffix.end() :]
    if author.given:
        rest = rest.partition(", ")[2]
    return rest[suffix.end() :] if (suffix := _SUFFIX.match(rest)) else rest


def _addresses(text: str, known: set[str], countries: set[str]) -> tuple[str, ...]:
    """Only a comma stands between an author's addresses, so each is told by the list of all, or ends at a country."""
    parts, found = [part for part in text.strip(", ").split(", ") if part], []
    while parts:
        ends = range(1, min(len(parts), 30) + 1)
        listed = (end for end in reversed(ends) if ", ".join(parts[:end]) in known)
        # "Singapore, 119077, Singapore" is the end of one address.
        at_country = (
            end
            for end in ends[1:]
            if parts[end - 1] in countries
            and not any(
                part in countries and (n == 0 or parts[end][:1].isdigit())
                for n, part in enumerate(parts[end : end + 2])
            )
        )
        end = next(listed, 0) or next(at_country, len(parts))
        found.append(", ".join(parts[:end]))
        parts = parts[end:]
    return tuple(dict.fromkeys(found))


def mark_corresponding(authors: tuple[Contributor, ...], text: str) -> None:
    """From "A. King; Address; email: ...", which may go on with further people."""
    for name, address in _CONTACT.findall(text):
        if author := names.only_fit(name, authors):
            author.corresponding = True
            if address and not author.affiliations:
                author.affiliations = (address.strip(),)
