"""The text of a new project file."""

import json
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from kg.errors import InputError
from kg.paths import PathName, is_url
from kg.project.keys import DEFAULT_CORRECTIONS, DEFAULT_GRAPH, KEYS, ValueType

_HEADING = "# In this folder and below it, `kg build` needs no arguments. Paths are relative to this file."
_WIDTH = 100


def project_text(given: Mapping[str, Any]) -> str:
    """For a file in the present folder."""
    values = {"inputs": [], "output": DEFAULT_GRAPH, "corrections": DEFAULT_CORRECTIONS, **given}
    paragraphs = [_HEADING]
    for name, key in KEYS.items():
        lines = [f"# {key.comment}"] if key.comment else []
        if name in values:
            lines += _lines(name, _portable(key.value_type, values[name]))
        elif key.example:
            # A table's heading stays switched on, so that a line can simply be added below it.
            lines += [line if line.startswith("[") else f"# {line}" for line in _lines(name, key.example)]
        paragraphs.append("\n".join(lines))
    return "\n\n".join(filter(None, paragraphs)) + "\n"


def _portable(value_type: ValueType, value: Any) -> Any:
    match value_type:
        case ValueType.PATH:
            return _portable_path(value)
        case ValueType.INPUTS:
            return list(map(_portable_path, value))
        case ValueType.LABELS:
            return {label: list(map(_portable_path, paths)) for label, paths in value.items()}
    return value


def _portable_path(name: PathName) -> str:
    """What lies inside the project is named relative to it, so that the folder can be moved."""
    if is_url(os.fspath(name)):
        return os.fspath(name)
    path = Path(name)
    for spelling in path, Path(os.path.realpath(path.parent), path.name):
        if path.is_absolute() and spelling.is_relative_to(Path.cwd()):
            return spelling.relative_to(Path.cwd()).as_posix()
    return path.as_posix()


def _lines(name: str, value: Any) -> list[str]:
    if not isinstance(value, dict):
        return [_setting(name, value)]
    return [f"[{name}]", *(_setting(key, each if each[1:] else each[0]) for key, each in value.items())]


def _setting(name: str, value: object) -> str:
    key = name if re.fullmatch(r"[\w-]+", name, re.A) else _toml(name)
    line = f"{key} = {_toml(value)}"
    if isinstance(value, list) and len(line) > _WIDTH:
        return "\n".join([f"{key} = [", *(f"    {_toml(each)}," for each in value), "]"])
    return line


def _toml(value: object) -> str:
    """Text, numbers, flags and lists are written as in JSON, except that TOML allows no bare delete character."""
    written = json.dumps(value, ensure_ascii=False).replace("\x7f", r"\u007f")
    try:
        written.encode()
    except UnicodeEncodeError:
        raise InputError(f"{value!r} is not UTF-8, so a project file cannot hold it.") from None
    return written
