"""The input files, and the sources that each counts for: its labels, or else the names under which it was given."""

import os
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path

from kg.errors import InputError
from kg.paths import PathName
from kg.read.files.inputs import InputFile, find
from kg.values.private import Emails, public_text
from kg.values.text import clean

Labels = Mapping[str, PathName | Iterable[PathName]]


def input_names(paths: PathName | Iterable[PathName]) -> list[str]:
    return [os.path.expanduser(name) for name in ([paths] if isinstance(paths, str | os.PathLike) else paths)]


def input_files(names: list[str], scratch: str, home: Path | None, corrections: list[Path]) -> list[InputFile]:
    """`home` is the project's folder."""
    files = find(names, scratch)
    own_paths = set(map(os.path.realpath, corrections))
    for file in files:
        if file.path in own_paths and not file.is_named:
            file.skip_reason = "a file of corrections"
        file.name = _as_seen_from(home, file.name)
    return files


def _as_seen_from(home: Path | None, name: str) -> str:
    """A project's files have the same names in its reports, from whichever folder it is built."""
    return name if home is None else name.removeprefix(os.path.join(home, "")).removeprefix("./")


def labels_by_input(labels: Labels) -> dict[str, list[str]]:
    by_input = defaultdict(list)
    for label, paths in labels.items():
        if not clean(label) or not (names := input_names(paths)) or not all(names):
            raise InputError(f"a label needs a name and a path, and {label!r} lacks one")
        for name in names:
            by_input[name].append(clean(label))
    return dict(by_input)


def published_labels(by_input: dict[str, list[str]]) -> tuple[str, ...]:
    """Those that go into the graph. A script may give each file its own name or path as its label."""
    file_names = {clean(Path(name).name) for name in by_input if Path(name).suffix and not os.path.isdir(name)}
    labels = {label for own in by_input.values() for label in own if Path(label).name not in file_names}
    return tuple(sorted(label for label in labels if not public_text(label, Emails.CERTAIN).removals))


class SourceNames:
    def __init__(self, files: list[InputFile], labels: dict[str, list[str]], scratch: str, home: Path | None) -> None:
        self._scratch, self._home = scratch, home
        self._listings: dict[str, dict[str, str]] = {}
        # A file knows its inputs as they are shown, which for a URL is without its secrets.
        shown = {name for file in files for name in file.inputs}
        self._labels = {
            name if name in shown else find([name], scratch)[0].inputs[0]: own for name, own in labels.items()
        }

    def of(self, file: InputFile, inner_name: str) -> list[str]:
        """`inner_name` is the file's own name, or that of a member or sheet in it."""
        inputs = list(dict.fromkeys(file.inputs))
        # Two spellings of a path are one name, but a link is a name of its own.
        ways: dict[str, dict[str, str]] = defaultdict(dict)
        for given in inputs:
            name = self._name_through(given, file) if inputs[1:] else file.name
            ways[os.path.abspath(name)][given] = name
        sources = []
        for name_by_input in ways.values():
            name = _as_seen_from(self._home, next(iter(name_by_input.values())))
            sources += self._nearest_labels(name_by_input) or [clean(name + inner_name.removeprefix(file.name))]
        return list(dict.fromkeys(sources))

    def _nearest_labels(self, inputs: Iterable[str]) -> list[str]:
        """A file's own label outranks its folder's, and that the label of a folder further up."""
        depths = {given: len(os.path.abspath(given)) for given in inputs if given in self._labels}
        return [label for given in depths if depths[given] == max(depths.values()) for label in self._labels[given]]

    def _name_through(self, given: str, file: InputFile) -> str:
        if file.is_remote:
            return file.name
        if not os.path.isdir(given):
            return given
        if given not in self._listings:
            self._listings[given] = {each.path: each.name for each in find([given], self._scratch)}
        return self._listings[given].get(file.path, file.name)
