"""What gets linked, and what queries then see."""

import json

import pytest
from samples import ORCID_1, ORCID_2, work
from servers import closed_port

import kg
from kg.query.display import shorten


def statements(graph):
    return {" ".join(shorten(term.value) for term in quad.triple) for quad in graph.links()}


def columns(result, *names):
    return [tuple(row[name] for name in names) for row in result]


def test_what_is_linked(path, link):
    before = path.read_bytes()
    report = link(path)
    assert {line for line in statements(kg.open(path)) if "schema:name" not in line and "wdt:P279" not in line} == {
        "doi:10.5555/alpha owl:sameAs wd:Q1",
        "doi:10.5555/book owl:sameAs wd:Q2",
        f"orcid:{ORCID_1} owl:sameAs wd:Q10",
        "ror:00aaaaa11 owl:sameAs wd:Q20",
        "ror:00bbbbb22 owl:sameAs wd:Q21",
        "openalex:S1 owl:sameAs wd:Q30",
        "openalex:T1 skos:exactMatch wd:Q40",
        "openalex:subfields/1 skos:closeMatch wd:Q41",
        "wd:Q50 skos:altLabel Graph coloring",
        'wd:Q101 schema:description a "poset"',
        "wd:Q102 owl:sameAs wd:Q103",
    }
    assert [(shorten(each.thing), *map(shorten, each.items)) for each in report.ambiguous] == [
        ("doi:10.5555/twice", "wd:Q3", "wd:Q4"),
        (f"orcid:{ORCID_2}", "wd:Q11", "wd:Q12"),
        ("Mercury", "wd:Q51", "wd:Q52"),
    ]
    assert path.read_bytes() == before


def test_concepts_are_named_and_followed_up_their_classes(linked):
    assert statements(linked) >= {
        "wd:Q101 schema:name lattice",
        "wd:Q103 schema:name sorting",
        "wd:Q202 wdt:P279 wd:Q201",
    }
    assert len(linked.query("SELECT * { wd:Q101 wdt:P279 ?broader }")) == 1


@pytest.mark.parametrize(
    ("name", "parameters"),
    [("top-concepts", {}), ("summary", {}), ("work", {"work": "Alpha"}), ("concept-works", {"concept": "sorting"})],
)
def test_links_change_no_other_saved_query(path, link, name, parameters):
    graph = kg.open(path)
    before = list(graph.query(name, **parameters))
    link(path)
    assert list(graph.query(name, **parameters)) == before != []


def test_links_of_what_is_gone_do_not_show(linked, rebuild):
    rebuild(lambda works: [works[1] | {"referenced_works": ["https://doi.org/10.5555/alpha"]}])
    assert {line.split()[0] for line in statements(linked)} == {
        "doi:10.5555/book",
        "wd:Q102",
        "wd:Q103",
        "wd:Q201",
        "wd:Q202",
    }
    assert not linked.query("ASK { ?thing ?link wd:Q1 }")
    assert len(linked.to_rdflib()) == len(linked.query("SELECT * { ?s ?p ?o }"))
    rebuild()
    assert linked.query("ASK { ?thing owl:sameAs wd:Q1 }")


def test_a_link_by_label_ends_when_the_label_changes(linked, rebuild):
    rebuild(lambda works: json.loads(json.dumps(works).replace("Algebra", "Geometry")))
    assert columns(linked.query("SELECT * { ?topic ?link wd:Q41 }"), "topic") == []
    assert linked.query("ASK { ?topic skos:exactMatch wd:Q40 }")


def test_the_item_that_the_input_names_stands(path, link):
    path.write_text(path.read_text() + "<https://ror.org/00aaaaa11> owl:sameAs wd:Q99 .")
    link(path)
    found = kg.open(path).query("SELECT ?item { <https://ror.org/00aaaaa11> owl:sameAs ?item }")
    assert {shorten(row["item"]) for row in found} == {"wd:Q99", "openalex:I1"}


@pytest.mark.parametrize(
    ("old", "new", "message"), [('versionInfo "1"', 'versionInfo "2"', "later version"), (";", "?", "Delete it")]
)
def test_an_unusable_links_file_is_explained(linked, tmp_path, old, new, message):
    file = tmp_path / "graph.wikidata.ttl"
    file.write_text(file.read_text().replace(old, new))
    with pytest.raises(kg.InputError, match=message):
        linked.query("summary")


@pytest.mark.parametrize(
    ("concept", "rows"),
    [
        (
            "structure",
            [("Alpha", "Lattice", "tagged"), ("Delta", "Lattice", "mentioned"), ("Gamma", "graph coloring", "keyword")],
        ),
        ("Q103", [("Beta", "Sorting", "tagged")]),
        ("Sorting", [("Beta", "Sorting", "tagged")]),
    ],
)
def test_works_under_a_class(linked, path, concept, rows):
    path.write_text(path.read_text() + "<https://doi.org/10.5555/unknown> kg:mentions wd:Q101 .")
    result = linked.query("subclass-works", concept=concept)
    assert (columns(result, "title", "name", "how"), result.notes) == (rows, [])


def test_subclasses_are_found_through_redirects_and_cycles(linked):
    assert columns(linked.query("subclass-works", concept="Q202"), "title") == [("Alpha",), ("Beta",), ("Gamma",)]


def test_without_links_the_subclass_query_says_so(path):
    assert "`kg link`" in kg.open(path).query("subclass-works", concept="Lattice").notes[0]


def test_coverage(linked):
    assert columns(linked.query("link-coverage"), "kind", "things", "linked") == [
        ("works", 4, 2),
        ("people", 2, 1),
        ("organisations", 2, 2),
        ("funders", 1, 1),
        ("journals", 1, 1),
        ("topics", 2, 2),
        ("keywords", 4, 1),
        ("concepts", 3, 2),  # The keyword "Graph coloring" gives a third.
    ]


def test_the_federated_query_runs_only_with_the_flag(command, path, main):
    arguments = "query", "related-concepts", "concept=Lattice", f"endpoint={main.url}", "-g", path
    refused = command(*arguments)
    assert (refused.exit_code, main.queries) == (2, [])
    assert "--allow-service" in refused.stderr
    assert command(*arguments, "--allow-service").stdout.splitlines()[1:] == [
        "part of,Sorting,1,http://www.wikidata.org/entity/Q102"
    ]
    assert len(main.queries) == 1


@pytest.mark.parametrize(
    ("end", "message", "times"), [("}", "SERVICE clause failed", 1), ("} oops", "Syntax error at", 0)]
)
def test_a_failed_service_is_not_taken_for_a_damaged_store(path, end, message, times):
    loads = []
    graph = kg.open(path, allow_service=True, on_load=lambda: loads.append(1))
    with closed_port() as port, pytest.raises(kg.KgError, match=message):
        graph.query(f"ASK {{ SERVICE <http://127.0.0.1:{port}/> {{ ?s ?p ?o }} {end}")
    assert len(loads) == times


def test_the_command(command, path, main, scholarly, tmp_path):
    endpoints = "--endpoint", main.url, "--scholarly-endpoint", scholarly.url
    result = command("link", "-g", path, *endpoints, env={"KG_CONTACT": "me@example.org"})
    assert result.exit_code == 0
    assert "linked 2 of 4 works, 1 of 2 people" in result.stdout
    assert "doi:10.5555/twice matches 2 items (wd:Q3, wd:Q4)" in result.stderr
    assert len(json.loads((tmp_path / "graph.wikidata.report.json").read_text())["ambiguous"]) == 3
    (agent,) = main.agents | scholarly.agents
    assert agent.startswith("bibkg/") and " (me@example.org) SPARQLWrapper/" in agent


def test_a_graph_without_identifiers_asks_nothing(rebuild, link, main):
    link(path := rebuild(lambda works: [work(1)]))
    assert (kg.open(path).links(), main.queries) == ([], [])


def test_a_phrase_is_linked_only_to_a_sure_item(rebuild, link):
    titles = ["Graph neural networks", "Contrastive learning", "Knowledge distillation"]
    report = link(path := rebuild(lambda _: [work(number, title=title) for number, title in enumerate(titles, 1)]))
    graph = kg.open(path)
    assert {line for line in statements(graph) if "closeMatch" in line} == {
        "https://w3id.org/bibkg/phrase/graph-neural-network skos:closeMatch wd:Q60"
    }
    assert [each.kind for each in report.ambiguous] == ["phrases"]
    assert columns(graph.query("subclass-works", concept="structure"), "title") == [("Graph neural networks",)]
