"""The parts of a journal's title: its name, and what catalogues and databases add to that."""

import re
from collections.abc import Sequence
from functools import lru_cache

from kg.values.countries import country_codes
from kg.values.text import fold
from kg.values.words import SMALL_WORDS, venue_words

_REMARK = re.compile(r" ?(?:\((?:[^()]|\([^()]*\))*\)|\[[^\[\]]*\])")
# An edition, a section or a supplement is a journal of its own, even if only a remark says so.
_OWN_JOURNAL = re.compile(r"(?i:\b(?:ed|edition|ausg\w*|part|sect\w*|ser|serie\w*|suppl\w*|letters)\b)|\([A-H]\)")
# Catalogues set off a subtitle, a parallel title or a publishing body by a sign with a space before it. After other
# punctuation may come a section, as in "Journal of Physics: Energy", so only a description is cut there.
_SUBTITLE = re.compile(
    r" [:=/] .*|; .*|(?:[:.,] | ?[-–—] ?)(?i:(?:an?|the) (?:[\w-]+ ){0,3}journal|(?:the |an )?official)\b.*"
    r"|[:.,] (?i:journal of) .*"
)
_SECTION_IN_SUBTITLE = re.compile(r"(?i:\b(?:part|section|series) [a-h\d]\b|\bsuppl)|^ : [A-H]\b(?! [a-zA-Z])")
_SECTION = re.compile(
    r"(.{4,}?)[ .,:-]+(?i:(?:part|section|series|ser\.?|sect\.?) )?\(?([A-H])\)?"
    r"(?:(?: ?[,:.(]| ?[-–—]| (?<=\) )) ?(.*))?"
)
_ACRONYM_BESIDE = re.compile(r"([A-Z]{3,})(?:[:.] | ?[-–—] ?)(.+)|(.+?)(?:[:,] | ?[-–—] ?)([A-Z]{3,})")
# IEEE Xplore filed its own and the IET's journals by subject: "Magnetics, IEEE Transactions on" and "Software, IEEE".
_INVERTED = re.compile(r"(.+), ([^,]+ (?:on|of)|IEEE|IET)")
_WORD = re.compile(r"\b[^\W\d_][\w'’]*")
_LOWER_CASE = SMALL_WORDS | {"as", "at", "by", "from", "into", "its", "or", "with"}


@lru_cache(1 << 14)
def main_title(title: str) -> str:
    """The title without its subtitle, acronym, place and medium: "Lancet" for "Lancet (London, England)"."""
    plain = _REMARK.sub(lambda remark: remark[0] if _OWN_JOURNAL.search(remark[0].partition(" : ")[0]) else "", title)
    plain = _SUBTITLE.sub(lambda rest: rest[0] if _SECTION_IN_SUBTITLE.search(rest[0]) else "", plain).strip(" .")
    if found := _ACRONYM_BESIDE.fullmatch(plain):
        name, acronym = found[2] or found[3], found[1] or found[4]
        plain = name if initials(venue_words(name)) == acronym.lower() else plain
    if found := _INVERTED.fullmatch(plain):
        plain = f"{found[2]} {found[1]}"
    return plain or title


def remarked_country(title: str) -> str:
    """The code of the country in "Sensors (Basel, Switzerland)". Empty if the title ends with none."""
    return country_codes().get(fold(re.split("[(,]", title)[-1]), "")


def initials(words: Sequence[str]) -> str:
    return "".join(word[0] for word in words)


def lettered_title(title: str) -> str:
    """Gives "Physical review B" for "Physical review. B, Condensed matter". Empty if it has no section's letter."""
    found = _SECTION.fullmatch(title)
    return f"{found[1]} {found[2]}" if found and "suppl" not in (found[3] or "").lower() else ""


def section_subtitle(title: str) -> str:
    """What follows the letter of a section."""
    found = _SECTION.fullmatch(title)
    return (found[3] or "") if found else ""


def in_title_case(title: str) -> str:
    """Gives a capital to each word that is all in lower case, unless it is a small word inside the title."""

    def capitalized(word: re.Match[str]) -> str:
        stays = not word[0].islower() or (word.start() > 0 and word[0] in _LOWER_CASE)
        return word[0] if stays else word[0].capitalize()

    return _WORD.sub(capitalized, title)
