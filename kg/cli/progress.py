"""Progress bars, on a terminal only."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from kg.progress import Progress, no_progress


@contextmanager
def progress_bars() -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield no_progress
        return
    import rich.progress
    from rich.console import Console

    tasks: dict[str, rich.progress.TaskID] = {}

    def show(stage: str, done: int, total: int) -> None:
        if stage not in tasks:
            tasks[stage] = bars.add_task(stage)
        bars.update(tasks[stage], completed=done, total=total, refresh=True)

    # No refreshing thread, since worker processes are forked while the bars show.
    with rich.progress.Progress(console=Console(stderr=True), auto_refresh=False, transient=True) as bars:
        yield show
