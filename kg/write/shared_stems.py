"""Keeps apart the side files of graphs whose names differ only in their syntax."""

import json
import shutil
from contextlib import suppress
from pathlib import Path

from kg.errors import InputError
from kg.write.files import replacing
from kg.write.side_files import (
    ENDINGS,
    EVIDENCE,
    REPORT,
    beside,
    can_have_own_names,
    graphs_of_its_stem,
    own_name,
    short_name,
)


def has_own_evidence(graph: Path) -> bool:
    """Where several graphs share their side files, these describe only the one that was built last."""
    sharing = _sharing(graph)
    return graph not in sharing or graph in _described(sharing)


def make_room_for(graph: Path) -> None:
    """Before `graph` is written, other graphs that would share its side files get copies under their own names."""
    sharing = _sharing(graph)
    if sharing in ([], [graph]) or beside(graph, REPORT) != short_name(graph, REPORT):
        return
    described = _described(sharing)
    for each in filter(can_have_own_names, sharing):
        for ending in ENDINGS:
            shared = short_name(each, ending)
            if shared.is_file() and (ending != EVIDENCE or each in described):
                with shared.open("rb") as source, replacing(own_name(each, ending)) as copy:
                    shutil.copyfileobj(source, copy)
    if described and all(map(can_have_own_names, described)) and sharing != described:
        # The evidence has moved with its graph, and must not pass for that of the graph which keeps the short names.
        short_name(graph, EVIDENCE).unlink(missing_ok=True)


def _sharing(graph: Path) -> list[Path]:
    return [each for each in graphs_of_its_stem(graph) if beside(each, REPORT) == short_name(each, REPORT)]


def _described(sharing: list[Path]) -> list[Path]:
    """The graphs of the size that the shared report gives, unless they differ from each other."""
    if len(sharing) == 1:
        return sharing
    from kg.write.parsing import parse_file

    with suppress(OSError, ValueError, KeyError, InputError):
        triples = json.loads(short_name(sharing[0], REPORT).read_bytes())["triples"]
        fitting = [each for each in sharing if sum(1 for _ in parse_file(each.absolute())) == triples]
        if len({sum(map(hash, parse_file(each.absolute()))) for each in fitting}) == 1:
            return fitting
    return []
