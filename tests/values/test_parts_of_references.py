import random

import pytest

from kg.values import citations
from kg.values.citations import parse_citation

TITLE = "Polynomial codes over finite fields"


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("Reed IS, 1960, J SOC MATH, V8, P300", ""),
        ("Reed, IS, 1960, J SOC MATH, V8, P300.", ""),
        ("REED I. S., 1960, J Soc Math, V8, p[300, 12]", ""),
        (f"Reed, I.S., Solomon, G., {TITLE} (1960) J Soc Math, 8 (2), pp. 300-304. , Jun", TITLE),
        ("Reed, I.S., Solomon, G., (1960) J. Soc. Math., 8, p. 300", ""),
        (f"Reed I.S., Solomon G., {TITLE}, J Soc Math, 8, 2, pp. 300-304, (1960)", TITLE),
        ("Reed I.S., Et al., J Soc Math, 8, pp. 300-304, (1960)", ""),
        (f"Reed, Irving S., {TITLE}, J Soc Math, 8, 2, pp. 300-304, (1960)", TITLE),
        (f"Reed Irving, Solomon Gustave, {TITLE}, J Soc Math, 8, pp. 300-304, (1960)", TITLE),
        (f"Reed I. S.; Solomon G., {TITLE}., J Soc Math, 8, pp. 300-4, (1960)", TITLE),
        (f"Reed IS; Solomon G, {TITLE}., J Soc Math, 8, pp. 300-4, (1960)", TITLE),
        (f"Reed, {TITLE} (1960) J Soc Math, 8, p. 300", TITLE),
        (f"Reed IS, Solomon G. {TITLE}. J Soc Math. 1960 Jun;8(2):300-4.", TITLE),
        (f"Reed IS, Solomon G: {TITLE}. J Soc Math 1960, 8:300-304.", TITLE),
        (f"Reed IS, Solomon G (1960) {TITLE}. J Soc Math 8:300–304", TITLE),
        (f"Reed, I. S., & Solomon, G. (1960). {TITLE}. J Soc Math, 8(2), 300–304.", TITLE),
        (f"Reed, I.S., Solomon, G., 1960. {TITLE}. J. Soc. Math. 8, 300–304.", TITLE),
        (f"Reed, I. S. & Solomon, G. {TITLE}. J. Soc. Math. 8, 300–304 (1960).", TITLE),
        (f"I. S. Reed and G. Solomon, “{TITLE},” J. Soc. Math., vol. 8, no. 2, pp. 300–304, Jun. 1960.", TITLE),
        (f"I.S. Reed, G. Solomon, {TITLE}, J. Soc. Math. 8 (1960) 300–304.", TITLE),
        ("I. S. Reed and G. Solomon, J. Soc. Math. 8, 300 (1960).", ""),
        ("Reed, I. S.; Solomon, G. J. Soc. Math. 1960, 8, 300.", ""),
    ],
)
def test_each_style_gives_its_parts(text, title):
    cited = parse_citation(text)
    assert (cited.author_key.split()[-1], cited.year, cited.volume, cited.page) == ("reed", "1960", "8", "300")
    assert cited.title == title
    assert cited.source.lower().replace(".", "").endswith("soc math")


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("Engel J., Stat Educ Res J, 16, 1, (2017)", {"source": "Stat Educ Res J", "issue": "1", "coauthor_key": ""}),
        ("Bruner J., Actual minds, possible worlds, (1986)", {"title": "Actual minds, possible worlds"}),
        ("Chu, B., Laser light scattering (1991), Acad. Press", {"title": "Laser light scattering", "source": ""}),
        ("Roy, B., (1993), http://sea.example/, Tide tables", {"source": "Tide tables", "year": "1993"}),
        ("Welk Jr. R.F., Small Magnets, (1963)", {"author_key": "r f welk", "title": "Small Magnets"}),
        ("Lin, M., (2012) J. Appl. Phys., 111 (7), pp. 07B918-07B9183", {"page": "07B918", "issue": "7"}),
        ("[Anonymous], DATA SCI MODEL CURRI", {"author": "", "year": "", "source": "DATA SCI MODEL CURRI"}),
        ("Dumas M., 2018, FUNDAMENTALS BUSINES, VSecond", {"source": "FUNDAMENTALS BUSINES", "volume": ""}),
        ("Chest. 1982 May;81(5):648-50 PMID: 7075291", {"source": "Chest", "page": "648", "pmid": "7075291"}),
        ("Li B, 2017, WAVES, ID dimensions:pub.6", {"label": "Li B, 2017, WAVES", "accession": "dimensions:pub.6"}),
    ],
)
def test_parts_that_are_easily_mistaken(text, parts):
    cited = parse_citation(text)
    assert {name: getattr(cited, name) for name in parts} == parts


@pytest.mark.parametrize(
    ("text", "doi"),
    [
        ("Lee A, 2018, NATURE, V61, P67, DOI 10.1145/3188721.", "10.1145/3188721"),
        ("Lee A, 2018, NATURE, DOI [10.1000/first, 10.1000/second]", "10.1000/first 10.1000/second"),
        ("Lee A, 2018, NATURE, DOI [10.1000/1.2018.7, 10.1000/1, DOI 10.1000/1]", "10.1000/1.2018.7 10.1000/1"),
        ("Lee A, 2018, NATURE, DOI [10.1000/a20-18, 10.1000/a2018, DOI 10.1000/A2018]", "10.1000/a2018 10.1000/a20-18"),
        ("Lee A, 2018, NATURE, DOI [10.1000/978-94, DOI 10.1000/978-9_4]", "10.1000/978-9_4 10.1000/978-94"),
        ("Lee A, 2018, NATURE, DOI [10.1000/c1d, DOI 10.1000/c1d/]", "10.1000/c1d 10.1000/c1d/"),
        ("Lee A, 2018, NATURE, DOI [10.1000/46--3, DOI 10.1000/46-3]", "10.1000/46-3 10.1000/46--3"),
        ("Lee A, 2018, NATURE, DOI [10.1000/asce07, DOI 10.1000/(asce)07]", "10.1000/(asce)07 10.1000/asce07"),
        ("Lee A, 2018, NATURE, DOI [10.1000/<9:aid>3, DOI 10.1000/<9::aid>3]", "10.1000/<9::aid>3 10.1000/<9:aid>3"),
        ("Lee A, 2018, NATURE, DOI [10.1000/c1*, DOI 10.1000/c1]", "10.1000/c1 10.1000/c1*"),
        ("Lee A, 2018, NATURE, DOI [10.1000/a::10, DOI 10.1000/a:10]", "10.1000/a:10 10.1000/a::10"),
        ("Lee A, 2018, NATURE, DOI [10.1000/s1((05)1, DOI 10.1000/s1(05)1]", "10.1000/s1(05)1 10.1000/s1((05)1"),
        ("Lee A, 2018, NATURE, DOI DOI 10.1000/A1", "10.1000/a1"),
        ("Lee A. Mud. In: Tides, 10.1000/book. 2018. DOI 10.1000/chapter", "10.1000/chapter"),
        ("Lee A, 2023, Arxiv, DOI arXiv:2303.08774", "10.48550/arxiv.2303.08774"),
        ("Lee A, 2023, ARXIV230308774", "10.48550/arxiv.2303.08774"),
        ("Lee, A., (2023) Phys. Rev. D, 8, p. 12. , arXiv:2303.08774", ""),
        ("Lee A, 2018, NATURE, V10, P1145", ""),
    ],
)
def test_a_references_doi(text, doi):
    assert " ".join(parse_citation(text).dois) == doi


def test_the_quick_pattern_reads_what_the_general_way_does(monkeypatch):
    rng = random.Random(1)
    choices = (
        ["Reed IS", "van Eck N.J.", "O'Neil Cathy", "Anonymous", "WHO"],
        [", 1960", ""],
        [", J SOC MATH", ", V", ", IEEE T A&E-SYST", ", ARXIV", ", Mud: a history"],
        [", V8", ", V8A", ""],
        [", P300", ", pE12", ""],
        ["", ", DOI 10.1000/A1", ", DOI 10.1016/S0140-6736(20)30183-5", ", DOI 10.1000/a1.", ", DOI 10.1000/xxxx"],
    )
    texts = ["".join(map(rng.choice, choices)) for _ in range(2000)]
    quick = list(map(parse_citation, texts))
    assert sum(map(bool, map(citations.in_the_usual_form, texts))) > 50
    monkeypatch.setattr(citations, "in_the_usual_form", lambda _: None)
    assert quick == list(map(parse_citation, texts))


def test_any_jumble_of_parts_is_read():
    rng = random.Random(2)
    pieces = [
        "Reed",
        "I.S.",
        "IS",
        ", ",
        "; ",
        ". ",
        " ",
        "(1960)",
        "1960",
        "8",
        "pp. 3-4",
        "V8",
        " and ",
        "“",
        "www.a.b",
    ]
    for _ in range(3000):
        text = "".join(rng.choices(pieces, k=rng.randint(1, 14)))
        cited = parse_citation(text)
        assert cited.year in ("", "1960")
        assert cited.page in text and cited.volume in text


@pytest.mark.parametrize("author", ["El-Sayed, Mona A.", "El-Sayed M.A.", "M.A. El-Sayed"])
def test_a_short_start_of_a_family_name_is_no_initial(author):
    cited = parse_citation(f"{author}, {TITLE}, J Soc Math, 8, 2, pp. 300-304, (1960)")
    assert cited.author.startswith("El-Sayed")
    assert cited.title == TITLE
