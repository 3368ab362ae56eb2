"""No score on the labelled sets of works may fall. When one rises, tighten its limit here."""

from importlib import import_module

import pytest
from samples import ROOT

# The most false pairs, and the most missed ones, outside the held-out third
LIMITS = {
    "cytology_screening": (0, 2),
    "stroke": (0, 1),
    "haematology": (0, 9),
    "digital_work": (0, 1),
    "mis_mixed": (13, 213),
    "special_cases": (0, 0),
    "central-medline": (0, 0),
    "dblp-acm": (5, 32),
    "dblp-scholar": (4, 254),
}


@pytest.mark.parametrize("name", LIMITS)
def test_the_score_does_not_fall(name, corpus, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    sets = import_module("labelled_works")
    labelled = sets.load(name, corpus)
    score = sets.score(labelled, sets.link(labelled, tmp_path), held_out=False)
    most_false, most_missed = LIMITS[name]
    assert len(score.false) <= most_false, score
    assert len(score.missed) <= most_missed, score
