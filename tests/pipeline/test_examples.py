import gzip
import shutil
import subprocess
from collections import Counter

import pyoxigraph as ox
import pytest
import rdflib
from samples import ROOT

import kg
from kg.model.namespaces import PREFIXES
from kg.read.formats import FORMATS


def test_publications(examples):
    assert Counter(examples.kinds) == {"ConferencePaper": 960, "ConferenceProceedings": 44}
    assert len(examples.values('?x dcterms:title ?t FILTER(STRSTARTS(?t, "Gunrock:"))')) == 2
    # The page stops at 1,000 entries, before the record of the 2010 proceedings.
    papers = '?w a fabio:ConferencePaper ; prov:wasDerivedFrom/kg:format "bibtex"'
    assert len(examples.values(f"{papers} ; dcterms:isPartOf ?x")) == 956
    venues = examples.values(f"{papers} ; dcterms:isPartOf ?x MINUS {{ ?x a kg:Publication }}")
    assert (len(venues), len(set(venues))) == (35, 1)
    assert {"René van Oostrum", "Christoph Keßler"} <= set(examples.values("?p foaf:name ?x"))
    assert examples.problems == []


def test_top_author(examples, command):
    assert command("query", "top-authors", "-g", examples.path).stdout.splitlines()[1].startswith("Torsten Hoefler,16")


def test_concepts_and_abstract(examples):
    paper = '?w dcterms:title ?t FILTER(STRSTARTS(?t, "CuPP"))'
    assert f"{PREFIXES['wd']}Q477690" in examples.values(f"{paper} ?w dcterms:subject ?x")
    assert examples.values(f"{paper} ?w dcterms:abstract ?x")[0].startswith("This paper reports on CuPP, our newly")
    assert "Paleontology" not in examples.values("?c rdfs:label ?x")


def test_three_parsers_count_the_same_triples(examples, require):
    assert len(rdflib.Graph().parse(examples.path)) == examples.report.triples
    rapper = require(shutil.which("rapper"), "rapper")
    counted = subprocess.run([rapper, "-c", "-i", "turtle", examples.path], capture_output=True, text=True, check=True)
    assert f"returned {examples.report.triples} triples" in counted.stderr


@pytest.mark.parametrize("name", ["graph.nt", "graph.nt.gz", "graph.ttl.gz"])
def test_other_outputs_hold_the_same_triples(examples, tmp_path, name):
    kg.build(ROOT / "examples", tmp_path / name)
    data = (gzip.decompress if name.endswith(".gz") else bytes)((tmp_path / name).read_bytes())
    triples = ox.parse(data, ox.RdfFormat.N_TRIPLES if ".nt" in name else ox.RdfFormat.TURTLE)
    assert list(triples) == list(ox.parse(examples.bytes, ox.RdfFormat.TURTLE))
    assert (tmp_path / "graph.report.json").exists()


def test_order_jobs_chunks_and_copies_change_no_byte(examples, build, monkeypatch):
    files = sorted(path for path in (ROOT / "examples").rglob("*.*") if path.suffix != ".md")
    monkeypatch.setitem(FORMATS, "bibtex", FORMATS["bibtex"]._replace(chunk_bytes=100_000))
    assert build(*reversed(files), *(path.read_bytes() for path in files), jobs=2).bytes == examples.bytes


def test_our_terms_are_declared_with_label_and_comment():
    ontology = rdflib.Graph().parse(ROOT / "ontology" / "bibkg.ttl")
    declared = {str(term) for term in ontology.subjects(rdflib.RDFS.label) if ontology.value(term, rdflib.RDFS.comment)}
    sources = "".join(path.read_text() for path in [*ROOT.glob("kg/map/*.py"), ROOT / "kg/model/records.py"])
    used = {PREFIXES["kg"] + name.partition('"')[0] for name in sources.split('"kg:')[1:]}
    assert used == {term for term in declared if "#" in term}
