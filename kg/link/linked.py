"""Linking from end to end, and its results in the order in which they are written."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from kg.link.context import Linking
from kg.link.iris import HASH_LENGTH
from kg.link.people import link_people, loading_mentions
from kg.link.series import link_series
from kg.link.targets import linking_targets
from kg.link.works import link_works, load_keys
from kg.spill.tables import Tables, literal

_WORKS_PER_TASK = 1000
_PEOPLE_PER_TASK = 10_000
_STRETCH = """
    WITH stretch AS NOT MATERIALIZED (FROM ordered WHERE rank >= {} AND rank < {}), sources AS (
        SELECT work AS id, string_agg(keys.id || ' ' || place, ' ') AS sources
        FROM members JOIN keys USING (id) WHERE format != '' AND work IN (SELECT id FROM stretch) GROUP BY ALL
    )
    SELECT iri, id, place, aliases, parents,
        coalesce(holders, ''), coalesce(known, ''), coalesce(preprints, ''), coalesce(sources, '')
    FROM stretch
    LEFT JOIN (FROM holders SEMI JOIN stretch USING (place)) USING (place)
    LEFT JOIN (FROM known_targets SEMI JOIN stretch USING (place)) USING (place)
    LEFT JOIN preprints USING (id) LEFT JOIN sources USING (id)
    ORDER BY rank
"""


class LinkedWork(NamedTuple):
    """A publication or venue in the spill, with what linking found for it. Lists are words between spaces."""

    iri: str
    id: str
    place: int
    aliases: str
    parents: str  # what it is part of
    holders: str  # threes: a position in Record.contributors(), who holds it, and 1 if printed under another name
    targets: str  # twos: a position in Record.targets(), and that work's own IRI
    preprints: str
    sources: str  # twos: the id and the place of each input record, if the work was merged


class Person(NamedTuple):
    iri: str
    name: str
    given: str
    family: str
    aliases: str
    name_only: bool


def link(linking: Linking, first_part: int) -> None:
    linking.tables.run(f"""
        CREATE MACRO mint(kind, content) AS {literal(linking.base)} || kind || '/' || sha256(content)[:{HASH_LENGTH}]
    """)
    load_keys(linking.tables)
    with loading_mentions(linking.tables):
        link_works(linking, first_part)
    with linking_targets(linking.tables):
        link_series(linking.tables)
        link_people(linking)


def count_publications(tables: Tables) -> int:
    return int(tables.rows("SELECT count(*) FROM works WHERE format != ''")[0][0])


def linked_works(tables: Tables) -> Iterator[list[LinkedWork]]:
    """Publications, then venues. The wide columns are joined in for one stretch of that order at a time."""
    tables.run("""
        CREATE TABLE ordered AS
        SELECT work.iri, work.id, work.place, work.aliases, concat_ws(' ', venue.iri, series.iri) AS parents,
            row_number() OVER (ORDER BY work.format = '', work.iri) - 1 AS rank
        FROM works work LEFT JOIN works venue ON venue.id = work.container LEFT JOIN series ON series.id = work.id
    """)
    total = tables.rows("SELECT count(*) FROM ordered")[0][0]
    size = (total // tables.slice_count // _WORKS_PER_TASK + 1) * _WORKS_PER_TASK
    stretches = (
        tables.batches(_STRETCH.format(start, start + size), _WORKS_PER_TASK) for start in range(0, total, size)
    )
    return chain(next(stretches, ()), chain.from_iterable(stretches))


def linked_people(tables: Tables) -> Iterator[list[Person]]:
    columns = "iri, best[1], split_part(best[2], chr(9), 1), split_part(best[2], chr(9), 2), aliases, name_only"
    return tables.batches(f"SELECT {columns} FROM people ORDER BY iri", _PEOPLE_PER_TASK)


def linked_series(tables: Tables) -> list[tuple[str, str]]:
    return tables.rows("SELECT iri, min(title) FROM series GROUP BY iri ORDER BY iri")
