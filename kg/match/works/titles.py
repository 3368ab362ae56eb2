"""A title as it is compared: its words without the labels that databases add, and what it says of its work."""

import re
from functools import lru_cache
from typing import NamedTuple

from kg.values.text import fold, squash
from kg.values.words import SMALL_WORDS

# What databases add: Ovid's "[Review] [35 refs]", dblp's "(Extended Abstract)", ACM's "(panel session)"
_APPENDED = re.compile(r"(?<=.{8})(?:[.\s]*+(?:\[[^\[\]]*+(?:\]|$)|\([^()]*+\)))++[.\s]*$")
_LABEL = re.compile(r"\((?:panel|tutorial|invited|keynote)[\w ]*\)|^tutorial: |\W+book review$", re.I)
_TELLS_APART = re.compile(
    r"\bpart\b|(?<![\d;])\(\s*(?:\d\d?|[ivx]+|[^\W\d])\s*\)|errat(?!um appears)|reply|corrig|art[ie]fact", re.I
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
_FIRST_WORD_APART = re.compile(r"\S+?(?: ?[:.–—]| ?- |--)")
_TRADE_MARK = re.compile(r"(?<=\w)(?:™| ?\((?:TM|R)\)(?!-))")
ELLIPSIS = re.compile(r"…|\.\.\.")
_OR_EQUAL = re.compile(r"(?<=[<>]) ?or ?(?==)")  # MEDLINE wrote ≥ as ">or="
_PLUS = re.compile(r"(?<=\d)\+")  # CD4+ is not CD4-
_SIGN = re.compile(r"(?<=[^\W\d])(?:\+\+|#(?!\d))")  # C++ and C# are not C
_GREEK_NAMES = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma sigma tau"
GREEK_LETTERS = dict(zip("αβγδεζηθικλμνξοπρςστυφχψω", f"{_GREEK_NAMES} upsilon phi chi psi omega".split(), strict=True))
_LONE_GREEK_LETTER = re.compile("(?<![Ͱ-Ͽ])[α-ω](?![Ͱ-Ͽ])")
_RESPONSE = re.compile(
    r"^(?:(?:authors? s?|publisher s?|a) ?)?(errat|corrigend|correction(?= to| for|$)|retraction|addend|reply"
    r"|response(?= to)|comments?(?= on)|commentary|re |review(?= of)|discussion(?= of)|supplement(?:ary|al| to)"
    r"|note(?= on)|rejoinder)"
    r"|\b(errat|corrigend|reply|addend)(?:\w*$| to\b)"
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
        "one two three four five six seven eight nine ten eleven twelve",
        "first second third fourth fifth sixth seventh eighth ninth tenth",
        "1st 2nd 3rd 4th 5th 6th 7th 8th 9th 10th",
    )
    for number, word in enumerate(words.split(), 1)
}
_UNITS = {"wk": "week", "mo": "month", "yr": "year", "vs": "versus"}


class Title(NamedTuple):
    words: tuple[str, ...]
    letters: str
    all_letters: str  # with those of a final remark, which another database may print without its brackets
    numbers: frozenset[str]
    response: str  # the start of the word that marks an erratum, reply or comment
    is_generic: bool
    label_words: int  # how many words a name has that is set off in front, as in "Fast-Start: Quick recovery"
    remark: str  # what was taken off its end
    aside: frozenset[str]  # the words of a final remark in round brackets
    text: str  # without remarks and labels

    @property
    def spaced(self) -> str:
        return " ".join(self.words)


@lru_cache(1 << 13)
def parse_title(title: str) -> Title:
    title = _TRADE_MARK.sub("", title)
    is_erratum = _ERRATUM.search(title)
    notice = _NOTICE.search(title)
    aside = remark = ""
    if ("(" in title or "[" in title) and (tail := _APPENDED.search(title)) and not _TELLS_APART.search(tail[0]):
        title, remark = title[: tail.start()], _LABEL.sub("", tail[0])
        aside = remark.partition("[")[0]
    if "+" in title or "#" in title:
        title = _SIGN.sub(lambda sign: " sharp " if sign[0] == "#" else " plusplus ", title)
    if not title.isascii():
        # One database prints the letter, and another spells it out.
        title = _LONE_GREEK_LETTER.sub(lambda letter: f" {GREEK_LETTERS[letter[0]]} ", title)
    if "+" in title:
        title = _PLUS.sub(" positive", title)
    title = _OR_EQUAL.sub("", _LABEL.sub("", title)).replace("&", " and ").replace("×", " x ")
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
        "".join(words) + squash(aside),
        numbers,
        response,
        is_generic,
        len(fold(label[0]).split()) if (label := _FIRST_WORD_APART.match(title)) else 0,
        squash(remark),
        frozenset(fold(aside).split()),
        title,
    )


def numbered_words(folded: str) -> tuple[str, ...]:
    """The words, with "ii" and "second" written as "2", and "wk" as "week"."""
    return tuple([_NUMERALS.get(word) or _UNITS.get(word, word) for word in folded.split()])
