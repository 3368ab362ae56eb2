"""Gives people the ORCID iDs and the names that the user has set, once their mentions are joined."""

from kg.resolve.context import Linking
from kg.resolve.people.named import mentions_of, why_not_found
from kg.resolve.people.schema import CORRECTED_NAMES, CORRECTED_ORCIDS, CorrectedName
from kg.resolve.schema import WANTED, Redirect, Wanted
from kg.resolve.settings import Settings, note_replaced, settings_by_thing
from kg.values.identifiers import ORCID_BASE
from kg.values.names import reading_order, split_name


def correct_people(linking: Linking) -> None:
    """Updates `resolved`. A person who is given another's ORCID iD is that person."""
    if not (settings := linking.corrections.person_settings):
        return
    mentions = mentions_of(linking.tables, [each.thing for each in settings])
    for setting in settings:
        if setting.thing not in mentions:
            linking.corrections.unused[setting.number] = why_not_found(setting.thing)
    places = [(each, mentions[each.thing].place) for each in settings if each.thing in mentions]

    def by_person(field: str) -> dict[str, Settings]:
        linking.tables.fill(WANTED, map(Wanted, {str(offset) for _, (offset, _) in places}))
        rows = linking.tables.rows("""
            SELECT record_offset, position, iri FROM resolved WHERE record_offset IN (SELECT form::BIGINT FROM wanted)
        """)
        holders = {(offset, position): iri for offset, position, iri in rows}
        return settings_by_thing(linking, [(each, holders[place]) for each, place in places if each.field == field])

    _set_orcids(linking, by_person("orcid"))
    _set_names(linking, by_person("name"))


def _set_orcids(linking: Linking, settings: dict[str, Settings]) -> None:
    tables = linking.tables
    tables.fill(WANTED, map(Wanted, settings))
    moves = []
    for iri, other_iri in tables.rows("""
        SELECT iri, coalesce(
            min(nullif(openalex, '')), min(nullif(scopus, '')),
            mint('person', first(seat ORDER BY year = '', year, seat)))
        FROM resolved JOIN identified USING (record_offset, position) WHERE iri IN (FROM wanted) GROUP BY iri
    """):
        setting, has_orcid = settings[iri]["orcid"], iri.startswith(ORCID_BASE)
        moves.append(Redirect(iri, ORCID_BASE + setting.value if setting.value else other_iri if has_orcid else iri))
        note_replaced(linking, moves[-1].target, setting, iri.removeprefix(ORCID_BASE) * has_orcid)
    tables.fill(CORRECTED_ORCIDS, moves)
    # An ORCID iD that the user has replaced is not this person's, and so does not stay as an alias.
    tables.run(f"""
        UPDATE resolved SET iri = target, identity = if(target ^@ 'https://' AND 'person/' NOT IN target, target, ''),
            aliases = regexp_replace(aliases, '{ORCID_BASE}\\S+', '', 'g')
        FROM corrected_orcids WHERE corrected_orcids.iri = resolved.iri
    """)


def _set_names(linking: Linking, settings: dict[str, Settings]) -> None:
    """Every mention takes the name, so that no page or export shows the wrong one as printed."""
    tables = linking.tables
    given = {iri: own["name"].value for iri, own in settings.items()}
    tables.fill(
        CORRECTED_NAMES, [CorrectedName(iri, reading_order(name), *split_name(name)) for iri, name in given.items()]
    )
    for iri, names in tables.rows("""
        SELECT iri, list(DISTINCT resolved.name) FROM resolved JOIN corrected_names USING (iri) GROUP BY iri
    """):
        note_replaced(linking, iri, settings[iri]["name"], "; ".join(sorted(names)))
    tables.run("""
        UPDATE resolved SET name = new.name, given = new.given, family = new.family, profile_name = ''
        FROM corrected_names new WHERE new.iri = resolved.iri
    """)
