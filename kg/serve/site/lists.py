"""The pages that list all things of a kind: works by year, and the others by their first letter."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from kg.serve.site.description import Described, DescribedWork
from kg.serve.site.paging import LONGEST
from kg.serve.site.paths import path_of
from kg.serve.site.rendering import SiteTemplates
from kg.values.text import fold

HEADINGS = {"work": "Works", "person": "People", "organisation": "Organisations", "venue": "Venues"}

_MOST_AUTHORS = 10


class Entry(NamedTuple):
    kind: str
    order: tuple[int, str]
    path: str
    group: str
    """Its year or its first letter."""
    name: str
    people: str = ""
    venue: str = ""
    is_retracted: bool = False


def entry_of(thing: Described, kind: str) -> Entry:
    path = path_of(thing.iri)
    if kind == "work" and isinstance(thing, DescribedWork):
        year = thing.one("kg:year")
        order = (-int(year) if year.isdecimal() else 0, fold(thing.name))
        venue = thing.venue.name if thing.venue else thing.publisher
        group = year if order[0] else "Undated"
        return Entry(kind, order, path, group, thing.name, _people(thing), venue, thing.is_retracted)
    key = fold(f"{thing.one('foaf:familyName')} {thing.name}")
    is_latin = key[:1].isascii() and key[:1].isalpha()
    return Entry(kind, (not is_latin, key), path, key[0].upper() if is_latin else "Other", thing.name)


def _people(work: DescribedWork) -> str:
    authors = work.people("author")
    names = [str(seat.name) for seat in authors or work.people("editor")]
    if not names:
        return ""
    is_cut = len(names) > _MOST_AUTHORS or "kg:authorsIncomplete" in work.facts
    return ", ".join(names[:_MOST_AUTHORS]) + " et al." * is_cut + " (ed.)" * (not authors)


def list_pages(
    templates: SiteTemplates, template: str, path: str, heading: str, entries: Sequence[Entry]
) -> Iterator[tuple[str, bytes]]:
    """Each page of a list of sorted entries, with its file's name. Every page links to the start of every group."""
    stretches = [entries[start : start + LONGEST] for start in range(0, len(entries), LONGEST)] or [[]]
    addresses = ["./", *(f"page-{number}.html" for number in range(2, len(stretches) + 1))]
    starts: dict[str, str] = {}
    for address, stretch in zip(addresses, stretches, strict=True):
        for entry in stretch:
            starts.setdefault(entry.group, address)
    for number, (address, stretch) in enumerate(zip(addresses, stretches, strict=True)):
        neighbours = {"Previous": number - 1, "Next": number + 1}
        page = templates.render(
            template,
            path=path,
            is_indexed=number == 0,
            heading=heading,
            groups=groupby(stretch, attrgetter("group")),
            starts=starts,
            start=number * LONGEST,
            stop=number * LONGEST + len(stretch),
            total=len(entries),
            neighbours={label: addresses[each] for label, each in neighbours.items() if 0 <= each < len(addresses)},
        )
        yield f"{path}/{address if number else 'index.html'}", page
