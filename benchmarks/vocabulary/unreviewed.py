"""How far the name of a concept that the review has not reached can be trusted, from the table as a whole."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from guess_disciplines import content_words
from reference import Concept

from kg.concepts import labels
from kg.concepts.disciplines import BITS, disciplines
from kg.concepts.generic import FUNCTION_WORDS, GENERIC_WORDS, is_abstract, is_technical
from kg.concepts.terms import plain_word, words_of
from kg.concepts.vocabulary import NO_DISCIPLINE, Keyword, Sense

NO_NOTION = re.compile(
    r"wikimedia|scientific article"
    r"|^(?:\d{4} |\w+ )?(?:studio )?(?:album|film|song|single|novel|book|painting|episode)\b"
    r"|^(?:\w+[ -]){0,3}(?:journal|magazine|band|company|newspaper|video game|tv series|television series)"
    r"(?:$| (?:by|from|in|\())"
    r"|^letter of|(?:family|given) name|^dictionary$|index page|military unit|^term in|\bterm$",
    re.I,
)
GENERIC = frozenset(map(plain_word, GENERIC_WORDS))
_EVERYDAY_USES = 25  # A word in this many descriptions is one of everyday English.
_MIN_ACRONYM_LETTERS = 3
# Who uses a discipline's words in that discipline's sense, where the name has no qualifier
_NEIGHBOURS = {
    "mathematics": "computing physics engineering",
    "computing": "engineering mathematics",
    "engineering": "computing physics",
    "physics": "chemistry engineering",
    "chemistry": "physics life earth",
    "life": "psychology",
    "economics": "society",
    "society": "psychology economics",
    "psychology": "society life",
}
_LEAST_AT_HOME = 0.4
_WELL_KNOWN_WORKS = 20_000
_BROAD_QUALIFIER_USES = 10


def _stems(text: str) -> set[str]:
    return {word[:5] for word in words_of(text) if word.isalnum() and word not in FUNCTION_WORDS}


def belongs(concept: Concept, own: Concept) -> bool:
    """Whether the name is its item's, as far as the table shows."""
    if NO_NOTION.search(concept.description):
        return False
    if concept is not own:
        return _stems(concept.name) == _stems(own.name) and belongs(own, own)
    return not own.is_guessed or bool((_stems(own.name) - _stems(" ".join(GENERIC))) & _stems(own.description))


class Usage:
    """What the table as a whole shows of how a word is used."""

    def __init__(self, concepts: list[Concept], own_disciplines: dict[str, int]) -> None:
        self.uses: dict[str, list[int]] = defaultdict(list)
        for concept in concepts:
            for word in content_words(f"{concept.name} {concept.description}"):
                self.uses[word] += [own_disciplines[concept.key]] * bool(own_disciplines[concept.key])
        self.descriptions = Counter(
            word for text in {each.description for each in concepts} for word in set(words_of(text))
        )
        self.qualifiers = Counter(labels.split(concept.name)[1] for concept in concepts)
        self.works_as_modifier: Counter[str] = Counter()
        for concept in concepts:
            if len(words := words_of(labels.split(concept.name)[0])) > 1:
                self.works_as_modifier[words[0]] = max(self.works_as_modifier[words[0]], concept.works)

    def is_everyday(self, word: str) -> bool:
        return word in GENERIC or self.descriptions[word] >= _EVERYDAY_USES or len(word) < 6

    def is_at_home(self, word: str, some_disciplines: int) -> bool:
        """Whether the word belongs to them, as "thread" does to computing and "transfer" does not."""
        uses = self.uses[word]
        return sum(bool(use & some_disciplines) for use in uses) >= _LEAST_AT_HOME * len(uses) > 0

    def is_rare_sense(self, word: str, concept: Concept) -> bool:
        """A word such as "parallel" is far oftener the start of other names than a name of its own."""
        return self.works_as_modifier[word] > concept.works and self.descriptions[word] >= 10


def likely_senses(concept: Concept, own: int, usage: Usage) -> Iterator[tuple[str, Sense]]:
    """`own` is the concept's disciplines."""
    name, qualifier = labels.split(concept.name)
    if labels.abbreviates(qualifier, name):
        yield qualifier, Sense(concept.key, own, 0, Keyword.ENOUGH)
        qualifier = ""
    words = words_of(name)
    if not words or words[0] in FUNCTION_WORDS or words[-1] in FUNCTION_WORDS or not all(w[0].isalnum() for w in words):
        return
    term, near = " ".join(words), with_neighbours(own) or NO_DISCIPLINE
    # Generic words can still add up to the name of a field: "group theory".
    if GENERIC.issuperset(words) and not (len(words) > 1 and disciplines(name) and not qualifier):
        return
    if qualifier:
        needs = disciplines(qualifier)
        # A rare qualifier, such as "genetic algorithm", is far narrower than the discipline that it names.
        is_broad = usage.qualifiers[qualifier] >= _BROAD_QUALIFIER_USES
        is_usual = len(words) > 1 or (
            is_broad and usage.is_at_home(term, needs) and not usage.is_rare_sense(term, concept)
        )
        yield term, Sense(concept.key, own, is_usual * needs or NO_DISCIPLINE, Keyword.NO_HELP)
    elif len(words) > 1:
        is_plain = all(map(usage.is_everyday, words)) and not disciplines(name) and concept.works < _WELL_KNOWN_WORKS
        # "Single Center" is a car and "User Friendly" a comic strip, but "European Union" is well known.
        is_proper_name = name.istitle() and all(map(usage.is_everyday, words)) and concept.works < _WELL_KNOWN_WORKS
        yield (
            term,
            Sense(
                concept.key,
                own,
                (own or NO_DISCIPLINE) if is_proper_name else near * is_plain,
                Keyword(not is_proper_name),
            ),
        )
    elif labels.is_acronym(name):
        if len(name) >= _MIN_ACRONYM_LETTERS:
            is_short = name.isupper() and len(name) < 5
            yield name, Sense(concept.key, own, near if is_short else 0, Keyword(not is_short))
    elif len(term) > 2 and not usage.is_rare_sense(term, concept):
        # "Windows" is not the plural of "window".
        is_false_plural = name.endswith("s") and name.lower() != term and not is_technical(name.lower())
        if not is_false_plural:
            is_safe = is_technical(term) and not usage.is_everyday(term)
            is_enough = len(term) > 4 and (is_technical(term) or bool(concept.description))
            # Engineering's "tile" and geometry's "scaling" are not computing's, though its "graph" is.
            if own & BITS["engineering"] or is_abstract(term):
                near = own
            needs = (0 if is_safe else near) if usage.is_at_home(term, own) else NO_DISCIPLINE
            yield term, Sense(concept.key, own, needs, Keyword(is_enough))


def with_neighbours(own: int) -> int:
    return own | sum({BITS[name] for home, names in _NEIGHBOURS.items() if own & BITS[home] for name in names.split()})


def phrase_sense(phrase: Concept, own: int, usage: Usage) -> tuple[str, Sense]:
    """A phrase of everyday words, such as "energy gap", may mean something else in another discipline."""
    words = words_of(phrase.name)
    needs = with_neighbours(own) if all(map(usage.is_everyday, words)) else 0
    return " ".join(words), Sense(phrase.key, own, needs, Keyword.ENOUGH)
