"""Times SPARQL as a newcomer writes it: whole processes of bibkg and of an earlier release, and maplib from memory.

python benchmarks/newcomer.py GRAPH.ttl THE_KG_COMMAND_OF_0.2.0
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

RUNS = 3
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


def seconds(command: list[str], query: str, graph: Path) -> float:
    start = time.perf_counter()
    subprocess.run([*command, "query", query, "-g", graph], capture_output=True, check=True)
    return time.perf_counter() - start


def in_maplib(model: Model, query: str) -> float:
    start = time.perf_counter()
    try:
        model.query("".join(f"PREFIX {prefix}: <{iri}> " for prefix, iri in PREFIXES.items()) + query)
    except Exception:
        return float("nan")
    return time.perf_counter() - start


def main() -> None:
    graph, released = Path(sys.argv[1]).resolve(), [sys.argv[2]]
    with tempfile.TemporaryDirectory() as folder:
        # Each version would remove the other's store.
        ours, theirs = (Path(shutil.copy(graph, Path(folder, name))) for name in ("ours.ttl", "theirs.ttl"))
        loads = seconds(KG, "ASK {}", ours), seconds(released, "ASK {}", theirs)
        print(f"{'':18}{'first':>8}{'best':>8}{'release':>8}{'maplib':>8}")
        print(f"{'first load':18}{loads[0]:8.2f}{'':8}{loads[1]:8.2f}", flush=True)
        model, first_ratios, best_ratios = Model(), [], []
        model.read(str(graph))
        for name, query in QUERIES.items():
            new, old = zip(
                *((seconds(KG, query, ours), seconds(released, query, theirs)) for _ in range(RUNS)), strict=True
            )
            first_ratios.append(new[0] / old[0])
            best_ratios.append(min(new) / min(old))
            print(f"{name:18}{new[0]:8.2f}{min(new):8.2f}{min(old):8.2f}{in_maplib(model, query):8.2f}", flush=True)
        print("Stores:", *sorted(each.name for each in Path(f"{ours}.store").glob("store-*")))
    print(target("Against the release at the median, the first time", statistics.median(first_ratios), 1.2))
    print(target("Against the release at the median, at best", statistics.median(best_ratios), 1.2))


if __name__ == "__main__":
    main()
