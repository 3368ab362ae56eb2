"""Whether two titles of proceedings, or of books, can name one volume."""

import re
from functools import lru_cache
from itertools import chain, combinations
from typing import NamedTuple

from kg.match.venues.abbreviations import words_fit
from kg.match.venues.series_names import series_name
from kg.values.text import fold
from kg.values.words import SMALL_WORDS

_GENERIC = """
abstracts acm advances ann annu annual chapter colloquium conf conference congress ieee ifip int intern
internat international intl joint meeting nd papers proc proceedings rd selected st symp
symposium th vol volume workshop workshops
"""
GENERIC_WORDS = SMALL_WORDS.union(_GENERIC.split())
_MEETING_TYPE = re.compile(r"\b(?:conf|symp|workshop)")
_PUNCTUATION = re.compile(r'[,:;()\[\]–—"“”]| -+ ')
_WORD = re.compile(r"[^\W\d_]+")
_INTEREST_GROUP = re.compile(r"\bSIG(?=[A-Z]{3,}\b)")  # "KDD" is "SIGKDD"
_PUBLICATION = re.compile(r"^\W*\w+ of the ", re.I)  # "Digests of the", "Program of the"
_HOST = re.compile(r"\b[A-Z]{3,}(?=(?: [A-Z][a-z]+)? (?:Conference|Symposium|Workshop) on )")
_MAX_PHRASES = 8


class _Name(NamedTuple):
    words: list[str]
    phrases: list[list[str]]  # the telling words between punctuation, up to the place and date
    acronyms: set[str]
    is_acronym: bool  # it starts with nothing else
    meeting_types: set[str]


@lru_cache(1 << 14)
def could_be_one_meeting(one: str, other: str) -> bool:
    # An acronym before "Conference on" may be the society that holds it, and not the meeting's own.
    return _fit(_parse(one), _parse(other)) or any(
        _parse(short).is_acronym and _fit(_parse(short), _parse(_HOST.sub(lambda host: host[0].lower(), long)))
        for short, long in ((one, other), (other, one))
    )


def _fit(ours: _Name, theirs: _Name) -> bool:
    if ours.words == theirs.words or not all(name.phrases or name.acronyms for name in (ours, theirs)):
        return True
    if ours.meeting_types and theirs.meeting_types and not ours.meeting_types & theirs.meeting_types:
        return False
    if not (ours.acronyms <= theirs.acronyms or theirs.acronyms <= ours.acronyms):
        return False
    return _is_short_for(ours, theirs) or _is_short_for(theirs, ours)


def _parse(name: str) -> _Name:
    name = _INTEREST_GROUP.sub("", name)
    words = _WORD.findall(fold(name))
    phrases: list[list[str]] = []
    acronyms: set[str] = set()
    is_acronym = is_over = False
    # Some exports give the publisher's series in place of the conference.
    for part in () if words[:2] == ["lecture", "notes"] else _PUNCTUATION.split(name)[:_MAX_PHRASES]:
        # The name ends at the year, which often stands with the acronym.
        was_over, is_over = is_over, is_over or (bool(phrases) and any(map(str.isdigit, part)))
        telling = [
            word for word in _WORD.findall(series_name(_PUBLICATION.sub("", part))) if fold(word) not in GENERIC_WORDS
        ]
        if not (part.isupper() and len(part.split()) > 3):
            found = [word for word in telling if word[1:] != word[1:].lower()]
            is_acronym |= not phrases and 0 < len(found) == len(telling)
            acronyms.update(() if was_over or (is_over and found != telling) else map(fold, found))
            telling = [word for word in telling if word not in found]
        if phrase := [] if is_over else fold(" ".join(telling)).split():
            phrases.append(phrase)
    # In a name that is all capitals, an acronym is known only from where it stands alone.
    phrases = [kept for phrase in phrases if (kept := [word for word in phrase if word not in acronyms])]
    # Some sources write an acronym like any other word.
    if not acronyms and len(lone := list(chain(*phrases))) == 1 and not _MEETING_TYPE.search(" ".join(words)):
        return _Name(words, phrases, set(lone), True, set())
    return _Name(words, phrases, acronyms, is_acronym, set(_MEETING_TYPE.findall(" ".join(words))))


def _is_short_for(short: _Name, long: _Name) -> bool:
    # "ICC" is not short for "ICCV".
    spelled_out = [word for word in long.words if word not in long.acronyms]
    is_named_by_acronym = short.is_acronym or (short.acronyms and not long.acronyms)
    if is_named_by_acronym and all(each in long.words or _spells(spelled_out, each) for each in short.acronyms):
        return True
    # A subtitle or a place may be left out, but "Computer Vision" is not "Computer Vision and Pattern Recognition".
    words = list(chain(*short.phrases))
    runs = (list(chain(*long.phrases[start:end])) for start, end in combinations(range(len(long.phrases) + 1), 2))
    return any(len(run) == len(words) and all(map(words_fit, words, run)) for run in runs)


def _spells(words: list[str], acronym: str) -> bool:
    """Whether the starts of successive words make up the acronym. Only generic words may be passed over."""
    reached = {0}
    for word in words:
        kept = reached if word in GENERIC_WORDS else {0}
        ends = range(1, len(acronym) + 1)
        reached = kept | {end for start in reached for end in ends[start:] if word.startswith(acronym[start:end])}
        if len(acronym) in reached:
            return True
    return False
