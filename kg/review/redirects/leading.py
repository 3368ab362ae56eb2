"""Leads each IRI that an earlier build published, and that this one does not, to the thing that it named.

Its records, its spellings, its other IRIs and its name each propose a target, and `is_same_thing` has the last word.
"""

from collections.abc import Iterator
from contextlib import closing
from enum import IntEnum
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from kg.model.corrections import SpelledKind
from kg.model.namespaces import PREFIXES
from kg.resolve.schema import Redirect, Relation
from kg.resolve.spill.entities import Entities
from kg.resolve.spill.tables import Tables, literal, no_rows
from kg.review import schema
from kg.review.older_formats.organizations import add_spellings_of_cut_names
from kg.review.older_formats.redirects import true_redirects
from kg.review.older_formats.references import add_spellings_of_cut_references
from kg.review.redirects.dependent_redirects import is_dependent, redirect_dependents
from kg.review.redirects.following_witnesses import follow_witnesses, keep_witnesses
from kg.review.redirects.marks import Things
from kg.review.redirects.same_thing import MINTED_END, Thing, are_at_odds, is_minted, is_same_thing
from kg.review.schema import Sort
from kg.values.identifiers import DOI_BASE, OPENALEX_BASE, ROR_BASE
from kg.write.ownership import bears
from kg.write.side_files import REDIRECTS_MARK

_CHECKED_MARK = "# Format version 3"  # Earlier releases did not check that both ends are one thing.
_LINES_AT_ONCE = 50_000


class Redirected(NamedTuple):
    written: int
    withdrawn: dict[str, str]  # the redirects of an earlier release that were false, or cannot be shown to be true


class _Ground(IntEnum):
    """Why a target is proposed. The strongest is last."""

    RECORDS = 0
    NAME = 1
    SPELLINGS = 2
    IRI = 3


class _Proposal(NamedTuple):
    iri: str
    target: str
    ground: _Ground
    weight: int
    needs_a_name: bool
    is_disowned: bool  # A record that gave the thing an identifier is still there, and may have dropped it.
    is_published: bool  # The last build checked this redirect already.


_SERIALS = f"('{Sort.SERIAL}', '{Sort.SERIES}')"
_PROPOSALS = f"""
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
        SELECT iri, target, {_Ground.RECORDS} AS ground,
            (count(*) << 32) + count(*) FILTER (keeps_its_relation AND record NOT IN (FROM edited))
                + count(*) FILTER (keeps_its_relation) AS weight,
            bool_and(relation NOT IN ('{Relation.WORK}', '{Relation.PERSON}')) AS needs_a_name
        FROM led_witnesses GROUP BY iri, target
        UNION ALL SELECT old.iri, new.iri, {_Ground.NAME},
            max((old.traits = new.traits)::INTEGER + (old.sort = new.sort)::INTEGER), true
        FROM (SELECT DISTINCT iri, sort, lower(name) AS name, traits FROM retired_marks WHERE name != '') old
        JOIN (SELECT DISTINCT iri, sort, lower(name) AS name, traits FROM marks WHERE name != '') new USING (name)
        WHERE (old.sort IN {_SERIALS} AND new.sort IN {_SERIALS})
            OR (old.sort = '{Sort.ORGANIZATION}' AND new.sort = '{Sort.ORGANIZATION}')
        GROUP BY ALL
        UNION ALL SELECT old.iri, new.iri, {_Ground.SPELLINGS}, sum(new.mentions), false
        FROM retired_spellings old JOIN spellings new ON new.text = old.text AND contains(old.iri, new.kind || '/')
        WHERE new.iri IN (FROM live_or_cited) GROUP BY ALL
        UNION ALL SELECT old.iri, new.iri, {_Ground.SPELLINGS}, sum(new.mentions), false
        FROM retired_spellings old JOIN spellings new ON without_doi(new.text) = without_doi(old.text)
        WHERE old.iri ^@ '{DOI_BASE}' AND (is_start_of(old.iri, new.iri) OR is_start_of(new.iri, old.iri))
            AND new.iri IN (FROM live_or_cited) GROUP BY ALL
        UNION ALL SELECT iri, target, {_Ground.IRI}, 0, false FROM joined_things
        WHERE iri IN (FROM retired UNION ALL SELECT iri FROM earlier_spellings) AND iri NOT IN (FROM live)
        UNION ALL SELECT DISTINCT retired.iri, known.iri, {_Ground.IRI}, 0, false
        FROM retired JOIN (
            SELECT iri, unnest(string_split(iris, ' ')) AS other FROM marks UNION ALL SELECT iri, iri FROM live
        ) known ON without_base(retired.iri) = without_base(other)
    )
    SELECT proposed.*, iri IN (SELECT iri FROM led_witnesses WHERE gives_an_id) AS is_disowned,
        earlier.iri NOT NULL AS is_published
    FROM proposed LEFT JOIN earlier_redirects earlier USING (iri, target)
"""
_ANYTHING_RETIRED = """
    SELECT EXISTS (FROM retired_witnesses) OR EXISTS (FROM retired_marks) OR EXISTS (FROM retired_spellings)
        OR EXISTS (FROM joined_things)
"""
_WITHDRAWN = """
    FROM doubted_redirects ANTI JOIN trusted_redirects USING (iri) ANTI JOIN redirects USING (iri)
    ANTI JOIN live USING (iri) ORDER BY ALL
"""


def write_redirects(tables: Tables, earlier_file: Path, draft: Path, base: str, earlier_base: str) -> Redirected:
    """Makes `live` and `kept_witnesses` too."""
    tables.run(f"""
        CREATE VIEW live AS
        SELECT iri FROM works UNION ALL SELECT iri FROM series UNION ALL SELECT iri FROM people
        UNION ALL SELECT iri FROM organization_names
        UNION ALL SELECT iri FROM cited_works WHERE iri ^@ {literal(f"{base}{SpelledKind.CITED}/")};
        CREATE VIEW live_or_cited AS FROM live UNION ALL SELECT iri FROM cited_works;
        CREATE TABLE retired_marks AS FROM earlier_marks ANTI JOIN live USING (iri);
        -- A spelling can be taken for another identified thing, and venues of one title can be many.
        CREATE TABLE retired_spellings AS FROM earlier_spellings ANTI JOIN live_or_cited USING (iri)
        WHERE regexp_matches(iri, '({SpelledKind.ORGANIZATION}|{SpelledKind.CITED})/[0-9a-f]+$') OR iri ^@ '{DOI_BASE}';
        CREATE TABLE redirects AS {no_rows(Redirect)}
    """)
    add_spellings_of_cut_names(tables)
    add_spellings_of_cut_references(tables)
    follow_witnesses(tables)
    keep_witnesses(tables)
    published = _read(earlier_file)
    withdrawn = {}
    if published or tables.rows(_ANYTHING_RETIRED)[0][0]:
        is_checked = not published or bears(earlier_file, _CHECKED_MARK.encode())
        of_things = [each for each in published if not is_dependent(each.iri)]
        _redirect_things(tables, of_things if is_checked else true_redirects(tables, of_things))
        withdrawn = {} if is_checked else dict(tables.rows(_WITHDRAWN))
    if earlier_base:
        redirect_dependents(tables, [each for each in published if is_dependent(each.iri)], base, earlier_base)
    return Redirected(_write(tables, draft), withdrawn)


def _redirect_things(tables: Tables, trusted: list[Redirect]) -> None:
    tables.fill(schema.TRUSTED_REDIRECTS, trusted)
    tables.run("CREATE TABLE earlier_redirects AS FROM trusted_redirects ANTI JOIN live_or_cited USING (iri)")
    tables.run(_PROPOSALS)
    tables.fill(schema.FOLLOWED_REDIRECTS, _followed(tables))
    tables.fill(schema.CARRIED_REDIRECTS, _carried(tables))
    tables.run("""
        INSERT INTO redirects FROM followed_redirects UNION ALL FROM carried_redirects;
        -- A record that leads to another thing has left this one, and will never speak for it again.
        DELETE FROM retired_witnesses old USING (FROM led_witnesses ANTI JOIN followed_redirects USING (iri)) led
        WHERE old.iri = led.iri AND old.record = led.record AND old.name = led.name
    """)


def _followed(tables: Tables) -> Iterator[Redirect]:
    with closing(Entities(tables.folder)) as entities:
        for condition in tables.slices("iri"):
            unchecked = f"FROM proposals WHERE {condition} AND ground < {_Ground.SPELLINGS} AND NOT is_published"
            olds = Things(tables, "retired_marks", f"SELECT iri {unchecked}")
            news = Things(tables, "marks", f"SELECT target {unchecked}")
            rows = tables.rows(f"FROM proposals WHERE {condition} ORDER BY iri, ground DESC, weight DESC, target")
            for iri, proposals in groupby(map(_Proposal._make, rows), key=lambda proposal: proposal.iri):
                old = _as_merged(olds[iri], entities)
                fitting = [each for each in proposals if _is_true(each, old, news[each.target])]
                volumes = {each.target for each in fitting if news[each.target].is_one_volume}
                # What turns out to be several years' proceedings is none of them.
                if old.is_serial and len(volumes) > 1:
                    fitting = [each for each in fitting if each.target not in volumes]
                if target := _best(fitting):
                    yield Redirect(iri, target)


def _as_merged(thing: Thing, entities: Entities) -> Thing:
    """OpenAlex's own list of merged ids says that two of its ids are one thing."""
    if entities:
        thing.iri = entities.current(thing.iri)
        thing.identifiers |= {entities.current(each) for each in thing.identifiers if each.startswith(OPENALEX_BASE)}
    return thing


def _is_true(proposal: _Proposal, old: Thing, new: Thing) -> bool:
    if proposal.ground >= _Ground.SPELLINGS or proposal.is_published or new.has_iri_of(old):
        return True
    # A name that is no longer taken for an organisation of the registry was not that organisation's.
    if old.iri.startswith(ROR_BASE):
        return False
    # People delete a DOI or an ORCID because it is wrong. One that only left with its file is still the thing's.
    if proposal.ground == _Ground.RECORDS and proposal.is_disowned and not is_minted(old.iri):
        return False
    return is_same_thing(old, new, proposal.needs_a_name)


def _best(proposals: list[_Proposal]) -> str:
    """After a split, either half will do. A name or an id that two things share says nothing."""
    for (ground, _), equals in groupby(proposals, key=lambda proposal: (proposal.ground, proposal.weight)):
        first, *others = equals
        if ground in (_Ground.RECORDS, _Ground.SPELLINGS) or not others:
            return first.target
    return ""


def _carried(tables: Tables) -> Iterator[Redirect]:
    """A redirect stays when its records are gone. If its target has moved on, it follows unless that makes it false.

    One that leads to what the user has omitted would publish its DOI or ORCID. Its witnesses can bring it back.
    """
    tables.run("""
        CREATE TABLE unfollowed_redirects AS
        SELECT old.iri, old.target, onward.target AS onward
        FROM earlier_redirects old ANTI JOIN followed_redirects USING (iri)
        LEFT JOIN followed_redirects onward ON onward.iri = old.target
        WHERE onward.target NOT NULL OR old.target NOT IN (
            SELECT iri FROM retired_witnesses
            WHERE record IN (SELECT lineage.origin FROM omitted_records JOIN lineage USING (id))
        )
    """)
    moved = "FROM unfollowed_redirects WHERE onward NOT NULL"
    olds = Things(tables, "retired_marks", f"SELECT unnest([iri, target]) {moved}")
    news = Things(tables, "marks", f"SELECT onward {moved}")
    for iri, target, onward in tables.rows("FROM unfollowed_redirects"):
        if not onward or not are_at_odds(olds[iri].identifiers | olds[target].identifiers, news[onward].identifiers):
            yield Redirect(iri, onward or target)


def _read(path: Path) -> list[Redirect]:
    if not path.is_file():
        return []
    from kg.query.redirects import read_redirects

    return [Redirect(quad.subject.value, quad.object.value) for quad in read_redirects(path)]  # type: ignore[union-attr]


def _write(tables: Tables, draft: Path) -> int:
    written = 0
    with draft.open("w", encoding="utf-8", newline="\n") as file:
        file.write(f"{REDIRECTS_MARK}\n{_CHECKED_MARK}\n@prefix owl: <{PREFIXES['owl']}> .\n\n")
        for rows in tables.batches("FROM redirects ORDER BY ALL", _LINES_AT_ONCE):
            file.writelines([f"<{iri}> owl:sameAs <{target}> .\n" for iri, target in rows])
            written += len(rows)
    return written
