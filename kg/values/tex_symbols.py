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
_LETTER_NAMES = "aa AA ae AE dh DH dj DJ i j l L ng NG o O oe OE ss th TH"
LETTERS = dict(zip(_LETTER_NAMES.split(), "åÅæÆðÐđĐıȷłŁŋŊøØœŒßþÞ", strict=True))
_STYLES = """
    bf bfseries big Big bigl bigr bm boldmath boldsymbol cal cyr cyrchar displaystyle em emph ensuremath footnotesize
    frac hbox hfil huge it itshape large Large left limits llap lowercase mathbb mathbf mathcal mathfrak mathit mathop
    mathrm mathscr mathsf mathtt mbox nobreak nolimits normalfont normalsize operatorname protect relax right rlap rm
    rmfamily sc scriptsize scriptstyle scshape sf sffamily sl slshape small smash smc SMC ssf string text textbf textit
    textnormal textrm textsc textsf textsl textstyle texttt textup tiny tt ttfamily unskip uppercase upshape xspace
    allowbreak nobreakdash
"""
_SPACES = "break enspace linebreak newblock newline par qquad quad space thinspace"
_WORDS = "cos dim exp lim ln log max min mod sin tan TeX LaTeX"
# With LaTeX's commands stand those of TUGboat and of the AAS journals, which ADS leaves in titles.
_SIGNS = r"""
    textless=< textgreater=> textbar=| textunderscore=_ textbraceleft={ textbraceright=} textquotesingle='
    textquotedbl=" textasciitilde=~ textasciicircum=^ textperiodcentered=· textminus=− textmu=μ backslash=\ lbrace={
    rbrace=} lbrack=[ rbrack=] lt=< gt=> ne=≠ sqrt=√ prime=′ hbar=ℏ S=§ P=¶ pounds=£ euro=€ copyright=© ddag=‡ lq=‘ rq=’
    glqq=„ grqq=“ glq=‚ grq=‘ flqq=« frqq=» guillemetleft=« guillemetright=» cprime=ʹ colon=: slash=/ LaTeXe=LaTeX2ε
    Dash=— dash=– ndash=– mdash=— hyphen=- bs=\ MF=METAFONT MP=MetaPost PS=PostScript TUB=TUGboat
    deg=° degr=° degree=° arcmin=′ arcsec=″ farcs=.″ micron=μm sun=☉ earth=⊕
    textendash=– textemdash=— textquoteleft=‘ textquoteright=’ textregistered=® texttrademark=™
"""
_SYMBOLS = (
    LETTERS
    | dict.fromkeys(_STYLES.split(), "")
    | dict.fromkeys(_SPACES.split(), " ")
    | {word: word for word in _WORDS.split()}
    | dict(pair.split("=") for pair in _SIGNS.split())
)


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
    for name, letter in list(symbols.items()):
        if "Α" <= letter <= "ϵ":  # textgreek and upgreek: \textalpha, \upmu
            symbols |= {f"text{name}": letter, f"up{name}": letter}
    return symbols
