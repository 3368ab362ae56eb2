"""Each rule for a shared identifier, and each reason for two works, with a pair of records that it decides."""

import pytest
from msgspec.structs import replace

from kg.match.summary import SEPARATOR, summarize
from kg.match.works.comparison import Comparison
from kg.match.works.identifiers import RULES, deciding_rule
from kg.match.works.two_works import why_two_works
from kg.model.records import Kind, Record

TITLE = "Sorting distributive lattices in linear time and constant space"
PAPER = replace(
    summarize(Record(Kind.JOURNAL_ARTICLE, TITLE, "bibtex", date="2020"), "id", "", "urn:", ["ada test", "bob sample"]),
    venue="Journal of Lattice Tests",
)
PAGES = {"volume": "7", "first_page": "120", "last_page": "131"}
CHAPTER, TALK = {"kind": Kind.CHAPTER}, {"kind": Kind.CONFERENCE_PAPER, "venue_kind": Kind.PROCEEDINGS}
OTHER_TITLE = {"title": "Birds of the northern coast"}

# By the rule's name: how each of the two records differs from PAPER
CASES = {
    "apart-in-one-export": ({"export": "1", "earlier_iri": "urn:a"}, {"export": "1", "earlier_iri": "urn:b"}),
    "same-source-record": ({"aliases": "W1"}, {"aliases": "W1"} | OTHER_TITLE),
    "chapters-of-one-title": (CHAPTER | PAGES, CHAPTER | {"first_page": "9", "authors": "wei mock"}),
    "id-against-the-rest": ({}, {"authors": "wei mock", "year": "2001"}),
    "abstracts-of-one-supplement": (PAGES, {"first_page": "S9", "title": TITLE.replace("linear", "optimal")}),
    "id-and-title": ({}, {"title": TITLE.upper()}),
    "id-alone": ({}, {"title": ""}),
    "renumbered-paper": (TALK | PAGES, TALK | {"first_page": "1", "title": f"Poster: {TITLE}"}),
    "parts-of-one-book": (CHAPTER, {"kind": Kind.BOOK, "title": f"{TITLE}: essays"}),
    "numbered-parts": ({"title": f"{TITLE} I"}, {"title": f"{TITLE} II"}),
    "id-and-similar-title": ({}, {"title": TITLE.replace("linear", "optimal")}),
    "id-and-shortened-title": ({}, {"title": "Sorting distributive lattices"}),
    "id-and-first-author": (PAGES, PAGES | OTHER_TITLE),
    "id-on-other-title": ({}, OTHER_TITLE),
}
# By a part of the reason
TWO_WORKS = {
    "lists them apart": CASES["apart-in-one-export"],
    "different DOIs": ({"doi": "10.1000/a"}, {"doi": "10.1000/b"}),
    "different dblp records": ({"dblp": "a"}, {"dblp": "b"}),
    "different PubMed ids": ({"identifiers": f"pmid:1{SEPARATOR}mag:3"}, {"identifiers": "pmid:2"}),
    "different arXiv ids": ({"arxiv": "2001.00001"}, {"arxiv": "2001.00002"}),
    "one database": ({"identifiers": "accession:wos:1"}, {"identifiers": "accession:wos:2"}),
    "erratum": ({}, {"title": f"Erratum: {TITLE}"}),
    "letter, number or code": ({"title": f"{TITLE} for hepatitis"}, {"title": f"{TITLE} for hepatitis A"}),
    "editions": ({"edition": "First"}, {"edition": "2nd"}),
    "report": ({"kind": Kind.REPORT, "number": "TR-1"}, {"kind": Kind.REPORT, "number": "TR-2"}),
    "degrees": ({"kind": Kind.MASTERS_THESIS}, {"kind": Kind.DOCTORAL_THESIS}),
    "supplement": (PAGES | {"issue": "2"}, {"volume": "7", "issue": "Suppl 1"}),
}


def both_ways(case):
    one, other = (replace(PAPER, **changes) for changes in case)
    return Comparison(one, other), Comparison(other, one)


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.name)
def test_the_rule_decides_its_case_either_way_round(rule):
    assert [deciding_rule(pair).name for pair in both_ways(CASES[rule.name])] == [rule.name] * 2


def test_every_case_has_one_rule():
    assert sorted(CASES) == sorted(rule.name for rule in RULES)


@pytest.mark.parametrize("reason", TWO_WORKS)
def test_what_makes_two_works(reason):
    assert all(reason in why_two_works(pair) for pair in both_ways(TWO_WORKS[reason]))


@pytest.mark.parametrize(
    "case",
    [
        ({"identifiers": "accession:wos:1"}, {"identifiers": "accession:scopus:2"}),
        (PAGES | {"identifiers": "accession:central:1"}, PAGES | {"identifiers": "accession:central:2"}),
    ],
)
def test_accession_numbers_part_only_one_databases_records_on_other_pages(case):
    assert not any(map(why_two_works, both_ways(case)))
