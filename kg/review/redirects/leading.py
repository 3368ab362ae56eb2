"""Leads each IRI that an earlier build published, and that this one does not, to the thing that it named.

Its records, its spellings, its other IRIs and its name each propose a target, and `is_same_thing` has the last word.
"""

from collections.abc import Iterator
from contextlib import closing
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from kg.model.corrections import SpelledKind
from kg.model.namespaces import PREFIXES
from kg.resolve.schema import Redirect
from kg.resolve.spill.entities import Entities
from kg.resolve.spill.tables import Tables, literal, no_rows
from kg.review import schema
from kg.review.older_formats.organizations import add_spellings_of_cut_names
from kg.review.older_formats.redirects import true_redirects
from kg.review.older_formats.references import add_spellings_of_cut_references
from kg.review.redirects.dependent_redirects import is_dependent, redirect_dependents
from kg.review.redirects.following_witnesses import follow_witnesses, keep_witnesses
from kg.review.redirects.marks import MarkedThings
from kg.review.redirects.proposals import PROPOSALS, Ground, Proposal
from kg.review.redirects.same_thing import MarkedThing, are_at_odds, is_minted, is_same_thing
from kg.values.identifiers import DOI_BASE, OPENALEX_BASE, ROR_BASE
from kg.write.ownership import bears
from kg.write.side_files import REDIRECTS_MARK

_CHECKED_MARK = "# Format version 3"  # Earlier releases did not check that both ends are one thing.
_LINES_AT_ONCE = 50_000


class Redirected(NamedTuple):
    written: int
    withdrawn: dict[str, str]  # the redirects of an earlier release that were false, or cannot be shown to be true


_DESCRIBED = """
    SELECT iri FROM works UNION ALL SELECT iri FROM series UNION ALL SELECT iri FROM people
    UNION ALL SELECT iri FROM organization_names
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
        CREATE VIEW live AS {_DESCRIBED}
        UNION ALL SELECT iri FROM cited_works WHERE iri ^@ {literal(f"{base}{SpelledKind.CITED}/")};
        CREATE VIEW live_or_cited AS {_DESCRIBED} UNION ALL SELECT iri FROM cited_works;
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
    tables.run(PROPOSALS)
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
            unchecked = f"FROM proposals WHERE {condition} AND ground < {Ground.SPELLINGS} AND NOT is_published"
            olds = MarkedThings(tables, "retired_marks", f"SELECT iri {unchecked}")
            news = MarkedThings(tables, "marks", f"SELECT target {unchecked}")
            rows = tables.rows(f"FROM proposals WHERE {condition} ORDER BY iri, ground DESC, weight DESC, target")
            for iri, proposals in groupby(map(Proposal._make, rows), key=lambda proposal: proposal.iri):
                old = _as_merged(olds[iri], entities)
                fitting = [each for each in proposals if _is_true(each, old, news[each.target])]
                volumes = {each.target for each in fitting if news[each.target].is_one_volume}
                # What turns out to be several years' proceedings is none of them.
                if old.is_serial and len(volumes) > 1:
                    fitting = [each for each in fitting if each.target not in volumes]
                if target := _best(fitting):
                    yield Redirect(iri, target)


def _as_merged(thing: MarkedThing, entities: Entities) -> MarkedThing:
    """OpenAlex's own list of merged ids says that two of its ids are one thing."""
    if entities:
        thing.iri = entities.current(thing.iri)
        thing.identifiers |= {entities.current(each) for each in thing.identifiers if each.startswith(OPENALEX_BASE)}
    return thing


def _is_true(proposal: Proposal, old: MarkedThing, new: MarkedThing) -> bool:
    if proposal.ground >= Ground.SPELLINGS or proposal.is_published or new.has_iri_of(old):
        return True
    # A name that is no longer taken for an organisation of the registry was not that organisation's.
    if old.iri.startswith(ROR_BASE):
        return False
    # People delete a DOI or an ORCID because it is wrong. One that only left with its file is still the thing's.
    if proposal.ground == Ground.RECORDS and proposal.is_disowned and not is_minted(old.iri):
        return False
    return is_same_thing(old, new, proposal.needs_a_name)


def _best(proposals: list[Proposal]) -> str:
    """After a split, either half will do. A name or an id that two things share says nothing."""
    for (ground, _), equals in groupby(proposals, key=lambda proposal: (proposal.ground, proposal.weight)):
        first, *others = equals
        if ground in (Ground.RECORDS, Ground.SPELLINGS) or not others:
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
    olds = MarkedThings(tables, "retired_marks", f"SELECT unnest([iri, target]) {moved}")
    news = MarkedThings(tables, "marks", f"SELECT onward {moved}")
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
