"""After a kill at any point, the next command finds the old set of files or the new one."""

import json
import os
import shutil
import signal
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest
from explorer import serving
from killing import killed_at
from samples import entry
from servers import closed_port

OUTPUT = Path("output")
CANDIDATES = OUTPUT / "graph.candidates.csv"
# A real kill, just before the file of redirects is replaced. By then the graph has been.
KILLING = """
import os, signal, sys
from kg.cli import main
def kill(event, arguments):
    if event == "os.rename" and str(arguments[1]).endswith("graph.redirects.ttl"):
        os.kill(os.getpid(), signal.SIGKILL)
sys.addaudithook(kill)
main(["build", "refs.bib"])
"""


def save_input(year):
    titles = {"a": "Salt in harbour soils", "b": "Counting gulls from a ferry", "c": "Dredging the north channel"}
    entries = (entry(key, title=title, author="Marsh, Ida", year=year) for key, title in titles.items())
    Path("refs.bib").write_text("".join(entries))


def files():
    """Parquet files differ from run to run in their bytes, so each is known by whether it is the old one."""
    found = {path.name: path.read_bytes() for path in OUTPUT.glob("[!.]*") if path.is_file()}
    for name in filter(lambda name: name.endswith(".parquet"), found):
        found[name] = found[name] == Path("before", name).read_bytes()
    return found


@pytest.fixture
def old(command):
    """A graph with a verdict and redirects, whose input has changed since."""
    save_input(2018)
    command("build", "refs.bib")
    save_input(2019)
    CANDIDATES.write_text("verdict,left,right\nomit,c,\n")
    command("build", "refs.bib")
    save_input(2020)
    shutil.copytree(OUTPUT, "before")
    return files()


def start_again():
    shutil.rmtree(OUTPUT)
    shutil.copytree("before", OUTPUT)


def test_a_kill_at_each_step_of_a_build_and_then_of_the_recovery(command, old):
    options = "--parts", "2"  # so that files are added and removed as well as replaced
    command("build", "refs.bib", *options)
    new, outcomes = files(), []
    for step in count():
        start_again()
        with killed_at(step, OUTPUT) as kills:
            command("build", "refs.bib", *options)
        if not kills:
            break
        with killed_at(step % 7, OUTPUT):
            command("sources")
        command("sources")
        assert files() in (old, new), step
        outcomes.append(files() == new)
        if outcomes[-2:] == [True, True]:
            break
    assert outcomes == sorted(outcomes) and outcomes.count(False) > 10 and outcomes[-1]


def test_a_disk_without_hard_links(command, old, monkeypatch):
    def refuse(*paths):
        raise PermissionError(1, "Operation not permitted")

    monkeypatch.setattr(os, "link", refuse)
    with killed_at(3, OUTPUT):
        command("build", "refs.bib")
    assert not Path("output/graph.ttl").exists()
    assert (command("query", "summary").exit_code, files()) == (0, old)
    assert command("build", "refs.bib").exit_code == 0 and "2020" in Path("output/graph.ttl").read_text()


def test_every_command_recovers_from_a_real_kill(command, old, monkeypatch):
    def serve():
        with serving("output/graph.ttl") as site:
            assert site.get("/").status_code == 200

    monkeypatch.setattr("kg.services.remote.retry.sleep", lambda seconds: None)
    assert subprocess.run([sys.executable, "-c", KILLING]).returncode == -signal.SIGKILL
    assert files() != old
    OUTPUT.rename("killed")
    with closed_port() as port:
        nowhere = f"http://127.0.0.1:{port}/"
        for line in [
            "query summary",
            "explain a",
            "validate",
            "merges",
            "export works -o works.csv",
            f"push {nowhere}",
            f"link --endpoint {nowhere} --scholarly-endpoint {nowhere}",
            serve,
        ]:
            shutil.rmtree(OUTPUT, ignore_errors=True)
            shutil.copytree("killed", OUTPUT)
            line() if callable(line) else command(*line.split())
            assert files().items() >= old.items(), line


def test_a_running_server_recovers_from_a_later_kill(old):
    with serving("output/graph.ttl") as site:
        assert "2019" in site.sparql("SELECT ?year { [] kg:year ?year }").text
        assert subprocess.run([sys.executable, "-c", KILLING]).returncode == -signal.SIGKILL
        assert files() != old
        assert "2019" in site.sparql("SELECT DISTINCT ?year { [] kg:year ?year }").text
    assert files() == old


def test_a_verdict_that_is_saved_after_a_kill_stays(command, old):
    with killed_at(8, OUTPUT):
        command("build", "refs.bib")
    CANDIDATES.write_text(CANDIDATES.read_text() + "omit,b\n")
    assert "Verdicts applied: 2 of 2" in command("build", "refs.bib").stderr


def test_a_journal_cannot_name_other_files(command, old):
    (OUTPUT / ".graph.journal").write_text(json.dumps({"token": "a", "is_new": {"../refs.bib": True, "graph.x": True}}))
    (OUTPUT / ".graph.x.a.part").touch()
    assert ".graph.journal is damaged" in command("query", "summary").stderr
    assert Path("refs.bib").exists()
