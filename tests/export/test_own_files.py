"""An export replaces only an unchanged export, and a build passes over one that lies among its inputs."""

import contextlib
import json
import shutil
import zipfile
from pathlib import Path

import pytest

import kg

RIS = "TY  - JOUR\nTI  - {}\nAU  - Marsh, Ida\nAU  - Quay, Bo\nPY  - 2020\nER  - \n"
LISTS = [("works", f"works.{suffix}") for suffix in ("ris", "bib", "json", "jsonl", "csv", "xlsx", "txt")]
NETWORKS = [("coauthorship", f"net.{suffix}") for suffix in ("gexf", "graphml", "json")]
GRAPHS = [("graph", f"graph.{suffix}") for suffix in ("jsonld", "rdf", "ttl", "nt", "zip")]


@pytest.fixture(scope="module")
def built_folder(tmp_path_factory):
    with contextlib.chdir(folder := tmp_path_factory.mktemp("built")):
        Path("in").mkdir()
        Path("in/found.ris").write_text(RIS.format("Salt in harbour soils"))
        kg.build("in")
    return folder


@pytest.fixture(autouse=True)
def graph(built_folder, command):
    shutil.copytree(built_folder, ".", dirs_exist_ok=True)


def edit(path):
    if path.suffix in (".xlsx", ".zip"):
        with zipfile.ZipFile(path) as old:
            members = {name: old.read(name) for name in old.namelist()}
        with zipfile.ZipFile(path, "w") as saved:
            for name, data in members.items():
                saved.writestr(name, data.replace(b"Marsh", b"March"))
    else:
        path.write_bytes(path.read_bytes().replace(b"Marsh", b"March"))


@pytest.mark.parametrize(("what", "name"), LISTS + NETWORKS + GRAPHS)
def test_a_changed_export_is_replaced_only_by_force(command, what, name):
    assert [command("export", what, "-o", name).exit_code for _ in range(2)] == [0, 0]
    edit(Path(name))
    edited = Path(name).read_bytes()
    refusal = command("export", what, "-o", name)
    assert (refusal.exit_code, "--force" in refusal.stderr, Path(name).read_bytes()) == (2, True, edited)
    assert command("export", what, "-o", name, "--force").exit_code == 0
    assert Path(name).read_bytes() != edited


@pytest.mark.parametrize(("name", "added"), [("a.ris", RIS.format("Slate")), ("a.bib", "% Mine"), ("a.csv", "Slate")])
def test_an_addition_at_the_end_is_a_change(command, name, added):
    command("export", "works", "-o", name)
    with open(name, "a") as file:
        file.write(added)
    assert command("export", "works", "-o", name).exit_code == 2


@pytest.mark.parametrize("syntax", ["gexf", "graphml"])
def test_another_programs_network_is_kept(command, syntax):
    (path := Path(f"in/mine.{syntax}")).write_text(mine := f"<?xml version='1.0'?>\n<{syntax}></{syntax}>\n")
    assert command("export", "coauthorship", "-o", path).exit_code == 2
    assert path.read_text() == mine
    assert command("build", "in").exit_code == 0


def test_own_exports_in_a_folder_are_skipped(command):
    exports = LISTS + NETWORKS + GRAPHS
    for what, name in exports:
        assert command("export", what, "-o", f"in/{name}").exit_code == 0
    assert command("build", "in", "--strict").exit_code == 0
    report = json.loads(Path("output/graph.report.json").read_text())
    assert report["records"]["read"] == 1
    assert sorted(report["skipped_files"]) == sorted(f"in/{name}" for _, name in exports)
    assert "from 2 records" in command("build", "in", "in/works.ris", "-o", "named.ttl").stdout


def test_an_export_that_the_user_added_to_is_read(command):
    command("export", "works", "-o", "in/works.ris")
    with open("in/works.ris", "a") as file:
        file.write(RIS.format("Slate roofs of the north"))
    assert "2 publications" in command("build", "in").stdout


@pytest.mark.parametrize("name", ["a.ris", "a.bib"])
def test_an_export_of_a_graph_on_an_intranet_loses_nothing(command, name):
    Path("twins.ris").write_text(
        "".join(f"TY  - JOUR\nTI  - Editorial\nPY  - 2020\nSP  - {page}\nER  - \n" for page in "12")
    )
    base = "--base", "http://kg.library.local/"
    command("build", "in", "twins.ris", "-o", "first.nt", *base)
    command("export", "works", "-g", "first.nt", "-o", name)
    again = command("build", name, "-o", "again.nt", *base)
    command("export", "works", "-g", "again.nt", "-o", f"again-{name}")
    assert Path(f"again-{name}").read_bytes() == Path(name).read_bytes()
    assert "Removed as private" not in again.output
    command("build", name, "-o", "public.nt")
    assert "library.local" not in Path("public.nt").read_text()
