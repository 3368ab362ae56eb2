import pytest
from judged_pairs import joined_pairs
from samples import entry

TITLE = "Sorting distributive lattices in linear time"
PAPER = {"title": TITLE, "author": "Ada Test and Bob Sample", "year": 2020, "journal": "Journal of Lattice Tests"}
PLACE = {"volume": 7, "pages": "120--131"}
BOOK = {"kind": "book", "journal": ""}
DOI = {"doi": "10.1000/a"}
LONG = {"title": f"{TITLE} and constant space on machines with very many processors that share no memory"}
SIMILAR = {"title": LONG["title"].replace("distributive", "modular")}
BRIEF = {"title": "Deep learning in medicine"}
EDITORIAL = {"title": "Editorial", "volume": 7, "pages": "120"}
ISSUE = {"volume": 7, "number": 2}
TALK = {"kind": "inproceedings", "journal": "", "booktitle": "Conference on Lattices"}


def paper(key, **changes):
    return entry(key, **{name: value for name, value in (PAPER | changes).items() if value})


def clusters(built):
    keys = {}
    for work, key in built.rows("?w ?key", "?w prov:wasDerivedFrom/dcterms:identifier ?key"):
        keys[work] = keys.get(work, "") + key
    return sorted(keys.values())


# How each of two records differs from PAPER. The weights are fitted to keep to these lists.
ONE_WORK = [
    ({}, {"title": f"{TITLE.upper()}.", "author": "Test, A. and Sample, B.", "journal": "J. Lattice Tests"}),
    ({"doi": "10.1000/a"}, {"title": TITLE.replace("distributive", "distributve")}),
    ({}, {"title": f"{TITLE} [Review] [12 refs]", "author": "Test, A. and others"}),
    ({}, {"title": f"{TITLE}: a practical method"}),
    (PLACE, PLACE | {"year": 2021}),
    (PLACE, PLACE | {"title": "Das Sortieren der distributiven Verbände"}),
    (PLACE | {"title": "Editorial"}, PLACE | {"title": "EDITORIAL"}),
    (TALK, TALK | {"booktitle": "Proc. LAT'20"}),
    ({}, {"kind": "misc", "journal": ""}),
    ({}, {"title": f"A {TITLE}"}),
    ({"title": f"Database {TITLE}"}, {"title": f"Data base {TITLE}: new methods"}),
    ({}, {"title": TITLE.replace(" in ", " in a ")}),
    ({"title": f"Building a {TITLE}"}, {"title": f"Building {TITLE}"}),
    ({"title": f"Alzheimer´s {TITLE}"}, {"title": f"Alzheimer {TITLE}"}),
    ({}, {"title": f"LS2: {TITLE}"}),
    ({"title": f"{TITLE} for hepatitis A"}, {"title": f"{TITLE} for Hepatitis A: a review"}),
    (BOOK | {"edition": "2nd"}, BOOK | {"edition": "Second"}),
    (PLACE | {"title": f"p16(INK4a) and {TITLE}"}, PLACE | {"title": f"P16INK4A and {TITLE}"}),
    ({"title": f"{TITLE} with p16(INK4a)"}, {"title": f"{TITLE} with p16INK4A"}),
    (PLACE | {"title": f"CIN3+ and {TITLE}"}, PLACE | {"title": f"CIN3 and {TITLE}"}),
    ({"title": f"{TITLE} at ages >or=30"}, {"title": f"{TITLE} at ages ≥30"}),
    (ISSUE | {"eid": 3300104}, ISSUE | {"eid": 7055904}),
    ({"journal": "Proceedings of the National Academy of Sciences"}, {"journal": "Proc Natl Acad Sci U S A"}),
    ({}, {"year": ""}),
    (BOOK | {"title": "宋论"}, BOOK | {"title": "宋论", "author": "Test, A. and Sample, B."}),
    (EDITORIAL | {"author": ""}, EDITORIAL),
    (BRIEF | {"author": "Quorvick, Y and Test, A"}, BRIEF | {"author": "Quorvick, Y and Mock, W"}),
    ({"author": "Wang, Y"}, {"author": "Wang, Yi"}),
    (LONG, {"title": LONG["title"].replace("memory", "mernory"), "year": ""}),
    (DOI, {"doi": "10.1000/a/"}),
    ({"volume": "XII"}, {"volume": 12}),
    ({"title": f"{TITLE} (Abstract)"}, {"title": f"{TITLE} (Extended Abstract)"}),
    ({"journal": "Lattices"}, {"journal": "Lattices (London, England)"}),
    (DOI | {"title": f"{TITLE}, part 2"}, DOI | {"title": f"{TITLE}, Part II"}),
    (DOI | TALK | {"pages": "1--8"}, DOI | TALK | {"pages": "120--127", "title": f"Poster: {TITLE}"}),
]


@pytest.mark.parametrize(("one", "other"), ONE_WORK)
def test_one_work(build, one, other):
    assert clusters(build(paper("a", **one) + paper("b", **other))) == ["ab"]


TWO_WORKS = [
    ({"doi": "10.1000/a"}, {"doi": "10.1000/b"}),
    ({"title": f"{TITLE}, Part I"}, {"title": f"{TITLE}, Part II"}),
    ({"title": f"{TITLE} (1)"}, {"title": f"{TITLE} (2)"}),
    ({}, {"title": f"{TITLE} II"}),
    ({}, {"title": f"{TITLE} revisited"}),
    ({}, {"title": f"Erratum: {TITLE}"}),
    ({}, {"title": f"Correction to: {TITLE}"}),
    ({}, {"title": f"{TITLE} (vol 7, pg 120, 2020)"}),
    ({}, {"title": f"Reply to {TITLE}"}),
    ({}, {"title": TITLE.replace("distributive", "modular")}),
    ({}, {"title": TITLE.replace("linear", "nonlinear")}),
    ({"title": "Microeconomic effects of lattice sorting"}, {"title": "Macroeconomic effects of lattice sorting"}),
    ({"title": "Lattice sorting practice in Iran"}, {"title": "Lattice sorting practice in Iraq"}),
    ({}, TALK),
    ({}, TALK | {"booktitle": ""}),
    (BOOK, BOOK | {"title": f"{TITLE} - Appendices"}),
    (BOOK | LONG, BOOK | {"title": f"{LONG['title']}, Companion Material", "author": "Ada Test and Wei Mock"}),
    (BOOK | LONG, BOOK | {"title": LONG["title"].replace(" in ", " companion material in ")}),
    ({"pages": "IX--XII"}, {"pages": "69--70"}),
    ({"pages": "CD001234"}, {"pages": "CD001234", "year": 2015}),
    (ISSUE | {"pages": "CD001234"}, ISSUE | {"pages": "CD001234", "year": 2015}),
    ({"pages": "CD001234", "number": 3}, {"pages": "CD001234", "number": 5, "year": 2021}),
    ({"pages": "120--131"}, {"pages": "120--131", "year": 2015}),
    (TALK | {"volume": 1}, TALK | {"volume": 1, "year": 2015}),
    (ISSUE | {"title": f"{TITLE} for 12 weeks"}, ISSUE | {"title": f"{TITLE} for 2 weeks"}),
    (EDITORIAL | {"number": 1}, EDITORIAL | {"number": 2}),
    (EDITORIAL, EDITORIAL | {"author": "Wei Mock"}),
    (EDITORIAL | {"pages": ""}, EDITORIAL),
    (BRIEF | {"author": "Wang, Y and Test, A"}, BRIEF | {"author": "Wang, Y and Mock, W"}),
    ({"author": "Wang, Yi"}, {"author": "Wang, Lei"}),
    (ISSUE | {"pages": "120--122"}, ISSUE | {"pages": "120--122", "author": "Wei Mock"}),
    (ISSUE | {"eid": 144415}, ISSUE | {"eid": 144416}),
    (BOOK | {"title": f"{TITLE} [Brochure]"}, BOOK | {"title": f"{TITLE} [Study report]"}),
    (LONG, LONG | {"title": f"Parallel {LONG['title']}"}),
    (LONG, LONG | {"title": f"Parallel {LONG['title']}", "year": ""}),
    ({"journal": "Neurology"}, {"journal": "Neurobiology"}),
    ({"journal": ""}, {"journal": "", "year": "", "title": f"Overview of {TITLE}"}),
    (LONG, SIMILAR | {"year": ""}),
    (LONG, LONG | {"year": 2021, "author": ""}),
    (LONG, LONG | {"year": 2021, "author": "Ada Test and Wei Mock"}),
    (LONG, LONG | {"journal": "Annals of Something Else", "author": "Ada Test and Wei Mock"}),
    (LONG | ISSUE, LONG | ISSUE | {"author": "Wei Mock"}),
    ({"year": ""}, TALK),
    (LONG | ISSUE, SIMILAR | ISSUE),
    (LONG | ISSUE | {"pages": "S12"}, SIMILAR | ISSUE | {"pages": "S12"}),
    ({}, {"kind": "phdthesis", "journal": ""}),
    ({}, {"journal": "Annals of Something Else"}),
    ({}, {"year": 2021}),
    ({}, {"title": f"Parallel {TITLE}"}),
    ({"title": "Counting CD4+ cells in lattices"}, {"title": "Counting CD4- cells in lattices"}),
    ({"pages": "S12"}, {"pages": "12"}),
    (
        {"kind": "techreport", "journal": "", "number": "TR-1"},
        {"kind": "techreport", "journal": "", "number": "TR-2"},
    ),
    ({"author": "{World Lattice Organization}"}, {"author": "{Food and Sorting Administration}"}),
    ({}, {"author": "Wei Mock"}),
    (PLACE, PLACE | {"pages": "300--301"}),
    (PLACE, PLACE | {"title": "Birds of the northern coast"}),
    ({"title": "Editorial"}, {"title": "Editorial"}),
    ({"title": "Editorial", "number": 1, "pages": "iii"}, {"title": "Editorial", "number": 2, "pages": "iii"}),
    ({"kind": "book", "journal": "", "edition": 1}, {"kind": "book", "journal": "", "edition": 2}),
    (BOOK | {"volume": "I"}, BOOK | {"volume": "II"}),
    (BOOK | {"title": f"{TITLE} (2nd edition)"}, BOOK | {"title": f"{TITLE} (3rd edition)"}),
    ({"title": f"{TITLE} (France)"}, {"title": f"{TITLE} (Germany)"}),
    ({}, {"title": f"{TITLE} XIV"}),
    ({}, {"title": f"{TITLE}: Comment"}),
    ({}, {"title": f"{TITLE} (Correction)"}),
    ({}, {"title": f"Rejoinder: {TITLE}"}),
    ({}, {"title": f"Expression of concern: {TITLE}"}),
    ({}, {"title": f"Data from: {TITLE}"}),
    ({}, {"title": f"A note on {TITLE}"}),
    ({"title": "Supervised sorting of lattices"}, {"title": "Unsupervised sorting of lattices"}),
    ({"title": "Lattice encryption in linear time"}, {"title": "Lattice decryption in linear time"}),
    ({"title": "Removal of nitrate from water"}, {"title": "Removal of nitrite from water"}),
    ({"title": f"{TITLE} with C"}, {"title": f"{TITLE} with C++"}),
    ({"title": "北京市大气污染特征及其来源分析研究"}, {"title": "南京市大气污染特征及其来源分析研究"}),
    ({"pmid": 123}, {"pmid": 456}),
    (BOOK | {"kind": "misc", "arxiv": "2001.00001"}, BOOK | {"kind": "misc", "arxiv": "2001.00002"}),
    (BOOK | {"kind": "mastersthesis"}, BOOK | {"kind": "phdthesis"}),
    ({"journal": "Nature"}, {"journal": "Nature Physics"}),
    (TALK | {"pages": "12--20"}, {"pages": "12--45"}),
    (DOI, DOI | {"title": "Lattices", "author": "Wei Mock"}),
    (DOI, DOI | {"title": "Birds of the β zone"}),
]


WITH_DOIS = [pair for pair in TWO_WORKS if "doi" in pair[0] | pair[1]]


def test_two_works(tmp_path):
    assert joined_pairs(tmp_path, paper, [pair for pair in TWO_WORKS if pair not in WITH_DOIS]) == []


@pytest.mark.parametrize(("one", "other"), WITH_DOIS)
def test_two_works_with_dois(build, one, other):
    assert clusters(build(paper("a", **one) + paper("b", **other))) == ["a", "b"]


DESIGNATIONS = [
    ("The global burden of {}", "hepatitis A", "hepatitis"),
    ("The global burden of {} in young children", "hepatitis A", "hepatitis"),
    ("The global burden of {} virus in young children", "hepatitis a", "hepatitis B"),
    ("The global burden of {}", "hepatitis A: a review", "hepatitis"),
    ("The global burden of {}", "hepatitis (A)", "hepatitis"),
    ("The global burden of {}", "hepatitis, Series B", "hepatitis"),
    ("Bone density and the intake of {}", "vitamin D", "vitamin"),
    ("Bone density and the intake of {}", "vitamin B12", "vitamin B"),
    ("Bone density and the intake of {}", "vitamin D in older women", "vitamin"),
    ("The global burden of {}", "hepatitis B and C", "hepatitis B"),
    ("Sorting distributive {}", "lattices in C", "lattices"),
    ("Sorting distributive lattices in {}", "R", "Rust"),
    ("Counting {} in distributive lattices", "T cells", "cells"),
    ("Bone density of older women with {}", "type 2 diabetes", "diabetes"),
    ("Bone density after treatment with {}", "interferon-γ", "interferon beta"),
    ("Bone density and mutations of {}", "BRCA1", "BRCA"),
    ("Sorting distributive lattices in {}", "Fortran 2003", "Fortran"),
    ("Sorting distributive lattices on {}", "Windows NT", "Windows"),
]


@pytest.mark.parametrize("place", [{}, PLACE])
def test_a_designation_names_another_work(tmp_path, place):
    pairs = [[place | {"title": pattern.format(each)} for each in names] for pattern, *names in DESIGNATIONS]
    assert joined_pairs(tmp_path, paper, pairs) == []


def talk(key, booktitle, **changes):
    return paper(key, **TALK | {"booktitle": booktitle} | changes)


TWO_CONFERENCES = [
    ("International Conference on Machine Learning", "Symposium on Operating Systems Principles"),
    ("International Conference on Machine Learning", "International Conference on Machine Vision"),
    ("International Conference on Computer Vision", "European Conference on Computer Vision"),
    ("Conference on Computer Vision", "Conference on Computer Vision and Pattern Recognition"),
    ("Conference on Systems, Man and Cybernetics", "Conference on Systems, Signals and Devices"),
    ("Conference on Lattices", "Workshop on Lattices"),
    ("Workshop on XML Databases", "Workshop on RDF Databases"),
    ("VLSI Design Conference, Paris, France", "VLSI Test Conference, Paris, France"),
    ("ICML", "ICLR"),
    ("Proc. ICC 2020", "Proc. ICCV 2020"),
    ("ICSE", "International Conference on Software Maintenance and Evolution"),
    ("Computer Vision -- ECCV 2020", "International Conference on Computer Vision and Graphics"),
]
ONE_CONFERENCE = [
    ("ICML", "Proceedings of the 37th International Conference on Machine Learning"),
    ("Proc. Int. Conf. Mach. Learn.", "Thirty-Seventh International Conference on Machine Learning (ICML)"),
    ("NeurIPS 2020", "Advances in Neural Information Processing Systems 33"),
    ("SIGMOD Conference", "Proceedings of the 2020 ACM SIGMOD Conference on Management of Data"),
    ("ICALP", "Automata, Languages and Programming - 47th Colloquium, ICALP 2020, Paris, France"),
    ("Conference on Lattices, Paris, France", "PROCEEDINGS OF THE IEEE CONFERENCE ON LATTICES"),
    ("Conference on Modelling and Simulation, ECMS", "CONFERENCE ON MODELLING AND SIMULATION ECMS"),
    ("NAACL", "Conference of the North American Chapter of the Association for Computational Linguistics"),
    ("Digests of the Intermag Conference", "Intermag 2020 - Program of the Magnetics Conference"),
    ("Computer Vision -- ECCV 2020", "European Conference on Computer Vision"),
    ("CHI", "Proceedings of the SIGCHI Conference on Human Factors in Computing Systems"),
    ("SIGMOD Conference", "International Conference on Management of Data"),
    ("Conference on Lattices", "Lecture Notes in Computer Science"),
]


def test_one_title_at_two_conferences(tmp_path):
    pairs = [[{"booktitle": name} for name in names] for names in TWO_CONFERENCES]
    assert joined_pairs(tmp_path, talk, pairs) == []


@pytest.mark.parametrize(("one", "other"), ONE_CONFERENCE)
def test_two_names_of_one_conference(build, one, other):
    assert clusters(build(talk("a", one) + talk("b", other))) == ["ab"]


def test_a_record_with_no_venue_does_not_bridge_two_conferences(build):
    assert clusters(build(talk("a", "ICML") + talk("b", "") + talk("c", "SOSP"))) == ["a", "b", "c"]


def test_unlike_names_that_share_three_works_are_one_conference(build):
    titles = {"ab": TITLE, "cd": "Birds of the northern coast", "ef": "Removal of nitrate from water"}
    entries = [
        talk(key, name, title=title)
        for keys, title in titles.items()
        for key, name in zip(keys, ("Eurolat", "Conference on Sorting"), strict=True)
    ]
    assert clusters(build("".join(entries))) == list(titles)


def test_copies_of_one_work_do_not_show_that_two_conferences_are_one(build):
    entries = [
        talk(key, "ICML", author=f"{name} Test") for key, name in zip("abc", ("A.", "Ada", "Ada B."), strict=True)
    ]
    assert clusters(build("".join(entries) + talk("d", "SOSP", author="Ada Test"))) == ["abc", "d"]


def test_two_journals_that_print_the_same_abstracts_stay_two(build):
    entries = [
        paper(key, title=title, journal=name)
        for keys, title in {"ab": TITLE, "cd": "Birds of the northern coast", "ef": LONG["title"]}.items()
        for key, name in zip(keys, ("Blood", "Hemasphere"), strict=True)
    ]
    assert clusters(build("".join(entries))) == list("abcdef")


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        (SIMILAR, "similar titles"),
        (LONG | {"author": "Wei Mock"}, "other authors"),
        (LONG | {"year": 2001, "journal": "Blood"}, "other year"),
        ({"title": f"{LONG['title']} II"}, "a letter, number or code"),
    ],
)
def test_a_near_miss_is_a_close_call(build, changes, reason):
    built = build(paper("a", **LONG) + paper("b", **changes))
    assert clusters(built) == ["a", "b"]
    assert reason in built.path.with_suffix(".candidates.csv").read_text()


def test_a_third_record_does_not_bridge_two_dois(build):
    built = build(paper("a", doi="10.1000/a") + paper("b") + paper("c", doi="10.1000/c"))
    assert clusters(built) == ["a", "b", "c"]
    assert built.path.with_suffix(".candidates.csv").read_text().count("another work fits as well") == 2


def test_a_preprint_is_related_to_its_published_form(build):
    built = build(paper("a", doi="10.1000/a") + paper("b", journal="CoRR", volume="abs/1901.00001", year=2019))
    assert clusters(built) == ["a", "b"]
    assert built.values("<https://doi.org/10.1000/a> dcterms:hasVersion/prov:wasDerivedFrom/dcterms:identifier ?x") == [
        "b"
    ]


def test_link_ids_turns_inference_off(build):
    built = build(paper("a") + paper("b"), link="ids")
    assert (clusters(built), len(built.values("?x a foaf:Person"))) == (["a", "b"], 4)


def test_venues_and_publishers_that_differ_in_spelling(build):
    built = build(
        paper("a", title="A", journal="The Journal of Tests \\& Trials", publisher="Test & Sons, Inc.")
        + paper("b", title="B", journal="JOURNAL OF TESTS AND TRIALS", publisher="TEST AND SONS", issn="1234-5679")
        + paper("c", title="C", journal="JTT", issn="12345679")
        + paper("d", journal="Journal of Tests and Trials")
        + paper("e", journal="J. Tests Trials")
        + paper("f", title="F", journal="J. Tests Trials")
        + paper("g", title="G", journal="Journal of Tests and Trials A")
    )
    assert len(built.values("?x a fabio:Journal")) == 2
    assert built.values("?o a foaf:Organization ; skos:prefLabel ?x") == ["Test & Sons, Inc."]


def test_inference_ignores_the_order_of_the_input(build):
    entries = [
        paper("a"),
        paper("b", doi="10.1000/b"),
        paper("c", **TALK),
        paper("d", title="Other", author="A. Test and B. Sample"),
    ]
    assert build(*entries).bytes == build(*reversed(entries), jobs=2).bytes


def test_books_of_one_title_and_year_are_told_apart_by_their_editors(build):
    chapter = {"kind": "incollection", "journal": "", "booktitle": "Collected Papers"}
    editors = {"a": "Ida Quill", "b": "Quill, I.", "c": "Max Mock"}
    built = build("".join(paper(key, title=key, editor=name, **chapter) for key, name in editors.items()))
    assert built.values("?book a fabio:Book ; dcterms:contributor/foaf:name ?x") == ["Ida Quill", "Max Mock"]


def test_an_author_whom_the_merged_list_lacks_is_reported(build):
    built = build(paper("a", **DOI) + paper("b", author="Test, A. and Mock, W.", **DOI))
    assert (len(built.authors), built.codes) == (2, ["field-conflict"])


def test_two_authors_with_one_initial_survive_a_shorter_list(build):
    built = build(paper("a", author="Wang, Y. and Wang, Y.", **DOI) + paper("b", author="Yi Wang", **DOI))
    assert len(built.authors) == 2


@pytest.mark.parametrize(("title", "subtitles"), [("Restart", ["Art"]), ("Restart: art", [])])
def test_a_subtitle_is_left_out_only_when_the_title_repeats_it(build, title, subtitles):
    built = build(
        paper("a", title=title, volume=1, number=2, **DOI) + paper("b", title="Restart", subtitle="Art", **DOI)
    )
    assert built.of_works("fabio:hasSubtitle") == subtitles
