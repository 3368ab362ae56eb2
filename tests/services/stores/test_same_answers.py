"""Real stores hold what was pushed, and answer as the local store does."""

import gzip
import shutil
from collections.abc import Callable
from functools import cache
from itertools import islice
from typing import NamedTuple

import pytest
from samples import ROOT, as_bytes, work
from triple_stores import VIRTUOSO_ROWS, signed_in

import kg
from kg.query.filter_pattern import SUBJECTS
from kg.query.saved import saved_names, saved_query
from kg.query.sparql.parsing import check
from kg.write.turtle import HEADER

QUERIES = [name for name in saved_names() if not check(saved_query(name).text, allow_service=True)]
OPTIONS = {"minYear": 2015, "maxYear": 2022, "limit": 7, "maxAuthors": 5, "maxInstitutions": 3, "parts": "yes"}
OPTIONS |= {"type": "JournalArticle", "source": "openalex", "generic": "yes"}
# For each parameter, where its busiest ?node is, and what that is called
THINGS = {
    "author": "?other dcterms:creator ?node ; kg:citedByCount [] . ?node foaf:name ?name",
    "concept": "?other dcterms:subject ?node . ?node rdfs:label ?name",
    "country": "?other frapo:hasCountryCode ?name . ?node kg:countryCode ?name",
    "institution": "?other pro:relatesToOrganization ?node . ?node skos:prefLabel ?name",
    "keyword": "?other prism:keyword ?name ; kg:year [] . ?node kg:spelling ?name",
    "topic": "?other fabio:hasSubjectTerm/skos:broader/skos:broader ?node . ?node skos:prefLabel ?name",
    "venue": "?other dcterms:isPartOf ?node ; kg:citedByCount [] . ?node dcterms:title ?name",
    "work": "?citing cito:cites ?node . ?node cito:cites ?other ; dcterms:title ?name",
}
WITH_REFERENCES_AS_TEXT = """FN Clarivate Analytics Web of Science
VR 1.0
PT J
AU Roe, A
TI Tides of the north
CR Marsh AB, 2004, J TIDES, V7, P11
   Moor C, 1999, J TIDES, V2, P40
PY 2020
ER
"""


class Library(NamedTuple):
    local: kg.Graph
    things: dict[str, dict[str, str]]
    answer: Callable  # It remembers the local answers, since every server's is held against the same one.


@pytest.fixture(scope="module", params=["examples", "corpus"])
def library(request, tmp_path_factory):
    corpus = request.getfixturevalue("corpus") if request.param == "corpus" else None
    return built_library(tmp_path_factory.getbasetemp() / f"library-of-{request.param}", request.param, corpus)


@cache
def built_library(folder, sort, corpus):
    """The fixture is set up again for each server, and one build serves them all."""
    inputs = folder / "inputs"
    if not corpus:
        shutil.copytree(ROOT / "examples", inputs)
    else:
        inputs.mkdir(parents=True)
        with gzip.open(corpus / "openalex/works.jsonl.gz") as lines:
            (inputs / "works.jsonl").write_bytes(b"".join(islice(lines, 0, None, 10)))
        for name in ["biblatex-examples", "cjk_gbt7714", "cyrillic_phd", "bbt_arabic", "bbt_edtf_dates", "xampl"]:
            shutil.copy(corpus / f"bibtex/{name}.bib", inputs)
    # So that no query about citations or retractions agrees only by being empty
    cited = [work(n)["id"] for n in (1, 2, 3)]
    extra = {"funders": [{"id": "https://openalex.org/F1", "display_name": "Test Fund"}], "is_retracted": True}
    (inputs / "cited.jsonl").write_bytes(as_bytes([work(n, referenced_works=cited, **extra) for n in (1, 2, 4)]))
    (inputs / "savedrecs.txt").write_text(WITH_REFERENCES_AS_TEXT)
    kg.build([inputs], folder / "graph.ttl", base=f"urn:test:{sort}:", jobs=1)
    local = kg.open(folder / "graph.ttl")
    things = {kind: busiest(local, pattern)[0] for kind, pattern in THINGS.items()}
    first, second, third = (row["node"] for row in busiest(local, THINGS["concept"]))
    (folder / "graph.wikidata.ttl").write_text(
        f"""{HEADER}
        <{things["author"]["node"]}> a foaf:Person ; owl:sameAs wd:Q900000001 .
        <urn:test:gone> a foaf:Person ; owl:sameAs wd:Q900000002 .
        <{second}> schema:name "second" ; wdt:P279 wd:Q900000003 .
        <{third}> schema:name "third" ; wdt:P279 <{first}> , <{second}> .
        wd:Q900000003 schema:name "between" ; wdt:P279 <{first}> , <{second}> .
        """
    )
    return Library(local, things, cache(local.query))


def busiest(graph, pattern):
    return list(
        graph.query(f"SELECT ?node ?name {{ {pattern} }} GROUP BY ?node ?name ORDER BY DESC(COUNT(*)) ?node LIMIT 3")
    )


@pytest.fixture(scope="module")
def pushed(server, library):
    with signed_in():
        return kg.push(server.store, library.local.path, replace=True)


@pytest.fixture
def remote(server, pushed):
    return kg.connect(server.endpoint, pushed.graph)


def test_the_store_holds_as_many_triples_of_each_property(library, pushed, remote):
    assert pushed.graph in ("urn:test:examples:dataset", "urn:test:corpus:dataset")
    assert pushed.found == pushed.sent == len({*library.local.triples(), *library.local.links()})
    query = "SELECT ?p (COUNT(*) AS ?triples) { ?s ?p ?o } GROUP BY ?p ORDER BY ?p"
    assert list(remote.query(query)) == list(library.local.query(query))


def test_only_the_links_that_hold_arrive(remote):
    assert remote.query("ASK { ?person owl:sameAs wd:Q900000001 }")
    assert not remote.query("ASK { ?person owl:sameAs wd:Q900000002 }")


def test_only_a_query_that_asks_wikidata_is_left_out():
    assert set(saved_names()) - set(QUERIES) == {"related-concepts"}


@pytest.mark.parametrize("name", QUERIES)
def test_a_saved_query_gives_the_same_output(library, remote, name):
    values = OPTIONS | {"text": "Data"} | {kind: thing["node"] for kind, thing in library.things.items()}
    parameters = saved_query(name).parameters
    required = {key: values[key] for key, parameter in parameters.items() if parameter.required}
    # No work has all the subjects at once, so those filters have a test of their own.
    everything = {key: values[key] for key, each in parameters.items() if not (each.is_filter and key in SUBJECTS)}
    assert len(library.answer(name, **required))
    for given in [required] if required == everything else [required, everything]:
        here, there = library.answer(name, **given), remote.query(name, **given)
        assert there.tsv.decode().split("\n") == here.tsv.decode().split("\n")
        assert there.notes == here.notes


@pytest.mark.parametrize("subject", SUBJECTS)
def test_a_ranking_that_is_limited_to_a_subject_is_the_same(library, remote, subject):
    given = {subject: library.things[subject]["node"]}
    for name in "top-authors", "works-per-year":
        assert len(here := library.local.query(name, **given))
        assert remote.query(name, **given).tsv == here.tsv


def outcome(query, name, **parameters):
    try:
        result = query(name, **parameters)
    except kg.QueryError as error:
        return str(error)
    return result.tsv, result.notes


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("author-works", "author"),
        ("concept-works", "concept"),
        ("subclass-works", "concept"),
        ("collaborations", "institution"),
        ("keyword-trend", "keyword"),
        ("topic-trend", "topic"),
        ("venue-works", "venue"),
        ("work", "work"),
    ],
)
def test_a_name_finds_the_same_thing(library, remote, name, kind):
    label = library.things[kind]["name"]
    for text in [label, label.upper(), max(label.split(), key=len), "Zzyzx Müller", "urn:test:nothing"]:
        assert outcome(remote.query, name, **{kind: text}) == outcome(library.answer, name, **{kind: text}), text


@pytest.mark.parametrize("text", ["é", "É", "–", '"', "\\u0041", "Теор", "研究"])
def test_a_search_beyond_ascii_gives_the_same_rows(library, remote, text):
    assert outcome(remote.query, "search", text=text) == outcome(library.answer, "search", text=text)


@pytest.mark.parametrize("format", ["table", "csv", "json"])
def test_the_command_prints_the_same(command, server, library, pushed, format):
    here = command("query", "top-authors", "-f", format, "-g", library.local.path)
    there = command("query", "top-authors", "-f", format, "--endpoint", server.endpoint, "--graph", pushed.graph)
    assert (there.exit_code, there.output) == (0, here.output)


def test_construct_gives_the_same_triples(library, remote):
    query = "CONSTRUCT { ?work kg:year ?year } { ?work kg:year ?year } ORDER BY ?work LIMIT 150"
    assert remote.query(query).serialize() == library.local.query(query).serialize()


@pytest.mark.parametrize("query", ["SELECT * { ?s ?p ?o }", "CONSTRUCT { ?s ?p ?o } { ?s ?p ?o }"])
def test_virtuoso_s_row_limit_is_noticed(command, virtuoso, numbers, query):
    with signed_in():
        report = kg.push(virtuoso.store, numbers(VIRTUOSO_ROWS + 50))
    result = command("query", query, "--endpoint", virtuoso.endpoint, "--graph", report.graph)
    assert (result.exit_code, result.stdout) == (2, "")
    # Virtuoso 7.2.16 refuses such a CONSTRUCT itself, in its own words.
    assert f"limit of {VIRTUOSO_ROWS} rows" in result.stderr or f"exceeded {VIRTUOSO_ROWS} entries" in result.stderr
