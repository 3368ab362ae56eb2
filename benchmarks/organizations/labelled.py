"""The labelled addresses of the corpus, and the part of them that is set aside."""

import os
import zlib
from pathlib import Path
from typing import NamedTuple

from kg.values.text import plain

SCORED_SETS = ("crossref2024", "springer2023")
# The other sets give one organisation even where an address names several.
COMPLETE_SETS = (*SCORED_SETS, "rorlogs2023", "s2aff-train", "s2aff-val")


class Labelled(NamedTuple):
    set_name: str
    text: str
    ids: frozenset[str]


def labelled_addresses() -> tuple[list[Labelled], list[Labelled]]:
    """Those to fit on, and those that are set aside: half of each scored set, by a hash of the text."""
    rows = [
        Labelled(path.stem, text, frozenset(ids.split()))
        for path in sorted(Path(os.environ["KG_CORPUS"], "corpus", "linking", "affiliations").glob("*.tsv"))
        for text, ids in (line.split("\t") for line in path.read_text(encoding="utf-8").split("\n") if line)
    ]
    aside = [row for row in rows if row.set_name in SCORED_SETS and zlib.crc32(row.text.encode()) % 2 == 0]
    seen, fitted = {row.text.casefold() for row in aside}, []
    for row in sorted(rows, key=lambda row: (row.set_name not in SCORED_SETS, row.set_name not in COMPLETE_SETS)):
        if row.text.casefold() not in seen:
            seen.add(row.text.casefold())
            fitted.append(row)
    return [row._replace(text=plain(row.text)) for row in fitted], [row._replace(text=plain(row.text)) for row in aside]


def precision_and_recall(rows: list[Labelled], found: list[set[str]]) -> tuple[float, float]:
    """Over all pairs of an address and an organisation, as ROR measures its own search."""
    right = sum(len(row.ids & ids) for row, ids in zip(rows, found, strict=True))
    return right / sum(map(len, found)), right / sum(len(row.ids) for row in rows)
