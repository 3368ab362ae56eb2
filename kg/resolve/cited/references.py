"""From the records' lists to one parsed row for each distinct reference."""

import re
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import filterfalse

from kg.match.cited.identity import identifies_a_work, minted_from
from kg.match.cited.listed_sources import mend_source_cut_at_a_comma
from kg.match.summary import SEPARATOR
from kg.resolve.cited.schema import CITINGS, PARSED_REFERENCES, Citing, Reference
from kg.resolve.context import Linking
from kg.values.citations import parse_citation
from kg.values.citations.citation import Citation
from kg.values.identifiers import ARXIV_DOI, DOI_BASE, doi_iri, tidy_doi
from kg.values.text import squash

# These two keep a row of the spill below its greatest length.
_REFERENCES_PER_ROW, _LONGEST_REFERENCE = 200, 4000
_REFERENCES_PER_TASK = 5000
COMPARED_LETTERS = 24
# Hardly any DOI has no digit after its prefix. "10.1016/j" is what is left of many, so such a DOI is doubtful.
_PERHAPS_CUT_OFF = re.compile(r"[^/]+/[^\d/]*/?")

_LISTED = f"SELECT record_offset, unnest(string_split(texts, chr({ord(SEPARATOR)}))) AS text FROM citings"


def number_of(text: str) -> str:
    """SQL for a number that stands for a text. DuckDB's own hash is too often equal for texts that are alike."""
    return f"(md5_number_lower({text}) >> 1)::BIGINT"


def citings(record_offset: int, texts: tuple[str, ...]) -> Iterator[Citing]:
    for start in range(0, len(texts), _REFERENCES_PER_ROW):
        some = texts[start : start + _REFERENCES_PER_ROW]
        yield Citing(record_offset, SEPARATOR.join(map(_shortened, some)))


def _shortened(text: str) -> str:
    """The end is kept, because the identifiers stand there."""
    half = _LONGEST_REFERENCE // 2
    return text if len(text) <= _LONGEST_REFERENCE else f"{text[:half]} {text[-half:]}"


def load_references(linking: Linking) -> bool:
    """Makes `cited` and `reference_list`, or returns False if no record gives a reference as text."""
    tables = linking.tables
    tables.attach(CITINGS)
    if not tables.rows("SELECT 1 FROM citings LIMIT 1"):
        return False
    read = f"({_LISTED}) JOIN summaries USING (record_offset) LEFT JOIN members USING (id)"
    cited = f"SELECT coalesce(work, id) AS work, record_offset, {number_of('text')} AS key FROM {read}"
    select = f"SELECT {number_of('text')}, count(*), text FROM {read} WHERE {{}} GROUP BY text"
    tasks = (
        task for each in tables.slices("text") for task in tables.batches(select.format(each), _REFERENCES_PER_TASK)
    )
    with tables.meanwhile(f"CREATE TABLE cited AS {cited}"):
        list(linking.run(partial(_parse_batch, tables.folder), enumerate(tasks)))
    tables.attach(PARSED_REFERENCES)
    tables.count_slices()
    tables.run(tables.gathering("repeated_references", "key", _REPEATED))
    tables.run(_HELD_IDENTIFIERS)
    with tables.joins_as_written():
        tables.run(_CHOSEN_DOIS)
        tables.run(f"CREATE TABLE reference_list AS {_REFERENCE_LIST}")
    tables.run("DROP TABLE held_identifiers")
    return True


_HELD_IDENTIFIERS = f"""
    CREATE TABLE held_identifiers AS
    WITH claims AS (
        SELECT coalesce(work, id) AS id, unnest(string_split(identifiers, chr({ord(SEPARATOR)}))) AS identifier
        FROM (FROM summaries ANTI JOIN members USING (id) UNION ALL FROM merged_summaries)
        LEFT JOIN members USING (id) WHERE NOT is_venue(format)
    ), known AS (
        SELECT replace(identifier, 'arxiv:', 'doi:{ARXIV_DOI}') AS identifier, iri FROM claims JOIN works USING (id)
        UNION ALL SELECT unnest(string_split(iri || ' ' || aliases, ' ')), iri FROM works WHERE NOT is_venue(format)
    )
    SELECT identifier, min(iri) AS iri FROM known WHERE identifier != '' GROUP BY ALL HAVING min(iri) = max(iri);
"""

# Of several DOIs, a reference means one that the graph holds, or else the one that other references give most often.
# Those with its page count first, since the two parts of a paper are often listed with each other's DOI.
_CHOSEN_DOIS = """
    CREATE TABLE listed_dois AS
    SELECT key, unnest(string_split(dois, ' ')) AS doi, generate_subscripts(string_split(dois, ' '), 1) AS position,
        page
    FROM parsed_references WHERE contains(dois, ' ');

    CREATE TABLE chosen_dois AS
    WITH support AS (
        SELECT listed.key, position, bool_or(single.page = listed.page AND listed.page != '') AS has_its_page,
            sum(mentions) AS alone
        FROM parsed_references single JOIN listed_dois listed ON dois = doi GROUP BY ALL
    )
    SELECT key, arg_max(position, (held.iri NOT NULL, coalesce(has_its_page, false), coalesce(alone, 0), -position))
        AS position
    FROM listed_dois LEFT JOIN support USING (key, position)
    LEFT JOIN held_identifiers held ON identifier = 'doi:' || doi
    GROUP BY key;
"""

_REPEATED = """
    SELECT key, max(times) AS repeats
    FROM (SELECT key, count(*) AS times FROM cited WHERE $slice GROUP BY record_offset, key HAVING times > 1)
    GROUP BY key
"""

_REFERENCE_LIST = f"""
    WITH with_one_doi AS (
        SELECT parsed.* EXCLUDE (dois, escaped_dois), split_part(dois, ' ', coalesce(position, 1)) AS doi,
            '{DOI_BASE}' || if(escaped_dois = '', nullif(doi, ''), split_part(escaped_dois, ' ', coalesce(position, 1)))
                AS doi_iri
        FROM parsed_references parsed LEFT JOIN chosen_dois USING (key)
    ), stumps AS (
        -- A doubtful DOI was cut off if works of several years or first authors have it.
        SELECT dois AS doi, true AS is_stump FROM parsed_references WHERE dois != '' AND form != '' GROUP BY dois
        HAVING count(DISTINCT nullif(year, '')) > 1 OR count(DISTINCT nullif(split_part(author_key, ' ', -1), '')) > 1
    ), identified AS (
        SELECT own.* REPLACE (if(is_stump, '', doi) AS doi, if(is_stump, NULL, doi_iri) AS doi_iri),
            coalesce(by_doi.iri, by_iri.iri, by_other.iri) AS held
        FROM with_one_doi own LEFT JOIN stumps USING (doi)
        LEFT JOIN held_identifiers by_doi ON by_doi.identifier = 'doi:' || doi
        LEFT JOIN held_identifiers by_iri ON by_iri.identifier = doi_iri
        LEFT JOIN held_identifiers by_other ON by_other.identifier = own.identifier
    )
    SELECT * EXCLUDE (held, doi_iri, form, repeats), held NOT NULL AS is_held, coalesce(held, doi_iri) AS iri,
        {number_of("coalesce(held, doi_iri, minted_from || form)")} AS thing, coalesce(repeats, 1) AS repeats
    FROM identified LEFT JOIN repeated_references USING (key)
"""


def _parse_batch(folder: str, task: tuple[int, list[tuple[int, int, str]]]) -> None:
    number, rows = task
    PARSED_REFERENCES.save(folder, number, [_reference(*row) for row in rows])


_letters = lru_cache(1 << 12)(squash)  # The names of journals come back again and again.


def _known_by(cited: Citation, letters: str, text: str) -> tuple[str, str]:
    """What the IRI of a reference without a DOI is minted from, and its form."""
    if not identifies_a_work(cited):
        return "", text
    parts = cited.author_key, cited.coauthor_key, cited.year, cited.volume, cited.issue, cited.page, cited.pmid
    return minted_from(cited), "|".join((*parts, cited.accession, letters, squash(cited.source) if cited.title else ""))


def _reference(key: int, mentions: int, text: str) -> Reference:
    cited = parse_citation(text)
    mend_source_cut_at_a_comma(cited)
    letters = _letters(cited.title or cited.source)
    dois = escaped_dois = minted = form = ""
    whole_dois = list(filterfalse(_PERHAPS_CUT_OFF.fullmatch, cited.dois))
    if tidy := list(map(tidy_doi, whole_dois or cited.dois)):
        dois, escaped_dois = " ".join(tidy), " ".join([doi_iri(each)[len(DOI_BASE) :] for each in tidy])
    if not whole_dois:
        minted, form = _known_by(cited, letters, text)
    return Reference(
        key=key,
        mentions=mentions,
        label=cited.label,
        dois=dois,
        escaped_dois="" if escaped_dois == dois else escaped_dois,
        identifier=f"pmid:{cited.pmid}" if cited.pmid else cited.accession and f"accession:{cited.accession}",
        author=cited.author,
        author_key=cited.author_key,
        coauthor_key=cited.coauthor_key,
        year=cited.year,
        title=cited.title,
        source=cited.source,
        volume=cited.volume,
        issue=cited.issue,
        page=cited.page,
        letters=letters[:COMPARED_LETTERS],
        minted_from=minted,
        form=form,
    )
