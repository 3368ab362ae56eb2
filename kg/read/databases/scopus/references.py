"""The references that a Scopus record cites, which it gives as one text."""

import re

from kg.values import identifiers
from kg.values.citations.authors import BARE_NAME, DOTTED_NAME

_YEAR = re.compile(r"\((?:1[5-9]|20)\d\d\)")
_DOTTED_NAME = re.compile(rf"{DOTTED_NAME}|[Ee]t al\.")
_BARE_NAME = re.compile(BARE_NAME)
_BARE_AUTHOR = re.compile(rf"(?:{BARE_NAME}|Et al\.)(?:,|$)")
_FIRST_AUTHOR = re.compile(rf"(?:{DOTTED_NAME}|{BARE_NAME})(?:,|$)")
_REFERENCE_START = re.compile(rf"{_FIRST_AUTHOR.pattern}|\(\d{{4}}\)|[A-Z][\w'-]+, [A-Z][\w. -]{{1,30}}, ")
_PLACE_AND_YEAR = re.compile(rf", (?:pp\. [^,]+|\d+), {_YEAR.pattern}$")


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
    if _YEAR.fullmatch(reference[-6:]):
        return False
    if not _YEAR.search(reference) and _is_amid_authors(reference, piece):
        return True
    if _REFERENCE_START.match(piece):
        return False
    # To join two references would lose one, so a doubtful piece stands by itself.
    if piece.startswith(("http", "www.")):
        return False
    if _YEAR.search(reference):
        return not _YEAR.search(piece) and (piece[0].islower() or len(piece) < 30)
    # An article seldom lacks an author, so one that seems to is the rest of a title.
    is_subtitle = _PLACE_AND_YEAR.search(piece) if _YEAR.fullmatch(piece[-6:]) else _YEAR.search(piece)
    return not piece[0].isupper() or bool(is_subtitle and "://" not in reference and _REFERENCE_START.match(reference))


def _is_amid_authors(reference: str, piece: str) -> bool:
    """Since 2026 Scopus puts semicolons between authors too."""
    before, _, last = reference.rpartition("; ")
    if _DOTTED_NAME.fullmatch(last):
        return True
    # "RStudio IDE" looks like "Calin GA", so a name with no full stops needs another beside it.
    return bool(_BARE_NAME.fullmatch(last) and (before or _BARE_AUTHOR.match(piece)))
