"""Writes the vocabulary in kg/concepts/ from OpenAlex's table of concepts (CC0).

python benchmarks/vocabulary/trim_concepts.py openalex-concepts.csv.gz
"""

import csv
import gzip
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from guess_disciplines import content_words, guess_disciplines

from kg.concepts import labels
from kg.concepts.disciplines import BITS, disciplines
from kg.concepts.generic import FUNCTION_WORDS, GENERIC_WORDS, is_abstract, is_technical
from kg.concepts.terms import plain_word, term_of, words_of
from kg.concepts.vocabulary import ITEMS_FILE, TERMS_FILE, Item, Sense

# Concepts with lower ids were made from Wikipedia's articles. The later ones are phrases that were attached by guess.
_FIRST_GUESSED_ID = 2_900_000_000
_NO_NOTION = re.compile(
    r"wikimedia|scientific article"
    r"|^(?:\d{4} |\w+ )?(?:studio )?(?:album|film|song|single|novel|book|painting|episode)\b"
    r"|^(?:\w+[ -]){0,3}(?:journal|magazine|band|company|newspaper|video game|tv series|television series)"
    r"(?:$| (?:by|from|in|\())"
    r"|^letter of|(?:family|given) name|^dictionary$|index page|military unit|^term in|\bterm$",
    re.I,
)
_GENERIC = frozenset(map(plain_word, GENERIC_WORDS))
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
_NO_DISCIPLINE = 1 << 20  # No record has this one.


class Concept(NamedTuple):
    id: int
    name: str
    qid: str
    description: str
    works: int

    @property
    def is_guessed(self) -> bool:
        return self.id >= _FIRST_GUESSED_ID


def read_concepts(path: str) -> list[list[Concept]]:
    """The concepts of each item. The first has the item's own name."""
    by_item = defaultdict(list)
    with gzip.open(path, "rt", encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            name, description = (" ".join(row[column].split()) for column in ("concept_name", "description"))
            qid = row["wikidata"].rpartition("/")[2]
            by_item[qid].append(Concept(int(row["concept_id"]), name, qid, description, int(row["works_count"])))
    return [sorted(some, key=lambda each: (each.is_guessed, -each.works, each.id)) for some in by_item.values()]


def _stems(text: str) -> set[str]:
    return {word[:5] for word in words_of(text) if word.isalnum() and word not in FUNCTION_WORDS}


def belongs(concept: Concept, own: Concept) -> bool:
    """Whether the name is its item's, as far as the table shows."""
    if _NO_NOTION.search(concept.description):
        return False
    if concept is not own:
        return _stems(concept.name) == _stems(own.name) and belongs(own, own)
    return not own.is_guessed or bool((_stems(own.name) - _stems(" ".join(_GENERIC))) & _stems(own.description))


class Usage:
    """What the table as a whole shows of how a word is used."""

    def __init__(self, concepts: list[Concept], own_disciplines: dict[str, int]) -> None:
        self.uses: dict[str, list[int]] = defaultdict(list)
        for concept in concepts:
            for word in content_words(f"{concept.name} {concept.description}"):
                self.uses[word] += [own_disciplines[concept.qid]] * bool(own_disciplines[concept.qid])
        self.descriptions = Counter(
            word for text in {each.description for each in concepts} for word in set(words_of(text))
        )
        self.qualifiers = Counter(labels.split(concept.name)[1] for concept in concepts)
        self.works_as_modifier: Counter[str] = Counter()
        for concept in concepts:
            if len(words := words_of(labels.split(concept.name)[0])) > 1:
                self.works_as_modifier[words[0]] = max(self.works_as_modifier[words[0]], concept.works)

    def is_everyday(self, word: str) -> bool:
        return word in _GENERIC or self.descriptions[word] >= _EVERYDAY_USES or len(word) < 6

    def is_at_home(self, word: str, some_disciplines: int) -> bool:
        """Whether the word belongs to them, as "thread" does to computing and "transfer" does not."""
        uses = self.uses[word]
        return sum(bool(use & some_disciplines) for use in uses) >= _LEAST_AT_HOME * len(uses) > 0

    def is_rare_sense(self, word: str, concept: Concept) -> bool:
        """A word such as "parallel" is far oftener the start of other names than a name of its own."""
        return self.works_as_modifier[word] > concept.works and self.descriptions[word] >= 10


def terms_of(concept: Concept, own: int, usage: Usage) -> Iterable[tuple[str, Sense]]:
    """`own` is the concept's disciplines."""
    name, qualifier = labels.split(concept.name)
    if labels.abbreviates(qualifier, name):
        yield qualifier, Sense(concept.qid, own, 0, True)
        qualifier = ""
    words = words_of(name)
    if not words or words[0] in FUNCTION_WORDS or words[-1] in FUNCTION_WORDS or not all(w[0].isalnum() for w in words):
        return
    term, near = " ".join(words), _with_neighbours(own) or _NO_DISCIPLINE
    # Generic words can still add up to the name of a field: "group theory".
    if _GENERIC.issuperset(words) and not (len(words) > 1 and disciplines(name) and not qualifier):
        return
    if qualifier:
        needs = disciplines(qualifier)
        # A rare qualifier, such as "genetic algorithm", is far narrower than the discipline that it names.
        is_broad = usage.qualifiers[qualifier] >= _BROAD_QUALIFIER_USES
        is_usual = len(words) > 1 or (
            is_broad and usage.is_at_home(term, needs) and not usage.is_rare_sense(term, concept)
        )
        yield term, Sense(concept.qid, own, is_usual * needs or _NO_DISCIPLINE, False)
    elif len(words) > 1:
        is_plain = all(map(usage.is_everyday, words)) and not disciplines(name) and concept.works < _WELL_KNOWN_WORKS
        # "Single Center" is a car and "User Friendly" a comic strip, but "European Union" is well known.
        is_proper_name = name.istitle() and all(map(usage.is_everyday, words)) and concept.works < _WELL_KNOWN_WORKS
        yield (
            term,
            Sense(concept.qid, own, (own or _NO_DISCIPLINE) if is_proper_name else near * is_plain, not is_proper_name),
        )
    elif labels.is_acronym(name):
        if len(name) >= _MIN_ACRONYM_LETTERS:
            is_short = name.isupper() and len(name) < 5
            yield name, Sense(concept.qid, own, near if is_short else 0, not is_short)
    elif len(term) > 2 and not usage.is_rare_sense(term, concept):
        # "Windows" is not the plural of "window".
        is_false_plural = name.endswith("s") and name.lower() != term and not is_technical(name.lower())
        if not is_false_plural:
            is_safe = is_technical(term) and not usage.is_everyday(term)
            is_enough = len(term) > 4 and (is_technical(term) or bool(concept.description))
            # Engineering's "tile" and geometry's "scaling" are not computing's, though its "graph" is.
            if own & BITS["engineering"] or is_abstract(term):
                near = own
            needs = (0 if is_safe else near) if usage.is_at_home(term, own) else _NO_DISCIPLINE
            yield term, Sense(concept.qid, own, needs, is_enough)


def _with_neighbours(own: int) -> int:
    return own | sum({BITS[name] for home, names in _NEIGHBOURS.items() if own & BITS[home] for name in names.split()})


def missing_names(concepts: list[Concept], own: dict[str, int]) -> Iterable[tuple[str, Sense]]:
    """Names in everyday use that the table lacks. Each holds only within one discipline."""
    items = {concept.name.lower(): concept.qid for concept in concepts}
    for line in Path(__file__).with_name("other_names.tsv").read_text(encoding="utf-8").splitlines():
        discipline, name, others = line.split("\t")
        qid = items[name.lower()]
        for other in others.split(", "):
            yield other if labels.is_acronym(other) else term_of(other), Sense(qid, own[qid], BITS[discipline], False)


def _save(path: Path, text: str) -> None:
    path.write_bytes(gzip.compress(text.encode(), mtime=0))


def main() -> None:
    items = read_concepts(sys.argv[1])
    own_disciplines = guess_disciplines([(some[0].name, some[0].description) for some in items])
    by_item = {some[0].qid: own for some, own in zip(items, own_disciplines, strict=True)}
    usage = Usage([concept for some in items for concept in some], by_item)
    senses: dict[str, dict[str, Sense]] = defaultdict(dict)
    lines = []
    for some, own in zip(items, own_disciplines, strict=True):
        first = some[0]
        description = "" if _NO_NOTION.search(first.description) else first.description
        other_names = "|".join(sorted({each.name for each in some} - {first.name}))
        lines.append("\t".join(Item(first.qid, str(first.id), first.name, other_names, description)))
        for concept in some:
            for term, sense in terms_of(concept, own, usage) if belongs(concept, first) else ():
                senses[term].setdefault(sense.qid, sense)
    for term, sense in missing_names([some[0] for some in items], by_item):
        senses[term].setdefault(sense.qid, sense)
    cells = {
        term: " ".join(f"{qid}:{own}:{needs}:{enough:d}" for qid, own, needs, enough in some.values())
        for term, some in senses.items()
    }
    for words in map(str.split, senses):
        for length in range(2, len(words)):
            cells.setdefault(" ".join(words[:length]), "")
    _save(TERMS_FILE, "\t".join(f"{term}\t{cells[term]}" for term in sorted(cells)))
    _save(ITEMS_FILE, "\n".join(sorted(lines)))


if __name__ == "__main__":
    main()
