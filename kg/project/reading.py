"""Reads a project file, and says on which line a mistake stands."""

import glob
import os
import re
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Any

from kg.errors import InputError
from kg.paths import is_url
from kg.project.keys import DEFAULT_CORRECTIONS, DEFAULT_GRAPH, KEYS, ValueType

_MOST_BYTES = 1 << 20
_BACKSLASH_ADVICE = "Within double quotes a backslash starts an escape, so write paths with /."


class Project:
    """The paths that it gives lead from the present folder, whereas those in the file lead from the file."""

    def __init__(self, file: Path) -> None:
        self.file, self.folder = file, file.parent
        self._text = _text_of(file)
        self.values = self._parsed()
        for key, value in self.values.items():
            self._check(key, value)

    @property
    def output(self) -> Path:
        return Path(self.path(self.values.get("output", DEFAULT_GRAPH)))

    @property
    def corrections(self) -> Path:
        """The file need not exist."""
        return Path(self.path(self.values.get("corrections", DEFAULT_CORRECTIONS)))

    def builds(self, graph: Path) -> bool:
        return os.path.realpath(graph) == os.path.realpath(self.output)

    def path(self, written: str) -> str:
        """A project that was made on Windows may have backslashes in its paths."""
        if is_url(written):
            return written
        start = "" if self.folder == Path() else self.folder
        as_written = os.path.join(start, os.path.expanduser(written))
        if os.path.lexists(as_written):
            return as_written
        return os.path.join(start, os.path.expanduser(written.replace("\\", "/")))

    def inputs(self, *keys: str) -> list[str]:
        """What `inputs`, or one of the `labels`, names. No shell reads the file, so `*.ris` is expanded here."""
        listed = self.values.get(keys[0], [])
        listed = listed[keys[1]] if keys[1:] else listed
        found = []
        for written in _as_list(listed):
            if is_url(path := self.path(written)) or os.path.lexists(path):
                found.append(path)
            elif matches := glob.glob(written.replace("\\", "/"), root_dir=self.folder, recursive=True):
                found += map(self.path, sorted(matches))
            else:
                raise self.error(f"there is no file or folder {written!r}.", *keys)
        return found

    def error(self, message: str, *keys: str) -> InputError:
        """For a mistake in the value that these keys lead to."""
        if keys[1:] and keys[1] in KEYS and keys[0] == "labels":
            message += f" If {keys[1]} is meant as a setting, move it above [labels]."
        return InputError(f"{self.file}:{self._line_of(keys)}: {message}")

    def _parsed(self) -> dict[str, Any]:
        try:
            return tomllib.loads(self._text)
        except tomllib.TOMLDecodeError as error:
            lines = self._text.rstrip().split("\n")
            cause, _, place = str(error).rpartition(" (at ")
            line = min(int(found[1]), len(lines)) if (found := re.match(r"line (\d+)", place)) else len(lines)
            advice = _BACKSLASH_ADVICE if "\\" in lines[line - 1] else 'A setting looks like this: title = "Our works"'
            raise InputError(f"{self.file}:{line}: this is not TOML: {cause}. {advice}") from None

    def _check(self, key: str, value: Any) -> None:
        if key not in KEYS:
            from difflib import get_close_matches

            alike = get_close_matches(key.lower(), KEYS, 1)
            advice = f"Did you mean {alike[0]}?" if alike else f"The keys are {', '.join(KEYS)}."
            raise self.error(f"there is no key {key!r}. {advice}", key)
        value_type = KEYS[key].value_type
        is_table = value_type in (ValueType.LABELS, ValueType.COLUMNS)
        if is_table != isinstance(value, dict):
            raise self.error(f"{key} must be {value_type.value}.", key)
        entries = {(key, name): each for name, each in value.items()} if is_table else {(key,): value}
        for keys, each in entries.items():
            if not _fits(value_type, each):
                raise self.error(f"{key} must be {value_type.value}.", *keys)
            if value_type in (ValueType.PATH, ValueType.INPUTS, ValueType.LABELS) and re.search(
                r"[\0-\x1f]", "".join(_as_list(each))
            ):
                raise self.error(f"a path has a control character. {_BACKSLASH_ADVICE}", *keys)

    def _line_of(self, keys: tuple[str, ...]) -> int:
        """tomllib keeps no places, so this looks for the first lines of the file that give the key a value."""
        lines, start = self._text.split("\n"), 1
        for count in range(1, len(lines) + 1):
            with suppress(tomllib.TOMLDecodeError):
                values = tomllib.loads("\n".join(lines[:count]))
                if keys[0] in values and (not keys[1:] or keys[1] in values[keys[0]]):
                    break
                start = count + 1
        return min(start, len(lines))


def _text_of(file: Path) -> str:
    try:
        with file.open("rb") as stream:
            data = stream.read(_MOST_BYTES + 1)
        if len(data) > _MOST_BYTES:
            raise InputError(f"{file}: a project file may have at most 1 MB. Name a folder in place of its files.")
        return data.decode("utf-8-sig").replace("\r\n", "\n")
    except OSError as error:
        raise InputError(f"{file}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(f"{file}:{line}: this is not UTF-8. Save the file as UTF-8.") from None


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _fits(value_type: ValueType, value: object) -> bool:
    match value_type:
        case ValueType.FLAG:
            return isinstance(value, bool)
        case ValueType.COUNT:
            return type(value) is int and value >= 1
        case ValueType.TEXT:
            return isinstance(value, str)
        case ValueType.PATH:
            return isinstance(value, str) and bool(value)
        case _:
            are_names = all(isinstance(each, str) and each for each in _as_list(value))
            return are_names and (value_type is ValueType.INPUTS or bool(value))
