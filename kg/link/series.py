"""Conference series: proceedings with one dblp key prefix, or with one name across years."""

import re
from functools import lru_cache

from kg.records import Kind
from kg.spill.tables import Tables

_EDITION = re.compile(
    r"\b(?:(?:19|20)\d\d|\d+(?:st|nd|rd|th)|(?:(?:twenty|thirty|forty|fifty)[- ]?)?(?:first|second|third|fourth|fifth"
    r"|sixth|seventh|eighth|ninth)|\w*(?:tenth|eleventh|twelfth|teenth|tieth))\b|['’]\d\d\b",
    re.I,
)
_LEAD = re.compile(r"^(?:proceedings|proc\.?)(?: of)?(?: the)? ", re.I)
_BRACKETED = re.compile(r"\([^()]*\)")


@lru_cache(1 << 12)
def series_name(title: str) -> str:
    # The place and the dates follow the first comma, when there is a year after it.
    name, _, rest = title.partition(", ")
    name = _LEAD.sub("", name if _EDITION.search(rest) and len(name.split()) > 4 else title)
    name = " ".join(_EDITION.sub("", _BRACKETED.sub("", name)).split()).strip(" ,.:-")
    return "" if name.lower() in ("proceedings", "conference", "workshop", "conference proceedings") else name


def link_series(tables: Tables) -> None:
    """Makes `series`: each proceedings' id, with its series' IRI and title."""
    tables.run(f"""
        CREATE TABLE series AS
        WITH prefixes AS (
            SELECT id, container, regexp_extract(dblp, '/rec/conf/([^/]+)/', 1) AS prefix FROM works WHERE prefix != ''
        ), proceedings AS (
            SELECT id, year, series, coalesce(own.prefix, papers.prefix) AS prefix
            FROM works LEFT JOIN prefixes own USING (id)
            LEFT JOIN (SELECT container AS id, min(prefix) AS prefix FROM prefixes GROUP BY ALL) papers USING (id)
            WHERE kind = '{Kind.PROCEEDINGS}'
        )
        SELECT id, mint('series', 'conf/' || prefix) AS iri, upper(prefix) AS title
        FROM proceedings WHERE prefix NOT NULL
        UNION ALL
        SELECT id, mint('series', lower(series)), min(series) OVER same
        FROM proceedings WHERE prefix IS NULL AND series != '' AND year != ''
        WINDOW same AS (PARTITION BY lower(series)) QUALIFY min(year) OVER same < max(year) OVER same
    """)
