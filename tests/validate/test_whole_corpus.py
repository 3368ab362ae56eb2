"""One full build of every real file, held against the shapes, a third parser, the vocabularies, and signs of leaks."""

import re
import shutil
import subprocess
import zipfile
from collections import defaultdict
from itertools import product
from pathlib import Path

import pyoxigraph as ox
import pytest
from samples import ROOT

import kg
from kg.model.namespaces import PREFIXES

JENA_LIBRARIES = """jena-* slf4j-api slf4j-simple commons-cli commons-codec commons-compress commons-csv commons-io
    commons-lang3 gson guava protobuf thrift dexx* httpclient* httpcore* jsonld* titanium* jakarta.json* jackson*"""
_SYNTAXES = {".ttl": ox.RdfFormat.TURTLE, ".nq": ox.RdfFormat.N_QUADS, ".owl": ox.RdfFormat.RDF_XML}
_LINKED_FOLDERS = "bibtex", "crossref", "csl", "medline", "openalex", "ris"
RDF_TYPE = PREFIXES["rdf"] + "type"
# These patterns share nothing with the product's.
LEAK = re.compile(
    r"[\w}]@[\w-]+\.[a-z]{2}|file:/|zotero:/|[\s\"]/(Users|home)/|\b[A-Z]:\\\\|://[^/\s]+:[^/\s]+@"
    r"|[?&;]\w*(token|api_?key|password|sessionid|signature)=|//[^/\s]*(ezproxy|libproxy|\.proxy\.|idm\.oclc|webvpn)",
    re.I,
)
AS_PUBLISHED = re.compile(r"\S+ <[^>]*(title|abstract|alternative|keyword|keywordKey|spelling)> ", re.I)


@pytest.fixture(scope="module")
def graph(corpus, tmp_path_factory):
    path = tmp_path_factory.mktemp("corpus") / "graph.ttl"
    report = kg.build([corpus / name for name in _LINKED_FOLDERS], path, full=True)
    assert report.records.rejected <= report.records.read / 1000
    return kg.open(path)


@pytest.fixture(scope="module")
def axioms(corpus):
    store = ox.Store()
    for path in [*(corpus.parent / "vocabularies").iterdir(), ROOT / "ontology/bibkg.ttl"]:
        if path.suffix in _SYNTAXES:
            quads = ox.parse(path=path, format=_SYNTAXES[path.suffix], lenient=True, rename_blank_nodes=True)
            store.extend(ox.Quad(*quad.triple) for quad in quads)
    return lambda query: [tuple(term.value for term in row) for row in store.query(query, prefixes=PREFIXES)]


@pytest.fixture(scope="module")
def kinds(corpus, axioms):
    lines = (corpus.parent / "vocabularies/terms.tsv").read_text().splitlines()
    names = {"Class": "class", "ObjectProperty": "object", "DatatypeProperty": "datatype"}
    ours = axioms("SELECT ?term ?kind { ?term a ?kind FILTER STRSTARTS(STR(?term), STR(kg:)) }")
    return {tuple(line.split("\t")[:2]) for line in lines} | {
        (term, names[kind.partition("#")[2]]) for term, kind in ours
    }


def test_it_conforms(graph):
    assert graph.validate().summary() == "The graph conforms."


def leaks(path):
    triples = ox.serialize(ox.parse(path=path), format=ox.RdfFormat.N_TRIPLES)
    assert triples.count(b"\n") > 100_000
    # On millions of lines, grep is many times as fast as Python.
    signs = r"@|\\\\|=|file:|zotero:|Users/|home/|prox|oclc|vpn"
    found = subprocess.run(["grep", "-aE", signs], input=triples, stdout=subprocess.PIPE, check=True).stdout.decode()
    suspects = (line for line in found.split("\n") if not AS_PUBLISHED.match(line))
    return [line for line in suspects if LEAK.search(re.sub(r"\b10\.\d{4,9}/\S+", "", line))]


def test_it_leaks_nothing(graph):
    assert leaks(graph.path) == []


def test_the_other_real_files_leak_nothing(corpus, tmp_path):
    kg.build([corpus / "exports", corpus / "linking"], tmp_path / "graph.ttl", full=True, link="ids")
    assert leaks(tmp_path / "graph.ttl") == []


def test_jena_parses_it_without_a_word(graph, require, tmp_path):
    core = Path("/usr/share/java/jena-core.jar")
    require(shutil.which("java") and core.exists(), "Apache Jena")
    # Debian's build looks for its Xerces messages under another name than it ships them.
    with zipfile.ZipFile(core) as jar:
        jar.extractall(tmp_path, [name for name in jar.namelist() if name.endswith(".properties")])
    jars = [jar for name in JENA_LIBRARIES.split() for jar in sorted(core.parent.glob(f"{name}.jar"))]
    classes = ":".join(map(str, [tmp_path / "org/apache/jena/ext", *jars]))
    command = ["java", "-cp", classes, "riotcmd.riot", "--validate", graph.path]
    said = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    # A few sources hold U+FFFD in their own text, and Jena remarks on it.
    assert [line for line in said.stdout.splitlines() if "U+FFFD in string" not in line] == []
    assert said.returncode == 0 or said.stdout


@pytest.mark.parametrize("name", ["built", "bibkg.ttl", "shapes.ttl"])
def test_every_term_is_declared_and_used_as_its_kind(graph, kinds, name):
    namespaces = tuple(iri for prefix, iri in PREFIXES.items() if prefix not in ("wd", "xsd"))
    uses = set()
    for _, predicate, value, _ in graph.triples() if name == "built" else ox.parse(path=ROOT / "ontology" / name):
        is_literal = isinstance(value, ox.Literal)
        uses.add((predicate.value, "datatype" if is_literal else "object"))
        # The dataset's vocabularies are namespaces, and no terms.
        if not is_literal and value.value.startswith(namespaces) and value.value not in namespaces:
            uses.add((value.value, "class" if predicate.value == RDF_TYPE else "any"))
    open_ended = {term for term, kind in kinds if kind in ("property", "annotation")}
    allowed = kinds | {(term, "any") for term, _ in kinds} | set(product(open_ended, ("datatype", "object")))
    assert {use for use in uses if use[0].startswith(namespaces)} <= allowed


def test_no_functional_property_has_a_second_value(graph, axioms):
    functional = axioms("SELECT DISTINCT ?p { ?p a owl:FunctionalProperty }")
    assert (PREFIXES["prism"] + "doi",) in functional
    doubled = "SELECT ?s {{ ?s <{}> ?o }} GROUP BY ?s HAVING (COUNT(*) > 1)"
    assert [iri for (iri,) in functional if len(graph.run(doubled.format(iri)))] == []


def test_no_node_is_in_two_disjoint_classes(graph, axioms):
    """A node's classes are those stated, those that its properties' domains and ranges imply, and all above them."""
    above = "(rdfs:subClassOf|owl:equivalentClass|^owl:equivalentClass)*"
    implied = {}
    for mark, path in (
        ("a", above),
        (">", f"rdfs:subPropertyOf*/rdfs:domain/{above}"),
        ("<", f"rdfs:subPropertyOf*/rdfs:range/{above}"),
    ):
        for term, name in axioms(f"SELECT DISTINCT ?term ?class {{ ?term a [] ; {path} ?class FILTER isIRI(?class) }}"):
            implied.setdefault(mark + term, set()).add(name)
    members = "owl:members/rdf:rest*/rdf:first"
    disjoint = axioms(
        f"SELECT ?a ?b {{ {{ ?a owl:disjointWith ?b }} UNION {{ [] {members} ?a ; {members} ?b FILTER (?a != ?b) }} }}"
    )
    assert {PREFIXES["frbr"] + "Work", PREFIXES["frbr"] + "Expression"} in map(set, disjoint)

    uses = defaultdict(set)
    for subject, predicate, value, _ in graph.triples():
        if (name := predicate.value) == RDF_TYPE:
            uses[subject].add("a" + value.value)
        else:
            uses[subject].add(">" + name)
            if isinstance(value, ox.NamedNode):
                uses[value].add("<" + name)
    for marks in set(map(frozenset, uses.values())):
        classes = set().union(*(implied.get(mark, ()) for mark in marks))
        assert [pair for pair in disjoint if classes.issuperset(pair)] == [], marks
