"""Applies the user's verdicts to the spellings of organisations, venues and cited works.

A resolver calls `apply_verdicts` after its inference, so that a verdict changes nothing else that the user saw. One
that merges records, as that of venues does, must know the verdicts before, and asks `decided_pairs` instead.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import product

from kg.model.corrections import BY_DECISION, KEPT_APART, SpelledKind, SpellingCorrection, Verdict
from kg.model.iris import mint
from kg.model.settable import IDENTIFYING_FIELDS
from kg.resolve.context import Linking
from kg.resolve.named_spellings import IsKnown, NamedSpellings, Side
from kg.resolve.schema import DECIDED_JOINS, MOVES, Move, Redirect, Spelling
from kg.resolve.settings import note_replaced
from kg.resolve.spellings import spellings_of
from kg.resolve.union_find import Cluster, UnionFind
from kg.values.identifiers import doi_iri

_ONE_AND_THE_SAME = "left and right name one and the same {}"


def decided_pairs(linking: Linking, kind: SpelledKind, select: str) -> Iterator[tuple[SpellingCorrection, str, str]]:
    """The keys of the spellings that each decision joins or parts.

    The query has the columns of `Spelling`, with the IRI that each spelling would have alone.
    """
    named = NamedSpellings(linking, kind, select)
    for verdict in Verdict.DIFFERENT, Verdict.SAME:
        for correction, one, other in named.pairs(verdict):
            if verdict is Verdict.SAME:
                first, *others = one.spellings + other.spellings
                pairs = [(first, each) for each in others]
            else:
                smaller, larger = sorted((one, other), key=_size)
                pairs = list(product(smaller.spellings, _rest_of(larger, smaller)))
            if not pairs:
                linking.corrections.unused[correction.number] = _ONE_AND_THE_SAME.format(kind.noun)
            yield from ((correction, ours.key, theirs.key) for ours, theirs in pairs)


def apply_verdicts(linking: Linking, kind: SpelledKind, is_known: IsKnown) -> None:
    """Changes the IRIs in `spellings`. A verdict may give a spelling to any thing whose IRI `is_known`."""
    named = NamedSpellings(linking, kind, spellings_of(kind), is_known)
    inferred = {spelling.key: spelling.iri for spelling in named.all}
    apart = _part(named, linking, kind)
    _identify(named, linking, kind)
    joined = _join(named, apart, linking, kind)
    if moves := [Move(each.key, each.iri) for each in named.all if each.iri != inferred[each.key]]:
        linking.tables.fill(MOVES, moves)
        linking.tables.fill(DECIDED_JOINS, joined)
        linking.tables.run(f"""
            UPDATE spellings SET iri = moves.iri, evidence = '{BY_DECISION}',
                identifiers = identifiers || ' ' || spellings.iri
            FROM moves WHERE kind = '{kind}' AND moves.key = spellings.key;
            INSERT INTO joined_things FROM decided_joins
        """)


def _rest_of(larger: Side, smaller: Side) -> list[Spelling]:
    """The side that names less keeps the spellings that both sides name."""
    keys = {spelling.key for spelling in smaller.spellings}
    return [spelling for spelling in larger.spellings if spelling.key not in keys]


def _size(side: Side) -> tuple[bool, int, list[str]]:
    return bool(side.iri), sum(each.mentions for each in side.spellings), [each.text for each in side.spellings]


def _part(named: NamedSpellings, linking: Linking, kind: SpelledKind) -> list[tuple[Side, Side]]:
    """The smaller side of each `different` leaves, and becomes a thing of its own. Returns the sides."""
    apart = []
    leaving: list[tuple[list[Spelling], str]] = []
    for correction, one, other in named.pairs(Verdict.DIFFERENT):
        if one == other:
            linking.corrections.unused[correction.number] = _ONE_AND_THE_SAME.format(kind.noun)
            continue
        smaller, larger = sorted((one, other), key=_size)
        rest = _rest_of(larger, smaller)
        held = {larger.iri} if larger.iri else {spelling.iri for spelling in rest}
        if spellings := [spelling for spelling in smaller.spellings if spelling.iri in held]:
            leaving.append((spellings, _parted_iri(linking, kind, spellings)))
        apart.append((smaller, larger if larger.iri else Side(rest)))
    # The order of the rows must not matter, so nothing moves until all are read.
    for spellings, iri in sorted(leaving, key=lambda move: (-len(move[0]), move[1])):
        for spelling in spellings:
            spelling.iri = iri
    return apart


def _identify(named: NamedSpellings, linking: Linking, kind: SpelledKind) -> None:
    """Gives things the ROR ids or the DOIs that the user has set, or takes those away."""
    of_thing = defaultdict(list)
    for spelling in named.all:
        of_thing[spelling.iri].append(spelling)
    for setting, side in list(named.settings(IDENTIFYING_FIELDS.__contains__)):
        iri = doi_iri(setting.value) if setting.field == "doi" and setting.value else setting.value
        identified = sorted(each for each in side.iris if _is_identified(linking, kind, each))
        # A spelling stands for all of a minted thing. Of an identified thing, it is only the one that is wrong.
        spellings = side.spellings if identified else [each for minted in side.iris for each in of_thing[minted]]
        if not iri:
            iri = _parted_iri(linking, kind, spellings) if identified else min(side.iris)
        for spelling in spellings:
            # Other rows may still name the thing by the IRI that it had.
            spelling.iri, spelling.identifiers = iri, f"{spelling.identifiers} {spelling.iri}"
        note_replaced(linking, iri, setting, " ".join(identified))


def _is_identified(linking: Linking, kind: SpelledKind, iri: str) -> bool:
    return not iri.startswith(f"{linking.base}{kind}/")


def _parted_iri(linking: Linking, kind: SpelledKind, spellings: list[Spelling]) -> str:
    return mint(linking.base, kind, "parted", spellings[0].text)


def _join(named: NamedSpellings, apart: list[tuple[Side, Side]], linking: Linking, kind: SpelledKind) -> list[Redirect]:
    """Joins the two whole things of each `same`. Returns those that are no more, each with the one that it is now."""
    is_identified = partial(_is_identified, linking, kind)
    pairs = named.pairs(Verdict.SAME)
    for _, one, other in pairs:
        # To say that a spelling means another identified thing is to correct it, and not to join two such things.
        for wrong, right in (one, other), (other, one):
            if not wrong.iri and right.iri and is_identified(right.iri):
                for spelling in wrong.spellings:
                    spelling.iri = right.iri if is_identified(spelling.iri) else spelling.iri

    things: UnionFind[str, Cluster[str]] = UnionFind(Cluster)
    for one, other in apart:
        for ours, theirs in product(one.iris, other.iris):
            things.keep_apart(ours, theirs)
    for correction, one, other in pairs:
        first, *others = sorted(one.iris | other.iris)
        for iri in others:
            if not things.union(first, iri) and things.of(first) is not things.of(iri):
                linking.corrections.unused[correction.number] = KEPT_APART

    mentions: Counter[str] = Counter()
    for spelling in named.all:
        mentions[spelling.iri] += spelling.mentions
    kept: dict[str, str] = {}
    for cluster in things.distinct():
        best = min(cluster.members, key=lambda iri: (not is_identified(iri), -mentions[iri], iri))
        kept |= {iri: best for iri in cluster.members if iri != best}
    for spelling in named.all:
        spelling.iri = kept.get(spelling.iri, spelling.iri)
    return [Redirect(*pair) for pair in kept.items()]
