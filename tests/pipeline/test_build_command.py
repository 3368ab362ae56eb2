import gzip
import json
import os
import sys
from pathlib import Path

import pytest
from samples import as_bytes, entry, work

GRAPH = Path("output/graph.ttl")


def test_standard_input_and_the_default_output(command):
    result = command("build", "-", input=entry(title="A"))
    assert (result.exit_code, result.stderr) == (0, "")
    assert result.stdout.startswith("output/graph.ttl: 1 publication and")
    assert result.stdout.endswith(" triples from 1 record (0 rejected)\n")


def test_a_rejected_record_exits_1_and_is_in_the_report(command):
    Path("works.txt").write_bytes(as_bytes([work(1), work(2)]) + b"{broken}\n")
    result = command("build", "works.txt")
    assert result.exit_code == 1
    assert "error [syntax] works.txt:3" in result.stderr
    report = json.loads(Path("output/graph.report.json").read_text())
    assert (report["records"], report["works"]) == ({"read": 3, "converted": 2, "rejected": 1}, 2)
    assert report["problems"][0].keys() == {"file", "line", "severity", "code", "message"}


@pytest.mark.parametrize(
    ("content", "arguments", "cause"),
    [
        (b"", [], "the file is empty"),
        (b"%PDF-1.7", [], "this is a PDF"),
        (b"<!DOCTYPE html><title>Forbidden</title>", [], "web page"),
        (None, [], "No such file"),
        (b"@misc{a, title={A}}", ["-o", "graph.xml"], "must end in .ttl"),
        (b"@misc{a, title={A}}", ["--base", "not an iri"], "must be an IRI"),
        (b"@misc{a, title={A}}", ["-o", "input/graph.ttl"], "input"),
    ],
)
def test_exit_2_names_the_cause_and_leaves_the_old_graph(command, content, arguments, cause):
    command("build", "-", input=entry(title="Earlier"))
    before = GRAPH.read_bytes()
    if content is not None:
        Path("input").write_bytes(content)
    result = command("build", "input", *arguments)
    assert (result.exit_code, GRAPH.read_bytes()) == (2, before)
    assert cause in result.stderr


def test_a_folder_may_hold_other_files_and_its_own_output(command):
    Path("refs.bib").write_text(entry(title="A"))
    Path("README.md").write_text("Cite us:\n" + entry(title="Not data"))
    Path("paper.pdf").write_bytes(b"%PDF-1.7")
    command("build", ".")
    before = GRAPH.read_bytes()
    result = command("build", ".")
    assert (result.exit_code, GRAPH.read_bytes()) == (0, before)
    assert {"./README.md", "./paper.pdf", "./output/graph.ttl"} <= set(
        json.loads(Path("output/graph.report.json").read_text())["skipped_files"]
    )


def test_base(build):
    built = build(entry(title="A", author="Ada Test", journal="Tests"), base="https://example.org/id/")
    assert b"urn:bibkg" not in built.bytes
    assert built.works[0].startswith("https://example.org/id/work/")


def test_strict_turns_a_warning_into_exit_1(command):
    text = entry(title="A", doi="n/a")
    assert [command("build", "-", *flag, input=text).exit_code for flag in ([], ["--strict"])] == [0, 1]


@pytest.mark.skipif(sys.platform != "linux", reason="needs file names that are not UTF-8")
def test_files_whose_names_print_alike_are_both_read(build, tmp_path):
    (folder := tmp_path / "library").mkdir()
    for number, name in enumerate([b"caf\xe9.gz", b"caf\xe8.gz"], 1):
        (folder / os.fsdecode(name)).write_bytes(gzip.compress(as_bytes(work(number))))
    assert build(folder).works == ["https://openalex.org/W1", "https://openalex.org/W2"]
