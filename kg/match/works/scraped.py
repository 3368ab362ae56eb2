"""Titles that were scraped from a citation or a page, and took the names before them or the source after them along."""

import re
from itertools import combinations

from rapidfuzz import fuzz

from kg.match.authors import family_names
from kg.match.summary import Summary
from kg.match.works.title_likeness import NEW_WORK, TitleMatch, match_titles
from kg.match.works.titles import parse_title
from kg.values.text import fold
from kg.values.words import SMALL_WORDS

_STOP = re.compile(r"(?<=[.,:)]) ")
_MOST_PARTS = 12
_NEARLY_INSIDE = 90  # percent
_CITATION_WORDS = frozenset(["al", "conf", "conference", "journal", "pages", "pp", "proc", "proceeding", "proceedings"])
_INITIALS = 2  # letters


def holds_title_of(scraped: Summary, clean: Summary) -> bool:
    """Whether a title is the other's with only pieces of a citation around it, as in "Ng, R. Sorting. In: Proc.".

    Such a record lacks its year or its venue, which is often the very piece that ended up in the title.
    """
    if (scraped.year and scraped.venue) or len(scraped.letters) <= len(clean.letters):
        return False
    title = parse_title(clean.title)
    if fuzz.partial_ratio(title.letters, scraped.letters) < _NEARLY_INSIDE:
        return False
    # A year in a title may be that of an annual report, so only the other record's year counts.
    known = _CITATION_WORDS | family_names(scraped.authors) | family_names(clean.authors) | {clean.year}
    source = [word for word in fold(clean.venue).split() if word not in SMALL_WORDS][:1]
    parts = _STOP.split(scraped.title, _MOST_PARTS)
    for start, end in combinations(range(len(parts) + 1), 2):
        front, tail = (set(fold(" ".join(each)).split()) for each in (parts[:start], parts[end:]))
        is_front_cited = front & known or all(word.isalpha() and len(word) <= _INITIALS for word in front)
        is_tail_cited = not tail or tail & known.union(source)
        is_cited = (front or tail) and is_front_cited and is_tail_cited and NEW_WORK.isdisjoint(front | tail)
        if is_cited and match_titles(parse_title(" ".join(parts[start:end])), title) >= TitleMatch.CUT:
            return True
    return False
