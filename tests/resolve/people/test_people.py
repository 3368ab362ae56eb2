import csv
import random
import re
from collections import Counter
from pathlib import Path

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
        (["张伟 and 李明", "张伟 and 赵强"], 2),
        (["张伟 and 欧晓岚", "张伟 and 欧晓岚"], 1),
        (["张晓岚 and 李明", "张晓岚 and 赵强"], 1),
        (["Смирнов, А. and Орлов, П.", "Смирнов, А. and Зуев, К."], 2),
        (["Смирнов, А. and Орлов, П.", "Смирнов, Антон and Орлов, Пётр"], 1),
        (["Yang Xiaoming", "Xiaoming Yang"], 2),
        (["Xiaoming Yang", "Yang Xiaoming"], 2),
        ([f"{name} and Bob Sample" for name in ("Inés Tarvo Welk", "Inés Tarvo", "Tarvo Welk, I.")], 1),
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


def in_journal(journal, *titles_and_authors):
    return "".join(
        entry(f"{journal[:3]}{n}", title=title, author=names, journal=journal)
        for n, (title, names) in enumerate(titles_and_authors)
    )


def field(journal, words, team):
    """A journal whose titles come from these words, and in which this team often writes."""
    rng = random.Random(journal)
    works = [(" ".join(rng.sample(words.split(), 6)), " and ".join(rng.sample(team, 2))) for _ in range(20)]
    return in_journal(journal, *works)


COMPILERS = """
compiler register allocation loop vector inlining garbage collector parser kernel cache branch pointer alias static
dynamic typed linker bytecode runtime thread stack heap dataflow lattice monad closure syntax grammar tiling fusion
tracing prefetch scalar operand opcode binary debugger sandbox verifier
"""
PARTICLES = """
quark gluon boson hadron collider detector lepton muon neutrino decay meson baryon photon calorimeter luminosity
proton scattering symmetry charm strange flavour chiral gauge higgs axion positron pion kaon spin parity plasma
nucleon isospin coupling resonance beam jet trigger rapidity momentum
"""
PROGRAMMERS = ["Ida Marsh", "Bo Roe", "Eino Tarvo", "Rosa Welk", "Odile Quillan"]
PHYSICISTS = ["Dora Whinfell", "Egon Blea", "Tom Zeal", "Al Olm", "Una Pell"]


@pytest.mark.parametrize(("words", "team", "people"), [(COMPILERS, PROGRAMMERS, 1), (PARTICLES, PHYSICISTS, 2)])
def test_initials_join_a_full_name_only_in_a_near_field(build, words, team, people):
    built = build(
        field("Code Letters", COMPILERS, PROGRAMMERS)
        + field("Second Annals", words, team)
        + entry("one", title="Faster code for free", author="Markus Bauer and Ann Vane", journal="Code Letters")
        + entry("two", title="An unexpected excess", author="M. Bauer and Cy Reed", journal="Second Annals")
    )
    assert len(built.values("?x foaf:name ?name FILTER CONTAINS(?name, 'Bauer')")) == people


def test_an_unrelated_field_changes_no_weight(build):
    def weights(text):
        return re.findall("weight .*", kg.open(build(text).path).explain("Rajiv Gupta"))

    own = field("Code Letters", COMPILERS, [*PROGRAMMERS, "Rajiv Gupta", "R. Gupta and Cy Reed"])
    unrelated = field("Second Annals", f"{PARTICLES} loop vector", [f"{given} Gupta" for given in GIVEN])
    assert weights(own) == weights(own + unrelated) != []


def test_a_name_needs_more_where_its_venue_has_many_like_it(build):
    def name_weight(family):
        others = [(f"Other {n}", f"{given} {family}") for n, given in enumerate(GIVEN[:30])]
        own = [("Sorting lattices", "Rajiv Gupta and Bo Roe"), ("Coastal birds", "R. Gupta and Bo Roe")]
        said = kg.open(build(in_journal("Code Letters", *own, *others)).path).explain("Rajiv Gupta")
        return float(re.search(r"name ([-+][\d.]+)", said)[1])

    assert name_weight("Gupta") < name_weight("Mock")


@pytest.mark.parametrize(
    ("file", "family", "names"),
    [
        ("one-author.bib", "Campos", ["Paulo Rener dos Campos Jnr"]),
        ("namesakes-two-fields.txt", "Yang", ["Xia Yang", "Xia Yang", "Xun Yang"]),
    ],
)
def test_the_people_of_a_case(tmp_path, file, family, names):
    kg.build(Path(__file__).with_name(file), tmp_path / "graph.ttl")
    rows = kg.open(tmp_path / "graph.ttl").query("SELECT ?name { ?person a foaf:Person ; foaf:name ?name }")
    assert sorted(row["name"] for row in rows if family in row["name"]) == names


@pytest.mark.parametrize(("name", "is_one"), [("Sanjay Jain", False), ("Zora Quibble", True)])
def test_many_unconnected_teams_part_only_a_common_name(build, name, is_one):
    titles = [" ".join(PARTICLES.split()[n::13]) for n in range(13)]
    works = [entry(f"k{n}", title=title, author=f"{name} and Al {GIVEN[n]}") for n, title in enumerate(titles)]
    assert (count_first_authors(build("".join(works))) == 1) is is_one


def test_a_son_is_one_person_however_his_name_is_written(build):
    spellings = ["Campos, Paulo Rener dos", "Jr, P Campos", "Campos, P", "CAMPOS JR., P. R.", "Júnior, PR dos Campos"]
    works = [(f"Harbour data {'abcde'[n] * 9}", f"{name} and Roe, Bo") for n, name in enumerate(spellings)]
    assert count_first_authors(build(in_journal("Port Studies", *works))) == 1


@pytest.mark.parametrize(
    "forms",
    [
        ["García Márquez, María José", "García, María José", "Garcia-Marquez, M. J."],
        ["Paulo Rener dos Campos", "Campos, Paulo", "Campos, P. R."],
        ["Chen, Xiao-Ming", "Xiaoming Chen", "Chen, Xiaoming"],
    ],
)
def test_the_author_of_a_cv_is_one_person(build, forms):
    teams = [" and Bo Roe and Ida Marsh"] * 3 + [""] * 3 + [" and Eino Tarvo"] * 3
    titles = [" ".join(PARTICLES.split()[n::9]) for n in range(9)]
    works = [entry(f"k{n}", title=titles[n], author=forms[n % 3] + team) for n, team in enumerate(teams)]
    assert count_first_authors(build("".join(works))) == 1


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
        work(n, title=SUBJECTS[n], authorships=[authorship("M. Fischer", raw_affiliation_strings=[each])])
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
        team("M. Marsh", "Reed", 1)
        + team("M. Marsh", "Vane", 1)
        + team("R. Marsh", "Olm", 2)
        + team("R. Marsh", "Pell", 2)
    )
    with built.path.with_suffix(".candidates.csv").open(encoding="utf-8-sig") as file:
        assert [row["left_name"] for row in csv.DictReader(file)] == ["R. Marsh", "M. Marsh"]


def test_the_examples_names_are_seldom_split(examples):
    names = Counter(examples.values("?p a foaf:Person ; foaf:name ?x"))
    assert names["Trevor Brown"] == 1
    assert sum(count > 1 for count in names.values()) <= 10
