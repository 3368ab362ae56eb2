"""How a record is named and described to the user, and how such a description is read back."""

from functools import lru_cache
from hashlib import md5

from kg.resolve.spill.tables import Tables
from kg.review.older_formats.plain_tables import FORMER_FORMATS
from kg.review.schema import Sketch
from kg.review.sheets.sheet_rows import SheetRow
from kg.values.text import squash

BAR = " | "
_LISTED_AUTHOR_LETTERS = 80

# Stored decisions depend on these forms. An OpenAlex id outlives new versions of its record. A citation key, which
# other files may use too, is made sure by a hash of the title's letters and the year.
_TITLE_HASH = "md5(letters || year)[:6]"
_SHORT_NAME = f"format || ':' || key || if(format = 'openalex' AND key != '', '', '~' || {_TITLE_HASH})"
LONG_NAME = f"{_SHORT_NAME} || '.' || id[:6]"
NAME_FORMS = f"""list_transform({FORMER_FORMATS}, lambda former: former || ':~' || {_TITLE_HASH})
    || [{LONG_NAME}, {_SHORT_NAME}, format || ':' || key, key, doi, format || '~' || {_TITLE_HASH}]"""

WORK_DESCRIPTION = f"""concat_ws('{BAR}', title, replace(authors[:{_LISTED_AUTHOR_LETTERS}], '|', ', '), year,
    nullif(venue, ''), volume, first_page)"""
# A record's title, authors, year and venue as it spells them, for the ids that a query gives
AS_PRINTED = """
    SELECT id, title, coalesce(printed, corporate_author) AS authors, year, venue
    FROM summaries_with_venue LEFT JOIN (
        SELECT record_offset, string_agg(name, '; ' ORDER BY position) AS printed FROM mentions
        WHERE position < 20 AND record_offset IN (SELECT record_offset FROM summaries WHERE id IN ({0})) GROUP BY ALL
    ) USING (record_offset) WHERE id IN ({0})
"""


def name_records(tables: Tables) -> None:
    """Makes `record_names`. A record has the short form of its name unless another record has it too."""
    tables.run(f"""
        CREATE TABLE record_names AS
        SELECT id, if(count(*) OVER (PARTITION BY {_SHORT_NAME}) > 1 AND NOT (format = 'openalex' AND key != ''),
            {LONG_NAME}, {_SHORT_NAME}) AS name
        FROM summaries WHERE NOT is_venue(format)
    """)


def is_long(name: str) -> bool:
    """Whether another record had the same short name."""
    return "~" in name and "." in name.rpartition("~")[2]


def shortened(name: str) -> str:
    return name.rpartition(".")[0] if is_long(name) else name


def without_hash(name: str) -> str:
    """The one of `NAME_FORMS` that still finds a record whose title was mended. Empty if the name has no key."""
    form = name.rpartition("~")[0]
    return form if form.partition(":")[2] else ""


def without_key(record: Sketch) -> str:
    """The last of `NAME_FORMS`, which still finds a record whose citation key has changed."""
    return f"{record.format}~{md5((record.letters + record.year).encode(), usedforsecurity=False).hexdigest()[:6]}"


def person_description(name: str, title: str, year: str) -> str:
    return BAR.join([name, title, year])


@lru_cache(1 << 15)
def sketch_of(name: str, description: str, of_person: bool) -> Sketch | None:
    """What the name and the description say of the record, or None if the build did not write the description."""
    parts = [part.strip() for part in f"{description.removeprefix(chr(39))} ".split(BAR.rstrip())]
    if len(parts) < (3 if of_person else 5):
        return None
    format_name, _, key = name.rpartition("~")[0].partition(":") if "~" in name else ("", "", name)
    if of_person:
        title, authors, year, volume, first_page = parts[-2], "", parts[-1], "", ""
    else:
        title, authors, year, volume, first_page = *parts[:3], *parts[-2:]
        # A list that was cut may end in half a name.
        authors = "|".join(authors.split(", ")[: -1 if len(authors) >= _LISTED_AUTHOR_LETTERS else None])
    return Sketch(
        format=format_name,
        key=key,
        title=title,
        letters=squash(title),
        year=year,
        authors=authors,
        volume=volume,
        first_page=first_page,
    )


def describe(row: SheetRow, side: str, description: str) -> None:
    """Brings the description up to date, unless the user wrote it, or it says the same of the record already."""
    given = row[f"{side}_description"]
    if given == description:
        return
    old, new = (sketch_of("", each, row.is_about_a_person()) for each in (given, description))
    if not given or (old and old != new):
        row[f"{side}_description"] = description
