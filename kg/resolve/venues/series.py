"""Conference series: the proceedings of a conference that dblp knows, or of which the input has several years."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain

from msgspec.structs import replace

from kg.match.venues.conferences import Conference, conference_in, may_name_a_meeting
from kg.match.venues.series_names import series_name
from kg.model.corrections import BY_DECISION, KEPT_APART, SpelledKind, Verdict
from kg.model.iris import mint
from kg.model.records import Kind
from kg.resolve.context import Linking
from kg.resolve.spelling_verdicts import decided_pairs
from kg.resolve.spellings import add_close_calls, add_spellings
from kg.resolve.union_find import Cluster, UnionFind
from kg.resolve.venues.conferences import Naming, NamingClusters
from kg.resolve.venues.schema import CONFERENCE_CLOSE_CALLS, CONFERENCES, SeriesMember
from kg.resolve.works.schema import RecordPair
from kg.tasks import in_batches

_TITLES_PER_TASK = 300
_KINDS = f"('{Kind.PROCEEDINGS}', '{Kind.BOOK}')"  # Many lists file a conference paper as a chapter.
_PROCEEDINGS = f"""
    WITH prefixes AS (
        SELECT id, container, regexp_extract(dblp, '/rec/conf/([^/]+)/', 1) AS prefix FROM works WHERE prefix != ''
    ), titles AS (
        SELECT id, title FROM summaries ANTI JOIN members USING (id) WHERE kind IN {_KINDS}
        UNION ALL SELECT id, title FROM merged_summaries WHERE kind IN {_KINDS}
    )
    SELECT title, coalesce(own.prefix, papers.prefix, '') AS prefix, id, year, kind
    FROM works JOIN titles USING (id) LEFT JOIN prefixes own USING (id)
    LEFT JOIN (SELECT container AS id, min(prefix) AS prefix FROM prefixes GROUP BY ALL) papers USING (id)
    ORDER BY ALL
"""
_SPELLINGS = """
    SELECT min(id) AS key, spelling AS text, iri, '' AS identifiers, count(*) AS mentions, max(evidence) AS evidence,
        max(evidence) != '' AS is_a_guess
    FROM {} GROUP BY spelling, iri
"""
_CLOSE_CALLS = f"""
    SELECT key, theirs.iri, '' AS name, score, calls.evidence FROM conference_close_calls calls
    JOIN series ours ON ours.id = one JOIN series theirs ON theirs.id = other
    JOIN ({_SPELLINGS.format("series")}) spelled ON spelled.text = ours.spelling AND spelled.iri = ours.iri
"""


def link_series(linking: Linking) -> None:
    """Makes `series`: each proceedings' id, with its series' IRI and title."""
    tables = linking.tables
    namings = _namings(linking)
    clusters = NamingClusters(namings, linking.by_likeness)
    groups = [cluster.members for cluster in clusters.distinct(namings)]
    groups = _with_verdicts(groups, linking)
    tables.fill(CONFERENCES, _members([group for group in groups if _is_a_series(group)], linking.base))
    calls = [
        RecordPair(one.volumes[0][0], other.volumes[0][0], 60, "the name fits this conference, but others too")
        for one, other in clusters.close_calls
    ]
    tables.run("CREATE TABLE series AS FROM conferences")
    if namings:
        add_spellings(tables, SpelledKind.VENUE, _SPELLINGS.format("series"))
    if calls:
        tables.fill(CONFERENCE_CLOSE_CALLS, calls)
        add_close_calls(tables, SpelledKind.VENUE, _CLOSE_CALLS)


def _namings(linking: Linking) -> list[Naming]:
    rows = [row for row in linking.tables.rows(_PROCEEDINGS) if row[-1] != Kind.BOOK or may_name_a_meeting(row[0])]
    found = linking.run(_conferences_in, in_batches([title for title, *_ in rows], _TITLES_PER_TASK))
    namings: dict[object, Naming] = {}
    for (title, prefix, id_, year, kind), conference in zip(rows, chain.from_iterable(found), strict=True):
        if conference.is_a_meeting if kind == Kind.BOOK else conference.spelling or prefix:
            namings.setdefault((conference, prefix), Naming(conference, prefix)).volumes.append((id_, year, title))
    return sorted(namings.values(), key=lambda naming: -len(naming.volumes))


def _conferences_in(titles: list[str]) -> list[Conference]:
    return list(map(conference_in, titles))


def _with_verdicts(groups: list[list[Naming]], linking: Linking) -> list[list[Naming]]:
    """A verdict on venues that names no journal or volume may name conferences."""
    unused = linking.corrections.unused
    on_venues = (each for each in linking.corrections.spellings if each.one.kind is SpelledKind.VENUE)
    if not (left_over := [each for each in on_venues if each.number in unused]):
        return groups
    linking.tables.fill(CONFERENCES, _members(groups, linking.base))
    by_volume = {volume[0]: naming for group in groups for naming in group for volume in naming.volumes}
    own = replace(linking, corrections=replace(linking.corrections, spellings=left_over, unused={}))
    pairs = [
        (correction, by_volume[one], by_volume[other])
        for correction, one, other in decided_pairs(own, SpelledKind.VENUE, _SPELLINGS.format("conferences"))
    ]
    decided: UnionFind[Naming, Cluster[Naming]] = UnionFind(Cluster)
    leaving = {}
    for correction, one, other in pairs:
        unused.pop(correction.number, None)
        if correction.verdict is Verdict.DIFFERENT:
            decided.keep_apart(one, other)
            if any(one in group and other in group for group in groups):
                leaving[one.spelling] = correction.number
    for group in groups:
        first: dict[int | None, Naming] = {}
        for naming in group:
            decided.union(first.setdefault(leaving.get(naming.spelling), naming), naming)
            naming.evidence = BY_DECISION if naming.spelling in leaving else naming.evidence
    for correction, one, other in pairs:
        if correction.verdict is Verdict.SAME and decided.of(one) is not decided.of(other):
            if decided.union(one, other):
                one.evidence = BY_DECISION
            else:
                unused[correction.number] = KEPT_APART
    return [cluster.members for cluster in decided.distinct()]


def _is_a_series(group: list[Naming]) -> bool:
    years = {year for naming in group for _, year, _ in naming.volumes if year}
    return len(years) > 1 or any(naming.prefix for naming in group)


def _members(groups: list[list[Naming]], base: str) -> Iterator[SeriesMember]:
    taken = set()
    # Two conferences can have one name, and then the larger is minted from it.
    for group in sorted(groups, key=lambda group: (-sum(len(each.volumes) for each in group), group[0].volumes)):
        stem, (title, other_title) = _stem(group), _titles(group)
        stems = stem, f"{stem}|{title}|{other_title}", min(group[0].volumes)[0]
        taken.add(stem := next(each for each in stems if each not in taken))
        iri = mint(base, "series", stem)
        for naming in group:
            for id_, _, _ in naming.volumes:
                yield SeriesMember(id_, iri, title, other_title, naming.spelling, naming.evidence)


def _stem(group: list[Naming]) -> str:
    """What the IRI is minted from: dblp's key, or else the form of the title that the most years have."""
    if prefix := _prefix(group):
        return f"conf/{prefix}"
    years = defaultdict(set)
    for naming in group:
        for _, year, title in naming.volumes:
            years[series_name(title).lower()].add(year)
    return min(years, key=lambda series: (not series, -len(years[series]), series))


def _titles(group: list[Naming]) -> tuple[str, str]:
    """dblp knows a conference by its acronym, and other sources by its name."""
    names: Counter[str] = Counter()
    acronyms: Counter[str] = Counter()
    for naming in group:
        names[naming.conference.name] += len(naming.volumes)
        acronyms[naming.conference.acronym] += len(naming.volumes)
    meetings = {naming.conference.name for naming in group if naming.conference.types}
    name = min(names, key=lambda each: (not each, each not in meetings, each.isupper(), -names[each], len(each), each))
    acronym = min(acronyms, key=lambda each: (not each, -acronyms[each], each))
    if prefix := _prefix(group):
        return prefix.upper(), name
    return (name, acronym) if name else (acronym, "")


def _prefix(group: list[Naming]) -> str:
    return min((naming.prefix for naming in group if naming.prefix), default="")
