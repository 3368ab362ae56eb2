"""Works out from a graph's own statements which records stand behind its IRIs. It serves every format version."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain, count, islice
from pathlib import Path

from kg.errors import InputError
from kg.model.iris import lasting_name
from kg.query.display import expand
from kg.resolve.schema import Relation
from kg.resolve.spill.tables import Tables
from kg.review.redirects.marks import IS_A_VOLUME, TRAITS_OF_A_PUBLICATION, TRAITS_OF_A_VENUE
from kg.review.schema import EARLIER_STATEMENTS, Sort, Statement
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
    "skos:prefLabel": [("label", lasting_name)],
    "rdfs:label": [("reference", clean)],
    "kg:spelling": [("spelling", clean)],
    "frapo:isAwardedBy": [("funder", str)],
    "frapo:hasGrantNumber": [("number", clean)],
    "frapo:hasCountryCode": [("country", clean)],
    "rdf:type": [("class", lambda iri: iri.rpartition("/")[2].rpartition("#")[2])],
    "owl:sameAs": [("alias", str)],
    "fabio:hasPubMedId": [("identifier", "pmid:{}".format)],
    "fabio:hasPubMedCentralId": [("identifier", "pmcid:{}".format)],
    "fabio:hasArXivId": [("identifier", "arxiv:{}".format)],
    "fabio:hasIssnL": [("identifier", "issn:{}".format)],
    "prism:issn": [("identifier", "issn:{}".format)],
    "prism:isbn": [("identifier", "isbn:{}".format)],
}
_BY_IRI = {expand(name): forms for name, forms in _KEPT.items()}
_SINGLE = """format doi title letters subtitle subletters year volume first_page holder index name label country
    reference funder number"""


def read_identities_from(graph_files: list[Path], tables: Tables) -> None:
    """Makes `earlier_records`, `earlier_witnesses`, `earlier_marks`, `earlier_spellings` and `earlier_dependents`."""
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
            bool_or(property = 'class' AND value = 'Series') AS is_conference,
            bool_or(property = 'class' AND value = 'Publication') AS is_publication,
            bool_or(property = 'class' AND value = 'Person') AS is_person,
            min(value) FILTER (property = 'class' AND value != 'Publication') AS kind
        FROM earlier_statements GROUP BY subject;
        CREATE TABLE earlier_links AS FROM earlier_statements
        WHERE property IN ('record', 'key', 'whole', 'publisher', 'body', 'role', 'alias', 'identifier');

        CREATE TABLE earlier_roles AS
        SELECT subject AS work, role.holder AS iri, coalesce(role.name, person.name, '') AS name,
            role.index::INTEGER - 1 AS position, NOT regexp_matches(role.iri, 'author-[0-9]+$') AS is_editor
        FROM earlier_links JOIN earlier_things role ON property = 'role' AND role.iri = value
        JOIN earlier_things person ON person.iri = role.holder AND NOT person.is_organization;

        CREATE OR REPLACE VIEW earlier_records AS
        SELECT coalesce(keys.value, '') AS key, record.format, coalesce(work.doi, '') AS doi,
            coalesce('doi:' || work.doi, '') AS identifiers, '' AS kind,
            concat_ws(': ', work.title, work.subtitle) AS title,
            concat(work.letters, work.subletters) AS letters, coalesce(work.year, '') AS year,
            coalesce(authors, '') AS authors, '' AS venue, coalesce(work.volume, '') AS volume, '' AS issue,
            coalesce(work.first_page, '') AS first_page, split_part(link.value, '/', -1) AS id, '' AS fingerprint,
            0 AS record_offset, '' AS file, 0 AS line, id AS origin, 0 AS builds_absent
        FROM earlier_links link JOIN earlier_things work ON link.property = 'record' AND work.iri = link.subject
        JOIN earlier_things record ON record.iri = link.value
        LEFT JOIN (
            -- Of a record's several keys, the graph does not say which is its own.
            SELECT subject, min(value) AS value FROM earlier_links WHERE property = 'key' GROUP BY subject
        ) keys ON keys.subject = record.iri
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
            record, '' AS name, depth AS position, true AS gives_an_id
        FROM chain JOIN earlier_things USING (iri)
        UNION ALL SELECT role.iri, '{Relation.PERSON}', record, name, position, true
        FROM chain JOIN earlier_roles role ON work = chain.iri
        UNION ALL SELECT body.iri, if(property = 'body', '{Relation.BODY}', '{Relation.PUBLISHER}'), record,
            if(property = 'body', coalesce(label, ''), ''), 0, true
        FROM chain JOIN earlier_links ON subject = chain.iri AND property IN ('body', 'publisher')
        JOIN earlier_things body ON body.iri = value AND is_organization;

        CREATE OR REPLACE VIEW earlier_marks AS
        WITH things AS (
            SELECT *, iri IN (SELECT value FROM earlier_links WHERE property = 'whole') AS is_a_venue
            FROM earlier_things
        )
        SELECT iri, CASE WHEN is_publication THEN '{Sort.PUBLICATION}' WHEN is_person THEN '{Sort.PERSON}'
                WHEN is_organization THEN '{Sort.ORGANIZATION}' WHEN is_conference THEN '{Sort.SERIES}'
                WHEN {IS_A_VOLUME} THEN '{Sort.VOLUME}' ELSE '{Sort.SERIAL}' END AS sort,
            if(property = 'alias', value, '') AS iris, if(property = 'identifier', value, '') AS identifiers,
            CASE WHEN is_publication THEN {TRAITS_OF_A_PUBLICATION} WHEN is_a_venue THEN {TRAITS_OF_A_VENUE}
                ELSE coalesce('country:' || country, '') END AS traits,
            coalesce(if(is_a_venue, concat_ws(': ', title, subtitle), label), '') AS name, false AS is_retired
        FROM things LEFT JOIN earlier_links ON subject = iri AND property IN ('alias', 'identifier')
            -- The ISSN on one year's proceedings is that of their series.
            AND NOT (value ^@ 'issn:' AND {IS_A_VOLUME} AND year NOT NULL)
        WHERE is_publication OR is_a_venue OR is_organization OR (is_person AND property NOT NULL)
        UNION ALL SELECT iri, '{Sort.VOLUME}', '', '', '', title || ' ' || volume, false
        FROM things WHERE is_a_venue AND NOT is_publication AND title NOT NULL AND volume NOT NULL;

        CREATE OR REPLACE VIEW earlier_spellings AS
        SELECT iri, reference AS text, 1 AS mentions FROM earlier_things
        WHERE reference NOT NULL AND kind = 'CitedWork';

        CREATE OR REPLACE VIEW earlier_dependents AS
        SELECT subject AS owner, '' AS label, regexp_replace(value, '[a-z]+-[0-9]+$', '') AS stem,
            string_agg(value[length(stem) + 1:], ' ') AS endings
        FROM earlier_links WHERE property = 'role' GROUP BY subject, stem
        UNION ALL SELECT funder, number, iri, '' FROM earlier_things WHERE funder NOT NULL AND number NOT NULL
        UNION ALL SELECT 'keyword', value, subject, '' FROM earlier_statements WHERE property = 'spelling'
        UNION ALL SELECT 'place', reference, iri, '' FROM earlier_things WHERE kind = 'Place' AND reference NOT NULL
    """)


def _statements(path: Path) -> Iterator[Statement]:
    from kg.write.parsing import parse_file

    # What lies before the damage in a broken file is still worth redirecting.
    with suppress(InputError):
        for quad in parse_file(path):
            for name, form in _BY_IRI.get(quad.predicate.value, ()):
                yield Statement(quad.subject.value, name, form(quad.object.value))  # type: ignore[union-attr]
