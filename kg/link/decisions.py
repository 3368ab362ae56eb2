"""Replays a person's verdicts, which outrank all inference."""

from collections import defaultdict
from itertools import groupby, product
from typing import NamedTuple

from kg.link.clusters import Clusters
from kg.link.components import Batch
from kg.link.context import Linking
from kg.link.evidence import Link, Sort
from kg.link.person_evidence import BY_DECISION
from kg.link.review import Decision
from kg.link.rows import KEY_WITH_VENUE, Key
from kg.problems import quoted
from kg.spill.tables import literal
from kg.values import identifiers
from kg.values.names import Likeness, likeness

# How a decision names a record. Stored files depend on this: an OpenAlex id outlives new versions of its record,
# and a citation key, which other files may use too, is made sure by a hash of the title's letters.
RECORD_NAME = "format || ':' || key || if(format = 'openalex' AND key != '', '', '~' || md5(letters || year)[:6])"

_Place = tuple[int, int]  # of a mention: its work's place in the spill, and its position there


class MentionVerdict(NamedTuple):
    is_same: bool
    one: _Place
    other: _Place


def work_verdicts(linking: Linking) -> list[Decision]:
    """Makes `decided`, if there are any: links whose score is a position in the list that is returned."""
    resolved = _resolved(linking, about_people=False)
    links = []
    for number, (decision, lefts, rights) in enumerate(resolved):
        if decision.is_same:
            lefts, rights = lefts[:1], lefts + rights
        elif decision.records[0] == decision.records[1]:
            lefts, rights = lefts[:1], lefts[1:]
        sort = Sort.SAME if decision.is_same else Sort.DIFFERENT
        pairs = enumerate(product(lefts, rights))
        links += [Link(sort, one.id, other.id, number, str(step)) for step, (one, other) in pairs]
    if resolved:
        linking.tables.add("decided", Link, links)
    return [decision for decision, _, _ in resolved]


def apply_verdicts(batch: Batch, clusters: Clusters) -> list[int]:
    """Returns the numbers of those that another overrules."""
    keys = batch.keys
    for pair in batch.links(Sort.DIFFERENT):
        clusters.keep_apart(keys[pair.one], keys[pair.other])
    same = sorted(batch.links(Sort.SAME), key=lambda pair: (pair.score, int(pair.evidence)))
    return [
        number
        for number, pairs in groupby(same, lambda pair: pair.score)
        if not all(clusters.join(keys[pair.one], keys[pair.other], BY_DECISION) for pair in pairs)
    ]


def mention_verdicts(linking: Linking) -> tuple[list[MentionVerdict], dict[str, str]]:
    """The verdicts on people, and for each block of names that they touch, the block to treat it as."""
    verdicts = []
    blocks: dict[str, str] = {}
    for decision, *sides in _resolved(linking, about_people=True):
        assert decision.authors
        one, other = (_mention(linking, keys[0], author) for keys, author in zip(sides, decision.authors, strict=True))
        if not one or not other:
            linking.unused.append((decision, "a record has no person at that position"))
        elif not decision.is_same and one.identity and one.identity == other.identity:
            linking.unused.append(
                (decision, f"both have the identifier {one.identity}; correct the record that is wrong")
            )
        else:
            verdicts.append(MentionVerdict(decision.is_same, one.place, other.place))
            ours, theirs = blocks.setdefault(one.block, one.block), blocks.setdefault(other.block, other.block)
            blocks = {block: ours if into == theirs else into for block, into in blocks.items()}
    return verdicts, blocks


def _resolved(linking: Linking, about_people: bool) -> list[tuple[Decision, list[Key], list[Key]]]:
    """Each decision with the records that it names, "different" first."""
    decisions = [each for each in linking.decisions if bool(each.authors) == about_people]
    if not decisions:
        return []
    forms = {
        name: identifiers.doi(name) or name.removeprefix(identifiers.OPENALEX_BASE)
        for each in decisions
        for name in each.records
    }
    named: dict[str, list[Key]] = defaultdict(list)
    for form, *row in linking.tables.rows(f"""
        SELECT DISTINCT form, * EXCLUDE (form) FROM (
            SELECT unnest([{RECORD_NAME}, format || ':' || key, key, doi]) AS form, *
            FROM ({KEY_WITH_VENUE}) WHERE format != ''
        ) WHERE form IN ({", ".join(map(literal, forms.values()))}) ORDER BY id
    """):
        named[form].append(Key(*row))
    resolved = []
    for decision in sorted(decisions, key=lambda each: (each.is_same, each.records, each.authors)):
        for name in decision.records:
            keys = named[forms[name]]
            # A bare citation key must be one work's; versions of a record and records with one DOI are.
            if not keys or (len({key.iri for key in keys}) > 1 and "~" not in name and keys[0].format != "openalex"):
                linking.unused.append((decision, f"{quoted(name)} names {'several records' if keys else 'no record'}"))
                break
        else:
            resolved.append((decision, named[forms[decision.records[0]]], named[forms[decision.records[1]]]))
    return resolved


class _Found(NamedTuple):
    place: _Place
    block: str
    identity: str


def _mention(linking: Linking, record: Key, author: int) -> _Found | None:
    """The record's author, as a mention of the work that the record has become part of."""
    printed = linking.tables.rows(
        f"SELECT name_key FROM mentions WHERE place = {record.place} AND position = {author - 1}"
    )
    rows = linking.tables.rows(f"""
        SELECT place, position, name_key, block, identity FROM identified
        WHERE work = coalesce((SELECT work FROM members WHERE id = '{record.id}'), '{record.id}') ORDER BY position
    """)
    if not printed or not rows:
        return None
    best = max(rows, key=lambda row: (likeness(printed[0][0], row[2]), row[1] == author - 1))
    return _Found(best[:2], *best[3:]) if likeness(printed[0][0], best[2]) >= Likeness.COMPATIBLE else None
