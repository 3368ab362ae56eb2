from operator import attrgetter

import pytest
from exports import MEDLINE
from samples import ORCID_1, ORCID_2

from kg.model.records import Funding, Kind, Organization


def medline(lines):
    """Fields are given as "TAG value", between bars."""
    return "PMID- 1\n" + "".join("{:4}- {}\n".format(*line.split(" ", 1)) for line in lines.split("|"))


@pytest.mark.parametrize(
    ("lines", "attribute", "expected"),
    [
        ("TI [Tides [sic] of Kiel].", "title", "Tides [sic] of Kiel"),
        ("TI [3H]water and [14C].", "title", "[3H]water and [14C]"),
        ("TI Tides of the U.S.", "title", "Tides of the U.S."),
        ("TI Tides?|TT Gezeiten.", "other_titles", ("Gezeiten",)),
        ("AB One\n      CT  - two", "abstract", "One CT - two"),
        ("DP 2019 Dec-2020 Jan", "date", "2019-12"),
        ("DP 2019 Spring", "date", "2019"),
        ("LID S1 [pii]|LID 10.1000/a\n      1 [doi]", "doi", "10.1000/a1"),
        ("LID e17", "article_number", "e17"),
        ("PMC PMC7", "pmcid", "PMC7"),
        ("LA ger", "language", "de"),
        ("OT waves|MH *Tides/*physiology|MH Sea, Baltic", "keywords", ("waves",)),
        ("OT waves|MH *Tides/*physiology|MH Sea, Baltic", "index_keywords", ("Tides", "Sea, Baltic")),
        ("OTO NASA|OT Space|OTO NOTNLM|OT waves", "index_keywords", ("Space",)),
        ("LID E17 [pii]", "article_number", "E17"),
        ("PT Meeting Abstract", "kind", Kind.ABSTRACT),
        ("TI Tides", "database", "PubMed"),
        ("PT Journal Article|PT Review", "kind", Kind.REVIEW),
        ("PT Retraction of Publication", "kind", Kind.RETRACTION),
        ("PT Retracted Publication", "retracted", True),
        ("EIN Sea N. 2021;8:1. doi: 10.1000/e.1. PMID: 2", "related", "https://doi.org/10.1000/e.1"),
        ("JT bioRxiv : the preprint server|PT Preprint", "container.kind", Kind.REPOSITORY),
        ("JT J|IS 1932-8494 (Electronic)|IS 0378-5955 (Print)", "container.issns", ("0378-5955", "1932-8494")),
        ("BTI Coasts|CTI Studies", "container.kind", Kind.BOOK_SERIES),
        ("TI Harbours.|BTI Coasts", "container.kind", Kind.BOOK),
    ],
)
def test_fields(load, lines, attribute, expected):
    loaded = load(medline(lines))
    assert (attrgetter(attribute)(loaded.record), loaded.problems) == (expected, [])


@pytest.mark.parametrize(
    ("written", "funder", "number"),
    [
        ("R01 AB1/HL/NHLBI NIH HHS/United States", "NHLBI NIH HHS", "R01 AB1"),
        ("16/122/33/DH_/Department of Health/United Kingdom", "Department of Health", "16/122/33"),
        ("2020/37/B/Sea Fund/", "Sea Fund", "2020/37/B"),
        ("Sea Fund/International", "Sea Fund", ""),
    ],
)
def test_grants(load, written, funder, number):
    assert load(medline(f"GR {written}")).record.funding == (Funding(Organization(funder), number),)


def test_an_orcid_or_address_belongs_to_the_name_above_it(load):
    record = load(
        medline(
            "AD Oslo.|AU King AB Jr|FAU Li, Bo|AU Li B"
            f"|AUID ORCID: https://orcid.org/{ORCID_1}|AD Kiel. Electronic address: bo@sea.example."
            f"|CN Tide Group|FIR Roe, Cy|IR Roe C|AUID ORCID: {ORCID_2}|AD Bern.|AU et al."
        )
    ).record
    assert [(each.name, each.orcid, each.affiliations, each.corporate) for each in record.authors] == [
        ("A B King Jr", "", ("Oslo.",), False),
        ("Bo Li", ORCID_1, ("Kiel.",), False),
        ("Tide Group", "", (), True),
    ]
    assert record.authors_incomplete


@pytest.mark.parametrize("text", [MEDLINE.replace("\n\n", "\n"), MEDLINE.replace("PMID- 102\n", "")])
def test_records_stay_apart_without_a_blank_line_or_an_id(load, text):
    assert [len(record.authors) for record in load(text).records] == [2, 0]


@pytest.mark.parametrize(
    ("tag", "name", "retracted"), [("ECI", "ExpressionOfConcernIn", False), ("RRI", "RetractedandRepublishedIn", True)]
)
def test_a_notice_about_a_work_in_both_syntaxes(load, tag, name, retracted):
    notice = "Sleep. 2021;8:1. doi: 10.1000/notice.1."
    text = f"PMID- 1\nTI  - Tides.\n{tag} - {notice}\nSO  - Sleep.\n"
    xml = f"""<PubmedArticle><MedlineCitation><PMID>1</PMID><CommentsCorrectionsList>
        <CommentsCorrections RefType="{name}"><RefSource>{notice}</RefSource></CommentsCorrections>
        </CommentsCorrectionsList></MedlineCitation></PubmedArticle>"""
    for record in load(text).record, load(xml).record:
        assert (record.related, record.retracted) == ("https://doi.org/10.1000/notice.1", retracted)


def test_an_expression_of_concern_is_no_article(load):
    record = load("PMID- 1\nTI  - Concern.\nPT  - Journal Article\nPT  - Expression of Concern\nJT  - Sleep\n\n").record
    assert (record.kind, record.container.kind) == (Kind.OTHER, Kind.JOURNAL)
