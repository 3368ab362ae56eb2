"""Whether two records with no identifier in common are one work."""

import re
from enum import Enum, auto
from typing import NamedTuple

from kg.link.designations import designate_differently
from kg.link.meetings import could_be_one_meeting
from kg.link.rows import SEPARATOR, Key, is_preprint
from kg.link.titles import Match, could_be_translations, match_titles, parse_title
from kg.link.venue_names import could_be_one_venue
from kg.records import PART_KINDS, VOLUME_KINDS, Kind
from kg.values.names import spelled_alike
from kg.values.nicknames import are_forms_of_one_name
from kg.values.text import fold

_DEGREES = frozenset({Kind.DOCTORAL_THESIS, Kind.MASTERS_THESIS, Kind.BACHELORS_THESIS})
_SORTS = {
    **dict.fromkeys(PART_KINDS, "part"),
    **dict.fromkeys(VOLUME_KINDS, "volume"),
    **dict.fromkeys((Kind.JOURNAL_ARTICLE, Kind.REVIEW, Kind.EDITORIAL, Kind.LETTER, Kind.ABSTRACT), "article"),
    **dict.fromkeys((Kind.THESIS, *_DEGREES), "thesis"),
    **dict.fromkeys((Kind.OTHER, Kind.ARTICLE, Kind.WEB_CONTENT), ""),
}
_TITLE_EVIDENCE = {
    Match.SAME: "same title",
    Match.MISSPELLED: "same title but for spelling",
    Match.EXTENDED: "one title extends the other",
    Match.CLOSE: "similar titles",
    Match.NONE: "titles in two languages",
}


class Outcome(Enum):
    SAME = auto()
    SAME_IN_ONE_VENUE = auto()  # the same work, if their venues' names turn out to be one venue's
    UNSURE = auto()
    VERSIONS = auto()  # a preprint and its published form


class Verdict(NamedTuple):
    outcome: Outcome
    score: int
    evidence: str


class _Facts(NamedTuple):
    titles: Match
    authors: float | None  # the share that they have in common
    same_year: bool
    same_venue: bool
    same_page: bool

    @property
    def same_authors(self) -> bool:
        return (self.authors or 0) >= 0.6

    def __str__(self) -> str:
        holds = zip(("authors", "year", "venue", "pages"), (self.same_authors, *self[2:]), strict=True)
        return ", ".join([_TITLE_EVIDENCE[self.titles], *(f"same {name}" for name, is_same in holds if is_same)])


def compare(one: Key, other: Key, title_recurs: bool) -> Verdict | None:
    titles = parse_title(one.title), parse_title(other.title)
    match, on_one_page = match_titles(*titles), same_page(one, other)
    if not (match or (on_one_page and could_be_translations(one.title, other.title))):
        return None
    if (authors := shared_authors(one, other)) == 0:
        return None
    is_distinctive = not title_recurs and not any(title.is_generic for title in titles)
    if is_preprint(one.kind, one.doi) != is_preprint(other.kind, other.doi):
        is_related = match >= Match.MISSPELLED and is_distinctive and (authors or 0) >= 0.5
        return Verdict(Outcome.VERSIONS, 0, "") if is_related else None
    if (one.doi and other.doi) or _differ(one.dblp, other.dblp) or not (on_one_page or is_distinctive):
        return None

    same_venue = bool(one.venue and other.venue) and could_be_one_venue(one.venue, other.venue)
    facts = _Facts(match, authors, bool(one.year) and one.year == other.year, same_venue, on_one_page)
    score = 3 * match + round(4 * (authors or 0)) + 2 * facts.same_year + 4 * on_one_page
    score += (one.authors.count("|") == other.authors.count("|")) + (fold(one.title) == fold(other.title))
    if obstacle := conflict(one, other):
        is_near = match >= Match.MISSPELLED and is_distinctive and facts.same_authors
        return Verdict(Outcome.UNSURE, score, f"{facts}; but {obstacle}") if is_near else None
    outcome = _outcome(facts, one, other, min(len(title.letters) for title in titles))
    if outcome and match and designate_differently(*titles):
        return Verdict(Outcome.UNSURE, score, f"{facts}; but a letter or number tells the titles apart")
    return outcome and Verdict(outcome, score, str(facts))


def _outcome(facts: _Facts, one: Key, other: Key, letters: int) -> Outcome | None:
    is_titled_alike = facts.titles >= Match.MISSPELLED
    if facts.same_page and (facts.same_year or facts.same_venue):
        # Abstracts in a supplement share a page and often their authors, so there the titles must be alike.
        is_long = all(key.last_page not in ("", key.first_page) for key in (one, other))
        if (facts.same_authors and (facts.titles >= Match.EXTENDED or is_long)) or (
            is_titled_alike and facts.same_venue
        ):
            return Outcome.SAME
    elif facts.same_authors and is_titled_alike:
        if facts.same_year or (not (one.year and other.year) and letters >= 25):
            return Outcome.SAME
    elif facts.same_year and (
        (facts.titles == Match.EXTENDED and facts.authors in (1, None) and letters >= (15 if facts.authors else 40))
        or (is_titled_alike and letters >= 30)
    ):
        return Outcome.SAME if facts.same_venue else Outcome.SAME_IN_ONE_VENUE
    return Outcome.UNSURE if facts.same_authors or is_titled_alike else None


def conflict(one: Key, other: Key) -> str:
    """What shows that two records are different works, however alike their titles."""
    on_one_page = same_page(one, other)
    if _differ(one.year, other.year) and not (on_one_page and abs(int(one.year) - int(other.year)) == 1):
        return "different years"
    if _differ(_ordinal(one.volume), _ordinal(other.volume)):
        return "different volumes"
    if _differ(_edition(one.edition), _edition(other.edition)):
        return "different editions"
    if _differ(one.arxiv, other.arxiv) or _differ(_pmid(one), _pmid(other)):
        return "different arXiv or PubMed ids"
    if _differ(*("".join(filter(str.isdigit, key.number)).lstrip("0") for key in (one, other))):
        return "different numbers"
    if not (one.authors or other.authors or could_be_one_venue(one.body, other.body)):
        return "different corporate authors"
    if one.kind != other.kind and {one.kind, other.kind} <= _DEGREES:
        return "different degrees"
    # A first page alone may be the same by chance.
    is_other_length = _differ(_number(one.last_page), _number(other.last_page))
    if on_one_page and (not is_other_length or one.volume == other.volume != ""):
        return ""
    # A paper that is online before its issue has pages from 1.
    pages = [
        "" if key.first_page == "1" and key.kind == Kind.JOURNAL_ARTICLE and not key.volume else key.first_page
        for key in (one, other)
    ]
    # Page S12 is in a supplement.
    if _differ(*map(_number, pages)) or (all(pages) and len({page[0] in "Ss" for page in pages}) > 1):
        return "different pages"
    if _differ(_number(one.issue), _number(other.issue)):
        return "different issues"
    sorts = _SORTS.get(Kind(one.kind), one.kind), _SORTS.get(Kind(other.kind), other.kind)
    if could_be_one_venue(one.venue, other.venue):
        is_mistyped = one.venue and other.venue and set(sorts) == {"part", "article"} and one.venue == other.venue
        return "different kinds" if _differ(*sorts) and not is_mistyped else ""
    # A conference goes by many names, but a journal by one.
    return "" if sorts == ("part", "part") or (one.volume and one.volume == other.volume) else "different venues"


def at_two_meetings(one: Key, other: Key) -> bool:
    """Or in two books. Only the names say so, and many works in common can still show that they are one."""
    return (
        one.venue != other.venue
        and {one.venue_kind, other.venue_kind} <= VOLUME_KINDS
        and not (same_page(one, other) or could_be_one_meeting(one.venue, other.venue))
    )


def same_page(one: Key, other: Key) -> bool:
    if not one.first_page or not other.first_page:
        return False
    same_end = _number(one.last_page) == _number(other.last_page) and not _differ(
        _number(one.issue), _number(other.issue)
    )
    if one.first_page.lower() != other.first_page.lower():
        # A slip in the first page, where the rest of the place agrees
        is_range = all(key.last_page not in ("", key.first_page) for key in (one, other))
        return is_range and same_end and len(_number(one.last_page)) > 1 and one.volume == other.volume != ""
    # Very many works start on page 1, or on page iii of each issue.
    return _number(one.first_page) not in ("", "1") or (same_end and one.volume == other.volume != "")


def shared_authors(one: Key, other: Key) -> float | None:
    """The share of the shorter list that the longer one has too. None when a record names nobody."""
    if not one.authors or not other.authors:
        return None
    short, long = sorted(([name.split() for name in key.authors.split("|") if name] for key in (one, other)), key=len)
    if not short:
        return None
    return sum(any(_could_be_one_author(name, rival) for rival in long) for name in short) / len(short)


def _could_be_one_author(one: list[str], other: list[str]) -> bool:
    if not spelled_alike(one[-1], other[-1]):
        return one[-1] in other or other[-1] in one or "".join(one) == "".join(other)
    if len(one) == 1 or len(other) == 1 or are_forms_of_one_name(one[0], other[0]):
        return True
    return not {word[0] for word in one[:-1]}.isdisjoint(word[0] for word in other[:-1])


def _differ(one: str, other: str) -> bool:
    return bool(one and other and one != other)


def _pmid(key: Key) -> str:
    return key.identifiers.partition("pmid:")[2].partition(SEPARATOR)[0]


def _ordinal(text: str) -> str:
    """The same for "2", "2nd", "II" and "Second"."""
    return _number(text) or (text and min(filter(str.isdigit, parse_title(text).numbers), default=""))


def _edition(text: str) -> str:
    """A version such as 1.10 stays whole."""
    return text if len(re.findall(r"\d+", text)) > 1 else _ordinal(text) or fold(text)


def _number(text: str) -> str:
    """Nothing for "Suppl" or "UNKNOWN", and the same for "S12" and "s012"."""
    return "".join(filter(str.isdigit, text.partition("-")[0].partition(" ")[0])).lstrip("0")
