"""Divides a cell that holds several names, where no exporter's rule says what stands between them."""

import re

from kg.values.common_names import family_frequency, given_frequency
from kg.values.name_lists import ORGANIZATION, OTHERS, is_body
from kg.values.names import LINEAGE, SUFFIX, are_initials, family_and_initials
from kg.values.text import fold

# "Prof. Dr.-Ing. ", "Univ.-Prof. ", "Dr. rer. nat. "
TITLES = (
    r"(?:(?:[A-Z][a-z]{1,9}\.-|Ass(?:oc|ist|t)\. |PD )?(?:Professor|Prof\.?|Dr\.?|Dipl\.|Doz\.|Ph\.D\.)"
    r"(?:-[A-Z]\w{1,12}\.)?(?: ?[a-z]{1,6}\.){0,6} ){1,6}"
)
_TITLES = re.compile(rf"\b{TITLES}(?=\w)")
# "MD" alone may be initials, so one of the others must stand with it.
_DEGREES = re.compile(r"(?<=[a-z]),? (?:M\.?D\.?,? )?(?:Ph\.? ?D|[BM]\.?Sc|MPH)\b\.?")
# The marks that tie a name to an address on a title page: "Ada King1,2*"
_FOOTNOTE = re.compile(r"(?<=[a-z]{2})(?:\d\d?(?:,\d\d?){0,9}[*†‡]?|[*†‡])(?=[,;]| and | & |$)")
_CITED_YEAR = re.compile(r",? \(?[12]\d{3}[a-z]?\)?$")  # "King et al. (2020)"
_BETWEEN_NAMES = re.compile(r"[;；|，、]|//|(?<=[\u3400-\u9fff]{2}), ?(?=[\u3400-\u9fff]{2})")
_AND = re.compile(r",? (?:and|AND|&|und) ")
_AND_AT_START = re.compile(r"^\s*(?:and|&) ")
_NO_NAME_ALONE = re.compile(rf"{SUFFIX}|{LINEAGE}|[a-z ]+|[^a-z]{{,4}}")  # a suffix, a particle or initials
_FAMILY_AND_CAPITALS = re.compile(r"(?:[\w'’-]{2,} ){1,3}(?!II|IV|[JS]R)(?:[A-Z]\.?){1,3}")
_LONGEST_NAME = 200
_RARE = 1.0  # bearers in 100,000, for a name that is too rare to be among the counts


def divided(text: str) -> list[str]:
    """The parts of clean text. One may still be a list with commas that the grammar of names can divide."""
    text = without_titles(_FOOTNOTE.sub("", _CITED_YEAR.sub("", text)))
    if len(parts := _BETWEEN_NAMES.split(text)) > 1:
        *firsts, last = (_AND_AT_START.sub("", part).strip() for part in parts)
        return [*firsts, *at_and(last)]
    listed, others = OTHERS.subn("", text.replace(" and others", " others"))
    parts = at_and(listed)
    # In "Ada King, Bo Roe and Cy Low" and in "King, Roe & Low", the last name shows how the others are written.
    last = parts[-1] if len(parts) > 1 and "," not in parts[-1] else ""
    return [name for part in parts for name in _at_commas(part, last)] + ["others"] * others


def without_titles(text: str) -> str:
    """The names without "Prof. Dr." before them, or "PhD" after."""
    return _TITLES.sub("", _DEGREES.sub("", text))


def at_and(text: str) -> list[str]:
    """Divides at "and", except within the name of a body such as the "Food and Drug Administration"."""
    parts: list[str] = []
    start = 0
    for joint in _AND.finditer(text):
        before, after = text[start : joint.start()], _AND.split(text[joint.end() : joint.end() + _LONGEST_NAME], 1)[0]
        if len(before) > _LONGEST_NAME or _is_person(before) or _is_person(after) or is_body(before) == is_body(after):
            parts.append(before)
            start = joint.end()
    return [*parts, text[start:]]


def _is_person(text: str) -> bool:
    if "," in text or "." in text or family_and_initials(text):
        return True
    return not is_body(text) and given_odds(text.partition(" ")[0]) > 1


def _at_commas(text: str, last_name: str) -> list[str]:
    """`last_name` follows the list's "and", if it is not inverted."""
    parts = [part.strip() for part in text.split(",") if part.strip()]
    if len(parts) < 2 or ORGANIZATION.search(parts[0]):
        return [text]
    # "KING A, ROE BO" and "King AE, Roe B."
    if all(map(_FAMILY_AND_CAPITALS.fullmatch, parts)) and any(are_initials(part.split()[-1]) for part in parts):
        return [", ".join(part.rsplit(" ", 1)) for part in parts]
    if any(are_initials(part) or _NO_NAME_ALONE.fullmatch(part) for part in parts):
        return [text]
    is_whole = [" " in part for part in parts]
    if not any(is_whole):
        # These are family names alone, unless they make pairs of a family name and a given name.
        is_cited = last_name and " " not in last_name
        return parts if is_cited or len(parts) % 2 else [text]
    if is_whole[0] and is_whole[1]:
        return parts if last_name or len(parts) % 2 or (len(parts) == 2 and not _is_inverted(*parts)) else [text]
    # "King, Ada, Bo Roe, and Cy Low" has only its first name inverted.
    if last_name and not is_whole[0] and all(is_whole[2:]):
        return [", ".join(parts[:2]), *parts[2:]]
    return [text]


def _is_inverted(before: str, after: str) -> bool:
    """True for "García López, Ana María". "Ada King, Bo Roe" and "Zhang Wei, Wang Li" are two people each."""
    family, given = before.split(), after.split()
    if family[0].islower() or are_initials(given[-1]):
        return True
    return given_odds(given[-1]) > given_odds(family[0]) and given_odds(given[0]) > given_odds(family[-1])


def given_odds(word: str) -> float:
    """How many times as often the word is a given name as a family name."""
    return (given_frequency(fold(word)) + _RARE) / (family_frequency(fold(word)) + _RARE)
