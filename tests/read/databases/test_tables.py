import io
import zipfile
from xml.sax.saxutils import escape

import pytest
from exports import EXPORTS, TABLES, table
from samples import entry

from kg.model.records import Kind
from kg.read.databases.scopus.references import citations
from kg.read.files.other_files import UnknownFormat
from kg.read.formats import detect

UNKNOWN = "Name,Authors,Published Year,Journal,DOI\nSlate,Roe K.,2020,Bay Notes,1\n"
TABS = 'PT\tAU\tTI\tSO\tPY\tIS\tUT\nJ\tRoe, K\t"Slate" and tides\tBAY NOTES\t2020\t2\tWOS:000000000000001\n'


def scopus_row(**cells):
    return table({"Title": "Slate", "EID": "2-s2.0-851"} | {name.replace("_", " "): v for name, v in cells.items()})


def workbook(**sheets):
    """The least that an .ods file must hold."""

    def cell(value):
        if isinstance(value, str):
            return f'<table:table-cell office:value-type="string"><text:p>{escape(value)}</text:p></table:table-cell>'
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'

    def sheet(name, rows):
        lines = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
        return f'<table:table table:name="{name}">{lines}</table:table>'

    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        body = "".join(sheet(*each) for each in sheets.items())
        archive.writestr("content.xml", f"<office:document-content>{body}</office:document-content>")
    return file.getvalue()


@pytest.mark.parametrize(
    ("authors", "given"),
    [
        ("King A.B., van Roe J.-P.", ["A.B.", "J.-P."]),
        ("King, A.B., van Roe, J.-P.", ["A.B.", "J.-P."]),
        ("King A.B.; van Roe J.-P.", ["A.B.", "J.-P."]),
        ("A.B., King, Ada B.; J.P., van Roe, Jean Paul", ["Ada B.", "Jean Paul"]),
    ],
)
def test_each_style_of_scopus_author_list(load, authors, given):
    record = load(scopus_row(Authors=authors, **{"Author(s) ID": "5700001;5700002;"})).record
    assert [(a.family, a.scopus) for a in record.authors] == [("King", "5700001"), ("van Roe", "5700002")]
    assert [author.given for author in record.authors] == given


def test_scopus_addresses_go_to_their_authors(load):
    kiel, port = "Kiel University, Kiel, Germany", "Port Lab, Singapore, 119077, Singapore"
    row = scopus_row(
        Authors="King A.; King B.; Roe C.",
        Authors_with_affiliations=f"King A.; King B., {port}, {kiel}; Roe C., {port}",
        Correspondence_Address="C. Roe; Port Lab; email: roe@sea.example",
    )
    found = [(author.affiliations, author.corresponding) for author in load(row).record.authors]
    assert found == [((), False), ((port, kiel), False), ((port,), True)]


@pytest.mark.parametrize(
    "references",
    [
        ("Li, B., Waves; Role of wind (2017) Sea N., 26, pp. 1-8", "(2002) Tide tables", "https://sea.example/, Maps"),
        ("Li B., Waves; in short, Sea Notes, 2, (2016)", "Tide Framework", "Roe C., Maps", "Port facts, (2018)"),
        ("Li B.; Roe C.; King A., Waves, (2016)", "Roe C., Maps, (2017)"),
    ],
)
def test_scopus_references_are_split_where_one_ends(references):
    assert citations("; ".join(references)) == references


@pytest.mark.parametrize(
    "text", ["Sea Fund,\xa0SF: A1, B2;\xa0Bay Trust; 77", "Sea Fund, SF, (A1, B2); Bay Trust; (77)"]
)
def test_scopus_funding(load, text):
    found = [(each.funder.name, each.number) for each in load(scopus_row(Funding_Details=text)).record.funding]
    assert found == [("Sea Fund", "A1"), ("Sea Fund", "B2"), ("Bay Trust", "")]


def test_a_scopus_paper_in_a_series_is_in_its_conference_s_proceedings(load):
    cells = {"Source_title": "Sea Lectures", "Volume": "9", "ISSN": "3785955", "Conference_name": "Tides 2020"}
    book = load(scopus_row(Document_Type="Conference paper", **cells)).record.container
    assert (book.kind, book.title, book.volume) == (Kind.PROCEEDINGS, "Tides 2020", "9")
    assert (book.container.title, book.container.issns) == ("Sea Lectures", ("0378-5955",))


def test_proceedings_that_nobody_names_are_called_after_their_series(build):
    cells = {"Source_title": "Sea Lectures", "Volume": "9", "ISSN": "03785955", "ISBN": "9780306406157"}
    paper = scopus_row(Document_Type="Conference paper", **cells)
    titles = "?venue a fabio:ConferenceProceedings ; dcterms:title ?x"
    assert build(paper).values(titles) == ["Sea Lectures 9"]
    named = "@inproceedings{k, title={Roofs}, booktitle={Tides 2020}, isbn={9780306406157}}"
    assert build(paper, named).values(titles) == ["Tides 2020"]


def test_a_scopus_reference_to_two_works_cites_both(build):
    cited = "Li B., Waves, 10.1000/a1, http://sea.example/10.1000/a1/full, and Tides 10.1000/b2, (2016)"
    built = build(scopus_row(References=cited))
    assert built.of_works("cito:cites") == ["https://doi.org/10.1000/a1", "https://doi.org/10.1000/b2"]


def test_a_conferences_name_and_the_title_of_its_proceedings_are_one_venue_by_their_isbn(build):
    title, isbn = "A sigmoidal model of slate under tidal load", "9780306406157"
    cells = {"Authors": "Roe K.", "Year": "2020", "Source_title": "Sea Lectures", "ISSN": "03785955", "ISBN": isbn}
    paper = scopus_row(Title=title, Document_Type="Conference paper", Conference_name="2nd Symposium on Rocks", **cells)
    other = entry(
        kind="inproceedings", title=title, author="Roe, Kim", year=2020, booktitle="Coasts in Theory", isbn=isbn
    )
    built = build(paper, other)
    assert built.of_works("dcterms:isPartOf/dcterms:title") == ["Coasts in Theory"]
    assert len(built.works) == 1


def test_what_a_spreadsheet_damaged_is_left_out(load):
    references = ("Li B., Waves, (2016); " * 2000)[:32_767]
    loaded = load(scopus_row(Issue="3-Apr", References=references))
    assert (loaded.record.issue, set(loaded.record.citations)) == ("", {"Li B., Waves, (2016)"})
    assert loaded.codes == ["spreadsheet-damage"] * 2


def test_a_few_common_columns_are_read_but_name_no_database(load):
    record = load("Authors,Title,Year\nRoe K.,Slate,2020\n").record
    assert (record.title, record.date, record.authors[0].family, record.database) == ("Slate", "2020", "Roe", "")


@pytest.mark.parametrize("cut", [False, True])
def test_tables_of_different_exporters_may_follow_each_other(load, cut):
    parts = [*TABLES.values(), TABS, EXPORTS["openalex-csv"]]
    apart = [record for part in parts for record in load(part).records]
    assert load("".join(parts), cut).records == apart
    assert load("".join(f"\ufeff{part.rstrip()}" for part in parts), cut).records == apart


def test_an_unknown_table_is_named_and_never_read_under_another_s_header(load):
    with pytest.raises(UnknownFormat, match="this is a table, but no column is known to hold titles"):
        detect(UNKNOWN)
    loaded = load(TABLES["lens-csv"] + UNKNOWN + TABLES["ieee-csv"])
    assert (len(loaded.records), loaded.problems) == (4, [("unknown-format", 4)])


def test_web_of_science_quotes_no_cell_but_a_spreadsheet_does(load):
    saved = TABS.replace('"Slate" and tides', '"""Slate"" and tides"').replace("Roe, K", '"Roe, K"')
    assert load(TABS).record.title == '"Slate" and tides'
    assert load(saved).records == load(TABS).records


def test_a_workbook_is_read_sheet_by_sheet(load):
    rows = [["Title", "Year", "Volume", "DOI", "EID"], ["Slate\nroofs", 2020, 7, "none", "2-s2.0-851"]]
    loaded = load(workbook(notes=[["Searched in May"]], works=rows))
    assert (loaded.record.title, loaded.record.date, loaded.record.volume) == ("Slate roofs", "2020", "7")
    assert loaded.problems == [("invalid-doi", 2)]


@pytest.mark.parametrize("content", [workbook(totals=[["a", 1]]), b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600)])
def test_a_workbook_without_works_is_an_error(load, content):
    assert load(content).codes == ["unknown-format"]


def test_a_number_that_a_workbook_has_rounded_is_left_out(load):
    loaded = load(workbook(works=[["Title", "Art. No."], ["Slate", 20539517241252131]]))
    assert (loaded.record.article_number, loaded.codes) == ("", ["spreadsheet-damage"])


def test_a_remark_below_the_table_is_no_work(load):
    loaded = load("Authors,Title,Cited by,EID\nRoe K.,Slate,3,2-s2.0-851\nChecked by Ada,,,\n")
    assert (loaded.record.title, loaded.problems) == ("Slate", [("empty-record", 3)])


def test_a_table_is_given_to_a_database_only_on_headings_that_are_its_own(load):
    for header in "Article Title,Author,Journal Title,DOI", "Title,Authors,Year,Page start,Index Keywords,Study":
        assert not any(record.database for record in load(f"{header}\nSlate,Roe K.,,\n").records)


def test_scopus_has_had_other_headings(load):
    record = load(table({"Titles": "Slate", "Indexed Keywords": "Rocks; Roofs", "EID": "2-s2.0-851"})).record
    assert (record.title, record.index_keywords) == ("Slate", ("Rocks", "Roofs"))


def test_an_open_quotation_mark_before_the_next_header_costs_only_its_row(load):
    loaded = load('Title,EID\nSlate,"2-s2.0-851' + TABLES["lens-csv"])
    assert (len(loaded.records), loaded.rejected) == (2, 1)


def test_pubmed_groups_and_chapters(load):
    citation = "Slate. In: Roe K, editor. Stones. Kiel: Bay Press; 2019 May. Chapter 2."
    row = {"Title": "Slate", "Authors": "Roe KA Jr; Sea, Air and Land Study.", "Citation": citation}
    record = load(table(row | {"Journal/Book": "Stones"})).record
    assert [(a.name, a.corporate) for a in record.authors] == [("K A Roe Jr", False), ("Sea, Air and Land Study", True)]
    assert (record.kind, record.container.title, record.date) == (Kind.CHAPTER, "Stones", "2019-05")


def test_lens_references_and_missing_given_names(load):
    row = {"Lens ID": "000-000-000-000-011", "Author/s": "null Zhao; Ada King", "References": "000-000-000-000-02X"}
    record = load(table(row)).record
    assert (record.accessions, record.citations) == (("lens:000-000-000-000-011",), ("lens:000-000-000-000-02X",))
    assert [author.name for author in record.authors] == ["Zhao", "Ada King"]


@pytest.mark.parametrize(
    ("cell", "count"), [({"Article Citation Count": ""}, 0), ({"Article Citation Count": "3"}, 3), ({}, None)]
)
def test_ieee_leaves_the_count_of_an_uncited_work_blank(load, cell, count):
    assert load(table({"Document Title": "Slate", "IEEE Terms": "Tides"} | cell)).record.cited_by_count == count


def test_ieee_has_one_address_for_each_author(load):
    row = {"Document Title": "Slate", "Authors": "A. King; K. Roe", "Author Affiliations": "NA; Kiel University"}
    record = load(table(row | {"IEEE Terms": "Tides;Ports"})).record
    assert [author.affiliations for author in record.authors] == [(), ("Kiel University",)]
    assert record.index_keywords == ("Tides", "Ports")


def test_zotero_notes_and_files_stay_out_of_a_full_build(build):
    row = {"Title": "Slate", "Notes": "secret", "File Attachments": "secret.pdf", "Extra": "secret PMID: 123"}
    graph = build(table(row), full=True).path.read_text()
    assert "secret" not in graph
    assert '"123"' in graph
