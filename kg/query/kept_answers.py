"""Answers that read the whole graph and are wanted again and again, kept in the graph's cache until it changes."""

import hashlib
import os
from contextlib import nullcontext, suppress
from importlib.metadata import version
from pathlib import Path

from kg.query.cache import NOTES, Cache, fingerprint
from kg.query.results import Engine, Result


def keeping_answers(graph: Path, run: Engine) -> Engine:
    """An engine for SELECT queries that asks `run` only once for each, in any process, if a folder can be written."""
    current = fingerprint(graph)
    cache = Cache[Path | None](graph, current, f"answers-{version('bibkg')}", Path, Path.mkdir, lambda: None)

    def run_or_recall(sparql: str) -> Result:
        name = f"{NOTES}-{hashlib.sha256(sparql.encode()).hexdigest()[:32]}"
        with suppress(OSError):
            # A crash of the system can leave an empty file.
            if (folder := cache.existing()) and (kept := (folder / name).read_bytes()).endswith(b"\n"):
                return Result(kept)
        # The query comes first, since making the folder removes the earlier store, which the engine could update.
        result = run(sparql)
        # If a build has just replaced the graph, this answer may be about the new one.
        if fingerprint(graph) == current and (folder := cache.loaded(nullcontext)):
            with suppress(OSError):
                (draft := folder / f"{name}.{os.getpid()}").write_bytes(result.tsv)
                draft.replace(folder / name)
        return result

    return run_or_recall
