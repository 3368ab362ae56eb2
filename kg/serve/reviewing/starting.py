"""Starts a review, or says in one line what makes one possible."""

import os
import shlex
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from kg.errors import InputError
from kg.project.finding import project_of
from kg.project.keys import DEFAULT_GRAPH, FILE_NAME
from kg.project.reading import Project
from kg.query.graph import LocalGraph
from kg.review.evidence.stored_evidence import StoredEvidence
from kg.serve.limits import Limits
from kg.serve.listening import listen, require_packages, serve_until_interrupted

_LOOPBACK = "127.0.0.1"
_LIMITS = Limits(seconds=30, rows=100_000, may_write=True)
_INPUTS_NAMED = 12


def review(graph: LocalGraph, port: int, announce: Callable[[str], object]) -> None:
    """Returns when it is interrupted."""
    require_packages("kg review")
    from kg.serve.app import application
    from kg.serve.reviewing.desk import Desk
    from kg.serve.reviewing.routes import Review

    project = _project_that_builds(graph.path)
    with listen(_LOOPBACK, port, "--port") as listener:
        desk = Desk(graph, project.corrections)
        waiting = len(desk.open_pairs())
        announce(f"Review: http://{_LOOPBACK}:{listener.getsockname()[1]}/review")
        announce(f"Pairs to look at: {waiting:,}. Decisions go to {project.corrections}. Ctrl-C stops the server.")
        pages = Review(desk, project.file)
        try:
            serve_until_interrupted(application(str(graph.path), _LIMITS, _LOOPBACK, pages.routes()), listener)
        finally:
            pages.stop()


def _project_that_builds(graph: Path) -> Project:
    """Only a project knows all of a build's options, and gives the corrections to every later `kg build`."""
    project, name = project_of(graph), os.path.relpath(graph)
    if not project:
        example = _init_command(graph)
        advice = "Run `kg init` with the arguments that you gave `kg build`" + f", such as: {example}" * bool(example)
        raise InputError(f"To rebuild {name}, a review needs a {FILE_NAME}. {advice}")
    if not project.builds(graph):
        raise InputError(
            f"{project.file} builds {project.output}, so a review could not rebuild {name}. "
            f"Leave -g out, or run `kg init` for that graph in another folder."
        )
    return project


def _init_command(graph: Path) -> str:
    """The evidence has the inputs and their labels, but none of the options. Empty if they are many, or not here."""
    files: dict[str, list[str]] = defaultdict(list)
    with suppress(InputError):
        sources = "SELECT one, facts[1] FROM evidence WHERE sort = 'source' ORDER BY facts[4]::BIGINT, facts[1]"
        for source, file in StoredEvidence(graph).rows(sources):
            files[file] += [file] if source == file else ["--label", f"{source}={file}"]
    if not 0 < len(files) <= _INPUTS_NAMED or not all(map(os.path.isfile, files)):
        return ""
    output = [] if (name := Path(os.path.relpath(graph))) == Path(DEFAULT_GRAPH) else ["-o", str(name)]
    return shlex.join(["kg", "init", *(word for words in files.values() for word in words), *output])
