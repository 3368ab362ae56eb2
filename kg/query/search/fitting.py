"""How well a title or a name fits the words that were typed, and so in which order things are listed."""

import re
import unicodedata
from enum import IntEnum
from typing import NamedTuple

from kg.values.text import fold

# Chinese and Japanese have no spaces, so each character counts as a word.
_UNSPACED = re.compile("[\u3040-\u30ff\u3400-\u9fff]")
# How German and Scandinavian letters are written where a keyboard lacks them
_TRANSCRIPTION = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})
# What is left of a label's closeness if it has the typed words in another order, or if some only begin its words
_OUT_OF_ORDER, _UNFINISHED = 0.8, 0.5


class Fit(IntEnum):
    LOOSE = 0  # Some typed words are not in the label: a word beside a person's name, or a work's authors and year.
    BEGINNINGS = 1  # Each typed word begins a word of the label.
    INITIAL = 2  # The label has only an initial for the given name that was typed: "J. Li" for "Jingyu Li".
    WHOLE_WORDS = 3
    OTHER_FORM = 4  # The text is another way to write the whole name: "Blelloch GE", or an organisation's acronym.
    ALL_WORDS = 5  # The label has these words and no others.


class Standing(IntEnum):
    """Among things that have the same name, the one with the better standing is meant."""

    MAIN = 0
    SECOND = 1  # a short title, or the label of a MeSH heading beside a concept's
    ALIAS = 2  # It counts only when it is typed whole, so "rep" does not find Germany by "Fed Rep Ger".


class Entry(NamedTuple):
    """One way to find a thing."""

    iri: str
    kind: str
    label: str  # what the thing is shown as
    spelling: str  # what is searched
    standing: Standing = Standing.MAIN
    works: int = 0
    context: str = ""  # a work's authors and year, or a person's family name


class Hit(NamedTuple):
    iri: str
    kind: str
    label: str
    spelling: str
    standing: Standing
    works: int
    fit: Fit
    closeness: float  # from 0 to 1

    @property
    def weight(self) -> float:
        """Works make up for a few more words, so a stray "Stanford" comes after the university with 95 works."""
        return max(self.works, 1) * self.closeness**2

    def order(self) -> tuple[object, ...]:
        """Works that are only cited come last, since there are many, and their labels hold all sorts of words."""
        is_part_of_word = self.fit is Fit.BEGINNINGS and self.kind == "work"
        return self.kind == "cited", self.fit is Fit.LOOSE, is_part_of_word, -self.weight, self.label, self.iri


def plain_spellings(text: str) -> list[str]:
    """The folded words of a text. "Müller" has two such spellings, "muller" and "mueller"."""
    if text.isascii():
        return [fold(text)]
    transcribed = unicodedata.normalize("NFC", text).lower().translate(_TRANSCRIPTION)
    return list(dict.fromkeys(" ".join(_UNSPACED.sub(r" \g<0> ", fold(each)).split()) for each in (text, transcribed)))


def fit_of_words(typed: list[str], plain: str, is_person: bool) -> tuple[Fit, float] | None:
    """The fit and the closeness, if each typed word begins a word of its own: "H. Hoefler" is not Torsten Hoefler."""
    words = plain.split()
    unused, beginnings = list(words), []
    for word in typed:
        if word in unused:
            unused.remove(word)
        else:
            beginnings.append(word)
    covered = float(len(typed) - len(beginnings))
    for word in sorted(beginnings, key=len, reverse=True):
        if not (whole := next((each for each in unused if each.startswith(word)), "")):
            return None
        unused.remove(whole)
        covered += len(word) / len(whole)
    fit = Fit.BEGINNINGS if beginnings else Fit.WHOLE_WORDS if unused else Fit.ALL_WORDS
    covered *= _UNFINISHED if beginnings else 1
    if is_person:
        # People leave out middle initials freely, and write their names in either order.
        return fit, covered / (len(words) - sum(len(word) == 1 for word in unused))
    return fit, covered / len(words) * (1 if " ".join(typed) in plain else _OUT_OF_ORDER)
