"""One list of authors from the lists that several records give for the same work."""

from collections import defaultdict
from operator import attrgetter

from msgspec.structs import replace

from kg.model.records import Contributor
from kg.values.likeness import Likeness, likeness

People = tuple[Contributor, ...]

_MAX_LOOSE_PAIRS = 10_000


def merge_lists(lists: list[tuple[People, bool]], are_versions: bool) -> tuple[People, bool]:
    """Each list comes with whether it is cut short, best record first.

    The list that names most people gives the order, and the others add what they know of the same people.
    Among versions of one record the newest list stands, unless it was cut.
    """
    if not (lists := [entry for entry in lists if entry[0]]):
        return (), False
    if are_versions and not lists[0][1]:
        return lists[0]
    people, is_cut = max(lists, key=lambda entry: (_head_count(entry[0]), not entry[1], -len(entry[0])))
    merged = list(people)
    is_better = True
    for others, _ in lists:
        if others is people:
            is_better = False
            continue
        for ours, theirs in align(people, others).items():
            pair = (others[theirs], merged[ours]) if is_better else (merged[ours], others[theirs])
            merged[ours] = _combine(*pair)
    return tuple(merged), is_cut


def leaves_out(merged: People, people: People) -> bool:
    """Whether one of the people is nowhere in the merged list."""
    listed = {person.name_key for person in merged}
    missing = {person.name_key for person in people} - listed
    if len(missing) * len(listed) > _MAX_LOOSE_PAIRS:
        return len(align(people, merged)) < len(people)
    return any(not any(likeness(key, other) for other in listed) for key in missing)


def align(people: People, others: People) -> dict[int, int]:
    """Which position in `others` holds the person at each position in `people`, where that is clear."""
    ours, theirs = (dict(enumerate(person.name_key for person in side)) for side in (people, others))
    pairs: dict[int, int] = {}

    def pair(our_position: int, their_position: int) -> None:
        pairs[our_position] = their_position
        del ours[our_position], theirs[their_position]

    # First by ORCID, then by equal names in their order
    for label in attrgetter("orcid"), attrgetter("name_key"):
        positions = defaultdict(list)
        for position in theirs:
            positions[label(others[position])].append(position)
        for position in list(ours):
            if (value := label(people[position])) and positions[value]:
                pair(position, positions[value].pop(0))

    is_small = len(ours) * len(theirs) <= _MAX_LOOSE_PAIRS
    fits = {
        position: [
            other
            for other in (theirs if is_small else theirs.keys() & {position})
            if likeness(key, theirs[other]) >= Likeness.COMPATIBLE
        ]
        for position, key in ours.items()
    }
    wanted = [other for candidates in fits.values() for other in candidates]
    for position, candidates in fits.items():
        if len(people) == len(others) and position in candidates and position in theirs:
            pair(position, position)
        elif len(candidates) == 1 and wanted.count(candidates[0]) == 1:
            pair(position, candidates[0])
    return pairs


def _head_count(people: People) -> int:
    """Databases repeat authors by mistake, but "Wang, Y." twice in a citation is two people."""
    keys = [person.name_key for person in people]
    is_citation = not any(person.openalex for person in people)
    return len({(key, position if is_citation and key[1:2] == " " else 0) for position, key in enumerate(keys)})


def _combine(best: Contributor, other: Contributor) -> Contributor:
    if best.orcid and other.orcid and best.orcid != other.orcid:
        return best
    # "Jane Smith" says more than "J. Smith".
    named = max(best, other, key=lambda person: sum(len(word) > 1 for word in person.name_key.split()))
    parted = named if named.family or best.name_key != other.name_key else best if best.family else other
    return replace(
        named,
        given=parted.given,
        family=parted.family,
        orcid=best.orcid or other.orcid,
        openalex=best.openalex or other.openalex,
        scopus=best.scopus or other.scopus,
        profile_name=best.profile_name or other.profile_name,
        organizations=best.organizations or other.organizations,
        affiliations=max(best.affiliations, other.affiliations, key=_fullness),
        corresponding=best.corresponding or other.corresponding,
        corporate=best.corporate or other.corporate,
    )


def _fullness(addresses: tuple[str, ...]) -> tuple[bool, bool]:
    """An address in several parts tells more than a bare "Department of Physics"."""
    return any("," in address for address in addresses), bool(addresses)
