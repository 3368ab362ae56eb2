"""Fits the weights in kg/match/people/weights.py, on the half of each labelled set that is not set aside.

The people are clustered with the weights so far, and every pair that was weighed on the way becomes an example for a
logistic regression. That is repeated, so that the examples are the pairs that the fitted weights really meet.
A last search then tunes the weights on the B-cubed scores themselves. That search ends at the nearest peak, so its
result replaces the shipped weights only if it scores higher than they do.
"""

import os
import re
import tempfile
from pathlib import Path

import numpy as np
from labelled import FITTED_ON, Score, b_cubed
from mixing import FITTED_PAIRS

from examples import LabelledBlocks, Watched, labelled_blocks, mixed_blocks
from kg.match.people import weights as person_weights
from kg.match.people.model import EVIDENCE_NAMES, Evidence

# A first guess for each weight, near which it stays where the labels say little. No weight may change its sign, since
# evidence that overlaps could otherwise get weights that fit the labels and make no sense on other data.
GUESSES = dict.fromkeys(EVIDENCE_NAMES, -0.1) | {"equal_or_compatible": 4, "full_and_common": -6}
GUESSES |= {"only_an_initial": -3, "short_form": -1, "rearranged": -3, "further_name_on_one_side": -1.5}
GUESSES |= {"further_names_agree": 2, "shared_coauthors": 6, "affiliation": 6, "both_have_affiliations": -1.5}
GUESSES |= {"venue": 1.5, "words": 5, "words_of_many": 1, "initial_and_common": -8}
GUESSES |= {"near_topics": 3, "near_community": 1, "many_teams": -2}
FIRST_WEIGHTS = np.array([GUESSES[name] for name in EVIDENCE_NAMES], dtype=float)
SIGNS = np.sign(FIRST_WEIGHTS)
PULL = 1.0
WRONG_LABELS = 0.02  # Scopus gives some people two ids, and dblp gives some namesakes one.
REPEATS = 3
PAIRS_PER_MENTION = 4
SMALL_SET = 600  # A set with fewer labels counts less.
EXAMPLE_IMPORTANCE = {"dblp": 3, "arnetminer": 2, "library-initials": 2, "library-half": 2}
EXAMPLE_IMPORTANCE |= dict.fromkeys(FITTED_PAIRS, 4) | {"storage-initials": 0.5, "interaction-initials": 0.5}
# The scores of the crowds move ten times as much as those of the other sets.
SCORE_IMPORTANCE = {
    "dblp": 6,
    "dblp-initials": 3,
    "openalex": 2,
    "openalex-initials": 2,
    "arnetminer": 0.4,
    "pubmed": 0.2,
}
WANTED_PRECISION = 0.975
MIXED_PERSON_COST = 0.0003  # for each person who has mentions from two unrelated files
STEPS = (0.4, 0.25)
STAY = 0.003  # what it costs to leave the regression's weights


def examples_of(name: str, labelled: LabelledBlocks, weights: Evidence) -> np.ndarray:
    """A row for each pair that was weighed: its evidence, its label and how much it counts."""
    rows = []
    for known in labelled.blocks:
        met = Watched(known, weights, takes_short_cuts=False).met.values()
        usable = [each for each in met if each.size and not (labelled.labels_are_files and each.same)]
        # A crowd has far more pairs for each mention than a small block has, and must not drown those.
        share = min(1, PAIRS_PER_MENTION * len(known.labels) / max(len(usable), 1))
        rows += [(*each.evidence, each.same, each.size * share) for each in usable]
    examples = np.array(rows, dtype=float)
    examples[:, -1] *= 1000 * EXAMPLE_IMPORTANCE.get(name, 1) / max(label_count(labelled), SMALL_SET)
    return examples


def label_count(labelled: LabelledBlocks) -> int:
    return sum(len(known.labels) for known in labelled.blocks)


def regress(examples: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Logistic regression that allows for wrong labels, by Fisher scoring in half steps."""
    evidence, same, size = examples[:, :-2], examples[:, -2], examples[:, -1]
    weights = weights.copy()
    for _ in range(30):
        likely = 1 / (1 + np.exp(-np.clip(evidence @ weights, -30, 30)))
        as_labelled = WRONG_LABELS + (1 - 2 * WRONG_LABELS) * likely
        change, variance = (1 - 2 * WRONG_LABELS) * likely * (1 - likely), as_labelled * (1 - as_labelled)
        slope = evidence.T @ (size * change * (as_labelled - same) / variance) + PULL * (weights - FIRST_WEIGHTS)
        curve = (evidence.T * (size * change**2 / variance)) @ evidence + PULL * np.eye(len(weights))
        # A weight that would cross to the wrong sign stays at 0.
        free = (weights * SIGNS > 0) | (slope * SIGNS <= 0)
        weights[free] -= np.linalg.solve(curve[np.ix_(free, free)], slope[free]) / 2
        weights[weights * SIGNS < 0] = 0
    return np.round(weights, 2)


def score_of(labelled: LabelledBlocks, weights: Evidence) -> Score:
    found, truth = {}, {}
    for known in labelled.blocks:
        people = Watched(known, weights, takes_short_cuts=True).people
        found |= {each: people.of(each) for each in known.labels}
        truth |= known.labels
    return b_cubed(found, truth)


def mixed_people(labelled: LabelledBlocks, weights: Evidence) -> int:
    return sum(
        len({known.labels[each] for each in person.members if each in known.labels}) > 1
        for known in labelled.blocks
        for person in Watched(known, weights, takes_short_cuts=True).people.distinct()
    )


def merit_of(name: str, labelled: LabelledBlocks, weights: Evidence) -> float:
    if labelled.labels_are_files:
        return -MIXED_PERSON_COST * mixed_people(labelled, weights)
    score, importance = score_of(labelled, weights), SCORE_IMPORTANCE.get(name, 1)
    gain = score.f1 - 2 * max(0, WANTED_PRECISION - score.precision)
    return importance * min(1, label_count(labelled) / SMALL_SET) * gain


def total_merit(sets: dict[str, LabelledBlocks], weights: Evidence) -> float:
    return sum(merit_of(name, labelled, weights) for name, labelled in sets.items())


def refine(sets: dict[str, LabelledBlocks], start: np.ndarray, examples: np.ndarray) -> np.ndarray:
    """Moves one weight at a time while that improves the clusters themselves, which pairs only roughly foretell."""

    def merit(weights: np.ndarray) -> float:
        return total_merit(sets, tuple(weights.tolist())) - STAY * float(np.sum(((weights - start) * spread) ** 2))

    # Only pairs near even odds can change sides. Each step keeps their mean score, by moving the constant with it.
    near = examples[np.abs(examples[:, :-2] @ start) < 3]
    mean = np.average(near[:, :-2], axis=0, weights=near[:, -1])
    spread = np.maximum(np.sqrt(np.average((near[:, :-2] - mean) ** 2, axis=0, weights=near[:, -1])), 0.25)
    weights, best = start, merit(start)
    for size in STEPS:
        for number in range(len(weights)):
            for direction in 1, -1:
                step = np.zeros(len(weights))
                step[0] = -direction * size * mean[number] / spread[number]
                step[number] = direction * size / spread[number] / (1 if number else 6)
                trial = np.round(weights + step, 2)
                if trial[number] * SIGNS[number] >= 0 and (found := merit(trial)) > best:
                    weights, best = trial, found
                    break
    return weights


def fit(sets: dict[str, LabelledBlocks]) -> Evidence:
    weights = FIRST_WEIGHTS
    for _ in range(REPEATS):
        examples = np.vstack([examples_of(name, labelled, tuple(weights.tolist())) for name, labelled in sets.items()])
        weights = regress(examples, weights)
    return tuple(refine(sets, weights, examples).tolist())


def all_sets(corpus: Path, folder: Path) -> dict[str, LabelledBlocks]:
    sets = {name: labelled_blocks(name, corpus, folder) for name in FITTED_ON}
    return sets | {
        name: mixed_blocks([corpus / each for each in files], folder) for name, files in FITTED_PAIRS.items()
    }


def save(weights: Evidence) -> None:
    text = (path := Path(person_weights.__file__)).read_text()
    for name, weight in zip(EVIDENCE_NAMES, weights, strict=True):
        text = re.sub(rf'(?<="{name}": \()[-\d.]+', str(weight), text)
    path.write_text(text)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        labelled_sets = all_sets(Path(os.environ["KG_CORPUS"], "corpus"), Path(scratch))
    fitted, shipped = fit(labelled_sets), person_weights.WEIGHTS
    merits = {weights: total_merit(labelled_sets, weights) for weights in (shipped, fitted)}
    print(f"Merit of the shipped weights: {merits[shipped]:.4f}, and of the fitted ones: {merits[fitted]:.4f}")
    if merits[fitted] > merits[shipped]:
        save(fitted)
