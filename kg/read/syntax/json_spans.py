"""Where the records lie in JSON: one alone, arrays, API pages, maps, any run of these, whole or cut short."""

import json
import re
from collections.abc import Iterator
from typing import Final

import msgspec

from kg.read.files.chunk import MAX_RECORD_BYTES, Buffer
from kg.values.identifiers import DOI_PREFIX

OFFSET_TYPE: Final = "Q"  # in an array

_BETWEEN_RECORDS = re.compile(rb"(?:[\s,\[\]}]++|null|\xef\xbb\xbf)*+")
_MEMBER = re.compile(rb'[\s,]*+"([^"\\]{0,200}+)"\s*+:\s*+')
_WRAPPER = re.compile(
    rb'[\s,]*+"(?:(?:results|items|works|data)"\s*+:\s*+(?=\[)|message"\s*+:\s*+(?=\{)'
    # Scripts save records under their DOIs or their ids.
    rb'|(?:[^"\d]{0,30}+%b\\?/|https:[\\/]++openalex\.org|W\d)[^"]{0,300}+"\s*+:\s*+(?=\{)'
    rb'|([^"]{1,200}+)"\s*+:\s*+(?=\{\s*+"id"\s*+:\s*+"\1"))' % DOI_PREFIX.encode()
)
_RECORD_KEYS = frozenset({b"id", b"doi", b"DOI", b"title", b"indexed", b"type"})
_OPENING = re.compile(rb'\{\r?\n[ \t]++"|\{\s*+"[^"]*+"\s*+:(?:\s*+"(?:http[^\d,]{0,60}|W))?')
_END_OF_VALUE = re.compile(r"trailing characters \(byte (\d+)\)")
_skip = msgspec.json.Decoder(msgspec.Raw).decode
_lenient = json.JSONDecoder(strict=False)


def spans(data: Buffer) -> Iterator[tuple[int, int]]:
    """The start and end of each record. A broken one runs to the start of the next."""
    position = 0
    while (position := _end_of(_BETWEEN_RECORDS, data, position)) < len(data):
        if wrapper := _WRAPPER.match(data, position):
            position = wrapper.end()
        elif (member := _MEMBER.match(data, position)) and (end := _end_of_value(data, member.end())):
            position = end
        elif is_page(data, position):
            position += 1
        else:
            end = _end_of_value(data, position) or _start_of_next(data, position)
            yield position, end
            position = end


def is_page(data: Buffer, position: int) -> bool:
    """Whether the value here wraps records rather than being one."""
    if data[position : position + 1] != b"{":
        return False
    position += 1
    while not _WRAPPER.match(data, position):
        member = _MEMBER.match(data, position)
        if not member or member[1] in _RECORD_KEYS or not (position := _end_of_value(data, member.end())):
            return False
    return True


def _end_of(pattern: re.Pattern[bytes], data: Buffer, position: int) -> int:
    match = pattern.match(data, position)
    return match.end() if match else position


def _end_of_value(data: Buffer, start: int) -> int:
    """Where the value that starts here ends, or 0 if no whole value does."""
    try:
        _skip(memoryview(data)[start:])
        return len(data)
    except RecursionError:
        return 0
    except msgspec.DecodeError as error:
        # msgspec passes over a value ten times as fast as anything else, but tells where it ended only like this.
        if end := _END_OF_VALUE.search(str(error)):
            return start + int(end[1]) - 1
    # Python writes NaN and lone surrogates, which only its own parser reads. In Latin-1 a byte is a character.
    for size in 1 << 16, 1 << 21, MAX_RECORD_BYTES:
        try:
            return start + _lenient.raw_decode(data[start : start + size].decode("latin-1"))[1]
        except json.JSONDecodeError as error:
            if error.pos < size - 16 and not error.msg.startswith("Unterminated"):
                break
        except (ValueError, RecursionError):
            break
    return 0


def _start_of_next(data: Buffer, start: int) -> int:
    # One exporter's records all open alike: at one indentation, or with one key and the stem of their id.
    opening = _OPENING.match(data, start)
    found = data.find(opening[0] if opening else b"{", start + 1)
    return found if found > 0 else len(data)
