import csv
from collections import Counter

import pytest
from samples import ORCID_1, ORCID_2, authorship, entry, work

import kg

JOURNAL = {"primary_location": {"source": {"id": "S1", "display_name": "Journal of Tests", "type": "journal"}}}
SUBJECTS = ["Sorting lattices", "Coastal birds", "Removing nitrate", "Roman coinage"]


def papers(*authors):
    """They have nothing in common but what their lists of authors show."""
    return "".join(entry(f"k{n}", title=SUBJECTS[n], author=names) for n, names in enumerate(authors))


def count_first_authors(built):
    return len({iri for index, _, iri in built.authors if index == 1})


@pytest.mark.parametrize(
    ("authors", "expected"),
    [
        (["Zora Quibble", "Zora Quibble"], 1),
        (["Chris Quibble and Bob Sample", "Christopher Quibble and Bob Sample"], 1),
        (["Daniel Quibble", "Daniela Quibble"], 2),
        (["Alexander Quibble", "Alexandra Quibble"], 2),
        (["Harold Quibble", "Henry Quibble"], 2),
        (["Quibble, Jr., Karl", "Quibble, Sr., Karl"], 2),
        (["Quibble, Jr., Karl", "Karl Quibble"], 1),
        (["Y. Wang", "Y. Wang"], 2),
        (["J. Smith", "John Smith"], 2),
        (["Y. Wang and Zora Quibble", "Y. Wang and Z. Quibble"], 1),
        (["Ada Quill and Bob Sample", "Quill, A. and Sample, B."], 1),
        (["Ada Quill and Bob Sample", "Alan Quill and Bob Sample"], 2),
        (["Ada B. Quill and Bob Sample", "Ada C. Quill and Bob Sample"], 2),
        (["Ada Quill and Bob Sample", "Alan Quill and Bob Sample", "A. Quill and Bob Sample"], 3),
        (["Xiao Li and Zora Quibble", "Xiao Ming Li and Zora Quibble"], 2),
        (["Li, X.M. and Zora Quibble", "Xiaoming Li and Zora Quibble"], 1),
        (["Xin-Hua Li and Zora Quibble", "Xinhua Li and Zora Quibble"], 1),
        (["Xinhua Li and Zora Quibble", "Li Xinhua and Zora Quibble"], 1),
        (["DUPONT Jean and Zora Quibble", "Dupont, J. and Zora Quibble"], 1),
        (["Maria Quibble Lopez and Bob Sample", "Maria Quibble and Bob Sample"], 1),
        (["Berg, Jan van der and Bob Sample", "J. H. Berg and Bob Sample", "van der Berg, J. and Bob Sample"], 1),
        (["Jürgen Müller and Bob Sample", "Juergen Mueller and Bob Sample"], 1),
    ],
)
def test_a_name_needs_as_much_evidence_as_it_is_common(build, authors, expected):
    assert count_first_authors(build(papers(*authors))) == expected


def test_a_family_name_in_capitals_is_no_initials(build):
    built = build(papers("LI, Wei and Quibble, Zora", "Li, Wei and Quibble, Zora", "Wei, Lin and Quibble, Zora"))
    people = dict(
        built.rows(
            "?key ?p",
            "?w prov:wasDerivedFrom/dcterms:identifier ?key ;"
            " pro:isDocumentContextFor [ co:index 1 ; pro:isHeldBy ?p ]",
        )
    )
    assert people["k0"] == people["k1"] != people["k2"]


def test_a_name_needs_more_where_the_collection_has_many_like_it(build):
    others = "".join(
        entry(f"o{n}", title=f"Other {n}", author=f"Mock, Al and Gupta, {given}") for n, given in enumerate(GIVEN)
    )
    rajivs = "?p foaf:name ?x FILTER (?x = 'Rajiv Gupta')"
    twice = papers("Rajiv Gupta", "Rajiv Gupta")
    assert [len(build(text).values(rajivs)) for text in (twice, twice + others)] == [1, 2]


GIVEN = [
    f"{start}{end}"
    for start in ("Ba", "Di", "Fo", "Ku", "Me", "Ni", "Po", "Su")
    for end in ("lal", "nesh", "mit", "ran", "vin", "dra", "shi", "tam")
]


def test_two_authors_of_one_paper_are_two_people(build):
    assert len(build(papers("Ada Quill and Ada Quill and Bob Sample")).values("?x a foaf:Person")) == 3


@pytest.mark.parametrize(("place", "people"), [("University of Trials, Oslo", 1), ("Harbour Board, Lima", 2)])
def test_an_affiliation_is_evidence(build, place, people):
    works = [
        work(n, title=SUBJECTS[n], authorships=[authorship("M. Quibble", raw_affiliation_strings=[each])])
        for n, each in enumerate(["Dept. of Tests, University of Trials, Oslo", place], 1)
    ]
    assert count_first_authors(build(works)) == people


def test_a_mention_earns_an_orcid_as_it_would_join_anyone(build):
    known = work(authorships=[authorship("John Smith", 1, ORCID_1), authorship("Zora Quibble", 2)])
    built = build(known, papers("J. Smith and Z. Quibble", "J. Smith and Al Other"))
    titles = built.values(f"?w dcterms:creator <https://orcid.org/{ORCID_1}> ; dcterms:title ?x")
    assert titles == [SUBJECTS[0], "Study number 1"]


def test_two_orcids_stay_two_people(build):
    works = [
        work(n, authorships=[authorship("Ada Quill", orcid=orcid)], **JOURNAL)
        for n, orcid in enumerate([ORCID_1, ORCID_2, None], 1)
    ]
    assert count_first_authors(build(works)) == 3


@pytest.mark.parametrize(
    ("names", "holders"),
    [
        (["Dora Whinfell", "Egon Blea"], []),
        (["Dora Whinfell", "D. Whinfell", "Egon Blea"], ["Dora Whinfell"]),
        (["Dora Whinfell", "Dora Married"], ["Dora Whinfell"]),
    ],
)
def test_an_orcid_must_fit_its_other_names_in_any_format(build, names, holders):
    built = build(*(entry(title=SUBJECTS[n], author=name, orcid=ORCID_1) for n, name in enumerate(names)))
    assert built.values("?p frapo:hasORCID [] ; foaf:name ?x") == holders
    assert ("Egon Blea" in built.values("?p foaf:name ?x"), built.codes == ["author-misfit"]) == (
        "Egon Blea" in names,
    ) * 2


def test_the_weights_show_in_explain(build):
    said = kg.open(build(papers("Y. Wang and Zora Quibble", "Y. Wang and Z. Quibble")).path).explain("Y. Wang")
    assert "weight +" in said and "name -" in said and "(Z Quibble)" in said


def test_close_calls_that_move_more_works_come_first(build):
    def team(name, partner, count):
        return "".join(
            entry(f"{partner}{n}", title=f"{n}{partner}", author=f"{name} and Al {partner}") for n in range(count)
        )

    built = build(
        team("M. Quibble", "Reed", 1)
        + team("M. Quibble", "Vane", 1)
        + team("R. Quibble", "Olm", 2)
        + team("R. Quibble", "Pell", 2)
    )
    with built.path.with_suffix(".candidates.csv").open(encoding="utf-8-sig") as file:
        assert [row["left_name"] for row in csv.DictReader(file)] == ["R. Quibble", "M. Quibble"]


def test_the_examples_names_are_seldom_split(examples):
    names = Counter(examples.values("?p a foaf:Person ; foaf:name ?x"))
    assert names["Trevor Brown"] == 1
    assert sum(count > 1 for count in names.values()) <= 10
