import csv
import json
import shutil
import subprocess
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

import kg
from kg.export.works import works_text
from kg.model.namespaces import PREFIXES
from kg.values.tex_escapes import escaped, unescaped

SUFFIXES = [".ris", ".bib", ".json", ".csv", ".xlsx"]
TITLE = r"=1+1 & 50% of $5 or $6 in C# a_b ~x ^y }lone {0,1} --flag \ DNA"
ITEMS = [
    {
        "id": "a",
        "type": "article-journal",
        "title": TITLE,
        "author": [
            {"family": "Zoë", "given": "Łucja"},
            {"family": "García López", "given": "Ana"},
            {"literal": "Tide and Wave Group"},
            {"family": "King", "given": "Martin", "suffix": "Jr."},
            *({"family": f"Marsh{letter}", "given": "Ida"} for letter in "zyxwvuts"),
        ],
        "issued": {"date-parts": [[2021, 3]]},
        "container-title": "Tides & Waves",
        "volume": "3",
        "page": "4-9",
        "DOI": "10.1000/a_b",
        "PMID": "123456",
        "abstract": "@SUM(A1) rises.",
        "keyword": "1,3-butadiene; tides",
        "source": "Scopus",
    },
    {"id": "b", "type": "article-journal", "title": TITLE, "DOI": "10.1000/a_b", "source": "PubMed"},
    {
        "id": "c",
        "type": "chapter",
        "title": "Slate",
        "author": [{"family": "Quay", "given": "Bo"}, {"literal": "et al."}],
        "editor": [{"family": "Dock", "given": "Al"}],
        "container-title": "Stones",
        "issued": {"date-parts": [[1999]]},
    },
]
FACTS = """SELECT ?title ?year ?doi ?pmid ?abstract ?venue ?page ?more {
  ?work a kg:Publication ; dcterms:title ?title
  OPTIONAL { ?work kg:year ?year } OPTIONAL { ?work prism:doi ?doi } OPTIONAL { ?work fabio:hasPubMedId ?pmid }
  OPTIONAL { ?work dcterms:abstract ?abstract } OPTIONAL { ?work dcterms:isPartOf/dcterms:title ?venue }
  OPTIONAL { ?work prism:endingPage ?page } OPTIONAL { ?work kg:authorsIncomplete ?more } }"""
PEOPLE = """SELECT ?title ?role ?index ?name ?family {
  ?work dcterms:title ?title ; pro:isDocumentContextFor ?seat .
  ?seat pro:withRole ?role ; co:index ?index ; pro:isHeldBy ?holder . ?holder foaf:name|skos:prefLabel ?name
  OPTIONAL { ?holder foaf:familyName ?family } }"""
KEYWORDS = "SELECT ?title ?keyword { ?work dcterms:title ?title ; prism:keyword ?keyword }"


def rows(graph, query):
    return sorted(graph.run(query).tsv.splitlines()[1:])


def built(source, folder):
    kg.build([source], folder / "graph.ttl")
    return kg.open(folder / "graph.ttl")


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    folder = tmp_path_factory.mktemp("works")
    (folder / "items.json").write_text(json.dumps(ITEMS))
    return built(folder / "items.json", folder)


@pytest.fixture
def export(command, graph):
    return lambda *arguments: command("export", "works", "-g", graph.path, "-o", *arguments)


def table(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()))


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_an_export_builds_into_the_same_works(export, graph, tmp_path, suffix):
    assert export(f"works{suffix}").stdout == f"works{suffix}: 2 works\n"
    again = built(tmp_path / f"works{suffix}", tmp_path / "again")
    for query, count in (FACTS, 2), (PEOPLE, 14), (KEYWORDS, 2):
        assert rows(again, query) == rows(graph, query)
        assert len(rows(graph, query)) == count


@settings(max_examples=300)
@given(st.text("ab{}$&%#_~^-'`\\ é", min_size=1).map(lambda text: " ".join(text.split())))
def test_escaped_text_is_read_as_it_was(text):
    assert unescaped(escaped(text)) == text


@pytest.mark.parametrize(("suffix", "syntax"), [(".bib", "bibtex"), (".bib", "biblatex"), (".json", "csljson")])
def test_pandoc_reads_it(export, require, suffix, syntax):
    pandoc = require(shutil.which("pandoc"), "pandoc")
    export(f"works{suffix}")
    read = subprocess.run([pandoc, "-f", syntax, "-t", "csljson", f"works{suffix}"], capture_output=True, check=True)
    article, chapter = json.loads(read.stdout)
    assert (article["title"], article["DOI"], chapter["container-title"]) == (TITLE, "10.1000/a_b", "Stones")
    assert article["author"][:3] == ITEMS[0]["author"][:3]


def test_rispy_reads_it(export, tmp_path):
    rispy = pytest.importorskip("rispy")
    export("works.ris")
    article, _ = rispy.loads((tmp_path / "works.ris").read_text(encoding="utf-8"))
    assert (article["title"], article["notes"]) == (TITLE, ["PMID: 123456", "Sources: PubMed; Scopus"])
    assert article["authors"][:4] == ["Zoë, Łucja", "García López, Ana", "Tide and Wave Group,", "King, Martin, Jr."]


def test_formulas_stay_text(export, tmp_path):
    export("works.csv")
    export("works.xlsx")
    assert (tmp_path / "works.csv").read_bytes().startswith(b"\xef\xbb\xbfTitle,")
    row = table(tmp_path / "works.csv")[0]
    assert (row["Title"], row["Abstract"], row["Sources"]) == (f"'{TITLE}", "'@SUM(A1) rises.", "PubMed; Scopus")
    assert b"<f>" not in zipfile.ZipFile(tmp_path / "works.xlsx").read("xl/worksheets/sheet1.xml")
    assert (
        CalamineWorkbook.from_path(tmp_path / "works.xlsx")
        .get_sheet_by_index(0, load_merged_cells=False)
        .to_python()[1][0]
        == TITLE
    )


def test_a_cell_that_excel_cannot_hold_is_cut_and_said_to_be(tmp_path):
    (tmp_path / "long.json").write_text(json.dumps([ITEMS[0] | {"abstract": "Tides rise. " * 3000}]))
    exported = built(tmp_path / "long.json", tmp_path).export_works(tmp_path / "works.xlsx")
    assert exported.notes == ["Cells cut to Excel's 32,767 characters: 1. A .csv file holds them whole."]


@pytest.mark.parametrize(
    ("arguments", "years"),
    [
        (["--max-year", "2000"], ["1999"]),
        (["--source", "pubmed"], ["2021"]),
        (["--type", "book chapter"], ["1999"]),
        (["--query", "SELECT ?year ?work { ?work kg:year ?year } ORDER BY ?year"], ["1999", "2021"]),
        (["--query", "SELECT * { ?work ?p ?o }", "--min-year", "2000"], ["2021"]),
        (["--query", "author-works", "author=Bo Quay"], ["1999"]),
    ],
)
def test_filters_and_queries_choose_the_works(export, tmp_path, arguments, years):
    assert export("works.csv", *arguments).exit_code == 0
    assert [row["Year"] for row in table(tmp_path / "works.csv")] == years


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["works.doc"], "must end in .ris"),
        (["works.ris", "--min-year", "2500"], "No work passes"),
        (["works.ris", "--query", "top-authors"], "no work of this graph"),
        (["works.ris", "limit=3"], "need a query"),
        (["works.ris", "--max-nodes", "1"], "goes with a network"),
    ],
)
def test_a_refusal_gives_its_reason_and_writes_nothing(export, tmp_path, arguments, reason):
    result = export(*arguments)
    assert (result.exit_code, reason in result.stderr, list(tmp_path.iterdir())) == (2, True, [])


def test_the_whole_graph_takes_no_option_of_a_network(command):
    result = command("export", "graph", "-o", "all.nt", "--max-nodes", "1")
    assert result.exit_code == 2 and "--max-nodes goes with a network, not with `kg export graph`" in result.stderr


def test_a_network_takes_the_filters(command, graph):
    result = command("export", "coauthorship", "-g", graph.path, "-o", "net.gexf", "--min-year", "2000")
    assert result.stdout == "net.gexf: 12 nodes and 66 links\n"


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_only_an_earlier_export_that_is_no_input_is_replaced(export, tmp_path, suffix):
    (path := tmp_path / f"works{suffix}").write_text("Mine")
    assert "not written by bibkg" in export(path).stderr
    assert path.read_text() == "Mine"
    assert (export(path, "--force").exit_code, export(path).exit_code) == (0, 0)
    built(path, tmp_path)
    assert "is an input" in export(path).stderr


def test_text_is_given_for_the_named_works_alone(graph):
    iris = ["https://doi.org/10.1000/a_b", "urn:nothing", "not> an IRI", "https://doi.org/10.1000/a_b"]
    assert [item["id"] for item in json.loads(works_text(graph.run, iris, "json"))] == ["zoe2021lone"]


def test_an_address_gives_a_work_no_doi_that_the_graph_does_not(tmp_path):
    address = "https://doi.org/10.1000/other"
    (tmp_path / "g.ttl").write_text(
        f"""<urn:a> a <{PREFIXES["kg"]}Publication> ; <{PREFIXES["dcterms"]}title> "Slate\\n\\"tiles\\""@en ;
        <{PREFIXES["fabio"]}hasURL> "{address}", "https://example.org/a" ."""
    )
    text = works_text(kg.open(tmp_path / "g.ttl").run, ["urn:a"], "ris")
    assert text.split("\r\n")[4:6] == ['TI  - Slate "tiles"', "UR  - https://example.org/a"]
    assert address not in text


def test_keys_are_kept_and_never_clash(tmp_path):
    entry = "@book{%s, title={Slate}, author={Quay, Bo}, year=1999, doi={10.1000/%s}}\n"
    (tmp_path / "in.bib").write_text(entry % ("Quay1999slate", "a") + entry % ("quay1999slate", "b"))
    built(tmp_path / "in.bib", tmp_path).export_works(tmp_path / "works.json")
    keys = [item["id"] for item in json.loads((tmp_path / "works.json").read_bytes())]
    assert keys == ["Quay1999slate", "quay1999slate-2"]
