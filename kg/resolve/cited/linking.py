"""From cited references to the works that they mean: those in the graph, or one node for all spellings of any other."""

from functools import partial

from kg.match.cited.fit import Fit, fit
from kg.match.summary import Summary
from kg.resolve.cited.schema import CITATION_FITS, CITINGS, READ_REFERENCES, CitationFit, Reference
from kg.resolve.context import Linking
from kg.resolve.spill.rows import as_line, parse_line
from kg.resolve.spill.tables import Tables
from kg.values.citations import Citation

_PAIRS_PER_TASK = 5000
_RECORDS_PER_KEY = 50  # A key that more records share is no help in finding one.

# How much a node is known by. A reference can move only to a node that is known better than its own.
_IN_THE_GRAPH, _BY_DOI, _BY_PAGE, _BY_TITLE, _BY_VOLUME, _BY_TEXT = range(5, -1, -1)

# Both sides have these columns. A reference and a record are compared if one of the keys is equal.
_PAIRING_KEYS = """[
    if(page != '', hash('p', family, page), NULL),
    if(volume != '', hash('v', family, volume), NULL),
    if(page != '' AND volume != '', hash('w', year, volume, page), NULL),
    if(length(letters) >= 12, hash('t', family, letters[:12]), NULL),
    if(length(letters) >= 30, hash('u', letters[:30]), NULL),
    {}
]"""


def link_citations(linking: Linking) -> None:
    """Makes `cited_lists` and `cited_works`."""
    tables = linking.tables
    tables.attach(CITINGS, READ_REFERENCES)
    has_any = tables.rows("""
        CREATE TABLE cited AS
        SELECT DISTINCT coalesce(work, id) AS work, reference
        FROM citings JOIN summaries USING (record_offset) LEFT JOIN members USING (id)
    """)[0][0]
    if has_any:
        _find_nodes(linking)
    else:
        tables.run("""
            CREATE TABLE nodes (reference TEXT, iri TEXT, standing INTEGER, label TEXT, has_title BOOL, has_page BOOL)
        """)
    tables.run("""
        CREATE TABLE citations AS
        SELECT DISTINCT work, nodes.iri FROM cited JOIN nodes USING (reference) JOIN works ON works.id = work
        WHERE nodes.iri != works.iri
    """)
    lists = "SELECT work AS id, string_agg(iri, ' ') AS cited FROM citations WHERE $slice GROUP BY work"
    tables.run(tables.gathering("cited_lists", "work", lists))
    # The label is the commonest of the spellings that tell most. Among equals the shortest has the least clutter.
    labels = """
        SELECT iri, arg_max(label, (has_title, has_page, uses, -length(label), label)) AS label
        FROM nodes JOIN (SELECT reference, count(*) AS uses FROM cited GROUP BY reference) USING (reference)
        ANTI JOIN works USING (iri) WHERE label != '' AND $slice GROUP BY iri
    """
    tables.run(tables.gathering("cited_works", "iri", labels))
    tables.run("DROP TABLE cited; DROP TABLE nodes; DROP TABLE citations")


def _find_nodes(linking: Linking) -> None:
    tables = linking.tables
    tables.run("""
        CREATE TABLE reference_list AS
        SELECT DISTINCT ON (reference) * FROM read_references SEMI JOIN cited USING (reference);

        CREATE TABLE identified_references AS
        WITH claims AS (
            SELECT coalesce(work, id) AS id, unnest(string_split(identifiers, chr(31))) AS identifier
            FROM (FROM summaries ANTI JOIN members USING (id) UNION ALL FROM merged_summaries)
            LEFT JOIN members USING (id) WHERE format != ''
        ), known AS (
            SELECT identifier, iri FROM claims JOIN works USING (id)
            UNION ALL SELECT 'iri:' || unnest(string_split(iri || ' ' || aliases, ' ')), iri
            FROM works WHERE format != ''
        ), sought AS (
            SELECT reference, unnest(string_split(identifiers, ' ')) AS identifier
            FROM reference_list WHERE identifiers != ''
        )
        SELECT reference, min(iri) AS iri FROM sought JOIN known USING (identifier)
        GROUP BY reference HAVING min(iri) = max(iri)
    """)
    _match_by_likeness(linking)
    tables.run(f"""
        CREATE TABLE nodes AS
        WITH fits AS (
            SELECT reference, iri, max(fit) AS fit
            FROM citation_fits LEFT JOIN members USING (id) JOIN works ON works.id = coalesce(work, citation_fits.id)
            GROUP BY ALL
        ), best AS (
            -- A reference that fits two works equally well matches neither.
            SELECT reference, min(iri) AS iri
            FROM (FROM fits QUALIFY fit = max(fit) OVER (PARTITION BY reference)) GROUP BY ALL HAVING count(*) = 1
        ), placed AS (
            SELECT *, CASE WHEN iri NOT NULL THEN {_IN_THE_GRAPH} WHEN doi_iri != '' THEN {_BY_DOI}
                WHEN page_key != '' THEN {_BY_PAGE} WHEN title_key != '' THEN {_BY_TITLE}
                WHEN volume_key != '' THEN {_BY_VOLUME} ELSE {_BY_TEXT} END AS standing
            FROM reference_list LEFT JOIN (FROM identified_references UNION ALL FROM best) USING (reference)
        )
        SELECT reference, standing, label, page_key, title_key, volume_key,
            page != '' AS has_page, title != '' AS has_title,
            coalesce(iri, nullif(doi_iri, ''), mint('cited', coalesce(
                nullif(page_key, ''), nullif(title_key, ''), nullif(volume_key, ''), text_key))) AS iri
        FROM placed;
        DROP TABLE reference_list
    """)
    if linking.by_likeness:
        for key, may_move in ("page_key", "true"), ("title_key", "true"), ("volume_key", "NOT has_page"):
            _join_spellings(tables, key, may_move)


def _join_spellings(tables: Tables, key: str, may_move: str) -> None:
    """A node gives way to a better known one that shares this key with it, if there is exactly one such.

    Two spellings that both give a title, or both a page, have had their chance to meet by that.
    """
    tables.run(f"""
        CREATE OR REPLACE TABLE node_moves AS
        WITH keyed AS (
            SELECT {key} AS key, iri, standing, bool_and({may_move}) AS may_move, bool_or(has_title) AS has_title
            FROM nodes WHERE {key} != '' GROUP BY ALL
        ), leaders AS (
            -- Every DOI and every work of the graph is known well enough to be a rival of the others.
            SELECT key, min(iri) AS leader, max(standing) AS lead, bool_or(has_title) AS leader_has_title FROM (
                FROM keyed SEMI JOIN (SELECT key FROM keyed GROUP BY key HAVING count(*) > 1) USING (key)
                QUALIFY standing >= least(max(standing) OVER (PARTITION BY key), {_BY_DOI})
            ) GROUP BY key HAVING min(iri) = max(iri)
        )
        SELECT iri, min(leader) AS leader, max(lead) AS lead FROM keyed JOIN leaders USING (key)
        WHERE standing < least(lead, {_BY_DOI}) AND may_move
            AND NOT ('{key}' = 'volume_key' AND has_title AND leader_has_title)
        GROUP BY iri HAVING min(leader) = max(leader);

        -- A leader that moves in this same step takes its followers along in the next, or keeps them.
        UPDATE nodes SET iri = leader, standing = lead
        FROM (FROM node_moves WHERE leader NOT IN (SELECT iri FROM node_moves)) moves WHERE moves.iri = nodes.iri
    """)


def _match_by_likeness(linking: Linking) -> None:
    """Makes `citation_fits`."""
    tables = linking.tables
    # A reference that gives no place at all is compared with the author's records of that year.
    bare = "if(page = '' AND volume = '' AND title = '', hash('y', family, year), NULL)"
    unplaced = "if(page = '' AND volume = '', hash('y', family, year), NULL)"
    tables.run(f"""
        CREATE TABLE reference_pairs AS
        WITH records AS (
            SELECT id, doi, year, letters, split_part(split_part(authors, '|', 1), ' ', -1) AS family,
                ltrim(ltrim(lower(volume), 'e'), '0') AS volume,
                ltrim(ltrim(lower(unnest([first_page, number])), 'e'), '0') AS page
            FROM summaries WHERE format != '' AND {linking.by_likeness}
        ), offered AS (
            FROM (
                SELECT DISTINCT id, doi != '' AS has_doi, unnest({_PAIRING_KEYS.format(unplaced)}) AS key FROM records)
            WHERE key NOT NULL QUALIFY count(*) OVER (PARTITION BY key) <= {_RECORDS_PER_KEY}
        ), sought AS (
            SELECT reference, doi_iri != '' AS has_doi, unnest({_PAIRING_KEYS.format(bare)}) AS key FROM (
                SELECT *, split_part(author, ' ', -1) AS family
                FROM reference_list ANTI JOIN identified_references USING (reference))
        )
        SELECT DISTINCT reference, id FROM sought JOIN offered USING (key)
        WHERE NOT (sought.has_doi AND offered.has_doi)
    """)
    select = f"""
        SELECT cited.text, record.text FROM reference_pairs
        JOIN (
            SELECT reference, {as_line(Reference)} AS text
            FROM reference_list SEMI JOIN reference_pairs USING (reference)
        ) cited USING (reference)
        JOIN (SELECT id, {as_line(Summary)} AS text FROM summaries_with_venue) record USING (id) WHERE {{}}
    """
    tasks = (task for each in tables.slices("id") for task in tables.batches(select.format(each), _PAIRS_PER_TASK))
    list(linking.run(partial(_fit_batch, tables.folder), enumerate(tasks)))
    tables.attach(CITATION_FITS)


def _fit_batch(folder: str, task: tuple[int, list[tuple[str, str]]]) -> None:
    number, lines = task
    fits = []
    for reference_line, record_line in lines:
        row, record = parse_line(Reference, reference_line), parse_line(Summary, record_line)
        cited = Citation(
            row.label,
            author=row.author,
            year=row.year,
            title=row.title,
            source=row.source,
            volume=row.volume,
            page=row.page,
        )
        if (found := fit(cited, record)) is not Fit.NONE:
            fits.append(CitationFit(reference=row.reference, id=record.id, fit=int(found)))
    CITATION_FITS.save(folder, number, fits)
