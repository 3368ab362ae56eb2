"""Turns many of OpenAlex's word indexes into text at once, on their bytes.

With a Python object for each word and position, reading takes a tenth longer, which is a twentieth of a build.
"""

from itertools import pairwise

import msgspec
import numpy as np
from numpy.typing import NDArray

_Offsets = NDArray[np.intp]
_Bytes = NDArray[np.uint8]
_Flags = NDArray[np.bool_]

_QUOTE, _BACKSLASH, _LINE_END = b'"\\\n'
_MAX_DIGITS = 4
_BITS = 24  # for a word's number, and for a position


def invert(indexes: list[bytes]) -> list[bytes]:
    """Each JSON object's words in order, with their escapes. Empty unless its values are lists of distinct numbers."""
    indexes = list(map(_simplified, indexes))
    data = np.frombuffer(b"".join([*indexes, b"    "]), np.uint8)
    borders = np.cumsum([0, *map(len, indexes)])
    quotes, last_digits, words = _find_tokens(data)
    positions, is_too_long = _read_numbers(data, last_digits)
    first_numbers = last_digits.searchsorted(borders)

    order = (np.arange(len(indexes)).repeat(np.diff(first_numbers)) << _BITS | positions) << _BITS | words
    order.sort()
    words, positions = order & (1 << _BITS) - 1, order >> _BITS
    openings, closings = quotes[0::2], quotes[1::2]
    text, ends = _join(data, openings.take(words) + 1, closings.take(words))

    # The JSON is valid, so it is enough that ":[" and a number follow each word, and "]" or a number each number.
    brackets = _past_space(data, closings + 2)
    opens_list = (data.take(closings + 1) == ord(":")) & (data.take(brackets) == ord("["))
    after = data.take(last_digits + 1)
    goes_on = (after == ord(",")) & _is_digit(data.take(_past_space(data, last_digits + 2)))
    oddities = np.concatenate(
        [
            closings[~(opens_list & _is_digit(data.take(brackets + 1)))],
            last_digits[~(goes_on | (after == ord("]"))) | is_too_long],
            last_digits[1:][positions[1:] == positions[:-1]],
        ]
    )
    odd = set((borders.searchsorted(oddities, "right") - 1).tolist())
    cuts = enumerate(pairwise(np.append(0, ends).take(first_numbers).tolist()))
    return [text[start : stop - 1] if start < stop and number not in odd else b"" for number, (start, stop) in cuts]


def _simplified(index: bytes) -> bytes:
    """The same index on one line, and with no quotation marks but those around its words."""
    if _BACKSLASH in index:
        index = index.replace(b"\\\\", b"\\u005c").replace(b'\\"', b"\\u0022")
    return msgspec.json.format(index, indent=-1) if _LINE_END in index else index


def _find_tokens(data: _Bytes) -> tuple[_Offsets, _Offsets, _Offsets]:
    """Where the quotation marks are, where the numbers end, and which word each number follows."""
    is_digit, is_mark = _is_digit(data), data == _QUOTE
    is_mark[:-1] |= is_digit[:-1] > is_digit[1:]
    marks = is_mark.nonzero()[0]
    is_quote = data.take(marks) == _QUOTE
    numbers = (~is_quote).nonzero()[0]
    quotes_before = numbers - np.arange(len(numbers))
    outside_words = (quotes_before & 1 == 0).nonzero()[0]
    return (
        marks.take(is_quote.nonzero()[0]),
        marks.take(numbers.take(outside_words)),
        (quotes_before.take(outside_words) >> 1) - 1,
    )


def _read_numbers(data: _Bytes, last_digits: _Offsets) -> tuple[NDArray[np.int16], _Flags]:
    """The value of each number that ends at one of these offsets, and whether it has too many digits to be read."""
    values, goes_on = np.zeros(len(last_digits), np.int16), np.ones(len(last_digits), bool)
    for place in range(_MAX_DIGITS):
        digits = data.take(last_digits - place) - ord("0")
        goes_on &= digits < 10
        values += (digits * goes_on).astype(np.int16) * 10**place
    return values, goes_on & _is_digit(data.take(last_digits - _MAX_DIGITS))


def _is_digit(data: _Bytes) -> _Flags:
    return data - ord("0") < 10


def _past_space(data: _Bytes, offsets: _Offsets) -> _Offsets:
    return offsets + (data.take(offsets) == ord(" "))  # type: ignore[no-any-return]


def _join(data: _Bytes, starts: _Offsets, stops: _Offsets) -> tuple[bytes, _Offsets]:
    """These stretches with a space after each, and where each ends in the result."""
    lengths = stops - starts + 1
    ends = lengths.cumsum()
    sources = (stops + 1 - ends).repeat(lengths)
    sources += np.arange(len(sources))
    text = data.take(sources)
    text[ends - 1] = ord(" ")
    return text.tobytes(), ends
