"""The terms by which a text can mention a concept, and where each kind of term can be trusted."""

import re
from collections.abc import Iterable

from kg.concepts import labels
from kg.concepts.disciplines import disciplines
from kg.concepts.generic import FUNCTION_WORDS, GENERIC_WORDS, is_technical
from kg.model.records import PackedSubject, unpack_subject

_MIN_ACRONYM_LETTERS = 3

# A word, with the hyphen that ties it to the one before; or a mark that no phrase runs across
tokens = re.compile(r"\w++[+#]*+|[-‐‑–]\w++|[^\w\s'’\"“”]").findall
HYPHENS = "-‐‑–"

_Index = dict[str, PackedSubject | None]  # nothing for a term with several senses


class Terms:
    def __init__(self, concepts: Iterable[PackedSubject]) -> None:
        self.acronyms: _Index = {}  # as spelled
        self.phrases: _Index = {}
        self.words: _Index = {}  # technical enough to be trusted in a title
        self.keywords: _Index = {}  # any word, trusted only as a whole keyword
        self.beginnings: set[str] = set()  # each phrase's first word, first two words, and so on
        ambiguous = []
        for concept in sorted(concepts):
            name, qualifier = labels.split(unpack_subject(concept).label)
            if not qualifier:
                self._add(name, concept)
            elif labels.abbreviates(qualifier, name):
                self._add(name, concept)
                self._add(qualifier, concept)
            else:
                ambiguous.append(name)
        for name in ambiguous:
            self._add(name, None)

    def _add(self, name: str, concept: PackedSubject | None) -> None:
        words = [word.lstrip(HYPHENS) or word for word in tokens(name.lower())]
        term = " ".join(words)
        if not words or words[0] in FUNCTION_WORDS or words[-1] in FUNCTION_WORDS:
            return
        # Generic words can still add up to the name of a field: "group theory".
        if GENERIC_WORDS.issuperset(words) and not (len(words) > 1 and disciplines(term)):
            return
        if len(words) > 1:
            _enter(self.phrases, term, concept)
            self.beginnings.update(" ".join(words[:count]) for count in range(1, len(words)))
        elif labels.is_acronym(name):
            if len(name) >= _MIN_ACRONYM_LETTERS:
                _enter(self.acronyms, name, concept)
        else:
            _enter(self.keywords, term, concept)
            if is_technical(term):
                _enter(self.words, term, concept)


def look_up(index: _Index, term: str) -> PackedSubject | None:
    """The term may be a plural."""
    if term in index or not term.endswith("s"):
        return index.get(term)
    return index.get(f"{term[:-3]}y" if term.endswith("ies") else term[:-1])


def _enter(index: _Index, term: str, concept: PackedSubject | None) -> None:
    known = index.setdefault(term, concept)
    if known is not concept and not (known and concept and unpack_subject(known).iri == unpack_subject(concept).iri):
        index[term] = None
