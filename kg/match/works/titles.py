"""How alike two titles are."""

import re
from enum import IntEnum
from functools import lru_cache
from itertools import accumulate, pairwise, takewhile
from typing import NamedTuple

from kg.values.stems import singular
from kg.values.text import fold
from kg.values.words import SMALL_WORDS

# What databases add: Ovid's "[Review] [35 refs]", dblp's "(Extended Abstract)", ACM's "(panel session)"
_APPENDED = re.compile(r"(?<=.{8})(?:[.\s]*+(?:\[[^\[\]]*+(?:\]|$)|\([^()]*+\)))++[.\s]*$")
_LABEL = re.compile(r"\((?:panel|tutorial|invited|keynote)[\w ]*\)|^tutorial: |\W+book review$", re.I)
_TELLS_APART = re.compile(
    r"\bpart\b|\(\s*(?:\d\d?|[ivx]+|[^\W\d])\s*\)|errat(?!um appears)|reply|corrig|art[ie]fact", re.I
)
# Web of Science and Embase give an erratum the paper's own title, with the paper's place after it.
_ERRATUM = re.compile(r"\(vol \d+, p|\([^()]*\(\d{4}\) \d+", re.I)
# Ordinary words, which mark a response only where punctuation sets them off from the title
_NOTICES = (
    "correction|comment|rejoinder|response|retraction|expression of concern|data from|supplementary material"
    "|art[ie]fact"
)
_NOTICE = re.compile(
    rf"^(?:(?:authors?'?s?|publisher) )?({_NOTICES})s?\s*[:.]"
    rf"|(?:[:.(–—]|\s-)\s*(?:an? )?({_NOTICES})s?(?: of vol.*)?\W*$",
    re.I,
)
_FIRST_WORD_APART = re.compile(r"\S+?(?:[:.–—]| ?- |--)")
_PLUS = re.compile(r"(?<=\d)\+")  # CD4+ is not CD4-
_SIGN = re.compile(r"(?<=[^\W\d])(?:\+\+|#(?!\d))")  # C++ and C# are not C
_GREEK_NAMES = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma sigma tau"
GREEK_LETTERS = dict(zip("αβγδεζηθικλμνξοπρςστυφχψω", f"{_GREEK_NAMES} upsilon phi chi psi omega".split(), strict=True))
_LONE_GREEK_LETTER = re.compile("(?<![Ͱ-Ͽ])[α-ω](?![Ͱ-Ͽ])")
_RESPONSE = re.compile(
    r"^(?:(?:authors? s?|publisher s?|a) ?)?(errat|corrigend|correction(?= to| for|$)|retraction|addend|reply"
    r"|response(?= to)|comments?(?= on)|commentary|re |review(?= of)|discussion(?= of)|supplement(?:ary|al| to)"
    r"|note(?= on)|rejoinder)"
    r"|\b(errat|corrigend|reply|addend)\w*$"
)
_GENERIC = """
abstracts acknowledgements acknowledgments address announcements annual articles author authors back board book books
call calls chair chairs column comments committee conclusion conclusions conference contents corner correspondence
cover discussion editor editorial editors erratum foreword from front general guest index introduction issue keynote
letter letters matter message news note notes obituary overview page panel papers preface president program references
reply report reports review reviewers reviews s section session special summary table this title vice welcome workshop
"""
_GENERIC_WORDS = SMALL_WORDS.union(_GENERIC.split())
_NUMBER = re.compile(r"\d+|xx+(?:ix|iv|v?i{0,3})")
_NUMERALS = {
    word: str(number)
    for words in (
        "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx",
        "one two three four five",
        "first second third fourth fifth sixth seventh eighth ninth tenth",
        "1st 2nd 3rd 4th 5th 6th 7th 8th 9th 10th",
    )
    for number, word in enumerate(words.split(), 1)
}
_UNITS = {"wk": "week", "mo": "month", "yr": "year", "vs": "versus"}
_NEW_WORK_WORDS = """
again against artefact artifact follow followup no non not part positive replication revisited update updated vol volume
without
"""
_NEW_WORK = frozenset(_NEW_WORK_WORDS.split())
_PREFIX = re.compile("micro|macro|hyper|hypo|inter|intra|endo|ecto|exo|ab|ad|af|de|ef|em|en|im|in|un|pre|pro|")
_ENGLISH = frozenset(["and", "for", "of", "the", "to", "with"])
_FOREIGN_WORDS = "(^| )(da|das|de|del|della|der|des|die|du|el|et|für|la|las|le|les|los|und|une|y|zum|zur) "
NOT_ENGLISH = f"{_FOREIGN_WORDS}(.* )?{_FOREIGN_WORDS[5:]}|[Ͱ-ỿ⺀-힣]{{4}}"  # for Python and DuckDB alike


class TitleMatch(IntEnum):
    NONE = 0
    CLOSE = 1  # most words are the same
    EXTENDED = 2  # one has a subtitle, or a few words, that the other lacks
    MISSPELLED = 3
    SAME = 4


class Title(NamedTuple):
    words: tuple[str, ...]
    letters: str
    numbers: frozenset[str]
    response: str  # the start of the word that marks an erratum, reply or comment
    is_generic: bool
    has_label: bool  # a first word that is set off from the rest
    aside: frozenset[str]  # the words of a final remark in round brackets
    text: str  # without remarks and labels


@lru_cache(1 << 15)
def parse_title(title: str) -> Title:
    is_erratum = _ERRATUM.search(title)
    notice = _NOTICE.search(title)
    aside = ""
    if ("(" in title or "[" in title) and (tail := _APPENDED.search(title)) and not _TELLS_APART.search(tail[0]):
        title, aside = title[: tail.start()], _LABEL.sub("", tail[0]).partition("[")[0]
    if "+" in title or "#" in title:
        title = _SIGN.sub(lambda sign: " sharp " if sign[0] == "#" else " plusplus ", title)
    if not title.isascii():
        # One database prints the letter, and another spells it out.
        title = _LONE_GREEK_LETTER.sub(lambda letter: f" {GREEK_LETTERS[letter[0]]} ", title)
    if "+" in title:
        title = _PLUS.sub(" positive", title)
    title = _LABEL.sub("", title).replace("&", " and ")
    folded = fold(title)
    words = numbered_words(folded)
    marker = _RESPONSE.search(folded) or notice
    response = (marker[1] or marker[2])[:5].lower() if marker else ""
    if is_erratum or response in ("corri", "corre"):
        response = "errat"
    numbers = frozenset(filter(_NUMBER.fullmatch, words))
    is_generic = _GENERIC_WORDS.issuperset(set(words) - numbers)
    return Title(
        words,
        "".join(words),
        numbers,
        response,
        is_generic,
        bool(_FIRST_WORD_APART.match(title)),
        frozenset(fold(aside).split()),
        title,
    )


def numbered_words(folded: str) -> tuple[str, ...]:
    """With "II" and "second" as "2", and "wk" as "week"."""
    return tuple([_NUMERALS.get(word) or _UNITS.get(word, word) for word in folded.split()])


def match_titles(one: Title, other: Title) -> TitleMatch:
    if not one.letters or not other.letters or one.response != other.response:
        return TitleMatch.NONE
    if one.letters == other.letters:
        # One database adds a remark that another lacks, but "(Germany)" is not "(France)".
        return TitleMatch.CLOSE if one.aside - other.aside and other.aside - one.aside else TitleMatch.SAME
    from rapidfuzz import fuzz

    if one.numbers == other.numbers and _differ_by_slips(one.words, other.words):
        return TitleMatch.MISSPELLED
    short, long = sorted((one, other), key=lambda title: len(title.letters))
    if _extends(short, long):
        return TitleMatch.CLOSE if _has_words_in_front(short, long) else TitleMatch.EXTENDED
    is_close = one.numbers == other.numbers and fuzz.token_sort_ratio(" ".join(one.words), " ".join(other.words)) >= 75
    return TitleMatch.CLOSE if is_close else TitleMatch.NONE


def could_be_translations(one: str, other: str) -> bool:
    """Whether one title is in English and the other plainly is not."""
    titles = one.lower(), other.lower()
    english = [title for title in titles if not re.search(NOT_ENGLISH, title)]
    foreign = [title for title in titles if title not in english and _ENGLISH.isdisjoint(title.split())]
    return len(english) == len(foreign) == 1


def _extends(short: Title, long: Title) -> bool:
    ours, theirs = ({singular(word) for word in title.words if word not in SMALL_WORDS} for title in (short, long))
    extra = theirs - ours
    # "Part II" and "revisited" name another work.
    if extra & _NEW_WORK:
        return False
    if any(len(word) < 3 for word in long.numbers - short.numbers) and len(extra) < 3:
        return False
    # A title may be cut short within a word, but "Linear" is not in "Nonlinear".
    starts = accumulate(map(len, long.words), initial=0)
    is_contained = any(long.letters.startswith(short.letters, start) for start in starts)
    # One source writes "data base" where another has "database".
    compounds = {singular(first + second) for first, second in pairwise(long.words)}
    return is_contained or (ours <= theirs | compounds and len(ours) >= 4 and len(extra) < len(ours))


def _has_words_in_front(short: Title, long: Title) -> bool:
    """They often make another work: "Parallel sorting" is not "Sorting". A name before a colon does not."""
    ours, theirs = ([word for word in title.words if word not in SMALL_WORDS] for title in (short, long))
    if not ours or "".join(theirs).startswith(singular(ours[0])):
        return False
    front = list(takewhile(lambda word: word not in ours, theirs))
    return len(front) > long.has_label


def share_subject(one: str, other: str) -> bool:
    """Whether a quarter of the words, and two at least, start alike, as they do in two translations of one title."""
    ours, theirs = ({word[:5] for word in fold(title).split() if len(word) > 4} for title in (one, other))
    return len(ours & theirs) >= max(2, min(len(ours), len(theirs)) / 4)


def _differ_by_slips(one: tuple[str, ...], other: tuple[str, ...]) -> bool:
    """Typing errors and small words may differ, but no word may be another: "adult" is not "adolescent"."""
    from rapidfuzz.distance import Levenshtein

    steps = [step for step in Levenshtein.opcodes(one, other) if step.tag != "equal"]
    for step in steps:
        sides = one[step.src_start : step.src_end], other[step.dest_start : step.dest_end]
        if not _is_slip(
            *sorted(("".join(word for word in side if word not in SMALL_WORDS) for side in sides), key=len)
        ):
            return False
    return len(steps) <= 1 + len(one) // 6


def _is_slip(short: str, long: str) -> bool:
    from rapidfuzz.distance import OSA

    if long in (short, f"{short}s", f"{short}es") and (len(short) > 2 or short == long):
        return True
    # In Chinese, Japanese and Korean one character is a word.
    if max(long) >= "⺀":
        return False
    # One other letter makes "Ireland" into "Iceland", BRCA1 into BRCA2, and "micro" into its opposite.
    is_replaced = len(short) == len(long) and sorted(short) != sorted(long)
    if len(short) < (8 if is_replaced else 4) or not (short + long).isalpha() or long.endswith(short):
        return False
    prefixes = {_PREFIX.findall(word)[0] for word in (short, long)} - {""}
    return len(prefixes) < 2 and OSA.distance(short, long) <= 1 + (len(short) > 9)
