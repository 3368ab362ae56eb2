"""The one spelling in which a concept's name and a work's text are compared."""

import re

from kg.concepts.generic import FUNCTION_WORDS
from kg.concepts.word_cache import word_cache
from kg.values.stems import singular
from kg.values.text import fold

# A word, or a mark that no phrase runs across. An empty alternative is quicker than an optional group.
_tokens = re.compile(r"\w[\w+#]*+(?:['’]s\b|)|[.,;:()\[\]!?—]| - ").findall
# After these a hyphen is a matter of taste, and "non-linear regression" is no "linear regression".
_close_prefixes = re.compile(
    r"[-‐‑](?:(?<=\b.{1}[-‐‑])(?<=e.)|(?<=\b(?:co|re|de).)|(?<=\b(?:non|pre|sub|bio).)"
    r"|(?<=\b(?:anti|auto|meta|post|semi|nano|many).)|(?<=\b(?:multi|micro|macro|inter|intra|hyper|socio|super).))"
).sub
# A word that its spelling sets apart, such as CUDA, OpenMP, IoT or AI, without the "s" of a plural.
# Finding a capital first, and only then checking that it starts a word, is much quicker than the other way round.
acronyms = re.compile(r"([A-Z](?<!\w.)[a-z]*+(?:[A-Z0-9]\w*?[A-Za-z0-9]|[A-Z]))s?\b").findall
# Each pattern starts with the letters that it replaces, which lets the search skip all other letters.
_BRITISH = {
    r"s(?<=...[iy]s)(?=(?:ation|ations|ational|ed|er|ers|ing|e)$)": "z",
    r"u(?<=...ou)(?=r(?:s|al|ing|hood|ism)?$)": "",
    r"re$(?<=..[tb]re)": "er",
    r"ae(?:(?<=.ae)(?=..)|(?<=^ae)(?=t))": "e",
    r"oe(?:(?<=^oe)|(?<=rrhoe)|(?<=^foe))": "e",
    r"l(?<=..ell)(?=ing$|ed$)": "",
    r"me$(?<=gramme)": "",
    r"ue$(?<=logue)": "",
    r"ph(?<=sulph)": "f",
    r"e(?<=^age)(?=ing$)": "",
}
# The empty group after each pattern tells which of them has matched.
_ANY_BRITISH = re.compile("|".join(f"{pattern}()" for pattern in _BRITISH))
_AMERICAN = ("", *_BRITISH.values())


def words_of(text: str) -> list[str]:
    """In lower case, in the singular and in American spelling. The marks between phrases count as words."""
    text = text.lower()
    return list(map(plain_word, _tokens(_close_prefixes("", text))))


def term_of(name: str) -> str:
    return " ".join(words_of(name))


def initials(term: str) -> str:
    return "".join(word[0] for word in term.split() if word not in FUNCTION_WORDS).upper()


@word_cache
def plain_word(word: str) -> str:
    word = word.removesuffix("'s").removesuffix("’s")
    word = singular(word if word.isascii() else fold(word) or word)
    return _ANY_BRITISH.sub(lambda found: _AMERICAN[found.lastindex or 0], word)
