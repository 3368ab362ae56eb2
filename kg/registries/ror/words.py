"""The numbers under which the index files names.

Each word has a code, which its abbreviations and translations share, and a name's code is the sum of its words' codes.
So the order of the words does not matter, and a name with one word more or less costs one addition to look up.
A change here needs the index to be packed again.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from hashlib import blake2b
from zlib import crc32

from msgspec import Struct

from kg.values.institution_names import LEFT_OUT, LEGAL_FORMS, listed_words, shortened
from kg.values.text import fold

# The usual words of organisations' names in other languages, and as authors shorten them
_TRANSLATIONS = """
    univ:uni,universitario,universitaria,universitaire,universitair,uniwersytet,univerzita,univerzitet,universiteti
    univ:univerza,yliopisto,egyetem,universitatii inst:istituto,instytut,instituut,institutul,institution,ist
    natl:nacl,nazionale,nazl,nat,nationaal,nationales
    tech:technol,tecn,tecnol,techn,technischen,teknik,teknol,tehn,tecnicas,teknologi,technologique
    polytech:politecn,politehn,politehnica,politechnika
    hosp:hopital,hopitaux,hop,ospedale,osped,krankenhaus,klinikum,ziekenhuis,hospitalier,spital,sjukhus,hastanesi
    ctr:zentrum,centrum,centers,centres,cntr fdn:fundacion,fundacao,fondazione,fondation,stiftung,found
    res:recherche,recherches,rech,invest,ricerca,ricerche,pesquisa,pesquisas sci:ciencia,ciencias,cient,scienze
    agr:agric,agricola agcy:agence,agencia,agenzia med:medecine,medica,medico,medizin,medisch,medyczny
    clin:klinik,clinico,kliniken acad:akademie,akad,akademia engn:eng,engg,engrg,ingenieria,engenharia
    state:estadual,estado,estatal lab:laboratorium,laboratori,laboratoires sch:ecole,escuela,escola,scuola
    hlth:salud,saude,sante coll:colegio phys:fis,fisica,physique,physik
    catholic:catolica,cattolica,catholique,katholieke st:sankt gen:geral,generale
    univ+hosp:universitatsklinikum,universitaetsklinikum,universitatsklinik,universitatsspital,uniklinik,uniklinikum
    south:s north:n west:w southern:so northern:no southwest:sw southeast:se northwest:nw northeast:ne island:isl
    univ+med:universitatsmedizin united+state:us,usa tech+univ:tu ctr+hosp+univ:chu
"""
_MEANINGS = {word: meaning.split("+") for meaning, word in listed_words(_TRANSLATIONS)}
_ARTICLES = frozenset(["am", "d", "das", "dei", "delle", "die", "dos", "e", "el", "en", "i", "im", "l", "le", "les"])
_OTHER_LEGAL_FORMS = frozenset(["ab", "kg", "kk", "nv", "pte", "pty", "pvt", "sa", "sarl", "spa", "srl"])
_UNCODED = LEFT_OUT | LEGAL_FORMS | _ARTICLES | _OTHER_LEGAL_FORMS
_STEM_LETTERS = 7  # Endings differ by language and number, and databases cut them off.
_CODE_BYTES = 5
_MARKS = 251  # a prime that fits in a byte

# Exports lose the space after a footnote's number, and that between two lines: "1Bay Medical CenterNetherlands".
_WORD_BREAK = re.compile(
    r"[^\w'’.*]|_|(?<=[a-z]{3})(?=[A-Z]|\d{3})|(?<=\d)(?=[A-Z][a-z]{2})|(?<=\w\w)\.|\.(?=\w\w)|(?<=\b[dlDL])['’]"
)
_MARKS_IN_A_WORD = re.compile(r"['’.*]")
# No word is misspelled, or inflected, in more ways.
_UNIVERSITY = re.compile(r"un[iv]{1,3}\w{1,4}(?:it|ty|ti)\w{0,4}")
_SPELLED_UMLAUT = re.compile(r"(?<=[aou])e")


class Word(Struct, eq=False, gc=False):
    """Words come from a cache, so they are compared by identity, which is faster."""

    written: str
    key: str  # folded and abbreviated, and in English if it is a usual word of names
    code: int  # 0 for a word that names may have or lack, such as "of" and "Ltd"
    spelling: int  # tells apart the words that share a code
    is_number: bool  # It has a digit, as postcodes do.

    @property
    def is_legal_form(self) -> bool:
        return self.key in LEGAL_FORMS or self.key in _OTHER_LEGAL_FORMS


def words_in(text: str) -> list[Word]:
    return [word for token in text.split() for word in token_words(token)]


def name_code(name: str) -> int:
    return sum([word.code for word in words_in(name)])


def marks_of(words: Sequence[Word]) -> tuple[int, int, int]:
    """A byte each for a name's first word, its order and its spelling. They tell apart the names with one code."""
    order = spelling = 0
    for word in words:
        order, spelling = order * 3 + word.code, spelling + word.spelling
    return words[0].code % _MARKS, order % _MARKS, spelling % _MARKS


@lru_cache(1 << 17)
def token_words(token: str) -> tuple[Word, ...]:
    """The words in a text without spaces."""
    if token.isascii() and (token.isdigit() or (token.isalpha() and token[1:].islower())):
        return (_word(token, token.lower()),)
    pieces = [_MARKS_IN_A_WORD.sub("", piece) for piece in _WORD_BREAK.split(token)]
    return tuple([_word(piece, folded) for piece in pieces for folded in fold(piece).split()])


def _word(written: str, folded: str) -> Word:
    short = shortened(folded)
    if short in _UNCODED:
        return Word(written, short, 0, 0, False)
    meanings = _MEANINGS.get(short) or (["univ"] if _UNIVERSITY.fullmatch(short) else [short])
    is_number = not short.isalpha() and any(map(str.isdigit, short))
    code = _hash(short.lstrip("0")) if is_number else sum([_hash(_stem(meaning)) for meaning in meanings])
    return Word(written, meanings[-1], code, crc32(short.lstrip("0").encode()), is_number)


def _stem(word: str) -> str:
    if len(word) <= 4:
        return word
    return _SPELLED_UMLAUT.sub("", word.removesuffix("s"))[:_STEM_LETTERS]


def _hash(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(), digest_size=_CODE_BYTES).digest())
