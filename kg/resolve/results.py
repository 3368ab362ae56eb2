"""Linking from end to end, and its results in the order in which they are written."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from kg.resolve.cited.corrected import correct_cited_works
from kg.resolve.cited.linking import link_citations
from kg.resolve.cited.schema import CitedWork
from kg.resolve.context import Linking
from kg.resolve.organizations.linking import link_organizations
from kg.resolve.organizations.meanings import Lookups
from kg.resolve.organizations.mentions import Mentions
from kg.resolve.people.linking import link_people, loading_mentions
from kg.resolve.spellings import start_spellings
from kg.resolve.spill.rows import as_line
from kg.resolve.spill.tables import Tables
from kg.resolve.venues.corrected import correct_series
from kg.resolve.venues.series import link_series
from kg.resolve.venues.spellings import add_venue_spellings
from kg.resolve.works.corrected import correct_works
from kg.resolve.works.linking import link_works
from kg.resolve.works.schema import SourceRecord
from kg.resolve.works.targets import linking_targets

_FEWEST_WORKS_PER_TASK, _MOST_WORKS_PER_TASK = 200, 1000
_TASKS_WANTED = 8
_ROWS_PER_TASK = 10_000  # for people and cited works, which need no record from the spill


class LinkedWork(NamedTuple):
    """A publication or venue in the spill, with what linking found for it."""

    iri: str
    id: str
    anchor: str  # the lasting part of the IRIs of its roles and details
    record_offset: int
    aliases: str  # IRIs, separated by spaces
    parents: str  # the IRIs of what it is part of, separated by spaces
    preprints: str  # IRIs, separated by spaces
    cited: str  # the IRIs of the works that its records cite as text, separated by spaces
    unidentified: int  # how many of its references identify nothing
    spare_iris: str  # those of its references for which another of its lists already stands, separated by spaces
    holders: str  # Holder rows, one a line
    known_targets: str  # KnownTarget rows, one a line
    sources: str  # SourceRecord rows, one a line, if the work was merged
    labels: str  # RecordLabel rows, one a line


class Person(NamedTuple):
    iri: str
    name: str
    given: str
    family: str
    aliases: str  # IRIs, separated by spaces
    name_only: bool


_WORKS_BY_RANK = f"""
    WITH stretch AS NOT MATERIALIZED (FROM ordered_works WHERE rank >= {{}} AND rank < {{}}), sources AS (
        SELECT work AS id, string_agg({as_line(SourceRecord)}, chr(10)) AS sources
        FROM members JOIN summaries USING (id)
        WHERE NOT is_venue(format) AND work IN (SELECT id FROM stretch) GROUP BY ALL
    )
    SELECT {", ".join(LinkedWork._fields)} FROM (
        SELECT stretch.* REPLACE (coalesce(corrected_offset, record_offset) AS record_offset),
            coalesce(holders, '') AS holders, coalesce(known_targets, '') AS known_targets,
            coalesce(preprints, '') AS preprints, coalesce(sources, '') AS sources, coalesce(cited, '') AS cited,
            coalesce(unidentified, 0) AS unidentified, coalesce(spare_iris, '') AS spare_iris,
            coalesce(labels, '') AS labels
        FROM stretch
        LEFT JOIN (FROM holders SEMI JOIN stretch USING (record_offset)) USING (record_offset)
        LEFT JOIN (FROM known_targets SEMI JOIN stretch USING (record_offset)) USING (record_offset)
        LEFT JOIN (FROM cited_lists SEMI JOIN stretch USING (id)) USING (id)
        LEFT JOIN (FROM spare_lists SEMI JOIN stretch USING (id)) USING (id)
        LEFT JOIN (FROM work_labels SEMI JOIN stretch USING (id)) USING (id)
        LEFT JOIN preprints USING (id) LEFT JOIN sources USING (id)
        LEFT JOIN (SELECT id, corrected_offset FROM corrected_works) USING (id)
    ) ORDER BY rank
"""


def link(linking: Linking, first_free_part: int, organizations: Mentions) -> None:
    """Starts from `summaries`. Merged records are spilled in parts numbered from `first_free_part`."""
    lookups = Lookups(organizations, linking.run)
    start_spellings(linking.tables)
    with loading_mentions(linking.tables):
        link_works(linking, first_free_part)
    add_venue_spellings(linking.tables)
    correct_works(linking)
    with linking_targets(linking.tables):
        link_series(linking)
        correct_series(linking)
        link_people(linking)
    link_citations(linking)
    correct_cited_works(linking)
    link_organizations(linking, lookups)


def count_publications(tables: Tables) -> int:
    return int(tables.rows("SELECT count(*) FROM works WHERE NOT is_venue(format)")[0][0])


def linked_works(tables: Tables) -> Iterator[list[LinkedWork]]:
    """Publications, then venues. To spare memory, the wide columns are joined in for one stretch at a time."""
    tables.run("""
        CREATE TABLE ordered_works AS
        SELECT work.iri, work.id, work.anchor, work.record_offset, work.aliases,
            concat_ws(' ', venue.iri, series.iri) AS parents,
            row_number() OVER (ORDER BY is_venue(work.format), work.iri) - 1 AS rank
        FROM works work LEFT JOIN works venue ON venue.id = work.container LEFT JOIN series ON series.id = work.id
    """)
    total = tables.rows("SELECT count(*) FROM ordered_works")[0][0]
    # A small graph is cut finer, so that it too keeps several workers busy.
    per_task = min(max(total // _TASKS_WANTED, _FEWEST_WORKS_PER_TASK), _MOST_WORKS_PER_TASK)
    size = (total // tables.slice_count // per_task + 1) * per_task
    stretches = (
        tables.batches(_WORKS_BY_RANK.format(start, start + size), per_task) for start in range(0, total, size)
    )
    # The first query starts now, and runs while the caller does something else.
    return chain(next(stretches, ()), chain.from_iterable(stretches))


def linked_people(tables: Tables) -> Iterator[list[Person]]:
    return tables.batches(f"SELECT {', '.join(Person._fields)} FROM people ORDER BY iri", _ROWS_PER_TASK)


def cited_works(tables: Tables) -> Iterator[list[CitedWork]]:
    return tables.batches("FROM cited_works ORDER BY iri", _ROWS_PER_TASK)


def count_unidentified_references(tables: Tables) -> int:
    return int(tables.rows("SELECT coalesce(sum(unidentified), 0) FROM cited_lists")[0][0])


def linked_series(tables: Tables) -> list[tuple[str, str, str]]:
    """The IRI, title and other title of each."""
    return tables.rows("SELECT DISTINCT iri, title, other_title FROM series ORDER BY iri")
