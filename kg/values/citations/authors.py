"""The authors with whom a reference starts."""

import re
from functools import lru_cache

from kg.values.citations.citation import Citation
from kg.values.names import PARTICLES, SUFFIX, name_key

_CAPITAL = r"[^\W\d_a-zß-öø-ÿ]"
_PARTICLE = rf"(?:(?:{'|'.join(sorted(PARTICLES))}) |[a-z]{{1,3}}['’-])"
_FAMILY = rf"{_PARTICLE}{{0,2}}{_CAPITAL}[^\s,.;:()\d]*+(?: (?:{_PARTICLE}|{_CAPITAL})[^\s,.;:()\d]*+){{0,3}}"
# A hyphen ends an initial in "J-P.", but not in "El-Sayed".
_DOTTED_INITIALS = rf"(?:-?{_CAPITAL}{{1,3}}[a-z]?(?:\. ?|-(?!{_CAPITAL}[a-z]{{2}})))++(?:{_CAPITAL}(?=[,;]))?"
_BARE_INITIALS = rf"{_CAPITAL}(?:[ -]?{_CAPITAL}){{0,3}}"
_ANY_FAMILY = r"[^,;.()\d]{2,40}?"
# "Reed, I.S." and "Reed I.S." are told by their full stops, and "Reed IS" only by looking like a name.
DOTTED_NAME = rf"{_ANY_FAMILY}(?: {SUFFIX})?,? {_DOTTED_INITIALS}(?:,? ?{SUFFIX})?"
BARE_NAME = rf"{_FAMILY},? {_BARE_INITIALS}(?: {SUFFIX})?"

_SEPARATOR = r"(?:[,;] (?:& |and )?| ?(?:&|and) | ?$| ?(?=\())"
_FAMILY_FIRST = re.compile(rf"({DOTTED_NAME}|{BARE_NAME}){_SEPARATOR}")
# After a name with full stops, "Stat Educ Res J" is no further author, unless yet another follows it.
_AFTER_A_DOTTED_NAME = re.compile(rf"({DOTTED_NAME}|{BARE_NAME}(?=[,;] {DOTTED_NAME})){_SEPARATOR}")
_INITIALS_FIRST = re.compile(rf"({_DOTTED_INITIALS})({_FAMILY})(?:{_SEPARATOR}|: |\. (?=[^.]{{20}})| (?=et al))")
# In a list that a publisher printed, only a full stop or a colon stands between the last author and the title.
# No family name starts with a lone letter, as a body's name may.
_LAST_LISTED = re.compile(rf"(?!. )({_FAMILY},? (?:{_DOTTED_INITIALS}|{_BARE_INITIALS}))(?:[.:] |(?<=\. )| (?=et al))")
_AND_OTHERS = re.compile(rf"(?:[Ee]t\.? al|{SUFFIX})\b[.,;: ]*+")
_WORD = rf"(?:{_PARTICLE}|{_CAPITAL})[^\s,:;\d]*+"
# Scopus since 2025 writes "Reed, Irving S., ". Others give "Reed Irving, " or the family name alone.
_IN_FULL = re.compile(rf"({_FAMILY}, {_WORD}(?: {_WORD}){{0,3}}), (?=.{{12}})")
_UNMARKED = re.compile(rf"((?!.,){_CAPITAL}[^\s,.:\d]*+(?: {_WORD}){{0,3}}), (?=[^a-z].{{12}}|$)")
# "Reed Irving, Solomon Gustave, " is a list only before a title that is too long to be a name itself.
_SEVERAL_IN_FULL = re.compile(
    rf"{_CAPITAL}\w++ {_CAPITAL}\w++, (?:{_CAPITAL}[\w-]++(?: {_WORD}){{1,2}}, )++(?=(?:[^ ,]++ ){{4}})"
)

_USUAL_AUTHOR = re.compile(r"([A-Z][a-z]++) ([A-Z]{1,3})\.?")
_NO_AUTHOR = re.compile(r"anon(?:ymous)?|no author.*|et al", re.I)
_FINAL_SUFFIX = re.compile(rf" {SUFFIX}$")
_HAN_BEFORE_LATIN = re.compile(r"^[⺀-鿿 ]+(?=[A-Za-z])")


def take_authors(cited: Citation, text: str) -> str:
    """Notes the first two authors, and returns what follows the last one."""
    names: list[str] = []
    position = 0
    is_last = False
    while not is_last:
        is_last = text.endswith((" and ", "& "), 0, position)
        if names and (found := _AND_OTHERS.match(text, position)):
            pass
        elif found := (_AFTER_A_DOTTED_NAME if names and names[0][-1] == "." else _FAMILY_FIRST).match(text, position):
            names.append(found[1].rstrip())
        elif found := _INITIALS_FIRST.match(text, position) if not names or text[1:2] == "." else None:
            names.append(f"{found[2]}, {found[1].rstrip()}")
        else:
            if is_last or not names or not names[0].endswith(".") or text.endswith("; ", 0, position):
                position = _take_last_author(names, text, position)
            break
        position = found.end()
    if not names:
        position = _take_names_in_full(names, text)
    if names:
        cited.author, cited.author_key = author_and_key(names[0])
    if len(names) > 1:
        cited.coauthor_key = author_and_key(names[1])[1]
    return text[position:]


def _take_names_in_full(names: list[str], text: str) -> int:
    if listed := _SEVERAL_IN_FULL.match(text):
        names += listed[0].split(", ")[:-1]
        return listed.end()
    if found := _IN_FULL.match(text) or _UNMARKED.match(text):
        names.append(found[1])
    return found.end() if found else 0


def _take_last_author(names: list[str], text: str, position: int) -> int:
    if not (found := _LAST_LISTED.match(text, position)):
        return position
    names.append(found[1].rstrip())
    return (_AND_OTHERS.match(text, found.end()) or found).end()


@lru_cache(1 << 15)
def author_and_key(printed: str) -> tuple[str, str]:
    """References put the family name first, with or without a comma, and also when the given name is in full."""
    if usual := _USUAL_AUTHOR.fullmatch(printed):
        return printed, f"{' '.join(usual[2])} {usual[1]}".lower()
    # Web of Science marks a body with a star, and gives a Chinese name in both scripts.
    printed = _HAN_BEFORE_LATIN.sub("", printed.strip("*[] "))
    name = printed.strip(". ")
    if not name or _NO_AUTHOR.fullmatch(name):
        return "", ""
    family, comma, given = name.partition(", ")
    if not comma:
        words = name.split()
        start = _start_of_given_names(words)
        family, given = " ".join(words[:start]), " ".join(words[start:])
    family = _FINAL_SUFFIX.sub("", family)
    return printed, name_key(f"{given} {family}".strip(), given, family.title())


def _start_of_given_names(words: list[str]) -> int:
    for position, word in enumerate(words[1:], 1):
        is_particle = word.lower() in PARTICLES and position < len(words) - 1
        if word.isupper() and (len(word) <= 3 or "." in word) and not is_particle:
            return position
    return next((at + 1 for at, word in enumerate(words) if word.lower() not in PARTICLES or len(words) < 3), 1)
