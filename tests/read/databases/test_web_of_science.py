"""Web of Science's forms, which share one mapping."""

import pytest
from exports import WEB_OF_SCIENCE
from samples import ORCID_1

from kg.model.records import Kind
from kg.read.fields.funding import grants

NUMBER = "000000000000101"


@pytest.fixture
def plain(load):
    """Reads one record, whose lines are given between bars."""
    return lambda lines: load("\n".join(["FN ISI Export Format", "VR 1.0", *lines.split("|"), "ER", "EF", ""]))


def addresses(record):
    return [(author.affiliations, author.corresponding) for author in record.authors]


def test_a_full_record(load):
    record, chapter = load(WEB_OF_SCIENCE).records
    assert (record.database, record.accessions, record.cited_by_count) == ("Web of Science", (f"wos:{NUMBER}",), 3)
    assert record.citations == ("Li B, 2001, WAVES, V1, P2, DOI 10.1000/wave.2", "Roe K., 1999, SLATE")
    assert [author.orcid for author in record.authors] == [ORCID_1, ""]
    assert addresses(record) == [(("Kiel University, Kiel, Germany",), True), ((), False)]
    assert (chapter.kind, [editor.family for editor in chapter.container.editors]) == (Kind.CHAPTER, ["Li"])


@pytest.mark.parametrize(
    ("lines", "kind"),
    [
        ("PT J|DT Article; Early Access", Kind.JOURNAL_ARTICLE),
        ("PT J|DT Article; Proceedings Paper", Kind.JOURNAL_ARTICLE),
        ("PT S|DT Article; Proceedings Paper", Kind.CONFERENCE_PAPER),
        ("PT C|DT Proceedings Paper", Kind.CONFERENCE_PAPER),
        ("PT S|DT Review; Book Chapter", Kind.CHAPTER),
        ("PT J|DT Meeting Abstract", Kind.ABSTRACT),
        ("PT J|DT Book Review", Kind.OTHER),
        ("PT J|DT Correction", Kind.OTHER),
        ("PT J|DT Retraction", Kind.RETRACTION),
        ("PT J", Kind.JOURNAL_ARTICLE),
        ("PT B", Kind.BOOK),
    ],
)
def test_kinds(plain, lines, kind):
    assert plain(f"{lines}|TI Tides|SO SEA NOTES").record.kind is kind


@pytest.mark.parametrize(
    ("lines", "attribute", "value"),
    [
        ("PY 2020|PD JAN-FEB", "date", "2020-01"),
        ("PY 2020|PD SPR", "date", "2020"),
        ("PY 2024|PD 2024 JAN 5|EA JAN 2024", "date", "2024-01-05"),
        ("EA NOV 2019", "date", "2019-11"),
        ("PY 2020|VL 3|EA NOV 2019", "date", "2020"),
        (f"UT ISI:{NUMBER}", "accessions", (f"wos:{NUMBER}",)),
        ("UT MEDLINE:101", "pmid", "101"),
        ("DE sea level; tide|   gauge|ID MODEL", "keywords", ("sea level", "tide gauge")),
        ("DE sea level|ID MODEL; OCEAN", "index_keywords", ("MODEL", "OCEAN")),
        ("SO SEA NOTES|IS 06", "issue", "6"),
        (
            "WC Computer Science, Theory &|   Methods; Logic|SC Science",
            "categories",
            ("Computer Science, Theory & Methods", "Logic"),
        ),
        ("SC Zoology", "categories", ("Zoology",)),
        ("TC 0|Z9 2", "cited_by_count", 0),
        ("CR Li B, 2001, WAVES, DOI|   10.1000/w.2", "citations", ("Li B, 2001, WAVES, DOI 10.1000/w.2",)),
    ],
)
def test_values(plain, lines, attribute, value):
    loaded = plain(f"PT J|TI Tides|{lines}")
    assert (getattr(loaded.record, attribute), loaded.problems) == (value, [])


def test_a_retracted_paper_has_its_own_title(plain):
    record = plain("PT J|TI RETRACTED: Tides (Retracted article. See vol. 5, pg. 3, 2020)").record
    assert (record.title, record.retracted) == ("Tides", True)


def test_funders_lose_the_names_that_the_database_ran_into_them(plain):
    record = plain(
        "PT J|TI Tides|FU European UnionEuropean Commission [1, 2]; Sea FundSea Fund; ExxonMobil Labs"
    ).record
    found = [(grant.funder.name, grant.number) for grant in record.funding]
    assert found == [("European Union", "1"), ("European Union", "2"), ("Sea Fund", ""), ("ExxonMobil Labs", "")]


@pytest.mark.parametrize(
    ("own", "added"),
    [
        ("ONR", "Office of Naval Research"),
        ("Key Basic Research Program", "National Basic Research Program of China"),
        ("CNPq", "Conselho Nacional de Desenvolvimento Cientifico e Tecnologico (CNPQ)"),
        ("EU", "European Commission"),
        ("DGICYT", "Spanish Government"),
        ("973 Program", "National Basic Research Program of China"),
        ("Science Council of Taiwan", "Ministry of Science and Technology, Taiwan"),
        ("Eli Lilly and Company", "Eli Lilly"),
        ("Start-up fund of ShanghaiTech University", ""),
        ("UW eScience Institute", ""),
        ("Grant of DePaul University", ""),
        ("ResMed Foundation", ""),
        ("European Commission under the NextGeneration Programme", ""),
    ],
)
def test_an_added_name_is_told_from_the_second_half_of_a_brand(own, added):
    assert [grant.funder.name for grant in grants(own + added)] == [own]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("C1 [Li, Bo; Li, Bin] A, UK.|   [Li, Bin] B, UK.", [(("A, UK",), False), (("A, UK", "B, UK"), False)]),
        ("RP Li, Bo (reprint author), A.;Li, Bin (reprint author), B.", [(("A",), True), (("B",), True)]),
        ("C1 A, UK.", [(("A, UK",), False)] * 2),
        ("C1 A, UK.|   B, UK.", [((), False)] * 2),
        ("RP Li, B (reprint author), A, UK.", [((), False)] * 2),
        (
            "C1 [Li, Bo] A, UK.|   [Li, Bin] B, UK.|RP Li, B (corresponding author), B, 1 Quay St, UK.",
            [(("A, UK",), False), (("B, UK",), True)],
        ),
    ],
)
def test_an_address_goes_only_to_its_authors(plain, lines, expected):
    assert addresses(plain(f"PT J|AU Li, B|   Li, B|AF Li, Bo|   Li, Bin|TI Tides|{lines}").record) == expected


def test_an_old_record_gives_the_reprint_author_an_address(plain):
    record = plain("PT J|AU LI, B|   ROE, K|CA Sea Team|TI TIDES|C1 B, UK.|RP LI, B (reprint author), A, UK.").record
    assert addresses(record) == [(("A, UK",), True), ((), False), ((), False)]
    assert record.authors[-1].corporate


def test_a_file_that_is_cut_short_loses_only_its_last_value(load):
    loaded = load(WEB_OF_SCIENCE[: WEB_OF_SCIENCE.index("tide.1") + 3])
    assert (loaded.record.doi, loaded.record.volume, loaded.problems) == ("", "7", [("cut-short", 3)])


def test_a_row_is_split_only_between_its_items(load):
    reference = "Li B, 1999, WAVES, DOI 10.1002/(SICI)1<2::AID-A>3.0.CO;2-X"
    row = f"Tides\tLi, Bo; Roe, K\t[Li, Bo; Roe, K] A; [Li, Bo] B\t{reference}; Roe K"
    record = load(f"TI\tAU\tAddresses\tCR\n{row}\n").record
    assert record.citations == (reference, "Roe K")
    assert addresses(record) == [(("A", "B"), False), (("A",), False)]


BIBTEX = rf"""@article{{ ISI:{NUMBER},
Author = {{M{{\"u}}ller, Ada and van der Berg, Jan}},
Title = {{{{Tides}}}},
Type = {{{{Meeting Abstract; Early Access}}}},
Affiliation = {{{{M{{\"u}}ller, A (Reprint Author), A \& M, UK.
   van der Berg, Jan, B, UK.}}}},
EarlyAccessDate = {{NOV 2019}},
Cited-References = {{{{{{[}}Anonymous], 2000, WAVES, DOI 10.1000/w\_2.
   Roe K., 1999, SLATE.}}}},
Times-Cited = {{{{4}}}},
Usage-Count-(Last-180-days) = {{{{16}}}},
url = {{https://sea.example/1}},
}}
"""
RIS = f"""TY  - JOUR
AU  - Müller, A
TI  - Tides
C6  - NOV 2019
AN  - WOS:{NUMBER}
N1  - Times Cited in Web of Science Core Collection:  4
Total Times Cited:  6
ER  -
"""


@pytest.mark.parametrize("text", [BIBTEX, RIS, RIS.replace("TI  -", "DB  - A library\nT1  -")])
def test_bibtex_and_ris_give_the_number_the_count_and_the_early_date(load, text):
    loaded = load(text)
    record = loaded.record
    assert (record.database, record.accessions, record.cited_by_count) == ("Web of Science", (f"wos:{NUMBER}",), 4)
    assert (record.date, loaded.problems) == ("2019-11", [])


def test_bibtex_gives_the_type_the_references_and_the_addresses(load):
    record = load(BIBTEX).record
    assert (record.kind, record.urls) == (Kind.ABSTRACT, ("https://sea.example/1",))
    assert record.citations == ("[Anonymous], 2000, WAVES, DOI 10.1000/w_2", "Roe K., 1999, SLATE")
    assert addresses(record) == [(("A & M, UK",), True), (("B, UK",), False)]


@pytest.mark.parametrize(
    ("text", "table", "count"),
    [("wos-plain/auslei.txt", "wos-tab/auslei.tsv", 325), ("wos-plain/genai.txt", "wos-xls/genai.xls", 469)],
)
def test_two_forms_of_real_records_give_the_same_works_people_and_venues(build, corpus, text, table, count):
    one, other = (build(corpus / "exports" / name) for name in (text, table))
    assert (one.report.records.converted, other.report.records.converted) == (count, count)
    assert one.works == other.works
    assert sorted(one.authors) == sorted(other.authors)
    venues = "?work a kg:Publication ; dcterms:isPartOf+ ?venue . ?venue dcterms:title ?title"
    assert one.rows("?work ?venue ?title", venues) == other.rows("?work ?venue ?title", venues) != []


def test_a_paper_whose_only_authors_are_under_a1_keeps_them(load):
    record = load("TY  - JOUR\nA1  - King, A\nA1  - Roe, B\nTI  - Slate\nAN  - WOS:000000000000001\nER  - \n").record
    assert [author.family for author in record.authors] == ["King", "Roe"]
