"""Workers compare the pairs that blocking found, and DuckDB weighs their venues' names over the whole input."""

from functools import partial

from kg.link.blocking import find_pairs
from kg.link.compare import Outcome, at_two_meetings, compare, same_page
from kg.link.components import KEY_LINE, parse_key
from kg.link.context import Linking
from kg.link.evidence import Link, Sort
from kg.link.likeness import Synonyms
from kg.link.rows import KEY_WITH_VENUE, Key
from kg.link.venue_names import could_be_one_venue
from kg.spill.tables import save

_PAIRS_PER_TASK = 5000
_RECURRING = 3  # works in common that make two unlike names one venue's
_SORTS = {Outcome.UNSURE: Sort.UNSURE, Outcome.VERSIONS: Sort.VERSIONS}


class _Compared(Link):
    venue: str
    other_venue: str
    needed: int  # works that the two names must have in common
    counts: bool  # as one of those


def compare_pairs(linking: Linking) -> Synonyms:
    """Makes `verdicts`."""
    tables = linking.tables
    if not (linking.infers and _compare_all(linking)):
        tables.attach("verdicts", Link)
        return set()
    tables.attach("compared_pairs", _Compared)
    # Two unlike names are one venue's when they keep turning up on the same works, and two when they seldom do.
    return set(
        tables.rows(f"""
        CREATE TABLE verdicts AS
        WITH found AS MATERIALIZED (FROM compared_pairs), together AS (
            SELECT venue, other_venue, count(*) AS works FROM found WHERE counts GROUP BY ALL
        ), in_all AS (
            SELECT name, sum(works) AS total
            FROM (SELECT unnest(list_distinct([venue, other_venue])) AS name, works FROM together) GROUP BY ALL
        ), usual AS (
            SELECT together.* FROM together JOIN in_all a ON a.name = venue JOIN in_all b ON b.name = other_venue
            WHERE venue != '' AND works * 20 >= least(a.total, b.total)
        )
        SELECT found.* REPLACE (if(coalesce(works, 0) < needed, '{Sort.UNSURE}', sort) AS sort)
        FROM found LEFT JOIN usual USING (venue, other_venue);

        SELECT DISTINCT venue, other_venue FROM verdicts WHERE sort = '{Sort.ALIKE}' AND needed = {_RECURRING}
    """)
    )


def _compare_all(linking: Linking) -> int:
    """How many verdicts there are."""
    tables = linking.tables
    find_pairs(tables)
    select = f"""
        WITH some_pairs AS (FROM pairs WHERE {{}}), lines AS (
            SELECT id, {KEY_LINE} AS line
            FROM ({KEY_WITH_VENUE}) SEMI JOIN (SELECT unnest([one, other]) AS id FROM some_pairs) USING (id)
        )
        SELECT a.line, b.line, title_recurs FROM some_pairs JOIN lines a ON a.id = one JOIN lines b ON b.id = other
    """
    tasks = (task for each in tables.slices("one") for task in tables.batches(select.format(each), _PAIRS_PER_TASK))
    return sum(linking.run(partial(_compare_batch, tables.folder), enumerate(tasks)))


def _compare_batch(folder: str, task: tuple[int, list[tuple[str, str, bool]]]) -> int:
    number, pairs = task
    found = []
    for ours, theirs, title_recurs in pairs:
        one, other = parse_key(ours), parse_key(theirs)
        if verdict := compare(one, other, title_recurs):
            outcome, score, evidence = verdict
            venue, other_venue = sorted((one.venue, other.venue))
            sort, needed, counts = (
                _SORTS.get(outcome, Sort.ALIKE),
                _needed(outcome, one, other),
                outcome is Outcome.SAME,
            )
            found.append(_Compared(sort, one.id, other.id, score, evidence, venue, other_venue, needed, counts))
    save(folder, "compared_pairs", number, found)
    return len(found)


def _needed(outcome: Outcome, one: Key, other: Key) -> int:
    if outcome in _SORTS:
        return 0
    if outcome is Outcome.SAME_IN_ONE_VENUE or at_two_meetings(one, other):
        return _RECURRING
    return 0 if one.venue == other.venue or same_page(one, other) or could_be_one_venue(one.venue, other.venue) else 1
