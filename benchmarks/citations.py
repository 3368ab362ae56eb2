"""Scores the matching of cited references, and of the records of two databases, with their DOIs hidden.

python benchmarks/citations.py CORPUS [--show]
"""

import csv
import re
import sys
import tempfile
from pathlib import Path

from labelled_works import Pair, Score

import kg

TUNED_ON, SET_ASIDE = ("bit-pattern", "genai"), ("auslei", "dse")
_DOI_OF_A_REFERENCE = re.compile(r", DOI .*$", re.M)
_CITATIONS = "SELECT ?a ?b { ?a cito:cites ?b . ?b a kg:Publication }"
_SAME_WORK = """
    SELECT ?a ?b { ?work dcterms:identifier ?a , ?b FILTER (STRSTARTS(?a, "wos:") && STRSTARTS(?b, "scopus:")) }
"""


def _pairs(inputs: list[Path], query: str) -> set[Pair]:
    with tempfile.TemporaryDirectory() as folder:
        kg.build(inputs, Path(folder, "graph.ttl"))
        return {(str(row["a"]), str(row["b"])) for row in kg.open(Path(folder, "graph.ttl")).query(query)}


def _score(expected: set[Pair], found: set[Pair]) -> Score:
    return Score(right=found & expected, false=found - expected, missed=expected - found)


def references_without_dois(export: Path, folder: Path) -> Score:
    """The citations between a file's works that are found without the references' DOIs, against those found with."""
    cut = folder / export.name
    cut.write_text(_DOI_OF_A_REFERENCE.sub("", export.read_text("utf-8-sig")), "utf-8")
    return _score(_pairs([export], _CITATIONS), _pairs([cut], _CITATIONS))


def databases_without_dois(web_of_science: Path, scopus: Path, folder: Path) -> Score:
    """The records of two exports that join without their DOIs and PubMed ids, against those that join with them."""
    cut_text, cut_table = folder / web_of_science.name, folder / scopus.name
    cut_text.write_text(re.sub(r"^(DI|D2|PM) .*\n", "", web_of_science.read_text("utf-8-sig"), flags=re.M), "utf-8")
    csv.field_size_limit(1 << 24)
    with scopus.open(encoding="utf-8-sig", newline="") as table, cut_table.open("w", encoding="utf-8") as out:
        rows = csv.DictReader(table)
        kept = [name for name in rows.fieldnames or () if name not in ("DOI", "Link", "PubMed ID")]
        writer = csv.DictWriter(out, kept, extrasaction="ignore")
        writer.writeheader()
        writer.writerows(rows)
    return _score(_pairs([web_of_science, scopus], _SAME_WORK), _pairs([cut_text, cut_table], _SAME_WORK))


def main() -> None:
    exports = Path(sys.argv[1], "exports")
    with tempfile.TemporaryDirectory() as name:
        scores = {
            f"references in {each}": references_without_dois(exports / f"wos-plain/{each}.txt", Path(name))
            for each in TUNED_ON + SET_ASIDE
        }
        pair = exports / "wos-plain/dse.txt", exports / "scopus-new/dse.csv"
        scores["dse in both databases"] = databases_without_dois(*pair, Path(name))
    for title, score in scores.items():
        print(f"{title:28}{score}")
        for verdict, pairs in (("false", score.false), ("missed", score.missed)) if "--show" in sys.argv else ():
            print(*(f"    {verdict}: {a} {b}\n" for a, b in sorted(pairs)), sep="", end="")


if __name__ == "__main__":
    main()
