"""Exporters' habits in RIS and BibTeX."""

from operator import attrgetter
from pathlib import Path

import pytest

from kg.model.records import Kind, Organization

CASES = Path(__file__).with_name("habits")
SCOPUS_LINK = "https://www.scopus.com/inward/record.uri?eid=2-s2.0-85&partnerID=40"
CITED = ("Oar, P., Tides; a primer (1990) Bay Notes, 3, p. 7", "Quay, A., (2001) Seals, 4, pp. 1-9")


def value(record, name):
    if name == "people":
        return [(each.given, each.family) if not each.corporate else each.name for each in record.contributors()]
    if name == "addresses":
        return [each.affiliations for each in record.authors]
    if name == "grants":
        return [(grant.funder.name, grant.number) for grant in record.funding]
    return attrgetter(name)(record)


def check(loaded, *expected):
    assert not loaded.problems
    pairs = zip(loaded.records, expected, strict=True)
    assert [{name: value(record, name) for name in wanted} for record, wanted in pairs] == list(expected)


HARBOUR = {"kind": Kind.JOURNAL_ARTICLE, "container.title": "Harbour medicine"}
EXPECTED = {
    "affiliation-in-author.bib": [
        {"people": [("Dmitry S.", "Dune")], "addresses": [("Coastal Research University, Northport, Norway.",)]}
    ],
    "cjk-name-swapped.ris": [{"people": [("海", "林")]}],
    "cochrane-pmid.ris": [
        {"pmid": "29990011", "accessions": ("central:CN-00000001", "embase:620000001"), "database": "Cochrane CENTRAL"}
    ],
    "ebsco-copyright-in-abstract.ris": [{"abstract": "We measured noise in nine yards."}],
    "ovid-central-elec-type.ris": [HARBOUR],
    "ovid-central-t2-renames-journal.ris": [HARBOUR] * 3,
    "ovid-email-in-publisher.ris": [{"publisher.name": "Quay Press Ltd", "issue": "7"}],
    "ovid-group-as-editor.ris": [{"people": [("Tara", "Olm"), "KELPIE study group"], "editors": ()}],
    "ovid-medline-pmid-affiliation.ris": [
        {
            "pmid": "29990021",
            "database": "MEDLINE (Ovid)",
            "addresses": [("Sleep Unit, Northport University, Norway.",), ("Quay Hospital, Southport, Norway.",)],
        }
    ],
    "ris-without-ty.ris": [{"kind": Kind.JOURNAL_ARTICLE, "doi": "10.5555/bn.18", "container.title": "Bay Notes"}],
    "sage-stray-doi-line.bib": [{"kind": Kind.JOURNAL_ARTICLE, "doi": "10.5555/00000001", "urls": ()}],
    "scopus-affiliation-marks.bib": [
        {
            "people": [("I.", "Marsh"), ("O.N.", "Reed")],
            "addresses": [("Northport University, Norway", "Tide Institute, Chile"), ("Quay Hospital, Norway",)],
            "cited_by_count": 12,
        }
    ],
    "springer-doi-in-key.bib": [{"doi": "10.1007/978-3-000-00000-0_9"}],
    "title-final-stop.ris": [{"title": "Dust in sail lofts"}, {"title": "Rope burns in young sailors"}],
    "trial-number-as-person.ris": [
        {
            "kind": Kind.ENTRY,
            "people": [],
            "container": None,
            "accessions": ("central:CN-00000001", "nct:NCT00000001"),
            "urls": ("https://clinicaltrials.gov/ct2/show/NCT00000001",),
        }
    ],
    "trial-number-cut-by-endnote.ris": [{"kind": Kind.ENTRY, "people": [], "accessions": ("nct:NCT00000001",)}],
    "two-ty-lines.ris": [{"kind": Kind.BOOK, "title": "Shanties with a disc"}],
    "vancouver-author-line.ris": [
        {"people": [("LE", "Halyard"), ("BM", "Sjovik")]},
        {"people": [("N", "Beam"), ("S", "Pell"), ("TE", "Arden"), ("S", "Rook")]},
    ],
    "ebsco-issn-in-journal-name.ris": [{"container.title": "Woods", "container.issns": ("0378-5955",)}],
    "life-dates-in-name.ris": [{"people": [("Tom", "Zeal")]}],
    "na-abstract.ris": [{"abstract": ""}],
    "psycnet-pmid-line.ris": [{"kind": Kind.JOURNAL_ARTICLE, "pmid": "29990051"}],
    "rayyan-doi.ris": [{"doi": "10.5555/marsh.1"}],
    "scopus-type-label.ris": [{"kind": Kind.CHAPTER, "container.kind": Kind.BOOK}],
    "suffix-as-family-name.bib": [
        {"people": [("Paulo Rener", "dos Campos"), ("Bo", "Roe")]},
        {"people": [("PR", "dos Campos"), ("B", "Roe")]},
        {"people": [("PR", "dos Campos Júnior"), ("B", "Roe")]},
        {"people": [("Paulo Rener", "dos Campos"), ("Bo", "Roe")]},
    ],
    "wos-a1.ris": [
        {"people": [("E", "Tarvo")], "organizations": (Organization("IEEE"),)},
        {"people": [("R", "Welk")], "organizations": ()},
    ],
    "wos-count-with-comma.txt": [{"cited_by_count": 1234}],
    "wos-last-initial.txt": [{"people": [("Odile V", "Quillan"), ("E. I", "Tarvo")]}],
    "wos-name-without-comma.txt": [{"people": [("Wangshu", "Cen")]}],
    "wos-scielo.ris": [
        {
            "other_titles": ("Sediments in tidal creeks",),
            "accessions": ("scielo:S0000-00002020000100011",),
            "database": "Web of Science",
        }
    ],
    "wos-two-dois.ris": [{"doi": "10.5555/creeks_2", "container.doi": "10.5555/creeks"}],
}


@pytest.mark.parametrize("cut", [False, True])
@pytest.mark.parametrize("name", sorted(path.name for path in CASES.iterdir()))
def test_cases(load, name, cut):
    check(load((CASES / name).read_bytes() * (1 + cut), cut), *EXPECTED[name] * (1 + cut))


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (
            f"DB Scopus|UR {SCOPUS_LINK}|M3 Review|N1 Cited By :7|N1 References: {CITED[0]};\n{CITED[1]}",
            {"citations": CITED, "cited_by_count": 7, "accessions": ("scopus:2-s2.0-85",), "kind": Kind.REVIEW},
        ),
        (
            "DB Scopus|N1 Export Date: 5 May 2024; Cited By: 2; Funding details: Sea Fund, SF, (A1); CODEN: X",
            {"cited_by_count": 2, "grants": [("Sea Fund", "A1")]},
        ),
        ("DB Scopus|AB We sail. © 2020 Quay.", {"abstract": "We sail."}),
        ("DB Ovid MEDLINE(R)|N2 We sail. Copyright © 2020.", {"abstract": "We sail.", "rights": "Copyright © 2020."}),
        ("N1 Cited By :7", {"cited_by_count": None, "database": ""}),
        (
            "DB Ovid MEDLINE(R)|KW *Kelp/ad [Administration & Dosage]|KW Kelp/bl [Blood]|PT Journal Article, Letter",
            {"index_keywords": ("Kelp",), "keywords": (), "kind": Kind.LETTER},
        ),
        ("DB Ovid MEDLINE(R)|A1 Olm, Tara|M2 Olm, Tara. b Quay Hospital", {"addresses": [("Quay Hospital",)]}),
        ("DB Ovid MEDLINE(R)|ID 17", {"pmid": ""}),
        ("DB Ovid MEDLINE(R)|A1 Olm, T. A.|M2 Olm, T. A. St. Ann's, Norway.", {"addresses": [("St. Ann's, Norway.",)]}),
        ("AN CN-00000001|PY 2008|C3 EMBASE 2008123456", {"accessions": ("central:CN-00000001",)}),
        (
            "AN CN-00000001|JA Bay Notes|M3 Journal article; Conference proceeding|C3 CTgov NCT00000001",
            {"kind": Kind.ABSTRACT, "container.kind": Kind.JOURNAL, "accessions": ("central:CN-00000001",)},
        ),
        (
            "DP EBSCOhost|AU Olm, Tara|AU Pell, Sven|KW TIDES|KW kelp|N1 Accession Number: 1; Olm, Tara 1,2; "
            "Pell, Sven 2; Affiliations: 1: Quay; 2: Bay; Issue Info: p1; Author-Supplied Keyword: kelp",
            {"addresses": [("Quay", "Bay"), ("Bay",)], "keywords": ("kelp",), "index_keywords": ("TIDES",)},
        ),
        ("JF J|IS 0372351, uj9", {"issue": ""}),
        ("JF J|IS 101154438", {"issue": ""}),
        ("JF J|IS 4 Suppl 2", {"issue": "4 Suppl 2"}),
        ("AU Olm T", {"title": "T."}),
        ("AU Olm, Tara (Quay University)", {"people": [("Tara", "Olm")], "addresses": [("Quay University",)]}),
        ("AU Kelp trial investigators", {"people": ["Kelp trial investigators"]}),
    ],
)
def test_ris(load, lines, expected):
    fields = "".join(f"{line[:2]}  - {line[3:]}\n" for line in lines.split("|"))
    check(load(f"TY  - JOUR\nTI  - T.\n{fields}ER  - \n"), expected)


@pytest.mark.parametrize(
    ("key", "fields", "expected"),
    [
        (
            "k",
            "source={Scopus}, references={%s}, url={%s}, type={Editorial}" % ("; ".join(CITED), SCOPUS_LINK),  # noqa: UP031
            {"citations": CITED, "accessions": ("scopus:2-s2.0-85",), "kind": Kind.EDITORIAL, "database": "Scopus"},
        ),
        (
            "k",
            "source={Scopus}, funding_details={Sea FundSea Fund, SF, A1, B2}, funding_details={Bay Trust}",
            {"grants": [("Sea Fund", "A1"), ("Sea Fund", "B2"), ("Bay Trust", "")]},
        ),
        (
            "k",
            "source={Scopus}, funding_details={A1, SF, Sea Fund; BT, Bay Trust; C3, Sea Fund}",
            {"grants": [("Sea Fund", "A1"), ("Bay Trust", ""), ("Sea Fund", "C3")]},
        ),
        ("k", "source={Scopus}, keywords={Models, Tidal; Kelp}", {"index_keywords": ("Models, Tidal", "Kelp")}),
        ("k", "url={https://search.ebscohost.com/login.aspx?AN=1}", {"title": "Tides", "database": "EBSCOhost"}),
        ("k", "bibsource={dblp computer science bibliography}", {"title": "Tides.", "database": "dblp"}),
        ("10.5555/1.2", "year=2020", {"doi": ""}),
        ("doi:10.1177/1", "year=2020", {"doi": "10.1177/1"}),
        ("k", "editor={Oar, Pe}, editortype={director}", {"people": []}),
        ("k", "editor={Oar, Pe}, editortype={compiler}", {"people": [("Pe", "Oar")]}),
        ("k", "number={0372351, uj9}", {"issue": ""}),
        ("k", "author={{Sea Fund (Northport, Norway)}}", {"people": ["Sea Fund (Northport, Norway)"]}),
        (
            "k",
            "author={Oar, Pe (Fish and Game, Chile) and Quay, Ada}",
            {"people": [("Pe", "Oar"), ("Ada", "Quay")], "addresses": [("Fish and Game, Chile",), ()]},
        ),
    ],
)
def test_bibtex(load, key, fields, expected):
    check(load(f"@article{{{key},\ntitle={{Tides.}}, journal={{J}}, {fields}\n}}\n"), expected)


def test_a_name_with_its_suffix_in_any_place_is_one_person(build):
    assert len(build(CASES / "suffix-as-family-name.bib").values("?x a foaf:Person")) == 2


def test_ris_without_types_may_have_trailing_spaces(load):
    check(load("TI  - Tides  \nER  -   \n"), {"title": "Tides"})
