"""A small invented library, built by the product itself."""

import json

import pytest

import kg

NORTH, SOUTH, EAST = (
    {
        "id": f"https://openalex.org/I{number}",
        "display_name": name,
        "ror": f"https://ror.org/{ror}",
        "country_code": code,
    }
    for number, name, ror, code in [
        (1, "North Institute", "00aaaaa11", "NO"),
        (2, "South Institute", "00bbbbb22", "ZA"),
        (3, "East Institute", "00ccccc33", "JP"),
    ]
)
ADA, BOB, RENE, WEI, OTHER_WEI = (
    {"id": f"https://openalex.org/A{number}", "display_name": name, "orcid": orcid}
    for number, name, orcid in [
        (1, "Ada Example", "https://orcid.org/0000-0002-1825-0097"),
        (2, "Bob Sample", None),
        (3, "René Keßler", None),
        (4, "Wei Mock", None),
        (5, "Wei Mock", None),
    ]
)
LATTICE, SORTING = (
    {
        "id": f"https://openalex.org/C{n}",
        "wikidata": f"https://www.wikidata.org/wiki/Q{n}",
        "display_name": name,
        "score": 0.9,
    }
    for n, name in [(101, "Lattice"), (102, "Sorting")]
)
ORDER, ALGORITHMS = (
    {
        "id": f"https://openalex.org/T{number}",
        "display_name": name,
        "score": 0.9,
        "subfield": {"id": f"https://openalex.org/subfields/{number}", "display_name": subfield},
        "field": {"id": "https://openalex.org/fields/1", "display_name": "Mathematics"},
        "domain": {"id": "https://openalex.org/domains/1", "display_name": "Sciences"},
    }
    for number, name, subfield in [(1, "Order Theory", "Algebra"), (2, "Algorithms", "Computing")]
)
TESTS, TRIALS = (
    {"id": f"https://openalex.org/S{number}", "display_name": name, "type": "journal", "issn_l": issn}
    for number, name, issn in [(1, "Journal of Tests", "1234-5679"), (2, "Journal of Trials", None)]
)
FUND, TRUST = (
    {"id": f"https://openalex.org/F{n}", "display_name": name} for n, name in [(1, "Test Fund"), (2, "Trust")]
)


def work(number, doi, title, year, source, authors, references, citations, is_open, **more):
    return {
        "id": f"https://openalex.org/W{number}",
        "doi": doi and f"https://doi.org/10.5555/{doi}",
        "title": title,
        "type": "article",
        "publication_year": year,
        "primary_location": {"source": source},
        "authorships": [{"author": author, "institutions": places} for author, *places in authors],
        "referenced_works": [f"https://openalex.org/W{reference}" for reference in references],
        "cited_by_count": citations,
        "open_access": {"is_oa": is_open},
        **more,
    }


OPENALEX = [
    work(1, "alpha", "Alpha Lattices", 2019, TESTS, [(BOB, SOUTH), (ADA, NORTH)], [90, 91], 10, True)
    | {"concepts": [LATTICE, SORTING], "topics": [ORDER], "funders": [FUND], "biblio": {"volume": "7"}},
    work(
        2,
        "beta",
        "Beta Lattices",
        2020,
        TESTS,
        [(ADA, NORTH), (BOB, SOUTH), (RENE, NORTH, EAST)],
        [1, 90, 91],
        3,
        False,
    )
    | {"concepts": [LATTICE], "topics": [ORDER, ALGORITHMS], "funders": [FUND]}
    | {"awards": [{"funder_award_id": "G-1", "funder_id": FUND["id"], "funder_display_name": "Test Fund"}]},
    work(3, "gamma", "Gamma Sorting", 2020, TRIALS, [(ADA, NORTH), (WEI, NORTH)], [1, 2, 4, 90], 1, True)
    | {"concepts": [LATTICE, SORTING], "topics": [ORDER], "funders": [TRUST]}
    | {"mesh": [{"descriptor_ui": "D000001", "descriptor_name": "Sorting", "is_major_topic": True}]},
    work(4, None, None, 2018, TESTS, [(OTHER_WEI,)], [], 0, False, is_retracted=True),
]
BIBTEX = """
@proceedings{DBLP:conf/demo/2021, title = {Proceedings of Demo 2021}, year = 2021, doi = {10.5555/demo},
  editor = {Eve Editor}}
@inproceedings{DBLP:conf/demo/Epsilon21, title = {Epsilon Trees}, author = {Cy Dummy and Di Fake}, year = 2021,
  doi = {10.5555/epsilon}, crossref = {DBLP:conf/demo/2021}}
@inproceedings{DBLP:conf/demo/Zeta21, title = {Zeta Trees}, author = {Cy Dummy}, year = 2021,
  crossref = {DBLP:conf/demo/2021}}
@misc{undated, title = {Undated Notes}, author = {{The Placeholder Consortium}}, doi = {10.5555/undated}}
"""


def built(folder, inputs):
    for name, text in inputs.items():
        (folder / name).write_text(text, encoding="utf-8")
    kg.build([folder / name for name in inputs], output=folder / "graph.ttl")
    return folder / "graph.ttl"


@pytest.fixture(scope="session")
def library_path(tmp_path_factory):
    return built(tmp_path_factory.mktemp("library"), {"works.json": json.dumps(OPENALEX), "works.bib": BIBTEX})


@pytest.fixture(scope="session")
def library(library_path):
    return kg.open(library_path)


@pytest.fixture(scope="session")
def bibtex_library(tmp_path_factory):
    return kg.open(built(tmp_path_factory.mktemp("bibtex"), {"works.bib": BIBTEX}))


@pytest.fixture
def tiny_path(tmp_path):
    path = tmp_path / "tiny.ttl"
    path.write_text('<urn:x:a> <urn:x:says> "one" .\n')
    return path


@pytest.fixture
def tiny(tiny_path):
    return kg.open(tiny_path)
