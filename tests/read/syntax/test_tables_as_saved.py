"""Tables keep honest values whole, and a workbook cannot take the build down. All go through the command."""

import json
import zipfile

import pyoxigraph
import pytest
import xlsxwriter

HEADER = ["Authors", "Title", "Year", "Source title", "EID"]
ROW = ["Smith J.", "A study of tides", 2020, "Tide Notes", "2-s2.0-1"]


@pytest.fixture
def built(command, tmp_path):
    """Builds from a file, and gives the exit code, each problem's code, and a function for a property's values."""

    def run(name, text=None):
        if text:
            (tmp_path / name).write_text(text, encoding="utf-8")
        result = command("build", name, "-o", "graph.ttl")
        if result.exit_code == 2:
            return 2, result.output, None
        triples = list(pyoxigraph.parse(path=tmp_path / "graph.ttl"))
        problems = json.loads((tmp_path / "graph.report.json").read_bytes())["problems"]

        def values(term):
            return sorted(each.object.value for each in triples if each.predicate.value.endswith(f"/{term}"))

        return result.exit_code, [problem["code"] for problem in problems], values

    return run


def test_honest_values_are_not_taken_for_a_spreadsheets_damage(built):
    status, problems, values = built(
        "scopus.csv",
        "Authors,Title,Year,Source title,Volume,Page start,Page end,Author Keywords,PubMed ID,EID\n"
        "Smith J.,'68 and after,2021,Memory,'03,6.101,6.104,NA,29.990.001,2-s2.0-1\n"
        'Smith J.,None,2021,Poetry,4,"1,201",1202.0,,,2-s2.0-2\n'
        "Smith J.,NA,2021,Prose,NA,NA,NA,NA,NA,2-s2.0-3\n",
    )
    assert (status, problems) == (0, [])
    assert {"'68 and after", "None"} < set(values("title")) and "NA" not in values("title")
    assert (values("startingPage"), values("endingPage")) == (["1201", "6.101"], ["1202", "6.104"])
    assert (values("volume"), values("hasPubMedId"), values("keyword")) == (["03", "4"], ["29990001"], [])


@pytest.mark.parametrize("totals", ["Total,,3,", ",Grand Total,3,", 'Summe:,,"1,234",'])
def test_a_row_of_totals_is_no_work(built, totals):
    text = f"Title,Authors,Cited by,EID\nSlate,Roe K.,3,2-s2.0-1\nTotal,Quay A.,0,2-s2.0-2\n{totals}\n"
    status, problems, values = built("scopus.csv", text)
    assert (status, problems, values("issued")) == (0, ["missing-field", "not-a-record"], [])
    assert [title for title in values("title") if title.startswith(("S", "T", "G"))] == ["Slate", "Total"]


def test_a_web_of_science_table_may_have_every_cell_quoted(built):
    rows = [
        ["PT", "AU", "TI", "SO", "PY", "UT"],
        ["J", "Roe, K", '""Slate"" roofs', "BAY", "2020", "WOS:1"],
    ]
    status, problems, values = built("savedrecs.txt", "".join('"' + '"\t"'.join(row) + '"\r\n' for row in rows))
    assert (status, problems, values("issued")) == (0, [], ["2020"])
    assert {'"Slate" roofs', "BAY"} <= set(values("title"))


def save(path, stray_sheet, stray_cell, text):
    with xlsxwriter.Workbook(path) as workbook:
        sheets = {name: workbook.add_worksheet(name) for name in ("Notes", "Works")}
        sheets["Works"].write_row(0, 0, HEADER)
        sheets["Works"].write_row(1, 0, ROW)
        sheets[stray_sheet].write("A1", "Authors")
        sheets[stray_sheet].write(stray_cell, text)


def test_a_stray_cell_on_another_sheet_costs_only_that_sheet(built, tmp_path):
    save(tmp_path / "export.xlsx", "Notes", "XFD1048576", "x")
    status, problems, values = built("export.xlsx")
    assert (status, problems) == (1, ["too-large"])
    assert "A study of tides" in values("title")


def test_a_stray_space_below_the_table_is_no_row(built, tmp_path):
    save(tmp_path / "export.xlsx", "Works", "B100000", " ")
    status, problems, values = built("export.xlsx")
    assert (status, problems) == (0, [])
    assert "A study of tides" in values("title")


def test_a_sheet_that_would_fill_the_memory_is_refused(built, tmp_path):
    save(tmp_path / "export.xlsx", "Works", "AZ1048576", " ")
    status, output, _ = built("export.xlsx")
    assert status == 2 and "stray cell" in output


def test_one_long_text_in_very_many_cells_is_refused(built, tmp_path):
    save(tmp_path / "small.xlsx", "Works", "A3", "x" * 32_000)
    with zipfile.ZipFile(tmp_path / "small.xlsx") as small, zipfile.ZipFile(tmp_path / "export.xlsx", "w", 8) as large:
        for name in small.namelist():
            before, start, rest = small.read(name).partition(b'<c r="A3"')
            cell, end, after = rest.partition(b"</c>")
            large.writestr(name, before + (b"<c" + cell + end) * 16_000 + after if start else before)
    status, output, _ = built("export.xlsx")
    assert status == 2 and "more memory" in output
