import pytest
from samples import authorship, work

from kg.match.organizations.addresses import find_in_address
from kg.values.institution_names import institution_key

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


@pytest.mark.parametrize(
    ("address", "name", "country"),
    [
        ("Bay Univ, Dept Phys, Beijing 100084, Peoples R China", "Bay Univ", "CN"),
        ("Bay Univ, Shatin, Hong Kong, Peoples R China", "Bay Univ", "HK"),
        ("Bitwise, Palo Alto, CA 94305 USA", "Bitwise", "US"),
        ("BAY UNIV,DEPT PHYS,CLEMSON,SC 29632", "BAY UNIV", "US"),
        ("Univ Leeds, Sch Law, Leeds LS2 9JT, W Yorkshire, England.", "Univ Leeds", "GB"),
        ("Department of Surgery, Bay Medical CenterNetherlands", "Bay Medical Center", "NL"),
        (
            "Department of Law, University of California, Davis, CA, United States",
            "University of California, Davis",
            "US",
        ),
        ("University of California, 12 Bay Hall, Irvine, CA, United States", "University of California, Irvine", "US"),
        ("Univ Appl Sci, Optics, A-8010 Graz, Austria", "Univ Appl Sci, Graz", "AT"),
        ("Bay University, Toronto, Canada M5T 2S8. ISNI: 0000 0001. GRID: grid.1.2", "Bay University", "CA"),
        ("Univ Maryland, Sch Med, Baltimore, MD 21201 USA", "Univ Maryland, Baltimore", "US"),
        ("Univ Maryland, College Pk, MD 20742 USA", "Univ Maryland", "US"),
        ("University Hospital, 4031 Basel, Switzerland", "University Hospital, Basel", "CH"),
        ("Department of Law, Bay College, University Park, PA, United States", "Bay College", "US"),
        ("Institute of Tides, Bayside Academy of Sciences, Beijing, China", "Bayside Academy of Sciences", "CN"),
        ("Bay University School of Medicine, Atlanta, Georgia", "Bay University", "US"),
        ("Bay University, Tbilisi, Georgia", "Bay University", "GE"),
        ("Bay Hospital, Santa Fe, New Mexico", "Bay Hospital", "US"),
        ("Bay Hospital, Atlanta, GA (I.M., B.L.).", "Bay Hospital", "US"),
        ("National University of Singapore", "National University of Singapore", "SG"),
        ("Department of Physics, Paris, France", "", "FR"),
        ("Suzhou, Jiangsu, China", "", "CN"),
        ("Independent researcher", "", ""),
        (", ( .", "", ""),
    ],
)
def test_an_address_gives_its_organization_and_country(address, name, country):
    findings, countries = find_in_address(address)
    assert ([each.name for each in findings], countries) == ([name] * bool(name), [country] * bool(country))


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("Natl Univ Singapore", "National University of Singapore", True),
        ("Univ Calif Berkeley", "University of California, Berkeley", True),
        ("Kings Coll London", "King’s College London", True),
        ("Huazhong Univ Sci & Technol", "Huazhong University of Science and Technology", True),
        ("Texas A&M Univ", "Texas A and M University", True),
        ("Washington Univ", "Univ Washington", False),
        ("Michigan State Univ", "Michigan Technol Univ", False),
    ],
)
def test_spellings_share_a_key(one, other, same):
    assert (institution_key(one) == institution_key(other)) == same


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
