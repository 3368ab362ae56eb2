import json
import shutil
import socket
import subprocess

import pytest
import rdflib
from rdflib.plugins.stores.sparqlstore import SPARQLStore
from SPARQLWrapper import GET, JSON, POST, POSTDIRECTLY, URLENCODED, SPARQLWrapper

COUNT = "SELECT (COUNT(*) AS ?n) { ?work a kg:Publication }"
PAPER = "https://doi.org/10.1145/3365921.3365936"
TITLE = f"CONSTRUCT WHERE {{ <{PAPER}> dcterms:title ?title }}"


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")


@pytest.mark.parametrize(("method", "form"), [(GET, URLENCODED), (POST, URLENCODED), (POST, POSTDIRECTLY)])
def test_sparqlwrapper(site, method, form):
    client = SPARQLWrapper(f"{site.url}/sparql", returnFormat=JSON)
    client.setMethod(method)
    client.setRequestMethod(form)
    client.setQuery('SELECT ?name { ?person foaf:name ?name FILTER (CONTAINS(?name, "Keßler")) }')
    assert client.queryAndConvert()["results"]["bindings"][0]["name"]["value"] == "Christoph Keßler"


def test_sparqlwrapper_with_its_default_formats(site):
    client = SPARQLWrapper(f"{site.url}/sparql")
    client.setQuery(COUNT)
    assert client.queryAndConvert().getElementsByTagName("literal")[0].firstChild.data == "1004"
    client.setQuery(TITLE)
    assert list(client.queryAndConvert().objects()) == [rdflib.Literal("VComputeLib")]


def test_rdflib_store(site):
    graph = rdflib.Graph(SPARQLStore(f"{site.url}/sparql"))
    assert graph.value(rdflib.URIRef(PAPER), rdflib.DCTERMS.title) == rdflib.Literal("VComputeLib")
    assert [row.n.value for row in graph.query(COUNT)] == [1004]
    assert graph.query("ASK { ?s ?p ?o }").askAnswer
    assert len(graph.query(TITLE).graph) == 1


def test_curl(site, require):
    command = [require(shutil.which("curl"), "curl"), "-s", f"{site.url}/sparql", "--data-urlencode", f"query={COUNT}"]
    assert json.loads(subprocess.check_output(command))["results"]["bindings"][0]["n"]["value"] == "1004"


@pytest.mark.parametrize(
    ("query", "accept", "media_type", "part"),
    [
        (COUNT, "text/csv", "text/csv", "n\r\n1004"),
        (COUNT, "text/*;q=0.5, text/csv;q=0", "text/tab-separated-values", "?n\n1004"),
        (COUNT, "*/*, application/sparql-results+xml", "application/sparql-results+xml", ">1004<"),
        ("ASK { ?s kg:year 3000 }", "", "application/sparql-results+json", '"boolean":false'),
        (TITLE, "*/*", "text/turtle", 'dcterms:title "VComputeLib"'),
        (TITLE, "application/n-triples", "application/n-triples", 'title> "VComputeLib" .'),
        (TITLE, "application/ld+json", "application/ld+json", '"@value":"VComputeLib"'),
        (TITLE, "image/png", "text/plain", "can be sent as text/turtle"),
    ],
)
def test_content_negotiation(site, query, accept, media_type, part):
    response = site.sparql(query, accept)
    assert response.headers["content-type"].split(";")[0] == media_type
    assert part in response.text


@pytest.mark.parametrize(
    ("request_", "status", "reason"),
    [
        ({"data": {"query": "SELECT {"}}, 400, "Syntax error"),
        ({"data": {"query": ["ASK {}", "ASK {}"]}}, 400, "one query"),
        ({"data": {"query": "ASK {}", "default-graph-uri": "urn:x"}}, 400, "no named graphs"),
        ({"data": {"query": "DELETE WHERE { ?s ?p ?o }"}}, 400, "read-only"),
        ({"data": {"update": "CLEAR ALL"}}, 403, "read-only"),
        ({"content": "CLEAR ALL", "headers": {"Content-Type": "application/sparql-update"}}, 403, "read-only"),
        ({"content": b"\xff", "headers": {"Content-Type": "application/sparql-query"}}, 400, "UTF-8"),
        ({"content": b" " * (2**20 + 1)}, 413, "longer"),
        ({"json": {"query": "ASK {}"}}, 415, "application/sparql-query"),
        ({"data": {"query": "ASK {}"}, "headers": {"Host": "localhost.example"}}, 403, "Host"),
    ],
)
def test_refusals(site, request_, status, reason):
    response = site.post("/sparql", **request_)
    assert (response.status_code, reason in response.text) == (status, True)


def test_service_makes_no_connection(site):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        query = f"ASK {{ SERVICE <http://127.0.0.1:{listener.getsockname()[1]}/> {{ ?s ?p ?o }} }}"
        for response in site.sparql(query), site.get("/query", params={"query": query}):
            assert (response.status_code, "SERVICE is not allowed" in response.text) == (400, True)
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


@pytest.mark.parametrize(("limit", "cut"), [("LIMIT 200", None), ("LIMIT 201", "200"), ("", "200")])
def test_the_row_limit_says_when_it_cut(odd_site, limit, cut):
    # Without an early end, this join would run into the time limit.
    rows = odd_site.sparql(f"SELECT * {{ ?a ?b ?c . ?d ?e ?f . ?g ?h ?i }} {limit}")
    triples = odd_site.sparql(f"CONSTRUCT WHERE {{ ?s ?p ?o }} {limit}", "application/n-triples")
    assert len(rows.json()["results"]["bindings"]) == triples.text.count("\n") == 200
    assert rows.headers.get("X-Truncated-At") == triples.headers.get("X-Truncated-At") == cut
