"""Draws seeded samples of concepts and of the hierarchy's edges, as sheets to fill in, and scores the filled sheets.

The three files of the tags were set aside from the review of the vocabulary. Do not tune on them.
"""

import argparse
import csv
import gzip
import random
import tempfile
from collections import Counter
from pathlib import Path

from measure import shared

import kg
from kg.concepts import vocabulary

_SET_ASIDE = ("ris/wos_278.ris", "exports/scopus-ris/2026.ris", "linking/bib-dedupe/stroke/records_pre_merged.csv")
_TAGS_A_FILE, _EDGES = 100, 200
_MENTIONS = """
    SELECT ?title ?name ?concept (SAMPLE(?definition) AS ?meaning) (SAMPLE(?abstract) AS ?text)
        (GROUP_CONCAT(?keyword ; separator = "; ") AS ?keywords) {
        ?work kg:mentions ?concept ; dcterms:title ?title . ?concept rdfs:label ?name
        OPTIONAL { ?concept skos:definition ?definition }
        OPTIONAL { ?work dcterms:abstract ?abstract }
        OPTIONAL { ?work prism:keyword|kg:indexKeyword ?keyword }
    } GROUP BY ?work ?title ?name ?concept ORDER BY ?work ?concept"""

Row = dict[str, object]


def tags_and_tops(seed: int) -> tuple[list[Row], list[Row]]:
    tags: list[Row] = []
    tops: list[Row] = []
    for name in _SET_ASIDE:
        with tempfile.TemporaryDirectory() as folder:
            kg.build([shared() / "corpus" / name], Path(folder, "graph.ttl"), jobs=1)
            graph = kg.open(Path(folder, "graph.ttl"))
            drawn = random.Random(seed).sample(list(graph.query(_MENTIONS)), _TAGS_A_FILE)
            tags += [{"file": name, **row} for row in drawn]
            tops += [{"file": name, **row, "meaning": _meaning(row)} for row in graph.query("top-concepts")]
    return tags, tops


def _meaning(row: Row) -> str:
    item = vocabulary.item(str(row["concept"]))
    return item.description if item else ""


def edges(seed: int) -> list[Row]:
    lines = gzip.decompress(vocabulary.ITEMS_FILE.read_bytes()).decode().split("\n")
    items = {item.key: item for item in (vocabulary.Item(*line.split("\t")) for line in lines)}
    drawn = random.Random(seed).sample([item for item in items.values() if item.broader], _EDGES)
    return [
        {"name": item.name, "broader": above.name, "meaning": item.description, "broader meaning": above.description}
        for item in drawn
        for above in [items[item.broader]]
    ]


def write_sheet(path: Path, rows: list[Row]) -> None:
    with path.open("x", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, ["verdict", *rows[0]])
        writer.writeheader()
        writer.writerows(rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="of the sheets, whose verdicts are right, wrong or generic")
    parser.add_argument("--draw", type=int, metavar="SEED", help="write new sheets instead of scoring")
    options = parser.parse_args()
    sheets = [options.folder / f"{name}.csv" for name in ("tags", "top", "edges")]
    if options.draw is not None:
        options.folder.mkdir(parents=True, exist_ok=True)
        for path, rows in zip(sheets, (*tags_and_tops(options.draw), edges(options.draw)), strict=True):
            write_sheet(path, rows)
        return
    for path in sheets:
        with path.open(encoding="utf-8", newline="") as file:
            print(path.name, dict(Counter(row["verdict"] or "unjudged" for row in csv.DictReader(file))))


if __name__ == "__main__":
    main()
