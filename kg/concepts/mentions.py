"""Finds known concepts in a work's title, keywords and abstract."""

from collections.abc import Iterator
from functools import lru_cache

from kg.concepts.terms import HYPHENS, Terms, look_up, tokens
from kg.model.records import PackedSubject, Record, unpack_subject


@lru_cache(1 << 16)
def is_concept(subject: PackedSubject) -> bool:
    return unpack_subject(subject).scheme == "wikidata"


def mentions(work: Record, terms: Terms) -> list[PackedSubject]:
    found = [*_scan(f"{work.title}: {work.subtitle}", terms, is_title=True), *_scan(work.abstract, terms)]
    for keyword in work.keywords:
        found += [whole] if (whole := look_up(terms.keywords, keyword.lower())) else _scan(keyword, terms)
    return sorted(set(found))


def _scan(text: str, terms: Terms, is_title: bool = False) -> Iterator[PackedSubject]:
    """From left to right, the longest term at each word."""
    words = tokens(text)
    # Among capitals, an acronym cannot be told from a word.
    case_tells = len(words) == 1 or not text.isupper()
    end = 0
    for start, word in enumerate(words):
        lower = word.lower()
        concept = None
        # A word keeps the hyphen before it, and so begins nothing: "non-linear regression" is no "linear regression".
        if lower in terms.beginnings and start >= end:
            phrase, stop = lower, start + 1
            while stop < len(words) and phrase in terms.beginnings:
                phrase, stop = f"{phrase} {words[stop].lstrip(HYPHENS).lower()}", stop + 1
                if longer := look_up(terms.phrases, phrase):
                    concept, end = longer, stop
        if start >= end:
            if (word != lower or not word.isalpha()) and case_tells:
                concept = look_up(terms.acronyms, word.lstrip(HYPHENS))
            if is_title and not concept:
                concept = look_up(terms.words, lower)
        if concept:
            yield concept
