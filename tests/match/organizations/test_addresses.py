import random

import pytest

from kg.match.organizations.addresses import find_in_address
from kg.match.organizations.names import find_named
from kg.registries.ror.index import registry
from kg.values.institution_names import institution_key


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


@pytest.mark.parametrize(
    ("address", "names"),
    [
        ("Washington Univ, Sch Med, St Louis, MO 63110 USA", ["Washington University in St. Louis"]),
        ("Univ Washington, Seattle, WA 98195 USA", ["University of Washington"]),
        ("Faculty of Law Kyoto University Kyoto Japan", ["Kyoto University"]),
        ("Dept of Law; Universität Wien; Austria", ["University of Vienna"]),
        ("Indiana Univ, Bloomington, IN USA", ["Indiana University Bloomington"]),
        ("Indian Inst Technol, Dept Phys, Bombay 400076, India", ["Indian Institute of Technology Bombay"]),
        (
            "Chinese Acad Sci, Inst Zool, Beijing, Peoples R China",
            ["Chinese Academy of Sciences", "Institute of Zoology"],
        ),
        ("University of Utah, Salt Lake City, UT, USA", ["University of Utah"]),
        ("CSIC, Madrid, Spain", ["Consejo Superior de Investigaciones Científicas"]),
        ("Hitachi Ltd, Cent Res Lab, Kokubunji, Tokyo 1858601, Japan", ["Hitachi (Japan)"]),
        ("Microsoft Res, Redmond, WA USA", ["Microsoft (United States)"]),
        ("Indian Institute of Science, Bengaluru, India", ["Indian Institute of Science Bangalore"]),
        ("Yale Law School", ["Yale University"]),
        ("Univ Oslo, Norway; Tohoku Univ, Japan", ["Tohoku University", "University of Oslo"]),
        ("a University of Glasgow", ["University of Glasgow"]),
        ("Univ Zurich Hosp, Zurich, Switzerland", ["University Hospital of Zurich"]),
        ("Univ Erlangen Nurnberg, Erlangen, Germany", ["Friedrich-Alexander-Universität Erlangen-Nürnberg"]),
        ("Univ Massachusetts, Sch Med, Worcester, MA USA", ["University of Massachusetts Chan Medical School"]),
        (
            "Kunming Institute of Zoology Chinese Academy of Sciences, Kunming, China",
            ["Chinese Academy of Sciences", "Kunming Institute of Zoology"],
        ),
        ("Univ Chinese Acad Sci, Beijing, Peoples R China", ["University of Chinese Academy of Sciences"]),
        ("Sheffield Hallam Univ, Sheffield Business Sch, Sheffield, England", ["Sheffield Hallam University"]),
        ("Sichuan Univ Media & Commun, Chengdu, Peoples R China", []),
        (
            "Zhejiang University of Science and Technology, Hangzhou, China",
            ["Zhejiang University of Science and Technology"],
        ),
        ("Purdue Univ West Lafayette, IN USA", ["Purdue University West Lafayette"]),
        ("University of Montpellier, France", ["Université de Montpellier"]),
        ("Univ St Thomas, Miami Gardens, FL 33054 USA", []),
        ("Helsinki Univ Technol, Espoo, Finland", []),
        ("Univ Colorado, Aurora, CO USA", []),
        ("Zembla Tide Service (NKSU)", []),
        ("Stanford University, Paris, France", []),
        ("National University of Zembla, Singapore", []),
        ("Technical University of Oslo, Norway", []),
        ("Univ Paris 19, Orsay, France", []),
        ("Oakland Unified School District, Oakland, CA, United States", []),
        ("University of California, Zembla, CA, United States", []),
    ],
)
def test_an_address_gives_every_listed_organization_and_no_other(address, names):
    rows = [each.row for each in find_in_address(address)[0] if each.row is not None]
    assert sorted(registry().institution(row).name for row in rows) == names


@pytest.mark.parametrize(
    ("address", "names"),
    [
        ("Ltd., Changzhou, China", []),
        ("Bank of Zembla, Thailand", ["Bank of Zembla"]),
        ("Department of Tides, 4252 Zembla Art Center, Los Angeles, CA, United States", []),
        ("Univ Oslo, Med Ctr, Oslo, Norway", ["Univ Oslo"]),
        ("A staff psychologist for the Zembla Tide Clinic, Oslo, Norway", []),
        ("2 Zembla and Associates, Inc., Oslo, Norway", ["Zembla and Associates, Inc"]),
        ("Department of Tides, Policy, and Management, Berkeley, United States", []),
        ("Zhengzhou Univ, Affiliated Hosp 1, Zhengzhou, Peoples R China", ["Zhengzhou Univ"]),
        ("Zembla Tide, Wind, and Wave Institute, Oslo, Norway", ["Zembla Tide, Wind, and Wave Institute"]),
        ("George Mason Univ, 4400 Univ Dr, Fairfax, VA 22030 USA", ["George Mason Univ"]),
    ],
)
def test_a_fragment_is_no_organization(address, names):
    assert [each.name for each in find_in_address(address)[0]] == names


@pytest.mark.parametrize(
    ("name", "is_funder", "expected"),
    [
        ("NSF", True, "U.S. National Science Foundation"),
        ("NCI NIH HHS", True, "National Cancer Institute"),
        ("NIDA NIH HHS", True, "National Institute on Drug Abuse"),
        ("NIMHD NIH HHS", True, "National Institute on Minority Health and Health Disparities"),
        ("Seagate Technology", True, "Seagate (United States)"),
        ("Natural Science Foundation of China", True, "National Natural Science Foundation of China"),
        ("EU", True, "European Union"),
        ("U.S. Department of Education", True, "United States Department of Education"),
        ("Ministry of Education, Singapore", True, "Ministry of Education"),
        ("Ministry of Education", True, None),
        ("National Research Council", True, None),
        ("Institute of Mathematical Statistics", False, "Institute of Mathematical Statistics"),
        ("Yale University Department of Computer Science", False, "Yale University"),
        ("Zembla Press, Yale University", False, None),
        ("University of Vienna (Department of Astronomy), Austria", False, "University of Vienna"),
        ("Dover", False, None),
    ],
)
def test_a_bare_name_is_taken_only_if_it_is_clear(name, is_funder, expected):
    found = find_named(name, is_funder)
    assert (found and registry().institution(found.row).name) == expected


def test_any_text_gives_only_names_that_have_words():
    pieces = [
        *["Univ", "Inst", "of", "and", "Ltd", "CO", "IN", "USA", "Georgia", "Oslo", "12", "北京", "School", "Med", "É"],
        *",;()[]-.&':",
        " ",
        " ",
        ", ",
    ]
    rng = random.Random(1)
    for _ in range(2000):
        text = rng.choice(["", " "]).join(rng.choices(pieces, k=rng.randrange(12)))
        assert all(any(map(str.isalnum, each.name)) for each in find_in_address(text)[0]), text
        find_named(text, is_funder=True)
