"""Finds the vocabulary's concepts in a work's title, keywords and abstract, in the sense that the record supports."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain, compress, count, pairwise
from operator import contains

from kg.concepts import vocabulary
from kg.concepts.disciplines import disciplines, disciplines_of_venue_name, main_disciplines
from kg.concepts.terms import acronyms, initials, term_of, words_of
from kg.concepts.vocabulary import Keyword, is_term, senses
from kg.model.records import PackedSubject, Record, Subject, unpack_subject

# What records of the collection mean by each abbreviation: a term, and the disciplines that their words name
Abbreviations = dict[str, list[tuple[str, int]]]

_explained = re.compile(r"\(([A-Z]{3,6})s?\)").finditer
_EXPLANATION_LETTERS = 100
_MIN_ABBREVIATION_LETTERS = 3  # Two letters are the initials of too many terms.
_NEGATIONS = frozenset(("free", "agnostic", "oblivious", "independent"))


def lacks_concepts(work: Record) -> bool:
    return not work.is_venue and not any(map(_is_concept, work.subjects))


def mentions(work: Record, abbreviations: Abbreviations) -> list[PackedSubject]:
    title = f"{work.title}: {work.subtitle}" if work.subtitle else work.title
    terms, short = _terms_in(title, single_words=True), _acronyms_in(title)
    whole: list[str] = []
    for keyword in work.keywords:
        if term := _as_heading(keyword):
            whole.append(term)
        else:
            terms += _terms_in(keyword, single_words=False)
            short += _acronyms_in(keyword)
    if work.index_keywords or work.subjects:
        terms += filter(None, map(_as_heading, [*work.index_keywords, *map(_heading_of, work.subjects)]))
    if work.abstract:
        terms += _terms_in(work.abstract, single_words=False)
        # What a record abbreviates in its own way is not what the collection or the vocabulary means by it.
        own = {found[1] for found in _explained(work.abstract)}
        short = [each for each in (*short, *filter(is_term, _acronyms_in(work.abstract))) if each not in own]
    terms += filter(is_term, short)
    if not (terms or whole or short):
        return []

    candidates = {*terms, *whole}
    explained = [abbreviations[each] for each in short if each in abbreviations and not is_term(each)]
    # Working out the field takes longer than all the rest, and many works have no term that depends on it.
    is_doubtful = explained or not all(map(_is_plain, candidates))
    field = _field_of(work, title, candidates) if is_doubtful else 0
    for uses in explained:
        meanings = {term for term, used_in in uses if used_in & field}
        if len(meanings) == 1:
            candidates |= meanings
    chosen = (_subject_in(field, term, term in whole) for term in candidates)
    return sorted(set(filter(None, chosen)))


def _field_of(work: Record, title: str, terms: Iterable[str]) -> int:
    votes = [*chain.from_iterable(map(_votes_of, terms)), disciplines(" ".join((title, *work.keywords)))]
    # A venue says more of the field than any one word does, so it has two votes.
    votes += [_disciplines_of_venue(_venue_names(work))] * 2
    if not any(votes):
        votes = [*filter(None, map(vocabulary.telling_words().get, words_of(title)))]
    return main_disciplines(tuple(sorted(filter(None, votes))))


@lru_cache(1 << 16)
def _votes_of(term: str) -> list[int]:
    """A term counts as evidence only where its own sense is beyond doubt."""
    return [sense.disciplines for sense in senses(term) if not sense.needs]


@lru_cache(1 << 16)
def _is_plain(term: str) -> bool:
    return not any(sense.needs for sense in senses(term))


def spelled_out(work: Record) -> list[tuple[str, str, int]]:
    """The abbreviations that the record has together with a term whose initials they are, and its disciplines."""
    found: list[str] = []
    if short := [each for each in acronyms(work.title) if len(each) >= _MIN_ABBREVIATION_LETTERS]:
        terms = [*_terms_in(", ".join((work.title, *work.keywords)), False), *_terms_in_venue(_venue_names(work))]
        found += (term for term in terms if initials(term) in short)
    for each in _explained(work.abstract) if work.abstract else ():
        before = work.abstract[max(each.start() - _EXPLANATION_LETTERS, 0) : each.start()]
        found += (term for term in _terms_in(before, False)[-1:] if initials(term) == each[1])
    field = (_disciplines_of_venue(_venue_names(work)) or disciplines(work.title)) if found else 0
    return [(initials(term), term, field | senses(term)[0].disciplines) for term in found]


@lru_cache(1 << 16)
def _subject_in(field: int, term: str, is_keyword: bool) -> PackedSubject | None:
    """The only sense that the field supports, or else the only one that needs no support."""
    possible = [sense for sense in senses(term) if is_keyword or sense.keyword != Keyword.NEEDED]
    supported = [sense for sense in possible if sense.needs & field]
    fitting = supported or [
        sense for sense in possible if not sense.needs or (is_keyword and sense.keyword == Keyword.ENOUGH)
    ]
    return _subject(fitting[0].key) if len(fitting) == 1 else None


@lru_cache(1 << 16)
def _subject(key: str) -> PackedSubject:
    """The concept's name and description are looked up once, when it is described."""
    return Subject(vocabulary.iri_of(key), "", "wikidata").pack()


def _terms_in(text: str, single_words: bool) -> list[str]:
    """From left to right, the longest term at each word."""
    words = words_of(text)
    found, end = [], 0
    for start in compress(count(), map(contains, map(vocabulary.endings, words), words[1:])):
        if start >= end:
            endings, longest = vocabulary.endings(words[start]), ""
            for stop in range(start + 2, len(words) + 1):
                if (ending := " ".join(words[start + 1 : stop])) not in endings:
                    break
                if endings[ending]:
                    longest, end = f"{words[start]} {ending}", stop
            if longest:
                found.append(longest)
                words[start:end] = [""] * (end - start)
    if single_words:
        # "Lock-free" is not about locks.
        found += [word for word, after in pairwise([*words, ""]) if is_term(word) and after not in _NEGATIONS]
    return found


def _acronyms_in(text: str) -> list[str]:
    """Among capitals, an acronym cannot be told from a word."""
    return [] if " " in text and text.isupper() else acronyms(text)


@lru_cache(1 << 16)
def _as_heading(keyword: str) -> str:
    """The term that a whole keyword is, if any. MeSH adds subheadings, and writes "Neoplasms, Hereditary"."""
    name = keyword.lstrip("*").partition("/")[0].strip()
    # For most keywords the three wordings are the same, and it is enough to make a term of one.
    wordings = dict.fromkeys((name, " ".join(reversed(name.split(", "))), name.partition(" (")[0]))
    return next(filter(is_term, chain([name], map(term_of, wordings))), "")


def _venue_names(work: Record) -> str:
    return f"{work.container.title}, {_venue_names(work.container)}" if work.container else ""


@lru_cache(1 << 12)
def _terms_in_venue(names: str) -> list[str]:
    return _terms_in(names, single_words=False)


@lru_cache(1 << 12)
def _disciplines_of_venue(names: str) -> int:
    found = disciplines_of_venue_name(names)
    for term in _terms_in_venue(names):
        found |= sum(sense.disciplines for sense in senses(term)[:1] if not sense.needs)
    return found


@lru_cache(1 << 16)
def _is_concept(subject: PackedSubject) -> bool:
    return unpack_subject(subject).scheme == "wikidata"


@lru_cache(1 << 14)
def _heading_of(subject: PackedSubject) -> str:
    heading = unpack_subject(subject)
    return heading.label if heading.scheme == "mesh" else ""


def by_abbreviation(spelled: Iterable[tuple[str, str, int]]) -> Abbreviations:
    found: Abbreviations = {}
    for abbreviation, term, used_in in sorted(spelled):
        found.setdefault(abbreviation, []).append((term, used_in))
    return found
