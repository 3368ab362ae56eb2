"""The triples in which two versions of a graph differ, found without parsing the text that they share.

bibkg writes the prefixes first, and then one block for each subject, with empty lines between them.
"""

import mmap
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from pyoxigraph import BlankNode, Quad, RdfFormat, parse

_BETWEEN_BLOCKS = b"\n\n"
_BYTES_AT_ONCE = 1 << 16
_MOST_CHANGED_BYTES = 8 << 20  # of both files together


class Changes(NamedTuple):
    deleted: set[Quad]  # Text that is not bibkg's may state one of these again in a block that stayed.
    inserted: set[Quad]


def changes_between(old_path: Path, new_path: Path) -> Changes | None:
    """None if much has changed, or if the changed blocks cannot be read on their own."""
    with _mapped(old_path) as old, _mapped(new_path) as new:
        start = old.find(_BETWEEN_BLOCKS) + len(_BETWEEN_BLOCKS)
        if (prefixes := old[:start]) != new[:start] or not (blocks := _differing_blocks(old, new, start)):
            return None
    try:
        before, after = (set(parse(b"\n".join([prefixes, *each]), RdfFormat.TURTLE)) for each in blocks)
    except SyntaxError:
        return None
    if any(isinstance(term, BlankNode) for quad in before | after for term in (quad.subject, quad.object)):
        return None
    return Changes(before - after, after - before)


def _differing_blocks(old: mmap.mmap, new: mmap.mmap, start: int) -> tuple[list[bytes], list[bytes]] | None:
    gone: list[bytes] = []
    come: list[bytes] = []
    in_old, in_new, room = start, start, _MOST_CHANGED_BYTES
    while in_old < len(old) or in_new < len(new):
        shared = _length_of_shared_blocks(old, in_old, new, in_new)
        in_old, in_new = in_old + shared, in_new + shared
        if not (passed := _until_they_meet(_blocks(old, in_old), _blocks(new, in_new), room)):
            return None
        old_bytes, new_bytes = (sum(map(len, blocks)) for blocks in passed)
        in_old, in_new, room = in_old + old_bytes, in_new + new_bytes, room - old_bytes - new_bytes
        gone += passed[0]
        come += passed[1]
    return gone, come


def _length_of_shared_blocks(old: mmap.mmap, in_old: int, new: mmap.mmap, in_new: int) -> int:
    """Of the whole blocks with which both files go on from these places."""
    same, step = 0, _BYTES_AT_ONCE
    while step:
        piece = old[in_old + same : in_old + same + step]
        if len(piece) == step and piece == new[in_new + same : in_new + same + step]:
            same += step
        else:
            step //= 2
    if (in_old + same, in_new + same) == (len(old), len(new)):
        return same
    last_gap = old.rfind(_BETWEEN_BLOCKS, in_old, in_old + same)
    return 0 if last_gap < 0 else last_gap + len(_BETWEEN_BLOCKS) - in_old


def _until_they_meet(old: Iterator[bytes], new: Iterator[bytes], room: int) -> tuple[list[bytes], list[bytes]] | None:
    """The blocks of each file before the nearest one that both have. None if they take more than `room`."""
    passed: tuple[list[bytes], list[bytes]] = [], []
    places: tuple[dict[bytes, int], dict[bytes, int]] = {}, {}
    for pair in zip_longest(old, new):
        for side, block in enumerate(pair):
            if block is None:
                continue
            if block in places[1 - side]:
                del passed[1 - side][places[1 - side][block] :]
                return passed
            places[side].setdefault(block, len(passed[side]))
            passed[side].append(block)
            if (room := room - len(block)) < 0:
                return None
    return passed


def _blocks(text: mmap.mmap, start: int) -> Iterator[bytes]:
    """Each with the empty line that follows it."""
    while start < len(text):
        gap = text.find(_BETWEEN_BLOCKS, start)
        end = len(text) if gap < 0 else gap + len(_BETWEEN_BLOCKS)
        yield text[start:end]
        start = end


def _mapped(path: Path) -> mmap.mmap:
    with path.open("rb") as file:
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
