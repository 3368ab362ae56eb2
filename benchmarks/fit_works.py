"""Fits the weights in kg/match/works/weights.py, on the two thirds of each labelled set that are not held out.

Each pair that a build would weigh is an example for a logistic regression. So is each pair of the tests that says what
users expect of two records, and those count more and more until the weights keep to all of them.
"""

import re
import sys
import tempfile
from importlib import import_module
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import numpy as np
from labelled_works import SETS, LabelledSet, doubtful_labels, held_out_third, load, pairs_of
from measure import shared
from msgspec.structs import replace

import kg
from kg.match.summary import Summary
from kg.match.works import weights as work_weights
from kg.match.works.comparison import Comparison
from kg.match.works.evidence import UNLIKE_VENUES, Evidence, evidence_of
from kg.match.works.two_works import why_two_works
from kg.resolve.context import Linking
from kg.resolve.spill.rows import as_line, parse_line
from kg.resolve.works import linking as work_linking
from kg.resolve.works.judging import judge_candidate_pairs

# Where the examples say little, a weight stays near its first guess. It never takes the other sign.
GUESSES = {
    "same title": -2.0,
    "same title but for spelling": -2.5,
    "one title extends the other": -3.5,
    "one title has more words": -4.0,
    "same title but for a sign": -7.0,
    "one title has words in front": -7.0,
    "similar titles": -10.0,
    "titles in two languages": -10.0,
    "titles on one subject": -12.0,
    "a long title": 1.5,
    "a short title": -1.5,
    "a title that many works have": -7.0,
    "same authors": 3.0,
    "but not all of them": -0.5,
    "some of the same authors": 1.5,
    "authors with similar names": 0.5,
    "authors in two scripts": -3.0,
    "other authors": -6.0,
    "only common names": -1.5,
    "same year": 1.0,
    "next year in one volume": -2.5,
    "other year in one volume": -3.5,
    "online a year before print": -2.0,
    "next year": -6.0,
    "other year": -9.0,
    "same venue": 1.0,
    "two venue names with one volume": -0.5,
    "other venue in a sparse record": -1.0,
    "other venue": -7.0,
    "a paper and an article": -3.0,
    "other kind of work": -6.0,
    "same volume": 1.5,
    "other volume in one year": -7.0,
    "other volume": -7.0,
    "same issue": 1.5,
    "other issue": -7.0,
    "same pages": 7.0,
    "same article number": 5.0,
    "same first page": 4.0,
    "a page that several works may share": 1.5,
    "same last page": 2.0,
    "same pages from 1": 2.0,
    "same first page but other last page": -0.5,
    "pages counted in two ways": -3.0,
    "other article number": -5.0,
    "other pages": -11.0,
    "no page bears that out": -3.0,
    "no venue or page bears that out": -4.0,
    "slips are likely in an undated record": 1.0,
}
RANKED_TITLES = 4  # Each of the first facts above must weigh less than the one before it.
PULL = 2.0
LEAST = 0.3  # No fact weighs less, so a pair with a fact that agrees always leads one that lacks it.
FALSE_MERGE = 3  # A pair of two works counts this many times, since joining it is worse than missing a duplicate.
PAIRS_PER_SET = 1000  # A larger set counts as if it had this many duplicates.
MARGIN = 0.4  # by which an expected pair must be on its side of even odds
# Real files lack fields, so the corpus's pairs are also weighed with these taken from one record.
PAGES = ("first_page", "last_page", "number")
THINNINGS = (PAGES, (*PAGES, "volume", "issue"), (*PAGES, "volume", "issue", "year"))
THINNED_SHARE = 0.3


class Example(NamedTuple):
    evidence: Evidence
    is_one_work: bool
    size: float  # how much it counts


class Seen(NamedTuple):
    """What a build has before it joins any records."""

    records: dict[str, Summary]  # by citation key
    candidates: list[tuple[str, str, bool]]  # two keys, and whether the title recurs
    synonyms: set[tuple[str, str]]


def watch_build(text: str) -> Seen:
    def take(linking: Linking) -> set[tuple[str, str]]:
        seen.synonyms.update(judge_candidate_pairs(linking))
        lines = linking.tables.rows(f"SELECT {as_line(Summary)} FROM summaries_with_venue WHERE NOT is_venue(format)")
        records = {record.id: record for record in (parse_line(Summary, line) for (line,) in lines)}
        seen.records.update({record.key: record for record in records.values()})
        pairs = linking.tables.rows("SELECT one, other, title_recurs FROM candidate_pairs ORDER BY ALL")
        seen.candidates.extend((records[one].key, records[other].key, recurs) for one, other, recurs in pairs)
        return seen.synonyms

    seen = Seen({}, [], set())
    with tempfile.TemporaryDirectory() as scratch, patch.object(work_linking, "judge_candidate_pairs", take):
        Path(scratch, "input").write_text(text, encoding="utf-8")
        kg.build(Path(scratch, "input"), Path(scratch, "graph.ttl"), jobs=1)
    return seen


def weighed(pair: Comparison, synonyms: set[tuple[str, str]]) -> Evidence:
    """The evidence, if that is what decides the pair."""
    has_one_doi = pair.one.doi and pair.one.doi == pair.other.doi
    if has_one_doi or pair.one.is_preprint != pair.other.is_preprint or why_two_works(pair):
        return {}
    is_one_venue = tuple(sorted((pair.one.venue, pair.other.venue))) in synonyms
    facts = evidence_of(pair).items()
    return {"same venue" if is_one_venue and fact in UNLIKE_VENUES else fact: amount for fact, amount in facts}


def labelled_examples(labelled: LabelledSet, seen: Seen, thinnings: tuple[tuple[str, ...], ...]) -> list[Example]:
    true, doubted, is_held_out = pairs_of(labelled.clusters), doubtful_labels(labelled), held_out_third(labelled)
    size, examples = min(1, PAIRS_PER_SET / len(true)), []
    for one, other, recurs in seen.candidates:
        ids = tuple(sorted((one, other)))
        if labelled.is_labelled(ids) and ids not in doubted and not is_held_out(ids):
            for lost in (), *thinnings:
                thinned = replace(seen.records[other], **dict.fromkeys(lost, ""))
                if evidence := weighed(Comparison(seen.records[one], thinned, recurs), seen.synonyms):
                    examples.append(Example(evidence, ids in true, size * (THINNED_SHARE if lost else 1)))
    return examples


def expected_examples() -> list[Example]:
    tests = Path(__file__).parents[1] / "tests"
    sys.path += [str(tests), str(tests / "match/works")]
    cases = [
        (module.paper, case if isinstance(case, tuple) else ({}, case), is_one_work)
        for module in map(import_module, ("test_likeness", "test_one_field_at_odds"))
        for listed, is_one_work in ((module.ONE_WORK, True), (module.TWO_WORKS, False))
        for case in listed
    ]
    entries = (
        paper(f"k{at}-{side}", **case[side]) for at, (paper, case, _) in enumerate(cases) for side in range(len(case))
    )
    records = watch_build("".join(entries)).records
    found = (weighed(Comparison(records[f"k{at}-0"], records[f"k{at}-1"]), set()) for at in range(len(cases)))
    return [Example(evidence, case[-1], 1) for evidence, case in zip(found, cases, strict=True) if evidence]


def regress(
    amounts: np.ndarray, same: np.ndarray, size: np.ndarray, start: np.ndarray, guesses: np.ndarray
) -> np.ndarray:
    """Logistic regression by Newton's method, in steps that are short enough not to overshoot."""
    weights, signs = start.copy(), np.sign(guesses)
    for _ in range(30):
        likely = 1 / (1 + np.exp(-np.clip(amounts @ weights, -30, 30)))
        slope = amounts.T @ (size * (likely - same)) + PULL * (weights - guesses)
        curve = (amounts.T * (size * likely * (1 - likely))) @ amounts + PULL * np.eye(len(weights))
        # Facts that overlap could otherwise get weights that fit the labels and make no sense on other data.
        free = (weights * signs > LEAST) | (slope * signs <= 0)
        step = np.linalg.solve(curve[np.ix_(free, free)], slope[free])
        weights[free] -= step / max(1, np.abs(step).max())
        weights = signs * np.maximum(weights * signs, LEAST)
        if np.abs(step).max() < 0.001:
            break
    return weights


def fit(labelled: list[Example], expected: list[Example]) -> dict[str, float]:
    examples = expected + labelled
    # For the ranked facts, what is fitted is the step down from the one before, which keeps its sign like any weight.
    sums = np.eye(len(GUESSES))
    sums[:RANKED_TITLES, :RANKED_TITLES] = np.tri(RANKED_TITLES)
    amounts = np.array([[each.evidence.get(fact, 0) for fact in GUESSES] for each in examples]) @ sums
    same = np.array([each.is_one_work for each in examples])
    size = np.array([each.size * (1 if each.is_one_work else FALSE_MERGE) for each in examples], dtype=float)
    weights = guesses = np.linalg.solve(sums, list(GUESSES.values()))
    for _ in range(40):
        weights = regress(amounts, same, size, weights, guesses)
        unmet = np.flatnonzero((np.where(same, 1, -1) * (amounts @ weights))[: len(expected)] < MARGIN)
        if not unmet.size:
            break
        size[unmet] *= 1.4
    for at in unmet:
        print(f"not kept to: {expected[at]}")
    return {fact: round(float(weight), 1) for fact, weight in zip(GUESSES, sums @ weights, strict=True)}


def save(weights: dict[str, float]) -> None:
    path = Path(work_weights.__file__)
    rows = "".join(f'    "{fact}": {weight},\n' for fact, weight in weights.items())
    path.write_text(re.sub(r"(?<=\nWEIGHTS = \{\n)[^}]*", rows, path.read_text()))


if __name__ == "__main__":
    all_examples = []
    for name in SETS:
        its_set = load(name, shared() / "corpus")
        all_examples += labelled_examples(its_set, watch_build(its_set.text), THINNINGS * (name == "look-alikes"))
    save(fit(all_examples, expected_examples()))
