"""Times SPARQL as a newcomer writes it: whole processes of bibkg and of its first release, and maplib from memory.

python benchmarks/newcomer.py GRAPH.ttl CHECKOUT_OF_THE_FIRST_RELEASE
"""

import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from maplib import Model
from measure import KG, target

from kg.model.namespaces import PREFIXES

PATIENCE = 10  # seconds; a query that takes longer counts as taking this long
_TOP = "ORDER BY DESC(?n) LIMIT 20"
_WORK = "?w a kg:Publication"
_COUNT = "(COUNT(DISTINCT ?w) AS ?n)"
_PLACE = "?w pro:isDocumentContextFor ?r . ?r pro:relatesToOrganization ?o"
QUERIES = {
    "works": f"SELECT {_COUNT} {{ {_WORK} }}",
    "per year": f"SELECT ?y {_COUNT} {{ {_WORK} ; kg:year ?y }} GROUP BY ?y ORDER BY ?y",
    "per class": f"SELECT ?c {_COUNT} {{ {_WORK} ; a ?c }} GROUP BY ?c {_TOP}",
    "top authors": f"SELECT ?x {_COUNT} {{ ?w dcterms:creator ?a . ?a foaf:name ?x }} GROUP BY ?a ?x {_TOP}",
    "most cited": f"SELECT ?t ?n {{ ?w dcterms:title ?t ; kg:citedByCount ?n }} {_TOP}",
    "cited here": f"SELECT ?t {_COUNT} {{ ?w cito:cites ?c . ?c dcterms:title ?t }} GROUP BY ?c ?t {_TOP}",
    "a name": 'SELECT ?t { ?w dcterms:title ?t ; dcterms:creator/foaf:name ?x FILTER CONTAINS(?x, "Smith") }',
    "a word": f'SELECT ?t {{ {_WORK} ; dcterms:title ?t FILTER CONTAINS(LCASE(?t), "climate") }}',
    "a pattern": 'SELECT ?w { ?w dcterms:abstract ?a FILTER REGEX(?a, "neural network", "i") }',
    "countries": f"SELECT ?c {_COUNT} {{ {_PLACE} . ?o frapo:hasCountryCode ?c }} GROUP BY ?c {_TOP}",
    "institutions": f"SELECT ?x {_COUNT} {{ {_PLACE} . ?o skos:prefLabel ?x }} GROUP BY ?x {_TOP}",
    "concepts": f"SELECT ?x {_COUNT} {{ ?w dcterms:subject ?c . ?c rdfs:label ?x }} GROUP BY ?x {_TOP}",
    "topics": f"SELECT ?x {_COUNT} {{ ?w fabio:hasSubjectTerm/skos:prefLabel ?x }} GROUP BY ?x {_TOP}",
    "fields": f"SELECT ?x {_COUNT} {{ ?w fabio:hasSubjectTerm/skos:broader+/skos:prefLabel ?x }} GROUP BY ?x {_TOP}",
    "keywords": f"SELECT ?k {_COUNT} {{ ?w prism:keyword ?k }} GROUP BY ?k {_TOP}",
    "journals": f"SELECT ?x {_COUNT} {{ ?w dcterms:isPartOf ?v . ?v dcterms:title ?x }} GROUP BY ?x {_TOP}",
    "funders": f"SELECT ?x {_COUNT} {{ ?w frapo:isFundedBy ?f . ?f skos:prefLabel ?x }} GROUP BY ?x {_TOP}",
    "mean citations": "SELECT ?y (AVG(?c) AS ?n) { ?w kg:year ?y ; kg:citedByCount ?c } GROUP BY ?y ORDER BY ?y",
    "recent": "SELECT ?t ?n { ?w dcterms:title ?t ; kg:year ?n FILTER (?n >= 2020) } ORDER BY DESC(?n) ?t LIMIT 20",
    "team sizes": f"SELECT ?t (COUNT(?a) AS ?n) {{ ?w dcterms:title ?t ; dcterms:creator ?a }} GROUP BY ?w ?t {_TOP}",
    "first authors": f"SELECT ?x (COUNT(*) AS ?n) {{ ?r co:index 1 ; pro:isHeldBy/foaf:name ?x }} GROUP BY ?x {_TOP}",
    "prolific": f"SELECT ?a {_COUNT} {{ ?w dcterms:creator ?a }} GROUP BY ?a HAVING (COUNT(?w) > 20)",
    "with DOIs": f"SELECT ?t ?d {{ {_WORK} ; dcterms:title ?t OPTIONAL {{ ?w prism:doi ?d }} }} ORDER BY ?t LIMIT 50",
    "self-citations": f"SELECT {_COUNT} {{ ?w cito:cites ?c ; dcterms:creator ?a . ?c dcterms:creator ?a }}",
    "MINUS": f"SELECT {_COUNT} {{ {_WORK} MINUS {{ ?w prism:doi ?d }} }}",
    "NOT EXISTS": f"SELECT {_COUNT} {{ {_WORK} FILTER NOT EXISTS {{ ?w dcterms:abstract ?a }} }}",
}


def seconds(query: str, graph: Path, checkout: Path | None = None, patience: float | None = PATIENCE) -> float:
    start = time.perf_counter()
    try:
        subprocess.run(
            [*KG, "query", query, "-g", graph], cwd=checkout, capture_output=True, timeout=patience, check=True
        )
    except subprocess.TimeoutExpired:
        return PATIENCE
    return time.perf_counter() - start


def in_maplib(model: Model, query: str) -> float:
    start = time.perf_counter()
    try:
        model.query("".join(f"PREFIX {prefix}: <{iri}> " for prefix, iri in PREFIXES.items()) + query)
    except Exception:
        return float("nan")
    return time.perf_counter() - start


def main() -> None:
    graph, released = (Path(each).resolve() for each in sys.argv[1:3])
    with tempfile.TemporaryDirectory() as folder:
        # Each version would remove the other's store.
        ours, theirs = (Path(shutil.copy(graph, Path(folder, name))) for name in ("ours.ttl", "theirs.ttl"))
        loads = seconds("ASK {}", ours, patience=None), seconds("ASK {}", theirs, released, None)
        print(f"{'':18}{'bibkg':>8}{'release':>8}{'maplib':>8}\n{'first load':18}{loads[0]:8.2f}{loads[1]:8.2f}")
        print(f"{'load for EXISTS':18}{seconds('ASK { FILTER EXISTS {} }', ours, patience=None):8.2f}", flush=True)
        model, gains = Model(), []
        model.read(str(graph))
        for name, query in QUERIES.items():
            new, old = seconds(query, ours), seconds(query, theirs, released)
            gains.append(old / new)
            print(f"{name:18}{new:8.2f}{old:8.2f}{in_maplib(model, query):8.2f}", flush=True)
    print(target("Against the first release, at the median", statistics.median(gains), 10, at_least=True))
    print(target("The worst loss against it", 1 / min(gains), 1.5))


if __name__ == "__main__":
    main()
