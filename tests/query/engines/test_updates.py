"""A store that was updated after a rebuild holds what a load of the new graph would."""

import random

import pyoxigraph as ox
import pytest
import sparq
from samples import entry

import kg
from kg.query.engines import sparq_log, sparq_saving
from kg.query.engines.turtle_changes import changes_between
from kg.write.turtle import HEADER

EVERYTHING = "SELECT ?s ?p ?o { ?s ?p ?o }"


def triples(store):
    return sorted(repr([row[name] for name in "spo"]) for row in store.query(EVERYTHING).rows)


def test_the_changes_between_two_files_are_those_between_their_triples(tmp_path):
    dice = random.Random(1)

    def block(number):
        return f'\n<urn:x:{number}> a kg:Thing ;\n    kg:says "{"a" * dice.choice([0, 1, 70_000])}" .\n'

    for _ in range(60):
        old = {number: block(number) for number in range(dice.randint(1, 30))}
        new = old | {
            number: dice.choice([block(number), ""]) for number in dice.sample(range(-2, 33), dice.randrange(6))
        }
        order = dice.sample(sorted(new), len(new)) if dice.random() < 0.2 else sorted(new)
        (tmp_path / "old.ttl").write_text(HEADER + "".join(old.values()))
        (tmp_path / "new.ttl").write_text(HEADER + "".join(map(new.get, order)))
        before, after = (set(ox.parse(path=tmp_path / name)) for name in ("old.ttl", "new.ttl"))
        assert changes_between(tmp_path / "old.ttl", tmp_path / "new.ttl") == (before - after, after - before)


@pytest.fixture
def saved(tmp_path, monkeypatch):
    """Saves the graph's store, checks it, and tells whether that took a load."""
    monkeypatch.setattr(sparq_saving, "_LEAST_UPDATED_BYTES", 0)

    def save(graph):
        before = (index := tmp_path / "store/perm0.bin").exists() and index.stat().st_ctime_ns
        sparq_saving.save_store(graph, tmp_path / "store")
        text = "".join(path.read_text() for path in (graph, *graph.parent.glob("*.redirects.ttl")))
        assert triples(sparq.Graph.open(str(tmp_path / "store"))) == triples(sparq.Graph.load(text))
        return index.stat().st_ctime_ns != before

    return save


def test_only_a_large_or_doubtful_change_takes_a_load(saved, tmp_path, monkeypatch):
    def built(**fields):
        (tmp_path / "a.bib").write_text(entry(title='Tides "of" Łódź', author="Ada Test", year=2001, **fields))
        kg.build(tmp_path / "a.bib", graph := tmp_path / "out/graph.ttl")
        return graph

    assert saved(built(pages="1--9"))
    graph = built(doi="10.1000/a", pages="1--10")
    assert not saved(graph)
    assert (tmp_path / "out/graph.redirects.ttl").exists()
    assert not saved(built())
    with monkeypatch.context() as patch:
        patch.setattr(sparq_log, "_MOST_BYTES", 0)
        assert saved(built(volume=3))
    # Somebody states a triple a second time, and the next build drops that block again.
    graph.write_text(graph.read_text() + "\n<urn:bibkg:dataset> a void:Dataset .\n")
    assert saved(graph)
    assert saved(built(volume=3))


def test_a_query_updates_the_store_of_a_large_graph_unless_it_is_damaged(tmp_path):
    def year_after_writing(year):
        filling = "".join(f'\n<urn:x:{number}> kg:says "{"a" * 1_000_000}" .\n' for number in range(9))
        (graph := tmp_path / "graph.ttl").write_text(
            f"{HEADER}\n<urn:x:dataset> dcterms:conformsTo <https://w3id.org/bibkg/ontology> ; void:triples 12 .\n"
            f"{filling}\n<urn:x:work> kg:year {year} .\n"
        )
        return ask(graph)

    def ask(graph):
        (row,) = kg.open(graph).query("SELECT (MAX(?year) AS ?n) { ?work kg:year ?year }")
        (log,) = tmp_path.glob("*.store/store-*/wal.log")
        return row["n"], log if log.stat().st_size else None

    assert year_after_writing(2001) == (2001, None)
    year, log = year_after_writing(1999.5)
    assert year == 1999.5 and log
    log.write_bytes(b"")
    assert ask(tmp_path / "graph.ttl") == (1999.5, None)
