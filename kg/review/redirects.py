"""Leads each IRI that an earlier build published, and that this one does not, to the thing that it named."""

from collections import defaultdict
from pathlib import Path

from kg.match.edits import follow_author
from kg.model.namespaces import PREFIXES
from kg.resolve import schema
from kg.resolve.schema import Redirect, Relation, Witness
from kg.resolve.spill.tables import Tables, literal
from kg.review.finding import find_records
from kg.values.identifiers import ORCID_BASE

REDIRECTS_MARK = "# Written by bibkg: each IRI of an earlier build, and the IRI that its thing has now."
_LINES_AT_ONCE = 50_000
_BY_NAME = f"('{Relation.PERSON}', '{Relation.BODY}')"


def write_redirects(tables: Tables, earlier_file: Path, draft: Path, denied: set[str]) -> int:
    """Makes `retired_witnesses`, and returns how many redirects there are. An IRI in `denied` gets none."""
    tables.run("""
        CREATE VIEW live AS
        SELECT iri FROM works UNION ALL SELECT iri FROM series UNION ALL SELECT iri FROM people
        UNION ALL SELECT iri FROM organization_names;
        CREATE TABLE retired_witnesses AS FROM earlier_witnesses ANTI JOIN live USING (iri)
    """)
    tables.fill(schema.EARLIER_REDIRECTS, _read(earlier_file))
    if not tables.rows("SELECT 1 FROM retired_witnesses UNION ALL SELECT 1 FROM earlier_redirects LIMIT 1"):
        return 0
    _follow_records(tables)
    _follow_names(tables)
    _choose_targets(tables, denied)
    written = 0
    with draft.open("w", encoding="utf-8", newline="\n") as file:
        file.write(f"{REDIRECTS_MARK}\n@prefix owl: <{PREFIXES['owl']}> .\n\n")
        for rows in tables.batches("FROM redirects ORDER BY ALL", _LINES_AT_ONCE):
            file.writelines([f"<{iri}> owl:sameAs <{target}> .\n" for iri, target in rows])
            written += len(rows)
    return written


def _choose_targets(tables: Tables, denied: set[str]) -> None:
    """Makes `redirects`. An IRI goes where most of the records that stood behind it have gone."""
    tables.run(f"""
        CREATE TABLE redirects AS
        WITH votes AS (
            SELECT old.iri, new.iri AS target, count(*) AS weight
            FROM retired_witnesses old JOIN witnesses new USING (record, relation, name) WHERE record != ''
                -- Two authors of one work may have one name, and then their positions tell them apart.
                AND (old.iri, record, name) NOT IN (SELECT (iri, record, name) FROM twin_witnesses)
            GROUP BY ALL
            UNION ALL SELECT iri, target, count(*) FROM twin_witnesses GROUP BY ALL
            -- An organisation's own name or id outweighs its having published the same works.
            UNION ALL SELECT old.iri, min(new.iri), 1e9 FROM retired_witnesses old JOIN (
                SELECT DISTINCT iri, unnest([name, split_part(name, '|', 1)]) AS name
                FROM organization_names
            ) new USING (name) WHERE relation = '{Relation.NAME}'
            GROUP BY old.iri, name HAVING count(DISTINCT new.iri) = 1
        ), followed AS (
            SELECT iri, first(target ORDER BY weight DESC, target) AS target FROM votes GROUP BY iri
        ), carried AS (
            SELECT old.iri, coalesce(onward.target, old.target) AS target
            FROM earlier_redirects old ANTI JOIN followed USING (iri) ANTI JOIN live USING (iri)
            LEFT JOIN followed onward ON onward.iri = old.target
        )
        FROM (FROM followed UNION FROM carried) WHERE iri NOT IN ({", ".join(map(literal, {"", *denied}))})
            -- Two ORCIDs are two people, unless a decision has joined them.
            AND NOT (starts_with(iri, '{ORCID_BASE}') AND starts_with(target, '{ORCID_BASE}')
                AND (iri, target) NOT IN (SELECT (former_identity, iri) FROM assignments));

        -- What can no longer lead anywhere is not saved for the next build.
        DELETE FROM retired_witnesses
        WHERE iri NOT IN (SELECT iri FROM redirects) OR (record != '' AND record NOT IN (SELECT id FROM summaries))
    """)


def _read(path: Path) -> list[Redirect]:
    if not path.is_file():
        return []
    from kg.query.redirects import read_redirects

    return [Redirect(quad.subject.value, quad.object.value) for quad in read_redirects(path)]  # type: ignore[union-attr]


def _follow_records(tables: Tables) -> None:
    """An edited record has a new id. Records that were there before, unchanged, are not taken for it."""
    edited = """
        FROM earlier_records ANTI JOIN summaries USING (id) WHERE id IN (SELECT record FROM retired_witnesses)
    """
    if find_records(tables, edited, "FROM summaries ANTI JOIN earlier_records USING (id) WHERE format != ''"):
        tables.run("UPDATE retired_witnesses SET record = current_id FROM found_records WHERE record = earlier_id")


def _follow_names(tables: Tables) -> None:
    """Brings the names in `retired_witnesses` up to date, and makes `twin_witnesses`."""
    lists: dict[tuple[str, str], list[tuple[int, str]]] = defaultdict(list)
    tables.run(f"""
        CREATE TABLE renamed_witnesses AS
        FROM retired_witnesses ANTI JOIN witnesses USING (record, relation, name) WHERE relation IN {_BY_NAME}
    """)
    # A name that the record had before, too, is another author's.
    for record, relation, position, name in tables.rows("""
        SELECT DISTINCT record, relation, position, name
        FROM witnesses SEMI JOIN renamed_witnesses USING (record, relation)
        ANTI JOIN earlier_witnesses USING (record, relation, name) ORDER BY ALL
    """):
        lists[record, relation].append((position, name))
    followed = []
    for witness in (Witness(*row) for row in tables.rows("FROM renamed_witnesses")):
        listed = lists[witness.record, witness.relation]
        before = next((at for at, (position, _) in enumerate(listed) if position == witness.position), -1)
        if (at := follow_author(witness.name, before, [name for _, name in listed])) is not None:
            witness.position, witness.name = listed[at]
        followed.append(witness)
    tables.fill(schema.FOLLOWED_WITNESSES, followed)
    tables.run(f"""
        DELETE FROM retired_witnesses WHERE (iri, record, name) IN (SELECT (iri, record, name) FROM renamed_witnesses);
        INSERT INTO retired_witnesses FROM followed_witnesses;

        CREATE TABLE twin_witnesses AS
        SELECT old.iri, record, name, first(new.iri ORDER BY abs(old.position - new.position), new.iri) AS target
        FROM retired_witnesses old JOIN witnesses new USING (record, relation, name)
        WHERE relation = '{Relation.PERSON}' GROUP BY old.iri, record, name HAVING count(DISTINCT new.iri) > 1
    """)
