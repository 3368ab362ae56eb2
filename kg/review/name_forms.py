"""What kind of thing a cell of a decision names, which its form alone tells."""

import re
from functools import lru_cache

from kg.model.corrections import SpelledKind
from kg.model.iris import HASH_LENGTH, SCOPUS_AUTHOR
from kg.query.display import expand
from kg.values import identifiers

WORK, PERSON = "work", "person"  # the kinds that are no `SpelledKind`
SPELLING_NAME = "kind || ':' || text"  # how a row of `spellings` is named to the user

KINDS = (WORK, PERSON, *SpelledKind)
# The words by which a user or a minted IRI calls a kind
KINDS_BY_WORD = {kind: kind for kind in KINDS} | {
    **dict.fromkeys(("organisation", "funder"), SpelledKind.ORGANIZATION),
    **dict.fromkeys(("journal", "series"), SpelledKind.VENUE),
}

_MINTED = re.compile(rf"\S*?({'|'.join(KINDS_BY_WORD)})/([0-9a-f]{{{HASH_LENGTH}}})")
# The beginnings of identifiers that only one kind of thing has
_KINDS_BY_SCHEME = {
    identifiers.ORCID_BASE: PERSON,
    identifiers.OPENALEX_BASE + "A": PERSON,
    SCOPUS_AUTHOR: PERSON,
    identifiers.ROR_BASE: SpelledKind.ORGANIZATION,
    **{identifiers.OPENALEX_BASE + letter: SpelledKind.ORGANIZATION for letter in "IFP"},
    identifiers.OPENALEX_BASE + "S": SpelledKind.VENUE,
    "issn:": SpelledKind.VENUE,
    "isbn:": SpelledKind.VENUE,
}


@lru_cache(1 << 15)
def kind_of(cell: str) -> str:
    """A cell that is in no other form names a record, or a work by one of its identifiers."""
    if kind := without_kind(cell)[0]:
        return kind
    iri = as_iri(cell)
    if minted := _MINTED.fullmatch(iri):
        return KINDS_BY_WORD[minted[1]]
    return next((kind for scheme, kind in _KINDS_BY_SCHEME.items() if iri.lower().startswith(scheme.lower())), WORK)


def without_kind(cell: str) -> tuple[SpelledKind | None, str]:
    """Takes "venue:Phys Rev Lett" apart. A name that begins with no kind stays whole."""
    word, _, text = cell.partition(":")
    kind = KINDS_BY_WORD.get(word.lower())
    return (kind, text.strip()) if isinstance(kind, SpelledKind) and text else (None, cell)


@lru_cache(1 << 15)
def as_iri(cell: str) -> str:
    """The IRI that the cell gives in any usual form, or else the cell itself."""
    text = expand(cell.removeprefix("<").removesuffix(">"))
    if doi := identifiers.doi(text):
        return identifiers.doi_iri(doi)
    if orcid := identifiers.orcid(text):
        return identifiers.ORCID_BASE + orcid
    # Without its address, a short id such as "A12" could be a citation key.
    is_plain = "/" in text or len(text) > len("W1234567")
    return (is_plain and (identifiers.ror(text) or identifiers.openalex(text) or identifiers.dblp(text))) or text


def minted_hash(iri: str) -> str:
    """It names the same thing under every base."""
    return minted[2] if (minted := _MINTED.fullmatch(iri)) else ""
