"""Running text from OpenAlex's index of words and their positions."""

import re
from typing import Any

import orjson

from kg.problems import Log
from kg.values.text import plain

# Records from arXiv hold their line breaks as a backslash and an "n". TeX's \nu and \nabla are not that.
_WRITTEN_LINE_BREAK = re.compile(r"\\n(?![a-z])")


def running_text(text: str | None) -> str:
    return plain(_WRITTEN_LINE_BREAK.sub(" ", text) if text and "\\" in text else text)


def abstract(index: Any, log: Log) -> str:
    if not index:
        return ""
    try:
        if isinstance(index, str):
            index = orjson.loads(index)
        if isinstance(index.get("InvertedIndex"), dict):
            index = index["InvertedIndex"]
        return running_text(" ".join(_words(index)))
    except (ValueError, TypeError, AttributeError):
        log.warn("invalid-value", "abstract_inverted_index is not an index of words, and was left out")
        return ""


def _words(index: dict[str, list[int]]) -> list[str]:
    words = [""] * sum(map(len, index.values()))
    try:
        for word, positions in index.items():
            for position in positions:
                words[position] = word
        if all(words):
            return words
    except IndexError:
        pass
    # Positions with gaps, or shared by two words
    return [word for _, word in sorted((position, word) for word, positions in index.items() for position in positions)]
