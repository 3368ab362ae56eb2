"""The evidence behind `kg explain`, `kg sources` and `kg merges`: one table, with rows of several sorts.

sort      about    one       other     facts
record    work     its id    its name  file and line, title
join      work     an id     an id     evidence
likeness  work     a name    a name    weight in tenths, evidence, the two records' descriptions, their authors
dispute   work     winner    loser     field, kept value, lost value
person    person   a work    a work    evidence, its weight in tenths
spelling  thing    its kind  its text  mentions, evidence, whether that is a guess
corrected thing    field     its row   the value that was set, and the one that it replaced
holding   work     source              how many records of the work it has
source             source              one of its files, the records, those rejected, its rank in the input
loss               file
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from kg.resolve.context import Linking
from kg.resolve.schema import CREDITS, LOSSES, REPLACED_VALUES, Credit, Loss
from kg.resolve.spill.records import OFFSET_BITS
from kg.resolve.spill.tables import PARQUET, Tables, literal
from kg.resolve.works.schema import LinkKind
from kg.review.naming import AS_PRINTED, WORK_DESCRIPTION
from kg.values.text import clean

_ALIKE = "SELECT unnest([one, other]) FROM alike"


def list_records(tables: Tables) -> None:
    """Makes `records`."""
    tables.run("""
        CREATE TABLE records AS
        SELECT own.id, name, own.record_offset, own.title, own.year, file || ':' || own.line AS location,
            works.id AS work, works.iri AS work_iri, works.record_offset AS work_offset
        FROM read_records own JOIN record_names USING (id) LEFT JOIN members USING (id)
        JOIN works ON works.id = coalesce(work, own.id)
    """)


def list_sources(tables: Tables, credits: list[Credit], lost_files: set[str]) -> None:
    tables.fill(CREDITS, credits)
    tables.fill(LOSSES, [Loss(clean(file)) for file in lost_files])


@contextmanager
def saving_evidence(linking: Linking, path: Path) -> Iterator[None]:
    """Saves it while the block writes the graph, unless there are corrections that only the writing applies."""
    tables, corrections = linking.tables, linking.corrections
    if corrections.concepts or corrections.thing_settings or corrections.spellings:
        yield
        tables.fill(REPLACED_VALUES, linking.replaced)
        tables.run(_saving(path))
    else:
        tables.fill(REPLACED_VALUES, linking.replaced)
        with tables.meanwhile(_saving(path)):
            yield


def _saving(path: Path) -> str:
    """Users have stored these columns, so their names and meanings stay. `sort` is the kind of row."""
    return f"""
        COPY (
            WITH alike AS MATERIALIZED (
                SELECT one, other, evidence, judged.score
                FROM work_joins JOIN judged_links judged USING (one, other, evidence)
                WHERE link_kind = '{LinkKind.ALIKE}'
            ), described AS MATERIALIZED (
                SELECT id, work_iri, name, {WORK_DESCRIPTION} AS description, printed
                FROM (SELECT id, work_iri, name FROM records) JOIN summaries_with_venue USING (id)
                JOIN (SELECT id, authors AS printed FROM ({AS_PRINTED.format(_ALIKE)})) USING (id)
                WHERE id IN ({_ALIKE})
            ), held AS (
                SELECT work_iri, record_offset FROM records
                UNION ALL SELECT work_iri, repeats.record_offset
                FROM repeats JOIN summaries USING (key, fingerprint) JOIN records USING (id)
            )
            SELECT work_iri AS about, 'record' AS sort, id AS one, name AS other, [location, title] AS facts
            FROM records
            UNION ALL SELECT work_iri, 'join', one, other, [evidence] FROM work_joins JOIN records ON id = one
                SEMI JOIN records partner ON partner.id = other
            UNION ALL SELECT work_iri, 'dispute', winner, loser, [field, kept, lost]
            FROM disputes JOIN records ON id = winner
            UNION ALL SELECT resolved.iri, 'person', one.iri, other.iri, [evidence, score::VARCHAR]
            FROM (FROM person_joins UNION ALL FROM decided_person_joins) JOIN resolved USING (record_offset, position)
            JOIN works one USING (record_offset) JOIN works other ON other.record_offset = other_offset
            UNION ALL SELECT a.work_iri, 'likeness', a.name, b.name,
                [score::VARCHAR, evidence, a.description, b.description, a.printed, b.printed]
            FROM alike JOIN described a ON a.id = one JOIN described b ON b.id = other
            UNION ALL SELECT iri, 'spelling', kind, text, [mentions::VARCHAR, evidence, is_a_guess::VARCHAR]
            FROM spellings
            UNION ALL SELECT iri, 'corrected', field, place, [value, replaced] FROM replaced_values
            UNION ALL SELECT work_iri, 'holding', source, '', [count(*)::VARCHAR]
            FROM held JOIN credits ON part = record_offset >> {OFFSET_BITS} GROUP BY work_iri, source
            UNION ALL SELECT '', 'source', source, '',
                [file, sum(credits.records)::VARCHAR, sum(rejected)::VARCHAR, min(rank)::VARCHAR]
            FROM credits GROUP BY source, file
            UNION ALL SELECT '', 'loss', file, '', [] FROM losses
        ) TO {literal(str(path))} ({PARQUET})
    """
