"""sparq's log of changes to a saved store, which it applies whenever it opens that store.

Its own `update` builds every index again, which takes longer than a load. So this writes the log as the pinned version
reads it: batches that each have a header, records of N-Triples, a checksum and a closing mark.
"""

import os
import struct
from collections.abc import Iterable
from functools import reduce
from typing import TYPE_CHECKING

from sparq import Graph

if TYPE_CHECKING:
    from pathlib import Path

    from pyoxigraph import Quad

_NAME = "wal.log"
_OPENING, _CLOSING = b"WBA1", b"DONE"
_INSERT, _DELETE = 0, 1
_FNV_START, _FNV_PRIME = 0xCBF29CE484222325, 0x100000001B3
_MOST_BYTES = 2 << 20  # Every command reads the log again, and this much takes it 0.05 s.


def opened_with_log(store: str) -> Graph:
    size = os.path.getsize(log := os.path.join(store, _NAME))
    graph = Graph.open(store)
    # sparq cuts off what it cannot read, and says nothing.
    if os.path.getsize(log) != size:
        raise OSError(f"sparq cannot read {log}")
    return graph


def start_log(store: "Path") -> None:
    """A new file, since a process that has the earlier store open may still hold the old one."""
    (store / _NAME).unlink(missing_ok=True)
    (store / _NAME).touch()


def log_changes(store: "Path", deleted: "Iterable[Quad]", inserted: "Iterable[Quad]") -> bool:
    """False, with nothing written, if the log would grow too long."""
    room = _MOST_BYTES - (store / _NAME).stat().st_size
    records = []
    for operation, quads in (_DELETE, deleted), (_INSERT, inserted):
        for quad in quads:
            line = f"{quad.triple} .\n".encode()
            records.append(struct.pack("<BI", operation, len(line)) + line)
            if (room := room - len(records[-1])) < 0:
                return False
    if records:
        body = b"".join(records)
        batch = _OPENING + struct.pack("<II", len(records), len(body)) + body
        with (store / _NAME).open("ab") as log:
            log.write(batch + struct.pack("<Q", _fnv_1a(batch)) + _CLOSING)
    return True


def _fnv_1a(data: bytes) -> int:
    return reduce(lambda checksum, byte: (checksum ^ byte) * _FNV_PRIME & 0xFFFF_FFFF_FFFF_FFFF, data, _FNV_START)
