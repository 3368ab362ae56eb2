"""Finds the current record for one that an earlier build or a decision knew, though it may have been edited since."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain

from msgspec.structs import astuple

from kg.match.edits import MAX_MENDED_LETTERS, is_mended_title
from kg.resolve import schema
from kg.resolve.schema import Sketch
from kg.resolve.spill.rows import as_line, parse_line
from kg.resolve.spill.tables import Tables

_PAIRS_AT_ONCE = 20_000
_KEYED_BY_A_REGISTRY = ("openalex", "openalex-csv", "crossref", "medline", "pubmed-xml", "scopus-csv", "web-of-science")
_KEYED_BY_HAND = ("bibtex", "csl")
_FIRST_FAMILY_NAME = "split_part(split_part({0}.authors, '|', 1), ' ', -1)"
_MAY_BE_MENDED = f"""
    old.format = new.format AND old.year = new.year
    AND abs(length(old.letters) - length(new.letters)) <= {MAX_MENDED_LETTERS}
    AND jaro_similarity(old.letters, new.letters) > 0.8
"""
# A record is looked for in these ways, and in each only if the ones before found nothing.
_SEARCHES = (
    "old.format = new.format AND old.key = new.key AND old.key != ''",
    "old.doi = new.doi AND old.doi != ''",
    "old.letters = new.letters AND old.year = new.year AND old.letters != ''",
    "old.letters = new.letters AND old.authors = new.authors AND old.letters != '' AND old.authors != ''",
    f"{_FIRST_FAMILY_NAME.format('old')} = {_FIRST_FAMILY_NAME.format('new')} AND {_MAY_BE_MENDED}",
    f"old.authors = '' AND {_MAY_BE_MENDED}",
)


def find_records(tables: Tables, sought: str, among: str) -> dict[str, list[str]]:
    """For the id of each sought record, the ids of those that fit it best. Both queries give `Sketch` rows."""
    tables.run(f"CREATE OR REPLACE TABLE sought AS {sought}")
    found: dict[str, list[str]] = {}
    for condition in _SEARCHES:
        if not tables.rows("SELECT 1 FROM sought LIMIT 1"):
            break
        fitting: dict[str, list[tuple[int, str]]] = defaultdict(list)
        for old, new in _pairs(tables, among, condition):
            if is_same_record(old, new):
                fitting[old.id].append((agreement(old, new), new.id))
        for old_id, fits in fitting.items():
            found[old_id] = sorted({new_id for score, new_id in fits if score == max(fits)[0]})
        tables.fill(schema.FOUND_RECORDS, _one_each(found))
        tables.run("DELETE FROM sought WHERE id IN (SELECT earlier_id FROM found_records)")
    return found


def _one_each(found: dict[str, list[str]]) -> Iterator[schema.FoundRecord]:
    """Records that cannot be told apart are paired off, so that two earlier works do not lead to one."""
    taken: set[str] = set()
    for earlier, ids in sorted(found.items(), key=lambda entry: (len(entry[1]), entry[0])):
        taken.add(current := next((each for each in ids if each not in taken), ids[0]))
        yield schema.FoundRecord(earlier_id=earlier, current_id=current)


def is_same_record(old: Sketch, new: Sketch) -> bool:
    has_same_key = old.format == new.format and old.key == new.key != ""
    if has_same_key and (old.format in _KEYED_BY_A_REGISTRY or old.letters == new.letters):
        return True
    if has_same_key and old.format in _KEYED_BY_HAND and old.authors == new.authors != "" and old.year == new.year:
        return True
    if old.doi == new.doi != "":
        return not (old.letters and new.letters) or is_mended_title(old.title, new.title, has_same_key=True)
    # A title alone does not do: a column's title comes back with other authors, and in other volumes.
    has_other_authors = old.authors and new.authors and not _family_names(old) & _family_names(new)
    is_elsewhere = any(
        ours and theirs and ours != theirs for ours, theirs in [(old.volume, new.volume), (old.doi, new.doi)]
    )
    return (has_same_key or not (has_other_authors or is_elsewhere)) and is_mended_title(
        old.title, new.title, has_same_key
    )


def agreement(old: Sketch, new: Sketch) -> int:
    """How many fields are equal. It chooses among records that all fit.

    A sketch without authors comes from a short description, and what that leaves out says nothing.
    """
    values = zip(astuple(old), astuple(new), strict=True)
    return sum(ours == theirs for ours, theirs in values if ours or old.authors)


def _family_names(record: Sketch) -> set[str]:
    return {name.rpartition(" ")[2] for name in record.authors.split("|")}


def _pairs(tables: Tables, among: str, condition: str) -> Iterator[tuple[Sketch, Sketch]]:
    select = f"""
        SELECT old.text, new.text FROM (SELECT *, {as_line(Sketch)} AS text FROM sought) old
        JOIN (SELECT *, {as_line(Sketch)} AS text FROM ({among})) new ON {condition}
    """
    for old, new in chain.from_iterable(tables.batches(select, _PAIRS_AT_ONCE)):
        yield parse_line(Sketch, old), parse_line(Sketch, new)
