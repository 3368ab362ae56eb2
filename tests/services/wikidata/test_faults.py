"""Batches, the cache, and servers that misbehave."""

import threading

import pytest
from servers import closed_port, serving

import kg
from kg.services.remote.sparql import Endpoint, with_prefixes
from kg.write.turtle import HEADER

JSON = {"Content-Type": "application/sparql-results+json"}
EMPTY = b'{"head": {"vars": ["key", "fact", "value"]}, "results": {"bindings": []}}'
FAULTS = {
    "429": (429, {"Retry-After": "77"}, b"slow down"),
    "500": (500, {"Retry-After": "77"}, b"java.util.concurrent.TimeoutException"),
    "503": (503, {}, b""),
    "cut-off JSON": (200, JSON, EMPTY[:-3]),
    "cut-off transfer": (200, JSON | {"Content-Length": 999}, EMPTY),
    "HTML": (200, {"Content-Type": "text/html"}, b"<html>Sign in</html>"),
}


def many_works(folder, count):
    lines = (f'<https://doi.org/10.5555/n{n}> a kg:Publication ; prism:doi "10.5555/n{n}" .\n' for n in range(count))
    (folder / "many.ttl").write_text(HEADER + "".join(lines))
    return folder / "many.ttl"


def test_ten_thousand_identifiers_take_few_requests_and_then_none(tmp_path, link, main, scholarly):
    path = many_works(tmp_path, 10_000)
    assert link(path).linked["works"] == 5000
    assert (requests := len(main.queries + scholarly.queries)) <= 100
    written = (tmp_path / "many.wikidata.ttl").stat().st_mtime_ns
    assert link(path).linked["works"] == 5000
    assert len(main.queries + scholarly.queries) == requests
    assert (tmp_path / "many.wikidata.ttl").stat().st_mtime_ns == written


@pytest.mark.parametrize("fault", FAULTS)
def test_a_passing_fault_loses_no_link(tmp_path, link, scholarly, waits, fault):
    scholarly.fail(FAULTS[fault], FAULTS[fault])
    assert link(many_works(tmp_path, 20)).linked["works"] == 10
    assert waits.count(77) == (2 if fault in ("429", "500") else 0)


@pytest.mark.parametrize("fault", FAULTS)
def test_a_lasting_fault_is_not_cached_as_no_match(tmp_path, link, scholarly, fault):
    path = many_works(tmp_path, 20)
    scholarly.fault = lambda query: FAULTS[fault]
    with pytest.raises(kg.ServiceError, match="run the command again"):
        link(path)
    assert len(scholarly.queries) < 30
    assert not (tmp_path / "many.wikidata.ttl").exists()
    scholarly.fail()
    assert link(path).linked["works"] == 10


def test_batches_shrink_until_the_server_copes(tmp_path, link, scholarly):
    scholarly.fault = lambda query: query.count('"10.5555/N') > 30 and FAULTS["500"]
    assert link(many_works(tmp_path, 200)).linked["works"] == 100
    assert len(scholarly.queries) < 20


def test_one_impossible_identifier_does_not_stop_the_rest(command, tmp_path, link, main, scholarly):
    path = many_works(tmp_path, 20)
    main.fault = lambda query: '"10.5555/N4"' in query and FAULTS["500"]
    result = command("link", "-g", path, "--endpoint", main.url, "--scholarly-endpoint", scholarly.url)
    assert (result.exit_code, "linked 9 of 20" in result.stdout, "10.5555/n4" in result.stderr) == (1, True, True)
    main.fail()
    assert link(path).linked["works"] == 10


def test_an_interrupted_run_loses_nothing(tmp_path, link, main, scholarly):
    def interrupt(stage, done, total):
        if done:
            raise KeyboardInterrupt

    path = many_works(tmp_path, 500)
    with pytest.raises(KeyboardInterrupt):
        link(path, progress=interrupt)
    with (tmp_path / "many.wikidata.cache.jsonl").open("ab") as cache:
        cache.write(b'{"version":1,"date":"20')
    for _ in range(2):
        assert link(path).linked["works"] == 250
        assert sum(query.count('"10.5555/N') for query in main.queries) == 500


def test_the_cache_is_kept_by_endpoint_and_can_be_refreshed(tmp_path, link, main):
    path = many_works(tmp_path, 2)
    assert kg.link_wikidata(path, endpoint=main.url, scholarly_endpoint=main.url).linked["works"] == 0
    assert link(path).linked["works"] == 1
    main.queries.clear()
    link(path, refresh=True)
    assert "P356" in main.queries[-1]


def test_no_network_is_said_without_waiting(command, path, waits):
    with closed_port() as port:
        url = f"http://127.0.0.1:{port}/sparql"
        result = command("link", "-g", path, "--endpoint", url, "--scholarly-endpoint", url)
    assert (result.exit_code, waits) == (2, [])
    assert f"Cannot reach {url}" in result.stderr


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ((429, {"Retry-After": "86400"}, b""), "1,440 minutes"),
        ((429, {"Retry-After": "Fri, 01 Jan 2100 00:00:00 GMT"}, b""), "asks for a wait"),
        ((403, {}, b"Unauthorized User-Agent"), "403: Unauthorized User-Agent"),
        ((301, {"Location": "/new"}, b""), "redirects to .*/new"),
        ((308, {"Location": "/new"}, b""), "redirects to /new"),
    ],
)
def test_refusals_are_not_repeated(main, fault, message):
    main.fail(fault)
    with pytest.raises(kg.ServiceError, match=message):
        Endpoint(main.url).query("SELECT * {}")
    assert main.queries.count("SELECT * {}") == 1


def test_a_silent_server_times_out():
    done = threading.Event()

    def respond(request):
        if b"SELECT" in request.body:
            done.wait()
        return 200, JSON, EMPTY

    with serving(respond) as url:
        with pytest.raises(kg.ServiceError, match="no answer within 1 s"):
            Endpoint(url, timeout=0.1).query("SELECT * {}", can_shrink=True)
        done.set()


def test_every_form_of_query_gives_a_result(main):
    endpoint = Endpoint(main.url)
    assert endpoint.query("BASE <urn:add> ASK { wd:Q102 owl:sameAs wd:Q103 }")
    assert b"owl:sameAs wd:Q103" in endpoint.query("CONSTRUCT WHERE { wd:Q102 ?p ?o }").serialize()
    with pytest.raises(kg.ServiceError, match="400: error at"):
        endpoint.query("SELECT oops")
    main.fail((200, JSON, EMPTY[:-1] + b', "meta": {"query-time-ms": 1}}'))
    assert endpoint.query("SELECT * {}").columns == ["key", "fact", "value"]


def test_each_prefix_is_declared_once():
    query = "prefix wd: <urn:x:> ASK { wd:a owl:sameAs 'skos:b' }"
    assert with_prefixes(query) == f"PREFIX owl: <http://www.w3.org/2002/07/owl#> {query}"


@pytest.mark.parametrize(
    "url", ["", "localhost/sparql", "file:///graph.ttl", "http://[", "http://me:secret@127.0.0.1/"]
)
def test_unusable_addresses_are_refused(url):
    with pytest.raises(kg.InputError) as raised:
        Endpoint(url)
    assert "secret" not in str(raised.value)


def test_a_time_out_that_qlever_calls_429_halves_the_batch(command, tmp_path, main, scholarly):
    timed_out = 429, {}, b'{"exception": "Operation timed out. Last operation: Join", "status": "ERROR"}'
    scholarly.fault = lambda query: timed_out if query.count("10.5555/N") > 5 else None
    path = many_works(tmp_path, 20)
    result = command("link", "-g", path, "--endpoint", main.url, "--scholarly-endpoint", f"{scholarly.url}/?key=sesame")
    assert result.exit_code == 0
    assert len(kg.open(path).query("SELECT * { ?work owl:sameAs ?item }")) == 10
    assert not any(b"sesame" in file.read_bytes() for file in tmp_path.glob("many.wikidata.*"))
