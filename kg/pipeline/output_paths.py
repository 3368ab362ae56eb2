"""The paths that a build writes to, and what it must not replace there."""

import glob
import os
import re
from pathlib import Path

from kg.errors import InputError
from kg.write.ownership import OWN_GRAPH, bears, refuse_foreign
from kg.write.side_files import (
    CANDIDATES,
    EVIDENCE,
    IDENTITIES,
    PART_NUMBER,
    REDIRECTS,
    REDIRECTS_MARK,
    REPORT,
    beside,
    stem_of,
)

# The candidates come last: the user may be editing them, so an undone build must not have touched them.
SIDE_FILES = (REPORT, EVIDENCE, IDENTITIES, REDIRECTS, CANDIDATES)


def graph_paths(graph: Path, parts: int | None) -> list[Path]:
    """`graph.part-2-of-4.ttl`, and so on."""
    if parts is None:
        return [graph]
    if not 0 < parts <= 500:
        raise InputError("the number of parts must be from 1 to 500")
    return [_part(graph, f"{number:0{len(str(parts))}}-of-{parts}") for number in range(1, parts + 1)]


def refuse_to_destroy(graph: Path, paths: list[Path], inputs: list[str]) -> None:
    """Raises if the build would replace one of its inputs, or a file that bibkg did not write."""
    named = set(map(os.path.realpath, inputs))
    for path in graph, *paths, *(beside(graph, ending) for ending in SIDE_FILES):
        if os.path.realpath(path) in named:
            raise InputError(f"{path} is both an input and an output. Name another output, or replace it with --force.")
    for path in paths:
        refuse_foreign(path, OWN_GRAPH, _first_part(path) if path != graph else None)
    refuse_foreign(beside(graph, REPORT), rb'"records": {\s*"read":')
    refuse_foreign(beside(graph, EVIDENCE), rb"^PAR1")
    refuse_foreign(beside(graph, REDIRECTS), re.escape(REDIRECTS_MARK.encode()))


def earlier_graph_files(graph: Path) -> set[Path]:
    parts = graph.parent.glob(_part(Path(glob.escape(graph.name)), "[0-9]*-of-[0-9]*").name)
    own = {part for part in parts if bears(_first_part(part), OWN_GRAPH)}
    return own | {graph} if bears(graph, OWN_GRAPH) else own


def _first_part(part: Path) -> Path:
    """Of a set of parts, only the first says that bibkg wrote it."""
    return part.with_name(PART_NUMBER.sub(lambda number: "1".zfill(len(number[0])), part.name))


def _part(graph: Path, label: str) -> Path:
    stem = stem_of(graph)
    return graph.with_name(f"{stem}.part-{label}{graph.name.removeprefix(stem)}")
