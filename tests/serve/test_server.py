import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from itertools import chain
from pathlib import Path

import pytest
from samples import entry

import kg
from kg.query.cache import fingerprint

RUNAWAY = "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i }"
PAPER = "/page?id=doi:10.1145/3365921.3365936"


def resident_pages(server):
    children = (task.read_text().split() for task in Path(f"/proc/{server}/task").glob("*/children"))
    return sum(int(Path(f"/proc/{pid}/statm").read_text().split()[1]) for pid in chain([server], *children))


def test_runaway_queries_are_stopped_while_pages_are_answered(serving, examples):
    with serving(examples.path, "--time-limit", "2") as server, ThreadPoolExecutor(5) as clients:
        # All workers start first, so that the race is not with the start of a process.
        list(clients.map(server.get, [PAPER] * 4))
        runaways = [clients.submit(server.sparql, RUNAWAY) for _ in range(3)]
        edited = clients.submit(server.get, "/query", params={"query": RUNAWAY})
        page = clients.submit(lambda: [server.get(PAPER).status_code for _ in range(2)])
        assert next(as_completed([*runaways, edited, page])) is page
        assert page.result() == [200, 200]
        for runaway in *runaways, edited:
            assert (runaway.result().status_code, "time limit of 2 s" in runaway.result().text) == (503, True)
        assert RUNAWAY in edited.result().text
        assert server.sparql("ASK {}").json()["boolean"]


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_twenty_clients_get_no_errors_and_memory_stays_flat(site):
    addresses = ["/", PAPER, "/search?q=cuda", "/query?saved=venues", "/sparql?query=ASK{}"] * 12
    with ThreadPoolExecutor(20) as clients:
        sizes = []
        for _ in range(2):
            assert {response.status_code for response in clients.map(site.get, addresses)} == {200}
            sizes.append(resident_pages(site.process.pid))
    assert sizes[1] < 1.25 * sizes[0]


def test_a_rebuild_is_served_without_a_restart(serving, tmp_path):
    def build(year):
        (tmp_path / "refs.bib").write_text(entry("a", title="Salt", year=year) + entry("b", title="Mud", year=year))
        kg.build([tmp_path / "refs.bib"], tmp_path / "graph.ttl", force=True)

    build(1987)
    with serving(tmp_path / "graph.ttl") as server:
        assert "1987: 2" in server.get("/").text
        (tmp_path / "graph.ttl").write_text("not Turtle")
        assert "not valid Turtle" in server.get("/").text
        build(1999)
        # The overview is made before anyone asks for it.
        answers, deadline = f"*.store/store-answers-*-{fingerprint(tmp_path / 'graph.ttl')}", time.monotonic() + 60
        while not any(tmp_path.glob(answers)):
            assert time.monotonic() < deadline
            time.sleep(0.1)
        assert "1999: 2" in server.get("/").text
        assert "1999" in server.sparql("SELECT ?year { ?work kg:year ?year }").text


def test_mistakes_are_explained(command, examples, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        busy = command("serve", "-g", examples.path, "--port", taken.getsockname()[1])
    no_graph = command("serve")
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    no_extra = command("serve")
    for result, reason in (busy, "already in use"), (no_graph, "no graph"), (no_extra, ".[serve]"):
        assert (result.exit_code, reason in result.stderr) == (2, True)
