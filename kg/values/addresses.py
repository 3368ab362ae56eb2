"""The parts of an address, and the words that show what a part is. The words are as `institution_key` shortens them."""

import re

_BODY_WORDS = """
    univ inst hosp coll acad ctr lab sch polytech clin fdn minist council agcy museum observ soc assoc hochschule
"""
_UNIT_WORDS = """
    dept dep department departement departamento dipartimento div division fac faculdade fakultat section unit unidad
    unite chair program programme lehrstuhl abteilung sch grad graduate
"""
_STREET_WORDS = """
    street st road rd ave avenue blvd boulevard dr drive parkway pkwy box str bldg building floor suite hall park pk
    campus way lane
"""
BODY_WORDS, UNIT_WORDS, STREET_WORDS = (frozenset(words.split()) for words in (_BODY_WORDS, _UNIT_WORDS, _STREET_WORDS))

_CONTACT_DETAILS = re.compile(r"#TAB#|(?:ISNI|GRID|ORCID|Tel|Fax|Phone|E-?mail|Electronic address)\.?:.*")
_FOOTNOTE_MARK = re.compile(r"^ *(?:[a-z]|\d\d?) +(?=[A-Z][a-z])")
_BETWEEN_PARTS = re.compile(r"[,:|](?! *(?i:inc|ltd|llc)\b)| [-–—/] ")
_REMARK = re.compile(r"[(\[]([^()\[\]]*)[)\]]")


def parts_of(address: str) -> list[str]:
    """What stands in brackets becomes a part of its own, after the one that it interrupts."""
    if ":" in address or "#" in address:
        address = _CONTACT_DETAILS.sub("", address)
    pieces = _BETWEEN_PARTS.split(_FOOTNOTE_MARK.sub("", address, 1))
    if "(" in address or "[" in address:
        pieces = [
            each for piece in pieces for each in (" ".join(_REMARK.sub(" ", piece).split()), *_REMARK.findall(piece))
        ]
    return [part for piece in pieces if (part := piece.strip(" .-*()[]"))]
