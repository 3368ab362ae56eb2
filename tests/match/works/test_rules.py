"""Each rule for works, with a pair of records that it decides."""

import pytest
from msgspec.structs import replace

from kg.match.summary import SEPARATOR, summarize
from kg.match.works.comparison import Comparison
from kg.match.works.rules import RULES, deciding_rule
from kg.model.records import Kind, Record

TITLE = "Sorting distributive lattices in linear time and constant space"
PAPER = replace(
    summarize(Record(Kind.JOURNAL_ARTICLE, TITLE, "bibtex", date="2020"), "id", "", "urn:", ["ada test", "bob sample"]),
    venue="Journal of Lattice Tests",
)
PAGES = {"volume": "7", "first_page": "120", "last_page": "131"}
CHAPTER, TALK = {"kind": Kind.CHAPTER}, {"kind": Kind.CONFERENCE_PAPER, "venue_kind": Kind.PROCEEDINGS}
OTHER_TITLE, FEW_AUTHORS = {"title": "Birds of the northern coast"}, {"authors": "ada test|wei mock"}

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
    "same-doi": ({"doi": "10.1000/a"}, {"doi": "10.1000/a", "year": "2010"}),
    "unlike-titles": ({}, OTHER_TITLE),
    "no-shared-author": ({}, {"authors": "wei mock"}),
    "preprint-and-published": ({}, {"kind": Kind.PREPRINT}),
    "preprint-and-other": ({}, {"kind": Kind.PREPRINT, "title": f"{TITLE}: a method"}),
    "different-dois": ({"doi": "10.1000/a"}, {"doi": "10.1000/b"}),
    "different-dblp-records": ({"dblp": "a"}, {"dblp": "b"}),
    "generic-title": ({"title": "Editorial", "authors": "ada test"}, {"title": "Editorial"}),
    "different-titles": ({}, OTHER_TITLE),
    "different-meetings": (TALK | {"venue": "ICML"}, TALK | {"venue": "SOSP"}),
    "different-years": ({}, {"year": "2021"}),
    "updated-review": (
        {"first_page": "CD001234", "issue": "3"},
        {"first_page": "CD001234", "issue": "5", "year": "2021"},
    ),
    "abstract-and-article": (PAGES | {"issue": "2"}, {"volume": "7", "issue": "Suppl 1"}),
    "one-field-at-odds": ({"volume": "7"}, {"volume": "7", "year": "2021"}),
    "sparse-twins": ({"authors": "", "venue": ""}, {"authors": "", "venue": ""}),
    "left-over": ({}, {"title": TITLE.replace("linear", "optimal"), "venue": "J Lattice Tests"}),
    "different-volumes": ({"volume": "I"}, {"volume": "2"}),
    "different-editions": ({"edition": "First"}, {"edition": "2nd"}),
    "different-ids": ({"identifiers": f"pmid:1{SEPARATOR}mag:3"}, {"identifiers": "pmid:2"}),
    "different-numbers": ({"number": "TR-1"}, {"number": "TR-2"}),
    "different-corporate-authors": (
        {"authors": "", "corporate_author": "WHO"},
        {"authors": "", "corporate_author": "FAO"},
    ),
    "different-degrees": ({"kind": Kind.MASTERS_THESIS}, {"kind": Kind.DOCTORAL_THESIS}),
    "different-pages": (PAGES, {"first_page": "300"}),
    "different-issues": ({"issue": "1"}, {"issue": "2"}),
    "different-kinds": ({}, {"kind": Kind.THESIS, "venue": ""}),
    "different-venues": ({}, {"venue": "Annals of Something Else"}),
    "different-designations": ({"title": f"{TITLE} for hepatitis"}, {"title": f"{TITLE} for hepatitis A"}),
    "page-and-authors": (PAGES, PAGES | {"year": "2021"}),
    "page-and-title": (PAGES, PAGES | FEW_AUTHORS),
    "title-authors-year": ({}, {}),
    "page-without-more": (PAGES, {"first_page": "120", "venue": ""} | FEW_AUTHORS),
    "extended-title": ({}, {"title": f"{TITLE}: a method"}),
    "extended-title-no-authors": ({}, {"title": f"{TITLE}: a method", "authors": ""}),
    "long-title": ({}, FEW_AUTHORS),
    "title-or-authors": ({}, {"title": TITLE.replace("linear", "optimal")}),
}


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.name)
def test_the_rule_decides_its_case_either_way_round(rule):
    one, other = (replace(PAPER, **changes) for changes in CASES[rule.name])
    for occasion in rule.occasions:
        assert deciding_rule(Comparison(one, other), occasion).name == rule.name
        assert deciding_rule(Comparison(other, one), occasion).name == rule.name


def test_every_case_has_one_rule():
    assert sorted(CASES) == sorted(rule.name for rule in RULES)
