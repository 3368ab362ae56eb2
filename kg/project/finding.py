"""Finds the project of the present folder, and the graph that a command means."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from kg.paths import PathName, user_path
from kg.project.keys import DEFAULT_CORRECTIONS, DEFAULT_GRAPH, FILE_NAME

if TYPE_CHECKING:
    from kg.project.reading import Project


def find_project() -> "Project | None":
    """The project whose file lies in the present folder, or in the nearest one above it."""
    here = Path.cwd()
    for steps_up, folder in enumerate([here, *here.parents]):
        if os.path.isfile(folder / FILE_NAME):
            return open_project(Path(*[os.pardir] * steps_up, FILE_NAME))
    return None


def open_project(file: PathName) -> "Project":
    # Imported here, so that a query outside any project does not wait for the TOML parser.
    from kg.project.reading import Project

    return Project(user_path(file))


def is_project_file(name: PathName) -> bool:
    return os.fspath(name).lower().endswith(".toml")


def graph_path(name: PathName | None = None) -> Path:
    """The graph that is named, or that of the project file that is named, or else that of the present folder."""
    if name is not None and not is_project_file(name):
        return user_path(name)
    project = find_project() if name is None else open_project(name)
    return project.output if project else Path(DEFAULT_GRAPH)


def corrections_path(name: PathName | None = None) -> Path:
    """The file of corrections that is named, or else that of the present folder."""
    if name is not None:
        return user_path(name)
    return project.corrections if (project := find_project()) else Path(DEFAULT_CORRECTIONS)
