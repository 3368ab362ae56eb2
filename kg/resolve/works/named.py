"""Finds the works that decisions name, once their records are merged."""

from typing import NamedTuple

from kg.model.corrections import NamedWork
from kg.model.iris import HASH_LENGTH
from kg.resolve.context import Linking
from kg.resolve.schema import WANTED, Wanted


class FoundWork(NamedTuple):
    id: str
    iri: str


def works_named(linking: Linking, names: dict[int, NamedWork]) -> dict[int, FoundWork]:
    """The work that each decision names, by its number. One that names none, or several, is reported as unused."""
    if not names:
        return {}
    linking.tables.fill(WANTED, map(Wanted, {record_id for name in names.values() for record_id in name.record_ids}))
    rows = linking.tables.rows("""
        SELECT form, works.id, iri FROM wanted LEFT JOIN members ON members.id = form
        JOIN works ON works.id = coalesce(work, form)
    """)
    of_record = {record_id: FoundWork(*work) for record_id, *work in rows}
    found = {}
    for number, name in names.items():
        works = {of_record[each] for each in name.record_ids if each in of_record}
        # Of a work that has been split, the part that keeps the IRI is meant. A minted one may have another base.
        works = {work for work in works if work.iri[-HASH_LENGTH:] == name.iri[-HASH_LENGTH:]} or works
        if len(works) == 1:
            (found[number],) = works
        elif works:
            choices = ", ".join(sorted(work.iri for work in works))
            linking.corrections.unused[number] = f"it names several works. Write one of {choices}"
        else:
            linking.corrections.unused[number] = "another decision leaves its records out"
    return found
