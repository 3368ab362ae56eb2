"""Pairs the records that earlier builds knew with those of this one. Verdicts and redirects both follow these pairs.

Each record has at most one partner, so a record that was there beside another is never taken for it.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, groupby
from typing import NamedTuple

from kg.resolve.spill.rows import as_line, parse_line
from kg.resolve.spill.tables import Tables, no_rows
from kg.resolve.union_find import Cluster, UnionFind
from kg.review import schema
from kg.review.history.same_record import Fit, agreement, description, fit, has_same_key, is_generic
from kg.review.schema import FoundRecord, Sketch

_PAIRS_AT_ONCE = 20_000
_PAIRS_PER_RECORD = 3  # A block that would give more is a crowd. This keeps the cost linear.
_PLACES_OF_A_RECURRING_TITLE = 3
_FIRST_FAMILY_NAME = "split_part(split_part(authors, '|', 1), ' ', -1)"
# Two records are compared if they agree in all fields of one of these blocks. In a crowd that shares a title, the
# longer ones still single out a record that had one field edited.
_BLOCKS = (
    "id",
    "nullif(fingerprint, '')",
    "format || chr(9) || nullif(key, '')",
    "nullif(doi, '')",
    "nullif(identifiers, '')",
    "letters",
    "concat_ws(chr(9), letters, authors)",
    "concat_ws(chr(9), letters, authors, file)",
    "concat_ws(chr(9), letters, authors, year, volume, first_page)",
    "concat_ws(chr(9), letters, authors, year, volume, issue, first_page)",
    "concat_ws(chr(9), letters, year, venue, volume, issue, first_page)",
    "concat_ws(chr(9), authors, year, venue, volume, issue, first_page)",
    f"concat_ws(chr(9), {_FIRST_FAMILY_NAME}, year)",
    "concat_ws(chr(9), letters[:12], year)",
    "concat_ws(chr(9), letters[-12:], year)",
)

_UNEDITED_OR_UNMOVED = """
    CREATE TABLE plain_finds AS
    SELECT old.origin, new.id, true AS is_sure, false AS is_edited
    FROM earlier_records old JOIN read_records new USING (format, key, fingerprint)
    WHERE old.builds_absent = 0 OR key != ''
    QUALIFY row_number() OVER (PARTITION BY new.id ORDER BY old.builds_absent, old.origin) = 1;

    CREATE VIEW sought AS FROM earlier_records ANTI JOIN plain_finds USING (origin);
    CREATE VIEW unclaimed AS FROM read_records ANTI JOIN plain_finds USING (id);

    -- A new download, or a new release, changes every record a little. These need no closer look.
    INSERT INTO plain_finds
    SELECT old.origin, new.id, true, true
    FROM (FROM sought WHERE key != '' QUALIFY count(*) OVER (PARTITION BY format, key) = 1) old
    JOIN (FROM unclaimed WHERE key != '' QUALIFY count(*) OVER (PARTITION BY format, key) = 1) new
    USING (format, key, doi, letters, authors, year, volume, first_page)
    WHERE (old.kind = '' OR (old.kind = new.kind AND old.identifiers = new.identifiers))
        AND new.fingerprint NOT IN (SELECT fingerprint FROM sought)
"""
_CANDIDATES = f"""
    WITH blocked AS MATERIALIZED (
        SELECT is_old, name, record_offset, hash(number, content) AS block FROM (
            SELECT is_old, name, record_offset, unnest([{", ".join(_BLOCKS)}]) AS content,
                unnest(range({len(_BLOCKS)})) AS number
            FROM (SELECT true AS is_old, origin AS name, * FROM sought UNION ALL SELECT false, id, * FROM unclaimed)
        ) WHERE content NOT NULL
    ), sizes AS (
        SELECT block, count(*) FILTER (is_old) AS olds, count(*) - olds AS news,
            olds * news > {_PAIRS_PER_RECORD} * (olds + news) AS is_crowd
        FROM blocked GROUP BY block HAVING olds > 0 AND news > 0 AND (olds = news OR NOT is_crowd)
    ), seated AS MATERIALIZED (
        -- A crowd that has kept its size is paired off in the order of the input.
        SELECT is_old, name, block, is_crowd,
            if(is_crowd, row_number() OVER (PARTITION BY block, is_old ORDER BY record_offset, name), 0) AS seat
        FROM blocked JOIN sizes USING (block)
    ), pairs AS (
        SELECT old.name AS origin, new.name AS id, bool_and(old.is_crowd) AS is_by_order
        FROM (FROM seated WHERE is_old) old JOIN (FROM seated WHERE NOT is_old) new USING (block, seat) GROUP BY ALL
    ), recurring AS (
        SELECT letters FROM earlier_records SEMI JOIN sought USING (letters) WHERE builds_absent = 0 GROUP BY letters
        HAVING count(DISTINCT (year, volume, first_page)) >= {_PLACES_OF_A_RECURRING_TITLE}
    )
    SELECT old.line, new.line, old.letters IN (FROM recurring), is_by_order
    FROM pairs JOIN (SELECT origin, letters, {as_line(Sketch)} AS line FROM sought) old USING (origin)
    JOIN (SELECT id, {as_line(Sketch)} AS line FROM unclaimed) new USING (id)
"""


class _Pair(NamedTuple):
    score: tuple[int, ...]
    old: Sketch
    new: Sketch
    is_sure: bool


def follow_records(tables: Tables) -> None:
    """Makes `found_records`, and `lineage`, in which a record that is surely an earlier one has that one's origin."""
    if not tables.rows("FROM earlier_records LIMIT 1"):
        tables.run(f"""
            CREATE TABLE found_records AS {no_rows(FoundRecord)};
            CREATE TABLE lineage AS SELECT id, id AS origin FROM read_records
        """)
        return
    tables.run(_UNEDITED_OR_UNMOVED)
    pairs = []
    if tables.rows("SELECT EXISTS (FROM sought) AND EXISTS (FROM unclaimed)")[0][0]:
        pairs = sorted(
            _fitting_pairs(tables), key=lambda pair: (pair.score, pair.old.origin, pair.new.id), reverse=True
        )
    tables.fill(schema.CLOSER_FINDS, _chosen(pairs))
    tables.run("""
        CREATE TABLE found_records AS FROM plain_finds UNION ALL FROM closer_finds;
        -- No record is ever forgotten, so their number makes an origin that was never given before.
        CREATE TABLE lineage AS
        SELECT id, coalesce(found.origin, if(id IN (SELECT origin FROM earlier_records),
            digest(id || (SELECT count(*) FROM earlier_records)), id)) AS origin
        FROM read_records LEFT JOIN (FROM found_records WHERE is_sure) found USING (id)
    """)


def _fitting_pairs(tables: Tables) -> Iterator[_Pair]:
    sketches: dict[str, Sketch] = {}
    for *lines, title_recurs, is_by_order in chain.from_iterable(tables.batches(_CANDIDATES, _PAIRS_AT_ONCE)):
        old, new = (sketches.get(line) or sketches.setdefault(line, parse_line(Sketch, line)) for line in lines)
        if found := fit(old, new, title_recurs):
            is_unedited = old.fingerprint == new.fingerprint
            score = (
                not is_by_order,
                is_unedited and not old.builds_absent,
                has_same_key(old, new),
                is_unedited,
                agreement(old, new),
                old.file == new.file,
                old.id == new.id,
                # Lines shift with every edit, so they count only where an earlier release noted no fingerprint.
                not old.fingerprint and (old.file, old.line) == (new.file, new.line),
                -old.builds_absent,
            )
            yield _Pair(score, old, new, found is Fit.SAME and not is_by_order)


def _chosen(pairs: list[_Pair]) -> Iterator[FoundRecord]:
    """The best pairs come first, and take their records."""
    taken_olds: set[str] = set()
    taken_news: set[str] = set()
    chosen: list[_Pair] = []
    for _, equals in groupby(pairs, key=lambda pair: pair.score):
        free = [pair for pair in equals if pair.old.origin not in taken_olds and pair.new.id not in taken_news]
        for tied in _connected(free):
            chosen += tied if len(tied) == 1 else _paired_off(tied)
        taken_olds.update(pair.old.origin for pair in free)
        taken_news.update(pair.new.id for pair in free)
    rivals = defaultdict(list)
    for pair in pairs:
        if pair.old.origin not in taken_olds:
            rivals[pair.new.id].append(pair.old)
    for _, old, new, is_sure in chosen:
        is_contested = any(_may_have_become(rival, old, new) for rival in rivals[new.id])
        yield FoundRecord(old.origin, new.id, is_sure and not is_contested, old.fingerprint != new.fingerprint)


def _connected(pairs: list[_Pair]) -> Iterable[list[_Pair]]:
    groups = UnionFind[tuple[bool, str], Cluster[tuple[bool, str]]](Cluster)
    for pair in pairs:
        groups.union((True, pair.old.origin), (False, pair.new.id))
    by_group = defaultdict(list)
    for pair in pairs:
        by_group[groups.of((False, pair.new.id))].append(pair)
    return by_group.values()


def _paired_off(tied: list[_Pair]) -> list[_Pair]:
    """Copies of one paper have a successor, though nothing says which is whose. Other ties have none."""
    olds = sorted({pair.old.origin: pair.old for pair in tied}.values(), key=lambda record: record.record_offset)
    news = sorted({pair.new.id: pair.new for pair in tied}.values(), key=lambda record: record.record_offset)
    are_copies = all(len({description(record)[1:] for record in side}) == 1 for side in (olds, news))
    # Two editorials that nothing tells apart are still two works, and the one that is left may be either.
    if not are_copies or (len(olds) != len(news) and is_generic(olds[0])):
        return []
    return [_Pair((), old, new, is_sure=False) for old, new in zip(olds, news, strict=False)]


def _may_have_become(rival: Sketch, old: Sketch, new: Sketch) -> bool:
    """The rival is gone and fits too. The user may have deleted `old`, and mended the rival to look like it."""
    if has_same_key(rival, new) != has_same_key(old, new):
        return has_same_key(rival, new)
    return not rival.builds_absent or rival.file == new.file != old.file
