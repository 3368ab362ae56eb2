"""Cuts a stream of statements into request bodies. Each line is N-Triples, so any run of lines is Turtle."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pyoxigraph import BlankNode, Quad

from kg.errors import InputError

# Well under Virtuoso's 10 MB, and soon stored within Oxigraph's 60 seconds.
PART_BYTES = 4_000_000


class Part(NamedTuple):
    lines: list[bytes]
    has_blank_nodes: bool = False


def parts(quads: Iterable[Quad]) -> Iterator[Part]:
    """A blank node's label means nothing in another request, so all statements that have one go last, together."""
    lines: list[bytes] = []
    blank_lines: list[bytes] = []
    # One statement goes ahead alone. A server that wants a password may hang up on a large body before it says so.
    room, blank_room = 0, PART_BYTES
    for quad in quads:
        line = f"{quad} .\n".encode()
        if isinstance(quad.subject, BlankNode) or isinstance(quad.object, BlankNode):
            blank_lines.append(line)
            if (blank_room := blank_room - len(line)) < 0:
                raise InputError("The graph has too many blank nodes for one request. Use the store's own loader.")
            continue
        if lines and len(line) > room:
            yield Part(lines)
            lines, room = [], PART_BYTES
        lines.append(line)
        room -= len(line)
    if lines:
        yield Part(lines)
    if blank_lines:
        yield Part(blank_lines, has_blank_nodes=True)
