"""From the paths and URLs that a user names to a list of files."""

import os
import re
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from io import BufferedReader
from typing import Any

from msgspec import Struct

from kg.errors import InputError
from kg.paths import is_url
from kg.read.files.other_files import reason_to_skip
from kg.values.secrets import masked


class InputFile(Struct):
    name: str
    path: str  # or URL
    is_named: bool  # by the user, rather than found in a folder
    size: int = 0
    version: str = ""  # of a remote file, which changes when its content does
    skip_reason: str = ""  # why its name alone shows that it is no export
    inputs: tuple[str, ...] = ()  # the names given by the user that led to it

    @property
    def is_remote(self) -> bool:
        return is_url(self.path)

    def open(self) -> AbstractContextManager[BufferedReader]:
        return _open_url(self.path) if self.is_remote else open(self.path, "rb")


def find(inputs: Iterable[str], scratch: str) -> list[InputFile]:
    """Each file once, however often it is named."""
    found: dict[str, InputFile] = {}
    for name in inputs:
        shown = _without_secrets(name) if is_url(name) else _printable(name)
        if not (input_files := list(_remote(name) if is_url(name) else _local(name, f"{scratch}/piped-{len(found)}"))):
            raise InputError(f"{shown}: the folder is empty")
        for input_file in input_files:
            earlier = found.setdefault(input_file.path, input_file)
            kept = found[input_file.path] = input_file if input_file.is_named or earlier.skip_reason else earlier
            kept.inputs = (*earlier.inputs, shown)
    return list(found.values())


def _local(name: str, copy: str) -> Iterator[InputFile]:
    if os.path.isdir(name):
        yield from _folder(name, set())
    elif name == "-" or (os.path.exists(name) and not os.path.isfile(name)):
        # A pipe can be read only once, and only by this process.
        with sys.stdin.buffer if name == "-" else open(name, "rb") as pipe, open(copy, "wb") as file:
            shutil.copyfileobj(pipe, file)
        yield _file("<stdin>" if name == "-" else name, copy, is_named=True)
    else:
        yield _file(name, name, is_named=True)


def _folder(path: str, visited: set[str]) -> Iterator[InputFile]:
    """Links are followed, each folder once. What cannot be listed or opened stays an input, to be reported as such."""
    if (real_path := os.path.realpath(path)) in visited:
        return
    visited.add(real_path)
    try:
        names = sorted(os.listdir(path))
    except OSError:
        yield _file(path, path, is_named=False)
        return
    for name in names:
        input_file = _file(inner := os.path.join(path, name), inner, is_named=False)
        input_file.skip_reason = reason_to_skip(name, is_folder := os.path.isdir(inner))
        if is_folder and not input_file.skip_reason:
            yield from _folder(inner, visited)
            continue
        if not is_folder and os.path.exists(inner) and not os.path.isfile(inner):
            input_file.skip_reason = "a pipe, socket or device"
        yield input_file


def _printable(name: str) -> str:
    return os.fsencode(name).decode(errors="replace")


def _file(name: str, path: str, is_named: bool) -> InputFile:
    input_file = InputFile(_printable(name), os.path.realpath(path), is_named)
    if os.path.exists(path):
        input_file.size = os.path.getsize(path)
    return input_file


def _remote(url: str) -> Iterator[InputFile]:
    with _naming_failures(url):
        import fsspec

        system, root = fsspec.url_to_fs(url)
        system.invalidate_cache()
        is_file = url.startswith("http") or not system.isdir(root)
        listing: dict[str, Any] = {root: system.info(root)} if is_file else system.find(root, detail=True)
    for path, facts in sorted(listing.items()):
        marks = [str(facts[mark]) for mark in ("ETag", "LastModified", "mtime") if facts.get(mark)]
        address = system.unstrip_protocol(path)
        yield InputFile(
            _without_secrets(address),
            address,
            is_file,
            facts.get("size") or 0,
            " ".join(marks) or os.urandom(8).hex(),
            "" if is_file else reason_to_skip(path.removeprefix(root)),
        )


@contextmanager
def _open_url(url: str) -> Iterator[BufferedReader]:
    import fsspec

    with _naming_failures(url):
        system, path = fsspec.url_to_fs(url)
        file = system.open(path)
    with file:
        yield BufferedReader(file, 1 << 20)


@contextmanager
def _naming_failures(url: str) -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        raise InputError(f"reading URLs needs the cluster extra (pip install '.[cluster]'): {error}") from error
    except Exception as error:  # each kind of storage has errors of its own
        cause = (
            "not found"
            if isinstance(error, FileNotFoundError)
            else str(error).replace(url, "it") or type(error).__name__
        )
        raise InputError(f"{_without_secrets(url)}: {masked(cause)}") from error


def _without_secrets(url: str) -> str:
    return re.sub(r"(?<=://)[^/]*@|\?.*", "", url)
