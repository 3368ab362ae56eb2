"""Answers that read the whole graph and are wanted again and again, kept in the graph's cache until it changes."""

import hashlib
import os
from contextlib import nullcontext, suppress
from pathlib import Path

from kg.query.cache import NOTES, Cache, fingerprint
from kg.query.results import Engine, Result

_FORMAT = "answers-1"


def keeping_answers(graph: Path, run: Engine) -> Engine:
    """An engine for SELECT queries that asks `run` only once for each, in any process, if a folder can be written."""
    current = fingerprint(graph)
    folder = Cache[Path | None](graph, current, _FORMAT, Path, Path.mkdir, lambda: None).loaded(nullcontext)
    if folder is None:
        return run

    def run_or_recall(sparql: str) -> Result:
        file = folder / f"{NOTES}-{hashlib.sha256(sparql.encode()).hexdigest()[:32]}"
        with suppress(OSError):
            # A crash of the system can leave an empty file.
            if (kept := file.read_bytes()).endswith(b"\n"):
                return Result(kept)
        result = run(sparql)
        # If a build has just replaced the graph, this answer may be about the new one.
        if fingerprint(graph) == current:
            with suppress(OSError):
                (draft := file.with_suffix(f".{os.getpid()}")).write_bytes(result.tsv)
                draft.replace(file)
        return result

    return run_or_recall
