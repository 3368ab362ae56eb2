"""Finds the mentions in works that the user's decisions name, by their records or as whole people."""

from collections import defaultdict
from collections.abc import Collection
from sys import maxsize
from typing import NamedTuple

from kg.match.edits import follow_author
from kg.model.corrections import Author, WholePerson
from kg.model.iris import HASH_LENGTH
from kg.resolve.schema import WANTED, Wanted
from kg.resolve.spill.tables import Tables

Named = Author | WholePerson


class WorkMention(NamedTuple):
    record_offset: int
    position: int
    name_key: str
    identity: str
    own_iri: str
    openalex: str

    @property
    def place(self) -> tuple[int, int]:
        return self.record_offset, self.position


_COLUMNS = ", ".join(WorkMention._fields)


def mentions_of(tables: Tables, named: Collection[Named], disowned: Collection[Named] = ()) -> dict[Named, WorkMention]:
    """A whole person is known by the earliest of its mentions that is not among the `disowned`."""
    found = _of_authors(tables, {each for each in named if isinstance(each, Author)})
    avoided = {found[each] for each in disowned if each in found}
    people = {each for each in named if isinstance(each, WholePerson) and each.iri}
    bearers = _mentions_by_form(tables, set(map(_form, people)), 1 + len(avoided))
    candidates = {person: [each for each in bearers[_form(person)] if each not in avoided] for person in people}
    earlier = _of_authors(tables, {old for person in people if not candidates[person] for old in person.earlier})
    for person, mentions in candidates.items():
        mentions += [earlier[old] for old in person.earlier if old in earlier and earlier[old] not in avoided]
        if mentions:
            found[person] = mentions[0]
    return found


def mentions_labelled(tables: Tables, named: Collection[Named]) -> dict[Named, list[WorkMention]]:
    """A label of a thesaurus stands for every mention of that name, unless they have different identifiers."""
    people = [each for each in named if isinstance(each, WholePerson) and each.name_keys]
    bearers = _mentions_by_form(tables, {key for person in people for key in person.name_keys}, maxsize)
    found: dict[Named, list[WorkMention]] = {}
    for person in people:
        mentions = next(filter(None, (bearers[key] for key in person.name_keys)), [])
        found[person] = mentions if len({each.identity for each in mentions} - {""}) <= 1 else []
    return found


def _of_authors(tables: Tables, authors: set[Author]) -> dict[Named, WorkMention]:
    of_works = _mentions_of_works(tables, {author.record_id for author in authors}) if authors else {}
    return {author: mention for author in authors if (mention := _as_merged(author, of_works[author.record_id]))}


def why_not_found(named: Named) -> str:
    if isinstance(named, Author):
        return "its record is left out, or the merged list of authors lacks that person"
    return f"{named.iri} names no person"


def _form(person: WholePerson) -> str:
    """A minted IRI is the hash of one mention's seat, under any base."""
    return person.iri[-HASH_LENGTH:] if "person/" in person.iri else person.iri


def _mentions_by_form(tables: Tables, forms: set[str], most: int) -> dict[str, list[WorkMention]]:
    mentions = defaultdict(list)
    if forms:
        tables.fill(WANTED, map(Wanted, forms))
        for form, *row in tables.rows(f"""
            SELECT form, {_COLUMNS} FROM (
                SELECT *, unnest([identity, openalex, scopus, name_key, digest(seat)]) AS form FROM identified
            ) SEMI JOIN wanted USING (form)
            QUALIFY dense_rank() OVER (PARTITION BY form ORDER BY year = '', year, seat) <= {most}
            ORDER BY year = '', year, seat
        """):
            mentions[form].append(WorkMention(*row))
    return mentions


def _mentions_of_works(tables: Tables, record_ids: set[str]) -> dict[str, list[WorkMention]]:
    """For each record, the mentions of the work that it is part of."""
    mentions = defaultdict(list)
    tables.fill(WANTED, map(Wanted, record_ids))
    for record_id, *row in tables.rows(f"""
        SELECT form, {_COLUMNS} FROM wanted LEFT JOIN members ON members.id = form
        JOIN identified ON identified.work = coalesce(members.work, form) WHERE name_key != '' ORDER BY position
    """):
        mentions[record_id].append(WorkMention(*row))
    return mentions


def _as_merged(author: Author, mentions: list[WorkMention]) -> WorkMention | None:
    own = next((at for at, each in enumerate(mentions) if each.position == author.position), -1)
    followed = follow_author(author.name_key, own, [each.name_key for each in mentions])
    return None if followed is None else mentions[followed]
