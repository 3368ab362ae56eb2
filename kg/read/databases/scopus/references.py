"""The references that a Scopus record cites, which it gives as one text."""

import re

from kg.values import identifiers

_YEAR = re.compile(r"\((?:1[5-9]|20)\d\d\)")
_SHORT_NAME = r"[^,;()]{1,40}?,? (?:[^\W\d_a-z][a-z]?\.[ -]?)++"
_ONLY_A_NAME = re.compile(_SHORT_NAME)
_REFERENCE_START = re.compile(rf"{_SHORT_NAME}(?:,|$)|\(\d{{4}}\)|[A-Z][\w'-]+, [A-Z][\w. -]{{1,30}}, ")


def citations(text: str) -> tuple[str, ...]:
    """The cited references. The semicolon between them also stands within titles, and at times between authors."""
    references: list[str] = []
    for piece in filter(None, map(str.strip, text.split("; "))):
        if references and _continues(references[-1], piece):
            references[-1] += f"; {piece}"
        else:
            references.append(piece)
    return tuple(reference for reference in references if reference != "undefined")


def further_works(references: list[str]) -> str:
    """In physics one reference may cite several works. It stands for the first, and these are the others with a DOI."""
    several = (identifiers.dois_in(reference) for reference in references if reference.count("10.") > 1)
    # The first DOI may stand again in an address that goes on after it.
    return " ".join(identifiers.doi_iri(doi) for dois in several for doi in dois if not doi.startswith(dois[0]))


def _continues(reference: str, piece: str) -> bool:
    if len(reference) > 5000:
        return False
    if _ONLY_A_NAME.fullmatch(reference.rpartition("; ")[2]) and not _YEAR.search(reference):
        return True
    if _REFERENCE_START.match(piece) or _YEAR.fullmatch(reference[-6:]):
        return False
    # To join two references would lose one, so a doubtful piece stands by itself.
    if piece.startswith(("http", "www.")):
        return False
    if _YEAR.search(reference):
        return not _YEAR.search(piece) and (piece[0].islower() or len(piece) < 30)
    is_subtitle = _YEAR.search(piece) and not _YEAR.fullmatch(piece[-6:]) and "://" not in reference
    return not piece[0].isupper() or bool(is_subtitle and _REFERENCE_START.match(reference))
