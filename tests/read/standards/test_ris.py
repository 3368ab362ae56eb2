from operator import attrgetter

import pytest
from exports import RIS

from kg.model.records import Funding, Kind, Organization
from kg.read.syntax import tagged

CITED = "https://doi.org/10.1000/a1 https://doi.org/10.1000/b(2)3"
GRANTS = (*(Funding(Organization("Sea Fund"), number) for number in ("A1", "B2")), Funding(Organization("Trust")))


def ris(lines, kind="JOUR"):
    """Fields are given as "TAG value", between bars."""
    fields = "".join(f"{line[:2]}  - {line[3:]}\n" for line in lines.split("|"))
    return f"TY  - {kind}\nTI  - T\n{fields}ER  - \n"


@pytest.mark.parametrize(
    ("kind", "lines", "attribute", "expected"),
    [
        ("JOUR", "PY 1999|DA 1999/08//undefined", "date", "1999-08"),
        ("JOUR", "DA SEP 22|PY 2010", "date", "2010-09-22"),
        ("JOUR", "PY 2024|DA 2024-01-01", "date", "2024"),
        ("JOUR", "PY 2020|DA 2019/12/30", "date", "2020"),
        ("JOUR", "PY 2020|DA 03/04/2020", "date", "2020"),
        ("JOUR", "Y1 2001/05/06/|Y2 2024/01/02", "date", "2001-05-06"),
        ("JOUR", "C6 AUG 2022", "date", "2022-08"),
        ("JOUR", "SP 227-32", "last_page", "232"),
        ("BOOK", "SP 312", "page_count", 312),
        ("JOUR", "DO https://doi.org/10.1000/A1\nS0001", "doi", "10.1000/a1"),
        ("JOUR", "M3 doi: 10.1000/a1", "doi", "10.1000/a1"),
        ("JOUR", "L2 http://dx.doi.org/10.1000/a1", "doi", "10.1000/a1"),
        ("JOUR", "DB Scopus|C2 123", "pmid", "123"),
        ("JOUR", "DB Embase|C5 123", "pmid", "123"),
        ("JOUR", "AN 123|DP NLM", "pmid", "123"),
        ("JOUR", "AN 123|C2 456|C5 789", "pmid", ""),
        ("JOUR", "C2 PMC456", "pmcid", "PMC456"),
        ("JOUR", "N1 <p>PMID: 123</p>", "pmid", "123"),
        ("JOUR", "N1 my private note", "notes", ()),
        ("JOUR", "N1 References: A, (doi:10.1000/a1);\nB, 10.1000/b(2)3.", "references", CITED),
        ("JOUR", "UR <Go to ISI>://WOS:1|UR file:///a.pdf|L1 http://a.example/a.pdf", "urls", ()),
        ("JOUR", "UR http://a.example/1 http://a.example/2", "urls", ("http://a.example/1", "http://a.example/2")),
        ("JOUR", "KW *Tides\nSea, Baltic|KW a; tides", "keywords", ("Tides", "Sea, Baltic", "a")),
        ("JOUR", "AB One.\nCT - a scan.", "abstract", "One. CT - a scan."),
        ("JOUR", "JF Sea Notes|JO Sea N.", "container.short_title", "Sea N."),
        ("JOUR", "T2 J|SN 1932-8494\n20411723 (ISSN)", "container.issns", ("1932-8494", "2041-1723")),
        ("JOUR", "T2 J|IS (King A.) Kiel University, Kiel", "issue", ""),
        ("JOUR", "T2 arXiv preprint arXiv:1706.03762", "kind", Kind.PREPRINT),
        ("JOUR", "FU Sea Fund [A1, B2]; Trust Funding Source: Trust", "funding", GRANTS),
        ("CONF", "T2 The Meeting|C3 Its Proceedings|DB Scopus", "container.title", "Its Proceedings"),
        ("CONF", "T2 Proceedings|C3 Kiel University", "container.title", "Proceedings"),
        ("SER", "T2 Lecture Notes|SP 1|M3 Conference Paper", "container.kind", Kind.BOOK_SERIES),
        ("THES", "M3 PhD Thesis", "kind", Kind.DOCTORAL_THESIS),
        ("RPRT", "SN TR-2020-17", "sequence", "TR-2020-17"),
        ("PAT", "SN US123", "patent_number", "US123"),
    ],
)
def test_fields(load, kind, lines, attribute, expected):
    loaded = load(ris(lines, kind))
    assert (attrgetter(attribute)(loaded.record), loaded.problems) == (expected, [])


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("van der Berg, Jan, Jr.", [("Jan", "van der Berg", False)]),
        ("Sampson, SD", [("SD", "Sampson", False)]),
        ("King, A., ada@sea.example", [("A.", "King", False)]),
        ("King A.B.", [("A.B.", "King", False)]),
        ("Ada King", [("Ada", "King", False)]),
        ("King, Ada\nLi, Bo", [("Ada", "King", False), ("Bo", "Li", False)]),
        ("Ministry of Health, Labour and Welfare", [("", "", True)]),
        ("World Bank,", [("", "", True)]),
        ("[Anonymous]", []),
        ("et al.", []),
    ],
)
def test_names(load, written, expected):
    record = load(ris(f"AU {written}")).record
    assert [(author.given, author.family, author.corporate) for author in record.authors] == expected
    assert record.authors_incomplete == (written == "et al.")


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("AU King, A.|C1 Kiel|C1 Oslo|AU Li, B.|C1 Bern", [("Kiel", "Oslo"), ("Bern",)]),
        ("AU King, A.|AU Li, B.|AD Kiel|AD Oslo|DB Scopus", [(), ()]),
        ("AU King, A.|AU Li, B.|AD Kiel|DB Scopus", [("Kiel",), ("Kiel",)]),
        ("AU King, A.|AU Li, B.|AD Kiel", [(), ()]),
        ("DB Embase|A1 King, A.|A1 Li, B.|M1 (Li B., b@sea.example) Bern|AD A. King, Kiel", [("Kiel",), ("Bern",)]),
    ],
)
def test_an_address_goes_only_to_its_author(load, lines, expected):
    assert [author.affiliations for author in load(ris(lines)).record.authors] == expected


def test_a_chapter_gives_its_book_the_editors_and_the_series(load):
    book = load(RIS).records[1].container
    assert (book.kind, book.title, book.date, book.isbns) == (Kind.BOOK, "Coasts", "2019", ("9780306406157",))
    assert (book.editors[0].name, book.container.title) == ("Bo Li", "Studies")


@pytest.mark.parametrize(
    "text",
    [
        RIS.replace("  - ", " - "),
        RIS.replace("  -", "\xa0 -"),
        RIS.replace("TI  -", "TI -"),
        RIS.replace("TI  -", "TI  –"),
        RIS.replace("TY ", "1.\nLink: x\nTY "),
    ],
)
def test_other_layouts(load, text):
    assert load(text) == load(RIS)


@pytest.mark.parametrize(
    ("text", "problems", "dois"),
    [
        ("TY  - JOUR\nDO  - 10.1000/a1\n" + ris("DO 10.1000/b1"), [("syntax", 1)], ["10.1000/a1", "10.1000/b1"]),
        (ris("DO 10.1000/a1") + "TI  - U\nDO  - 10.1000/b1\nER  -\n", [], ["10.1000/a1", "10.1000/b1"]),
        (ris("DO 10.1000/a1") + "TY  - JOUR\nTI  - U\nDO  - 10.1000/b", [("cut-short", 5)], ["10.1000/a1", ""]),
        ("\nTY  - JOUR\nER  -\n" + ris("DO n/a"), [("empty-record", 2), ("invalid-doi", 4)], [""]),
        (ris(f"AB {'x' * 999}") + ris("PY soon"), [("too-large", 1), ("invalid-date", 5)], [""]),
    ],
)
def test_damage_is_reported_with_its_line(load, monkeypatch, text, problems, dois):
    monkeypatch.setattr(tagged, "MAX_RECORD_BYTES", 500)
    loaded = load(text)
    assert (loaded.problems, [record.doi for record in loaded.records]) == (problems, dois)


def test_a_users_name_makes_no_registration(load):
    record = load("TY  - COMP\nTI  - Tides\nAU  - ada1985\nER  - \n").record
    assert (record.kind, record.accessions, record.authors[0].name) == (Kind.SOFTWARE, (), "ada1985")
