"""Whether the sources that two references name are one journal, book or meeting."""

import re
from functools import lru_cache
from itertools import pairwise, product

from kg.match.cited.titles import is_cut_title
from kg.match.venues.abbreviations import name_words
from kg.match.venues.listed import find_journal, journals_named
from kg.match.venues.meetings import GENERIC_WORDS, could_be_one_meeting
from kg.match.venues.names import could_be_one_journal, could_be_one_venue
from kg.match.venues.titles import initials
from kg.values.words import venue_words

_NOT_YET_OUT = re.compile(r" ?\b(?:IN PRESS|UNPUB)\b ?")
_SERIAL_NUMBER = re.compile(r"\d{5,}")
# The words for what holds many works, in full and as Web of Science abbreviates them
_HOLDS_MANY = re.compile(
    r"(?i:\b(?:journal|proc(?:eedings)?|conf(?:erence)?|symp(?:osium)?|worksh(?:op)?|transactions|lect notes)\b)"
    r"|^(?i:arxiv|preprint)|^(?:J|P|THESIS) |\b(?:INT|IEEE|ACM|ANN|EUR) [CJMST]\b|\bJ$"
)


@lru_cache(1 << 14)
def sources_fit(one: str, other: str) -> bool:
    """A loose test, for references that also share a volume or page. One name may lie inside the other."""
    if not (one and other):
        return False
    ours, theirs = _without_country(one), _without_country(other)
    has_same_initials = source_initials(ours) == source_initials(theirs) and len(source_initials(ours)) > 2
    return has_same_initials or could_be_one_venue(ours, theirs) or are_one_source(one, other)


@lru_cache(1 << 14)
def are_one_source(one: str, other: str) -> bool:
    """A strict test: the names fit word for word, or the list of journals has both for one journal.

    It is not enough that one lies inside the other, since a book on scientometrics is not in "Scientometrics".
    """
    one, other = _NOT_YET_OUT.sub("", one), _NOT_YET_OUT.sub("", other)
    if not (name_words(one) and name_words(other)) or _have_other_numbers(one, other):
        return False
    if could_be_one_journal(_without_country(one), _without_country(other)):
        return True
    if is_cut_title(one, other) or is_cut_title(other, one):
        return True
    if (journal := find_journal(one)) or find_journal(other):
        return journal == find_journal(other)
    return holds_many_works(one) and holds_many_works(other) and could_be_one_meeting(one, other)


@lru_cache(1 << 14)
def share_a_phrase(one: str, other: str) -> bool:
    """Web of Science cuts a meeting's name as each author gave it: "P 32 INT S AUT ROB C", "INT S AUT ROB CONSTR"."""
    if not (one.isupper() and other.isupper() and (holds_many_works(one) or holds_many_works(other))):
        return False
    ours, theirs = _telling_words(one), _telling_words(other)
    return any(
        all(a.startswith(b) or b.startswith(a) for a, b in zip(pair, rival, strict=True))
        for pair, rival in product(pairwise(ours), pairwise(theirs))
    )


def _have_other_numbers(one: str, other: str) -> bool:
    """Only its number tells one patent or report from the next."""
    ours, theirs = set(_SERIAL_NUMBER.findall(one)), set(_SERIAL_NUMBER.findall(other))
    return bool(ours and theirs) and ours.isdisjoint(theirs)


def _telling_words(name: str) -> list[str]:
    words = name_words(_NOT_YET_OUT.sub("", name))
    return [word for word in words if len(word) > 1 and not word.isdigit() and word not in GENERIC_WORDS]


def _without_country(source: str) -> str:
    """Web of Science adds a country to tell journals apart: "FRONT NEUROSCI-SWITZ"."""
    return (source.rpartition("-")[0] or source) if source.isupper() else source


@lru_cache(1 << 14)
def source_initials(source: str) -> str:
    """The first letters of a source's telling words, without any remark in brackets."""
    return initials(venue_words(source.partition(" (")[0]))


@lru_cache(1 << 14)
def holds_many_works(name: str) -> bool:
    """Whether this is the name of a journal or of proceedings, and not the title of one work."""
    return bool(_HOLDS_MANY.search(name)) or any(journals_named(name))
