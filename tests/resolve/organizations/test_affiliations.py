import json
from pathlib import Path

import pytest
from samples import authorship, work

import kg

ROR = "https://ror.org/01an7q238"
BERKELEY = {"id": "I1", "ror": ROR, "display_name": "University of California, Berkeley", "country_code": "US"}
ORGANIZATIONS = "DISTINCT ?x ?name", "?role pro:relatesToOrganization ?x . ?x skos:prefLabel ?name"
COUNTRIES = "?work pro:isDocumentContextFor ?role . ?role pro:relatesToOrganization?/frapo:hasCountryCode ?x"


def medline(*addresses):
    """One paper for each address."""
    return "\n".join(
        f"PMID- {number}\nTI  - Paper number {number}\nDP  - 2020\nFAU - Marsh, Ida\nAD  - {address}\n"
        for number, address in enumerate(addresses, 1)
    )


def organizations(built):
    return {name: iri for iri, name in built.rows(*ORGANIZATIONS)}


def test_spellings_are_one_node_with_the_fullest_label_and_a_lasting_iri(build):
    short = "Natl Univ Zembla, Fac Law, Singapore, Singapore"
    alone = organizations(build(medline(short)))
    others = "National University of Zembla, Singapore", "Zembla Univ, MO USA", "Univ Zembla, WA USA"
    together = organizations(build(medline(short, *others)))
    assert together.keys() == {"National University of Zembla", "Zembla Univ", "Univ Zembla"}
    assert together["National University of Zembla"] == alone["Natl Univ Zembla"]


def test_a_name_is_the_ror_node_only_in_its_country(build):
    known = work(1, authorships=[authorship("Bo Li", institutions=[BERKELEY])])
    built = build([known], medline("Univ Calif Berkeley, CA 94720 USA", "Univ Calif Berkeley, Paris, France"))
    found = organizations(built)
    assert found.keys() == {"University of California, Berkeley", "Univ Calif Berkeley"}
    assert found["University of California, Berkeley"] == ROR
    assert len(built.values(f"?x pro:relatesToOrganization <{ROR}>")) == 2


@pytest.mark.parametrize(("countries", "nodes"), [(["Norway"], 1), (["Norway", "Chile"], 3)])
def test_a_university_with_no_country_joins_its_only_namesake(build, countries, nodes):
    built = build(medline("Bay University", *[f"Bay University, {country}" for country in countries]))
    assert len(built.rows(*ORGANIZATIONS)) == nodes


def test_one_pattern_finds_countries_with_and_without_an_organization(build):
    known = work(1, authorships=[authorship("Bo Li", institutions=[BERKELEY])])
    built = build([known], medline("Department of Physics, Paris, France; Bay University, Oslo, Norway"))
    assert sorted(set(built.values(COUNTRIES))) == ["FR", "NO", "US"]


def test_openalex_keeps_its_institution_when_records_merge(build):
    known = work(
        1, ids={"pmid": "1"}, title="Paper number 1", authorships=[authorship("Ida Marsh", institutions=[BERKELEY])]
    )
    assert list(organizations(build([known], medline("Bay University, Norway"))).values()) == [ROR]


def test_the_hard_cases_have_their_ror_ids_and_countries(build):
    built = build(Path(__file__).with_name("organisations.bib").read_text())
    pattern = """?work dcterms:title ?title ;
        (pro:isDocumentContextFor/pro:relatesToOrganization)|dcterms:publisher ?x .
        ?x frapo:hasCountryCode ?country"""
    found = {
        (title, iri.removeprefix("https://ror.org/")[:9], code)
        for title, iri, code in built.rows("?title ?x ?country", pattern)
    }
    assert found == {
        ("Tides", "00f54p054", "US"),
        ("More tides", "00f54p054", "US"),
        ("Western tides", "047272k79", "AU"),
        ("River levels", "02ztfnz06", "GE"),
        ("Lake ice", "01pxwe438", "CA"),
        ("Divers' lungs", "012pb6c26", "US"),
        ("Marked voles", "051escj72", "FR"),
        ("Marked voles", "02feahw73", "FR"),
        ("Buoy paint", "urn:bibkg", "CN"),
    }
    assert built.values("<https://ror.org/00f54p054> owl:sameAs ?x") == ["http://www.wikidata.org/entity/Q41506"]
    assert "https://ror.org/01cwqze88" in built.values("<https://ror.org/012pb6c26> org:transitiveSubOrganizationOf ?x")
    assert built.values("?dataset kg:registry ?x") == ["Research Organization Registry v2.9"]


def web_of_science(*lines):
    fields = ["PT J", "AU Marsh, I", "   Roe, B", "TI Tides", "PY 2020", *lines, "UT WOS:000000000000001", "ER"]
    return "\n".join(["FN Clarivate Analytics Web of Science", "VR 1.0", *fields, "", "EF", ""])


def test_addresses_that_are_tied_to_nobody_count_for_the_work(build):
    built = build(web_of_science("C1 Univ Oslo, Oslo, Norway.", "   Tohoku Univ, Sendai, Japan."))
    assert sorted(built.values("?work kg:authorCountry ?x")) == ["JP", "NO"]
    rows = kg.open(built.path).query("institutions")
    assert sorted(row["name"] for row in rows) == ["Tohoku University", "University of Oslo"]


@pytest.mark.parametrize(
    ("address", "unified", "name"),
    [
        (
            "Slovak Tech Univ Bratislava Main",
            "Slovak University of Technology Bratislava",
            "Slovak University of Technology in Bratislava",
        ),
        ("Bayside Hosp", "Comenius University Bratislava", "Bayside Hosp"),
    ],
)
def test_a_unified_name_identifies_only_an_address_that_is_like_it(build, address, unified, name):
    built = build(web_of_science(f"C1 [Marsh, I] {address}, Bratislava, Slovakia.", f"C3 {unified}"))
    assert list(organizations(built)) == [name]


def test_a_parent_can_be_counted_with_its_parts(build):
    built = build(medline("National Cancer Institute, Bethesda, MD, USA", "National Eye Institute, Bethesda, MD, USA"))
    graph = kg.open(built.path)
    assert {row["works"] for row in graph.query("institutions")} == {1}
    assert {row["name"]: row["works"] for row in graph.query("institutions", parts="yes")}[
        "National Institutes of Health"
    ] == 2


def test_a_funder_is_one_node_by_its_id_its_acronym_and_its_name(build):
    funders = [
        {"name": "A foundation", "DOI": "10.13039/100000001"},
        {"name": "NSF"},
        {"name": "National Science Foundation"},
    ]
    item = {"DOI": "10.1234/a", "type": "journal-article", "title": ["Tides"], "member": "1", "funder": funders}
    built = build(json.dumps({"status": "ok", "message-type": "work", "message": item}))
    assert built.values("?work frapo:isFundedBy ?x") == ["https://ror.org/021nxhr62"]


def test_a_citation_keeps_the_name_that_the_record_printed(build, tmp_path):
    built = build(
        "@phdthesis{a, author={King, Ada}, title={Tides}, school={Technische Universität München}, year=2010}"
    )
    assert built.values("?work dcterms:publisher/skos:prefLabel ?x") == ["Technical University of Munich"]
    assert built.values("?work dc:publisher ?x") == ["Technische Universität München"]


def test_one_verdict_moves_every_address_with_that_spelling(build, tmp_path):
    corrections = tmp_path / "corrections.csv"
    corrections.write_text(
        "verdict,left,right,field,value\n"
        f'same,"organization:Zembla Univ, United States",{ROR},,\n'
        "set,https://ror.org/01xtthb56,,name,Oslo\n"
    )
    addresses = "Zembla Univ, Dept Law, CA USA", "Zembla Univ, Dept Phys, CA USA", "Univ Oslo, Norway"
    built = build(medline(*addresses), corrections=corrections)
    assert organizations(built) == {"University of California, Berkeley": ROR, "Oslo": "https://ror.org/01xtthb56"}


def works_by_name(built, query="institutions"):
    return {row["name"]: row["works"] for row in kg.open(built.path).query(query)}


@pytest.mark.parametrize(
    ("sure", "doubtful", "name", "works"),
    [
        ("CNRS, Paris, France", "Univ Lorraine, UMR CNRS 7239, Metz, France", "Centre National de la Recherche", 2),
        ("Data Storage Inst, Singapore", "ASTAR, DSI, Singapore 117608, Singapore", "Data Storage Institute", 2),
        ("University of Dayton, OH, USA", "University of Datyon, OH, USA", "University of Dayton", 2),
        ("University of Dayton, OH, USA", "University of Datyon, Oslo, Norway", "University of Dayton", 1),
        ("Nanchang University, China", "Nanchong University, China", "Nanchang University", 1),
        ("Manipal Academy of Higher Education, India", "MAHE, Pune, India", "Manipal Academy", 1),
        ("Univ Tennessee, Knoxville, TN USA", "Univ Utah Salt Lake CityUT 84102, USA", "University of Tennessee", 1),
    ],
)
def test_a_sure_name_bears_out_a_doubtful_one_in_the_same_place(build, sure, doubtful, name, works):
    found = works_by_name(build(medline(sure, doubtful)))
    assert [count for each, count in found.items() if each.startswith(name)] == [works]


def test_a_funders_initials_mean_the_funder_that_the_input_spells_out(build):
    agency = "Defense Advanced Research Projects Agency"
    papers = [
        f"PMID- {n}\nTI  - Paper {n}\nDP  - 2020\nGR  - 1/{name}/United States\n"
        for n, name in enumerate([agency, "DARPA"], 1)
    ]
    assert works_by_name(build("\n".join(papers)), "funders") == {agency: 2}


@pytest.mark.parametrize(
    "text",
    [
        "@article{a, author={A, Ida and B, Jo and C, Al}, title={Tides}, year=2020, affiliation={%s}}",
        'Title,Authors,Year,Affiliations\nTides,"Marsh, Ida; Roe, Jo; King, Al",2020,"%s"\n',
    ],
)
def test_a_list_of_addresses_that_fits_no_list_of_authors_counts_for_the_work(build, text):
    built = build(text % "Univ Oslo, Norway; Tohoku Univ, Japan")
    assert works_by_name(built) == {"Tohoku University": 1, "University of Oslo": 1}
