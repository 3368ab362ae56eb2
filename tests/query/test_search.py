import json
import random

import pytest
from samples import authorship, entry, work

import kg
from kg.errors import QueryError
from kg.values.text import fold

DOI = "https://doi.org/10.1002/asi.1234"


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    def at(name, number):
        return [{"id": f"https://openalex.org/I{number}", "display_name": name}]

    people = ["Torsten Hoefler", "Carlos Denner dos Santos", "X. Li", "Xiaolin Liang"]
    team = [authorship(name, n, institutions=at("ETH Zurich", 1)) for n, name in enumerate(people, 1)]
    ids = {"pmid": "https://pubmed.ncbi.nlm.nih.gov/20493630", "pmcid": "PMC77"}
    works = [
        work(1, title="Gunrock: a library on the GPU", authorships=team, doi=DOI, ids=ids, publication_year=2016),
        work(2, title="Deep learning for all", authorships=team[:1], publication_year=2024),
        work(3, title="Deep learning", authorships=[authorship("Ann Other", 9, institutions=at("ETH Zürich", 2))]),
        work(4, title="Gestão de dados"),
        work(5, title="深度学习研究"),
    ]
    folder = tmp_path_factory.mktemp("search")
    (folder / "works.json").write_text(json.dumps(works))
    # This journal's ISSN has the digits of the first work's PubMed id.
    (folder / "more.bib").write_text(entry(title="Elsewhere", journal="A journal", issn="2049-3630"))
    kg.build(folder, folder / "out/graph.ttl")
    return kg.open(folder / "out/graph.ttl")


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("gpu gunrock", "Gunrock"),
        ("“Gunrock: a library on the GPU.”", "Gunrock"),
        ("gunr lib", "Gunrock"),
        ("gestao", "Gestão"),
        ("学习", "深度"),
        ("10.1002/ASI.1234.", "Gunrock"),
        ("https://onlinelibrary.example/doi/10.1002/asi.1234/abstract?x=1", "Gunrock"),
        ("PMID: 20493630", "Gunrock"),
        ("20493630", "Gunrock"),
        ("PMC77", "Gunrock"),
        ("https://openalex.org/W1", "Gunrock"),
    ],
)
def test_a_work_is_found_as_people_type_it(graph, text, first):
    assert [row["title"][: len(first)] for row in graph.query("search", text=text)] == [first]
    assert len(graph.query("work", work=text)) > 0


def test_the_very_title_comes_first(graph):
    assert [row["title"] for row in graph.query("search", text="deep learning")] == [
        "Deep learning",
        "Deep learning for all",
    ]


@pytest.mark.parametrize(
    ("text", "name"),
    [("T. Hoefler", "Torsten Hoefler"), ("dos Santos, Carlos Denner", "Carlos Denner dos Santos"), ("Li, X.", "X. Li")],
)
def test_a_name_as_a_parameter(graph, text, name):
    assert f"as {name} (" in graph.query("author-works", author=text).notes[0]


def test_a_slip_gets_a_suggestion(graph):
    assert graph.query("author-works", author="Torsten Hoeffler").notes[0].endswith("Did you mean 'Torsten Hoefler'?")
    assert graph.query("search", text="deep lerning").notes[0].endswith("Did you mean 'Deep learning'?")


def test_an_exact_spelling_never_silently_picks_a_stray_namesake(graph):
    with pytest.raises(QueryError, match=r"ETH Zurich \(2 works\)\n.*ETH Zürich \(1 work\)"):
        graph.query("collaborations", institution="ETH Zürich")
    assert "There is also ETH Zürich" in graph.query("collaborations", institution="ETH Zurich").notes[0]


@pytest.mark.parametrize("text", ['" OR *', "NEAR(a b)", "", "\\", "a' --", "?_text } {"])
def test_typed_text_stays_text(graph, text):
    assert len(graph.query("search", text=text)) <= 2


def mangled(text, is_name, draw):
    words = text.split()
    if is_name:
        forms = [f"{words[-1]}, {' '.join(words[:-1])}", " ".join(reversed(words)), text]
    else:
        forms = [
            f'"{text}"',
            f"{text}.",
            " ".join(draw.sample(words, len(words))),
            " ".join(words[:8]),
            text[: max(len(text) - 2, 30)],
        ]
    return draw.choice([str.lower, str.upper, fold, str])(draw.choice(forms))


def test_real_titles_and_names_are_found_however_they_are_typed(corpus, tmp_path):
    inputs = [corpus / "openalex/works.jsonl.gz", corpus / "exports/scopus-new", corpus / "bibtex/zotero_export.bib"]
    kg.build(inputs, tmp_path / "graph.ttl")
    graph, draw, found = kg.open(tmp_path / "graph.ttl"), random.Random(19), 0
    for pattern in "a kg:Publication ; dcterms:title", "foaf:name":
        things = sorted((row["x"], row["text"]) for row in graph.query(f"SELECT * {{ ?x {pattern} ?text }}"))
        for iri, text in draw.sample(things, 250):
            hits, _ = graph.index().find(mangled(text, pattern == "foaf:name", draw), limit=3)
            found += iri in [hit.iri for hit in hits]
    assert found >= 490
