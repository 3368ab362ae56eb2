"""Hands workers the records that may be one thing, a few connected components at a time."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain

from kg.match.summary import Summary
from kg.resolve.components import find_components, first_labels
from kg.resolve.spill.rows import Row, as_line, parse_lines
from kg.resolve.spill.tables import Tables
from kg.resolve.works.schema import Link, LinkKind

_LINES_PER_TASK = 5000


class PackedBatch(Row):
    """A `Batch` on its way to a worker, with one row a line."""

    links: str
    summaries: str


class Batch:
    """The links of whole components, and the records at their ends by id."""

    def __init__(self, packed: PackedBatch) -> None:
        self.records = {record.id: record for record in parse_lines(Summary, packed.summaries)}
        self._links: dict[LinkKind, list[Link]] = defaultdict(list)
        for link in parse_lines(Link, packed.links):
            self._links[link.link_kind].append(link)

    def links(self, kind: LinkKind) -> list[Link]:
        """The highest score comes first."""
        return sorted(self._links[kind], key=lambda link: (-link.score, link.decision, link.one, link.other))


def batches(tables: Tables, links: str) -> Iterator[PackedBatch]:
    """`links` is SQL that gives `Link` rows. No component is cut, so the size of a batch changes no result."""
    columns = ", ".join(Link.__struct_fields__)
    [(count,)] = tables.rows(f"CREATE OR REPLACE TABLE links AS SELECT {columns} FROM {links}")
    if not count:
        return
    # Links that fit in one batch are treated as one component.
    components, slices = f"({first_labels('links', '0')})", ["true"]
    if 2 * count > _LINES_PER_TASK:
        find_components(tables, "links")
        components, slices = "components", tables.slices("component")
    select = f"""
        WITH labels AS (FROM {components} WHERE {{}})
        SELECT component, false AS is_link, {as_line(Summary)} FROM summaries_with_venue JOIN labels USING (id)
        UNION ALL SELECT component, true, {as_line(Link)} FROM links JOIN labels ON id = one ORDER BY component
    """
    link_lines: list[str] = []
    summary_lines: list[str] = []
    last = None
    for condition in slices:
        for component, is_link, line in chain.from_iterable(tables.batches(select.format(condition), _LINES_PER_TASK)):
            if component != last and len(link_lines) + len(summary_lines) >= _LINES_PER_TASK:
                yield PackedBatch(links="\n".join(link_lines), summaries="\n".join(summary_lines))
                link_lines, summary_lines = [], []
            (link_lines if is_link else summary_lines).append(line)
            last = component
    yield PackedBatch(links="\n".join(link_lines), summaries="\n".join(summary_lines))
