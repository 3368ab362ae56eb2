"""Keywords and countries are counted alike by the saved queries and the networks."""

import re

import pytest

import kg
from kg.query.saved import saved_names, saved_query
from kg.values.keyword_groups import group_keywords

KEYWORD_COLUMNS = "Author Keywords", "Index Keywords"
RECORDS = [
    (2019, "JOUR", "Scopus", ["Neural networks", "neural-network", "AIDS"], ["Bay University, Oslo, Norway"]),
    (
        2020,
        "JOUR",
        "Scopus",
        ["Neural networks", "aid"],
        ["Bay University, Oslo, Norway", "Hill University, Seoul, South Korea"],
    ),
    (2020, "CONF", "ProQuest", ["NEURAL NETWORK", "aid", "case studies"], ["Hill University, Seoul, South Korea"]),
]


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    folder = tmp_path_factory.mktemp("keywords")
    lines = []
    for number, (year, kind, database, keywords, addresses) in enumerate(RECORDS):
        lines += [
            f"TY  - {kind}",
            f"TI  - Paper {number}",
            f"PY  - {year}",
            f"DO  - 10.5555/{number}",
            "AU  - Test, Ada",
        ]
        lines += [
            f"DB  - {database}",
            *(f"KW  - {each}" for each in keywords),
            *(f"AD  - {each}" for each in addresses),
        ]
        lines += ["ER  - ", ""]
    (folder / "works.ris").write_text("\n".join(lines))
    kg.build([folder / "works.ris"], folder / "graph.ttl", jobs=1)
    return kg.open(folder / "graph.ttl")


def counts(rows, name="name"):
    return [(row[name], row["works"]) for row in rows]


def links(network):
    labels = network.nodes(data="label")
    return {(*sorted([labels[one], labels[other]]), weight) for one, other, weight in network.edges(data="weight")}


@pytest.mark.parametrize(
    "spellings",
    [
        "non-linear|Nonlinear|non linear|non\u2013linear",
        "case study|Case Studies",
        "GPU|GPUs",
        "rat|RATS",
        "Quantum dot|QUANTUM DOTS",
        "hearing aid|hearing aids",
        "virus|viruses",
        "meta-analysis|Meta analyses",
        "antibiotic|antibiotics",
        "AIDS|aids",
        "COVID-19|Covid19",
    ],
)
def test_spellings_that_are_one_keyword(spellings):
    assert len(group_keywords(dict.fromkeys(spellings.split("|"), 1))) == 1


@pytest.mark.parametrize(
    "spellings",
    ["AIDS|aid", "Aids|AID", "GPS|GP", "MEMS|MEM", "economics|economic", "news|new", "CD4-|CD4", "1-2|12", "loss|los"],
)
def test_spellings_that_are_two_keywords(spellings):
    assert len(group_keywords(dict.fromkeys(spellings.split("|"), 1))) == 2


def test_a_work_counts_once_under_the_commonest_spelling(graph):
    assert counts(graph.query("top-keywords")) == [("Neural networks", 3), ("aid", 2), ("AIDS", 1), ("case studies", 1)]
    assert counts(graph.query("top-keywords", source="SCOPUS", minYear=2020)) == [("Neural networks", 1), ("aid", 1)]


@pytest.mark.parametrize(
    ("keyword", "years"),
    [("Neural-Networks", [(2019, 1), (2020, 2)]), ("aids", [(2019, 1)]), ("case study", [(2020, 1)]), ('no "such', [])],
)
def test_a_trend_takes_any_spelling(graph, keyword, years):
    assert counts(graph.query("keyword-trend", keyword=keyword), "year") == years


def test_the_years_of_all_keywords_are_those_of_their_trends(graph):
    rows = [row for row in graph.query("keywords-per-year") if row["name"] == "Neural networks"]
    assert counts(rows, "year") == [(2020, 2), (2019, 1)]


def test_countries_have_their_usual_names(graph):
    assert counts(graph.query("countries")) == [("South Korea", 2), ("Norway", 2)]
    assert graph.validate().conforms


def test_the_networks_count_as_the_queries_do(graph):
    assert links(graph.network("keywords", min_weight=2)) == {("Neural networks", "aid", 2)}
    assert links(graph.network("keywords", type="JournalArticle", min_year=2020)) == {("Neural networks", "aid", 1)}
    assert links(graph.network("countries")) == {("Norway", "South Korea", 1)}
    assert links(graph.network("institutions")) == {("Bay University", "Hill University", 1)}
    with pytest.raises(kg.InputError, match="pass the filters"):
        graph.network("keywords", min_year=3000)


def test_coupling_weighs_shared_references(library):
    alpha, beta, gamma = "Alpha Lattices", "Beta Lattices", "Gamma Sorting"
    assert links(library.network("coupling")) == {(alpha, beta, 2), (alpha, gamma, 1), (beta, gamma, 2)}
    assert links(library.network("coupling", min_year=2020)) == {(beta, gamma, 2)}


def test_both_ends_of_a_citation_pass_the_filters(library):
    assert links(library.network("citation", min_year=2020)) == {("Beta Lattices", "Gamma Sorting", 1)}


def test_every_ranking_and_list_takes_the_filters():
    without = {name for name in saved_names() if "source" not in saved_query(name).parameters}
    assert without == {"summary", "work", "link-coverage", "related-concepts"}


@pytest.mark.parametrize(
    "text",
    [
        "TY  - JOUR\nTI  - Tides\nAU  - Roe, A.\nAU  - Li, B.\nAD  - {0}\nAD  - {1}\nDB  - Scopus\nER  - \n",
        "FN Clarivate\nVR 1.0\nPT J\nAU Roe, A\n   Li, B\nTI Tides\nC1 {0}.\n   {1}.\nUT WOS:000000000000001\nER\nEF\n",
        "@article{{a, title={{Tides}}, author={{Roe, A. and Li, B.}}, affiliations={{{0}; {1}}}, source={{Scopus}}}}",
    ],
)
def test_an_address_that_is_tied_to_no_author_still_gives_its_country(tmp_path, text):
    path = tmp_path / {"T": "works.ris", "F": "works.txt", "@": "works.bib"}[text[0]]
    path.write_text(text.format("Bay Univ, Oslo, Norway", "Hill Univ, Lima, Peru"))
    kg.build([path], tmp_path / "graph.ttl", jobs=1)
    graph = kg.open(tmp_path / "graph.ttl")
    assert [tuple(row.values()) for row in graph.query("country-collaborations")] == [("Norway", "Peru", 1, "NO", "PE")]
    assert links(graph.network("countries")) == {("Norway", "Peru", 1)}


def test_counts_on_a_scopus_file_equal_those_of_its_columns(corpus, tmp_path):
    import pandas

    path = corpus / "exports/scopus-new/agri.csv"
    table = pandas.read_csv(path, dtype=str)
    # This export appends each work's index keywords to its authors' own.
    both = table[list(KEYWORD_COLUMNS)].fillna("").map(str.lower).itertuples(index=False)
    table[KEYWORD_COLUMNS[0]] = [own.removesuffix(added).removesuffix("; ") or None for own, added in both]
    kg.build([path], tmp_path / "graph.ttl", jobs=1)
    graph = kg.open(tmp_path / "graph.ttl")

    def items(column):
        # One keyword has a narrow space, which a build makes an ordinary one.
        return table[column].str.replace("\u202f", " ").str.split(";").explode().dropna().str.strip()

    def works_with(values):
        return values.index.to_series().groupby(values.to_numpy()).nunique().to_dict()

    renamed = {
        "Viet Nam": "Vietnam",
        "Turkey": "Türkiye",
        "Czech Republic": "Czechia",
        "Cote d'Ivoire": "Côte d'Ivoire",
    }
    countries = items("Affiliations").str.split(", ").str[-1].replace(renamed)
    assert dict(counts(graph.query("countries", limit=1000))) == works_with(countries)

    spellings = graph.query("SELECT ?spelling ?name { ?keyword kg:spelling ?spelling ; kg:usualSpelling ?name }")
    names = {row["spelling"].lower(): row["name"] for row in spellings}
    own, added = (items(column).str.lower().map(lambda each: names.get(each, each)) for column in KEYWORD_COLUMNS)
    rows = list(graph.query("top-keywords", limit=100_000))
    for column, expected in ("works", pandas.concat([own, added])), ("fromAuthors", own), ("fromDatabases", added):
        assert {row["name"]: row[column] for row in rows if row[column]} == works_with(expected)
    # Each merge is one of case, hyphens, spaces or a plural's ending.
    for spelling, name in names.items():
        stems = {re.sub(r"[-\s]|[eisy]+$", "", each) for each in (spelling, name.lower())}
        assert len(stems) == 1, (spelling, name)
