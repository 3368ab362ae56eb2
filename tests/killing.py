"""Stops a command dead at a chosen change to its folder, as a kill would."""

import os
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest


class _Killed(BaseException):
    pass


@contextmanager
def killed_at(step, folder):
    """That rename, link or deletion fails, and so does each later one: nothing can tidy up.

    Gives a list that is not empty afterwards if the command came that far.
    """
    folder, changes, kills = Path(folder).resolve(), [], []

    def guarded(change):
        def run(*paths, **options):
            if Path(paths[-1]).absolute().parent == folder:
                if len(changes) >= step:
                    kills.append(paths)
                    raise _Killed
                changes.append(paths)
            return change(*paths, **options)

        return run

    with pytest.MonkeyPatch.context() as patch, suppress(_Killed):
        for name in "replace", "rename", "link", "unlink":
            patch.setattr(os, name, guarded(getattr(os, name)))
        yield kills
