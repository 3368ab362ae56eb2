import pytest
from samples import authorship, entry, work

import kg
from kg.errors import InputError

TEAM = [authorship(f"Person {name}", number) for number, name in enumerate("ABCD", 1)]


@pytest.fixture
def graph(build):
    works = [work(1, authorships=TEAM, publication_year=2020), work(2, cited_by_count=3, title="<b>Two</b>")]
    return kg.open(build(works).path)


def test_a_cut_answer_gives_its_total(graph):
    cut, whole = graph.query("top-authors", limit=3), graph.query("top-authors", limit=4)
    assert (cut.total, cut.notes) == (4, ["These are 3 of 4 rows. Give limit=4 for all."])
    assert (whole.total, whole.notes) == (None, [])
    assert graph.query("curation", limit=1).total == len(graph.query("curation", limit=100))


@pytest.mark.parametrize(
    ("name", "parameters", "reason"),
    [
        ("coauthors", {"author": "Person A", "maxAuthors": 3}, "maxAuthors=3 leaves them all out"),
        ("top-authors", {"minYear": 2021, "maxYear": 2030}, "minYear=2021 leaves them all out"),
        ("author-impact", {"author": "Person A"}, "citation count"),
        ("coauthors", {"author": "Nobody"}, "No author in this graph matches"),
    ],
)
def test_an_empty_answer_gives_the_real_reason(graph, name, parameters, reason):
    (note,) = graph.query(name, **parameters).notes
    assert reason in note


def test_the_dataset_is_described_and_counted(build):
    built = build(entry(title="A"), title='Our "works"', license="CC-BY-4.0", publisher="A group")
    pattern = "?d dcterms:title ?t ; dcterms:license ?l ; dc:publisher ?p ; void:entities ?e ; void:triples ?n"
    license = "https://creativecommons.org/licenses/by/4.0/"
    assert built.rows("?t ?l ?p ?e ?n", pattern) == [('Our "works"', license, "A group", "1", str(len(built.store)))]
    assert kg.open(built.path).validate().conforms
    with pytest.raises(InputError, match="must be a web address"):
        build(entry(title="A"), license="mine")


def test_own_statements_and_queries_join_the_graph(graph, tmp_path, monkeypatch):
    (own := graph.path.with_name("graph.own")).mkdir()
    for name in "ab":
        (own / f"{name}.ttl").write_text(f'<https://openalex.org/W1> <urn:my:note> _:n . _:n <urn:my:says> "{name}" .')
    (tmp_path / "notes.rq").write_text("SELECT ?says { ?w <urn:my:note>/<urn:my:says> ?says } ORDER BY ?says")
    monkeypatch.setenv("KG_QUERIES", str(tmp_path))
    assert [row["says"] for row in graph.query("notes")] == ["a", "b"]
    assert len(graph.links()) == 4

    (own / "b.ttl").write_text("oops")
    with pytest.raises(InputError, match=r"b\.ttl is not valid Turtle"):
        graph.query("notes")
    (tmp_path / "search.rq").write_text("ASK {}")
    with pytest.raises(InputError, match="Rename"):
        graph.query("notes")


def test_a_notebook_shows_tables_in_which_text_stays_text(graph, build):
    shown = graph.query("SELECT ?text { BIND ('<b>x</b>' AS ?text) }")._repr_html_()
    assert "<th>text</th>" in shown
    assert "<td>&lt;b&gt;x&lt;/b&gt;</td>" in shown
    assert "<th>works</th>" in build(entry(title="A")).report._repr_html_()
    assert {"build", "open", "push"} <= set(dir(kg))
