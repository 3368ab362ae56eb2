"""Divides a cell that holds several names, where no exporter's rule says what stands between them."""

import re

from kg.values.common_names import family_frequency, given_frequency
from kg.values.name_lists import ORGANIZATION, OTHERS
from kg.values.names import are_initials
from kg.values.text import fold

_BETWEEN_NAMES = re.compile(r"[;；|，、]|(?<=[\u3400-\u9fff]{2}), ?(?=[\u3400-\u9fff]{2})")
_AND = re.compile(r",? (?:and|AND|&|und) ")
_AND_AT_START = re.compile(r"^\s*(?:and|&) ")
_RARE = 1.0  # bearers in 100,000, for a name that is too rare to be among the counts


def divided(text: str) -> list[str]:
    """The parts of clean text. One may still be a list with commas that the grammar of names can divide."""
    if len(parts := _BETWEEN_NAMES.split(text)) > 1:
        return [_AND_AT_START.sub("", part).strip() for part in parts]
    listed, others = OTHERS.subn("", text.replace(" and others", " others"))
    parts = _AND.split(listed)
    # "Food and Drug Administration" is one name.
    if ORGANIZATION.search(listed) and not any("," in part or "." in part for part in parts):
        parts = [listed]
    # In "Ada King, Bo Roe and Cy Low" the last name shows that none is inverted.
    is_reading_order = len(parts) > 1 and "," not in parts[-1]
    return [name for part in parts for name in _at_commas(part, is_reading_order)] + ["others"] * others


def _at_commas(text: str, is_reading_order: bool) -> list[str]:
    """Tells that "Ada King, Bo Roe" are two people, and "García López, Ana María" is one."""
    parts = [part.strip() for part in text.split(",")]
    if len(parts) != 2 or not all(" " in part and not are_initials(part) for part in parts):
        return [text]
    if ORGANIZATION.search(parts[0]):
        return [text]
    first, last = parts[0].split()[0], parts[1].split()[-1]
    return parts if is_reading_order or given_odds(first) > given_odds(last) else [text]


def given_odds(word: str) -> float:
    """How many times as often the word is a given name as a family name."""
    return (given_frequency(fold(word)) + _RARE) / (family_frequency(fold(word)) + _RARE)
