"""Builds the project again in a process of its own, so that the pages still answer and a crash ends only the build."""

import multiprocessing
import signal
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import NamedTuple

from kg.errors import KgError
from kg.values.secrets import masked
from kg.wording import counted


class Stage(NamedTuple):
    name: str
    done: int = 0
    total: int = 0  # 0 while it is not known


class Outcome(NamedTuple):
    words: str
    has_failed: bool = False


class Rebuilder:
    def __init__(self, project: Path, prepare_pages: Callable[[], object]) -> None:
        self._project, self._prepare_pages = project, prepare_pages
        self.stage: Stage | None = None  # None while no build runs
        self.outcome = Outcome("")
        self._process: multiprocessing.context.SpawnProcess | None = None

    def start(self) -> None:
        """A second tab's request joins the build that is running."""
        if not self.stage:
            self.stage = Stage("Starting")
            threading.Thread(target=self._follow, daemon=True).start()

    def stop(self) -> None:
        if self._process:
            self._process.terminate()
            self._process.join()

    def _follow(self) -> None:
        self.outcome = _failure("The build ended without a result. The terminal may say why.")
        try:
            context = multiprocessing.get_context("spawn")
            ours, theirs = context.Pipe(duplex=False)
            process = context.Process(target=_build, args=(self._project, theirs))
            with theirs:
                process.start()
            self._process = process
            with ours, suppress(EOFError):
                while isinstance(message := ours.recv(), Stage):
                    self.stage = message
                self.outcome = message
            if not self.outcome.has_failed:
                self.stage = Stage("Indexing")
                with suppress(KgError):  # The next page says what is wrong.
                    self._prepare_pages()
        finally:
            self.stage = None


def _build(project: Path, server: Connection) -> None:
    # Being told to stop cleans up as Ctrl-C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    from kg.pipeline.build import build

    with suppress(KeyboardInterrupt, BrokenPipeError):
        try:
            report = build(project, progress=lambda *stage: server.send(Stage(*stage)))
        except KgError as error:
            server.send(_failure(masked(str(error))))
            return
        applied, unused = report.decisions.applied, report.decisions.unused
        lines = [f"Rebuilt: {counted(report.works, 'work')}. Verdicts applied: {applied:,} of {applied + unused:,}."]
        if report.changes:
            lines.append(f"Works since the last build: {report.changes}.")
        if report.has_errors:
            lines.append("Some records or files could not be read. The report beside the graph lists them.")
        server.send(Outcome(" ".join(lines)))


def _failure(cause: str) -> Outcome:
    return Outcome(f"The graph was not rebuilt, and is as it was. Your decisions are saved.\n{cause}", True)
