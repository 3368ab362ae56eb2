"""Which references are one work. One build serves a whole table of cases, each with an author of its own."""

import csv
import io
import random
from collections import defaultdict

import pytest
from samples import Built, redirects, work

import kg
from kg.read.databases.scopus.references import citations

# In each case, the references of one inner list are one work, and no two lists are.
CASES = {
    "a reference without a title or page": [
        [
            "Brask T.M., Why spins precess, Phys. Rev. B, 54, pp. 9353-9358, (1996)",
            "Brask T.M., Phys. Rev. B, 54, (1996)",
        ]
    ],
    "a vague reference between two papers": [
        ["Orm P, 2001, J MUD RES, V4, P10"],
        ["Orm P, 2001, J MUD RES, V4, P90"],
        ["Orm P, 2001, J MUD RES, V4", "Orm P., Journal of Mud Research, 4, (2001)"],
    ],
    "DOIs that are cut off at the same point": [
        ["Dune A, 2004, SAND RES, V4, P10, DOI 10.1016/j"],
        ["Tern B, 2009, BIRD RES, V7, P31, DOI 10.1016/j", "Tern B, 2009, BIRD RES, V7, P31"],
    ],
    "other coauthors": [["Wang Y., Li X., Phys. Rev. B, 99, (2019)"], ["Wang Y., Roe Q., Phys. Rev. B, 99, (2019)"]],
    "other issues": [["Sato H., Tide Lett., 9, 2, (2019)"], ["Sato H., Tide Lett., 9, 7, (2019)"]],
    "a book and its editions": [
        [
            "Cohen J, 1988, STAT POWER ANAL BEHA",
            "Cohen J., Statistical power analysis for the behavioral sciences, (1988)",
            "Cohen, J., (1988) Statistical Power Analysis for the Behavioral Sciences, , 2nd ed, Erlbaum",
        ],
        ["Cohen J., Statistical power analysis for the behavioral sciences, (1977)"],
    ],
    "pages cited of a book": [
        [
            *["Lind E, 1990, HIST SALT MARSHES"] * 3,
            "Lind E, 1990, HIST SALT MARSHES, P23",
            "Lind E, 1990, HIST SALT MARSHES, P77",
        ]
    ],
    "chapters of a book": [["Welk R, 2005, HDB REED BEDS, P3"], ["Welk R, 2005, HDB REED BEDS, P133"]],
    "parts": [
        ["Tarvo E., Sorting methods for tidal creeks, I: The case of two banks, Creek Notes, 7, (2007)"],
        ["Tarvo E., Sorting methods for tidal creeks, II: More than two banks, Creek Notes, 7, (2007)"],
    ],
    "one word": [
        ["Quill O., Salt intake and blood pressure in older men, Salt J., 3, (2010)"],
        ["Quill O., Salt intake and blood pressure in older women, Salt J., 3, (2010)"],
    ],
    "an erratum": [
        ["Haas K., Reed dieback at the upper shore of the fen, Fen Lett., 3, pp. 11-19, (2011)"],
        ["Haas K., Erratum: Reed dieback at the upper shore of the fen, Fen Lett., 3, (2011)"],
    ],
    "a slip in the page": [
        [
            "Ruiz R., Density multiplication by directed assembly, Science, 321, pp. 936-939, (2008)",
            "Ruiz R., Density multiplication by directed assembly, Science, 321, pp. 93-99, (2008)",
        ]
    ],
    "early access": [
        [
            "Kahn J., Learning at the intersection of self and society, J. Learn. Sci., pp. 1-24, (2019)",
            "Kahn J., Learning at the intersection of self and society, J. Learn. Sci., 29, pp. 57-80, (2020)",
        ]
    ],
    "a misspelt author": [
        ["Govarts E, 2012, ENVIRON HEALTH PERSP, V120, P162", "Ovarts E, 2012, ENVIRON HEALTH PERSP, V120, P162"]
    ],
    "abstracts on one page": [
        ["Kaufman K, 1995, J INVEST DERMATOL, V104, P659"],
        ["Mori T, 1995, J INVEST DERMATOL, V104, P659"],
    ],
    "a body that is not always named": [
        [
            "World Health Organization, Global status report on alcohol and health, (2018)",
            "Global status report on alcohol and health, (2018)",
            "[Anonymous], 2018, GLOBAL STATUS REPORT ALC",
        ]
    ],
    "a book and a journal with a word in common": [
        ["Vinkler P., The evaluation of research by scientometric indicators, (2010)"],
        ["Vinkler P, 2010, SCIENTOMETRICS, V85, P861"],
    ],
    "a common name in a large source": [["Wang S., 2023, arXiv"], ["Wang S, 2023, Arxiv, DOI arXiv:2302.03495"]],
    "a meeting's name, cut in other places": [
        [
            "Pree C, 2015, P 32 INT S AUT ROB C, P256",
            "Pree C, 2015, ISARC P INT S AUT RO, P1",
            "Pree C, 2015, INT S AUT ROB CONSTR",
        ],
        ["Pree C, 2015, P 16 INT C COMP CIV"],
    ],
    "two patents": [
        ["Full E., 2010, U.S. patent, Patent No. [7,732,071 B2, 7732071]"],
        ["Full E., 2010, U.S. patent, Patent No. [7,670,696 B2, 7670696]"],
    ],
    "two papers in press": [["Mohs S., 2013, PHYS B IN PRESS"], ["Mohs S., 2013, J MUD RES IN PRESS"]],
    "two reports by one body": [["OpenAI, 2023, ChatGPT"], ["OpenAI, 2023, New ways to manage your data in ChatGPT"]],
    "two DOIs of one article": [
        [
            "Fornell C, 1981, J MARKETING RES, V18, P39, DOI 10.5555/a1",
            "Fornell C, 1981, J MARKETING RES, V18, P39, DOI 10.5555/b1",
        ]
    ],
    "two DOIs in one volume": [
        ["Chan C, 2023, SMART LEARN, V10, DOI 10.5555/c1"],
        ["Chan C, 2023, SMART LEARN, V10, DOI 10.5555/c2"],
    ],
    "a fuller spelling that is rarer than the others together": [
        [
            "Frig, M., John, S.G., The design of fast sieves (2005) Proc IEEE, 93 (2), pp. 216-231",
            "Frig, M., John, S.G., The design of fast sieves (2005) Proc. IEEE, 93 (2), pp. 216-231",
            "Frig, M., John, S., The design of fast sieves (2005) Proc IEEE, 93 (2), pp. 216-231",
        ]
    ],
    "standards with one name and two numbers": [
        ["CEN, 2004, EUROCODE"],
        ["CEN, 2004, EUROCODE 2", "CEN, 2004, Eurocode 2: Design of concrete structures"],
        ["CEN, 2004, EUROCODE 8", "CEN, 2004, Eurocode 8: Design of structures for earthquake resistance"],
    ],
    "a standard's number alone": [["[Anonymous], 2004, EN 1992-1-1"], ["ISO 9001, Quality management, (2015)"]],
    "reports under one main title": [
        ["IPCC, 2014, Climate Change Now"] * 4,
        ["IPCC, 2014, Climate Change Now: Synthesis Report"] * 2,
        ["IPCC, 2014, Climate Change Now: Impacts and Adaptation"] * 2,
    ],
    "volumes of a book": [
        ["Fouk M., The History of Salt, Volume 1: An Introduction, (1990)"],
        ["Fouk M., The History of Salt, Volume 2: The Use of Brine, (1990)"],
    ],
    "a yearly report": [[f"Unicef, World Marsh Report, Geneva, ({year})"] for year in (2019, 2020)],
    "an edition in the place of the volume": [
        [
            "Hair J.F., 2010, MULTIVARIATE DATA AN, V7th",
            "Hair J. F., 2010, Multivariate data analysis: A global perspective, V7",
        ]
    ],
    "a body by its initials": [
        [
            "Food and Agriculture Organization, 2020, The state of world fisheries",
            "FAO, 2020, The state of world fisheries",
            "Organization F.A., The state of world fisheries, (2020)",
        ],
        ["WWF, 2020, The state of world fisheries"],
    ],
    "a body and a title that start with a letter": [
        [
            "R Core Team, R: A language and environment for statistical computing, (2020)",
            "R Core Team, 2020, R LANG ENV STAT COMP",
            "Team RC, 2020, R LANG ENV STAT COMP",
        ]
    ],
    "a list of DOIs": [
        ["Zhao C, 2018, STEM CELLS INT, DOI [10.5555/z9, 10.5555/z1]", "Zhao CZ, 2018, STEM CELLS INT, DOI 10.5555/z1"]
    ],
}
NOTHING = [
    "(2018)",
    "Wang Y., (2018)",
    "J Am Acad Dermatol, (2021)",
    "[Anonymous], 2018, NATURE",
    "[Anonymous], 2017, P IEEE C COMP VIS PA",
    "[Anonymous], 1999, Technical report",
    "[Anonymous], 2017, CVPR 2017",
    "[No title captured]",
]
TEXTS = [text for works in CASES.values() for work in works for text in work] + NOTHING


def scopus(*rows):
    table = io.StringIO()
    fields = "Authors", "Title", "Year", "Source title", "Volume", "Art. No.", "DOI", "References", "EID"
    writer = csv.DictWriter(table, fields)
    writer.writeheader()
    writer.writerows({"Authors": "Other O.", "Year": 2024} | row for row in rows)
    return table.getvalue()


def citing(number, references):
    return {
        "Title": f"Study {number}",
        "DOI": f"10.5555/s.{number}",
        "References": references,
        "EID": f"2-s2.0-{number}",
    }


def web_of_science(number, *references):
    listed = "\n   ".join(references)
    fields = f"PT J\nAU Other, O\nTI Study {number}\nPY 2024\nDI 10.5555/s.{number}\nCR {listed}\nUT WOS:{number:015}"
    return f"FN Clarivate Analytics Web of Science\nVR 1.0\n{fields}\nER\n\nEF\n"


def cited_by(built):
    found = defaultdict(set)
    for doi, iri in built.rows("?doi ?x", "?work prism:doi ?doi ; cito:cites ?x"):
        found[int(doi.rpartition(".")[2])].add(iri)
    return found


@pytest.fixture(scope="module")
def cases(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cases")
    (folder / "cases.csv").write_text(scopus(*(citing(*each) for each in enumerate(TEXTS))), "utf-8")
    return Built(folder / "graph.ttl", kg.build(folder / "cases.csv", folder / "graph.ttl"))


@pytest.mark.parametrize("name", CASES)
def test_the_spellings_of_one_work_meet_and_no_others(cases, name):
    cited = cited_by(cases)
    nodes = [{iri for text in work for iri in cited[TEXTS.index(text)]} for work in CASES[name]]
    assert [len(each) for each in nodes] == [1] * len(nodes)
    assert len(set().union(*nodes)) == len(nodes)


def test_a_reference_that_identifies_nothing_is_counted_and_is_no_node(cases):
    cited = cited_by(cases)
    assert [text for number, text in enumerate(TEXTS) if not cited[number]] == NOTHING
    assert cases.values("?work kg:unidentifiedReferences ?x") == ["1"] * len(NOTHING)
    assert cases.report.unidentified_references == len(NOTHING)


def test_a_cited_work_has_its_parts_and_is_no_work_person_or_venue(cases):
    names = "Author", "Year", "Title", "Source", "Volume", "Page"
    pattern = "?x kg:citedPage '9353' ; " + " ; ".join(f"kg:cited{name} ?{name}" for name in names)
    parts = "Brask T.M.", "1996", "Why spins precess", "Phys. Rev. B", "54", "9353"
    assert cases.rows(" ".join(f"?{name}" for name in names), pattern) == [parts]
    assert len(cases.values("?work dcterms:title ?x")) == len(cases.works) == len(TEXTS)
    assert set(cases.values("?person foaf:familyName ?x")) == {"Other"}


def test_the_order_of_the_records_changes_no_byte(cases, build):
    rows = [citing(*each) for each in enumerate(TEXTS)]
    random.Random(1).shuffle(rows)
    assert build(scopus(*rows[:20]), scopus(*rows[20:])).bytes == cases.bytes


def test_a_minted_iri_stays_when_other_spellings_come(cases, build):
    alone = cited_by(build(web_of_science(0, "Brask TM, 1996, PHYS REV B, V54, P9353")))
    assert alone[0] == cited_by(cases)[0]


def test_two_lists_of_one_paper_are_aligned_and_teach_every_other_list(build):
    in_full = "Orm P., Why mud stays put, (1999)"
    built = build(
        web_of_science(
            1, "Orm P, 1999, WHY MUD, V5, P8, DOI 10.5555/m1", "Roe C, 2003, TIDE TABLES", "Li B, 2015, WAVES"
        ),
        scopus(citing(1, f"{in_full}; (2003); Sato H., Only here, (2011)"), citing(2, in_full)),
    )
    cited = cited_by(built)
    assert (len(cited[1]), cited[2]) == (4, {"https://doi.org/10.5555/m1"})
    assert built.report.unidentified_references == 0


def with_dois(first_number, page, *dois):
    return [
        web_of_science(number, f"Orm P, 1999, MUD RES, V5, P{page}, DOI 10.5555/{doi}")
        for number, doi in enumerate(dois, first_number)
    ]


def test_of_several_dois_a_work_gets_one_that_is_whole_and_then_the_most_cited(build):
    cut_off = with_dois(0, 10, "mud.1999", "mud.1999", "mud.1999.10.a")
    with_a_footnote = with_dois(3, 20, "m.20", "m.20", "m.201")
    mistyped = with_dois(6, 30, "m.30", "n.30", "n.30")
    run_on = with_dois(9, 40, "m.40", "m.40", "m.40", "m.40.g001")
    typo = with_dois(13, 50, "m.19-99.x", "m.1999.x")
    another_work_s = with_dois(15, 60, "m.5.1", "m.5.1", "m.5.60")
    with_both = web_of_science(19, "Orm P, 1999, MUD RES, V5, P70, DOI [10.5555/part.2, 10.5555/part.1]")
    two_parts = *with_dois(18, 70, "part.1"), with_both, *with_dois(20, 80, "part.2")
    cited = cited_by(build(*cut_off, *with_a_footnote, *mistyped, *run_on, *typo, *another_work_s, *two_parts))
    dois = ["mud.1999.10.a"] * 3 + ["m.20"] * 3 + ["n.30"] * 3 + ["m.40"] * 4
    dois += ["m.1999.x"] * 2 + ["m.5.60"] * 3 + ["part.1", "part.1", "part.2"]
    assert [cited[number] for number in range(21)] == [{f"https://doi.org/10.5555/{doi}"} for doi in dois]


def test_a_cited_doi_is_redirected_only_to_its_whole_form_and_only_while_it_is_gone(tmp_path):
    def rebuild(*texts):
        (tmp_path / "input.txt").write_text("".join(texts))
        kg.build(tmp_path / "input.txt", tmp_path / "graph.ttl")
        return redirects(tmp_path / "graph.redirects.ttl")

    first = *with_dois(0, 10, "mud.1999"), *with_dois(1, 20, "other.1"), *with_dois(2, 30, "book.7")
    more = *with_dois(3, 10, "mud.1999.10.a"), *with_dois(4, 20, "m.20", "m.20"), *with_dois(6, 30, "book.7_12")
    rebuild(*first)
    assert rebuild(*first, *more) == {"https://doi.org/10.5555/mud.1999": "https://doi.org/10.5555/mud.1999.10.a"}
    assert "https://doi.org/10.5555/mud.1999" not in rebuild(*first)


def test_the_last_piece_of_a_reference_is_redirected_to_the_whole(tmp_path):
    piece = "Tern B, Why mud stays put in the northern creeks., Mud Res, 65, pp. 7065-7070, (2005)"
    iris = []
    for reference in piece, f"Orm P; Dune A; {piece}":
        (tmp_path / "input.csv").write_text(scopus(citing(1, reference)))
        iris += cited_by(Built(tmp_path / "graph.ttl", kg.build(tmp_path / "input.csv", tmp_path / "graph.ttl")))[1]
    assert list(redirects(tmp_path / "graph.redirects.ttl").items()) == [tuple(iris)]


IN_DOUBT = "Navi R., 2010, P 48 ANN M ASS COMP", "Navi R., Learning word lattices, ACL, pp. 1318-1327, (2010)"


def in_doubt(*more):
    return web_of_science(1, IN_DOUBT[0]), scopus(citing(1, IN_DOUBT[1]), *more)


def test_a_work_that_gives_way_in_every_list_is_redirected(tmp_path):
    files = tmp_path / "first.txt", tmp_path / "second.csv"
    for file, text in zip(files, in_doubt(), strict=True):
        file.write_text(text)
    graph = tmp_path / "graph.ttl"
    (gone,) = cited_by(Built(graph, kg.build(files[0], graph)))[1]
    (kept,) = cited_by(Built(graph, kg.build(list(files), graph)))[1]
    assert gone != kept
    assert [kept in line for line in (tmp_path / "graph.redirects.ttl").read_text().splitlines() if gone in line] == [
        True
    ]


@pytest.mark.parametrize("elsewhere", [(), (citing(2, IN_DOUBT[0]),)])
def test_a_verdict_parts_two_counterparts(build, tmp_path, elsewhere):
    assert len(cited_by(build(*in_doubt(*elsewhere)))[1]) == 1
    with (tmp_path / "verdicts.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("verdict", "left", "right"), ("different", *(f"cited:{a}" for a in IN_DOUBT))])
    built = build(*in_doubt(*elsewhere), decisions=tmp_path / "verdicts.csv")
    assert (len(cited_by(built)[1]), built.report.decisions.applied) == (2, 1)


def test_bare_ids_give_way_to_another_list_of_the_paper_unless_that_is_far_shorter(build):
    ids = [f"https://openalex.org/W{number}" for number in (7, 8, 9)]
    texts = [f"Orm P, 1999, MUD RES, V5, P{page}" for page in (10, 20, 30)]
    dois = [f"10.5555/m{number}" for number in range(3)]
    from_openalex = [
        work(number, title=f"Study {number}", doi=f"https://doi.org/10.5555/s.{number}", referenced_works=ids)
        for number in (1, 2, 3, 4)
    ]
    from_lens = "Lens ID,Title,DOI,References\n" + "".join(
        f"000-000-000-000-00{number},Study {number},10.5555/s.{number},"
        + "; ".join(f"111-000-000-000-00{cited}" for cited in range(3))
        + "\n"
        for number in (1, 4, 5)
    )
    from_crossref = {"DOI": "10.5555/s.3", "type": "journal-article", "title": ["Study 3"]}
    from_crossref["reference"] = [{"DOI": doi} for doi in dois]
    lists = web_of_science(1, *texts), web_of_science(2, texts[0]), from_lens, from_crossref
    cited = cited_by(build(*from_openalex, work(9), *lists))
    assert {iri for iri in cited[1] if "cited/" not in iri} == {ids[2]}, "The graph holds this one."
    assert len(cited[1]) == 4
    assert cited[2] > set(ids)
    assert cited[3] == {ids[2], *(f"https://doi.org/{doi}" for doi in dois)}
    assert cited[4] == set(ids)
    assert len(cited[5]) == 3


def test_a_paper_with_no_volume_yet_is_not_taken_for_a_namesakes(build):
    early = [
        citing(number, "") | {"Authors": author, "Year": 2023, "Source title": "Journal of Travel Research"}
        for number, author in ((1, "Kim J.H."), (2, "Brask T.M."))
    ]
    texts = "Kim J, 2023, J TRAVEL RES, V62, P1550", "Brask TM, 2023, J TRAVEL RES, V62, P90"
    cited = cited_by(build(scopus(*early), web_of_science(3, *texts)))
    assert [iri for iri in cited[3] if "doi.org" in iri] == ["https://doi.org/10.5555/s.2"]


@pytest.mark.parametrize("link", ["ids", None])
def test_crossrefs_doi_is_cited_whatever_the_printed_text_has(build, link):
    texts = "Orm P. Reply to 10.5555/x1 (1999), doi:10.5555/m0", "Roe C. doi:10.5555/m1.Accessed May", "Li B, " * 900
    references = [{"DOI": f"10.5555/m{number}", "unstructured": text} for number, text in enumerate(texts)]
    record = {"DOI": "10.5555/s.1", "type": "journal-article", "title": ["Study 1"], "reference": references}
    built = build(record, **{"link": link} if link else {})
    assert cited_by(built)[1] == {f"https://doi.org/10.5555/m{number}" for number in range(3)}


def test_a_reference_that_stands_for_two_papers_cites_them_only_in_a_list_that_has_it_twice(build):
    paper = {"Authors": "Liu G.", "Year": 2011, "Source title": "Journal of Applied Physics", "Volume": 29}
    twins = [paper | citing(number, "") | {"Art. No.": f"06120{number}"} for number in (1, 2)]
    vague = "Liu G, 2011, J APPL PHYS, V29"
    cited = cited_by(build(scopus(*twins), web_of_science(3, vague, vague), web_of_science(4, vague)))
    assert cited[3] == {"https://doi.org/10.5555/s.1", "https://doi.org/10.5555/s.2"}
    assert [iri.startswith("urn:bibkg:cited/") for iri in cited[4]] == [True]


def test_verdicts_join_and_part_cited_works(build, tmp_path):
    texts = (
        "Orm P, 1999, MUD HIST",
        "Orm P, 1999, THESIS U KIEL",
        "Roe C, 2003, SEA J, V4, P10",
        "Roe C, 2003, SEA J, V4",
    )
    with (tmp_path / "verdicts.csv").open("w", newline="") as file:
        rows = [("same", *texts[:2]), ("different", *texts[2:])]
        csv.writer(file).writerows(
            [("verdict", "left", "right"), *((v, f"cited:{a}", f"cited:{b}") for v, a, b in rows)]
        )
    built = build(scopus(*(citing(*each) for each in enumerate(texts))), decisions=tmp_path / "verdicts.csv")
    cited = cited_by(built)
    assert built.report.decisions.applied == 2
    assert cited[0] == cited[1] and cited[2] != cited[3]


@pytest.mark.parametrize(
    "references",
    [
        ("Calin GA; van Eck NJ; Orm P, Waves., Sea N., 5, pp. 6-7, (2005)", "Roe C, Maps, (2017)"),
        ("RStudio IDE", "Roe C., Maps, (2017)"),
        ("Li B., Waves; Role of wind, Sea Notes, 2, pp. 1-8, (2016)", "Port facts, (2018)"),
    ],
)
def test_semicolons_between_authors_and_in_titles_end_no_reference(references):
    assert citations("; ".join(references)) == references
