"""From a file to its chunks: gzip, UTF-16, and where to cut."""

import gzip
import io
import json
import mmap
import os
import re
import sys
import zlib
from array import array
from collections.abc import Iterator
from importlib import import_module
from typing import BinaryIO, cast

from isal import igzip, isal_zlib
from msgspec import Struct

from kg.problems import Log, Problem
from kg.read.chunk import MAX_RECORD_BYTES, Chunk
from kg.read.formats import FORMATS, UnknownFormat, detect
from kg.read.json_spans import OFFSET_TYPE, spans
from kg.read.sources import Source

_DAMAGE = (EOFError, zlib.error, cast(type[Exception], isal_zlib.error), gzip.BadGzipFile)
_HEAD_BYTES = 1 << 20
_LEAST_CHUNK_BYTES = 1 << 17
# A README may well quote a BibTeX entry, so these are passed over by name when they turn up in a folder.
_NEVER_DATA = re.compile(r"(readme|licen[cs]e|changelog)\b.*|.*\.(md|rst|tex|bst|bak|sav)|.*~", re.I)
_JSON_LINES = re.compile(rb"(?:\xef\xbb\xbf)?\s*+\{[^\r\n]++(?<![,\[])\r*+\n\s*+\{")


class Opened(Struct):
    chunks: list[Chunk]
    problems: list[Problem]
    skipped: list[str]


def open_source(source: Source, copy_path: str) -> Opened:
    """A file that cannot be read in pieces where it lies is unpacked into a copy."""
    if not source.is_named and _NEVER_DATA.fullmatch(os.path.basename(source.name)):
        return Opened([], [], [source.name])
    opened = _unpack(source, copy_path, igzip.IGzipFile)
    # ISA-L is nearly four times as fast, but drops the last megabyte before a fault.
    is_damaged = any(problem.code == "cut-short" for problem in opened.problems)
    return _unpack(source, copy_path, gzip.GzipFile) if is_damaged else opened


def _unpack(source: Source, copy_path: str, gunzip: type[gzip.GzipFile]) -> Opened:
    log = Log(source.name)
    try:
        with source.open() as file:
            stream = _content(file, gunzip)
            is_plain = stream is file and not source.is_remote
            head = b"".join(_blocks(stream, log, _HEAD_BYTES))
            format_name = detect(head.decode(errors="replace"))
            if not is_plain:
                with open(copy_path, "wb") as copy:
                    copy.write(head)
                    copy.writelines(() if log.problems else _blocks(stream, log, sys.maxsize))
    except UnknownFormat as unknown:
        if not source.is_named and not unknown.is_failed_export and not log.problems:
            return Opened([], [], [source.name])
        log.fail(unknown.code, str(unknown))
    except (FileNotFoundError, NotADirectoryError, PermissionError) as error:
        log.fail("unreadable", error.strerror or str(error))
    else:
        return Opened(_cut(source.name, source.path if is_plain else copy_path, format_name), log.problems, [])
    return Opened([], log.problems, [])


def _content(file: io.BufferedReader, gunzip: type[gzip.GzipFile]) -> io.BufferedIOBase | io.TextIOWrapper:
    stream = gunzip(fileobj=file) if file.peek(2).startswith(b"\x1f\x8b") else file
    try:
        encoding = json.detect_encoding(stream.peek(4)[:4])
    except _DAMAGE:
        raise UnknownFormat("cut-short", "the gzip file is damaged from its start", is_failed_export=True) from None
    return stream if encoding.startswith("utf-8") else io.TextIOWrapper(cast(BinaryIO, stream), encoding, "replace")


def _blocks(stream: io.BufferedIOBase | io.TextIOWrapper, log: Log, limit: int) -> Iterator[bytes]:
    try:
        while limit > 0 and (
            block := stream.read(1 << 16).encode() if isinstance(stream, io.TextIOWrapper) else stream.read1(1 << 20)
        ):
            limit -= len(block)
            yield block
    except _DAMAGE:
        log.fail("cut-short", "the gzip file is damaged or ends part-way; what came before was read")


def _cut(name: str, path: str, format_name: str) -> list[Chunk]:
    form = FORMATS[format_name]
    # A small file is cut finer, so that it too keeps several workers busy.
    size = min(form.chunk_bytes, max(os.path.getsize(path) // 8, _LEAST_CHUNK_BYTES))
    if cut := getattr(import_module(form.module), "cut", None):
        return [Chunk(name, path, format_name, *part) for part in cut(path, size)]
    with open(path, "rb") as file:
        data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    chunks: list[Chunk] = []
    start = 0
    if form.is_json and not _JSON_LINES.match(data, 0, MAX_RECORD_BYTES):
        places = array(OFFSET_TYPE)
        for first, last in spans(data):
            places.extend((first - start, last - start))
            if last - start >= size:
                chunks.append(Chunk(name, path, format_name, start, last, spans=bytes(places)))
                start, places = last, array(OFFSET_TYPE)
                _release(data)
        return chunks + [Chunk(name, path, format_name, start, len(data), spans=bytes(places))] * bool(places)
    while start < len(data):
        boundary = form.boundary().search(data, start + size)
        end = boundary.end() if boundary else len(data)
        chunks.append(Chunk(name, path, format_name, start, end))
        start = end
        _release(data)
    return chunks


def _release(data: mmap.mmap) -> None:
    """Pages that were looked at would otherwise count as this process's memory."""
    if hasattr(mmap, "MADV_DONTNEED"):
        data.madvise(mmap.MADV_DONTNEED)
