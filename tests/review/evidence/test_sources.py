"""`kg sources` and `kg merges`."""

import csv
import io
import json
import re
import shutil
import zipfile
from pathlib import Path

import pytest
from samples import ROOT

import kg

TITLES = {
    1: "Salt in the soils of northern harbours",
    2: "Tides and the rusting of moorings",
    3: "Counting gulls from a moving ferry",
    4: "Drainage of slate quarries in winter",
}


def save(name, *numbers):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text("".join(f"TY  - JOUR\nTI  - {TITLES[n]}\nDO  - 10.5555/{n}\nER  - \n" for n in numbers))


def rows(answer):
    assert answer.exit_code == 0, answer.output
    return [" ".join(filter(None, row)) for row in csv.reader(io.StringIO(answer.stdout))][1:]


@pytest.fixture
def searches(command):
    save("in/a.ris", 1, 2, 2)
    save("in/b.ris", 2, 3)
    save("c.ris", 2, 3, 4)


def test_identical_records_count_for_each_file_that_holds_them(command, searches):
    command("build", "in", "c.ris")
    assert rows(command("sources")) == ["in/a.ris 3 0 0 2 1", "in/b.ris 2 0 0 2 0", "c.ris 3 0 0 3 1"]
    assert rows(command("sources", "overlap")) == [
        "in/a.ris in/b.ris 1 1 1",
        "in/a.ris c.ris 1 1 2",
        "in/b.ris c.ris 2 0 1",
    ]
    assert json.loads(command("sources", "-f", "json").stdout)["results"]["bindings"][0]["records"]["value"] == "3"
    assert "unique" in command("sources", "-f", "table").stdout


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("--label S=in c.ris", ["c.ris 3 0 0 3 1", "S 5 0 0 3 1"]),
        ("in --label S=./in/", ["S 5 0 0 3 3"]),
        ("--label S=in/a.ris --label S=c.ris", ["S 6 0 0 4 4"]),
        ("--label S=in --label B=in/b.ris", ["S 3 0 0 2 1", "B 2 0 0 2 1"]),
        ("--label S=c.ris --label T=c.ris", ["S 3 0 0 3 0", "T 3 0 0 3 0"]),
        ("c.ris ./c.ris c.ris", ["c.ris 3 0 0 3 3"]),
        ("in in/a.ris", ["in/a.ris 3 0 0 2 1", "in/b.ris 2 0 0 2 1"]),
        ("c.ris link.ris", ["c.ris 3 0 0 3 0", "link.ris 3 0 0 3 0"]),
        ("both.zip", ["both.zip/c.ris 3 0 0 3 1", "both.zip/in/b.ris 2 0 0 2 0"]),
        ("--label Z=both.zip", ["Z 5 0 0 3 3"]),
        ("--label P=-", ["P 3 0 0 3 3"]),
    ],
)
def test_what_makes_a_source(command, searches, arguments, expected):
    Path("link.ris").symlink_to("c.ris")
    with zipfile.ZipFile("both.zip", "w") as archive:
        archive.write("c.ris")
        archive.write("in/b.ris")
    assert command("build", *arguments.split(), input=Path("c.ris").read_bytes()).exit_code == 0
    assert rows(command("sources")) == expected


def test_labels_stay_text(command, searches):
    kg.build(["in", "c.ris"], "plain.ttl", work_dir="work")
    kg.build([], "graph.ttl", labels={'=Ø "x"\t\\': ["in", Path("c.ris")]}, work_dir="work")
    assert kg.open("graph.ttl").export_works("all.ris", source='=ø "X" \\').works == 4
    assert [(row["source"], row["records"]) for row in kg.open("graph.ttl").sources()] == [('=Ø "x" \\', 8)]
    assert rows(command("sources", "-g", "graph.ttl"))[0].startswith("'=Ø")
    assert "no pair" in command("sources", "overlap", "-g", "graph.ttl").stderr


@pytest.mark.parametrize("arguments", ["", "--label c.ris", "--label =c.ris", "--label S=", "c.ris --label S=gone"])
def test_a_bad_label_is_refused(command, searches, arguments):
    assert command("build", *arguments.split()).exit_code == 2
    assert not Path("output/graph.ttl").exists()


def test_prisma_accounts_for_every_record_and_names_what_was_not_read(command, searches):
    Path("in/d.bib").write_text("@article{good, title={Berths}}\n@article{bad, title={Open\n")
    Path("in/e.zip").write_bytes(b"PK\x03\x04 cut short")
    Path("verdicts.csv").write_text("verdict,left,right\nomit,10.5555/3,\n")
    command("build", "--label", "S=in", "c.ris", "--decisions", "verdicts.csv")
    answer = command("sources", "prisma")
    assert rows(answer) == [
        "records from source c.ris 3",
        "records from source S 7",
        "records identified 10",
        "records rejected 1",
        "records omitted 2",
        "duplicates removed 3",
        "works to screen 4",
    ]
    assert "could not be read of in/e.zip." in answer.stderr


@pytest.mark.parametrize("name", ["sources", "merges"])
def test_the_first_format_asks_for_a_new_build(command, tmp_path, name):
    shutil.copytree(ROOT / "tests/review/older_formats/1", tmp_path, dirs_exist_ok=True)
    answer = command(name, "-g", "graph.ttl")
    assert answer.exit_code == 2 and re.search("earlier version.*graph.ttl again", answer.stderr)
    command("build", "inputs", "-o", "graph.ttl")
    assert rows(command(name, "-g", "graph.ttl"))


@pytest.fixture
def merged(command):
    entry = "@article{{{}, title={{{}}}, author={{Marsh, Ida}}, year=2019, journal={{Harbour Studies}}, {}}}\n".format
    Path("refs.bib").write_text(
        entry("sure1", TITLES[1], "volume=3, pages={10--19}")
        + entry("sure2", TITLES[1], "volume=3, pages={10--19}, note={Seen}")
        + entry("weak1", f"={TITLES[2]}", "")
        + entry("weak2", f"={TITLES[2]}: a survey", "")
        + entry("doi1", TITLES[3], "doi={10.5555/3}")
        + entry("doi2", TITLES[3], "doi={10.5555/3}")
    )
    assert kg.build("refs.bib").works == 3


def sheet():
    with open("merges.csv", encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_a_verdict_in_the_list_of_merges_parts_the_works_and_is_never_overwritten(command, merged):
    assert command("merges", "-o", "merges.csv").stdout == "merges.csv: 2 merges by likeness\n"
    weak, sure = sheet()
    assert "weak" in weak["left"] and "weak" in weak["right"] and "sure" in sure["left"]
    assert weak["left_description"].startswith("'=Tides") and "extends" in weak["evidence"]
    assert [row["left"] for row in kg.open().merges()] == [weak["left"], sure["left"]]

    path = Path("merges.csv")
    path.write_bytes(path.read_bytes().replace(b"\n,", b"\ndifferent,", 1))
    for _ in "before", "after":
        assert "stay at its top: 1" in command("merges", "-o", path).stderr
        assert sheet() == [weak | {"verdict": "different"}, sure]
        report = kg.build("refs.bib", decisions=path)
        assert (report.works, report.decisions.applied) == (4, 1)
    assert len(rows(command("merges"))) == 1


@pytest.mark.parametrize("name", ["notes.csv", "thesaurus.csv", "refs.bib", "output/graph.candidates.csv"])
def test_the_list_of_merges_replaces_no_other_file(command, merged, name):
    Path("notes.csv").write_text("title,year\nMine,2020\n")
    Path("thesaurus.csv").write_text("label,replace by\nml,machine learning\n")
    before = Path(name).read_bytes()
    assert command("merges", "-o", name).exit_code == 2
    assert Path(name).read_bytes() == before
