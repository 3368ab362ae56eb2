"""A store that was updated after a rebuild holds what a load of the new graph would."""

import random

import pyoxigraph as ox
import pytest
import sparq
from samples import entry

import kg
from kg.query.engines import sparq_log, sparq_saving
from kg.query.engines.turtle_changes import changes_between
from kg.query.kept_answers import keeping_answers
from kg.write.turtle import HEADER

EVERYTHING = "SELECT ?s ?p ?o { ?s ?p ?o }"
PREFIXES = "PREFIX : <urn:x:> PREFIX xsd: <http://www.w3.org/2001/XMLSchema#> "
VALUES = ["7", "007", "-3", "1.0", "1.00", "1e0", "'7'", "'a'@en-GB", "'é\\n'", "true", "'2020-03-04'^^xsd:date"]
QUERIES = [
    EVERYTHING,
    "SELECT (COUNT(*) AS ?n) { ?s :p ?o . ?s :v ?v }",
    "SELECT (COUNT(DISTINCT ?o) AS ?n) { ?s ?p ?o }",
    "SELECT DISTINCT ?p { ?s ?p ?o }",
    "SELECT ?p (COUNT(*) AS ?n) { ?s ?p ?o } GROUP BY ?p",
    "SELECT * { ?s :p* ?o }",
    "SELECT * { ?s :v 7 }",
    "SELECT * { ?s :v ?o FILTER (?o >= 1) }",
    "SELECT ?o { ?s :p ?o } ORDER BY DESC(?o) LIMIT 9",
]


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


def test_a_store_with_a_log_answers_as_a_loaded_one_does(tmp_path):
    """sparq has shortcuts that read only its indexes or its dictionary, and each must take the log into account."""
    dice = random.Random(1)

    def statements(things):
        return {
            f":n{dice.randrange(things)} {dice.choice([f':p :n{dice.randrange(things)}', f':v {value}'])} ."
            for value in dice.choices(VALUES, k=80)
        }

    def rows(store, query):
        found = [repr(sorted(row.items())) for row in store.query(PREFIXES + query).rows]
        return found if "ORDER BY" in query else sorted(found)

    old = statements(20) | {":lost :gone 'for good' ."}
    new = set(dice.sample(sorted(old)[1:], 40)) | statements(30)
    before, after = (set(ox.parse(PREFIXES + "".join(each), ox.RdfFormat.TURTLE)) for each in (old, new))
    sparq_log.start_log(tmp_path)
    sparq.Graph.load(PREFIXES + "".join(old)).save(str(tmp_path))
    # All is deleted, and then most is added again.
    assert sparq_log.log_changes(tmp_path, before, ()) and sparq_log.log_changes(tmp_path, (), after)
    updated, loaded = sparq_log.opened_with_log(str(tmp_path)), sparq.Graph.load(PREFIXES + "".join(new))
    for query in QUERIES:
        assert rows(updated, query) == rows(loaded, query), query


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
    names = iter("abc")

    def year_after_writing(year):
        filling = "".join(f'\n<urn:x:{number}> kg:says "{"a" * 1_000_000}" .\n' for number in range(9))
        (graph := tmp_path / "graph.ttl").write_text(
            f"{HEADER}\n<urn:x:dataset> dcterms:conformsTo <https://w3id.org/bibkg/ontology> ; void:triples 12 .\n"
            f"{filling}\n<urn:x:work> kg:year {year} .\n"
        )
        return ask(graph)

    def ask(graph):
        # The explorer's first page asks in this way.
        run = keeping_answers(graph, kg.open(graph).run)
        (row,) = run(f"SELECT (MAX(?year) AS ?n) {{ ?{next(names)} kg:year ?year }}")
        (log,) = tmp_path.glob("*.store/store-*/wal.log")
        return row["n"], log if log.stat().st_size else None

    assert year_after_writing(2001) == (2001, None)
    year, log = year_after_writing(1999.5)
    assert year == 1999.5 and log
    log.write_bytes(b"")
    assert ask(tmp_path / "graph.ttl") == (1999.5, None)
