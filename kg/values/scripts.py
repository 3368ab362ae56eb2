"""Subscripts and superscripts in plain text, where 10<sup>6</sup> must not become 106."""

import re

_SUBSCRIPTS = dict(zip("0123456789+-−–‐=()x.,", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₋₌₍₎ₓ.,", strict=True))
_SUPERSCRIPTS = dict(zip("0123456789+-−–‐=()n∘°′*†®™.,", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁻⁼⁽⁾ⁿ°°′*†®™.,", strict=True))
_ON_THE_LINE = str.maketrans("₀₁₂₃₄₅₆₇₈₉₊₋ₓ⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ", "0123456789+-x0123456789+-n")
_ORDINAL_ENDING = re.compile(r"st|nd|rd|th|[eè](?:re?|me)?|[oa]")
_SEVERAL_TERMS = re.compile(r"[^(]*\w ?[-−–+/] ?\w")
_ENDS_WITH_VARIABLE = re.compile(r"(?:\b\w|\))\Z")
# Whether each child of these MathML elements, after the base, stands below the line
MATHML_SCRIPTS = {"msub": (True,), "msup": (False,), "msubsup": (True, False)}


def script(text: str, below: bool, mark: str) -> str:
    """The text in Unicode's small characters. If one is lacking, it stays on the line, after the mark."""
    letters = _SUBSCRIPTS if below else _SUPERSCRIPTS
    text = text.strip()
    if all(letter in letters for letter in text):
        return "".join(letters[letter] for letter in text)
    if mark == "^" and _SEVERAL_TERMS.match(text):
        return f"^({text})"  # 2^k+1 would be another number.
    return text if text in ("st", "nd", "rd", "th") else mark + text


def script_after(base: str, text: str, below: bool) -> str:
    """The text of a <sub> or <sup> element that follows `base`.

    Databases write "HbA1c" and "Vmax" without markup, so only numbers and formulas need a "_" or "^" in front.
    """
    if not (inner := text.strip()):
        return text
    is_power = not below and bool(_ENDS_WITH_VARIABLE.search(base) and _SEVERAL_TERMS.match(inner))
    needs_mark = is_power or (base[-1:].isdecimal() and not _ORDINAL_ENDING.fullmatch(inner))
    return text.replace(inner, script(inner, below, ("_" if below else "^") * needs_mark))


def on_the_line(text: str) -> str:
    """Makes "CO₂" the "CO2" that most databases have."""
    return text if text.isascii() else text.translate(_ON_THE_LINE)
