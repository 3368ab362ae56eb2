"""The conference that the title of one year's proceedings names: its name, its acronym and who holds it."""

import re
from functools import lru_cache
from string import digits
from typing import NamedTuple

from kg.match.venues.abbreviations import name_words, words_fit
from kg.match.venues.series_names import EDITION
from kg.match.venues.titles import initials
from kg.values.text import fold, squash
from kg.values.words import SMALL_WORDS

_MAX_LETTERS = 400
_SOCIETIES = frozenset(["acm", "ieee", "ifip"])
_MEETING_TYPES = {"conf": "conference", "symp": "symposium", "workshop": "workshop", "congress": "congress"}
# These say which volume of a conference this is, or are true of any conference.
_GENERIC = """
abstracts adjunct ann annual companion conf conference congress digest extended int internat international intl meeting
papers part posters proc proceeding proceedings pt publication selected symp symposium vol vols volume
workshop workshops
"""
_GENERIC_WORDS = SMALL_WORDS | _SOCIETIES | set(_GENERIC.split())
# IEEE files a title under its subject: "Natural Computation (ICNC), 2012 Eighth International Conference on".
_INVERTED = re.compile(r"(.+)[,.] ([^,.]*\b(?:conference|symposium|workshop|congress) on)", re.I)
_NUMBER = re.compile(r"['’]?(?<![A-Za-z\d])\d+(?:\.|\b)|(?<=[A-Z]{3})['’]?\d+\b|\b[IVXL]+\b(?!-)")
_ACRONYM_AND_YEAR = re.compile(r"\b([A-Z][a-z]*[A-Z][A-Za-z]*) ?(?:['’]\d\d|(?:19|20)\d\d)\b")
_SECTION_END = re.compile(r"[:;()\[\]–—]| -+ |(?<=\d)\. ")
_LEAD = re.compile(r"^(?:(?:companion|adjunct) )?(?:proceedings?|proc\.?)(?: of)?(?: the)* |^the ", re.I)
_MEETING_ON = re.compile(r"\b(?:conference|symposium|workshop|congress) on ", re.I)
_INTEREST_GROUP = re.compile(r"\bSIG[A-Z]{2,}\b(?=.* [a-z])")  # of the ACM
_LAST_OF_A_LIST = re.compile(r"\band\b|&", re.I)


class Conference(NamedTuple):
    name: str  # empty if the title has only an acronym
    acronym: str
    words: tuple[str, ...]  # those of the name that tell it from others
    types: frozenset[str]  # "workshop", "symposium" and the like
    societies: frozenset[str]

    @property
    def acronym_key(self) -> str:
        """The workshops of a conference have acronyms of their own, and an edition's number may lead: "9CCC"."""
        return "" if self.name.lower().endswith(" workshops") else squash(self.acronym).lstrip(digits)

    @property
    def spelling(self) -> str:
        return f"{self.name} ({self.acronym})" if self.name and self.acronym else self.name or self.acronym

    @property
    def is_a_meeting(self) -> bool:
        """Whether the title says so plainly enough for a volume that is filed as a book."""
        return bool(self.types and (self.acronym or _MEETING_ON.search(self.name)))

    def name_keys(self) -> set[str]:
        """Equal for two titles with one name. The acronym may be a part of that: "AAAI Conference on"."""
        return {" ".join(sorted(words)) for words in (self.words, _telling_words(self.name))}

    def spelt_acronyms(self) -> set[str]:
        """The initials of the whole name, as in "ICML", and those of its subject, as in "EMNLP"."""
        whole = [word for word in name_words(self.name) if word not in _SOCIETIES and word != "annual"]
        return {each for each in (initials(whole), initials(self.words)) if len(each) > 2}

    def is_worded_like(self, other: "Conference") -> bool:
        """Two conferences can have one acronym, so most words of the shorter name must be in the other."""
        short, long = sorted((self.words, other.words), key=len)
        return 3 * sum(any(words_fit(word, each) for each in long) for word in short) >= 2 * len(short)


def may_name_a_meeting(title: str) -> bool:
    """A quick test that is true of every title whose conference `is_a_meeting`."""
    folded = fold(title)
    return any(start in folded for start in _MEETING_TYPES)


@lru_cache(1 << 12)
def conference_in(title: str) -> Conference:
    title = title[:_MAX_LETTERS]
    if inverted := _INVERTED.fullmatch(title):
        title = f"{inverted[2]} {inverted[1]}"
    sections = [section.split(",") for section in _SECTION_END.split(title)]
    acronym = _acronym(title, sections)
    names = [name for parts in sections if (name := _name(parts, acronym))]
    # A theme or a subtitle may stand before or after the name of the meeting.
    name = next(filter(_MEETING_ON.search, names), names[0] if names else "")
    words = fold(name).split()
    types = frozenset(kind for start, kind in _MEETING_TYPES.items() for word in words if word in (start, kind))
    # A title that names no meeting needs its subtitle: "Journal of Physics: Conference Series".
    if not (types or acronym) and ":" in title:
        name = ": ".join(names[:2])
    # Neither "CHI" nor "SIGCHI" is part of the subject of that conference.
    interest_groups = _INTEREST_GROUP.findall(name)
    hosts = {fold(acronym), *map(fold, interest_groups)}
    telling = tuple(word for word in _telling_words(name) if word not in hosts) or _telling_words(name)
    societies = _SOCIETIES.intersection([*words, "acm"] if interest_groups else words)
    return Conference(name, acronym, telling, types, societies)


def _acronym(title: str, sections: list[list[str]]) -> str:
    """It stands alone between punctuation, or else before a year."""
    for parts in sections:
        for place, part in enumerate(parts):
            words = [word for word in _without_numbers(part).split() if _telling_words(word)]
            is_dated = any(map(str.isdigit, part))
            # Far down a list, a word in capitals is a state or a country. In a name that shouts, it is any word.
            may_be_one = is_dated or len(parts) == 1 or (place < 2 and not title.isupper())
            if len(words) == 1 and may_be_one and _is_acronym(words[0], part):
                return words[0].strip("'’.-")
    dated = [] if title.isupper() else _ACRONYM_AND_YEAR.findall(title)
    return next(filter(_telling_words, dated), "")


def _is_acronym(word: str, part: str) -> bool:
    """The subject of "CONFERENCE ON ROBOTICS" is none."""
    return sum(map(str.isupper, word)) > 1 and not _MEETING_ON.search(part)


def _name(parts: list[str], acronym: str) -> str:
    """A name goes on after a comma only as a list of subjects, which ends with "and". The place and date follow."""
    named = [_LEAD.sub("", _without_numbers(part)) for part in parts]
    start = next((at for at, part in enumerate(named) if set(_telling_words(part)) - set(fold(acronym).split())), None)
    if start is None:
        return ""
    end = start
    for place in range(start + 1, len(parts)):
        if any(map(str.isdigit, parts[place])) or named[place] == acronym:
            break
        end = place if _LAST_OF_A_LIST.search(parts[place]) else end
    return ", ".join(named[start : end + 1])


@lru_cache(1 << 10)
def _without_numbers(text: str) -> str:
    return " ".join(_NUMBER.sub(" ", EDITION.sub(" ", text)).split()).strip(" .-#")


def _telling_words(text: str) -> tuple[str, ...]:
    return tuple(word for word in fold(text).split() if word not in _GENERIC_WORDS)
