"""Hands workers the records that may be one thing, a few whole components at a time, so that none holds them all."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain

from kg.link.evidence import Link, Pair, Sort
from kg.link.rows import KEY_WITH_VENUE, Key
from kg.spill.tables import Tables

_LINES_PER_TASK = 5000

KEY_LINE = f"concat_ws(chr(9), {', '.join(Key.__struct_fields__)})"
_LABELS = "SELECT id, min({}) AS component FROM (SELECT one, unnest([one, other]) AS id FROM links) GROUP BY id"


class Batch:
    """The links of whole components, and the keys at their ends."""

    def __init__(self, text: str) -> None:
        self.keys: dict[str, Key] = {}
        self.pairs: dict[str, list[Pair]] = defaultdict(list)
        for line in text.split("\n"):
            sort, _, rest = line.partition("\t")
            if sort:
                one, other, score, evidence = rest.split("\t")
                self.pairs[sort].append(Pair(one, other, int(score), evidence))
            else:
                key = parse_key(rest)
                self.keys[key.id] = key

    def links(self, sort: Sort) -> list[Pair]:
        """The best first."""
        return sorted(self.pairs[sort], key=lambda pair: (-pair.score, pair.one, pair.other))


def parse_key(line: str) -> Key:
    id_, place, number, *rest = line.split("\t")
    return Key(id_, int(place), int(number), *rest)


def batches(tables: Tables, links: str) -> Iterator[str]:
    """The text of each `Batch`, for a query that gives `Link` rows. Where the cuts fall changes no result."""
    [(count,)] = tables.rows(
        f"CREATE OR REPLACE TABLE links AS SELECT {', '.join(Link.__struct_fields__)} FROM {links}"
    )
    if not count:
        return
    # What fits in one batch need not be taken apart.
    components, slices = f"({_LABELS.format(0)})", ["true"]
    if 2 * count > _LINES_PER_TASK:
        _find_components(tables)
        components, slices = "components", tables.slices("component")
    select = f"""
        WITH labels AS (FROM {components} WHERE {{}})
        SELECT component, chr(9) || {KEY_LINE} FROM ({KEY_WITH_VENUE}) JOIN labels USING (id)
        UNION ALL SELECT component, concat_ws(chr(9), sort, one, other, score, evidence)
        FROM links JOIN labels ON id = one ORDER BY component
    """
    lines: list[str] = []
    last = None
    for condition in slices:
        for component, line in chain.from_iterable(tables.batches(select.format(condition), _LINES_PER_TASK)):
            if component != last and len(lines) >= _LINES_PER_TASK:
                yield "\n".join(lines)
                lines = []
            lines.append(line)
            last = component
    yield "\n".join(lines)


def _find_components(tables: Tables) -> None:
    """Each label gives way to the least one that a link leads to, until no link leads to another."""
    tables.run(f"CREATE OR REPLACE TABLE components AS {_LABELS.format('hash(one)')}")
    while tables.rows("""
        CREATE OR REPLACE TABLE moves AS
        SELECT greatest(a.component, b.component) AS component, min(least(a.component, b.component)) AS lower
        FROM links JOIN components a ON a.id = one JOIN components b ON b.id = other
        WHERE a.component != b.component GROUP BY ALL
    """)[0][0]:
        tables.run("""
            CREATE OR REPLACE TABLE components AS
            SELECT id, coalesce(lower, component) AS component FROM components LEFT JOIN moves USING (component)
        """)
