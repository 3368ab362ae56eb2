"""The blocks of the labelled sets, kept in memory so that they can be clustered again and again with other weights."""

from collections import Counter
from collections.abc import Callable, Hashable
from contextlib import closing
from copy import copy
from pathlib import Path
from typing import Any, NamedTuple
from unittest.mock import patch

from labelled import is_set_aside, labelled_set
from real_files import records_of

import kg
from kg.match.people.model import Evidence
from kg.match.people.terms import TermVector
from kg.match.people.traits import Traits
from kg.model.records import Record
from kg.resolve.people import blocks as person_blocks
from kg.resolve.people.clusters import PersonCluster
from kg.resolve.people.growing import Block
from kg.resolve.people.schema import BlockMention
from kg.resolve.people.surroundings import reading_traits
from kg.resolve.spill.records import RecordReader, decode
from kg.resolve.spill.rows import parse_lines


class Example(NamedTuple):
    evidence: Evidence
    same: float  # the share of the labelled pairs of mentions that are one person
    size: int  # A join moves the smaller side's mentions, and that is how much it counts in B-cubed.


class Known(NamedTuple):
    """A block's mentions with their traits, the labels of some, and each pair of people that was ever weighed."""

    traits: dict[BlockMention, Traits]
    labels: dict[BlockMention, Hashable]
    examples: dict[frozenset[frozenset[BlockMention]], Example]

    def traits_of(self, mention: BlockMention) -> Traits:
        """A copy, since clustering changes them."""
        traits = copy(self.traits[mention])
        traits.affiliations, traits.venues, traits.words = (
            TermVector(each.weights) for each in (traits.affiliations, traits.venues, traits.words)
        )
        return traits


class LabelledBlocks(NamedTuple):
    blocks: list[Known]
    labels_are_files: bool  # Then two labels mean two people, but one label says nothing.


def labelled_blocks(name: str, corpus: Path, folder: Path) -> LabelledBlocks:
    source, truth = labelled_set(name, corpus, folder)
    return LabelledBlocks(_blocks([source], folder, lambda record, at: truth.get((record.key, at + 1))), False)


def mixed_blocks(sources: list[Path], folder: Path) -> LabelledBlocks:
    """The blocks that have mentions from both of two unrelated files."""
    titles = {record.title for record in records_of(sources[0])}
    blocks = _blocks(sources, folder, lambda record, _: record.title in titles)
    return LabelledBlocks([known for known in blocks if len(set(known.labels.values())) > 1], True)


def _blocks(sources: list[Path], folder: Path, label_of: Callable[[Record, int], Hashable]) -> list[Known]:
    """Runs a real build, and takes the blocks that it hands to its workers."""

    def take(spill: str, base: str, partings: Any, task: tuple[int, list[tuple[str]]]) -> None:
        with closing(RecordReader(spill)) as records, reading_traits(spill) as traits_of:
            for (lines,) in task[1]:
                mentions = sorted(parse_lines(BlockMention, lines), key=lambda mention: mention.order)
                usable = (each for each in mentions if not is_set_aside(each.name_key))
                found = {each: label_of(decode(records.get(each.record_offset)), each.position) for each in usable}
                if labels := {each: label for each, label in found.items() if label is not None}:
                    blocks.append(Known({each: traits_of(each) for each in mentions}, labels, {}))

    blocks: list[Known] = []
    with patch.object(person_blocks, "_resolve_blocks", take):
        kg.build(sources, folder / "graph.ttl", jobs=1)
    return sorted(blocks, key=lambda known: next(iter(known.traits)).order)


class Watched(Block):
    """Clusters a block, and notes each pair that is weighed on the way."""

    def __init__(self, known: Known, weights: Evidence, takes_short_cuts: bool) -> None:
        super().__init__(list(known.traits), known.traits_of, weights)
        self._known, self._takes_short_cuts = known, takes_short_cuts
        self.met: dict[Hashable, Example] = {}
        self.infer()

    def _join_equal_names(self, mentions: list[BlockMention]) -> None:
        """Without these short cuts, the easy cases give examples too."""
        if self._takes_short_cuts:
            super()._join_equal_names(mentions)

    def _in_words(self, one: PersonCluster, other: PersonCluster) -> str:
        return ""

    def evidence(self, one: PersonCluster, other: PersonCluster) -> Evidence:
        labels, examples = self._known.labels, self._known.examples
        if (pair := frozenset(frozenset(side.members) for side in (one, other))) not in examples:
            ours, theirs = (Counter(labels[each] for each in side.members if each in labels) for side in (one, other))
            same = sum(count * theirs[label] for label, count in ours.items()) / max(ours.total() * theirs.total(), 1)
            examples[pair] = Example(super().evidence(one, other), same, min(ours.total(), theirs.total()))
        self.met[pair] = examples[pair]
        return examples[pair].evidence
