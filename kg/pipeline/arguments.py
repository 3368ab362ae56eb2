"""A build's arguments: those of the project file, outranked by those that were given, and their checks."""

import inspect
import os
import re
from collections.abc import Callable, Mapping
from functools import wraps
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from kg.errors import InputError
from kg.model.description import checked_description
from kg.pipeline.columns import checked_columns
from kg.pipeline.labels import input_names, labels_by_input
from kg.pipeline.memory import divide
from kg.project.finding import find_project, is_project_file, open_project, project_here
from kg.project.keys import DEFAULT_CORRECTIONS, KEYS, ValueType
from kg.project.reading import Project
from kg.write.files import Syntax

Parameters = ParamSpec("Parameters")
Returned = TypeVar("Returned")

_BASE = re.compile(
    r"[a-z][a-z\d+.-]*:(?://[\w.-]+(?::\d+)?(?=[/#])|(?!//))(?:[\w./:@~+=&,;!-]|%[\da-f]{2})*(?:#[\w./:-]*)?(?<=[/:#])",
    re.I | re.A,
)


def _check_base(base: str) -> None:
    if not _BASE.fullmatch(base):
        raise InputError(f"the base {base!r} must be an IRI that ends in /, # or :, such as https://example.org/id/")


def _check_link(link: str) -> None:
    if link not in ("all", "ids"):
        raise InputError(f"link must be 'all' or 'ids', not {link!r}")


def _check_jobs(jobs: int) -> None:
    if jobs < 1:
        raise InputError("the number of jobs must be at least 1")


_CHECKS: dict[str, Callable[[Any], object]] = {
    "output": lambda output: Syntax.of(Path(output)),
    "labels": labels_by_input,
    "columns": checked_columns,
    "base": _check_base,
    "title": lambda title: checked_description(title, None, None),
    "license": lambda license: checked_description(None, license, None),
    "publisher": lambda publisher: checked_description(None, None, publisher),
    "link": _check_link,
    "jobs": _check_jobs,
    "memory": lambda memory: divide(memory, 1),
}


def check_arguments(arguments: Mapping[str, Any]) -> None:
    for name, value in arguments.items():
        if name in _CHECKS and value is not None:
            _CHECKS[name](value)


def taking_the_project(build: Callable[Parameters, Returned]) -> Callable[Parameters, Returned]:
    """Only a wrapper can tell an argument that was left out from one that was given its default value."""

    @wraps(build)
    def with_project(*values: Parameters.args, **keywords: Parameters.kwargs) -> Returned:
        given = inspect.signature(build).bind(*values, **keywords).arguments
        arguments = with_project_file(given)
        if "strict" not in given:
            arguments.pop("strict", None)  # It sets only the command's exit code.
        call: Callable[..., Returned] = build
        return call(**arguments)

    return with_project


def with_project_file(given: Mapping[str, Any]) -> dict[str, Any]:
    """All arguments of the build. Among them, `project` is the file that was read, or False."""
    arguments = {name: value for name, value in given.items() if value is not None}
    inputs, chosen = input_names(arguments.get("inputs", ())), arguments.get("project", True)
    if len(inputs) == 1 and is_project_file(inputs[0]):
        chosen = inputs.pop()
    check_arguments(arguments)
    has_own_inputs = bool(inputs or arguments.get("labels"))
    if chosen is True:
        # Who names inputs may not know of a project further up, and must not get its graph or its corrections.
        project = project_here() if has_own_inputs else find_project()
    else:
        project = open_project(chosen) if chosen else None
    arguments |= {"inputs": inputs, "project": project.file if project else False}
    if not project:
        return arguments
    if not has_own_inputs:
        arguments |= _inputs_of(project)
    elif "output" not in arguments and not arguments.get("force"):
        _refuse_to_drop_inputs(project, arguments)
    if "corrections" not in arguments and not arguments.get("no_decisions"):
        arguments |= _corrections_of(project)
    settings = _settings_of(project)
    if arguments.get("no_decisions"):
        settings = {key: value for key, value in settings.items() if key not in ("thesaurus", "decisions")}
    return settings | arguments


def _refuse_to_drop_inputs(project: Project, given: Mapping[str, Any]) -> None:
    """`kg build new.ris` reads like adding a file, but would leave only that file's works in the project's graph."""
    if not project.output.exists() or not (project.values.get("inputs") or project.values.get("labels")):
        return
    kept = [Path(os.path.realpath(name)) for name in _every_input(given)]
    for name in _every_input(_inputs_of(project)):
        if not any(map(Path(os.path.realpath(name)).is_relative_to, kept)):
            raise InputError(
                f"This would replace {project.output} with a graph that lacks inputs of {project.file}. "
                f"Add your inputs to {project.file}, name another graph with -o, or give --force."
            )


def _every_input(arguments: Mapping[str, Any]) -> list[str]:
    return [*arguments["inputs"], *labels_by_input(arguments.get("labels", {}))]


def _inputs_of(project: Project) -> dict[str, Any]:
    labels = {label: project.inputs("labels", label) for label in project.values.get("labels", ())}
    inputs = project.inputs("inputs")
    if not inputs and not labels:
        raise project.error("no input is named. List your files or folders in `inputs`, or under [labels].", "inputs")
    return {"inputs": inputs, "labels": labels}


def _corrections_of(project: Project) -> dict[str, Any]:
    """Only the usual file may be missing. Any other name that leads nowhere is more likely a slip."""
    if os.path.lexists(project.corrections):
        return {"corrections": project.corrections}
    if project.corrections != project.folder / DEFAULT_CORRECTIONS:
        raise project.error(f"there is no file {project.values['corrections']!r}.", "corrections")
    return {}


def _settings_of(project: Project) -> dict[str, Any]:
    settings: dict[str, Any] = {"output": project.output}
    for key, value in project.values.items():
        try:
            check_arguments({key: value})
        except InputError as error:
            raise project.error(str(error), key) from None
        if key not in ("inputs", "labels", "output", "corrections"):
            settings[key] = project.path(value) if KEYS[key].value_type is ValueType.PATH else value
    return settings
