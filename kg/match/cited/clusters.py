"""From the pairs of references that fit, to the works that they mean.

The strongest fits are taken first. At each strength a group of spellings may join only a better known group, and only
if it fits no rival of that one. So a vague reference never chains two works together.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import combinations, product
from typing import NamedTuple

from msgspec.structs import replace

from kg.match.cited.description import Description
from kg.match.cited.fit import Fit, are_at_odds, differ, have_one_page, years_apart
from kg.match.cited.sources import holds_many_works
from kg.match.cited.titles import Titles, compare_titles, have_other_numbers, is_short_for

# A reference that fits rival works is taken for the one that is cited this many times as often as all the others.
_FAR_MORE_CITED = 5
_TOO_OFTEN_TO_BE_CUT = 3  # A DOI is whole if it is cited this many times as often as a longer one.
_NUMBER = re.compile(r"[1-9][0-9]*")
_BY_NAME = Fit.TITLE, Fit.SHORT_TITLE
_GATHERED = "doi", "author_key", "coauthor_key", "year", "title", "source", "volume", "issue", "page", "number"


class Pair(NamedTuple):
    fit: Fit
    one: int  # a thing
    other: int


class Group:
    """The spellings of one work."""

    def __init__(self, members: list[Description]) -> None:
        self.members = members
        self.joined_by: dict[int, Fit] = {}  # by thing
        self.rivals: list[Group] = []  # which it fits equally well
        self.rivals_fit = Fit.NONE
        self.is_vague = False  # Its name is the start of several works' names.
        self._sum_up()
        # It stays the leader when a better spelling joins, because `joined_by` has every thing but this one.
        self.leader = self.members[0]

    def absorb(self, other: "Group", fit: Fit) -> None:
        self.joined_by |= {member.thing: fit for member in other.members} | other.joined_by
        self.members += other.members
        self._sum_up()

    def lead_with_the_likeliest_doi(self) -> None:
        """The leader gives the work its IRI, and the fullest reference need not have the right DOI."""
        mentions = Counter[str]()
        for each in self.members:
            mentions[each.doi] += each.mentions
        del mentions[""]
        if len(mentions) > 1 and not self.leader.is_held:
            doi = max(sorted(mentions), key=lambda each: _likelihood(each, mentions, self.whole))
            leader = next(each for each in self.members if each.doi == doi)
            if leader.thing != self.leader.thing:
                self.joined_by[self.leader.thing] = self.joined_by.pop(leader.thing)
                self.leader = leader

    def _sum_up(self) -> None:
        self.members.sort(key=rank)
        self.whole = self.members[0]
        if len(self.members) > 1:
            parts = {name: next(filter(None, (getattr(each, name) for each in self.members)), "") for name in _GATHERED}
            self.whole = replace(self.whole, mentions=sum(each.mentions for each in self.members), **parts)
        self._rank = rank(self.whole)

    @property
    def rank(self) -> tuple[bool, tuple[bool | int | str, ...]]:
        return self.is_vague, self._rank


def rank(each: Description) -> tuple[bool | int | str, ...]:
    """The best known comes first. The text is there only so that the order of the input cannot matter."""
    lacks = not each.doi, not each.page, not each.volume, not each.year, not each.title, not each.author_key
    return not each.is_held, not each.is_record, *lacks, not each.source, -each.mentions, each.text, each.key


def cluster(descriptions: Iterable[Description], pairs: Iterable[Pair]) -> list[Group]:
    """Gives the groups of those things that are in some pair."""
    members, neighbours = defaultdict(list), defaultdict(list)
    for each in descriptions:
        members[each.thing].append(each)
    things_by_fit: dict[Fit, set[int]] = defaultdict(set)
    for fit, one, other in pairs:
        neighbours[fit, one].append(other)
        neighbours[fit, other].append(one)
        things_by_fit[fit].update((one, other))
    group_of = {thing: Group(members[thing]) for thing in set().union(*things_by_fit.values())}

    def join(group: Group, other: Group, fit: Fit) -> None:
        group_of.update((member.thing, group) for member in other.members)
        group.absorb(other, fit)

    def near(group: Group, *fits: Fit) -> set[Group]:
        pairs = product(fits, group.members)
        return {group_of[other] for fit, each in pairs for other in neighbours.get((fit, each.thing), ())}

    for fit in sorted(things_by_fit, reverse=True):
        fitting = {group_of[thing] for thing in things_by_fit[fit]}
        for group in fitting if fit in _BY_NAME else ():
            group.is_vague |= _is_short_for_several(group.whole, [each.whole for each in near(group, *_BY_NAME)])
        for group in sorted(fitting, key=lambda each: each.rank):
            if group.rivals or group_of[group.leader.thing] is not group:
                continue
            better = [each for each in near(group, fit) if each.rank < group.rank]
            choices = [each for each in better if _may_join(group.whole, each.whole, fit)]
            choices.sort(key=lambda each: (-each.whole.mentions, each.rank))
            if chosen := _choose(group, choices, fit):
                for joining in [*chosen[1:], group]:
                    join(chosen[0], joining, fit)
            elif choices:
                group.rivals, group.rivals_fit = choices, fit
    groups = list(dict.fromkeys(group_of.values()))
    for group in groups:
        group.lead_with_the_likeliest_doi()
    for group in groups:
        group.rivals = list({group_of[rival.leader.thing] for rival in group.rivals} - {group})
    return groups


def _likelihood(doi: str, mentions: Counter[str], work: Description) -> tuple[int, ...]:
    """Many DOIs spell out the work's place or year, which a mistyped one or another work's does not."""
    numbers = set(_NUMBER.findall(doi.partition("/")[2]))
    has_place = work.volume in numbers and work.page in numbers
    spelled_out = len(numbers & {work.year, work.volume, work.issue, work.page})
    return not _is_cut_off(doi, mentions), has_place, mentions[doi], spelled_out, len(doi)


def _is_cut_off(doi: str, mentions: Counter[str]) -> bool:
    """A longer DOI may also have run on: into the number of a footnote, or, if it is seldom cited, into anything."""
    longer = (other for other in mentions if other.startswith(doi) and len(other) > len(doi) + 1)
    return any(mentions[other] * _TOO_OFTEN_TO_BE_CUT > mentions[doi] for other in longer)


def _is_short_for_several(whole: Description, near: list[Description]) -> bool:
    """However often "Eurocode" is cited, it must not draw "Eurocode 2" and "Eurocode 8" together.

    A longer name that is cited just once, and has no number of its own, is more often a garbled one than another work.
    """
    if whole.doi or whole.is_held or whole.volume or whole.page:
        return False
    return any(
        (min(one.mentions, other.mentions) > 1 or have_other_numbers(one.name, other.name))
        and _is_short_for_two_books(whole, one, other)
        for one, other in combinations(near, 2)
    )


def _is_short_for_two_books(whole: Description, one: Description, other: Description) -> bool:
    """Books and reports have only their names to tell them apart."""
    return (
        all(is_short_for(whole.name, each.name) for each in (one, other))
        and not any(each.volume or holds_many_works(each.name) for each in (one, other))
        and compare_titles(one.name, other.name) <= Titles.DOUBTFUL
    )


def _may_join(one: Description, other: Description, fit: Fit) -> bool:
    if one.is_held and other.is_held:
        return False
    if one.doi and other.doi:
        # A publisher and an archive may each register an article, but then all else is the same.
        is_one_place = one.volume == other.volume != "" and have_one_page(one, other) and one.page != "1"
        return fit >= Fit.PAGE and is_one_place and one.year == other.year and not are_at_odds(one, other)
    if fit >= Fit.ALIGNED:
        return not (differ(one.volume, other.volume) and differ(one.page, other.page))
    if fit is not Fit.TITLE and (years_apart(one, other) or differ(one.issue, other.issue)):
        return False
    return not are_at_odds(one, other)


def _stands_for_several(group: Group, choices: list[Group], fit: Fit) -> bool:
    """A list that has the same author and volume twice shows that there are two such papers."""
    is_repeated = any(each.repeats > 1 and not each.coauthor_key for each in group.members)
    return is_repeated and fit <= Fit.VOLUME and choices[0].leader.is_held


def _choose(group: Group, choices: list[Group], fit: Fit) -> list[Group]:
    """The groups that this one is the same as. The choices come with the most cited first."""
    decided, vague = [each for each in choices if not each.rivals], [each for each in choices if each.rivals]
    is_open = decided and not _stands_for_several(group, decided, fit)
    # Another spelling that is just as vague is the same reference.
    return (_among_rivals(group, decided) if is_open else []) or vague[:1]


def _among_rivals(group: Group, choices: list[Group]) -> list[Group]:
    first, *others = (each.whole for each in choices)
    rivals = [each for each in others if _are_rivals(first, each) or _is_short_for_two_books(group.whole, first, each)]
    if not rivals:
        return choices[:1]
    if _are_pages_of_a_book(group.whole, [first, *others]):
        return choices
    is_far_ahead = first.mentions >= _FAR_MORE_CITED * sum(each.mentions for each in rivals)
    return choices[:1] if is_far_ahead and not any(each.is_held for each in rivals) else []


def _are_rivals(one: Description, other: Description) -> bool:
    are_both_known = (one.is_held and other.is_held) or (one.doi and other.doi)
    return bool(are_both_known) or are_at_odds(one, other) or differ(one.year, other.year)


def _are_pages_of_a_book(whole: Description, paged: list[Description]) -> bool:
    """A book is mostly cited with no page, and the chapters of a book or the papers in proceedings mostly with one."""
    return (
        not (whole.page or whole.volume)
        and whole.mentions > sum(each.mentions for each in paged)
        and all(each.page and not (each.volume or each.doi or each.is_held) for each in paged)
    )
