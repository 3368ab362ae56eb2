"""Applies the verdict `same` to whole people, after inference, so that it changes nothing else that the user saw."""

from kg.model.corrections import BY_DECISION, Verdict
from kg.resolve.context import Linking
from kg.resolve.people.clusters import identity_rank
from kg.resolve.people.corrections import MentionCorrection
from kg.resolve.people.schema import DECIDED_PERSON_JOINS, JOINED_PEOPLE, MentionPair
from kg.resolve.schema import Redirect
from kg.resolve.spill.tables import Tables, literal
from kg.resolve.union_find import Cluster, UnionFind


def join_decided_people(linking: Linking, corrections: list[MentionCorrection]) -> None:
    """Updates `resolved`, and makes `decided_person_joins`."""
    tables = linking.tables
    joins = []
    if same := [each for each in corrections if each.verdict is Verdict.SAME]:
        holder = _holders(tables, corrections)
        people = UnionFind[str, Cluster[str]](Cluster)
        for each in corrections:
            if each.verdict is not Verdict.SAME:
                for other in holder.get(each.denied), each.other and holder[each.other.place]:
                    if other:
                        people.keep_apart(holder[each.one.place], other)
        for each in same:
            assert each.other
            one, other = holder[each.one.place], holder[each.other.place]
            if people.union(one, other):
                joins.append(MentionPair(*each.one.place, *each.other.place, 0, BY_DECISION))
            elif people.of(one) is not people.of(other):
                linking.corrections.unused[each.number] = "another decision keeps these people apart"
        _rename(tables, [person.members for person in people.distinct() if len(person.members) > 1])
    tables.fill(DECIDED_PERSON_JOINS, joins)


def _holders(tables: Tables, corrections: list[MentionCorrection]) -> dict[tuple[int, int] | str, str]:
    """The person's IRI for the place of each mention that the corrections name, and for each identity."""
    offsets = {mention.record_offset for each in corrections for mention in (each.one, each.other) if mention}
    denied = ", ".join(literal(each.denied) for each in corrections)
    at_places = tables.rows(f"""
        SELECT record_offset, position, iri FROM resolved WHERE record_offset IN ({", ".join(map(str, offsets))})
    """)
    identified = tables.rows(
        f"SELECT DISTINCT identity, iri FROM resolved WHERE identity != '' AND identity IN ({denied})"
    )
    return {(offset, position): iri for offset, position, iri in at_places} | dict(identified)


def _rename(tables: Tables, joined: list[list[str]]) -> None:
    """As in a join by inference, a registered IRI stays, or else that of the person with the earliest mention."""
    iris = ", ".join(["''", *(literal(iri) for people in joined for iri in people)])
    by_first_mention = tables.rows(f"""
        SELECT iri, max(resolved.identity) FROM resolved JOIN identified USING (record_offset, position)
        WHERE iri IN ({iris}) GROUP BY iri ORDER BY min((coalesce(nullif(year, ''), '9999'), seat))
    """)
    ranks = {iri: (identity_rank(iri if has_id else ""), -at) for at, (iri, has_id) in enumerate(by_first_mention)}
    kept = [(people, max(people, key=ranks.__getitem__)) for people in joined]
    tables.fill(JOINED_PEOPLE, [Redirect(iri, target) for people, target in kept for iri in people])
    tables.run("""
        UPDATE resolved SET iri = target, aliases = concat_ws(' ', aliases, nullif(identity, ''))
        FROM joined_people WHERE joined_people.iri = resolved.iri AND target != resolved.iri
    """)
