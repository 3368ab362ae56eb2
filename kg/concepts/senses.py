"""Finds the labels, such as "Context (archaeology)", whose sense the rest of a record does not support.

OpenAlex's tagger saw a word in the text and often chose the wrong Wikipedia article for it.
"""

import re
from collections.abc import Callable
from functools import lru_cache

from msgspec import Struct

from kg.concepts import labels, vocabulary
from kg.concepts.disciplines import as_main, disciplines, with_borrowers
from kg.concepts.generic import GENERIC_WORDS, is_technical
from kg.concepts.vocabulary import NO_DISCIPLINE
from kg.model.records import PackedSubject, Record, Subject, unpack_subject
from kg.values.stems import root

# The ancestors of a wrong sense are listed too, with a score of 0 or little more.
MIN_SUPPORTING_SCORE = 0.2


class Claim(Struct, frozen=True, gc=False):
    """What a label claims. One with neither disciplines nor a stem is always wrong."""

    label: str
    disciplines: int  # in which this sense is at home
    stem: str  # of the qualifier, in lower case
    ancestors_can_vouch: bool = False

    @property
    def is_qualified(self) -> bool:
        """Only then is the label wrong as a keyword too. "Transformer" is a fair keyword, whatever its item is."""
        return self.label.endswith(")")


def doubtful_sense(label: str, item_iri: str) -> Claim | None:
    """None if the label leaves no doubt. For a label that the vocabulary lists, its verdict outranks the rules here."""
    name, qualifier = labels.split(label)
    needs = vocabulary.needs_of_tag(label, item_iri)
    if needs is None:
        return _claim_of_qualifier(label, name, qualifier)
    if needs == NO_DISCIPLINE:
        return Claim(label, 0, "")
    return Claim(label, needs, root(qualifier.lower())) if needs else None


def _claim_of_qualifier(label: str, name: str, qualifier: str) -> Claim | None:
    if not qualifier or labels.abbreviates(qualifier, name):
        return None
    if qualifier == "disambiguation":
        return Claim(label, 0, "")
    own, stem = disciplines(qualifier), root(qualifier.lower())
    # Every abstract has words such as "field" and "key", so these get no benefit of the doubt.
    if name.lower() in GENERIC_WORDS:
        return Claim(label, own, stem)
    if own:
        return Claim(label, with_borrowers(own), stem)
    # A technical word or a phrase is seldom ambiguous, so it takes a foreign discipline to doubt it.
    return None if " " in name or is_technical(name.lower()) else Claim(label, own, stem, ancestors_can_vouch=True)


def disciplines_of_label(label: str) -> int:
    # The qualifier does not count: one doubtful sense must not vouch for another.
    return disciplines(labels.split(label)[0])


def disciplines_of_record(record: Record, of_concepts: int, of_first_root: int) -> int:
    """Those of its concepts and topics, or of its text if these name none.

    Its main disciplines are those of its first topic, or else of the likeliest of its broadest concepts.
    """
    named = of_concepts
    for topic in record.topics:
        named |= _disciplines_of_topic(topic)
    named = named or disciplines(f"{record.title} {record.abstract}")
    main = _disciplines_of_topic(record.topics[0]) if record.topics else of_first_root
    return named | as_main(main or named)


def is_supported(sense: Claim, record: Record, named: int) -> bool:
    """By the disciplines that the record names, or by its words. A record that names none cannot be judged."""
    if not (sense.disciplines or sense.stem):
        return False
    if sense.disciplines & named or not named:
        return True
    if not sense.stem:
        return False
    tail, starts_word = _searches(sense.stem)
    title = record.title.lower()
    return bool((tail in title and starts_word(title)) or (tail in record.abstract and starts_word(record.abstract)))


@lru_cache(1 << 12)
def _searches(stem: str) -> tuple[str, Callable[[str], object]]:
    """The letters after the first, which may be a capital, are many times quicker to look for than the pattern."""
    return stem[1:], re.compile(rf"{re.escape(stem[1:])}(?<=(?i:\b{re.escape(stem)}))").search


@lru_cache(1 << 14)
def _disciplines_of_topic(topic: PackedSubject) -> int:
    named = 0
    subject: Subject | None = unpack_subject(topic)
    # The domain at the top, such as "Physical Sciences", is too wide to say anything.
    while subject and not subject.iri.startswith("https://openalex.org/domains/"):
        named |= disciplines_of_label(subject.label)
        subject = subject.broader
    return named
