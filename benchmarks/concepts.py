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
from itertools import chain
from pathlib import Path
from typing import Any

from measure import shared

import kg
from kg.concepts import labels, vocabulary
from kg.concepts.terms import term_of
from kg.graph import Graph
from kg.values.text import fold

Pair = tuple[str, str]  # a work's id and a concept's QID

_MENTIONS_DRAWN = 200
_TAGS_DRAWN = 1300  # Only about one in eight has the right sense.
_FIELDS = {
    "computing": "bibtex/acl_dblp_mixed.bib bibtex/acm_dl_old.bib bibtex/ieee_xplore_old.bib bibtex/iridia",
    "medicine": "ris/review_*.ris medline/balloongui.nbib exports/pubmed-xml exports/pubmed-csv",
    "social-sciences": "bibtex/scopus*.bib bibtex/wos*.bib exports/scopus-new/dse.csv",
}
# Files without abstracts or keywords
_ONLY_TITLES = """bibtex/acl_dblp_mixed.bib bibtex/dblp_jabref_authors.bib bibtex/handwritten_873.bib
    bibtex/mendeley_large.bib exports/springer/gpu.csv linking/dblp-acm/DBLP2.csv"""
_LABELS = Path(__file__).with_name("labels")


def qid(iri: object) -> str:
    return str(iri).rpartition("/")[2]


def read_works(path: Path) -> list[dict[str, Any]]:
    if path.suffix == ".gz":
        return [json.loads(line) for line in gzip.decompress(path.read_bytes()).splitlines()]
    return list(json.loads(path.read_bytes()))


def qualified_tags(files: list[Path]) -> dict[Pair, str]:
    """What a labeller is shown of each tag."""
    shown = {}
    for work in chain.from_iterable(map(read_works, files)):
        for tag in work.get("concepts") or ():
            if tag["display_name"].endswith(")") and float(tag["score"]) >= 0.3:
                topic = (work.get("primary_topic") or {}).get("display_name", "")
                shown[qid(work["id"]), qid(tag["wikidata"])] = f"{tag['display_name']} | {work['title']} | {topic}"
    return shown


def kept_tags(graph: Graph) -> set[Pair]:
    rows = graph.query("SELECT * { ?work dcterms:subject ?concept ; prov:wasDerivedFrom/dcterms:identifier ?key }")
    return {(str(row["key"]), qid(row["concept"])) for row in rows}


def mentions(inputs: list[Path], folder: str, half: int | None = None) -> dict[Pair, str]:
    """What a labeller is shown of each mention. A work's id is a hash of its title, as many have no other."""
    shown = {}
    for row in built(inputs, folder).query("""
        SELECT ?concept ?label ?meaning ?title (GROUP_CONCAT(?more ; separator = "; ") AS ?text) {
            ?work kg:mentions ?concept ; dcterms:title ?title . ?concept rdfs:label ?label
            OPTIONAL { ?concept skos:definition ?meaning }
            OPTIONAL { ?work dcterms:abstract|prism:keyword|kg:indexKeyword ?more }
        } GROUP BY ?work ?concept ?label ?meaning ?title"""):
        work = hashlib.sha256(fold(str(row["title"])).encode()).hexdigest()[:12]
        if half in (None, int(work, 16) % 2):
            words = fold(labels.split(str(row["label"]))[0])[:-1].replace(" ", r"\W+")
            passage = re.search(rf".{{0,25}}{words}.{{0,20}}", f"{row['title']}; {row['text']}", re.I)
            context = passage[0] if passage else str(row["title"])[:60]
            shown[work, qid(row["concept"])] = f"{row['label']} | {str(row['meaning'] or '')[:60]} | {context}"
    return shown


def built(inputs: list[Path], folder: str) -> Graph:
    kg.build(inputs, Path(folder, "graph.ttl"))
    return kg.open(Path(folder, "graph.ttl"))


def recall(works: Path, folder: str) -> tuple[int, int]:
    """With the tags hidden: how many of those whose name is in the title or abstract are found, and how many not."""
    tagged = built([works], folder).query("""SELECT * {
        ?work dcterms:subject ?concept ; dcterms:title ?title . ?concept rdfs:label ?label
        OPTIONAL { ?work dcterms:abstract ?abstract } }""")
    expected = {
        (row["work"], row["concept"])
        for row in tagged
        if vocabulary.item(str(row["concept"]))
        and f" {term_of(labels.split(str(row['label']))[0])} " in f" {term_of(_text(row))} "
    }
    hidden = Path(folder, "hidden.jsonl")
    records = read_works(works)
    hidden.write_text("".join(json.dumps(each | {"concepts": [], "keywords": []}) + "\n" for each in records))
    found = {(row["work"], row["c"]) for row in built([hidden], folder).query("SELECT * { ?work kg:mentions ?c }")}
    return len(expected & found), len(expected - found)


def _text(row: dict[str, object]) -> str:
    return f"{row['title']}. {row['abstract']}"


def works_with_a_subject(graph: Graph) -> tuple[int, int]:
    """How many works have a concept that is not generic, and how many have none."""
    works = graph.query("SELECT ?work { ?work a kg:Publication }")
    having = graph.query("SELECT DISTINCT ?work { ?work kg:mentions ?concept MINUS { ?concept kg:isGeneric true } }")
    return len(having), len(works) - len(having)


def unchanged_works(alone: dict[Pair, str], mixed: dict[Pair, str]) -> tuple[int, int]:
    works = {work for work, _ in alone}
    changed = {work for work, _ in alone.keys() ^ mixed.keys()} & works
    return len(works - changed), len(changed)


def draw(shown: dict[Pair, str], size: int, seed: int) -> None:
    print(f"{size} of {len(shown)}")
    for pair in random.Random(seed).sample(sorted(shown), size):
        print(*pair, shown[pair], sep="\t")


def verdicts(name: str) -> dict[Pair, str]:
    with (_LABELS / f"{name}.csv").open(newline="") as file:
        return {(row["work"], row["concept"]): row["verdict"] for row in csv.DictReader(file)}


def tally(name: str, in_graph: set[Pair]) -> Counter[tuple[str, bool]]:
    return Counter((verdict, pair in in_graph) for pair, verdict in verdicts(name).items())


def share(name: str, part: int, rest: int) -> None:
    print(f"  {name:24}{part:4} of {part + rest:3}  {part / (part + rest):.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--draw", type=int, metavar="SEED", help="print new samples, without the rule's verdicts")
    parser.add_argument("--half", type=int, default=0, help="of the works to draw mentions from; 1 is for tuning")
    options = parser.parse_args()
    corpus = shared() / "corpus"
    works = corpus / "openalex/works.jsonl.gz"
    tagged = [works, corpus / "openalex/projected/works_sample_select.json"]
    fields = {name: [path for each in found.split() for path in corpus.glob(each)] for name, found in _FIELDS.items()}
    with tempfile.TemporaryDirectory() as folder:
        if options.draw is not None:
            for inputs in fields.values():
                draw(mentions(inputs, folder, options.half), _MENTIONS_DRAWN, options.draw)
            # A sample that led to a change of the rules can no longer test them.
            spent = verdicts("senses-spent")
            unspent = {pair: text for pair, text in qualified_tags(tagged).items() if pair not in spent}
            draw(unspent, min(_TAGS_DRAWN, len(unspent)), options.draw)
            return
        senses = tally("senses", kept_tags(built([*tagged, corpus / "openalex/entities"], folder)))
        share("wrong senses removed", senses["wrong", False], senses["wrong", True])
        share("right senses removed", senses["right", False], senses["right", True])
        for name in _ONLY_TITLES.split():
            share(Path(name).name, *works_with_a_subject(built([corpus / name], folder)))
        share("recall", *recall(works, folder))
        mixed = mentions([path for inputs in fields.values() for path in inputs], folder)
        for name, inputs in fields.items():
            alone = mentions(inputs, folder)
            found = tally(f"mentions-{name}", set(alone))
            share(f"right in {name}", found["right", True], found["wrong", True])
            share("  unchanged when mixed", *unchanged_works(alone, mixed))


if __name__ == "__main__":
    main()
