"""TeX markup to Unicode. No text is dropped: a command that is not known leaves its argument, or else its name."""

import re
import unicodedata

from kg.values.paths import with_paths
from kg.values.scripts import script
from kg.values.tex_symbols import ACCENTS, LETTERS, symbol
from kg.values.text import plain

# Patterns cannot count braces. Arguments and formulas with more levels than this lose their braces and no more.
GROUP = r"\{(?:[^{}]++|\{(?:[^{}]++|\{[^{}]*+\})*+\})*+\}"
_ACCENT = r"""\\(?:[`'^"~=.]|(?:[uvHtcdbkr]|hat|tilde|bar|overline|vec|d?dot|acute|grave|check|breve)(?![a-zA-Z]))"""
_LENGTH = r"\s*+-?[\d.]{1,9}\s?(?:pt|em|ex|mm|cm|in|mu)\ ?"
_COMMANDS = rf"""
    (?P<accents>(?:{_ACCENT}\ ?\{{{{0,3}}\ ?){{1,3}})(?:(?P<letter>[^\W_])|\\(?P<named>[a-zA-Z]++)\ ?)
  | (?P<layout>\\(?:noopsort|noop|[hv]?phantom|[hv]space\*?|raisebox|label|index|(?:text)?color|selectlanguage
        |foreignlanguage|begin|end|fontencoding)\ ?{GROUP}|\\vphantom\\[{{}}]
        |\\(?:kern|raise|lower|[hv]skip){_LENGTH})
  | \\(?:url|path|nolinkurl)\ ?(?P<verbatim>{GROUP}) | \\(?:verb|path)(?P<bar>[|=+!])(?P<barred>.{{0,500}}?)(?P=bar)
  | \\href\ ?(?P<target>{GROUP})\ ?(?P<label>{GROUP})
  | \\(?:enquote|mkbibquote)\*?(?P<quoted>{GROUP})
  | \\text(?P<level>sub|super)script\ ?(?P<script>{GROUP})
  | \\[dt]?frac\ ?(?P<above>{GROUP}|\d)\ ?(?P<below>{GROUP}|\d)
  | \\char(?P<code>"[\dA-F]{{1,4}}|'[0-7]{{1,3}}|\d{{1,3}})\ ?
  | \\(?P<word>[a-zA-Z]++)(?P<space>\ *+)
  | \\(?P<sign>.)
"""
_TEXT = re.compile(
    rf"""(?=[\\$~`'hf_^-])(?:
    (?P<formula>\$\$?(?P<dollars>(?:[^$\\]|\\.){{1,1000}}+)\$\$?|\\\((?P<round>(?:[^\\]|\\[^()]){{1,1000}}+)\\\)
        |\\ensuremath\ ?(?P<ensured>{GROUP}))
  | (?P<address>(?:https?|ftp)://(?:[^\s{{}}\\]|\\[_%&\#~])++)
  | (?P<mark>[_^])(?P<index>{GROUP})
  | (?P<ligature>(?<!<!)(?<!-)---?(?![->])|``|''|(?<=[^\s(/=<>~])~) | {_COMMANDS})""",
    re.X,
)
_MATH = re.compile(rf"(?P<mark>[_^])\ ?(?P<index>{GROUP}|\\[a-zA-Z]++|[^\\{{}}]) | {_COMMANDS}", re.X)
_LEFTOVER = re.compile(r"""[_^]\{|\$(?:[_^][^$]{1,20}|[a-zA-Z])\$|\\['"`^~]\{?[a-zA-Z]""")
_STRAY_ACCENT = re.compile(r"""(\{)?\\['"`^~](?:\{(?:[a-zA-Z]|\\i)\}|[a-zA-Z])(?(1)\})""")
# ScienceDirect and Google Scholar escape the braces that only protect capitals: \{EEG\}. Sets keep theirs: {0,1}, {A}.
_PROTECTED_WORD = re.compile(r"\{((?=[^\s{}]{0,40}[A-Z])(?!\w,|\w\}(?!\w))[^\s{}]{1,60}+)\}")
_WORD = re.compile(r"\\([a-zA-Z]+)")
_ACCENT_NAME = re.compile(r"\\([a-zA-Z]+|.)")
# Text that went through a program's string escaping: {S\\'{a}}nchez, R\\&D, {\\ss}.
_DOUBLED = re.compile(r"""(?<!\\)\\\\(?=['"`^~=.]\{?\\{0,2}[a-zA-Z]|[&%_#]|[a-zA-Z]+\{|[a-zA-Z]{1,2}\})""")
_PRICES = re.compile(r"[^\\^_={]*+")
_PROSE = re.compile(r"[a-zA-Z]{2}\W*\s|\s\W*[a-zA-Z]{2}|^\d[\d.,]*+[a-zA-Z]?\W+$")
_ESCAPE = re.compile(r"\\(?:textunderscore|textasciitilde|textless|textgreater|(?=[\W_]))\\?\ ?")
_ESCAPED = {"textunderscore": "_", "textasciitilde": "~", "textless": "<", "textgreater": ">"}
_FONT_ENDINGS = ("rm", "tt", "sl", "bf", "sf", "smc", "font", "size", "shape")
_LIGATURES = {"--": "–", "---": "—", "``": "“", "''": "”", "~": " "}
# These non-characters stand in for literal braces and a path's backslashes until TeX's own have been removed.
_OPEN, _CLOSE, _BACKSLASH = "\ufdd0", "\ufdd1", "\ufdd4"
_MAILBOX_GROUP = re.compile(r"(?<![\\\w])\{([\w\s.+-]{1,64}(?:[,;|][\w\s.+-]{1,64}){1,20})\}(?= ?@)")
_ESCAPED_BACKSLASH = re.compile(r"\\(?:text)?backslash")
_SIGNS = {"{": _OPEN, "}": _CLOSE} | dict.fromkeys(" ,;:>\\", " ") | dict.fromkeys("-/!@", "")


def to_text(source: str) -> str:
    """One line of plain text, from TeX that may also hold HTML."""
    if "}@" in source:  # Cleaning knows "{ida, bo}@example.org" by its braces.
        source = _MAILBOX_GROUP.sub(r"\\{\1\\}", source)
    # These searches together are many times faster than one pattern.
    has_markup = "\\" in source or "$" in source or "~" in source or "`" in source or "--" in source
    if not has_markup and not ("{" in source and ("_{" in source or "^{" in source)):
        return plain(_without_braces(source))
    source = _with_whole_paths(source)
    text = _decode(_DOUBLED.sub(r"\\", source) if "\\\\" in source else source)
    # Reference managers escape the TeX that a publisher left in a title, which is then there to decode again.
    if "\\" in source and _is_still_tex(text := _with_whole_paths(text)):
        text = _decode(text)
    text = text.replace(_BACKSLASH, "\\")
    return plain(_PROTECTED_WORD.sub(r"\1", text) if "{" in text else text)


def with_accents(text: str) -> str:
    """Clean text that is not TeX, less the accent commands that arXiv's records carry into every format."""
    return _STRAY_ACCENT.sub(lambda accent: to_text(accent[0]), text) if "\\" in text else text


def verbatim(source: str) -> str:
    """An address or identifier without the escapes that exporters add. Its %, ~ and -- mean themselves."""
    if "\\" in source:
        source = re.sub(r"\\url\b|\$(?=\\|[<>_])|(?<=[<>])\$|\\?backslash\$", "", source)
        source = _ESCAPE.sub(lambda escape: _ESCAPED.get(escape[0].strip("\\ "), ""), source)
    return _without_braces(source).strip()


def _with_whole_paths(source: str) -> str:
    """The folders of a Windows path are no commands. Read as such, they would run together and escape cleaning."""
    if (":\\" not in source and "\\\\" not in source) or _ESCAPED_BACKSLASH.search(source):
        return source
    return with_paths(source, lambda path: path.replace("\\", _BACKSLASH))


def _decode(source: str) -> str:
    text = _without_braces(_TEXT.sub(_replace, " ".join(source.split())))
    return text.replace(_OPEN, "{").replace(_CLOSE, "}")


def _is_still_tex(text: str) -> bool:
    return bool(_LEFTOVER.search(text)) or not all((symbol(name) or "").isascii() for name in _WORD.findall(text))


def _without_braces(text: str) -> str:
    return text.replace("{", "").replace("}", "")


def _disguised(text: str) -> str:
    return text.replace("{", _OPEN).replace("}", _CLOSE)


def _replace(token: re.Match[str]) -> str:
    def inner(group: str) -> str:
        return _without_braces(token.re.sub(_replace, token[group]))

    match token.lastgroup:
        case "letter" | "named":
            letter = token["letter"] or symbol(token["named"]) or token["named"]
            marks = "".join(ACCENTS[name] for name in reversed(_ACCENT_NAME.findall(token["accents"])))
            return unicodedata.normalize("NFC", {"ı": "i", "ȷ": "j"}.get(letter, letter) + marks)
        case "space":
            return _command(token)
        case "sign":
            return _SIGNS.get(token["sign"], token["sign"])
        case "ligature":
            return token[0] if token[0] == "''" and "``" not in token.string else _LIGATURES[token[0]]
        case "formula":
            return _formula(token)
        case "address" | "verbatim":
            return verbatim(token[token.lastgroup])
        case "barred":
            return _disguised(token["barred"])
        case "label":
            label, target = inner("label"), verbatim(token["target"])
            return label if label in target else f"{label} ({target})"
        case "quoted":
            return f"“{inner('quoted')}”"
        case "script":
            return script(inner("script"), token["level"] == "sub", "")
        case "index":
            return script(inner("index"), token["mark"] == "_", token["mark"])
        case "below":
            return "/".join(part if part.isalnum() else f"({part})" for part in (inner("above"), inner("below")))
        case "code":
            code = token["code"]
            return _disguised(chr(int(code.lstrip("\"'"), {'"': 16, "'": 8}.get(code[0], 10))))
        case _:
            return " " if re.match(r"\\hspace\*?\{0?\.?[1-9]", token[0]) else ""


def _command(token: re.Match[str]) -> str:
    name, text, end = token["word"], token.string, token.end()
    meaning = symbol(name)
    if meaning is None:
        has_argument = not token["space"] and text.startswith("{", end) and not text.startswith("{}", end)
        is_font = token["space"] and text.endswith("{", 0, token.start()) and name.endswith(_FONT_ENDINGS)
        return "" if is_font or (has_argument and "TeX" not in name) else name + token["space"]
    # TeX swallows the space after a command, but whoever writes "a \times b" or "\TeX is" means it.
    is_word = name.endswith("dots") or (len(meaning) > 1 and meaning.isascii())
    keeps_space = is_word or (name not in LETTERS and text.endswith(" ", 0, token.start()))
    return _disguised(meaning) + (token["space"] if keeps_space else "")


def _formula(token: re.Match[str]) -> str:
    source = token["dollars"] or token["round"] or token["ensured"]
    if token["dollars"] and _PRICES.fullmatch(source) and _PROSE.search(source):
        return token[0].replace("--", "–")
    if any(symbol(name) is None and name not in ACCENTS for name in _WORD.findall(source)):
        return _disguised(f"${source}$")
    return _MATH.sub(_replace, source.replace("~", " "))
