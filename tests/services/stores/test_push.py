"""Adding, replacing and failing, on real stores."""

import subprocess
import sys
from contextlib import contextmanager

import httpx
import pytest
from servers import closed_port, serving
from triple_stores import signed_in

import kg
from kg.services.remote.sparql import Endpoint

STAGED = 'ASK { GRAPH ?g { ?s <urn:test:has> ?o } FILTER STRSTARTS(STR(?g), "urn:bibkg:staging:") }'


@pytest.fixture(autouse=True)
def small_parts(monkeypatch):
    monkeypatch.setattr("kg.services.stores.parts.PART_BYTES", 40_000)


def subjects(server, graph):
    query = "SELECT ?s (COUNT(*) AS ?n) { ?s <urn:test:has> ?o } GROUP BY ?s"
    return {row["s"].removeprefix("urn:test:"): row["n"] for row in kg.connect(server.endpoint, graph).query(query)}


@contextmanager
def through(server, meddle):
    """A proxy for Oxigraph. `meddle(request, forward)` may answer in its place, or else gives None."""

    def respond(request):
        def forward():
            headers = {name: request.headers[name] for name in ("Content-Type", "Accept")}
            reply = client.post(
                server.store.removesuffix("/store") + request.path, content=request.body, headers=headers
            )
            return reply.status_code, {"Content-Type": reply.headers.get("Content-Type", "text/plain")}, reply.content

        return meddle(request, forward) or forward()

    with httpx.Client() as client, serving(respond) as url:
        yield f"{url}/store"


def test_a_graph_with_triples_needs_add_or_replace(command, server, numbers):
    graph = "https://example.org/a?b=c&d#e"
    old, new = (["push", server.store, "--graph", graph, "-g", numbers(*file)] for file in [(900, "old"), (600, "new")])
    with signed_in():
        assert command(*old).stdout == f"<{graph}>: sent 900 triples, and the store counts 900\n"
        refused = command(*new)
        assert (refused.exit_code, subjects(server, graph)) == (2, {"old": 899})
        assert "already holds 900 triples" in refused.stderr
        assert (command(*new, "--add").exit_code, subjects(server, graph)) == (0, {"old": 899, "new": 599})
        assert (command(*new, "--replace").exit_code, subjects(server, graph)) == (0, {"new": 599})
    assert not Endpoint(server.endpoint).query(STAGED)


def test_an_index_made_in_batches_has_everything(oxigraph, numbers, monkeypatch):
    monkeypatch.setattr("kg.query.engines.oxigraph_engine._BATCH", 7)
    path = numbers(30)
    thing = "<urn:test:numbers> <urn:test:has> 28"
    link = "<http://www.w3.org/2002/07/owl#sameAs> <http://www.wikidata.org/entity/Q1>"
    path.with_suffix(".wikidata.ttl").write_text(f"{thing} ; {link} .")
    report = kg.push(oxigraph.store, path)
    assert report.sent == report.found == len(kg.open(path).query("SELECT * { ?s ?p ?o }")) == 31


def test_a_refused_move_names_the_staging_graph(oxigraph, numbers):
    graph = kg.push(oxigraph.store, numbers(10, "old")).graph
    with (
        through(oxigraph, lambda request, _: b"=MOVE" in request.body and (500, {}, b"Error SR325")) as url,
        pytest.raises(kg.ServiceError, match="TransactionAfterImageLimit") as caught,
    ):
        kg.push(url, numbers(20, "new"), replace=True)
    staging = str(caught.value).split("<")[1].split(">")[0]
    assert (subjects(oxigraph, graph), subjects(oxigraph, staging)) == ({"old": 9}, {"new": 19})
    httpx.delete(oxigraph.store, params={"graph": staging})


def test_a_blank_node_stays_one_node(server, numbers):
    path = numbers(900)
    path.write_text(f"_:b <urn:test:first> 1 .\n{path.read_text()}_:b <urn:test:last> 2 .\n")
    with signed_in():
        report = kg.push(server.store, path)
    assert (
        len(kg.connect(server.endpoint, report.graph).query("SELECT * { ?b <urn:test:first> 1 ; <urn:test:last> 2 }"))
        == 1
    )


def test_virtuoso_refuses_a_wrong_password(command, virtuoso, numbers, monkeypatch):
    assert "set KG_STORE_USER" in command("push", virtuoso.store, "-g", numbers(5)).stderr
    monkeypatch.setenv("KG_STORE_USER", "nobody")
    monkeypatch.setenv("KG_STORE_PASSWORD", "mistyped")
    result = command("push", virtuoso.store, "-g", numbers(5))
    assert result.exit_code == 2
    assert "credentials are wrong" in result.stderr


@pytest.mark.parametrize(("status", "message"), [(400, "answered 400"), (503, "answered 503"), (201, "not replaced")])
def test_a_failed_replacement_leaves_the_old_graph(oxigraph, numbers, status, message):
    graph = kg.push(oxigraph.store, numbers(10, "old")).graph
    with (
        through(oxigraph, lambda request, _: b'"800"' in request.body and (status, {}, b"")) as url,
        pytest.raises(kg.ServiceError, match=message),
    ):
        kg.push(url, numbers(900, "new"), replace=True)
    assert subjects(oxigraph, graph) == {"old": 9}
    assert not kg.connect(oxigraph.endpoint).query(STAGED)


def test_a_push_that_is_told_to_stop_leaves_no_staging_graph(oxigraph, numbers):
    def stop_once_it_is_stored(request, forward):
        if b"urn:test:new" in request.body:
            answer = forward()
            process.terminate()
            return answer

    graph = kg.push(oxigraph.store, numbers(10, "old")).graph
    with through(oxigraph, stop_once_it_is_stored) as url:
        process = subprocess.Popen([sys.executable, "-m", "kg", "push", url, "-g", numbers(900, "new"), "--replace"])
        assert process.wait(60) == 2
    assert subjects(oxigraph, graph) == {"old": 9}
    assert not kg.connect(oxigraph.endpoint).query(STAGED)


def test_a_failed_first_push_leaves_nothing(oxigraph, numbers):
    with (
        through(oxigraph, lambda request, _: b'"800"' in request.body and (400, {}, b"")) as url,
        pytest.raises(kg.ServiceError),
    ):
        kg.push(url, numbers(900), graph="urn:test:failed")
    assert subjects(oxigraph, "urn:test:failed") == {}


def test_a_move_whose_answer_is_lost_is_not_repeated(oxigraph, numbers):
    moves = []

    def lose(request, forward):
        if request.body.startswith(b"update=MOVE"):
            moves.append(forward())
            return 504, {}, b""

    kg.push(oxigraph.store, numbers(10, "old"))
    with through(oxigraph, lose) as url:
        report = kg.push(url, numbers(20, "new"), replace=True)
    assert (len(moves), subjects(oxigraph, report.graph)) == (1, {"new": 19})


def test_parts_are_plain_and_are_repeated_or_halved(oxigraph, numbers, waits):
    uploads = []

    def strain(request, _):
        if request.path.startswith("/store"):
            uploads.append(request)
            return (
                (429, {"Retry-After": "9"}, b"") if len(uploads) == 1 else len(request.body) > 30_000 and (413, {}, b"")
            )

    with through(oxigraph, strain) as url:
        report = kg.push(url, numbers(900))
    assert (report.found, max(waits)) == (900, 9)
    assert 30_000 < max(len(request.body) for request in uploads) <= 40_000
    assert not any(request.headers["Transfer-Encoding"] or request.headers["Content-Encoding"] for request in uploads)


def test_a_store_that_accepts_and_keeps_nothing_is_found_out(command, oxigraph, numbers):
    with through(oxigraph, lambda request, _: request.path.startswith("/store") and (201, {}, b"")) as url:
        result = command("push", url, "-g", numbers(5))
    assert result.exit_code == 1
    assert "sent 5 triples, and the store counts 0" in result.stdout


def test_an_empty_graph_is_explained(oxigraph, numbers):
    kg.push(oxigraph.store, numbers(5), graph="http://example.org/first")
    (note,) = kg.connect(oxigraph.endpoint).query("summary").notes
    assert note.startswith("The store's default graph is empty. Try --graph http://example.org/first")


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("<urn:a> <urn:b> 1 .", [], "name the graph with --graph"),
        ("<urn:a> <urn:b> 1 .", ["--graph", "no iri>"], "must be an IRI"),
        ("<urn:a> <urn:b> 1 .", ["--add", "--replace"], "not both"),
        ("<urn:a> <urn:b> 1 .", ["--graph", "urn:g"], "Cannot reach"),
        ("<urn:a> <urn:b> 1 . <urn:a>", ["--graph", "urn:g"], "not valid Turtle"),
        ("", ["--graph", "urn:g", "--replace"], "holds no triples"),
    ],
)
def test_mistakes_are_explained(command, tmp_path, text, options, message):
    (tmp_path / "graph.ttl").write_text(text)
    with closed_port() as port:
        result = command("push", f"http://127.0.0.1:{port}/store", "-g", "graph.ttl", *options)
    assert result.exit_code == 2
    assert message in result.stderr
