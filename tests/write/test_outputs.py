"""No command destroys a file, or answers from another graph's side files."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from click.testing import CliRunner

import kg
from kg.cli import main


@pytest.fixture(autouse=True)
def inputs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "ab":
        Path(f"{name}.bib").write_text(f"@article{{{name}, title={{Łódź {name}}}, doi={{10.1000/x}}}}", "utf-8")


def run(line):
    return CliRunner().invoke(main, line.split())


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir() if path.is_file()}


@pytest.mark.parametrize(
    "line",
    [
        "build h.ttl b.bib -o h.ttl",
        "build a.bib -o mine.ttl",
        "build authors.json -o h.ttl",
        "export citation -g h.ttl -o authors.json",
        "explain -g mine.ttl -g h.ttl 10.1000/x",
    ],
)
def test_a_refusal_changes_nothing(line):
    run("build a.bib -o h.ttl")
    Path("mine.ttl").write_text("<a:a> <a:b> <a:c> .")
    Path("authors.json").write_text('{"id": "https://openalex.org/A1", "display_name": "A B"}')
    before = files()
    assert run(line).exit_code == 2
    assert files() == before


def test_force_replaces_and_a_rebuild_keeps_mode_symlink_and_lookalikes():
    for name in "real.ttl", "h.part-1-of-2.ttl":
        Path(name).write_text("# mine")
    Path("real.ttl").chmod(0o600)
    Path("h.ttl").symlink_to("real.ttl")
    assert run("build a.bib -o h.ttl --force").exit_code == run("build b.bib -o h.ttl").exit_code == 0
    assert "Łódź b" in Path("real.ttl").read_text("utf-8")
    assert Path("real.ttl").stat().st_mode & 0o777 == 0o600
    assert Path("h.part-1-of-2.ttl").read_text() == "# mine"


@pytest.mark.parametrize("one, other", [("h.ttl", "h.nt"), ("h.nt", "h.ttl"), ("h.nt.gz", "h.ttl.gz")])
def test_namesakes_keep_their_own_evidence(one, other):
    for _ in range(2):
        run(f"build a.bib -o {one}")
        run(f"build b.bib -o {other}")
        assert "a.bib" in run(f"explain -g {one} 10.1000/x").output
        assert "b.bib" in run(f"explain -g {other} 10.1000/x").output


def test_a_locked_file_leaves_all_as_it_was(monkeypatch):
    run("build a.bib -o h.ttl")
    before, replace = files(), Path.replace

    def locked(source, target):
        if "h.candidates.csv" in (source.name, target.name):
            raise PermissionError(13, "Permission denied", "h.candidates.csv")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", locked)
    assert run("build a.bib b.bib -o h.ttl").exit_code == 2
    assert files() == before


def test_two_threads_leave_one_whole_build():
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda name: kg.build(name, "h.ttl"), ["a.bib", "b.bib"]))
    winner = "a.bib" if "Łódź a" in Path("h.ttl").read_text("utf-8") else "b.bib"
    assert winner in kg.open("h.ttl").explain("10.1000/x")


def test_fetch_keeps_an_input_of_the_graph():
    Path("w.jsonl").write_text('{"id": "https://openalex.org/W1", "title": "T", "doi": "https://doi.org/10.1000/y"}')
    run("build w.jsonl -o out/h.ttl")
    # The address is no URL, so nothing is contacted even if the refusal fails.
    assert "w.jsonl is an input" in run("fetch -g out/h.ttl -o w.jsonl --api-url nowhere").output


def test_home_is_expanded(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    kg.build("~/a.bib", "~/h.ttl", work_dir="~/w")
    assert "a.bib" in kg.open("~/h.ttl").explain("10.1000/x")
    assert not Path("~").exists()


def test_cp1252_output_and_few_open_files():
    run("build a.bib b.bib -o h.ttl")
    script = 'ulimit -n 256; "$0" -m kg build a.bib -o p.ttl --parts 300 && "$0" -m kg explain -g h.ttl 10.1000/x'
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run(["sh", "-c", script, sys.executable], env=environment, capture_output=True, check=True)
    assert rb"\u0141" in done.stdout
    assert len(list(Path().glob("p.part-*"))) == 300


def test_side_files_that_two_older_graphs_share_answer_only_for_theirs():
    run("build a.bib b.bib -o elsewhere/h.ttl")
    run("build b.bib -o h.nt")
    Path("elsewhere/h.ttl").rename("h.ttl")
    assert "b.bib" in run("explain -g h.nt 10.1000/x").output
    assert "may describe another graph" in run("explain -g h.ttl 10.1000/x").output
    run("build a.bib -o h.ttl")
    assert "b.bib" in run("explain -g h.nt 10.1000/x").output
