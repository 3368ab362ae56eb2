"""`kg.build`: checks the arguments, finds the inputs, and runs the stages unless the graph is up to date."""

import errno
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import gettempdir
from typing import Literal

from kg.errors import InputError, KgError
from kg.model.description import checked_description
from kg.model.iris import DEFAULT_BASE
from kg.paths import PathName, user_path
from kg.pipeline.arguments import taking_the_project
from kg.pipeline.cache.build_cache import build_cache
from kg.pipeline.columns import NamedColumns, checked_columns
from kg.pipeline.labels import Labels, input_files, input_names, labels_by_input
from kg.pipeline.output_paths import graph_paths, refuse_to_destroy
from kg.pipeline.report import Report
from kg.pipeline.request import Request
from kg.pipeline.workdir import working_folder
from kg.progress import Progress, no_progress
from kg.project.keys import DEFAULT_GRAPH
from kg.write.file_set import recover


@taking_the_project
def build(
    inputs: PathName | Iterable[PathName] = (),
    output: PathName = DEFAULT_GRAPH,
    *,
    project: PathName | bool = True,
    labels: Labels | None = None,
    columns: NamedColumns | None = None,
    jobs: int | None = None,
    base: str = DEFAULT_BASE,
    title: str | None = None,
    license: str | None = None,
    publisher: str | None = None,
    full: bool = False,
    abstracts: bool = True,
    link: Literal["all", "ids"] = "all",
    corrections: PathName | None = None,
    thesaurus: PathName | None = None,
    decisions: PathName | None = None,
    no_decisions: bool = False,
    memory: str = "2GB",
    temp_dir: PathName | None = None,
    work_dir: PathName | None = None,
    cache: bool = True,
    scheduler: str | None = None,
    parts: int | None = None,
    force: bool = False,
    progress: Progress = no_progress,
) -> Report:
    """Builds one graph from files, folders and URLs ("-" is standard input), and writes its report beside it.

    What is not given comes from the `project` file: the one named, or none for False, or else the present folder's
    kg.toml. Without inputs, that may also lie in a folder further up.
    `labels` gives a name to a path, or to several, by which to count and choose their works. They are inputs too.
    `columns` gives the heading of a field in a table that is no database's: {"title": "Name of the study"}.
    Unless `cache` is False, unchanged files are not read again, and a graph that is up to date is kept.
    Raises a KgError, and leaves earlier output as it was, when no graph can be made.
    """
    names, labelled = input_names(inputs), labels_by_input(labels or {})
    names += [name for name in labelled if name not in names]
    graph = user_path(output)
    # The corrections come last, so that they outrank the other two.
    own_files = [user_path(each) for each in (thesaurus, decisions, corrections) if each]
    if own_files and no_decisions:
        raise InputError("give either --decisions, --corrections and --thesaurus, or --no-decisions, not both")
    request = Request(
        graph=graph,
        paths=graph_paths(graph, parts),
        home=None if isinstance(project, bool) else user_path(project).parent,
        labels=labelled,
        columns=checked_columns(columns),
        base=base,
        description=checked_description(title, license, publisher),
        full=full,
        abstracts=abstracts,
        link=link,
        own_files=own_files,
        no_decisions=no_decisions,
        force=force,
        jobs=jobs,
        memory=memory,
        scheduler=scheduler,
        work_dir=user_path(work_dir) if work_dir else None,
        uses_cache=cache,
    )
    recover(graph)
    if not force:
        refuse_to_destroy(graph, request.paths, names)

    with (
        _naming_file_errors(graph, work_dir or temp_dir or gettempdir()),
        working_folder(request.work_dir, user_path(temp_dir) if temp_dir else None) as folder,
    ):
        files = input_files(names, folder, request.home, own_files)
        with build_cache(request, files, folder) as cached:
            if report := cached.report_if_up_to_date():
                return report
            # Importing the stages takes longer than finding that there is nothing to do.
            from kg.pipeline.stages import run_stages

            return run_stages(request, files, folder, cached, progress)


@contextmanager
def _naming_file_errors(graph: Path, spill: PathName) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            advice = f"a build needs room in {graph.parent} and in {spill} (see --temp-dir)"
            raise KgError(f"{error.strerror}: {advice}; earlier output is untouched") from error
        raise KgError(f"{error.filename or graph}: {error.strerror or error}") from error
