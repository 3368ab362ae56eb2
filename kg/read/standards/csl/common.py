"""What CSL and Crossref say in the same way."""

import re
from collections.abc import Sequence
from typing import Any

from kg.model.problems import Log, quoted
from kg.model.records import Contributor, Kind, Organization, Record
from kg.read.fields import checked, locators, names
from kg.read.fields.affiliations import add_address
from kg.read.fields.venues import Venue
from kg.read.standards.csl.schema import Body, Common, Date, Name, Names, Text
from kg.values import dates, identifiers, languages, name_lists, pages, tex
from kg.values.text import plain

_ABSTRACT_HEADING = re.compile(r"\s*+<(jats:)?title>\s*+(?:abstract|summary)[:.]?\s*+</(jats:)?title>", re.I)
_NUMBER = re.compile(r"-?[0-9]{1,4}")
_POSTED_KINDS = {
    "preprint": Kind.PREPRINT,
    "blog": Kind.WEB_CONTENT,
    "dissertation": Kind.THESIS,
    "letter": Kind.LETTER,
    "report": Kind.REPORT,
    "working_paper": Kind.REPORT,
}


def posted_kind(item: Common) -> Kind | None:
    """Crossref's posted content is also meeting abstracts, posters and blog posts, which its subtype tells."""
    return _POSTED_KINDS.get(item.subtype, Kind.OTHER) if item.type == "posted-content" and item.subtype else None


def start_record(item: Common, kind: Kind, format_name: str, log: Log) -> Record:
    title, *others = [*texts(item.title), *texts(item.original_title)] or [""]
    record = Record(kind, tex.with_accents(title), format_name, original_types=tuple(texts(item.type)))
    record.other_titles = tuple(other for other in dict.fromkeys(others) if other != title)
    locators.add_doi(record, (item.doi or "").strip(), log)
    record.authors, record.authors_incomplete = people(item.author, log)
    if item.translator:
        record.translators, _ = people(item.translator, log)
    record.date = date(item.issued, log)
    if publisher := text(item.publisher):
        record.publisher = Organization(publisher)
    record.first_page, record.last_page, record.page_range = pages.parse(text(item.page))
    if item.abstract:
        heading = isinstance(item.abstract, str) and _ABSTRACT_HEADING.match(item.abstract)
        record.abstract = text(heading.string[heading.end() :] if heading else item.abstract)
    if item.language:
        record.language = languages.code(text(item.language))
    return record


def start_venue(item: Common, log: Log) -> Venue:
    venue = Venue(text(item.container_title), volume=text(item.volume), issue=text(item.issue))
    venue.numbers = "; ".join(texts(item.issn) + texts(item.isbn))
    if item.editor:
        venue.editors, _ = people(item.editor, log)
    return venue


def texts(value: Text) -> list[str]:
    if isinstance(value, list):
        return [each for each in map(plain, value) if each]
    return [each] if (each := text(value)) else []


def text(value: Text) -> str:
    """The value as clean text. A list gives its first item that is not blank."""
    if value is None or isinstance(value, str):
        return plain(value)
    return next(filter(None, map(plain, value)), "") if isinstance(value, list) else str(value).removesuffix(".0")


def date(value: Date | list[Date] | str | int | None, log: Log) -> str:
    """The date in any of the forms that CSL has had. A range gives its start."""
    if isinstance(value, list):
        value = value[0] if value else None
    if isinstance(value, Date):
        parts: Sequence[Any] = value.date_parts or [
            [part for part in (value.year, value.month, value.day) if part is not None]
        ]
        start = parts[0] if isinstance(parts[0], list) else parts
        if given := [str(part) for part in start[:3] if part]:
            numbers = [int(part) if _NUMBER.fullmatch(str(part)) else 0 for part in map(str, start[:3])]
            found = dates.from_parts(*numbers)
            is_season = len(numbers) == 2 and 12 < numbers[1] <= 24
            if len(found) < 3 * len(given) + 1 and not is_season:
                outcome = f"read as {found}" if found else "left out"
                log.warn("invalid-date", f"the date {quoted('-'.join(given))} is {outcome}")
            return found
    return checked.date(text(value.raw or value.literal if isinstance(value, Date) else value), log)


def people(listed: Names, log: Log) -> tuple[tuple[Contributor, ...], bool]:
    """The people, and whether the list says that there are more."""
    found: list[Contributor] = []
    is_incomplete = False
    for name in listed or ():
        named, more = names.contributors([name]) if isinstance(name, str) else _named(name)
        is_incomplete |= more
        if len(named) == 1 and isinstance(name, Name) and (name.orcid or name.affiliation):
            _add_details(named[0], name, log)
        found += [person for person in named if person.name]
    return tuple(found), is_incomplete


def organization(body: Body) -> Organization:
    ror = next(filter(None, (identifiers.ror(each.id) for each in body.id or ())), "")
    return Organization(plain(body.name), ror)


def _named(name: Name) -> tuple[tuple[Contributor, ...], bool]:
    if name.given:
        # Some publishers divide a group's name too, as into "for the" and "Tide Group".
        if name.family and " " in name.family and name_lists.ORGANIZATION.search(name.family):
            return (Contributor(plain(f"{name.given} {name.family}"), corporate=True),), False
        return (_person(name),), False
    whole = plain(name.family or name.literal or name.name)
    named, more = names.contributors([whole])
    if not named or named[0].corporate:
        return named, more
    if name.family:
        return named if "," in whole else (_person(name),), more
    # A name in one piece is an organisation's, but some producers give any name so.
    is_person = name.orcid or name_lists.PLAINLY_A_PERSON.fullmatch(whole)
    return named if is_person else (Contributor(whole, corporate=True),), more


def _person(name: Name) -> Contributor:
    family = plain(name.family)
    for particle in filter(None, (plain(name.non_dropping_particle), plain(name.dropping_particle))):
        family = particle + ("" if particle[-1] in "'’-" else " ") + family
    return names.contributor(name_lists.person(plain(name.given), family, plain(name.suffix)))


def _add_details(person: Contributor, name: Name, log: Log) -> None:
    person.orcid = checked.orcid(text(name.orcid), log)
    for body in [name.affiliation] if isinstance(name.affiliation, str) else name.affiliation or ():
        place = organization(Body(body) if isinstance(body, str) else body)
        # Without an id, the name is an address as the author wrote it.
        if place.ror:
            person.organizations += (place.pack(),)
        else:
            add_address(person, place.name)
