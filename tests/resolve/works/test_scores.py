"""No score on the labelled sets of works may fall. When one rises, tighten its limit here and in docs/linking.md."""

from importlib import import_module

import pytest
from samples import ROOT

# The most false pairs, and the most missed ones
LIMITS = {
    "digital_work": (0, 3),
    "haematology": (0, 14),
    "special_cases": (0, 0),
    "central-medline": (2, 1),
    "dblp-acm": (5, 60),
    "dblp-scholar": (0, 663),
}


@pytest.mark.parametrize("name", LIMITS)
def test_the_score_does_not_fall(name, corpus, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    sets = import_module("labelled_works")
    labelled = sets.load(name, corpus)
    score = sets.score(labelled, sets.link(labelled, tmp_path))
    most_false, most_missed = LIMITS[name]
    assert len(score.false) <= most_false, score
    assert len(score.missed) <= most_missed, score
