"""Works out from a graph's own statements which records stand behind its IRIs. It serves every format version."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain, count, islice
from pathlib import Path

from kg.errors import InputError
from kg.model.iris import organization_key
from kg.model.namespaces import PREFIXES
from kg.resolve.schema import EARLIER_STATEMENTS, Relation, Statement
from kg.resolve.spill.tables import Tables
from kg.values.names import name_key
from kg.values.text import clean, squash

_STATEMENTS_AT_ONCE = 200_000
# The properties that are needed, each with the name that the SQL below knows it by, and the form that it is kept in
_KEPT: dict[str, list[tuple[str, Callable[[str], str]]]] = {
    "prov:wasDerivedFrom": [("record", str)],
    "kg:format": [("format", str)],
    "dcterms:identifier": [("key", clean)],
    "prism:doi": [("doi", clean)],
    "dcterms:title": [("title", clean), ("letters", squash)],
    "fabio:hasSubtitle": [("subtitle", clean), ("subletters", squash)],
    "fabio:hasPublicationYear": [("year", str)],
    "prism:volume": [("volume", clean)],
    "prism:startingPage": [("first_page", clean)],
    "dcterms:isPartOf": [("whole", str)],
    "dcterms:publisher": [("publisher", str)],
    "dcterms:creator": [("body", str)],
    "dcterms:contributor": [("body", str)],
    "pro:isDocumentContextFor": [("role", str)],
    "pro:isHeldBy": [("holder", str)],
    "co:index": [("index", str)],
    "kg:rawName": [("name", name_key)],
    "foaf:name": [("name", name_key)],
    "skos:prefLabel": [("label", organization_key)],
    "frapo:hasCountryCode": [("country", clean)],
    "rdf:type": [("class", lambda iri: iri.rpartition("/")[2])],
}
_BY_IRI = {PREFIXES[name.partition(":")[0]] + name.partition(":")[2]: forms for name, forms in _KEPT.items()}
_SINGLE = "format doi title letters subtitle subletters year volume first_page holder index name label country"


def read_identities_from(graph_files: list[Path], tables: Tables) -> None:
    """Makes `earlier_witnesses` and `earlier_records`."""
    statements = chain.from_iterable(map(_statements, graph_files))
    for part in count():
        if not (some := list(islice(statements, _STATEMENTS_AT_ONCE))):
            break
        EARLIER_STATEMENTS.save(tables.folder, part, some)
    tables.attach(EARLIER_STATEMENTS)
    columns = ", ".join(f"min(value) FILTER (property = '{name}') AS \"{name}\"" for name in _SINGLE.split())
    tables.run(f"""
        CREATE TABLE earlier_things AS
        SELECT subject AS iri, {columns}, bool_or(property = 'class' AND value = 'Organization') AS is_organization,
            bool_or(property = 'class' AND value = 'Series') AS is_conference
        FROM earlier_statements GROUP BY subject;
        CREATE TABLE earlier_links AS FROM earlier_statements
        WHERE property IN ('record', 'key', 'whole', 'publisher', 'body', 'role');

        CREATE TABLE earlier_roles AS
        SELECT subject AS work, role.holder AS iri, coalesce(role.name, person.name, '') AS name,
            role.index::INTEGER - 1 AS position, NOT regexp_matches(role.iri, 'author-[0-9]+$') AS is_editor
        FROM earlier_links JOIN earlier_things role ON property = 'role' AND role.iri = value
        JOIN earlier_things person ON person.iri = role.holder AND NOT person.is_organization;

        CREATE OR REPLACE VIEW earlier_records AS
        SELECT split_part(link.value, '/', -1) AS id, record.format, coalesce(keys.value, '') AS key,
            coalesce(work.doi, '') AS doi, concat_ws(': ', work.title, work.subtitle) AS title,
            concat(work.letters, work.subletters) AS letters, coalesce(work.year, '') AS year,
            coalesce(authors, '') AS authors, coalesce(work.volume, '') AS volume,
            coalesce(work.first_page, '') AS first_page
        FROM earlier_links link JOIN earlier_things work ON link.property = 'record' AND work.iri = link.subject
        JOIN earlier_things record ON record.iri = link.value
        LEFT JOIN (FROM earlier_links WHERE property = 'key') keys ON keys.subject = record.iri
        LEFT JOIN (
            SELECT work AS iri, string_agg(name, '|' ORDER BY is_editor, position) AS authors
            FROM earlier_roles WHERE position < 20 GROUP BY ALL
        ) lists ON lists.iri = work.iri;

        CREATE OR REPLACE VIEW earlier_witnesses AS
        WITH RECURSIVE chain AS (
            SELECT split_part(value, '/', -1) AS record, subject AS iri, 0 AS depth
            FROM earlier_links WHERE property = 'record'
            UNION ALL SELECT record, value, depth + 1 FROM chain JOIN earlier_links ON subject = iri
            WHERE property = 'whole' AND depth < 3
        )
        SELECT iri, CASE WHEN is_conference THEN '{Relation.CONFERENCE}' WHEN depth = 0 THEN '{Relation.WORK}'
                WHEN depth = 1 THEN '{Relation.VENUE}' ELSE '{Relation.SERIES}' END AS relation,
            record, '' AS name, depth AS position
        FROM chain JOIN earlier_things USING (iri)
        UNION ALL SELECT role.iri, '{Relation.PERSON}', record, name, position
        FROM chain JOIN earlier_roles role ON work = chain.iri
        UNION ALL SELECT body.iri, if(property = 'body', '{Relation.BODY}', '{Relation.PUBLISHER}'), record,
            if(property = 'body', coalesce(label, ''), ''), 0
        FROM chain JOIN earlier_links ON subject = chain.iri AND property IN ('body', 'publisher')
        JOIN earlier_things body ON body.iri = value AND is_organization
        UNION ALL SELECT iri, '{Relation.NAME}', '', unnest([iri, concat_ws('|', label, country)]), 0
        FROM earlier_things WHERE is_organization
    """)


def _statements(path: Path) -> Iterator[Statement]:
    from kg.write.parsing import parse_file

    # What lies before the damage in a broken file is still worth redirecting.
    with suppress(InputError):
        for quad in parse_file(path):
            for name, form in _BY_IRI.get(quad.predicate.value, ()):
                yield Statement(quad.subject.value, name, form(quad.object.value))  # type: ignore[union-attr]
