"""Fits the weights in kg/match/people/weights.py, on the half of each labelled set that is not set aside.

The people are clustered with the weights so far, and every pair that was weighed on the way becomes an example for a
logistic regression. That is repeated, so that the examples are the pairs that the fitted weights really meet.
A last search then tunes the weights on the B-cubed scores themselves.
"""

import argparse
import os
import pickle
import re
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple
from unittest.mock import patch

import numpy as np
from labelled import FITTED_ON, Mention, Score, b_cubed, is_set_aside, labelled_set

import kg
from kg.match.people import weights as person_weights
from kg.match.people.model import EVIDENCE_NAMES, Evidence
from kg.match.people.traits import Traits
from kg.resolve.people import blocks as person_blocks
from kg.resolve.people.namesakes import Block, PersonCluster
from kg.resolve.people.schema import Namesake
from kg.resolve.spill.records import RecordReader, decode
from kg.resolve.spill.rows import parse_lines

# Where the labelled sets say little, a weight stays near these first guesses. The others are drawn towards 0.
GUESSES = {
    "equal_or_compatible": 4,
    "only_an_initial": -3,
    "short_form": -1,
    "rearranged": -3,
    "further_name_on_one_side": -1.5,
}
GUESSES |= {"affiliation": 4, "other_affiliation": -1, "shared_coauthors": 4, "words": 6, "venue": 1.5}
# Evidence that overlaps could otherwise get weights that fit the labels and make no sense on other data.
SIGNS = dict.fromkeys(["shared_coauthors", "venue_of_many", "words_of_many"], 1)
SIGNS |= dict.fromkeys(["short_form", "rearranged", "years_apart", "initial_against_name"], -1)
PULL = 1.0
REPEATS = 3
PAIRS_PER_MENTION = 4
WANTED_PRECISION = 0.978  # of the mentions that have a namesake at all
STEPS = (0.4, 0.4, 0.2)
IMPORTANCE = {"dblp": 4}  # Its target leaves the least room.
STAY = 0.006  # what it costs to leave the regression's weights


class Known(NamedTuple):
    """A block's mentions, each with its traits, its place in the labels, and its label if it has one."""

    mentions: list[Namesake]
    traits: dict[Namesake, bytes]  # pickled, since clustering changes them
    places: dict[Namesake, Mention]
    labels: dict[Namesake, str]
    focus: float

    def traits_of(self, mention: Namesake) -> Traits:
        return pickle.loads(self.traits[mention])


def blocks_of(name: str, corpus: Path, folder: Path) -> list[Known]:
    """Runs a real build, and takes the blocks that it hands to its workers."""

    def take(spill: str, base: str, rarities: str, corrections: Any, task: tuple[int, list[tuple[str]]]) -> list[int]:
        with closing(RecordReader(spill)) as records:
            traits_of = person_blocks.traits_reader(records, rarities)
            for (lines,) in task[1]:
                mentions = parse_lines(Namesake, lines)
                places = {each: (decode(records.get(each.record_offset)).key, each.position + 1) for each in mentions}
                if labels := {
                    each: truth[at] for each, at in places.items() if at in truth and not is_set_aside(each.name_key)
                }:
                    traits = {each: pickle.dumps(traits_of(each)) for each in mentions}
                    blocks.append(Known(mentions, traits, places, labels, person_blocks.load_rarities(rarities).focus))
        return []

    blocks: list[Known] = []
    source, truth = labelled_set(name, corpus, folder)
    with patch.object(person_blocks, "_resolve_blocks", take):
        kg.build(source, folder / f"{name}.ttl", jobs=1)
    return sorted(blocks, key=lambda block: min(block.places.values()))


class Watched(Block):
    """Notes each pair that is weighed, with the share of its labelled pairs of mentions that are one person."""

    def __init__(self, known: Known, weights: Evidence) -> None:
        super().__init__(known.mentions, known.traits_of, known.focus, weights)
        self.known = known
        self.examples: dict[frozenset[tuple[Namesake, int]], tuple[Evidence, float, float]] = {}

    def _join_equal_names(self, mentions: list[Namesake]) -> None:
        """Left out, so that the easy cases give examples too."""

    def evidence(self, one: PersonCluster, other: PersonCluster) -> Evidence:
        evidence = super().evidence(one, other)
        ours, theirs = (
            Counter(self.known.labels[each] for each in side.members if each in self.known.labels)
            for side in (one, other)
        )
        if ours and theirs:
            same = sum(count * theirs[person] for person, count in ours.items()) / (ours.total() * theirs.total())
            # A join moves the smaller side's mentions, and that is how much it counts in B-cubed.
            self.examples[frozenset((side.members[0], len(side.members)) for side in (one, other))] = (
                evidence,
                same,
                min(ours.total(), theirs.total()),
            )
        return evidence


def score_of(blocks: list[Known], weights: Evidence) -> Score:
    found, truth = {}, {}
    for known in blocks:
        block = Block(known.mentions, known.traits_of, known.focus, weights)
        block.infer()
        found |= {known.places[each]: block.people.of(each) for each in known.labels}
        truth |= {known.places[each]: person for each, person in known.labels.items()}
    return b_cubed(found, truth)


def examples_of(blocks: list[Known], weights: Evidence) -> np.ndarray:
    """A row for each pair that was weighed: its evidence, its label and how much it counts."""
    examples = []
    for known in blocks:
        block = Watched(known, weights)
        block.infer()
        # A crowd has far more pairs for each mention than a small block has, and must not drown those.
        share = min(1, PAIRS_PER_MENTION * len(known.labels) / max(len(block.examples), 1))
        examples += [(*evidence, same, size * share) for evidence, same, size in block.examples.values()]
    rows = np.array(examples, dtype=float)
    rows[:, -1] *= 1000 / sum(len(known.labels) for known in blocks)
    return rows


def regress(rows: np.ndarray) -> Evidence:
    """Logistic regression by Newton's method."""
    evidence, same, size = rows[:, :-2], rows[:, -2], rows[:, -1]
    guesses = np.array([GUESSES.get(name, 0.0) for name in EVIDENCE_NAMES])
    weights = np.zeros(len(guesses))
    signs = np.array([SIGNS.get(name, 0) for name in EVIDENCE_NAMES])
    for _ in range(25):
        likely = 1 / (1 + np.exp(-np.clip(evidence @ weights, -30, 30)))
        slope = evidence.T @ (size * (likely - same)) + PULL * (weights - guesses)
        curve = (evidence.T * (size * likely * (1 - likely))) @ evidence + PULL * np.eye(len(weights))
        # A weight that would cross to the wrong sign stays at 0.
        free = (weights * signs > 0) | (slope * signs <= 0)
        weights[free] -= np.linalg.solve(curve[np.ix_(free, free)], slope[free])
        weights[weights * signs < 0] = 0
    return tuple(round(float(weight), 2) for weight in weights)


def fit(sets: dict[str, list[Known]]) -> Evidence:
    weights = tuple(float(GUESSES.get(name, 0)) for name in EVIDENCE_NAMES)
    examples = []
    for _ in range(REPEATS):
        examples.append(np.vstack([examples_of(blocks, weights) for blocks in sets.values()]))
        weights = regress(np.vstack(examples[-2:]))
    return refine(sets, weights, examples[-1])


def refine(sets: dict[str, list[Known]], start: Evidence, examples: np.ndarray) -> Evidence:
    """Moves one weight at a time while that improves the clusters themselves, which pairs only roughly foretell."""

    def merit(weights: np.ndarray) -> float:
        scores = [(score_of(blocks, tuple(weights.tolist())), shares[name]) for name, blocks in sets.items()]
        gain = sum(share * (score.f1 - 2 * max(0, WANTED_PRECISION - score.precision)) for score, share in scores)
        return gain - STAY * float(np.sum(((weights - start) * spread) ** 2))

    shares = {
        name: IMPORTANCE.get(name, 1) * min(1, sum(len(each.labels) for each in blocks) / 600)
        for name, blocks in sets.items()
    }
    # Only pairs near even odds can change sides. Each step keeps their mean score, by moving the constant with it.
    near = examples[np.abs(examples[:, :-2] @ start) < 3, :-2]
    mean, spread = near.mean(axis=0), np.maximum(near.std(axis=0), 0.4)
    weights = np.array(start)
    best = merit(weights)
    for size in STEPS:
        for number, name in enumerate(EVIDENCE_NAMES):
            for direction in 1, -1:
                step = np.zeros(len(weights))
                step[0] = -direction * size * mean[number] / spread[number]
                step[number] = direction * size / spread[number] / (1 if number else 4)
                trial = np.round(weights + step, 2)
                if trial[number] * SIGNS.get(name, 0) >= 0 and (found := merit(trial)) > best:
                    weights, best = trial, found
                    break
    return tuple(weights.tolist())


def save(weights: Evidence) -> None:
    text = (path := Path(person_weights.__file__)).read_text()
    for name, weight in zip(EVIDENCE_NAMES, weights, strict=True):
        text = re.sub(rf'(?<="{name}": \()[-\d.]+', str(weight), text)
    path.write_text(text)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--without", nargs="+", default=[], choices=FITTED_ON, help="only show how these fare unfitted")
    left_out = parser.parse_args().without
    with tempfile.TemporaryDirectory() as scratch:
        all_sets = {name: blocks_of(name, Path(os.environ["KG_CORPUS"], "corpus"), Path(scratch)) for name in FITTED_ON}
    fitted = fit({name: blocks for name, blocks in all_sets.items() if name not in left_out})
    for set_name, its_blocks in all_sets.items():
        print(f"{set_name:20}{score_of(its_blocks, fitted)}")
    if not left_out:
        save(fitted)
