"""Writes the vocabulary in kg/concepts/ from the reference tables and the review.

python benchmarks/vocabulary/pack.py FOLDER_OF_REFERENCE_TABLES
"""

import gzip
import sys
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from guess_disciplines import guess_disciplines
from hierarchy import Hierarchy
from phrases import is_specific, topic_phrases
from reference import Concept, read_concepts, read_superclasses, read_topics
from review import Verdict, read_review
from reviewed import other_senses, own_sense, safe_senses, tag_needs
from telling_words import telling_words
from unreviewed import NO_NOTION, Usage, belongs, likely_senses, phrase_sense

from kg.concepts import labels
from kg.concepts.terms import term_of
from kg.concepts.vocabulary import ITEMS_FILE, NO_DISCIPLINE, TAGS_FILE, TERMS_FILE, WORDS_FILE, Item, Sense


class Vocabulary:
    def __init__(self, folder: Path) -> None:
        self.names = {some[0].key: some for some in read_concepts(folder)}
        self.concepts = {key: some[0] for key, some in self.names.items()}
        self.review = read_review(self.concepts)
        self.judged = {key: row for key, row in self.review.items() if row.verdict}
        self.concepts |= {key: Concept(key, row.name) for key, row in self.review.items() if key not in self.names}
        fields = self._add_phrases(folder)
        self.hierarchy = Hierarchy(self.concepts, self.review)
        superclasses = read_superclasses(folder)
        texts = [(each.name, each.description) for each in self.concepts.values()]
        guessed = dict(zip(self.concepts, guess_disciplines(texts), strict=True))
        for key, concept in self.concepts.items():
            if key not in self.judged and (key not in self.names or belongs(concept, concept)):
                self.hierarchy.infer(concept, superclasses.get(key, []), fields.get(key, ""), guessed[key])
        self.disciplines = {key: self.hierarchy.disciplines(key) or own for key, own in guessed.items()}

    def _add_phrases(self, folder: Path) -> dict[str, str]:
        """Gives the name of the field that each falls under."""
        taken = set()
        for key, concept in self.concepts.items():
            row = self.review.get(key)
            taken |= set(map(term_of, row.other_names + row.safe_names if row else ()))
            # A name that leads to the wrong item is free to be a phrase, unless the review has spoken of the phrase.
            if key not in self.names or (
                row.verdict != Verdict.NEVER if key in self.judged else belongs(concept, concept)
            ):
                taken.add(term_of(concept.name))
        fields = {}
        for phrase, field in topic_phrases(read_topics(folder), taken):
            if phrase.key not in self.concepts:
                self.concepts[phrase.key], fields[phrase.key] = phrase, field
        return fields

    def senses(self) -> Iterator[tuple[str, Sense]]:
        usage = Usage([*chain(*self.names.values())], self.disciplines)
        for key, concept in self.concepts.items():
            own = self.disciplines[key]
            # Of two senses that give a term to the same concept, the first stands.
            if key in self.review:
                yield from safe_senses(key, self.review[key], own)
            if key in self.judged:
                yield from own_sense(key, self.judged[key], own)
            elif key not in self.names:
                yield phrase_sense(concept, own, usage)
            elif belongs(concept, concept):
                yield from likely_senses(concept, own, usage)
            if key in self.review:
                yield from other_senses(key, self.review[key], own)
            if key not in self.judged or self.judged[key].verdict == Verdict.ANYWHERE:
                for variant in self.names.get(key, [])[1:]:
                    yield from likely_senses(variant, own, usage) if belongs(variant, concept) else ()

    def items(self) -> Iterator[Item]:
        for key, concept in self.concepts.items():
            verdict = self.review[key].verdict if key in self.review else Verdict.NONE
            # A wrong item keeps its line, because a full build keeps its tags.
            if concept.id or verdict != Verdict.NEVER:
                yield Item(
                    key,
                    str(concept.id or ""),
                    concept.name,
                    "|".join(sorted({each.name for each in self.names.get(key, ())} - {concept.name})),
                    "" if NO_NOTION.search(concept.description) else concept.description,
                    self.hierarchy.broader.get(key, ""),
                    "1" * (verdict == Verdict.GENERIC or not (verdict or concept.id or is_specific(concept))),
                )

    def tags(self) -> Iterator[tuple[str, str]]:
        for key, row in self.review.items():
            if key in self.names:
                needs = tag_needs(row, self.disciplines[key])
                # Without a verdict here, a label is judged by its qualifier, and trusted if it has none.
                if row.verdict not in (Verdict.NONE, Verdict.QUALIFIER) and (needs or labels.split(row.name)[1]):
                    yield row.name, f"{key}:{needs}"
                yield from ((name, f"{key}:{NO_DISCIPLINE}") for name in row.wrong_names)


def term_cells(vocabulary: Vocabulary) -> dict[str, str]:
    senses: dict[str, dict[str, Sense]] = defaultdict(dict)
    for term, sense in vocabulary.senses():
        senses[term].setdefault(sense.key, sense)
    cells = {}
    for term, by_key in senses.items():
        # A sense that the review has seen outranks those that it has not.
        kept = [sense for key, sense in by_key.items() if key in vocabulary.review] or by_key.values()
        cells[term] = " ".join(f"{key}:{own}:{needs}:{keyword:d}" for key, own, needs, keyword in kept)
    for words in map(str.split, senses):
        for length in range(2, len(words)):
            cells.setdefault(" ".join(words[:length]), "")
    return cells


def by_first_word(cells: dict[str, str]) -> dict[str, str]:
    groups: dict[str, list[str]] = defaultdict(list)
    for term, senses in sorted(cells.items()):
        word, _, ending = term.partition(" ")
        groups[word] += ending, senses
    return {word: "\n".join(group) for word, group in groups.items()}


def _save(path: Path, text: str) -> None:
    path.write_bytes(gzip.compress(text.encode(), mtime=0))


def main() -> None:
    vocabulary = Vocabulary(Path(sys.argv[1]))
    _save(TERMS_FILE, "\t".join(chain(*by_first_word(term_cells(vocabulary)).items())))
    _save(TAGS_FILE, "\t".join(chain(*sorted(vocabulary.tags()))))
    texts = (
        (f"{each.name} {each.description}", vocabulary.disciplines[each.key]) for each in vocabulary.concepts.values()
    )
    _save(WORDS_FILE, "\t".join(f"{word}\t{own}" for word, own in sorted(telling_words(texts).items())))
    _save(ITEMS_FILE, "\n".join(sorted(map("\t".join, vocabulary.items()))))


if __name__ == "__main__":
    main()
