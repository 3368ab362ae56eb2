"""What TeX's commands stand for."""

import re
from functools import cache

ACCENTS = {
    name: mark
    for names, mark in [
        ("` grave", "\u0300"),
        ("' acute", "\u0301"),
        ("^ hat", "\u0302"),
        ("~ tilde", "\u0303"),
        ("= bar overline", "\u0304"),
        ("u breve", "\u0306"),
        (". dot", "\u0307"),
        ('" ddot', "\u0308"),
        ("r", "\u030a"),
        ("H", "\u030b"),
        ("v check", "\u030c"),
        ("d", "\u0323"),
        ("c", "\u0327"),
        ("k", "\u0328"),
        ("b", "\u0331"),
        ("t", "\u0361"),
        ("vec", "\u20d7"),
    ]
    for name in names.split()
}
LETTERS = dict(
    zip(
        "aa AA ae AE dh DH dj DJ i j l L ng NG o O oe OE ss th TH".split(),
        "åÅæÆðÐđĐıȷłŁŋŊøØœŒßþÞ",
        strict=True,
    )
)
_STYLES = """
    bf bfseries big Big bigl bigr bm boldmath boldsymbol cal cyr cyrchar displaystyle em emph ensuremath footnotesize
    frac hbox hfil huge it itshape large Large left limits llap lowercase mathbb mathbf mathcal mathfrak mathit mathop
    mathrm mathscr mathsf mathtt mbox nobreak nolimits normalfont normalsize operatorname protect relax right rlap rm
    rmfamily sc scriptsize scriptstyle scshape sf sffamily sl slshape small smash smc SMC ssf string text textbf textit
    textnormal textrm textsc textsf textsl textstyle texttt textup tiny tt ttfamily unskip uppercase upshape xspace
    allowbreak
"""
_SYMBOLS = {
    **LETTERS,
    **dict.fromkeys(_STYLES.split(), ""),
    **dict.fromkeys("break enspace linebreak newblock newline par qquad quad space thinspace".split(), " "),
    **{name: name for name in "cos dim exp lim ln log max min mod sin tan TeX LaTeX".split()},
    **{"Dash": "—", "dash": "–", "hyphen": "-", "slash": "/", "bs": "\\", "backslash": "\\", "lbrace": "{"},
    **{"rbrace": "}", "lt": "<", "gt": ">", "sqrt": "√", "prime": "′", "textquotesingle": "'", "textquotedbl": '"'},
    **{"textasciitilde": "~", "textasciicircum": "^", "textmu": "μ", "LaTeXe": "LaTeX2ε", "MF": "METAFONT"},
    **{"MP": "MetaPost", "PS": "PostScript", "TUB": "TUGboat"},
    # The AAS journals' commands, which ADS leaves in titles.
    **{"deg": "°", "degr": "°", "arcmin": "′", "arcsec": "″", "micron": "μm", "sun": "☉", "earth": "⊕"},
}


def symbol(name: str) -> str | None:
    """The text of a command, "" for one that only sets a style, or None for one that is not known."""
    return _SYMBOLS[name] if name in _SYMBOLS else _rarer_symbols().get(name)


@cache
def _rarer_symbols() -> dict[str, str]:
    # Only pylatexenc's tables are used: its converter is slow, and drops what it does not know.
    from pylatexenc.latex2text import get_default_latex_context_db
    from pylatexenc.latexencode import get_builtin_uni2latex_dict

    symbols = {}
    for code, source in sorted(get_builtin_uni2latex_dict().items(), reverse=True):
        if command := re.fullmatch(r"(?:\\ensuremath)?\{?\\([a-zA-Z]+)\}?", source):
            symbols[command[1]] = chr(code)
    for macro in get_default_latex_context_db().iter_macro_specs():
        if isinstance(macro.simplify_repl, str) and len(macro.simplify_repl) == 1:
            symbols[macro.macroname] = macro.simplify_repl
    return symbols
