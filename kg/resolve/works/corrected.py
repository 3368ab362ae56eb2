"""Gives publications and venues the values that the user has set.

This comes after linking, so a corrected title or year moves no minted IRI, and outranks what the records agree on.
"""

import json
from contextlib import closing
from itertools import starmap
from typing import NamedTuple

from kg.model.corrections import SpelledKind
from kg.model.iris import work_iri
from kg.model.records import Kind, Record
from kg.resolve.context import Linking
from kg.resolve.schema import WANTED, Wanted
from kg.resolve.settings import Settings, note_replaced, settings_by_thing, settings_of_spelled_things
from kg.resolve.spill.records import RecordWriter, decode, encode, load
from kg.resolve.works.fields import value_of
from kg.resolve.works.named import works_named
from kg.resolve.works.schema import CORRECTED_WORKS, CorrectedWork
from kg.values.identifiers import DOI_BASE
from kg.values.text import squash

_PART = 1 << 30  # of the spill. No input has that many chunks.
_CITED_FIELDS = "doi", "title", "letters", "year", "volume", "issue", "first_page"
# The query for `summaries` with the values that the user has set, as far as a reference may give them
CORRECTED_SUMMARIES = f"""
    SELECT summaries.* REPLACE (
        {", ".join(f"coalesce(summary_values ->> '{name}', {name}) AS {name}" for name in _CITED_FIELDS)})
    FROM summaries LEFT JOIN members USING (id)
    LEFT JOIN corrected_works ON corrected_works.id = coalesce(work, summaries.id)
"""


class _Work(NamedTuple):
    id: str
    iri: str
    anchor: str
    record_offset: int


def correct_works(linking: Linking) -> None:
    """Makes `corrected_works`, and gives `works` the IRIs of the DOIs that were set."""
    tables, corrected = linking.tables, []
    if settings := _settings_by_iri(linking):
        tables.fill(WANTED, map(Wanted, settings))
        works = list(
            starmap(_Work, tables.rows(f"SELECT {', '.join(_Work._fields)} FROM works WHERE iri IN (FROM wanted)"))
        )
        _refuse_shared_dois(linking, settings)
        spilled = load(tables.folder, [work.record_offset for work in works])
        with closing(RecordWriter(tables.folder, _PART)) as writer:
            for work in works:
                record, own = decode(spilled[work.record_offset]), settings[work.iri]
                replaced = [(setting, _set(record, field, setting.value)) for field, setting in own.items()]
                iri = (work_iri(record) or f"{linking.base}work/{work.anchor}") if "doi" in own else work.iri
                offset = writer.add(encode(record))
                corrected.append(CorrectedWork(work.id, offset, iri, "doi" in own, _summary_values(record, own)))
                for setting, value in replaced:
                    note_replaced(linking, iri, setting, value)
    tables.fill(CORRECTED_WORKS, corrected)
    if any(work.has_new_doi for work in corrected):
        _drop_earlier_dois(linking)


def _settings_by_iri(linking: Linking) -> dict[str, Settings]:
    of_venues = settings_of_spelled_things(linking, SpelledKind.VENUE)
    found = [(setting, iri) for iri, settings in of_venues.items() for setting in settings.values()]
    of_publications = linking.corrections.work_settings
    works = works_named(linking, {each.number: each.thing for each in of_publications})
    found += [(each, works[each.number].iri) for each in of_publications if each.number in works]
    return settings_by_thing(linking, found)


def _refuse_shared_dois(linking: Linking, settings: dict[str, Settings]) -> None:
    """Works that are given one DOI have been joined, unless a decision keeps them apart."""
    claims = {iri: own["doi"] for iri, own in sorted(settings.items()) if "doi" in own and own["doi"].value}
    if not claims:
        return
    linking.tables.fill(WANTED, [Wanted(setting.value) for setting in claims.values()])
    bearers = linking.tables.rows("SELECT doi, iri FROM works WHERE doi IN (FROM wanted)")
    holders = {
        doi: iri
        for doi, iri in bearers
        if (iri in claims and claims[iri].value == doi) or "doi" not in settings.get(iri, ())
    }
    for iri, setting in claims.items():
        if holders.setdefault(setting.value, iri) != iri:
            linking.corrections.unused[setting.number] = "another work has that DOI, and a decision keeps the two apart"
            del settings[iri]["doi"]


def _set(record: Record, field: str, value: str) -> str:
    """Returns the value that the record had."""
    field = "title" if field == "name" else field
    replaced = value_of(record, field)
    if field == "year":
        record.date = record.date if value == replaced else value
    elif field == "class":
        record.kind = Kind(value)
    else:
        setattr(record, field, value)
    # What was derived from the old value would contradict the new one.
    if field in ("first_page", "last_page"):
        record.page_range = ""
    elif field == "title" and value.lower().endswith(record.subtitle.lower()):
        record.subtitle = ""
    return replaced


def _summary_values(record: Record, settings: Settings) -> str:
    values = {field: setting.value for field, setting in settings.items() if field in _CITED_FIELDS}
    if "title" in values:
        values["letters"] = squash(record.title)
    if "date" in settings:
        values["year"] = record.date[:4]
    return json.dumps(values)


def _drop_earlier_dois(linking: Linking) -> None:
    """A DOI that the user has replaced is not this work's, so it stays neither as an alias nor for a redirect."""
    linking.tables.run(f"""
        UPDATE spellings SET iri = corrected.iri FROM works JOIN corrected_works corrected USING (id)
        WHERE has_new_doi AND spellings.iri = works.iri;

        UPDATE works SET iri = corrected.iri, aliases = regexp_replace(aliases, '{DOI_BASE}\\S+', '', 'g')
        FROM corrected_works corrected WHERE has_new_doi AND corrected.id = works.id;

        UPDATE summaries SET identifiers = regexp_replace(identifiers, '\\bdoi:[^\\x1f]*', '')
        WHERE id IN (
            SELECT coalesce(members.id, corrected.id)
            FROM corrected_works corrected LEFT JOIN members ON work = corrected.id WHERE has_new_doi
        )
    """)
