"""Finds the pairs of records that are worth comparing, at a cost that stays near linear."""

from kg.match.authors import GROUP_NAME
from kg.match.works.title_likeness import NOT_ENGLISH
from kg.resolve.schema import READ_SUMMARIES
from kg.resolve.spill.tables import Tables
from kg.resolve.works.schema import IS_PREPRINT

_WINDOW = 8  # A record is paired with this many neighbours in each of its blocks.
# Two records are copies if they are equal in every field of `Summary` but these, which only say where each is from.
_OF_THE_ORIGIN = """
    id fingerprint stem record_offset line iri aliases format database modified identifiers key title dblp
    export earlier_iri
"""
_COPIED_FIELDS = ", ".join(name for name in READ_SUMMARIES.columns if name not in _OF_THE_ORIGIN.split())

# Python weighs only the neighbours `a` and `b` that pass both of these cheap tests.
_AUTHORS_MAY_FIT = """
    a.authors = '' OR b.authors = '' OR a.by_group OR b.by_group OR list_has_any(a.families, b.families)
    OR jaro_similarity(a.families[1], b.families[1]) > 0.9
    -- A family name may be swapped with the given name, or be half of a double one.
    OR contains(a.authors, b.families[1]) OR contains(b.authors, a.families[1])
    -- A title that few records have is worth a look even beside a garbled list of authors.
    OR (is_rare_title AND jaro_similarity(a.letters, b.letters) > 0.8)
"""
_TITLES_MAY_FIT = """
    has_a_piece_of(a.letters, b.letters) OR has_a_piece_of(b.letters, a.letters)
    OR (a.year = b.year AND len(a.families) > 2 AND list_sort(a.families) = list_sort(b.families))
    OR (a.first_page = b.first_page AND a.first_page != '' AND is_foreign(a.title) != is_foreign(b.title))
"""


def find_candidate_pairs(tables: Tables) -> None:
    """Makes `candidate_pairs`: two ids, whether the title recurs, and whether year, volume and page agree."""
    tables.run(f"""
        CREATE MACRO is_foreign(title) AS regexp_matches(lower(title), '{NOT_ENGLISH}');
        CREATE MACRO has_a_piece_of(ours, theirs) AS contains(ours, theirs[:10]) OR contains(ours, theirs[-10:])
            OR contains(ours, substring(theirs, greatest(1, length(theirs) // 2 - 6), 14));

        CREATE TABLE compared AS
        SELECT id, title, hash({_COPIED_FIELDS}) AS copied, letters, year, authors, volume, issue, first_page,
            container, kind, regexp_matches(authors, '{GROUP_NAME}') AS by_group,
            doi != '' AS has_doi, {IS_PREPRINT} AS is_preprint,
            list_transform(string_split(authors, '|'), lambda name: split_part(name, ' ', -1)) AS families
        FROM summaries WHERE NOT is_venue(format) AND letters != ''
            -- Nothing is compared if every record has a DOI and none is a preprint.
            AND EXISTS (FROM summaries WHERE NOT is_venue(format) AND (doi = '' OR {IS_PREPRINT}));

        -- Copies take no part in the blocks, so they cannot crowd others out.
        CREATE TABLE copies AS
        SELECT min(id) OVER (PARTITION BY copied, letters) AS original, id
        FROM compared WHERE NOT has_doi QUALIFY id != original;

        CREATE TABLE candidate_pairs AS
        WITH blocked AS (
            -- A record is in four blocks: its title's start, its title's end without a footnote's mark, an author and
            -- the year, and its volume and page. `ordering` sorts a block by 0 author and year, 1 year and author, or
            -- 2 title.
            SELECT id, has_doi, is_preprint,
                unnest([hash('a', letters[:24]), hash('z', rtrim(letters, '12')[-24:]),
                    if(authors != '', hash('n', list_min(families), year), NULL),
                    if(first_page != '', hash('p', if(volume = '', families[1], volume), first_page), NULL)]) AS block,
                unnest([0, 1, 2, 2]) AS ordering
            FROM compared ANTI JOIN copies USING (id)
            -- An undated record is often garbled at both ends of its title, so it meets its first author's records.
            UNION ALL SELECT id, has_doi, is_preprint, hash('f', families[1]), 2
            FROM compared ANTI JOIN copies USING (id)
            WHERE families[1] IN (SELECT families[1] FROM compared WHERE year = '' AND authors != '')
        ), open_blocks AS (
            SELECT block, count(*) <= {_WINDOW} AS is_small FROM blocked GROUP BY block
            HAVING count(*) > 1 AND (NOT bool_and(has_doi) OR min(is_preprint) != max(is_preprint))
        ), ranked AS (
            SELECT id, block, is_small AND ordering < 2 AS is_rare_title, row_number() OVER (
                PARTITION BY block ORDER BY CASE ordering WHEN 0 THEN concat(list_min(families), year)
                    WHEN 1 THEN concat(year, families[1]) END, letters, id) AS rank
            FROM blocked JOIN open_blocks USING (block) JOIN compared USING (id)
        ), near AS (
            SELECT one, other, bool_or(is_rare_title) AS is_rare_title FROM (
                SELECT least(a.id, b.id) AS one, greatest(a.id, b.id) AS other, is_rare_title
                FROM (SELECT id, block, rank + step AS rank FROM ranked, range(1, {_WINDOW + 1}) steps(step)) a
                JOIN ranked b USING (block, rank) UNION ALL SELECT original, id, true FROM copies
            ) GROUP BY ALL
        ), recurring AS (
            -- A column comes back year after year or issue after issue. Without those, its title is short.
            SELECT letters FROM compared WHERE container != '' GROUP BY letters, container
            HAVING count(DISTINCT nullif(year, '')) > 2 OR count(DISTINCT nullif(issue, '')) > 2
            UNION SELECT letters FROM compared WHERE length(letters) < 32 AND volume = '' AND first_page = ''
                AND kind = 'JournalArticle' GROUP BY letters HAVING count(*) > 2
        )
        SELECT one, other, a.letters IN (FROM recurring) OR b.letters IN (FROM recurring) AS title_recurs,
            a.volume = b.volume AND a.volume != '' AND a.first_page = b.first_page AND a.first_page != ''
                AND a.year = b.year AS same_place
        FROM near JOIN compared a ON a.id = one JOIN compared b ON b.id = other
        WHERE (NOT (a.has_doi AND b.has_doi) OR a.is_preprint != b.is_preprint)
            AND (same_place OR (({_AUTHORS_MAY_FIT}) AND ({_TITLES_MAY_FIT})));
        DROP TABLE compared
    """)
