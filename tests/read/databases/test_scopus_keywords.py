import pytest

import kg

CELLS = [
    ("Tides; Salt Marsh; Erosion; Salt Marsh; Article", "erosion; salt marsh; Article", {"Tides", "Salt Marsh"}),
    ("Erosion; Article", "erosion; Article", set()),
    ("Tides; Erosion", "erosion; Article", {"Tides", "Erosion"}),
    ("Tides; Erosion", "", {"Tides", "Erosion"}),
]


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scopus")
    rows = [f'Study {n},{2000 + n},"{own}","{added}",2-s2.0-{n + 1}' for n, (own, added, _) in enumerate(CELLS)]
    (folder / "scopus.csv").write_text("\n".join(["Title,Year,Author Keywords,Index Keywords,EID", *rows]))
    kg.build([folder / "scopus.csv"], folder / "graph.ttl")
    return kg.open(folder / "graph.ttl")


@pytest.mark.parametrize("number", range(len(CELLS)))
def test_index_keywords_that_scopus_appends_are_not_the_authors(graph, number):
    rows = graph.query(f"SELECT ?keyword {{ ?work kg:year {2000 + number} ; prism:keyword ?keyword }}")
    assert {row["keyword"] for row in rows} == CELLS[number][2]
