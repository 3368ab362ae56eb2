"""A query that outgrows its memory ends the engine's process, and never the caller's."""

import gc
import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress

import psutil
import pytest

import kg
from kg.errors import QueryError
from kg.query.engines import engine

TRIPLES = 600
PAIRS = "?a ?b ?c . ?d ?e ?f . ?g ?h ?i"
STREAMED = f"SELECT ?c {{ {PAIRS} FILTER (?c != ?f || ?f != ?i || ?c = '0') }} LIMIT 2"
SORTED = f"SELECT * {{ {PAIRS} }} ORDER BY ?c"
ENDLESS = f"SELECT (COUNT(*) AS ?n) {{ {PAIRS} . ?j ?k ?l FILTER (?c != ?l || ?f != ?i) }}"


@pytest.fixture
def path(tmp_path):
    (tmp_path / "graph.nt").write_text("".join(f'<urn:x:{n}> <urn:x:says> "{n}" .\n' for n in range(TRIPLES)))
    return tmp_path / "graph.nt"


@pytest.fixture
def graph(path, monkeypatch):
    monkeypatch.setattr(engine, "_QUERY_MEMORY", 100 << 20)
    return kg.open(path)


def engines_of(process):
    found = set()
    for child in process.children():
        # The engine of an earlier test's graph may end at any time.
        with suppress(psutil.NoSuchProcess):
            if "kg.query.engines.host" in " ".join(child.cmdline()):
                found.add(child)
    return found


def test_oxigraph_answers_what_outgrows_sparq(graph):
    result = graph.query(STREAMED)
    assert (len(result), result.notes) == (
        2,
        ["The query needs more memory than it may take, so Oxigraph answered it, which is slower."],
    )
    assert graph.query("SELECT * { ?s ?p ?o }").notes == []


def test_what_outgrows_both_is_refused(graph):
    with pytest.raises(QueryError, match="needs too much memory"):
        graph.query(SORTED)
    assert len(graph.query("SELECT * { ?s ?p ?o }")) == TRIPLES


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on a process's data")
def test_an_abort_leaves_the_command_alive(path):
    script = "import resource, kg.cli; resource.setrlimit(resource.RLIMIT_DATA, (400 << 20, -1)); kg.cli.main()"
    done = subprocess.run([sys.executable, "-c", script, "query", STREAMED, "-g", path], capture_output=True, text=True)
    assert (done.returncode, len(done.stdout.splitlines())) == (0, 3), done.stderr
    assert "Oxigraph answered" in done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_an_interrupt_stops_the_engine_and_the_graph_goes_on(graph):
    before = engines_of(psutil.Process())
    assert graph.query(STREAMED)
    # A process in the background starts with this signal ignored.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.5, signal.pthread_kill, (threading.get_ident(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        graph.query(ENDLESS)
    signal.signal(signal.SIGINT, handler)
    assert len(engines_of(psutil.Process()) - before) <= 1
    assert len(graph.query("SELECT * { ?s ?p ?o }")) == TRIPLES


def test_the_engine_ends_with_a_caller_that_is_killed(path):
    script = f"""
import kg, sys
graph = kg.open(sys.argv[1])
graph._engines()._fits_sparq = False
print(bool(graph.query("ASK {{}}")), flush=True)
graph.query({ENDLESS!r})"""
    with subprocess.Popen([sys.executable, "-c", script, path], stdout=subprocess.PIPE) as caller:
        assert caller.stdout.readline().strip() == b"True"
        engines = engines_of(psutil.Process(caller.pid))
        threading.Event().wait(0.3)
        caller.kill()
    _, alive = psutil.wait_procs(engines, timeout=3)
    assert engines
    assert all(each.status() == psutil.STATUS_ZOMBIE for each in alive)


def test_no_engine_outlives_its_version_of_the_graph(graph, path):
    before = engines_of(psutil.Process())
    gc.disable()
    try:
        for number in range(3):
            path.write_text(f'<urn:x:a> <urn:x:says> "{number}" .')
            assert [row["o"] for row in graph.query("SELECT ?o { ?s ?p ?o }")] == [str(number)]
            assert kg.open(path).query("ASK { ?s ?p ?o }")
        assert len(engines_of(psutil.Process()) - before) == 1
    finally:
        gc.enable()


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_forked_process_has_its_own_engine(path):
    script = """
import kg, os, signal, sys
graph = kg.open(sys.argv[1])
assert graph.query("ASK {}")
# The lock is held as it is while another thread's query runs.
import threading
threading.Thread(target=graph._engines()._sparq._lock.acquire).start()
if not os.fork():
    signal.alarm(20)
    print(bool(graph.query("ASK { ?s ?p ?o }")), flush=True)
    os._exit(0)
os.wait()"""
    assert subprocess.run([sys.executable, "-c", script, path], capture_output=True).stdout.strip() == b"True"


def test_many_tests_of_existence_stay_small(graph):
    test = "BIND (EXISTS { ?s ?p ?other FILTER (?other != ?o) } AS ?found"
    sparql = f"SELECT * {{ ?s ?p ?o {' '.join(f'{test}{number})' for number in range(24))} }} LIMIT 1"
    assert [row["found23"] for row in graph.query(sparql)] == [False]
