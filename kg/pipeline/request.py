"""What a build is asked to do."""

from pathlib import Path

from msgspec import Struct

from kg.model.description import Description
from kg.read.files.chunk import Columns


class Request(Struct, frozen=True, kw_only=True):
    """The checked arguments. The stages see no others, so a graph is up to date only for the same request."""

    graph: Path
    paths: list[Path]  # of the graph, or of its parts
    home: Path | None  # the project's folder
    labels: dict[str, list[str]]  # by input
    columns: Columns
    base: str
    description: Description
    full: bool
    abstracts: bool
    link: str
    own_files: list[Path]  # of corrections and verdicts; a later one outranks an earlier one
    no_decisions: bool
    force: bool
    jobs: int | None
    memory: str
    scheduler: str | None
    work_dir: Path | None
    uses_cache: bool
