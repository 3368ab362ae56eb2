"""EndNote's tagged lines, RefWorks and NoteExpress."""

import pytest
from exports import EXPORTS

from kg.model.records import Kind

FIELDS = [
    ("%0", "RT", "Reference Type", "Journal Article"),
    ("%A", "A1", "Author", "岑望舒[1];邝岚;"),
    ("%+", "AD", "Author Address", "湿地大学;"),
    ("%T", "T1", "Title", "潮沟沉积物收支研究"),
    ("%J", "JF", "Journal", "湿地通讯"),
    ("%D", "YR", "Year", "2020"),
    ("%V", "vo", "Volume", "4"),
    ("%P", "OP", "Pages", "1-9"),
    ("%K", "K1", "Keywords", "潮沟;;沉积物"),
    ("%X", "AB", "Abstract", "Silt.\nAI finds it."),
    ("%G", "LA", "Language", "中文;"),
    ("%W", "DS", "Database Provider", "CNKI"),
]
CNKI = {
    "endnote": "".join(f"{row[0]} {row[3]}\n" for row in FIELDS),
    "refworks": "".join(f"{row[1]} {row[3]}\n" for row in FIELDS),
    "noteexpress": "".join(f"{{{row[2]}}}: {row[3]}\n" for row in FIELDS),
}


@pytest.mark.parametrize("name", CNKI)
def test_one_record_of_cnki_in_each_format(load, name):
    loaded = load("\n".join([CNKI[name]] * 3), cut=True)
    record = loaded.records[0]
    assert (loaded.records, loaded.problems, record.format, record.database) == ([record] * 3, [], name, "CNKI")
    assert [(each.name, each.affiliations) for each in record.authors] == [
        ("岑望舒", ("湿地大学",)),
        ("邝岚", ("湿地大学",)),
    ]
    assert (record.abstract, record.keywords, record.language) == ("Silt. AI finds it.", ("潮沟", "沉积物"), "zh")
    assert (record.container.title, record.volume, record.last_page) == ("湿地通讯", "4", "9")
    record.format = "endnote"
    assert record == load(CNKI["endnote"]).record


@pytest.mark.parametrize("between", ["", "\n"])
def test_they_may_follow_each_other_and_other_formats(load, between):
    parts = [*CNKI.values(), EXPORTS["ris"], CNKI["endnote"], EXPORTS["bibtex"], CNKI["refworks"]]
    apart = [record for part in parts for record in load(part).records]
    assert sorted(load(between.join(parts)).records, key=repr) == sorted(apart, key=repr)


def test_endnote_tells_proceedings_from_a_paper_in_them(load):
    paper = "%0 Conference Proceedings\n%T Slate\n%A Roe, Bo\n%B Roofs\n%P Article 7\n%K tides, ports\n%> C:\\a.pdf\n"
    whole, part = load("%0 Conference Proceedings\n%T Roofs\n%D 2020\n\n" + paper).records
    assert (whole.kind, part.kind, part.container.title) == (Kind.PROCEEDINGS, Kind.CONFERENCE_PAPER, "Roofs")
    assert (part.article_number, part.keywords, part.urls) == ("7", ("tides", "ports"), ())


def test_refworks_own_pages_and_a_thesis(load):
    chapter = "RT Book, Section\nID 1\nA1 Roe,Bo\nT1 Slate\nT2 Roofs\nSP 11\nOP 19\nU1 mine\n\nEnd of the export\n"
    thesis = "RT Dissertation/Thesis\nSR 1\nT1 Silt\nCL 博士\n\nEnd of the export\n"
    first, second = load("Refworks Export Tagged Format\n\n" + chapter + thesis).records
    assert (first.kind, first.first_page, first.last_page, first.authors[0].family) == (Kind.CHAPTER, "11", "19", "Roe")
    assert (second.kind, second.original_types) == (Kind.DOCTORAL_THESIS, ("Dissertation/Thesis", "博士"))


def test_cnki_s_conference_paper_with_several_addresses(load):
    lines = ["Reference Type}: Conference Proceedings", "Title}: 潮沟", "Author}: 岑望舒,邝岚", "Pages}: 9"]
    lines += ["Tertiary Title}: 论文集", "Secondary Title}: 年会", "Author Address}: 1.甲大学；2.乙大学"]
    record = load("".join(f"{{{line}\n" for line in [*lines, "Database Provider}: CNKI"])).record
    assert (record.container.title, record.page_count, record.first_page, len(record.authors)) == ("论文集", 9, "", 2)
    assert [each.name for each in record.organizations] == ["甲大学", "乙大学"]


@pytest.mark.parametrize("line", ["A1岑望舒;邝岚", "A1 Ada King,Bo Roe", "A1 King, Ada;Roe, Bo;"])
def test_cnki_s_lines_of_authors(load, line):
    assert len(load(f"RT Journal Article\nSR 1\n{line}\nT1 Slate\nDS CNKI\n").record.authors) == 2


def test_endnote_has_the_degree_in_the_place_of_the_volume(load):
    record = load("%0 Thesis\n%T Slate\n%V PhD\n%B Geology\n").record
    assert (record.kind, record.volume, record.container.kind) == (Kind.DOCTORAL_THESIS, "", Kind.COLLECTION)
