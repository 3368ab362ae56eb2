"""How a decision names an organisation, a venue or a cited work: by a spelling, an IRI or an identifier."""

import re
from collections import defaultdict

from kg.model.corrections import SpelledKind, SpellingCorrection, ThingName, Verdict
from kg.model.iris import HASH_LENGTH
from kg.query.display import expand
from kg.resolve.schema import WANTED, Wanted
from kg.resolve.spill.tables import Tables
from kg.review.decisions_file import SIDES, SheetRow
from kg.values import identifiers

SPELLING_NAME = "kind || ':' || text"  # how a row of `spellings` is named to the user

_KINDS = "|".join(SpelledKind)
_PREFIXED = re.compile(rf"({_KINDS}|organisation):\s*(.+)", re.I)
_MINTED = re.compile(rf"\S*({_KINDS}|series)/[0-9a-f]{{{HASH_LENGTH}}}")
_KINDS_BY_OTHER_WORDS = {"organisation": SpelledKind.ORGANIZATION, "series": SpelledKind.VENUE}
# The beginnings of identifiers that only one kind of thing has
_KINDS_BY_SCHEME = {
    "https://ror.org/": SpelledKind.ORGANIZATION,
    **{identifiers.OPENALEX_BASE + letter: SpelledKind.ORGANIZATION for letter in "IFP"},
    identifiers.OPENALEX_BASE + "S": SpelledKind.VENUE,
    "issn:": SpelledKind.VENUE,
    "isbn:": SpelledKind.VENUE,
}


def kind_named(row: SheetRow) -> SpelledKind | None:
    """None for a row about records or people. One side is enough to tell."""
    if row.is_about_a_person() or row.verdict not in (Verdict.SAME, Verdict.DIFFERENT):
        return None
    return _kind(row["left"]) or _kind(row["right"])


def spelling_corrections(rows: list[SheetRow], tables: Tables) -> list[SpellingCorrection]:
    """The rows that are about records or people are passed over."""
    corrections = [
        SpellingCorrection(number, row.verdict, kind, *(_name(row[side]) for side in SIDES))
        for number, row in enumerate(rows)
        if (kind := kind_named(row))
    ]
    if names := [name for each in corrections for name in (each.one, each.other)]:
        tables.fill(WANTED, [Wanted(iri) for name in names for iri in name.identifiers])
        earlier = defaultdict(list)
        for iri, text in tables.rows("SELECT iri, text FROM earlier_spellings WHERE iri IN (FROM wanted) ORDER BY ALL"):
            earlier[iri].append(text)
        for name in names:
            name.earlier_spellings = [text for iri in name.identifiers for text in earlier[iri]]
    return corrections


def without_kind(name: str) -> tuple[SpelledKind | None, str]:
    """Takes "venue:Phys Rev Lett" apart. A name that begins with no kind stays whole."""
    return (_kind_called(found[1]), found[2]) if (found := _PREFIXED.fullmatch(name)) else (None, name)


def _kind_called(word: str) -> SpelledKind:
    return _KINDS_BY_OTHER_WORDS.get(word.lower()) or SpelledKind(word.lower())


def _kind(cell: str) -> SpelledKind | None:
    if found := _PREFIXED.fullmatch(cell) or _MINTED.fullmatch(cell):
        return _kind_called(found[1])
    # Without its scheme, an identifier could be a citation key.
    iri = expand(cell)
    return next((kind for scheme, kind in _KINDS_BY_SCHEME.items() if iri.startswith(scheme)), None)


def _name(cell: str) -> ThingName:
    _, text = without_kind(cell)
    iri = expand(text)
    doi = identifiers.doi(iri)
    forms = [doi and identifiers.doi_iri(doi), identifiers.ror(iri), identifiers.openalex(iri), iri]
    # A reference may hold digits that look like either of these.
    if " " not in text:
        forms += [f"issn:{each}" for each in identifiers.issns(text)]
        forms += [f"isbn:{each}" for each in identifiers.isbns(text)]
    return ThingName(text, list(dict.fromkeys(filter(None, forms))), [])
