"""Chooses where the things of a graph are read from."""

from collections.abc import Iterator
from contextlib import contextmanager

from kg.errors import InputError
from kg.export.things import Things
from kg.export.things.built import BuiltThings
from kg.export.things.stored import StoredThings
from kg.query.graph import LocalGraph
from kg.query.links import own_files
from kg.write.side_files import PART_NUMBER


@contextmanager
def open_things(graph: LocalGraph, is_as_built: bool) -> Iterator[Things]:
    """The user's own statements may add to a work, and only the store has those. Links and redirects add no field."""
    if PART_NUMBER.search(graph.path.name):
        raise InputError(f"{graph.path} is one part of a graph, so its works are not whole. Build without --parts.")
    if is_as_built and graph.path.suffix.lower() == ".ttl" and not own_files(graph.path):
        with graph.path.open("rb", buffering=0) as file:
            yield BuiltThings(file)
    else:
        yield StoredThings(graph.run)
