"""Finds the project of the present folder, and the graph that a command means."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from kg.paths import PathName, user_path
from kg.project.keys import DEFAULT_CORRECTIONS, DEFAULT_GRAPH, FILE_NAME

if TYPE_CHECKING:
    from kg.project.reading import Project


def find_project(start: PathName = os.curdir) -> "Project | None":
    """The project whose file lies in this folder, or in the nearest one above it."""
    for folder in (nearest := Path(os.path.realpath(start)), *nearest.parents):
        if os.path.isfile(folder / FILE_NAME):
            return open_project(os.path.relpath(folder / FILE_NAME))
        # A folder with a graph of its own is no part of a project further up.
        if os.path.isfile(folder / DEFAULT_GRAPH):
            break
    return None


def project_here() -> "Project | None":
    """The project whose file lies in the present folder itself."""
    return open_project(FILE_NAME) if os.path.isfile(FILE_NAME) else None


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


def project_of(graph: Path) -> "Project | None":
    """The project that builds this graph, or else the one whose settings a build in the present folder takes."""
    for project in map(find_project, (Path(), graph.parent)):
        if project and project.builds(graph):
            return project
    return project_here()


def corrections_path(name: PathName | None, graph: Path) -> Path:
    """The file of corrections that is named, or else the graph's own."""
    if name is not None:
        return user_path(name)
    return project.corrections if (project := project_of(graph)) else Path(DEFAULT_CORRECTIONS)
