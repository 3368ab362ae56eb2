"""The key under which all spellings of an institution's name meet."""

import re
from functools import lru_cache

from kg.values.text import fold
from kg.values.words import SMALL_WORDS

# Web of Science's abbreviations. Each stands for itself followed by one of its endings.
_ENDINGS = """
    acad:em(?:y|ie|ia) adm:inistration adv:anced aeronaut:ic(?:s|al) aerosp:ace agr:icultur(?:e|al) amer:ican?
    anim:al appl:ied assoc:iations? astron:om(?:y|ical) astrophys:ic(?:s|al) atmospher:ic biol:og(?:y|ical)
    biomed:ic(?:al|ine) biotechnol:ogy calif:ornia canc:er cent:ral chem:i(?:cal|stry) cient:ific[ao]s?
    clin:i(?:cs?|cal|que|ca) co:mpany coll:ege commun:ications? comp:ut(?:ers?|ing) corp:oration def:en[cs]e
    dev:elopment dis:eases? econ:om(?:ics?|y) educ:ation(?:al)? elect:r(?:onics?|ic|ical)
    environm:ent(?:al)? fac:ult(?:y|e|ad|ade) fed:eral[e]? gen:eral geol:og(?:y|ical) geosci:ences?
    hosp:itals? ind:ustr(?:y|ial) informat:i(?:on|cs) innovat:ion inst:itut(?:e|es|et|o)? int:ernational
    invest:igaci(?:on|ones) lab:(?:s|orator(?:y|ies|io)|oratoire) math:ematic(?:s|al) mech:anic(?:s|al)
    med:i(?:cal|cine|cina|zinische) mem:orial meteorol:og(?:y|ical) minist:(?:ry|erio|ere) mol:ecular
    nat:ur(?:e|al) nucl:ear observ:atory oceanog:raph(?:y|ic) org:ani[sz]ation penn:sylvania petr:oleum
    pharmaceut:icals? phys:ic(?:s|al) politecn:ic[ao] polytech:ni(?:c|cal|que) publ:ic radiat:ion res:earch
    sci:en(?:ces?|tific) serv:ices? soc:i(?:ety|al) stat:istic(?:s|al) syst:ems? tech:ni(?:cal|sche|que)
    technol:og(?:y|ies|ical|ie) tecn:ic[ao] tecnol:ogi(?:a|co|ca) telecommun:ications? transportat:ion
    trop:ical univ:ersi(?:ty|ties|te|tat|taet|ta|dad|dade|teit|tet|tetet|tatea|tas|ti|tesi) vet:erinary
"""
_PAIRS = [each.split(":", 1) for each in _ENDINGS.split()]
_ABBREVIATED = "|".join(f"(?P<{short}>{short}{endings})" for short, endings in _PAIRS)
_CONTRACTIONS = {
    "agency": "agcy",
    "center": "ctr",
    "centre": "ctr",
    "centro": "ctr",
    "department": "dept",
    "engineering": "engn",
    "foundation": "fdn",
    "government": "govt",
    "group": "grp",
    "health": "hlth",
    "mount": "mt",
    "nacional": "nacl",
    "national": "natl",
    "nationale": "natl",
    "saint": "st",
    "school": "sch",
}
_LEFT_OUT = SMALL_WORDS - {"a"} | {"at", "da", "degli", "del", "della", "do", "studi", "zu", "y"}
_LEGAL_FORMS = frozenset(["ag", "bv", "co", "corp", "gmbh", "inc", "incorporated", "limited", "llc", "ltd", "plc"])
# Universities that databases write by their initials, or by another name for their campus
_SAME = {
    "mit": "massachusetts inst technol",
    "caltech": "calif inst technol",
    "nyu": "new york univ",
    "ucl": "univ coll london",
    "ucla": "univ calif los angeles",
    "univ calif jolla": "univ calif san diego",
    "univ maryland coll park": "univ maryland",
    "univ illinois urbana": "univ illinois urbana champaign",
    "univ illinois champaign": "univ illinois urbana champaign",
}


@lru_cache(1 << 16)
def institution_key(name: str) -> str:
    """The same for "Natl Univ Singapore" and "National University of Singapore".

    The words keep their order, because Washington University is not the University of Washington.
    """
    # OpenAlex puts a company's country in brackets, and authors an acronym.
    words = fold(re.sub(r"['’]|\([^()]*\)$", "", name)).split()
    words = [_shortened(word) for word in words if word not in _LEFT_OUT]
    while len(words) > 1 and words[-1] in _LEGAL_FORMS:
        words.pop()
    key = re.sub("^uc (?=berkeley|davis|irvine|merced|riverside|san)", "univ calif ", " ".join(words))
    return _SAME.get(key, key)


@lru_cache(1 << 16)
def _shortened(word: str) -> str:
    found = re.fullmatch(_ABBREVIATED, word)
    return found.lastgroup or word if found else _CONTRACTIONS.get(word, word)
