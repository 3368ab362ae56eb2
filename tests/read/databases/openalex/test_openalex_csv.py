from operator import attrgetter

import pytest
from exports import CSV_ROW, table
from samples import ORCID_1, ORCID_2

from kg.model.records import Kind

NAMES, IDS, ORCIDS = (f"authorships.author.{field}" for field in ("display_name", "id", "orcid"))
DAMAGE = ["spreadsheet-damage"]


@pytest.mark.parametrize(
    "text",
    [
        table(CSV_ROW, delimiter=";"),
        table(CSV_ROW, delimiter="\t"),
        "sep=;\n" + table(CSV_ROW, delimiter=";"),
        'My "search,,\nTitle,Export of May\n,,,\n' + table(CSV_ROW, {}) + "\n",
        table({name.upper(): value for name, value in CSV_ROW.items()}),
        table({f" {name.replace('_', ' ').title()}": value for name, value in reversed(CSV_ROW.items())}),
        table({"": "0"} | CSV_ROW | {"my notes": "read"}),
    ],
)
def test_a_spreadsheet_s_layout_changes_nothing(load, text):
    assert load(text) == load(table(CSV_ROW))


@pytest.mark.parametrize(
    "header",
    [
        "id,display_name,publication_year,author_names,author_orcids,primary_location_display_name,is_oa",
        "Work ID,Title,Year,Author,ORCID,Source,Open access",
    ],
)
def test_older_and_newer_column_names(load, header):
    record = load(f"{header}\nW1,Tides,2020,Ada King|Bo Li,|{ORCID_1},Sea Notes,True\n").record
    assert (record.key, record.title, record.date, record.open_access) == ("W1", "Tides", "2020", True)
    assert ([author.orcid for author in record.authors], record.container.title) == (["", ORCID_1], "Sea Notes")


@pytest.mark.parametrize(
    ("column", "written", "attribute", "expected", "codes"),
    [
        *(
            ("publication_date", written, "date", "2020-03-04", [])
            for written in ("2020/3/4", "04.03.2020", "4-Mar-20", "March 4, 2020", "43894", "2020-03-04 00:00:00")
        ),
        ("publication_date", "3/14/20", "date", "2020-03-14", []),
        ("publication_date", "14/03/2020 0:00", "date", "2020-03-14", []),
        ("publication_date", "03/04/2020", "date", "2020", ["ambiguous-date"]),
        ("publication_date", "soon", "date", "2020", ["invalid-date"]),
        *(("cited_by_count", n, "cited_by_count", 1234, []) for n in ("1,234", "1.234", "1 234", "1234.0", "1,234.00")),
        ("cited_by_count", "12.5", "cited_by_count", None, ["invalid-value"]),
        ("fwci", "1,5", "fwci", 1.5, []),
        ("fwci", "1.234,5", "fwci", 1234.5, []),
        ("fwci", "1.169.374", "fwci", None, ["invalid-value"]),
        *(("is_retracted", written, "retracted", True, []) for written in ("TRUE", "WAHR", "1")),
        ("is_retracted", "maybe", "retracted", None, ["invalid-value"]),
        *(("biblio.issue", written, "issue", "", DAMAGE) for written in ("4-Mar", "Mar-04", "04. Mrz", "3/4/2024")),
        *(("biblio.issue", written, "issue", written, []) for written in ("3-4", "1-Supp", "Pt 2", "1.5")),
        ("biblio.volume", "7.0", "volume", "7", []),
        ("biblio.volume", '="07"', "volume", "07", []),
        ("biblio.first_page", "1.23E+06", "first_page", "", DAMAGE),
        ("abstract", "#NAME?", "abstract", "", DAMAGE),
        ("abstract", "MÃ¼llerâ€™s", "abstract", "Müller’s", ["encoding"]),
        ("abstract", "IRMÃ’s café", "abstract", "IRMÃ’s café", []),
        ("type", "Preprint.", "kind", Kind.PREPRINT, []),
    ],
)
def test_cells(load, column, written, attribute, expected, codes):
    loaded = load(table(CSV_ROW | {column: written}))
    assert (attrgetter(attribute)(loaded.record), loaded.codes) == (expected, codes)


@pytest.mark.parametrize(
    ("others", "expected"),
    [(["13/01/2020"], "2020-04-03"), (["01/13/2020"], "2020-03-04"), (["13/01/2020", "01/13/2020"], "2020")],
)
def test_other_rows_may_settle_the_order_of_day_and_month(load, others, expected):
    text = table(*(CSV_ROW | {"publication_date": written} for written in ["03/04/2020", *others]))
    assert load(text, cut=True).records[0].date == expected


@pytest.mark.parametrize(
    "cells",
    [
        {ORCIDS: ORCID_1},
        {ORCIDS: f"{ORCID_1}|{ORCID_2}|None"},
        {NAMES: "Ada|King|Bo Li"},
        {IDS: "A1|A2|A3", ORCIDS: f"{ORCID_1}|{ORCID_2}"},
    ],
)
def test_lists_that_do_not_line_up_give_nobody_an_orcid(load, cells):
    loaded = load(table(CSV_ROW | cells))
    assert ({author.orcid for author in loaded.record.authors}, set(loaded.codes)) == ({""}, {"misaligned-columns"})


@pytest.mark.parametrize(("listed", "each", "of_the_work"), [("I1|", [1, 0], 0), ("I1|I2|I3", [0, 0], 3)])
def test_institutions_go_to_authors_only_when_it_is_sure_whose_they_are(load, listed, each, of_the_work):
    record = load(table(CSV_ROW | {"authorships.institutions": "", "authorships.institutions.id": listed})).record
    assert ([len(author.organizations) for author in record.authors], len(record.organizations)) == (each, of_the_work)


def test_the_half_id_at_the_end_of_a_cut_cell_is_not_cited(load):
    loaded = load(table(CSV_ROW | {"referenced_works": ("W12345|" * 5000)[:30_000]}))
    assert (set(loaded.record.references.split()), loaded.codes) == ({"https://openalex.org/W12345"}, DAMAGE)


@pytest.mark.parametrize(
    ("rows", "problems", "keys"),
    [
        ('W1,"Open,2020\nW2,"B",2020\n', [("syntax", 2)], ["W2"]),
        ("W1,A, b,2020\nW2,B,2020,,\n", [("syntax", 2)], ["W2"]),
        ('W1,"A\nb",2020\nTotal,,\n', [("not-a-record", 4)], ["W1"]),
        ("W1,A\nW2,B", [("syntax", 2), ("cut-short", 3)], ["W1"]),
        ("W1,A,2020\nTitle;Work ID\nB;W2\n", [], ["W1", "W2"]),
    ],
)
def test_a_broken_row_costs_only_itself(load, rows, problems, keys):
    loaded = load(f"Work ID,Title,Year\n{rows}")
    assert (loaded.problems, [record.key for record in loaded.records]) == (problems, keys)
