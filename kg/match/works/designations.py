"""The letters, numerals and codes that say which thing a title is about: "Hepatitis A", "T cells", "BRCA1"."""

import re
from functools import lru_cache
from itertools import chain, pairwise

from kg.match.works.titles import GREEK_LETTERS, Title, numbered_words, parse_title
from kg.values.dates import ENGLISH_MONTHS
from kg.values.text import fold
from kg.values.words import SMALL_WORDS

_GREEK = "|".join(GREEK_LETTERS.values())
_MARK = re.compile(rf"[a-zα-ω]{{1,2}}|\d+|[ivx]+[abc]?|plusplus|sharp|{_GREEK}")
_GREEK_WORD = re.compile(rf"\b(?:{_GREEK})\b", re.I)
_EASILY_LOST = (
    _GREEK_WORD,
    re.compile(r"(?:(?<=[a-z]{5}) ?[12]|(?<=\D) [1I]|(?<=[?)])1)(?:, ?\d)*\W*$", re.I),  # footnotes' marks
    re.compile(r"^[A-Z]{0,4}-?\d{2,}[\w.-]*:? "),  # the number of an abstract in its meeting's programme
    re.compile(r"(?<=\w{4}) (?:TM|R)\b"),  # a trade mark's sign, spelled out
    re.compile(r"(?<=\d) positive"),  # a plus, as `parse_title` spells it
    re.compile(r"(?<!\d)1(?=\d)"),  # the first digit of a longer number
    re.compile(r"(?<=.{180}) [a-z]{1,2}$"),  # the stub of the word at which a very long title was cut
)
_FUNCTION = "as at be by do ed el en from im into is it le my or over pp towards under up using versus via we with zu"
_FUNCTION_WORDS = SMALL_WORDS.union(_FUNCTION.split())
_DATE = re.compile(rf"\b(?:{'|'.join(ENGLISH_MONTHS)}) \d+", re.I)
_POSSESSIVE = re.compile(r"['’´`](?=s\b)", re.I)
_PUNCTUATION = re.compile(r"[:;,?!()\[\]–—]|[.-] |--")
_LETTERS_OR_DIGITS = re.compile(r"\d+|[^\d ]+")


def designate_differently(one: Title, other: Title) -> bool:
    """True for "Hepatitis A" and "Hepatitis": one title adds a letter or number to a word that both have."""
    return one.letters != other.letters and (_adds_mark(one.text, other.text) or _adds_mark(other.text, one.text))


def without_a_sign(title: Title) -> list[Title]:
    """The title as it may come out of a database that loses Greek letters or superscripts, or has Latin ones."""
    text = title.text
    damaged = {sign.sub("", text) for sign in _EASILY_LOST} | {_GREEK_WORD.sub(lambda name: name[0][0], text)}
    return [parse_title(each) for each in sorted(damaged - {text})]


def _adds_mark(one: str, other: str) -> bool:
    (ours, marked), (theirs, also_marked) = _parse(one), _parse(other)
    # Punctuation differs between sources, but "Hepatitis A: a review" has an "a" more than "Hepatitis: a review".
    neighbours = {(word, mark) for word, mark in pairwise(theirs) if f"{word} {mark} {mark} " not in " ".join(ours)}
    return any(word in theirs for word, _ in marked - also_marked - neighbours - set(pairwise(theirs[::-1])))


@lru_cache(1 << 10)
def _parse(title: str) -> tuple[list[str], set[tuple[str, str]]]:
    """The title's words, and each pair of a word and the letter, numeral or code that stands beside it."""
    phrases = [
        _LETTERS_OR_DIGITS.findall(" ".join(numbered_words(fold(part))))
        for part in _PUNCTUATION.split(_DATE.sub("", _POSSESSIVE.sub("", title)))
    ]
    telling = [kept for phrase in phrases if (kept := _telling(phrase))]
    # A mark that stands almost alone, as in "Sorting, Series A", belongs to what comes before it.
    pairs = [(one[-1], other[-1]) for one, other in pairwise(telling) if len(other) <= 1 + (other is telling[-1])]
    pairs += (pair for phrase in telling for order in (phrase, phrase[::-1]) for pair in pairwise(order))
    marked = {(word, mark) for word, mark in pairs if _MARK.fullmatch(mark)}
    return list(chain(*phrases)), marked


def _telling(phrase: list[str]) -> list[str]:
    """An "a" is an article when more comes after it, and before it nothing or a word such as "of" or "using"."""
    return [
        word
        for before, word, after in zip(["the", *phrase], phrase, [*phrase[1:], ""], strict=False)
        if word not in _FUNCTION_WORDS
        or (word == "a" and not (after and (before in _FUNCTION_WORDS or before.endswith("ing"))))
    ]
