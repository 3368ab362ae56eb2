"""Whether a cited reference means a record, and the keys by which the spellings of one reference meet."""

from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz import fuzz

from kg.match.summary import Summary
from kg.match.venues.names import could_be_one_venue
from kg.match.works.titles import parse_title
from kg.values.citations import Citation
from kg.values.likeness import Likeness, likeness
from kg.values.text import squash
from kg.values.words import venue_words

_KEY_LETTERS = 60
_SHORTEST_TITLE = 12  # letters
_ALIKE_TITLES, _UNLIKE_TITLES = 92, 65  # percent


class Fit(IntEnum):
    """A reference means the record that fits it best, unless another work's fits as well."""

    NONE = 0
    AUTHOR_AND_SOURCE = 1
    AUTHOR_AND_VOLUME = 2
    TITLE = 3
    PAGE = 4
    TITLE_AND_PLACE = 5


class Keys(NamedTuple):
    """Each is empty where the reference lacks a part of it."""

    page_key: str  # first author, year, volume and page
    title_key: str  # first author, year and title
    volume_key: str  # first author, year, source and volume


def keys_of(cited: Citation) -> Keys:
    if not cited.year:
        return Keys("", "", "")
    who = f"{cited.author.rpartition(' ')[2]}|{cited.year}"
    page, volume = plain_number(cited.page), plain_number(cited.volume)
    # Web of Science gives a book's title where it gives an article's journal.
    letters = squash(cited.title or ("" if volume or page else cited.source))[:_KEY_LETTERS]
    initials = _initials(cited.source)
    return Keys(
        page_key=f"{who}|{volume}|{page}" if page and (cited.author and (volume or page != "1")) else "",
        title_key=f"{who}|{letters}" if len(letters) >= _SHORTEST_TITLE else "",
        volume_key=f"{cited.author[:1]} {who}|{initials}|{volume}" if cited.author and volume and initials else "",
    )


def plain_number(text: str) -> str:
    """Gives the same for "E012" and "e12"."""
    return text.lower().lstrip("e").lstrip("0")


def fit(cited: Citation, record: Summary) -> Fit:
    first_author = record.authors.partition("|")[0]
    same_author = bool(cited.author and first_author) and likeness(cited.author, first_author) >= Likeness.COMPATIBLE
    years_apart = abs(int(cited.year) - int(record.year)) if cited.year and record.year else None
    volume, page = plain_number(cited.volume), plain_number(cited.page)
    same_volume = volume == plain_number(record.volume) != ""
    other_volume = bool(volume and record.volume) and not same_volume
    same_page = page != "" and page in (plain_number(record.first_page), plain_number(record.number))
    # Works that have an article number are often cited with pages from 1.
    other_page = bool(page and record.first_page) and not same_page and "1" not in (page, record.first_page)
    source_fits = bool(cited.source and record.venue) and _sources_fit(cited.source, record.venue)
    titles = _title_likeness(cited.title or cited.source, record)

    if titles >= _ALIKE_TITLES and (same_author or (not cited.author and len(record.letters) > 30)):
        if same_page or (same_volume and not other_page):
            return Fit.TITLE_AND_PLACE
        # A talk and the article that grew from it share their title, so the year or the source must bear it out.
        is_elsewhere = other_volume or other_page or (volume and not source_fits)
        is_dated = years_apart == 0 or (years_apart == 1 and source_fits) or not cited.year
        return Fit.TITLE if is_dated and not is_elsewhere else Fit.NONE
    if (
        other_volume
        or other_page
        or (years_apart or 0) > 1
        or (cited.title and record.letters and titles < _UNLIKE_TITLES)
    ):
        return Fit.NONE
    if same_page and same_author and (same_volume or (years_apart == 0 and (page != "1" or source_fits))):
        return Fit.PAGE
    if same_page and same_volume and source_fits and years_apart == 0 and page != "1":
        return Fit.PAGE
    if cited.title or not (same_author and source_fits):
        return Fit.NONE
    # What is left is a reference with no page, to a record that has none either.
    is_unpaged = record.first_page in ("", "1") or bool(record.number)
    if same_volume and years_apart == 0 and is_unpaged:
        return Fit.AUTHOR_AND_VOLUME
    # An author may write often for one journal, so a reference with no place fits only a record with none.
    has_no_place = not (volume or page or record.volume or record.first_page)
    return Fit.AUTHOR_AND_SOURCE if has_no_place and years_apart == 0 else Fit.NONE


def _title_likeness(cited_title: str, record: Summary) -> float:
    """In percent. The cited title may lack the subtitle, or run on into the source."""
    cited = squash(cited_title)
    if min(len(cited), len(record.letters)) < _SHORTEST_TITLE:
        return 100 if cited == record.letters != "" else 0
    if parse_title(cited_title).response != parse_title(record.title).response:
        return 0
    forms = [(cited, record.letters), (cited, squash(record.title.partition(": ")[0]))]
    if ", " in cited_title or ". " in cited_title:
        forms.append((cited[: len(record.letters)], record.letters))
    best = max(fuzz.ratio(ours, theirs) for ours, theirs in forms if len(theirs) >= min(len(record.letters), 25))
    # "Part I" is not "Part II", however alike the rest.
    ours, theirs = parse_title(cited_title).numbers, parse_title(record.title).numbers
    return min(best, _ALIKE_TITLES - 1) if ours - theirs and theirs - ours else best


@lru_cache(1 << 14)
def _sources_fit(source: str, venue: str) -> bool:
    # Web of Science adds a country to tell journals apart: "FRONT NEUROSCI-SWITZ".
    return could_be_one_venue(source, venue) or _initials(source.rpartition("-")[0] or source) == _initials(venue)


@lru_cache(1 << 14)
def _initials(source: str) -> str:
    return "".join(word[0] for word in venue_words(source.partition(" (")[0]))
