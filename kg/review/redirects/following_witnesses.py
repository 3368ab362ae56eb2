"""Finds, for the witnesses of earlier IRIs, the records and names that they have now."""

from collections import defaultdict

from kg.match.edits import follow_author
from kg.resolve.schema import Relation, Witness
from kg.resolve.spill.tables import Tables
from kg.review import schema

_BY_NAME = f"('{Relation.PERSON}', '{Relation.BODY}')"


def follow_witnesses(tables: Tables) -> None:
    """Makes `retired_witnesses`. A record's successor bears witness in its place, and so would the record itself."""
    tables.run("""
        CREATE VIEW passed_witnesses AS
        FROM earlier_witnesses UNION ALL SELECT old.* REPLACE (lineage.origin AS record)
        FROM earlier_witnesses old JOIN found_records found ON found.origin = record AND NOT is_sure
        JOIN lineage USING (id);
        CREATE TABLE retired_witnesses AS SELECT DISTINCT * FROM passed_witnesses ANTI JOIN live USING (iri)
    """)
    if tables.rows("SELECT 1 FROM retired_witnesses LIMIT 1"):
        _follow_names(tables)


def keep_witnesses(tables: Tables) -> None:
    """Makes `kept_witnesses`, for the next build.

    A record that is absent now may come back. So may an author whom a record still names, while its work shows another
    record's list.
    """
    tables.run(f"""
        CREATE VIEW kept_witnesses AS
        WITH hidden_names AS (
            SELECT origin AS record, '{Relation.PERSON}' AS relation, name_key AS name
            FROM members JOIN lineage USING (id) JOIN summaries USING (id) JOIN mentions USING (record_offset)
            ANTI JOIN linked_witnesses shown
                ON shown.record = origin AND split_part(shown.name, ' ', -1) = split_part(name_key, ' ', -1)
        ), of_live_things AS NOT MATERIALIZED (FROM earlier_witnesses SEMI JOIN live USING (iri))
        FROM retired_witnesses
        UNION ALL FROM of_live_things ANTI JOIN placements USING (record)
        UNION ALL FROM of_live_things SEMI JOIN hidden_names USING (record, relation, name)
    """)


def _follow_names(tables: Tables) -> None:
    lists: dict[tuple[str, str], list[tuple[int, str]]] = defaultdict(list)
    tables.run(f"""
        CREATE TABLE renamed_witnesses AS
        FROM retired_witnesses SEMI JOIN placements USING (record) ANTI JOIN witnesses USING (record, relation, name)
        WHERE relation IN {_BY_NAME}
    """)
    if not (renamed := tables.rows("FROM renamed_witnesses")):
        return
    # A name that the record had before, too, is another author's, unless the two differ only in their spaces.
    for record, relation, position, name in tables.rows("""
        WITH other_authors AS (
            FROM passed_witnesses old ANTI JOIN renamed_witnesses renamed
                ON old.record = renamed.record AND replace(old.name, ' ', '') = replace(renamed.name, ' ', '')
        )
        SELECT DISTINCT record, relation, position, name
        FROM witnesses SEMI JOIN renamed_witnesses USING (record, relation)
        ANTI JOIN other_authors USING (record, relation, name) ORDER BY ALL
    """):
        lists[record, relation].append((position, name))
    followed = [Witness(*row) for row in renamed]
    for witness in followed:
        listed = lists[witness.record, witness.relation]
        before = next((at for at, (position, _) in enumerate(listed) if position == witness.position), -1)
        if (at := follow_author(witness.name, before, [name for _, name in listed])) is not None:
            witness.position, witness.name = listed[at]
    tables.fill(schema.FOLLOWED_WITNESSES, followed)
    tables.run("""
        DELETE FROM retired_witnesses old USING renamed_witnesses renamed
        WHERE old.iri = renamed.iri AND old.record = renamed.record AND old.name = renamed.name;
        INSERT INTO retired_witnesses FROM followed_witnesses
    """)
