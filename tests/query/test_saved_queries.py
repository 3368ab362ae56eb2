from itertools import combinations
from pathlib import Path
from unittest.mock import ANY as MINTED

import pytest
from pyoxigraph import Store

from kg.model.namespaces import PREFIXES
from kg.query.answer import answer
from kg.query.results import Result
from kg.query.saved import Query, saved_names, saved_query

ALPHA, BETA, GAMMA, DEMO, EPSILON, UNDATED = (
    f"https://doi.org/10.5555/{name}" for name in ["alpha", "beta", "gamma", "demo", "epsilon", "undated"]
)
ZETA = "https://dblp.org/rec/conf/demo/Zeta21"
ADA = "https://orcid.org/0000-0002-1825-0097"
BOB, RENE, WEI, OTHER_WEI = (f"https://openalex.org/A{number}" for number in [2, 3, 4, 5])
UNTITLED, W90, W91 = (f"https://openalex.org/W{number}" for number in [4, 90, 91])
TESTS, TRIALS, ORDER, ALGORITHMS, FUND, TRUST = (f"https://openalex.org/{kind}{n}" for kind in "STF" for n in [1, 2])
NORTH, SOUTH, EAST = (f"https://ror.org/{name}" for name in ["00aaaaa11", "00bbbbb22", "00ccccc33"])
LATTICE, SORTING = (f"http://www.wikidata.org/entity/{name}" for name in ["Q101", "Q102"])
DOIS = {iri: iri.removeprefix("https://doi.org/") for iri in [ALPHA, BETA, GAMMA, DEMO, EPSILON, UNDATED]}
LISTS_OF_WORKS = {name for name in saved_names() if name.endswith(("-works", "-cited", "references"))} - {
    "top-references"
}
LISTS_OF_WORKS |= {"search", "cited-by", "retractions"}

QUERIES = Path(__file__).parents[2] / "queries"
FILES = {path.relative_to(QUERIES).with_suffix("").as_posix(): path for path in QUERIES.rglob("*.rq")}

CASES = [
    (
        "summary",
        {},
        [
            ("publications", 8),
            ("publications with a DOI", 6),
            ("people", 8),
            ("people with an ORCID", 1),
            ("venues", 3),
            ("organisations", MINTED),
            ("concepts", 2),
            ("citations", 9),
            ("distinct records", 8),
        ],
    ),
    (
        "work",
        {"work": "10.5555/alpha"},
        [
            ("title", "Alpha Lattices", ALPHA),
            ("type", PREFIXES["fabio"] + "JournalArticle", None),
            ("year", 2019, None),
            ("author", "Bob Sample", BOB),
            ("author", "Ada Example", ADA),
            ("venue", "Journal of Tests", TESTS),
            ("volume", "7", None),
            ("doi", "10.5555/alpha", None),
            ("citations", 10, None),
            ("topic", "Order Theory", ORDER),
            ("concept", "Lattice", LATTICE),
            ("concept", "Sorting", SORTING),
            ("record", "W1", None),
        ],
    ),
    ("search", {"text": "LATTICE"}, [("Alpha Lattices", 2019, ALPHA), ("Beta Lattices", 2020, BETA)]),
    ("search", {"text": "lattice", "maxYear": 2019}, [("Alpha Lattices", 2019, ALPHA)]),
    ("search", {"text": "undated"}, [("Undated Notes", None, UNDATED)]),
    ("search", {"text": "undated", "maxYear": 2030}, []),
    ("search", {"text": "journal"}, []),
    ("works-per-year", {}, [(2018, 1), (2019, 1), (2020, 2), (2021, 3)]),
    ("works-per-year", {"minYear": 2019, "maxYear": 2020}, [(2019, 1), (2020, 2)]),
    (
        "completeness",
        {"minYear": 2020},
        [
            *[("any", 5), ("database", 2), ("year", 5), ("DOI", 4), ("venue", 4), ("authors", 4)],
            *[("all its authors", 4), ("institution", 2), ("country", 2), ("citation count", 2), ("references", 2)],
        ],
    ),
    ("work-types", {"minYear": 2020}, [("ConferencePaper", 2), ("JournalArticle", 2), ("ConferenceProceedings", 1)]),
    ("databases", {}, [("OpenAlex", 4, 4, 14)]),
    ("citations-per-year", {}, [(2018, 1, 0), (2019, 1, 10), (2020, 2, 4)]),
    ("team-sizes", {}, [(1, 3), (2, 3), (3, 1)]),
    ("author-shares", {"limit": 2}, [("Ada Example", 3, 1.333, ADA), ("Cy Dummy", 2, 1.5, MINTED)]),
    ("country-counts", {}, [(1, 1), (2, 1), (3, 1)]),
    ("country-papers", {"limit": 2}, [("Norway", 3, 1, 2, 0, 0, 0, "NO"), ("South Africa", 2, 0, 2, 0, 0, 0, "ZA")]),
    (
        "top-references",
        {"limit": 2},
        [(None, None, None, None, 3, W90), ("Alpha Lattices", None, "Bob Sample", 2019, 2, ALPHA)],
    ),
    ("cited-authors", {"limit": 2}, [("Bob Sample", 2, BOB), ("Ada Example", 1, ADA)]),
    ("cited-sources", {}, [("Journal of Tests", 4, 2)]),
    ("references-per-year", {}, [(None, 5), (2018, 1), (2019, 2), (2020, 1)]),
    ("reference-counts", {}, [(2, 1), (3, 1), (4, 1)]),
    ("concepts-per-year", {"limit": 2}, [("Lattice", 2020, 2, LATTICE), ("Lattice", 2019, 1, LATTICE)]),
    ("top-authors", {"limit": 3}, [("Ada Example", 3, ADA), ("Bob Sample", 2, BOB), ("Cy Dummy", 2, MINTED)]),
    ("top-authors", {"minYear": 2021}, [("Cy Dummy", 2, MINTED), ("Di Fake", 1, MINTED)]),
    (
        "author-works",
        {"author": "Ada Example"},
        [
            (2020, "Beta Lattices", "Journal of Tests", BETA),
            (2020, "Gamma Sorting", "Journal of Trials", GAMMA),
            (2019, "Alpha Lattices", "Journal of Tests", ALPHA),
        ],
    ),
    ("author-works", {"author": "A5"}, [(2018, None, "Journal of Tests", UNTITLED)]),
    ("author-works", {"author": "The Placeholder Consortium"}, [(None, "Undated Notes", None, UNDATED)]),
    ("coauthors", {"author": ADA}, [("Bob Sample", 2, BOB), ("René Keßler", 1, RENE), ("Wei Mock", 1, WEI)]),
    ("coauthors", {"author": ADA, "maxAuthors": 2}, [("Bob Sample", 1, BOB), ("Wei Mock", 1, WEI)]),
    (
        "venues",
        {},
        [("Journal of Tests", 3, TESTS), ("Proceedings of Demo 2021", 2, DEMO), ("Journal of Trials", 1, TRIALS)],
    ),
    (
        "venue-works",
        {"venue": "1234-5679"},
        [(2020, "Beta Lattices", BETA), (2019, "Alpha Lattices", ALPHA), (2018, None, UNTITLED)],
    ),
    ("venue-works", {"venue": "10.5555/demo"}, [(2021, "Epsilon Trees", EPSILON), (2021, "Zeta Trees", ZETA)]),
    (
        "venue-works",
        {"venue": "demo"},
        [(2021, "Epsilon Trees", EPSILON), (2021, "Proceedings of Demo 2021", DEMO), (2021, "Zeta Trees", ZETA)],
    ),
    (
        "curation",
        {"limit": 2},
        [
            ("DOI", "Zeta Trees", 2021, None, ZETA),
            ("DOI", None, 2018, None, UNTITLED),
            ("ORCID", "Bob Sample", None, 2, BOB),
            ("ORCID", "Cy Dummy", None, 2, MINTED),
        ],
    ),
    ("most-cited", {"limit": 2}, [("Alpha Lattices", 2019, 10, 2, ALPHA), ("Beta Lattices", 2020, 3, 1, BETA)]),
    ("most-cited", {"minYear": 2020}, [("Beta Lattices", 2020, 3, 1, BETA), ("Gamma Sorting", 2020, 1, 0, GAMMA)]),
    ("references", {"work": BETA}, [(2019, "Alpha Lattices", ALPHA), (None, None, W90), (None, None, W91)]),
    ("cited-by", {"work": "W1"}, [(2020, "Beta Lattices", BETA), (2020, "Gamma Sorting", GAMMA)]),
    ("cited-by", {"work": "W91"}, [(2020, "Beta Lattices", BETA), (2019, "Alpha Lattices", ALPHA)]),
    ("co-cited", {"work": ALPHA}, [(None, 2, W90), ("Beta Lattices", 1, BETA), (None, 1, UNTITLED), (None, 1, W91)]),
    ("coupled-works", {"work": ALPHA}, [("Beta Lattices", 2, BETA), ("Gamma Sorting", 1, GAMMA)]),
    (
        "author-impact",
        {},
        [
            ("Ada Example", 3, 14, 2, ADA),
            ("Bob Sample", 2, 13, 2, BOB),
            ("René Keßler", 1, 3, 1, RENE),
            ("Wei Mock", 1, 1, 1, WEI),
            ("Wei Mock", 1, 0, 0, OTHER_WEI),
        ],
    ),
    ("author-impact", {"author": "Bob Sample"}, [("Bob Sample", 2, 13, 2, BOB)]),
    ("missing-references", {}, [(W90, 3, None), (W91, 2, None)]),
    ("top-topics", {}, [("Order Theory", 3, "Algebra", ORDER), ("Algorithms", 1, "Computing", ALGORITHMS)]),
    ("topic-trend", {"topic": "Algorithms"}, [(2020, 1)]),
    ("topic-trend", {"topic": "Mathematics"}, [(2019, 1), (2020, 2)]),
    ("top-concepts", {}, [("Lattice", 3, 3, 0, LATTICE), ("Sorting", 2, 2, 0, SORTING)]),
    ("top-concepts", {"minYear": 2020}, [("Lattice", 2, 2, 0, LATTICE), ("Sorting", 1, 1, 0, SORTING)]),
    (
        "concept-works",
        {"concept": "Sorting"},
        [(2020, "Gamma Sorting", "tagged", GAMMA), (2019, "Alpha Lattices", "tagged", ALPHA)],
    ),
    ("concept-rollup", {}, [("Lattice", 3, LATTICE), ("Sorting", 2, SORTING)]),
    ("concept-cooccurrence", {"concept": "Q101"}, [("Sorting", 2, 2, 0, SORTING)]),
    (
        "institutions",
        {},
        [("North Institute", 3, "NO", NORTH), ("South Institute", 2, "ZA", SOUTH), ("East Institute", 1, "JP", EAST)],
    ),
    (
        "collaborations",
        {},
        [
            ("North Institute", "South Institute", 2, NORTH, SOUTH),
            ("North Institute", "East Institute", 1, NORTH, EAST),
            ("South Institute", "East Institute", 1, SOUTH, EAST),
        ],
    ),
    ("collaborations", {"maxInstitutions": 2}, [("North Institute", "South Institute", 1, NORTH, SOUTH)]),
    (
        "collaborations",
        {"institution": "00bbbbb22"},
        [
            ("South Institute", "North Institute", 2, SOUTH, NORTH),
            ("South Institute", "East Institute", 1, SOUTH, EAST),
        ],
    ),
    ("countries", {}, [("Norway", 3, "NO"), ("South Africa", 2, "ZA"), ("Japan", 1, "JP")]),
    ("country-collaborations", {"limit": 1}, [("Norway", "South Africa", 2, "NO", "ZA")]),
    ("works-per-year", {"source": "openalex"}, [(2018, 1), (2019, 1), (2020, 2)]),
    ("search", {"text": "trees", "source": "OpenAlex"}, []),
    ("author-impact", {"author": ADA, "minYear": 2020}, [("Ada Example", 2, 4, 1, ADA)]),
    ("cited-by", {"work": "W91", "maxYear": 2019, "type": "fabio:JournalArticle"}, [(2019, "Alpha Lattices", ALPHA)]),
    ("funders", {}, [("Test Fund", 2, FUND), ("Trust", 1, TRUST)]),
    ("open-access", {}, [(2018, 1, 0, 0), (2019, 1, 1, 100), (2020, 2, 1, 50)]),
    ("retractions", {}, [(2018, None, 1, UNTITLED)]),
    (
        "subclass-works",
        {"concept": "Sorting", "minYear": 2020},
        [(2020, "Gamma Sorting", "Sorting", "tagged", GAMMA, SORTING)],
    ),
    (
        "link-coverage",
        {},
        [
            ("works", 8, 0),
            ("people", 8, 0),
            ("organisations", MINTED, 0),
            ("funders", 2, 0),
            ("journals", 2, 0),
            ("topics", 6, 0),
            ("concepts", 2, 0),
        ],
    ),
]
each_case = pytest.mark.parametrize(("name", "parameters", "rows"), CASES, ids=[case[0] for case in CASES])


@pytest.fixture(scope="module")
def run_on_rdflib(library):
    graph = library.to_rdflib()

    def run(sparql):
        found = graph.query(sparql)
        if found.type == "ASK":
            return found.askAnswer
        lines = [[name.n3() for name in found.vars]]
        lines += [["" if row.get(name) is None else row[name].n3() for name in found.vars] for row in found.bindings]
        return Result("".join("\t".join(line) + "\n" for line in lines).encode())

    return run


@each_case
def test_rows(library, name, parameters, rows):
    found = library.query(name, **parameters)
    if name in LISTS_OF_WORKS:
        assert found.columns[-1] == "doi"
        rows = [(*row, next((DOIS[value] for value in row if value in [*DOIS]), None)) for row in rows]
    assert [tuple(row.values()) for row in found] == rows


@each_case
def test_rdflib_gives_the_same_rows(library, run_on_rdflib, name, parameters, rows):
    assert list(answer(saved_query(name), parameters, run_on_rdflib)) == list(library.query(name, **parameters))


@pytest.mark.parametrize("name", ["top-authors", "missing-references", "collaborations", "author-impact", "most-cited"])
def test_a_limit_gives_the_first_rows(library, name):
    rows = list(library.query(name, limit=100))
    for limit in range(len(rows) + 2):
        assert list(library.query(name, limit=limit)) == rows[:limit]


@pytest.mark.parametrize("name", sorted(FILES.keys() - {"related-concepts"}))
def test_no_query_needs_the_second_store(library, name):
    query = Query(FILES[name].read_text(encoding="utf-8"))
    examples = {"iri": f"<{ALPHA}>", "literal": '"text"', "integer": "7"}
    terms = {key: examples[parameter.type] for key, parameter in query.parameters.items()}
    optional = [key for key in terms if f"?__{key}" in query.text or key in ("minYear", "type", "source")]
    for count in range(len(optional) + 1):
        for left_out in combinations(optional, count):
            assert library.run(query.filled({key: terms[key] for key in terms.keys() - left_out})).notes == []


def test_the_works_of_a_concept_are_counted_by_year(library):
    rows = library.query("works-per-year", concept=LATTICE)
    assert [tuple(row.values()) for row in rows] == [(2019, 1), (2020, 2)]


def test_every_saved_query_has_a_case_with_rows():
    # The federated query needs a server, and is tested with the links to Wikidata.
    # Those about keywords are in test_keywords_and_countries.py.
    elsewhere = {"related-concepts", "top-keywords", "keyword-trend", "keywords-per-year"}
    assert sorted({name for name, _, rows in CASES if rows} | elsewhere) == saved_names()


@pytest.mark.parametrize("name", saved_names())
def test_file_is_plain_sparql_and_is_documented(name):
    query = saved_query(name)
    assert Store().query(query.text).variables
    usage = query.usage
    manual = (Path(__file__).parents[2] / "docs/queries.md").read_text(encoding="utf-8")
    assert f"| `{name}` | {query.header('summary')} | {usage and f'`{usage}` '}|" in manual


@pytest.mark.parametrize("name", [name for name in saved_names() if saved_query(name).header("needs")])
def test_a_bibtex_graph_explains_what_it_lacks(bibtex_library, name):
    required = {key: "10.5555/epsilon" for key, parameter in saved_query(name).parameters.items() if parameter.required}
    result = bibtex_library.query(name, **required)
    assert list(result) == []
    assert result.notes[-1].startswith("This graph has no ")
