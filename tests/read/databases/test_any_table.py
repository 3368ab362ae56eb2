"""Tables that are no database's."""

import pytest
from exports import table

from kg.errors import InputError
from kg.model.records import Kind

SHEET = "No,Paper,Written by,Year,Verdict\n1,Slate,Ada King and Bo Roe,2020,secret\n"


def test_usual_headings_are_read_and_name_no_database(load):
    row = {"Titel": "Slate", "Author(s)": "Roe, K.", "Jahr": "2020a", "Journal": "Bay Notes", "Vol.": "3"}
    record = load(table(row | {"Pages": "1-9", "DOI": "10.5555/a", "Keywords": "tides, ports", "Notes": "x"})).record
    assert (record.title, record.date, record.container.title, record.volume) == ("Slate", "2020", "Bay Notes", "3")
    assert (record.kind, record.keywords, record.doi) == (Kind.JOURNAL_ARTICLE, ("tides", "ports"), "10.5555/a")
    assert (record.format, record.database) == ("table", "")


@pytest.mark.parametrize(
    "cell",
    [
        "King, Ada; Roe, Bo",
        "Ada King, Bo Roe",
        "Ada King and Bo Roe",
        "King, A., & Roe, B.",
        "King A, Roe B",
        "King A., Roe B.",
        "King, Ada and Roe, Bo",
        "Ada King|Bo Roe",
        "King, Ada\nRoe, Bo",
        "['Ada King', 'Bo Roe']",
        "King, A., Roe, B., et al.",
        "King AE, Roe B.",
        "King, A.//Roe, B.",
        "Prof. Dr. Ada King, MD, PhD; Bo Roe, MSc",
        "Ada King1,2, Bo Roe3*",
        "King & Roe (2020)",
        "Tsadaqa King, Boluwen Roe",
    ],
)
def test_names_are_divided_however_they_are_listed(load, cell):
    record = load(table({"Title": "Slate", "Authors": cell, "Year": "2020"})).record
    assert [author.family for author in record.authors] == ["King", "Roe"]
    assert record.authors_incomplete == cell.endswith("al.")


@pytest.mark.parametrize(
    "cell",
    [
        "King, Ada, Bo Roe, and Cy Low",
        "King, Roe & Low",
        "King, Roe, Low",
        "King, A; Roe, B and Low, C",
        "Ada King, Bo Roe, Low",
        "KING A, ROE AB, LOW C",
    ],
)
def test_three_names(load, cell):
    record = load(table({"Title": "Slate", "Authors": cell, "Year": "2020"})).record
    assert [author.family.title() for author in record.authors] == ["King", "Roe", "Low"]


@pytest.mark.parametrize("cell", ["King et al. (2020)", "King et al., 2020a", "King…"])
def test_a_study_as_it_is_cited(load, cell):
    record = load(table({"Title": "Slate", "Authors": cell, "Year": "2020"})).record
    assert ([author.name for author in record.authors], record.authors_incomplete) == (["King"], True)


@pytest.mark.parametrize("source", ["ACM Digital Library", "IEEE", "ScienceDirect", "Hand search", "Snowballing"])
def test_where_a_work_was_found_is_no_venue(load, source):
    assert load(table({"Title": "Slate", "Year": "2020", "Source": source})).record.container is None


def test_a_source_beside_a_journal_is_no_venue(load):
    assert load("Title,Journal,Source,Year\nSlate,,Ada's shelf,2020\n").record.container is None


def test_words_for_a_blank_are_no_values(load):
    loaded = load("Title,Author,Journal,Vol.,DOI,Year,Date\nUnknown,NR,N/A,n/a,-,in press,2020-03-04\n")
    record = loaded.record
    assert (record.title, record.authors, record.container, record.volume) == ("Unknown", (), None, "")
    assert (record.date, loaded.problems) == ("2020-03-04", [])


@pytest.mark.parametrize("cell", ["García López, Ana María", "Food and Drug Administration", "van der Berg, Jan Peter"])
def test_one_name_stays_one(load, cell):
    assert len(load(table({"Title": "Slate", "Authors": cell, "Year": "2020"})).record.authors) == 1


def test_a_source_is_a_journal_unless_it_is_a_database(load):
    records = load("Title,Authors,Year,Source\nSlate,Roe K,2020,Bay Notes\nTides,Roe K,2020,Scopus; PubMed\n").records
    assert [record.container and record.container.title for record in records] == ["Bay Notes", None]


@pytest.mark.parametrize("cut", [False, True])
def test_a_row_with_the_word_title_is_no_header(load, cut):
    loaded = load("Title,Left out at\nSlate,Title\nTides,Abstract\nPorts,Title\n", cut)
    assert [record.title for record in loaded.records] == ["Slate", "Tides", "Ports"]


def test_the_sheet_may_have_a_title_of_its_own(load):
    loaded = load("Title,My review,\nBy,Ada,\nTitle,Authors,Year\nSlate,Roe K,2020\n")
    assert (loaded.record.title, loaded.problems) == ("Slate", [])


def test_a_comment_that_lists_fields_is_no_header(load):
    assert load("% author, title, year\n@book{a,\n title={Slate}}\n").record.format == "bibtex"


def test_headings_in_another_encoding(load):
    text = "题名,作者,年份\n" + "潮沟沉积物收支研究与湿地保护的方法,岑望舒；邝岚,2020\n" * 5
    assert [len(record.authors) for record in load(text.encode("gbk")).records] == [2] * 5


def test_the_user_names_columns_and_is_told_which_were_used(command, tmp_path):
    (tmp_path / "s.csv").write_text(SHEET)
    assert "--column title=" in command("build", "s.csv").output
    result = command("build", "s.csv", "--column", "title=Paper", "--column", "author=written by")
    assert "s.csv: title='Paper', authors='Written by', year='Year'. Not used: 'No', 'Verdict'" in result.output
    graph = (tmp_path / "output/graph.ttl").read_text()
    assert ("Bo Roe" in graph, "secret" in graph, result.exit_code) == (True, False, 0)


def test_a_named_column_replaces_the_usual_one_but_not_a_databases(build):
    own = "Title,Source Title,Year,Author\nDr,Basalt,2020,Roe K\n"
    lens = "Lens ID,Title,Source Title\n000-000-000-000-011,Slate,Bay Notes\n"
    graph = build(own, lens, columns={"title": "Source Title"}).path.read_text()
    assert ('"Basalt"' in graph, '"Dr"' in graph, '"Slate"' in graph) == (True, False, True)


@pytest.mark.parametrize(("columns", "message"), [({"doi": "Nummer"}, "no table has"), ({"hue": "No"}, "fields are")])
def test_a_name_that_fits_nothing_stops_the_build(build, columns, message):
    with pytest.raises(InputError, match=message):
        build(SHEET, columns={"title": "Paper"} | columns)


def test_a_file_without_authors_is_warned_of_until_they_are_named(tmp_path, build):
    (path := tmp_path / "s.csv").write_text(SHEET)
    (problem,) = build(path, columns={"title": "Paper"}, work_dir=tmp_path / "work").report.problems
    assert (problem.code, "has an author;" in problem.message) == ("missing-field", True)
    assert not build(path, columns={"title": "Paper", "authors": "Written by"}, work_dir=tmp_path / "work").problems


def test_plain_headings_claim_no_databases_format(load):
    record = load("Title,Authors,Year\nSlate,Roe K.,2020\n").record
    assert (record.format, record.database) == ("table", "")


def test_a_verdict_of_version_2_still_names_its_record(build, tmp_path):
    (decisions := tmp_path / "mine.csv").write_text("verdict,left,right\nomit,scopus-csv:~04cd35,\n")
    report = build("Authors,Title,Year\nRoe K.,Slate,2020\nQuay A.,Silt,2019\n", decisions=decisions).report
    assert (report.works, report.decisions.applied) == (1, 1)


def test_full_width_digits_are_numbers(load):
    record = load("Title,Authors,Year,Journal,Volume,Citations\nSlate,Roe K.,２０２０,Sea Notes,１９,７\n").record
    assert (record.date, record.volume, record.cited_by_count) == ("2020", "19", 7)
