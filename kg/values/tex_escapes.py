"""Plain text as TeX that prints it, and the way back."""

import re

_SPECIAL = re.compile(r"\{([^{}]*)\}|\{|\}|\\|\$|&|%|#|_|~|\^|`|-(?=-)|'(?=')")
_ESCAPES = {
    **{sign: "\\" + sign for sign in "$&%#_"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    # BibTeX counts a brace even behind a backslash, so a lone one gets a partner that is not printed.
    "{": r"\{{\vphantom{\}}}",
    "}": r"{\vphantom{\{}}\}",
    # TeX joins two of these into a dash or a quotation mark.
    **{sign: sign + "{}" for sign in "-'`"},
}
_SIGNS = {escape: sign for sign, escape in _ESCAPES.items()} | {r"\{": "{", r"\}": "}"}
_ESCAPE = re.compile("|".join(map(re.escape, _SIGNS)))


def escaped(text: str) -> str:
    return _SPECIAL.sub(_escape, text)


def unescaped(source: str) -> str | None:
    """Undoes `escaped`. Gives None for TeX that `escaped` would not have written."""
    text = _ESCAPE.sub(lambda escape: _SIGNS[escape[0]], source)
    return text if escaped(text) == source else None


def _escape(special: re.Match[str]) -> str:
    return _ESCAPES.get(special[0]) or f"\\{{{escaped(special[1])}\\}}"
