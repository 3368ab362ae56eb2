from importlib import import_module

import pytest
from samples import ORCID_1, ROOT, authorship, entry, work

IN_WEB_OF_SCIENCE = "Reed IS, 1960, J SOC IND APPL MATH, V8, P300"
IN_OLD_SCOPUS = (
    "Reed, I.S., Solomon, G., Polynomial codes over finite fields (1960) J Soc Ind Appl Math, 8, pp. 300-304"
)
IN_NEW_SCOPUS = "Reed I.S., Solomon G., Polynomial codes over finite fields, J Soc Math, 8, 2, pp. 300-304, (1960)"
CITED = "?work cito:cites ?x"


def web_of_science(number, *references, **tags):
    tags = {"PT": "J", "AU": f"Author{'ABCDEFG'[number]}, A", "TI": f"Citing study {number}", "PY": "2020"} | tags
    tags |= {"CR": "\n   ".join(references), "UT": f"WOS:{number:015}"}
    lines = "".join(f"{tag} {value}\n" for tag, value in tags.items() if value)
    return f"FN Clarivate Analytics Web of Science\nVR 1.0\n{lines}ER\n\nEF\n"


def scopus(number, references="", authors="Other O.", ids=""):
    row = (authors, ids, f"Study {number} from Scopus", 2021, "Some Journal", references, f"2-s2.0-{number}")
    return (
        "Authors,Author(s) ID,Title,Year,Source title,References,EID\n" + ",".join(f'"{cell}"' for cell in row) + "\n"
    )


def reed(number=0, **tags):
    facts = {"AU": "Reed, IS", "TI": "Polynomial codes over finite fields", "PY": "1960", "VL": "8", "BP": "300"}
    return web_of_science(
        number, **facts | {"SO": "JOURNAL OF THE SOCIETY FOR INDUSTRIAL AND APPLIED MATHEMATICS"} | tags
    )


def test_every_style_finds_the_work_in_the_graph(build):
    built = build(
        reed(DI="10.1000/reed"),
        web_of_science(1, IN_WEB_OF_SCIENCE),
        scopus(2, IN_OLD_SCOPUS),
        scopus(3, IN_NEW_SCOPUS),
    )
    assert built.values(CITED) == ["https://doi.org/10.1000/reed"] * 3
    assert built.values("?x a kg:CitedWork") == []


def test_a_work_that_is_only_cited_is_one_node_with_a_citation_for_its_label(build):
    built = build(web_of_science(1, IN_WEB_OF_SCIENCE), scopus(2, IN_OLD_SCOPUS), scopus(3, IN_NEW_SCOPUS))
    assert len(built.values(CITED)) == 3
    assert len(set(built.values(CITED))) == 1
    assert built.values("?cited a kg:CitedWork ; rdfs:label ?x") == [IN_NEW_SCOPUS]


def test_a_doi_in_one_spelling_names_the_node_of_all(build):
    built = build(web_of_science(1, IN_WEB_OF_SCIENCE + ", DOI 10.1000/reed"), scopus(2, IN_NEW_SCOPUS))
    assert built.values(CITED) == ["https://doi.org/10.1000/reed"] * 2


@pytest.mark.parametrize("changed", [{"BP": "305"}, {"VL": "9"}, {"PY": "1970"}])
def test_another_place_is_another_work(build, changed):
    built = build(reed(**changed), web_of_science(1, IN_WEB_OF_SCIENCE))
    assert built.values(f"{CITED} . ?x a kg:Publication") == []


def test_a_reference_that_fits_two_works_matches_neither(build):
    abstracts = reed(0, DI="10.1000/a"), reed(2, DI="10.1000/b", TI="Another abstract on the same page")
    built = build(*abstracts, web_of_science(1, IN_WEB_OF_SCIENCE))
    assert built.values(CITED) == built.values("?x a kg:CitedWork") != []


def test_a_references_text_stays_text_and_keeps_no_address(build):
    built = build(web_of_science(1, 'Lee A, 2018, "> . <urn:x> \\ lee@example.org'))
    (label,) = built.values("?cited a kg:CitedWork ; rdfs:label ?x")
    assert '"> . <urn:x>' in label
    assert b"lee@example.org" not in built.bytes


def test_an_accession_number_joins_records(build):
    assert len(build(web_of_science(1), web_of_science(1, TI="Citing study 1, retitled in a later export")).works) == 1


def test_scopus_ids_keep_namesakes_apart_and_spellings_together(build):
    built = build(scopus(1, "", "Wang Y.", "1"), scopus(2, "", "Wang Y.", "2"), scopus(3, "", "Wang Y.-L.", "1"))
    assert len(set(built.values("?work dcterms:creator ?x"))) == 2


def test_an_orcid_on_one_work_names_the_scopus_author_of_all(build):
    known = work(1, title="Study 1 from Scopus", publication_year=2021, doi="https://doi.org/10.1000/a")
    known["authorships"] = [authorship("Yan Wang", 1, f"https://orcid.org/{ORCID_1}")]
    first = scopus(1, "", "Wang Y.", "7").replace("References", "DOI").replace('""', '"10.1000/a"')
    built = build(known, first, scopus(2, "", "Wang Y.", "7"))
    assert built.values("?work dcterms:creator ?x") == [f"https://orcid.org/{ORCID_1}"] * 2


@pytest.fixture
def scoring(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    return import_module("citations")


@pytest.mark.parametrize(("name", "most_false", "most_missed"), [("auslei", 1, 26), ("dse", 0, 3)])
def test_real_references_are_found_without_their_dois(corpus, tmp_path, scoring, name, most_false, most_missed):
    score = scoring.references_without_dois(corpus / f"exports/wos-plain/{name}.txt", tmp_path)
    assert len(score.right) > 140
    assert len(score.false) <= most_false
    assert len(score.missed) <= most_missed


def test_one_search_in_two_databases_joins_without_dois(corpus, tmp_path, scoring):
    exports = corpus / "exports/wos-plain/dse.txt", corpus / "exports/scopus-new/dse.csv"
    score = scoring.databases_without_dois(*exports, tmp_path)
    assert len(score.right) > 127
    assert len(score.missed) <= 3
    # These are two papers to which the databases give different DOIs, and so they are rightly joined.
    assert {accession for accession, _ in score.false} <= {"wos:000398536300092", "wos:000398536300093"}


def test_a_conferences_acronym_in_capitals_and_its_pages_counted_anew_do_not_keep_a_paper_apart(build):
    paper = {"title": "Widening the shrinking pipeline of students", "author": "Mike, K. and Hazzan, O.", "year": 2021}
    names = "CHI 2021: PROCEEDINGS OF THE 2021 CHI CONFERENCE ON HUMAN FACTORS", "Conference on Human Factors"
    first = entry("a", "inproceedings", booktitle=names[0], pages="258--267", **paper)
    assert len(build(first, entry("b", "inproceedings", booktitle=names[1], pages="252--261", **paper)).works) == 1
    assert len(build(first, entry("b", "inproceedings", booktitle=names[1], pages="252--255", **paper)).works) == 2
