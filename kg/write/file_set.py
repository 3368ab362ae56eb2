"""Replaces a graph and the files beside it as one, even if the process is killed halfway.

While the files are being renamed, a journal lists them, and each old one is kept under a second name. The last rename
decides: whoever finds a journal puts the old files back if that rename has not happened, and else only tidies up.
"""

import filecmp
import json
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from kg.errors import InputError
from kg.write.files import draft_name, new_token, real_path, start_draft
from kg.write.side_files import stem_of


class _Step(NamedTuple):
    """One file of the set. A journal holds only names, so the folder may be moved or copied after a kill."""

    target: Path
    token: str
    is_new: bool

    @property
    def draft(self) -> Path:
        return draft_name(self.target, self.token)

    @property
    def old_copy(self) -> Path:
        return self.draft.with_suffix(".old")

    def changes(self) -> bool:
        """Whether the draft differs from its target. If not, the target is left alone, and its store stays valid."""
        with suppress(OSError):
            return not filecmp.cmp(self.draft, self.target, shallow=False)
        return True


def recover(graph: Path) -> None:
    """Call this before reading a graph or its side files. It leaves the whole old set, or the whole new one."""
    if os.path.isfile(_hidden(graph, "journal")):
        try:
            with writing_alone(graph):
                pass
        except OSError as error:
            raise InputError(
                f"A build of {graph} was killed, and its files cannot be put in order: {error.strerror}. "
                "Run any kg command on it with the right to write there."
            ) from error


@contextmanager
def writing_alone(graph: Path) -> Iterator[None]:
    """Graphs of one stem are written in turn, since they may share side files."""
    from filelock import FileLock

    with FileLock(lock := _hidden(graph, "lock")):
        try:
            _settle(graph)
            yield
        finally:
            # From version 4, filelock notices when the file that it waited for was deleted, and never deletes it
            # after us. Windows refuses the deletion, and there the library does it.
            with suppress(PermissionError):
                lock.unlink(missing_ok=True)


@contextmanager
def replacing_together(
    graph: Path, paths: list[Path], before_last_rename: Callable[[Path], None]
) -> Iterator[dict[Path, Path]]:
    """Gives an empty draft for each path beside the graph. Use it inside `writing_alone`.

    Deleting a draft deletes its file. The last path is never put back, so it may be one that the user edits:
    `before_last_rename` gets its draft, for a final look at that file.
    """
    token = new_token()
    steps = [_Step(real_path(path), token, not path.exists()) for path in paths]
    journal = _hidden(graph, "journal")
    try:
        for step in steps:
            start_draft(step.target, step.draft)
        yield {path: step.draft for path, step in zip(paths, steps, strict=True)}
        changing = {path: step for path, step in zip(paths, steps, strict=True) if step is steps[-1] or step.changes()}
        listed = {path.name: step.is_new for path, step in changing.items()}
        draft_name(journal, token).write_text(json.dumps({"token": token, "is_new": listed}))
        draft_name(journal, token).replace(journal)
        for step in list(changing.values())[:-1]:
            if not step.is_new:
                _keep_old_copy(step)
            _put_in_place(step)
        before_last_rename(steps[-1].draft)
        _put_in_place(steps[-1])
    finally:
        _settle(graph)
        for draft in draft_name(journal, token), *(step.draft for step in steps):
            with suppress(OSError):
                draft.unlink()


def _keep_old_copy(step: _Step) -> None:
    """A hard link leaves the file in its place, for a web server that is publishing it. Not every disk has them."""
    try:
        os.link(step.target, step.old_copy)
    except FileNotFoundError:
        pass
    except OSError:
        step.target.replace(step.old_copy)


def _put_in_place(step: _Step) -> None:
    if not step.draft.exists():
        return step.target.unlink(missing_ok=True)
    with suppress(FileNotFoundError):
        shutil.copymode(step.old_copy if step.old_copy.exists() else step.target, step.draft)
    step.draft.replace(step.target)


def _settle(graph: Path) -> None:
    """This may itself be killed at any point, and run again."""
    if not (journal := _hidden(graph, "journal")).is_file():
        return
    steps = _read_journal(journal, graph)
    if steps[-1].draft.exists():
        for step in steps[:-1]:
            if step.is_new:
                step.target.unlink(missing_ok=True)
            elif step.old_copy.exists() and not (step.target.exists() and step.target.samefile(step.old_copy)):
                step.old_copy.replace(step.target)
    # The last draft goes last, since it is the sign that the old files must be put back.
    for step in steps:
        step.old_copy.unlink(missing_ok=True)
        step.draft.unlink(missing_ok=True)
    journal.unlink()


def _read_journal(journal: Path, graph: Path) -> list[_Step]:
    """A journal may come with a folder from elsewhere, so it can name only this graph's own files."""
    with suppress(ValueError, LookupError, TypeError, AttributeError):
        content = json.loads(journal.read_bytes())
        token, names = content["token"], content["is_new"]
        if token.isalnum() and names and all(name.startswith(f"{_shared_stem(graph)}.") for name in names):
            return [_Step(real_path(graph.with_name(name)), token, is_new) for name, is_new in names.items()]
    raise InputError(f"{journal} is damaged. Delete it, and build {graph} again.")


def _hidden(graph: Path, ending: str) -> Path:
    return graph.parent / f".{_shared_stem(graph)}.{ending}"


def _shared_stem(graph: Path) -> str:
    """`graph.part-2-of-4.ttl` belongs to the set of `graph.ttl`."""
    return stem_of(graph).partition(".part-")[0]
