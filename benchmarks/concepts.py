"""Scores the sense rule and `kg:mentions` against model-labelled samples, or draws new samples to label."""

import argparse
import csv
import gzip
import hashlib
import json
import random
import re
import tempfile
from collections import Counter
from pathlib import Path

from measure import shared

import kg
from kg.query.graph import Graph
from kg.values.text import fold

Pair = tuple[str, str]  # a work's id and a concept's QID

_SAMPLE_SIZE = 200
_LABELS = Path(__file__).with_name("labels")


def qid(iri: object) -> str:
    return str(iri).rpartition("/")[2]


def qualified_tags(works: Path) -> dict[Pair, str]:
    """What a labeller is shown of each tag. The rules were made on the works with odd ids, so those stay out."""
    shown = {}
    for work in map(json.loads, gzip.decompress(works.read_bytes()).splitlines()):
        for tag in work.get("concepts") or () if int(work["id"][-1]) % 2 == 0 else ():
            if tag["display_name"].endswith(")") and float(tag["score"]) >= 0.3:
                topic = (work.get("primary_topic") or {}).get("display_name", "")
                shown[qid(work["id"]), qid(tag["wikidata"])] = f"{tag['display_name']} | {work['title']} | {topic}"
    return shown


def kept_tags(graph: Graph) -> set[Pair]:
    rows = graph.query("SELECT * { ?work dcterms:subject ?concept ; prov:wasDerivedFrom/dcterms:identifier ?key }")
    return {(str(row["key"]), qid(row["concept"])) for row in rows}


def mentions(graph: Graph, held_out: bool = False) -> dict[Pair, str]:
    """What a labeller is shown of each mention. A work's id is a hash of its title, as many have no other."""
    shown = {}
    for row in graph.query("""SELECT ?work ?concept ?label ?title (GROUP_CONCAT(?more ; separator = "; ") AS ?text) {
        ?work kg:mentions ?concept ; dcterms:title ?title . ?concept rdfs:label ?label
        OPTIONAL { ?work dcterms:abstract|prism:keyword ?more } } GROUP BY ?work ?concept ?label ?title"""):
        if not held_out or hashlib.sha256(str(row["work"]).encode()).digest()[0] % 2 == 0:
            words = fold(str(row["label"]))[:-1].replace(" ", r"\W+")
            passage = re.search(rf".{{0,45}}{words}.{{0,35}}", str(row["text"] or ""), re.I)
            work = hashlib.sha256(fold(str(row["title"])).encode()).hexdigest()[:12]
            shown[work, qid(row["concept"])] = f"{row['label']} | {row['title']} | {passage[0] if passage else ''}"
    return shown


def draw(shown: dict[Pair, str], seed: int) -> None:
    print(f"{_SAMPLE_SIZE} of {len(shown)}")
    for pair in random.Random(seed).sample(sorted(shown), _SAMPLE_SIZE):
        print(*pair, shown[pair], sep="\t")


def verdicts(name: str) -> dict[Pair, str]:
    with (_LABELS / f"{name}.csv").open(newline="") as file:
        return {(row["work"], row["concept"]): row["verdict"] for row in csv.DictReader(file)}


def tally(name: str, in_graph: set[Pair]) -> Counter[tuple[str, bool]]:
    return Counter((verdict, pair in in_graph) for pair, verdict in verdicts(name).items())


def share(name: str, part: int, rest: int) -> None:
    print(f"  {name:24}{part:4} of {part + rest:3}  {part / (part + rest):.3f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--draw", type=int, metavar="SEED", help="print new samples, without the rule's verdicts")
    seed = parser.parse_args().draw
    corpus = shared() / "corpus"
    works = corpus / "openalex/works.jsonl.gz"
    inputs = [works, corpus / "openalex/entities", corpus / "bibtex/iridia", *corpus.glob("bibtex/*.bib")]
    with tempfile.TemporaryDirectory() as scratch:
        kg.build(inputs, Path(scratch, "graph.ttl"))
        graph = kg.open(Path(scratch, "graph.ttl"))
        if seed is not None:
            # A sample that led to a change of the rules can no longer test them.
            spent = verdicts("senses-spent")
            draw({pair: text for pair, text in qualified_tags(works).items() if pair not in spent}, seed)
            draw(mentions(graph, held_out=True), seed)
        else:
            senses, found = tally("senses", kept_tags(graph)), tally("mentions", set(mentions(graph)))
            share("wrong senses removed", senses["wrong", False], senses["wrong", True])
            share("right senses removed", senses["right", False], senses["right", True])
            share("mentions that are right", found["right", True], found["wrong", True])
