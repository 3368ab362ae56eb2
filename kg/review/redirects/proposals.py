"""The targets that are proposed for each retired IRI: by its records, its name, its spellings and its other IRIs."""

from enum import IntEnum
from typing import NamedTuple

from kg.resolve.schema import Relation
from kg.review.redirects.same_thing import MINTED_END
from kg.review.schema import Sort
from kg.values.identifiers import DOI_BASE


class Ground(IntEnum):
    """Why a target is proposed. The strongest is last."""

    RECORDS = 0
    NAME = 1
    SPELLINGS = 2
    IRI = 3


class Proposal(NamedTuple):
    iri: str
    target: str
    ground: Ground
    weight: int
    needs_a_name: bool
    is_disowned: bool  # A record that gave the thing an identifier is still there, and may have dropped it.
    is_published: bool  # The last build checked this redirect already.


_SERIALS = f"('{Sort.SERIAL}', '{Sort.SERIES}')"
# It makes `led_witnesses`, and `proposals`, in which each row is a Proposal.
PROPOSALS = f"""
    -- A minted IRI names the same thing under every base.
    CREATE MACRO without_base(iri) AS coalesce(nullif(regexp_extract(iri, '{MINTED_END}'), ''), iri);

    -- A series of books may once have been taken for one of conferences.
    CREATE MACRO role_of(relation) AS if(relation = '{Relation.CONFERENCE}', '{Relation.SERIES}', relation);

    -- A reference's DOI is redirected only if it was cut off or had run on. Any other may be that of another work, as
    -- that of a book is the start of its chapters'.
    CREATE MACRO without_doi(text) AS split_part(text, ', DOI ', 1);
    CREATE MACRO is_start_of(short, long) AS
        long ^@ short AND NOT regexp_full_match(long[length(short) + 1:], '[-_./](ch|c)?[0-9]+');

    CREATE TABLE led_witnesses AS
    -- Two authors of one work may have one name, and then their positions tell them apart.
    SELECT old.iri, old.record, old.relation, old.name, old.relation = new.relation AS keeps_its_relation,
        bool_or(old.gives_an_id) AS gives_an_id,
        first(new.iri ORDER BY abs(old.position - new.position), new.iri) AS target
    FROM retired_witnesses old JOIN witnesses new
        ON old.record = new.record AND old.name = new.name AND role_of(old.relation) = role_of(new.relation)
    GROUP BY ALL;

    CREATE TABLE proposals AS
    WITH retired AS (
        SELECT iri FROM retired_witnesses UNION SELECT iri FROM retired_marks UNION SELECT iri FROM earlier_redirects
        UNION SELECT iri FROM retired_spellings
    ), edited AS (
        SELECT lineage.origin FROM found_records JOIN lineage USING (id) WHERE is_edited
    ), proposed AS (
        -- Most records decide. Between as many, those that were not edited have stayed where they were.
        SELECT iri, target, {Ground.RECORDS} AS ground,
            (count(*) << 32) + count(*) FILTER (keeps_its_relation AND record NOT IN (FROM edited))
                + count(*) FILTER (keeps_its_relation) AS weight,
            bool_and(relation NOT IN ('{Relation.WORK}', '{Relation.PERSON}')) AS needs_a_name
        FROM led_witnesses GROUP BY iri, target
        UNION ALL SELECT old.iri, new.iri, {Ground.NAME},
            max((old.traits = new.traits)::INTEGER + (old.sort = new.sort)::INTEGER), true
        FROM (SELECT DISTINCT iri, sort, lower(name) AS name, traits FROM retired_marks WHERE name != '') old
        JOIN (SELECT DISTINCT iri, sort, lower(name) AS name, traits FROM marks WHERE name != '') new USING (name)
        WHERE (old.sort IN {_SERIALS} AND new.sort IN {_SERIALS})
            OR (old.sort = '{Sort.ORGANIZATION}' AND new.sort = '{Sort.ORGANIZATION}')
        GROUP BY ALL
        UNION ALL SELECT old.iri, new.iri, {Ground.SPELLINGS}, sum(new.mentions), false
        FROM retired_spellings old JOIN spellings new ON new.text = old.text AND contains(old.iri, new.kind || '/')
        WHERE new.iri IN (FROM live_or_cited) GROUP BY ALL
        UNION ALL SELECT old.iri, new.iri, {Ground.SPELLINGS}, sum(new.mentions), false
        FROM retired_spellings old JOIN spellings new ON without_doi(new.text) = without_doi(old.text)
        WHERE old.iri ^@ '{DOI_BASE}' AND (is_start_of(old.iri, new.iri) OR is_start_of(new.iri, old.iri))
            AND new.iri IN (FROM live_or_cited) GROUP BY ALL
        UNION ALL SELECT iri, target, {Ground.IRI}, 0, false FROM joined_things
        WHERE iri IN (FROM retired UNION ALL SELECT iri FROM earlier_spellings) AND iri NOT IN (FROM live)
        UNION ALL SELECT DISTINCT retired.iri, known.iri, {Ground.IRI}, 0, false
        FROM retired JOIN (
            SELECT iri, unnest(string_split(iris, ' ')) AS other FROM marks UNION ALL SELECT iri, iri FROM live
        ) known ON without_base(retired.iri) = without_base(other)
    )
    SELECT proposed.*, iri IN (SELECT iri FROM led_witnesses WHERE gives_an_id) AS is_disowned,
        earlier.iri NOT NULL AS is_published
    FROM proposed LEFT JOIN earlier_redirects earlier USING (iri, target)
"""
