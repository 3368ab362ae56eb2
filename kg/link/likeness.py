"""Finds the records that are alike, without comparing all with all, and joins those that are one work."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations

from kg.link.blocking import find_pairs
from kg.link.clusters import Cluster, Clusters
from kg.link.compare import Outcome, Verdict, at_two_meetings, compare, conflict, same_page
from kg.link.designations import designate_differently
from kg.link.evidence import Pair
from kg.link.rows import KEY_WITH_VENUE, Key
from kg.link.titles import Match, match_titles, parse_title
from kg.link.venue_names import could_be_one_venue
from kg.read.chunk import Run
from kg.spill.tables import Tables

_PAIRS_PER_TASK = 5000
_MAX_CHECKED = 12  # members of each cluster that are held against each other before a join

_Task = tuple[dict[str, Key], list[tuple[str, str, bool]]]


def join_alike(tables: Tables, run: Run, clusters: Clusters) -> tuple[list[Pair], list[Pair]]:
    """Returns the close calls, and the pairs of a published work and its preprint."""
    find_pairs(tables)
    keys = {
        row[0]: Key(*row)
        for row in tables.rows(f"{KEY_WITH_VENUE} SEMI JOIN (SELECT unnest([one, other]) AS id FROM pairs) USING (id)")
    }
    found: dict[Outcome, list[Pair]] = defaultdict(list)
    for verdicts in run(_compare_batch, _tasks(tables, keys)):
        for ours, theirs, verdict in verdicts:
            found[verdict.outcome].append(Pair(ours, theirs, verdict.score, verdict.evidence))
    known = _weigh_venues(found, keys)

    same = sorted(found[Outcome.SAME], key=lambda pair: (-pair.score, pair.one, pair.other))
    torn = _torn(same, keys, known)
    unsure = found[Outcome.UNSURE]
    for pair in same:
        one, other = keys[pair.one], keys[pair.other]
        if clusters.of(one) is clusters.of(other) or clusters.are_kept_apart(one, other):
            continue
        if pair.one in torn[pair.other] or pair.other in torn[pair.one]:
            unsure.append(Pair(pair.one, pair.other, pair.score, f"{pair.evidence}; but another work fits as well"))
        elif obstacle := _obstacle(clusters.of(one), clusters.of(other), _is_sure(one, other), known):
            unsure.append(
                Pair(pair.one, pair.other, pair.score, f"{pair.evidence}; but {obstacle} through a third record")
            )
        else:
            clusters.join(one, other, pair.evidence)
    return unsure, found[Outcome.VERSIONS]


def _tasks(tables: Tables, keys: dict[str, Key]) -> Iterator[_Task]:
    for pairs in tables.batches("FROM pairs ORDER BY one, other", _PAIRS_PER_TASK):
        yield {id_: keys[id_] for pair in pairs for id_ in pair[:2]}, pairs


def _compare_batch(task: _Task) -> list[tuple[str, str, Verdict]]:
    keys, pairs = task
    return [
        (one, other, verdict) for one, other, recurs in pairs if (verdict := compare(keys[one], keys[other], recurs))
    ]


def _weigh_venues(found: dict[Outcome, list[Pair]], keys: dict[str, Key]) -> set[frozenset[str]]:
    """Two unlike names are one venue's when they keep turning up on the same works, and two when they seldom do."""

    def names(pair: Pair) -> frozenset[str]:
        return frozenset((keys[pair.one].venue, keys[pair.other].venue))

    together = Counter(map(names, found[Outcome.SAME]))
    in_all = Counter(name for pair in found[Outcome.SAME] for name in names(pair))
    sure, conditional = found[Outcome.SAME], found[Outcome.SAME_IN_ONE_VENUE]
    found[Outcome.SAME] = []
    known = set()
    for pairs, least in (sure, 0), (conditional, 3):
        for pair in pairs:
            needed = 3 if at_two_meetings(keys[pair.one], keys[pair.other]) else least
            venues = names(pair)
            is_rare = together[venues] * 20 < min(in_all[name] for name in venues)
            is_alike = len(venues) == 1 or could_be_one_venue(*venues) or same_page(keys[pair.one], keys[pair.other])
            is_same = (is_alike and not needed) or (not is_rare and together[venues] >= needed and "" not in venues)
            found[Outcome.SAME if is_same else Outcome.UNSURE].append(pair)
            if is_same and at_two_meetings(keys[pair.one], keys[pair.other]):
                known.add(venues)
    return known


def _torn(pairs: list[Pair], keys: dict[str, Key], known: set[frozenset[str]]) -> dict[str, set[str]]:
    """For each record, the best partners that cannot all be one work. It has no way to choose among those."""
    best: dict[str, list[tuple[int, str]]] = defaultdict(list)
    for pair in pairs:
        for id_, partner in (pair.one, pair.other), (pair.other, pair.one):
            if not best[id_] or (pair.score == best[id_][0][0] and len(best[id_]) < _MAX_CHECKED):
                best[id_].append((pair.score, partner))
    torn: dict[str, set[str]] = defaultdict(set)
    for id_, partners in best.items():
        for (_, one), (_, other) in combinations(partners, 2):
            if _apart(keys[one], keys[other], known):
                torn[id_] |= {one, other}
    return torn


def _apart(one: Key, other: Key, known: set[frozenset[str]]) -> str:
    if one.doi and other.doi:
        return "different DOIs" if one.doi != other.doi else ""
    if one.dblp and other.dblp and one.dblp != other.dblp:
        return "different dblp records"
    titles = parse_title(one.title), parse_title(other.title)
    is_unlike = match_titles(*titles) <= Match.CLOSE or designate_differently(*titles)
    if one.title and other.title and is_unlike and not same_page(one, other):
        return "different titles"
    if at_two_meetings(one, other) and frozenset((one.venue, other.venue)) not in known:
        return "different venues"
    return conflict(one, other)


def _is_sure(one: Key, other: Key) -> bool:
    return same_page(one, other) or match_titles(parse_title(one.title), parse_title(other.title)) >= Match.MISSPELLED


def _obstacle(ours: Cluster, theirs: Cluster, is_sure: bool, known: set[frozenset[str]]) -> str:
    if ours.doi and theirs.doi and ours.doi != theirs.doi:
        return "different DOIs"
    if ours.withheld & theirs.withheld:
        return "a disputed identifier"
    if len(ours.keys) > 1 and len(theirs.keys) > 1 and not is_sure:
        return "each title is confirmed"
    pairs = ((one, other) for one in ours.keys[:_MAX_CHECKED] for other in theirs.keys[:_MAX_CHECKED])
    return next(filter(None, (_apart(one, other, known) for one, other in pairs)), "")
