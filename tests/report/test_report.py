"""A report on a small invented collection, whose figures can be counted by eye."""

import re
import shlex
import subprocess
import sys
from base64 import b64decode
from pathlib import Path
from xml.etree import ElementTree

import pytest
from python_calamine import CalamineWorkbook
from reports import Parts
from samples import entry

import kg
from kg.query.filters import Filters
from kg.report.collection import Collection

ODD = ["=1+1", "$x$ & <script", "潮汐与海岸侵蚀的长期观测研究方法综述", "تآكل السواحل"]
NORWAY, PERU = "Univ Oslo, Dept Biol, Oslo, Norway", "Univ Lima, Dept Biol, Lima, Peru"
MARSH = "Marsh AB, 2004, AM STAT, V7, P11"
MOOR = "Moor C, 1999, J TIDAL RES, V2, P40"
HILL = "Marsh A. B., 2001, AMERICAN STATISTICIAN, V4, P90"
# The year, the authors with the corresponding one first, the citations, the keywords and the references
WORKS = [
    (2016, "Ash Birch", 10, [*ODD, "tide"], [MARSH, MOOR, HILL]),
    (2018, "Ash Birch Cedar", 2, [*ODD, "Tides"], [MARSH, MOOR, HILL]),
    (2018, "Ash", 1, [*ODD], [MARSH]),
    (2019, "Cedar Ash", 0, ["tide"], []),
    (2020, "Dale", 7, [], []),
]
ADDRESSES = {"Ash": NORWAY, "Birch": NORWAY, "Cedar": PERU}


def record(number, year, byline, citations, keywords, references):
    names = byline.split()
    fields = {
        "PT": ["J"],
        "AU": [f"{name}, Q" for name in names],
        "AF": [f"{name}, Quentin" for name in names],
        "TI": [f"Notes of {byline} in {year}"],
        "SO": [f"JOURNAL OF {'TIDES' if number < 3 else 'ROCKS'}"],
        "DE": ["; ".join(keywords)],
        "ID": ["TIDE"],
        "C1": [f"[{name}, Quentin] {ADDRESSES[name]}." for name in names if name in ADDRESSES],
        "RP": [f"{name}, Q (corresponding author), {ADDRESSES[name]}." for name in names[:1] if name in ADDRESSES],
        "CR": references,
        "TC": [str(citations)],
        "PY": [str(year)],
        "DI": [f"10.5555/work{number}"],
        "UT": [f"WOS:00000000000000{number}"],
    }
    return "".join(f"{tag} " + "\n   ".join(lines) + "\n" for tag, lines in fields.items() if any(lines)) + "ER\n\n"


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    records = "".join(record(number, *work) for number, work in enumerate(WORKS))
    (folder / "savedrecs.txt").write_text(f"FN Clarivate Analytics Web of Science\nVR 1.0\n{records}", "utf-8")
    (folder / "scopus.csv").write_text(
        "Title,Year,Cited by,DOI,EID\nNotes of Dale in 2020,2020,9,10.5555/work4,2-s2.0-1\n"
    )
    kg.build([folder / "scopus.csv"], folder / "graph.ttl", labels={"tides": [folder / "savedrecs.txt"]})
    return kg.open(folder / "graph.ttl")


@pytest.fixture(scope="module")
def parts(graph):
    return Parts(graph)


@pytest.fixture(scope="module")
def chosen(graph):
    """All the works again, but with one database's counts and short rankings."""
    return Parts(graph, top=2, source="web of science")


@pytest.fixture(scope="module")
def early(graph):
    return Parts(graph, min_year=2017, max_year=2019, source="tides")


@pytest.fixture(scope="module")
def page(graph):
    graph.report(path := graph.path.with_name("report.html"), figures=path.with_name("figures"))
    return path


def test_main_information(parts):
    assert parts.main == pytest.approx(
        {
            "Timespan": "2016–2020",
            "Works": 5,
            "Sources": 2,
            "Annual growth, 2016–2020": 0,
            "Annual growth, 2016–2019": 0,
            "Citations": 22,
            "Citations per work": 4.4,
            "References": 3,
            "Authors' keywords": 5,
            "Databases' keywords": 1,
            "Authors": 4,
            "Author appearances": 9,
            "Single-authored works": 2,
            "Authors per work": 1.8,
            "International works": 2,
            "International share": 0.4,
            "International share where known": 0.5,
        }
    )


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("citations-by-year", [(2016, 1, 10, 10), (2018, 2, 3, 1.5), (2019, 1, 0, 0), (2020, 1, 9, 9)]),
        ("countries", [("Norway", 4, 2, 2, 0.5), ("Peru", 2, 0, 2, 1)]),
        ("corresponding-countries", [("Norway", 3, 2, 1, pytest.approx(1 / 3)), ("Peru", 1, 0, 1, 1)]),
        ("cited-authors", [("Marsh AB", 5), ("Moor C", 2)]),
        ("cited-sources", [("The American Statistician", 5), ("J TIDAL RES", 2)]),
        ("references-by-year", [(1999, 2, 2), (2001, 2, 2), (2004, 3, 3)]),
        ("databases", [("Web of Science", 5, 5, 20), ("Scopus", 1, 1, 9)]),
    ],
)
def test_rows(parts, name, rows):
    assert parts.rows(name) == rows


def test_an_author_has_whole_and_fractional_counts_and_an_h_index(parts, page):
    assert ">2.333<" in page.read_text("utf-8")
    assert parts.rows("authors")[0] == ("Quentin Ash", 4, 2.333, 13, 2)


def test_keywords_are_spelt_as_authors_spell_them(parts):
    assert ("tide", 3, 0.75) in parts.rows("authors-keywords")


def test_it_says_what_it_rests_on_and_names_no_folder(graph, parts, page):
    assert "Of 6 records we removed 1 as a duplicate, which left 5 works." in parts.prose
    assert parts.rows("records")[:2] == [("Records in tides", 5), ("Records in scopus.csv", 1)]
    assert "Based on the 4 of 5 works (80%) with an author's country." in parts.tables["countries"].caption
    assert str(graph.path.parent) not in page.read_text("utf-8")


def test_a_cut_ranking_and_a_cut_tie_are_announced(parts, chosen):
    cut = chosen.tables
    assert "first 2 of 4 authors. The cut falls in a tie, and leaves out 1 more with 2 works." in cut["authors"].caption
    assert cut["most-cited-works"].caption.endswith("These are the first 2 of 5 works.")
    assert "These are the first" not in parts.tables["authors"].caption


def test_counts_from_two_databases_get_a_caution_unless_one_is_chosen(graph, parts, chosen):
    for name in "main-information", "citations-by-year", "authors", "most-cited-works":
        assert "from Web of Science and Scopus, which count differently" in " ".join(parts.tables[name].cautions)
    assert (chosen.main["Citations"], chosen.tables["authors"].cautions) == (20, [])
    assert "Citation counts are those in the records from Web of Science." in chosen.prose
    assert Collection(graph, Filters(source="tides"), 20).counting == ["Web of Science"]


def test_filters_choose_the_works_and_a_year_that_a_filter_ends_with_is_complete(parts, early):
    assert (early.main["Works"], early.main["Annual growth, 2018–2019"]) == (3, -0.5)
    assert early.rows("cited-authors") == [("Marsh AB", 3), ("Moor C", 1)]
    assert "Only works from 2017 on, up to 2019 and with a record from tides were included." in early.prose
    assert "may be incomplete" in parts.tables["works-by-year"].caption
    assert "may be incomplete" not in early.tables["works-by-year"].caption


def test_the_command_under_a_table_gives_its_data(command, graph, early):
    for name, output in ("countries", "Norway,3,1,2,"), ("keywords-map", "5 nodes and 10 links"):
        (line,) = early.tables[name].commands
        assert output in command(*shlex.split(line)[1:], "-g", graph.path).stdout


def test_labels_stay_text_in_the_page_and_its_figures(page):
    html = page.read_text("utf-8")
    assert "<script" not in html
    assert not re.search(r'\bsrc=|url\((?!#)|<link[^>]*href="(?!data:)', html)
    assert "$x$ &amp; &lt;script" in html
    for name in "keywords-map", "keyword-trends":
        file = page.with_name("figures") / f"{name}.svg"
        text = "".join(each.text for each in ElementTree.parse(file).iterfind(".//{*}text"))
        assert [label for label in ODD if label not in text] == []
        saved = b64decode(re.search(f'download="{name}.svg" href="[^,]*,([^"]*)"', html)[1])
        assert file.read_bytes().startswith(saved)


def test_the_workbook_has_the_tables_with_text_as_text(command, graph, parts):
    result = command("report", "-g", graph.path, "-o", "report.xlsx")
    assert result.stdout == "report.xlsx: 15 tables and 9 figures on 5 works\n"
    workbook = CalamineWorkbook.from_path("report.xlsx")
    assert workbook.sheet_names == ["contents", *parts.tables]
    keywords = workbook.get_sheet_by_name("authors-keywords", load_merged_cells=False).to_python()
    assert keywords[0] == ["Keyword", "Works", "Share"]
    assert [label for label in ODD if [label, 3, 0.75] not in keywords] == []
    first = Path("report.xlsx").read_bytes()
    assert command("report", "-g", graph.path, "-o", "report.xlsx").exit_code == 0
    assert Path("report.xlsx").read_bytes() == first


def test_another_process_with_other_settings_gives_the_same_bytes(graph, page, tmp_path, monkeypatch):
    (tmp_path / "matplotlibrc").write_text("font.size: 20\ntext.usetex: True\n")
    monkeypatch.setenv("PYTHONHASHSEED", "7")
    subprocess.run([sys.executable, "-m", "kg", "report", "-g", graph.path], cwd=tmp_path, check=True)
    assert (tmp_path / "report.html").read_bytes() == page.read_bytes()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["-o", "mine.html"], "was not written by bibkg"),
        (["--figures", "."], "works-by-year.svg was not written by bibkg"),
        (["-o", "report.pdf"], "must end in .html or .xlsx"),
        (["--min-year", 2030], "No work passes the filters"),
        (["--source", "PubMed"], "This graph has: Web of Science, tides, Scopus"),
    ],
)
def test_mistakes_are_named_and_nothing_is_written(command, graph, options, message):
    own = {Path("mine.html"), Path("works-by-year.svg")}
    for path in own:
        path.write_text("mine")
    result = command("report", "-g", graph.path, *options)
    assert (result.exit_code, message in result.stderr) == (2, True), result.stderr
    assert {path: path.read_text() for path in Path().iterdir()} == dict.fromkeys(own, "mine")


def test_a_bare_entry_gives_a_report_that_says_what_to_export(build, tmp_path):
    graph = kg.open(build(entry(title="Zzyzx")).path)
    graph.path.with_name("graph.evidence.parquet").unlink()
    stages = []
    done = graph.report(tmp_path / "bare.html", progress=lambda *step: stages.append(step))
    assert (done.works, done.figures, stages[-1]) == (1, 0, ("Counting", 9, 9))
    assert "Records and duplicates" in done.notes[0]
    assert "“Full Record and Cited References” in Web of Science" in (tmp_path / "bare.html").read_text("utf-8")


def test_figures_that_would_mislead_are_left_out_or_get_a_caution(build):
    references = [f"Marsh AB, {1990 + n}, AM STAT, V{n + 1}, P{n + 11}" for n in range(3)]
    counted = "".join(record(n, 2000 + n, "Dale", 1, [], references) for n in range(10))
    uncounted = "".join(f"@article{{a{n}, title = {{Note}}, year = {1950 + n}}}\n" for n in range(11))
    mixed = "TY  - JOUR\nTI  - Tides\nKW  - Article\nDB  - Scopus\nER  - \n"
    early = f"PMID- 1\nDP  - 2013\nTI  - Marshes.\nFAU - Ash, Quentin\nAD  - {NORWAY}.\n"
    built = build(f"FN Clarivate Analytics Web of Science\nVR 1.0\n{counted}", uncounted, mixed, early)
    parts = Parts(kg.open(built.path))
    assert "23 works from Web of Science, PubMed, Scopus and other files" in parts.prose
    assert "only the first author's address" in parts.tables["countries"].cautions[1]
    assert "RIS file may mix" in parts.tables["authors-keywords"].cautions[1]
    assert "Citations per work" not in parts.main
    assert parts.absent["Citations by year"].startswith("Only 10 of 23 works have a citation count.")
    assert "Fewer than half of the works have a citation count" in parts.tables["most-cited-works"].cautions[0]
    assert "10 works list exactly 3 references" in parts.tables["cited-authors"].cautions[1]
