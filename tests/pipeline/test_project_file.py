import json
import shutil
import tomllib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import kg
from kg.project.writing import project_text

ONE = "@article{a, title={Tides of the northern seas}, author={Marsh, Ida}, year=2001, abstract={About tides.}}\n"
TWO = "@article{b, title={A grammar of bird song}, author={Wren, Tom}, year=2002}\n"
OMIT_B = "verdict,left,right\nomit,b,\n"


@pytest.fixture
def folder(tmp_path, monkeypatch, command):
    (home := tmp_path / "home" / "data").mkdir(parents=True)
    (home / "one.bib").write_text(ONE)
    (home / "two.bib").write_text(TWO)
    monkeypatch.chdir(home.parent)
    return home.parent


def test_init_keeps_the_arguments_and_the_project_can_be_moved_and_built_from_below(folder, command, monkeypatch):
    Path("data/own.csv").write_text("Study,Year\nThe colours of lichen,2003\n")
    arguments = [folder / "data/one.bib", "data/own.csv", "--label", "My search=data/two.bib", "--column=title=Study"]
    arguments += ["--base", "https://example.org/id/", "--title", 'The "best" \\ works', "--license", "CC0"]
    arguments += ["--full", "--no-abstracts"]
    assert command("build", *arguments, "-o", folder.parent / "plain.nt").exit_code == 0
    assert command("init", *arguments, "-o", "out/ours.nt").exit_code == 0
    moved = shutil.move(folder, folder.with_name("moved"))
    monkeypatch.chdir(moved / "data")

    assert command("build").stdout.startswith("../out/ours.nt: 3 publications")
    assert (moved / "out/ours.nt").read_bytes() == (folder.parent / "plain.nt").read_bytes()
    sources = [line.split(",")[0] for line in command("sources").stdout.splitlines()]
    assert sources == ["source", "data/one.bib", "data/own.csv", "My search"]
    assert command("validate").exit_code == 0
    assert command("export", "works", "-o", "list.ris").stdout == "list.ris: 3 works\n"


def test_arguments_outrank_the_file(folder, command):
    Path("kg.toml").write_text('inputs = "data"\nabstracts = false\ntitle = "From the file"\noutput = "g.ttl"\n')
    built = command("build", "data/one.bib", "--abstracts")
    assert "in place of its own" in built.stderr and "g.ttl: 1 publication and" in built.stdout
    assert "About tides." in Path("g.ttl").read_text() and "From the file" in Path("g.ttl").read_text()
    command("build", "data/one.bib", "--no-project")
    assert "From the file" not in Path("output/graph.ttl").read_text()


def test_other_inputs_do_not_replace_the_project_s_graph_unasked(folder, command):
    Path("kg.toml").write_text('inputs = "data/one.bib"')
    command("build")
    for arguments in ["data/two.bib"], ["--label", "New=data/two.bib"]:
        assert "lacks inputs of kg.toml" in command("build", *arguments).stderr
    assert "Tides" in Path("output/graph.ttl").read_text()
    for arguments in ["data"], ["data/two.bib", "-o", "two.ttl"], ["data/two.bib", "--force"]:
        assert command("build", *arguments).exit_code == 0


def test_a_build_with_its_own_inputs_takes_nothing_from_a_project_further_up(folder, command, monkeypatch):
    Path("kg.toml").write_text('inputs = "data/one.bib"\ntitle = "From the file"\ncorrections = "fixes.csv"')
    Path("fixes.csv").write_text(OMIT_B)
    command("build")
    graph = Path("output/graph.ttl").read_bytes()
    monkeypatch.chdir("data")
    assert command("build", "two.bib").stdout.startswith("output/graph.ttl: 1 publication and")
    assert Path("../output/graph.ttl").read_bytes() == graph
    assert "bird song" in (own := kg.open().path.read_text()) and "From the file" not in own
    assert command("correct", "set", "b", "year", "2003").stdout.startswith("corrections.csv:")
    assert command("correct", "set", "a", "year", "2003", "-g", "../kg.toml").stdout.startswith("../fixes.csv:")


def test_python_takes_the_same_file(folder, monkeypatch):
    Path("kg.toml").write_text('inputs = ["data/*.bib"]\noutput = "g.ttl"\nstrict = true\nabstracts = false\n')
    assert kg.build().works == 2 and kg.open().path == folder / "g.ttl"
    monkeypatch.chdir(folder.parent)
    assert kg.build("home/kg.toml", abstracts=True).works == 2
    assert "About tides." in kg.open("home/kg.toml").path.read_text()


def test_a_project_that_reads_its_whole_folder_passes_over_its_own_files(folder, command):
    command("init", ".", "--strict")
    assert "2 publications" in command("build").stdout
    command("export", "works", "-o", "list.csv")
    Path("corrections.csv").write_text(OMIT_B)
    built = command("build")
    assert built.exit_code == 0 and "1 publication and" in built.stdout
    assert "corrections.csv" in json.loads(Path("output/graph.report.json").read_text())["skipped_files"]
    assert "2 publications" in command("build", "--no-decisions").stdout


def test_a_file_from_windows(folder):
    Path("kg.toml").write_bytes("inputs = ['data\\one.bib']\r\noutput = 'out\\g.ttl'\r\n".encode("utf-8-sig"))
    assert kg.build().works == 1 and Path("out/g.ttl").exists()


@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        ('inputs = [\n "data",\n]\n\n# licence\nlicence = "CC0"', 6, "Did you mean license?"),
        ('inputs = "data"\n[label]\nA = "data"', 2, "Did you mean labels?"),
        ('inputs = "data"\nfull = "yes"', 2, "true or false"),
        ('inputs = "data"\ntitle = Ours', 2, "not TOML"),
        ('title = "x"\ninputs = ["data"\n', 2, "not TOML"),
        ('title = "x"\ninputs = ["data\\one.bib"]', 2, "write paths with /"),
        ('title = "x"\ninputs = ["data\\two.bib"]', 2, "write paths with /"),
        ('inputs = "data"\nbase = "example.org"', 2, "must be an IRI"),
        ('inputs = "data"\ncorrections = "corections.csv"', 2, "no file 'corections.csv'"),
        ('[labels]\nA = "data"\nB = [\n"three.bib"]', 3, "no file or folder 'three.bib'"),
        ('[labels]\nA = "data"\ntitle = "Ours"', 3, "move it above [labels]"),
        ('[labels]\nA = "data"\nfull = true', 3, "move it above [labels]"),
        ('title = "x"\ninputs = []', 2, "no input is named"),
        ('inputs = "data"\ntitle = "Köln"', 2, "not UTF-8"),
    ],
)
def test_a_mistake_is_reported_with_its_line(folder, command, text, line, said):
    Path("kg.toml").write_bytes(text.encode("cp1252"))
    result = command("build")
    assert result.exit_code == 2 and result.stderr.startswith(f"kg: kg.toml:{line}: ") and said in result.stderr


def test_init_refuses_what_no_build_could_use_and_keeps_an_existing_file(folder, command):
    for arguments in ["three.bib"], ["-"], ["data", "--license", "mine"], ["data", "-o", "g.txt"]:
        assert command("init", *arguments).exit_code == 2 and not Path("kg.toml").exists()
    Path("kg.toml").write_text("# mine")
    assert command("init", "data").exit_code == 2 and Path("kg.toml").read_text() == "# mine"
    assert command("init", "data", "--force", "--corrections", "fixes.csv").exit_code == 0
    assert command("build").exit_code == 0


@given(st.text(min_size=1), st.text())
def test_any_text_is_written_as_toml(label, title):
    written = tomllib.loads(project_text({"title": title, "labels": {label: ["a.bib", "b" * 99]}}))
    assert (written["title"], written["labels"]) == (title, {label: ["a.bib", "b" * 99]})
