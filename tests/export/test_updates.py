"""A review's update: labels as sources, the works that an earlier search lacked, and ids that last."""

import csv
import re
import shlex
from pathlib import Path

import pytest
from samples import ROOT, entry

import kg

SALT, TIDES, GULLS, SLATE = (
    "Salt in the soils of northern harbours",
    "Tides and the rusting of moorings",
    "Counting gulls from a moving ferry",
    "Drainage of slate quarries in winter",
)


def ris(title, database="", doi="", year=2001):
    tags = {"TY": "JOUR", "TI": title, "AU": "Marsh, Ida", "PY": year, "JO": "Coastal Notes", "DB": database, "DO": doi}
    return "".join(f"{tag}  - {value}\n" for tag, value in tags.items() if value) + "ER  - \n\n"


def exported(column, graph=None, **options):
    kg.open(graph).export_works("list.csv", force=True, **options)
    return {row["Title"]: row[column] for row in csv.DictReader(Path("list.csv").open(encoding="utf-8-sig"))}


@pytest.fixture
def labelled(command):
    Path("a.ris").write_text(ris(SALT, "Scopus") + ris(TIDES, "Scopus"))
    Path("b.ris").write_text(ris(TIDES, "Scopus") + ris(GULLS, "Scopus"))
    Path("c.ris").write_text(ris(SLATE, "Scopus"))
    return lambda first, second, output=None: kg.build(["c.ris"], output, labels={first: "a.ris", second: "b.ris"})


def test_labels_stand_in_sources_and_choose_works_and_databases_still_do(labelled, command):
    labelled("PubMed", "By hand; 2024")
    sources = {SALT: "PubMed", TIDES: "By hand, 2024; PubMed", GULLS: "By hand, 2024", SLATE: "Scopus"}
    assert exported("Sources") == sources
    assert set(exported("Year", source="pubmed")) == {SALT, TIDES}
    assert len(exported("Year", source="Scopus")) == 4
    assert command("query", "works-per-year", "source=By hand; 2024").stdout.splitlines()[1].startswith("2001,2")
    assert "This graph has: Scopus, By hand; 2024, PubMed" in command("query", "works-per-year", "source=x").stderr
    assert kg.open().validate().conforms

    graph = Path("output/graph.ttl").read_bytes()
    Path("b.ris").rename("first.ris")
    kg.build("c.ris", "again.ttl", labels={"By hand; 2024": "first.ris", "PubMed": "a.ris"})
    assert Path("again.ttl").read_bytes() == graph and b".ris" not in graph


def test_a_label_that_is_a_file_s_name_or_a_local_path_stays_out_of_the_graph(labelled):
    labelled("./a.ris", "/home/ida/searches")
    graph = kg.open()
    assert not re.search(r"\.ris|/home/ida|sourceLabel", graph.path.read_text())
    assert {row["source"] for row in graph.sources()} == {"./a.ris", "/home/ida/searches", "c.ris"}


def test_a_label_named_after_a_database_does_not_take_in_other_labels(labelled, command):
    labelled("Scopus", "Scopus again")
    assert set(exported("Year", source="Scopus")) == {SALT, TIDES, SLATE}
    assert set(exported("Year", not_in="scopus")) == {GULLS, SLATE}
    assert set(exported("Year", not_in=["Scopus", "Scopus again"])) == {SLATE}
    refusals = {
        "export works -o new.ris --not-in Scopos": "Did you mean",
        "export works -o new.ris --not-in Scopus --source 'Scopus again' --not-in 'Scopus again'": "No work is new",
        "export keywords -o new.gexf --not-in Scopus": "goes with",
        "sources prisma --not-in Embase": "no label 'Embase'",
        "sources --not-in Scopus": "goes with",
    }
    for arguments, said in refusals.items():
        assert said in command(*shlex.split(arguments)).stderr


def test_an_id_outlasts_new_iris_and_a_build_from_the_export(command):
    def build(*records):
        Path("a.ris").write_text("".join(records))
        kg.build("a.ris")

    build(ris(SALT), ris(TIDES))
    first = exported("bibkg ID")
    assert len(set(first.values())) == 2
    for mended in ris(SALT, year=2002), "", ris(SALT, year=2002), ris(SALT, year=2002, doi="10.5555/1"):
        build(mended, ris(TIDES))
    assert exported("bibkg ID") == first
    graph = kg.open()
    for suffix in "ris", "bib", "json", "csv":
        graph.export_works(listed := Path(f"works.{suffix}"))
        assert all(id in listed.read_text() for id in first.values())
        assert not kg.build(listed, f"{suffix}/graph.ttl").unmapped_fields
        kg.open(f"{suffix}/graph.ttl").export_works(again := Path(f"again.{suffix}"))
        assert again.read_bytes() == listed.read_bytes()

    Path("copied.ris").write_text(Path("works.ris").read_text() + Path("works.ris").read_text().replace(TIDES, GULLS))
    kg.build("copied.ris", "copied/graph.ttl")
    ids = exported("bibkg ID", "copied/graph.ttl")
    assert len(set(ids.values())) == 3 and ids[SALT] == first[SALT]


def ids_by_doi(*records, verdicts=""):
    Path("a.bib").write_text("".join(records))
    Path("verdicts.csv").write_text(f"verdict,left,right\n{verdicts}")
    assert not kg.build("a.bib", corrections="verdicts.csv").decisions.unused
    kg.open().export_works("list.csv", force=True)
    return {row["DOI"]: row["bibkg ID"] for row in csv.DictReader(Path("list.csv").open(encoding="utf-8-sig"))}


def paper(key, title, doi=""):
    return entry(key, title=title, author="Marsh, Ida", year=2001, journal="Coastal Notes", doi=doi)


def test_the_older_id_outlasts_a_merge_and_both_come_back_after_it(command):
    screened, later = paper("a", SALT), paper("b", TIDES, "10.5555/1")
    first, both = ids_by_doi(screened), ids_by_doi(screened, later)
    assert ids_by_doi(screened, later, verdicts="same,a,b") == {"10.5555/1": first[""]}
    assert ids_by_doi(screened, later) == both


def test_after_a_false_merge_the_id_stays_with_the_record_that_had_it(command):
    screened, later = paper("a", SALT), paper("b", SALT, "10.5555/1")
    first = ids_by_doi(screened)[""]
    assert ids_by_doi(screened, later) == {"10.5555/1": first}
    apart = ids_by_doi(screened, later, verdicts="different,a,b")
    assert apart[""] == first != apart["10.5555/1"]


def test_an_id_does_not_pass_to_the_true_owner_of_a_wrong_doi_and_waits_for_a_work_that_is_left_out(command):
    first = ids_by_doi(paper("a", SALT, "10.5555/1"), paper("c", GULLS))
    mended, owner = paper("a", SALT, "10.5555/2"), paper("b", TIDES, "10.5555/1")
    assert ids_by_doi(mended) == {"10.5555/2": first["10.5555/1"]}
    last = ids_by_doi(mended, owner, paper("c", GULLS, "10.5555/3"))
    assert (last["10.5555/2"], last["10.5555/3"]) == (first["10.5555/1"], first[""]) and len(set(last.values())) == 3


def test_an_id_outlasts_edits_that_are_undone(command):
    right = paper("a", SALT, "10.5555/1")
    wrong = paper("a", SALT, "10.5555/2").replace("2001", "2002")
    assert len({id for record in (right, wrong, right) for id in ids_by_doi(record).values()}) == 1


def test_the_guide_s_update_of_a_review(command):
    searches = {
        "2024/central.ris": ris(SALT) + ris(TIDES),
        "2024/medline.ris": ris(TIDES),
        "2025/central.ris": ris(SALT, doi="10.5555/1") + ris(GULLS),
        "2025/medline.ris": ris(TIDES) + ris(GULLS) + ris(SLATE),
    }
    for name, records in searches.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(records)
    job = (ROOT / "docs/guide.md").read_text().partition("## A review's update")[2].partition("\n## ")[0]
    said = {}
    for line, lines_to_add in re.findall(r"^    ((?:kg|cp) .*)$|^```toml\n([^`]*)```", job, re.M):
        program, *arguments = shlex.split(line, comments=True) or [""]
        if lines_to_add:
            Path("kg.toml").write_text(Path("kg.toml").read_text() + lines_to_add)
        elif program == "cp":
            Path(arguments[1]).write_bytes(Path(arguments[0]).read_bytes())
        else:
            said[arguments[0]] = answer = command(*arguments)
            assert answer.exit_code == 0, answer.output

    assert "2 added, 0 removed, 0 merged, 1 changed" in said["build"].stderr
    assert f"changed,https://doi.org/10.5555/1,{SALT},doi,,10.5555/1" in said["diff"].stdout
    assert sorted(re.findall("TI  - (.*)", Path("new.ris").read_text())) == [GULLS, SLATE]
    steps = {row["step"]: int(row["count"]) for row in csv.DictReader(said["sources"].stdout.splitlines())}
    assert list(steps.items())[-6:] == [
        ("records identified", 5),
        ("records rejected", 0),
        ("records omitted", 0),
        ("duplicates removed", 1),
        ("records screened before", 2),
        ("works to screen", 2),
    ]
    screened = set(re.findall("ID  - (.*)", Path("screened.ris").read_text()))
    assert screened == {id for title, id in exported("bibkg ID").items() if title in (SALT, TIDES)}
