"""How far two names have the same words, and which of their words differ."""

import re
from difflib import SequenceMatcher
from typing import NamedTuple

from rapidfuzz.distance import LCSseq

from kg.values.text import fold
from kg.values.words import SMALL_WORDS

_TELLING_LETTERS = 3  # A shorter word, such as the J for "Journal", tells nothing.
_MOST_LETTERS = 0.85
_WORDS_AND_GAPS = re.compile(r"([^\W_]+)")


class Piece(NamedTuple):
    text: str
    is_marked: bool


class SharedWords(NamedTuple):
    """The share of each name's words that the other has too."""

    of_shorter: float
    of_longer: float


def shared_words(one: str, other: str) -> SharedWords:
    shorter, longer = sorted((_telling_words(one), _telling_words(other)), key=len)
    shared = sum(any(_are_one_word(word, rival) for rival in longer) for word in shorter)
    return SharedWords(shared / len(shorter), shared / len(longer)) if shared else SharedWords(0, 0)


def has_all_words(text: str, name: str) -> bool:
    """Whether each word of the name is in the text, if only abbreviated."""
    own = _telling_words(text)
    return all(any(_are_one_word(word, each) for each in own) for word in _telling_words(name))


def _telling_words(text: str) -> set[str]:
    words = set(fold(text).split())
    return {word for word in words - SMALL_WORDS if len(word) >= _TELLING_LETTERS} or words


def _are_one_word(one: str, other: str) -> bool:
    """True for "Natl" and "National", and for "Universität" and "University"."""
    if one[:_TELLING_LETTERS] != other[:_TELLING_LETTERS]:
        return False
    return LCSseq.similarity(one, other) >= _MOST_LETTERS * min(len(one), len(other))


def with_differences(one: str, other: str) -> tuple[list[Piece], list[Piece]]:
    """Both texts, with the words marked that the other lacks in that place. Case and punctuation do not count."""
    ours, theirs = _WORDS_AND_GAPS.split(one), _WORDS_AND_GAPS.split(other)
    our_words, their_words = ([fold(word) for word in each[1::2]] for each in (ours, theirs))
    blocks = SequenceMatcher(None, our_words, their_words, autojunk=False).get_matching_blocks()
    return (
        _marked(ours, {block.a + at for block in blocks for at in range(block.size)}),
        _marked(theirs, {block.b + at for block in blocks for at in range(block.size)}),
    )


def _marked(words_and_gaps: list[str], shared: set[int]) -> list[Piece]:
    """Neighbouring words that differ are one piece, with the gaps between them."""
    differing = set(range(len(words_and_gaps) // 2)) - shared
    pieces: list[Piece] = []
    for at, text in enumerate(words_and_gaps):
        is_marked = {(at - 1) // 2, at // 2} <= differing
        if pieces and pieces[-1].is_marked == is_marked:
            text = pieces.pop().text + text
        pieces.append(Piece(text, is_marked))
    return pieces
