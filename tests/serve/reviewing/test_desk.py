import shutil

import pytest

import kg
from kg.model.corrections import Verdict
from kg.serve.reviewing.desk import Desk, OutdatedError
from kg.serve.reviewing.pages import Pages
from kg.serve.reviewing.things.alike import alike
from kg.serve.reviewing.things.corrections import Correctable


@pytest.fixture(scope="module")
def graph(project):
    return kg.open(project / "kg.toml")


@pytest.fixture
def desk(graph, project):
    (project / "corrections.csv").unlink(missing_ok=True)
    return Desk(graph, project / "corrections.csv")


def thing(desk, kind, name):
    built = desk.listing().built
    (iri,) = (iri for iri, each in built.names(kind).items() if each == name)
    return Correctable.find(built, iri)


def test_skipped_pairs_come_back_last_and_an_undone_one_first(desk):
    first, second, *rest = desk.open_pairs()
    desk.skip(first.id)
    desk.skip(second.id)
    assert desk.open_pairs() == [*rest, first, second]
    desk.decide(second.id, Verdict.SAME)
    desk.undo(str(desk.steps[-1].number))
    assert desk.open_pairs() == [second, *rest, first]


def test_a_second_tab_neither_overrules_nor_undoes_what_it_has_not_seen(desk):
    first, second, *rest = desk.open_pairs()
    desk.decide(first.id, Verdict.SAME)
    shown = str(desk.steps[-1].number)
    with pytest.raises(OutdatedError, match="verdict same elsewhere"):
        desk.decide(first.id, Verdict.DIFFERENT)
    desk.decide(second.id, Verdict.SAME)
    desk.undo(shown)
    with pytest.raises(OutdatedError, match="undone already"):
        desk.undo(shown)
    assert desk.open_pairs() == [first, *rest]


def test_the_pairs_follow_an_edit_of_the_file(desk):
    pairs = desk.open_pairs()
    desk.decide(pairs[0].id, Verdict.SAME)
    desk.corrections.write_text("verdict,left,right\ndifferent,bibtex:gone~000000,x\n")
    assert desk.open_pairs() == pairs
    desk.take_back(desk.verdicts().decisions[0].id)
    assert desk.corrections.read_text() == "verdict,left,right\n"


def test_a_row_of_kg_correct_settles_the_close_call_on_its_things(desk, graph):
    (pair,) = (each for each in desk.open_pairs() if each.kind == "person")
    graph.correct("different", *pair.things, file=desk.corrections)
    assert pair not in desk.open_pairs()


def test_a_note_in_the_file_stays_text_on_the_page(desk):
    desk.corrections.write_text("verdict,left,right,note\nsame,a,b,<script>x</script>\n")
    assert b"&lt;script&gt;x" in Pages(desk, "token").decisions({}).body


@pytest.mark.parametrize(
    ("kind", "name", "others"),
    [
        ("person", "Ilse Vetemaa", ["I. Vetemma"]),
        ("person", "Enn Tarvo", []),
        ("venue", "Moss Notes", ["Notes on Moss"]),
        ("venue", "Bog Science Meeting 2015", []),
        ("keyword", "salt marsh", ["coastal salt marsh"]),
    ],
)
def test_a_page_lists_what_may_be_the_same(desk, kind, name, others):
    found, built = thing(desk, kind, name), desk.listing().built
    assert [built.names(kind)[iri] for iri in alike(built, found.thing)] == others
    page = Pages(desk, "token").thing({"id": found.thing.iri}).body.decode()
    assert all(f"Join {other}" in page for other in others) and "Correct a field" in page


@pytest.mark.parametrize(("kind", "name"), [("person", "Ilse Vetemaa"), ("keyword", "salt marsh")])
def test_a_page_shows_what_was_decided_on_it(desk, kind, name):
    found = thing(desk, kind, name)
    (other,) = alike(desk.listing().built, found.thing)
    desk.write(found.rows_on_pair(Verdict.DIFFERENT, other))
    page = Pages(desk, "token").thing({"id": other}).body.decode()
    assert "You said different" in page and "waits for a rebuild" in page


def test_joins_and_splits_hold_in_a_plain_build_until_they_are_taken_back(built_project, tmp_path):
    folder = shutil.copytree(built_project, tmp_path / "project")
    graph = kg.open(folder / "kg.toml")
    desk = Desk(graph, folder / "corrections.csv")

    def counts():
        kg.build(folder / "kg.toml")
        works = "SELECT (COUNT(*) AS ?n) { ?work dcterms:creator ?x . ?x foaf:name 'Ilse Vetemaa' } GROUP BY ?x"
        things = [len(desk.listing().built.names(kind)) for kind in ("work", "organization", "venue", "keyword")]
        return sorted(row["n"] for row in graph.query(works)), things

    _, (works, organisations, venues, keywords) = before = counts()
    person, work = thing(desk, "person", "Ilse Vetemaa"), Correctable.find(desk.listing().built, _peat(desk))
    desk.write(person.rows_to_split(next(iri for iri, words in person.parts().items() if "Muhu" in words)))
    desk.write(work.rows_to_split(min(work.parts())))
    desk.write(thing(desk, "venue", "Moss Notes").rows_on_pair(Verdict.SAME, "Notes on Moss"))
    desk.write(thing(desk, "keyword", "salt marsh").rows_on_pair(Verdict.SAME, "coastal salt marsh"))
    desk.write(thing(desk, "organization", "Cynosure Consulting").rows_on_pair(Verdict.SAME, "New York University"))
    assert counts() == ([1, 3], [works + 1, organisations - 1, venues - 1, keywords - 1])
    assert desk.verdicts().unbuilt == 0 and len(desk.verdicts().decisions) == 5

    for decision in desk.verdicts().decisions:
        desk.take_back(decision.id)
    assert desk.verdicts().unbuilt > 0
    assert counts() == before


def _peat(desk):
    return next(work for record, work in desk.listing().built.work_of.items() if "peat1" in record)


def test_without_a_project_the_command_that_makes_one_is_given(command, built_project, tmp_path):
    shutil.copy(built_project / "group.bib", tmp_path / "our group.bib")
    command("build", "--label", "Group=our group.bib", "-o", "ours.ttl")
    refused = command("review", "-g", "ours.ttl")
    assert refused.exit_code == 2 and refused.stderr.count("\n") == 1
    assert refused.stderr.endswith("such as: kg init --label 'Group=our group.bib' -o ours.ttl\n")
    command("init", "our group.bib")
    assert "kg.toml builds output/graph.ttl" in command("review", "-g", "ours.ttl").stderr
