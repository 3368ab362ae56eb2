"""Typed records from a chunk of JSON. One bad value never costs its record, nor one bad record its file."""

import json
import mmap
import re
from array import array
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import msgspec
import orjson

from kg.model.problems import Log, quoted
from kg.model.records import Entity, Record
from kg.read.files.chunk import MAX_RECORD_BYTES, RECORD_TOO_LARGE, Chunk
from kg.read.files.encoding import decode
from kg.read.syntax.json_spans import OFFSET_TYPE, is_page, spans

Typed = TypeVar("Typed")

_MAX_BAD_VALUES = 200
_ESCAPE = re.compile(r"(\\\\|\\ud[89ab]\w\w\\ud[c-f]\w\w)|\\ud[89a-f]\w\w", re.I)
_PATH_STEP = re.compile(r"\.([\w-]+)|\[(\d+)\]|(\[\.\.\.\])")


@dataclass(frozen=True, eq=False)
class Dialect(Generic[Typed]):
    """One of the formats that are written in JSON."""

    decoder: msgspec.json.Decoder[Typed]
    convert: Callable[[Iterator[Typed], Log], Iterator[Record | Entity]]
    full_decoder: msgspec.json.Decoder[Typed] | None = None  # for a build that keeps the details

    def decoder_for(self, chunk: Chunk) -> msgspec.json.Decoder[Typed]:
        return self.full_decoder if chunk.full and self.full_decoder else self.decoder


def records(chunk: Chunk, log: Log, dialect_of: Callable[[bytes], Dialect[Any]]) -> Iterator[tuple[Dialect[Any], Any]]:
    """Each record with its dialect, and as that dialect's type."""
    for data in _located(chunk, log) if chunk.spans else _lines(chunk, log):
        if chunk.spans or data.startswith(b'{"id"') or not is_page(data, 0):
            dialect = dialect_of(data)
            if (record := _decoded(data, dialect.decoder_for(chunk))) is not None:
                yield dialect, record
                continue
        for start, end in [(0, len(data))] if chunk.spans else spans(data):
            dialect = dialect_of(part := data[start:end])
            decoder = dialect.decoder_for(chunk)
            if (record := _decoded(part, decoder) or _mend(part, log, decoder)) is not None:
                yield dialect, record


def _decoded(data: bytes, decoder: msgspec.json.Decoder[Typed]) -> Typed | None:
    try:
        return decoder.decode(data) if len(data) <= MAX_RECORD_BYTES else None
    except (ValueError, RecursionError):
        return None


def decode_part(data: bytes, log: Log, decoder: msgspec.json.Decoder[Typed]) -> Typed | None:
    """Decodes an object from within a record. What is wrong in it is only a warning, since the record stays."""
    try:
        return decoder.decode(data)
    except (ValueError, RecursionError):
        part_log = Log(log.file, log.line)
        mended = _mend(data, part_log, decoder)
        for problem in part_log.problems:
            log.warn(problem.code, problem.message)
        return mended


def _lines(chunk: Chunk, log: Log) -> Iterator[bytes]:
    with open(chunk.path, "rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        data.seek(chunk.start)
        while data.tell() < chunk.end and (line := data.readline()):
            log.line = log.lines = log.lines + 1
            yield line


def _located(chunk: Chunk, log: Log) -> Iterator[bytes]:
    data, places = chunk.data(), array(OFFSET_TYPE, chunk.spans)
    counted = 0
    for start, end in zip(places[::2], places[1::2], strict=True):
        log.line, counted = log.line + data.count(b"\n", counted, start), start
        yield data[start:end]
    log.lines = log.line - 1 + data.count(b"\n", counted)


def _mend(data: bytes, log: Log, decoder: msgspec.json.Decoder[Typed]) -> Typed | None:
    if (value := _parse(data, log)) is None:
        return None
    for _ in range(_MAX_BAD_VALUES):
        try:
            return decoder.decode(orjson.dumps(value))
        except msgspec.ValidationError as error:
            _drop_value(value, str(error), log)
        except orjson.JSONEncodeError:
            log.reject("too-deep", "the record is nested too deeply")
            return None
    log.reject("not-a-record", f"more than {_MAX_BAD_VALUES} values are not of the expected type")
    return None


def _parse(data: bytes, log: Log) -> dict[str, Any] | None:
    if len(data) > MAX_RECORD_BYTES:
        log.reject("too-large", RECORD_TOO_LARGE)
        return None
    text = _ESCAPE.sub(r"\1", decode(data, log, log.line))
    try:
        value = json.loads(text, strict=False, parse_int=lambda digits: int(digits) if len(digits) < 19 else digits)
    except RecursionError:
        log.reject("too-deep", "the record is nested too deeply")
    except json.JSONDecodeError as error:
        if (
            error.pos >= len(text.rstrip()) - 5 and not text[error.pos :].startswith(("}", "]"))
        ) or error.msg.startswith("Unterminated"):
            log.reject("cut-short", "the record ends part-way; was the download interrupted?")
        else:
            near = quoted(text[error.pos : error.pos + 30])
            log.reject("syntax", f"not valid JSON near {near}: {error.msg}", log.line + error.lineno - 1)
    else:
        if isinstance(value, dict):
            return value
        log.reject("not-a-record", f"{quoted(value)} is not a record")
    return None


def _drop_value(record: dict[str, Any], error: str, log: Log) -> None:
    reason, _, path = error.rpartition(" - at ")
    holder: Any = None
    step: str | int = ""
    value: Any = record
    for key, index, is_in_map in _PATH_STEP.findall(path):
        if is_in_map:
            break
        holder, step = value, key or int(index)
        value = holder[step]
    if holder is not None:
        del holder[step]
    if value is not None:
        log.warn("invalid-value", f"{path.strip('`$.')} was left out: {reason.replace('`', '').lower()}")
