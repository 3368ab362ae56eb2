"""A blank means "not open" or "not cited" in an export that has the field, and nothing in one that lacks it."""

import pytest

from kg.model.records import Kind, Record
from kg.resolve.works.fields import merge

GOLD = "All Open Access; Gold Open Access"


def scopus_table(marks):
    rows = [f"Roe B.,Tides {n},2020,Sea,Article,Scopus,2-s2.0-{n},{mark and GOLD}\n" for n, mark in enumerate(marks)]
    return "Authors,Title,Year,Source title,Document Type,Source,EID,Open Access\n" + "".join(rows)


def scopus_bibtex(marks):
    entry = "@ARTICLE{k%d,\n title = {Tides},\n source = {Scopus},\n note = {Cited by: 2%s}\n}\n"
    return "".join(entry % (n, mark and f"; {GOLD}") for n, mark in enumerate(marks))


def scopus_ris(marks):
    record = "TY  - JOUR\nTI  - Tides\nDB  - Scopus\nN1  - Funding text 1: Open access fees; Cited By: 2%s\nER  -\n"
    return "".join(record % (mark and f"; {GOLD}") for mark in marks)


def wos_table(marks, language="English"):
    rows = [f"J\tRoe, B\tTides\t{language}\t{mark}\tWOS:{n:015}\n" for n, mark in enumerate(marks)]
    return "PT\tAU\tTI\tLA\tOA\tUT\n" + "".join(rows)


def brief_wos_table(marks):
    return wos_table(marks, language="")


def wos_text(marks):
    record = "PT J\nAU Roe, B\nTI Tides\n%sUT WOS:%015d\nER\n\n"
    return "".join(record % (mark and f"OA {mark}\n", n) for n, mark in enumerate(marks))


def wos_bibtex(marks):
    entry = "@article{ WOS:%015d,\nTitle = {Tides},\n%sTimes-Cited = {2},\n}\n"
    return "".join(entry % (n, mark and f"OA = {{{mark}}},\n") for n, mark in enumerate(marks))


WITH_A_COLUMN = [scopus_table, wos_table]
WITHOUT_A_SIGN = [scopus_bibtex, scopus_ris, brief_wos_table, wos_text, wos_bibtex]


def access(loaded):
    return [record.open_access for record in loaded.records]


@pytest.mark.parametrize("cut", [False, True])
@pytest.mark.parametrize("export", WITH_A_COLUMN + WITHOUT_A_SIGN)
def test_a_blank_beside_an_open_work_is_closed(load, export, cut):
    assert access(load(export(["", "", "gold", ""]), cut)) == [False, False, True, False]


@pytest.mark.parametrize("export", WITH_A_COLUMN + WITHOUT_A_SIGN)
def test_blanks_alone_are_closed_only_if_the_field_was_exported(load, export):
    assert access(load(export(["", ""]))) == [False if export in WITH_A_COLUMN else None] * 2


def test_a_table_without_the_column_says_nothing(load):
    assert access(load(scopus_table([""]).replace("Open Access", "Volume"))) == [None]
    assert access(load(wos_table([""]).replace("OA", "VL"))) == [None]


def test_a_mark_speaks_only_for_its_own_database(load):
    library = wos_bibtex(["gold", ""]) + scopus_bibtex([""]) + "@book{own, title = {Ice}}\n"
    assert access(load(library)) == [True, False, None, None]


@pytest.mark.parametrize("cut", [False, True])
def test_a_blank_count_from_scopus_is_zero_if_counts_were_exported(load, cut):
    def counts(export):
        return [record.cited_by_count for record in load(export, cut).records]

    table = scopus_table(["", "gold"]).replace(GOLD, "4")
    assert counts(table.replace("Open Access", "Cited by")) == [0, 4]
    assert counts(table.replace("Open Access", "Volume")) == [None, None]
    record = "TY  - JOUR\nTI  - Tides\nDB  - Scopus\n%sN1  - Export Date: 1 May 2020\nER  -\n"
    assert counts(record % "" + record % "N1  - Cited By :4\n") == [0, 4]
    assert counts(record % "" + record % "") == [None, None]


@pytest.mark.parametrize("order", [1, -1])
def test_one_open_record_makes_the_work_open(order):
    closed = Record(Kind.ARTICLE, "Tides", "openalex", open_access=False, oa_status="closed")
    found = Record(Kind.ARTICLE, "Tides", "scopus-csv", open_access=True, oa_status="green")
    merged = merge([closed, found][::order])
    assert (merged.open_access, merged.oa_status) == (True, "green")
