"""What is sent to a store, and how its answers are read, against servers that only pretend to be one."""

import json
import shutil
from base64 import b64encode
from urllib.parse import parse_qs

import pytest
from servers import closed_port, serving
from triple_stores import signed_in

import kg
from kg.model.namespaces import PREFIXES

SECRET = "open-sesame"
BASIC = "Basic " + b64encode(f"ada:{SECRET}".encode()).decode()
SIGN_INS = [
    ({"KG_STORE_USER": "ada", "KG_STORE_PASSWORD": SECRET}, BASIC),
    ({"KG_STORE_TOKEN": SECRET}, f"Bearer {SECRET}"),
    ({"KG_STORE_TOKEN": f"GDB {SECRET}"}, f"GDB {SECRET}"),
]
CHALLENGE = 401, {"WWW-Authenticate": 'Basic realm="store"'}, b""


def rows(*numbers, **headers):
    terms = [{"type": "literal", "datatype": PREFIXES["xsd"] + "int", "value": str(n)} for n in numbers]
    document = {"head": {"vars": ["allRows"]}, "results": {"bindings": [{"allRows": term} for term in terms]}}
    return 200, {"Content-Type": "application/sparql-results+json"} | headers, json.dumps(document).encode()


@pytest.mark.parametrize(
    ("store", "query", "update"),
    [
        ("/ds/data", "/ds/sparql", "/ds/update"),
        ("/repositories/r/rdf-graphs/service", "/repositories/r", "/repositories/r/statements"),
        ("/", "/", "/"),
    ],
)
def test_the_endpoints_follow_from_the_address(numbers, store, query, update):
    asked = set()

    def respond(request):
        kind = next((kind for kind in parse_qs(request.body.decode()) if kind in ("query", "update")), "store")
        asked.add((kind, request.path.partition("?")[0]))
        return rows(5)

    with serving(respond) as url:
        kg.push(url + store, numbers(5), replace=True)
    assert asked == {("store", store), ("query", query), ("update", update)}


@pytest.mark.parametrize(("variables", "header"), SIGN_INS)
@pytest.mark.parametrize("guarded", ["/store", "/"])
def test_credentials_come_from_the_environment(command, numbers, variables, header, guarded):
    def respond(request):
        return CHALLENGE if request.path.startswith(guarded) and request.headers["Authorization"] != header else rows(5)

    with serving(respond) as url:
        arguments = "push", f"{url}/store", "-g", numbers(5), "--add"
        assert (command(*arguments).exit_code, command(*arguments, env=variables).exit_code) == (2, 0)


@pytest.mark.parametrize(("variables", "header"), SIGN_INS)
@pytest.mark.parametrize("status", [302, 307, 400, 403])
@pytest.mark.parametrize("path", ["/store", "/query"])
def test_credentials_are_neither_shown_nor_forwarded(command, numbers, variables, header, status, path):
    forwarded = []

    def respond(request):
        if request.headers["Authorization"] != header:
            return CHALLENGE
        location = {"Location": f"{elsewhere}/?was={SECRET}"} if status < 400 else {}
        return (status, location, f"Bad: {header}".encode()) if request.path.startswith(path) else rows(5)

    with (
        serving(lambda request: forwarded.append(request.headers["Authorization"]) or CHALLENGE) as elsewhere,
        serving(respond) as url,
    ):
        result = command("push", f"{url}/store", "-g", numbers(5), "--add", env=variables)
    assert result.exit_code == 2
    assert ("redirects" if status < 400 else f"answered {status}") in result.stderr
    assert SECRET not in result.output and header.split()[1] not in result.output
    assert not any(forwarded)


@pytest.mark.parametrize(("total", "exit_code"), [(100, 0), (250, 2)])
def test_a_round_number_of_rows_is_checked(command, total, exit_code):
    with serving(lambda request: rows(total) if b"COUNT" in request.body else rows(*range(100))) as url:
        result = command("query", "SELECT ?allRows { ?s kg:year ?allRows }", "--endpoint", url)
    assert result.exit_code == exit_code
    assert ("at 100 of 250 rows" in result.stderr) == bool(exit_code)


def test_rows_found_until_a_time_limit_are_no_answer():
    with (
        serving(lambda request: rows(1, **({} if b"ASK" in request.body else {"X-SQL-State": "S1TAT"}))) as url,
        pytest.raises(kg.ServiceError, match="time limit"),
    ):
        kg.connect(url).query("summary")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["summary"], "Cannot reach"),
        (["summary", "-g", "graph.ttl"], "not both"),
        (["summary", "--graph", "two words"], "must be an IRI"),
        (["DROP ALL"], "Updates are not supported"),
        (["SELECT * { SERVICE <urn:test:nowhere> { ?s ?p ?o } }"], "--allow-service"),
    ],
)
def test_mistakes_are_explained(command, arguments, message):
    with closed_port() as port:
        result = command("query", *arguments, "--endpoint", f"http://127.0.0.1:{port}")
    assert result.exit_code == 2
    assert message in result.stderr


@pytest.mark.parametrize(("values", "printed"), [([], "false"), (["0"], "false"), (["1"], "true")])
def test_virtuoso_answers_an_ask_with_rows(command, values, printed):
    bindings = [{"__ASK_RETVAL": {"type": "literal", "value": value}} for value in values]
    body = json.dumps({"head": {"vars": ["__ASK_RETVAL"]}, "results": {"bindings": bindings}}).encode()
    with serving(lambda request: rows() if b"SELECT" in request.body else (200, {}, body)) as url:
        assert command("query", "ASK { ?s ?p 1 }", "--endpoint", url).stdout.strip() == printed


@pytest.mark.parametrize("status", [302, 400, 401, 429, 500])
@pytest.mark.parametrize("name", ["query", "link", "push"])
def test_a_key_in_the_address_is_not_shown(command, examples, status, name):
    def respond(request):
        location = {"Location": f"/moved{request.path}"} if status == 302 else {}
        return status, location, f'{request.path} {{"key": "{SECRET}\\/1"}} {SECRET}/1'.encode()

    with serving(respond) as url:
        endpoint = f"{url}/sparql?access-token={SECRET}%2F1"
        own = {"query": ["summary"], "link": ["--scholarly-endpoint", endpoint], "push": [url]}[name]
        graph = [] if name == "query" else ["-g", shutil.copy(examples.path, "graph.ttl")]
        result = command(name, *own, *graph, "--endpoint", endpoint)
    assert result.exit_code == 2
    assert f"{url}/sparql" in result.stderr and SECRET not in result.output


@pytest.mark.parametrize("address", [f"ada:{SECRET}@127.0.0.1/sparql", f"htp://127.0.0.1/?key={SECRET}"])
def test_a_malformed_address_is_not_shown(command, address):
    result = command("query", "summary", "--endpoint", address)
    assert "not an http" in result.stderr and SECRET not in result.output


def test_copies_in_the_default_graph_are_refused(command, virtuoso, numbers):
    with signed_in():
        for graph in "urn:test:copy-1", "urn:test:copy-2":
            kg.push(virtuoso.store, numbers(5), graph=graph)
    result = command("query", "SELECT (COUNT(*) AS ?n) { ?s <urn:test:has> ?o }", "--endpoint", virtuoso.endpoint)
    assert result.exit_code == 2
    assert "several copies" in result.stderr and "--graph" in result.stderr


@pytest.mark.parametrize(("number", "printed"), [(1, "true"), (99, "false")])
def test_a_real_store_answers_an_ask(command, server, numbers, number, printed):
    with signed_in():
        graph = kg.push(server.store, numbers(5)).graph
    result = command("query", f"ASK {{ ?s ?p {number} }}", "--endpoint", server.endpoint, "--graph", graph)
    assert result.stdout.strip() == printed
