"""Fits the weights of the clues by logistic regression, and prints how they do in cross-validation.

    KG_CORPUS=FOLDER python benchmarks/organizations/fit.py

It writes kg/match/organizations/weights.json. The addresses that are set aside play no part.
"""

import json
import zlib
from collections import Counter
from collections.abc import Callable
from functools import cache

import numpy as np
from labelled import COMPLETE_SETS, Labelled, labelled_addresses, precision_and_recall

from kg.match.organizations import clues
from kg.match.organizations.addresses import split_addresses
from kg.match.organizations.candidates import Candidate, candidates, is_in_name_of_unit
from kg.match.organizations.choice import chosen
from kg.match.organizations.places import whereabouts
from kg.registries.ror.index import registry

FOLDS = 4
PENALTY = 1.0  # on the square of each weight
# What an address of each set counts for. The first two are labelled best, and ROR's logs hold searches, not addresses.
SHARES = {"crossref2024": 2, "springer2023": 2, "rorlogs2023": 0.3, "aps2022": 0.1}
SHARES |= {"crossref-publisher2023": 0.3, "springer-large2023": 0.3}

Example = tuple[Labelled, list[list[Candidate]]]


def ror_id(candidate: Candidate) -> str:
    return registry().iri(candidate.row).rpartition("/")[2]


def outcomes(example: Example) -> Counter[tuple[int, bool]]:
    """Each candidate's clues, and whether it is right."""
    row, addresses = example
    counts: Counter[tuple[int, bool]] = Counter()
    for found in addresses:
        right = [each for each in found if ror_id(each) in row.ids]
        for each in found:
            if each in right:
                # Of several wordings of the right name, the fullest is the one that a reader goes by.
                if not any(is_within(each, other) for other in right):
                    counts[each.clues, True] += 1
            elif row.set_name in COMPLETE_SETS or any(
                each.wording.bits & other.wording.bits
                and not is_in_name_of_unit(each, other)
                and not is_in_name_of_unit(other, each)
                for other in right
            ):
                counts[each.clues, False] += 1
    return Counter({key: count * SHARES.get(row.set_name, 1) for key, count in counts.items()})


def is_within(one: Candidate, other: Candidate) -> bool:
    return one.wording.bits != other.wording.bits == one.wording.bits | other.wording.bits


@cache
def as_vector(found: int) -> np.ndarray:
    return np.array([bool(found & bit) for bit in clues.WORDINGS], dtype=float)


def fit(counts: Counter[tuple[int, bool]]) -> np.ndarray:
    """By Newton's method."""
    features = np.array([as_vector(found) for found, _ in counts])
    is_right, shares = np.array([right for _, right in counts]), np.array(list(counts.values()))
    weights = np.zeros(features.shape[1])
    for _ in range(10):
        chances = 1 / (1 + np.exp(-features @ weights))
        slope = features.T @ (shares * (chances - is_right)) + PENALTY * weights
        curvature = (features.T * (shares * chances * (1 - chances))) @ features + PENALTY * np.eye(len(weights))
        weights -= np.linalg.solve(curvature, slope)
    return weights


def chance_by(weights: np.ndarray) -> Callable[[int], float]:
    return cache(lambda found: float(1 / (1 + np.exp(-as_vector(found) @ weights))))


def fold_of(example: Example) -> int:
    return zlib.adler32(example[0].text.encode()) % FOLDS


def read_examples() -> list[Example]:
    return [
        (row, [candidates(parts, whereabouts(parts)) for parts in split_addresses(row.text)])
        for row in labelled_addresses()[0]
    ]


def fit_folds(examples: list[Example]) -> tuple[np.ndarray, list[Callable[[int], float]]]:
    """The weights from all examples, and for each fold the chances that the other folds give."""
    folds: list[Counter[tuple[int, bool]]] = [Counter() for _ in range(FOLDS)]
    for example in examples:
        folds[fold_of(example)].update(outcomes(example))
    others = [sum((each for each in folds if each is not fold), Counter()) for fold in folds]
    return fit(sum(folds, Counter())), [chance_by(fit(counts)) for counts in others]


def main() -> None:
    examples = read_examples()
    weights, chances = fit_folds(examples)
    rounded = {
        wording: round(float(weight), 2) for wording, weight in zip(clues.WORDINGS.values(), weights, strict=True)
    }
    clues.WEIGHTS_PATH.write_text(json.dumps(rounded, indent=2) + "\n")
    for name in COMPLETE_SETS:
        own = [example for example in examples if example[0].set_name == name]
        found = [
            {ror_id(each) for address in example[1] for each in chosen(address, chances[fold_of(example)])}
            for example in own
        ]
        precision, recall = precision_and_recall([row for row, _ in own], found)
        print(f"{name:14} {len(own):5} addresses  precision {precision:.3f}  recall {recall:.3f}")


if __name__ == "__main__":
    main()
