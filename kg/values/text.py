"""Plain text: one line of NFC Unicode without markup, and the folded form that comparisons use."""

import html.entities
import re
import unicodedata

from kg.values.scripts import MATHML_SCRIPTS, script_after

TYPOGRAPHIC_DASHES = "\u2010-\u2015\u2212"  # for a character class in a pattern: hyphens, dashes and the minus sign

# Controls, lone surrogates, non-characters, soft hyphens and zero-width spaces. Joiners stay: scripts need them.
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\ud800-\udfff\ufeff\ufffe\uffff]")
_ENTITY = re.compile(r"&(?:amp;){0,3}(#\d{1,7}|#[xX][\da-fA-F]{1,6}|[A-Za-z]\w{1,31});")
_TAG = re.compile(
    r"""<(/?)([A-Za-z][\w.-]*+(?::[A-Za-z][\w.-]*+)?)((?:\s++[\w:.-]++\s*+=\s*+(?:"[^"<]*+"|'[^'<]*+'|[^\s<>]++))*+)\s*+(/?)>"""
)
# MathML and JATS repeat a formula as TeX source inside these.
_REPEATED_FORMULA = re.compile(r"<((?:mml:)?annotation)\b[^<>]*+>[^<]*+</\1>|<!--[^<>]*?-->")
# Scopus writes <inf> for a subscript, and Springer spells the names out.
_SCRIPT = re.compile(
    r"<((?:\w+:)?(sup|sub|inf)(?:(?:er)?script)?)(?: [^<>]*+)?>((?:(?!</?\1[ >]).){0,300}+)</\1>", re.I | re.S
)
_SCRIPT_LEVELS = 2
_CDATA = re.compile(r"<!\[CDATA\[|\]\]>")
_BLOCK_NAMES = """
    abstract abstracttext br dd div dt h1 h2 h3 h4 h5 h6 hr li list list-item ol p para sec td th title tr ul
"""
_BLOCK_TAGS = frozenset(_BLOCK_NAMES.split())
# Italics of three letters or fewer are often part of a word, as in "<i>Eco</i>RI" and "<i>p</i>H".
_ITALIC_WORDS = re.compile(r"<((?:jats:)?(?:i|em|italic))>([A-Za-z][^<>]{3,200}+)</\1>", re.I)
_WORD_BEFORE = re.compile(r"(?:[A-Za-z][a-z]|\b[Aa]|[A-Z]{2}|[a-z][,;:])\Z")
_WORD_AFTER = re.compile(r"[A-Za-z][a-z]|[A-Z][A-Z\d]")
_NOT_ALPHANUMERIC = re.compile(r"[^\x00-\x7f\w]")
# Accents, the optional vowel points of Hebrew and Arabic, and variation selectors. The Cyrillic й, ў and ї are letters.
_ACCENTS = re.compile(
    "[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u064b-\u065f\u0670\ufe00-\ufe0f](?<![иу]\u0306)(?<!і\u0308)"
)
_LETTERS_WITHOUT_DECOMPOSITION = {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "ı": "i"}
_SPECIAL_LETTER = re.compile(f"[{''.join(_LETTERS_WITHOUT_DECOMPOSITION)}]")
_FOLD_ASCII = bytes(code if code > 127 or chr(code).isalnum() else 32 for code in range(256)).lower()
_NOT_LETTERS = bytes(code for code in range(128) if not chr(code).isalnum())


def clean(text: str | None) -> str:
    """One line of NFC text. What looks like markup stays."""
    if not text:
        return ""
    if not text.isprintable():
        text = " ".join(_UNPRINTABLE.sub("", text).split())
    elif "  " in text:
        text = " ".join(text.split())
    return text.strip() if text.isascii() else unicodedata.normalize("NFC", text.strip())


def plain(text: str | None) -> str:
    """Clean text without HTML, JATS or MathML tags and entities. The tags' text stays, and so does `x<y`."""
    if not text:
        return ""
    if "&" not in text and "<" not in text and text.isascii() and text.isprintable() and "  " not in text:
        return text.strip()
    if "&" in text:
        text = _ENTITY.sub(_character, text)
    if "<" in text:
        text = _without_tags(text)
    return clean(text)


def fold(text: str) -> str:
    """Lower-case words without accents or punctuation, for comparing."""
    if text.isascii():
        return " ".join(text.encode().translate(_FOLD_ASCII).decode().split())
    text = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())
    if text.isascii():
        return fold(text)
    text = _SPECIAL_LETTER.sub(lambda letter: _LETTERS_WITHOUT_DECOMPOSITION[letter[0]], text)
    # The table takes out plain punctuation, which leaves the slower pattern little to do.
    encoded = unicodedata.normalize("NFC", text).encode(errors="replace").translate(_FOLD_ASCII)
    return " ".join(_NOT_ALPHANUMERIC.sub(_mark_or_space, encoded.decode()).split())


def squash(text: str) -> str:
    """The folded text without its spaces."""
    return (
        text.encode().translate(_FOLD_ASCII, _NOT_LETTERS).decode() if text.isascii() else fold(text).replace(" ", "")
    )


def _mark_or_space(found: re.Match[str]) -> str:
    """Punctuation becomes a space. A combining mark stays, since the vowel signs of Hindi and Thai are such marks."""
    return found[0] if unicodedata.category(found[0]).startswith("M") else " "


def _character(entity: re.Match[str]) -> str:
    # html.unescape alone would also read the "&not" of an unknown "&notice;".
    name = entity[1]
    if name[0] == "#":
        return html.unescape(f"&{name};")
    # ACM's title case reaches into entities: "&Amp;", "&Ndash;".
    return html.entities.html5.get(f"{name};") or html.entities.html5.get(f"{name.lower()};", entity[0])


def _set_apart(italics: re.Match[str]) -> str:
    """Some publishers lose the spaces around italics: "Growth of<i>Salix</i>on slate"."""
    text, words, (start, end) = italics.string, italics[2], italics.span()
    joins_before = bool(_WORD_BEFORE.search(text, max(0, start - 2), start))
    joins_after = bool(_WORD_AFTER.match(text, end))
    # One word in lower case that is joined on one side only is part of a longer one: "<i>trans</i>fection".
    if words.isalpha() and words.islower() and not (joins_before and joins_after):
        return italics[0]
    return f"{' ' * joins_before}{italics[0]}{' ' * joins_after}"


def _small_characters(script: re.Match[str]) -> str:
    base = _TAG.sub("", script.string[max(0, script.start() - 100) : script.start()])
    return script_after(base, _TAG.sub("", script[3]), below=script[2].lower() != "sup")


def _mathml_scripts_as_html(text: str) -> str:
    """MathML marks a script only by its place: it is the second child of <msup>."""
    parents: list[list[str]] = []  # for each open element, the HTML tags that its further children get
    closings: list[str] = []

    def marked(tag: re.Match[str]) -> str:
        if tag[1]:
            del parents[-1:]
            return tag[0] + (closings.pop() if closings else "")
        html_tag = parents[-1].pop(0) if parents and parents[-1] else ""
        if tag[4]:
            return tag[0]
        scripts = MATHML_SCRIPTS.get(tag[2].rpartition(":")[2], ())
        parents.append(["", *("sub" if below else "sup" for below in scripts)])
        closings.append(html_tag and f"</{html_tag}>")
        return (html_tag and f"<{html_tag}>") + tag[0]

    return _TAG.sub(marked, text)


def _without_tags(text: str) -> str:
    if "<![CDATA[" in text:
        text = _CDATA.sub("", text)
    text = _REPEATED_FORMULA.sub("", text)
    text = _ITALIC_WORDS.sub(_set_apart, text)
    if "msu" in text:
        text = _mathml_scripts_as_html(text)
    for _ in range(_SCRIPT_LEVELS):  # from the innermost
        text = _SCRIPT.sub(_small_characters, text)
    closed = {tag[2].lower() for tag in _TAG.finditer(text) if tag[1]}

    def replace(tag: re.Match[str]) -> str:
        name = tag[2].lower()
        # An opening tag that nothing closes is text, as in "List<T>" or the mean "<p>".
        is_markup = name in closed or tag[3] or tag[4] or ":" in name or name == "br" or (name, tag.start()) == ("p", 0)
        if not is_markup:
            return tag[0]
        return " " if name.rpartition(":")[2] in _BLOCK_TAGS else ""

    return _TAG.sub(replace, text)
