"""The linking of people on labelled sets. A score must not fall, on the whole set or on the half that is set aside."""

import importlib

import pytest
from samples import ROOT


@pytest.fixture
def benchmark_module(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "benchmarks/people")
    return importlib.import_module


@pytest.fixture
def labelled(benchmark_module):
    return benchmark_module("labelled")


@pytest.mark.parametrize(
    ("name", "least_f1"),
    [("dblp", 0.995), ("dblp-initials", 0.965), ("arnetminer", 0.86), ("pubmed", 0.90), ("scopus-unseen", 0.98)],
)
def test_b_cubed(labelled, corpus, tmp_path, name, least_f1):
    source, truth = labelled.labelled_set(name, corpus, tmp_path)
    linked = labelled.linked_mentions(source, tmp_path / "graph.ttl")
    aside = {at: person for at, person in truth.items() if at in linked and labelled.is_set_aside(linked[at][1])}
    for labels in truth, aside:
        score = labelled.b_cubed({at: person for at, (person, _) in linked.items()}, labels)
        assert score.f1 >= least_f1 and score.precision >= 0.95, score


def test_fewer_false_pairs_than_joining_equal_names(labelled, corpus, tmp_path):
    source, truth = labelled.labelled_set("openalex", corpus, tmp_path)
    linked = labelled.linked_mentions(source, tmp_path / "graph.ttl")
    ours, equal_names = (labelled.b_cubed({at: each[side] for at, each in linked.items()}, truth) for side in (0, 1))
    assert ours.false_pairs < equal_names.false_pairs and ours.f1 > equal_names.f1


def test_an_unrelated_field_changes_few_people(benchmark_module, corpus, tmp_path):
    mixing = benchmark_module("mixing")
    files = mixing.FITTED_PAIRS["assistive devices, forests"]
    assert max(mixing.changed_shares([corpus / each for each in files], tmp_path)) <= 0.005
