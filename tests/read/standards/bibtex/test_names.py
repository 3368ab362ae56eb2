import pytest

from kg.read.standards.bibtex.names import contributors


@pytest.mark.parametrize(
    ("source", "name", "given", "family"),
    [
        ("Ada King", "Ada King", "Ada", "King"),
        ("King, Ada", "Ada King", "Ada", "King"),
        ("Ada B. King-Noel", "Ada B. King-Noel", "Ada B.", "King-Noel"),
        ("Guy Steele Jr", "Guy Steele Jr", "Guy", "Steele"),
        ("van der Berg, Jr., Jan", "Jan van der Berg Jr.", "Jan", "van der Berg"),
        ("Jan van der Berg", "Jan van der Berg", "Jan", "van der Berg"),
        ("Berg, Jan van der", "Jan van der Berg", "Jan", "van der Berg"),
        ("Guy L. Steele Jr.", "Guy L. Steele Jr.", "Guy L.", "Steele"),
        ("Guy L. {Steele, Jr.}", "Guy L. Steele Jr.", "Guy L.", "Steele"),
        ("Steele, Guy L., Jr.", "Guy L. Steele Jr.", "Guy L.", "Steele"),
        ("Maria {Garcia Lopez}", "Maria Garcia Lopez", "Maria", "Garcia Lopez"),
        ("{Garcia Lopez}, Maria Jose", "Maria Jose Garcia Lopez", "Maria Jose", "Garcia Lopez"),
        ("Garcia Lopez, M. J.", "M. J. Garcia Lopez", "M. J.", "Garcia Lopez"),
        (r"J.~Casta\~neda", "J. Castañeda", "J.", "Castañeda"),
        (r"Bon{\v c}a, Fran\c cois", "François Bonča", "François", "Bonča"),
        (r"{\'E}mile {\"U}ber", "Émile Über", "Émile", "Über"),
        (r"Tal Ben{-}Nun", "Tal Ben-Nun", "Tal", "Ben-Nun"),
        ("Pham H.", "H. Pham", "H.", "Pham"),
        ("Wei LI", "Wei LI", "Wei", "LI"),
        ("Smith, IV", "IV Smith", "IV", "Smith"),
        ("Council, Ada", "Ada Council", "Ada", "Council"),
        ("{Murphy, Fiona}", "Fiona Murphy", "Fiona", "Murphy"),
        ("family=Berg, given=Jan, prefix=van den, useprefix=true", "Jan van den Berg", "Jan", "van den Berg"),
        ("Aristotle", "Aristotle", "", "Aristotle"),
        ("徐超", "徐超", "", "徐超"),
    ],
)
def test_a_person(source, name, given, family):
    (person,), incomplete = contributors(source)
    assert (person.name, person.given, person.family) == (name, given, family)
    assert not person.corporate and not incomplete


@pytest.mark.parametrize(
    "source",
    [
        "{Food and Drug Administration}",
        "{Barnes and Noble}",
        "{U.S. Army}",
        "{Department of Health, Education, and Welfare}",
        "World Health Organization",
        "Example, Inc.",
    ],
)
def test_an_organisation(source):
    (body,), _ = contributors(source)
    assert (body.name, body.family, body.corporate) == (source.strip("{}"), "", True)


@pytest.mark.parametrize(
    "source",
    [
        "A. King AND\n B. de Wit and C. Li",
        "King A., de Wit B., Li C.",
        "King, A., de Wit, B., Li, C.",
        "King, A.; de Wit, B.; Li, C.",
        "A. King, B. de Wit, and C. Li",
        "King, A., de Wit, B. \\& Li, C.",
        "{King, A. and de Wit, B. and Li, C.}",
        "A. King and and B. de Wit and C. Li and {[Anonymous]} and",
    ],
)
def test_a_list(source):
    assert [person.name for person in contributors(source)[0]] == ["A. King", "B. de Wit", "C. Li"]


def test_a_list_of_full_names():
    assert [person.family for person in contributors("Ada King, Bo Li, Cy Young")[0]] == ["King", "Li", "Young"]


@pytest.mark.parametrize("rest", [" and others", " and {Others}", " et al.", ", et~al", " and {et al.}"])
def test_others_is_no_person(rest):
    people, incomplete = contributors("Ada King" + rest)
    assert ([person.name for person in people], incomplete) == (["Ada King"], True)
