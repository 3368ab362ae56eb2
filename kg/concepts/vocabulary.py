"""OpenAlex's concepts (CC0), as `benchmarks/vocabulary/trim_concepts.py` has prepared them.

`terms.tsv.gz` has each term with its senses, and each beginning of a phrase with none. `items.tsv.gz` has each
Wikidata item, in the order of their ids as text.
"""

from bisect import bisect_left
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from isal import isal_zlib

TERMS_FILE, ITEMS_FILE = (Path(__file__).with_name(f"{name}.tsv.gz") for name in ("terms", "items"))
_GZIP = 31


class Sense(NamedTuple):
    qid: str
    disciplines: int  # of which it is a notion
    needs: int  # a record must be of one of these disciplines to have this sense; any record can if it is 0
    is_keyword_enough: bool  # whether a keyword that is this term and no more can do without them


class Item(NamedTuple):
    qid: str
    openalex: str  # the number of the concept that has the item's own name
    name: str
    other_names: str  # that OpenAlex gives it, rightly or not, with "|" between them
    description: str


@cache
def terms() -> dict[str, str]:
    """The values are for `senses`."""
    cells = _unpacked(TERMS_FILE).decode().split("\t")
    return dict(zip(cells[::2], cells[1::2], strict=True))


@lru_cache(1 << 16)
def senses(term: str) -> tuple[Sense, ...]:
    written = (each.split(":") for each in terms().get(term, "").split())
    return tuple(Sense(qid, int(own), int(needs), enough == "1") for qid, own, needs, enough in written)


def item(qid: str) -> Item | None:
    lines, start = _item_lines(), f"{qid}\t".encode()
    line = lines[min(bisect_left(lines, start), len(lines) - 1)]
    return Item(*line.decode().split("\t")) if line.startswith(start) else None


@cache
def _item_lines() -> list[bytes]:
    return _unpacked(ITEMS_FILE).split(b"\n")


def _unpacked(path: Path) -> bytes:
    return isal_zlib.decompress(path.read_bytes(), wbits=_GZIP)
