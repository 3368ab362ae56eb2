"""Scores the linking of works on labelled sets. A third of each is held out: never look at its errors."""

import argparse
import csv
import json
import tempfile
from pathlib import Path

from labelled_works import BIBTEX_FIELDS, SETS, LabelledSet, Pair, doubtful_labels, link, load, score
from measure import Measure, measure, peer, shared

_PARTS = {"all": {}, "held out": {"held_out": True}, "raw labels": {"raw": True}}
_SHOWN = ["title", "author", "year", "journal", "booktitle", "volume", "number", "pages", "doi"]


def run_bib_dedupe(labelled: LabelledSet, folder: Path, python: str) -> Measure:
    """Leaves its clusters in the folder's peer.json."""
    with (folder / "peer.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, ["ID", "ENTRYTYPE", *BIBTEX_FIELDS.split()], extrasaction="ignore")
        writer.writeheader()
        writer.writerows(record | {"ID": id_} for id_, record in labelled.records.items())
    return measure(python, peer("with_bib_dedupe")[1], folder / "peer.csv", folder / "peer.json")


def peer_clusters(labelled: LabelledSet, folder: Path, python: str | None) -> list[list[str]]:
    """The peer is slow, so an answer that is already in the folder is used again."""
    answer = folder / "peer.json"
    if python and not answer.exists():
        run_bib_dedupe(labelled, folder, python)
    return json.loads(answer.read_text()) if answer.exists() else []


def show(heading: str, pair: Pair, labelled: LabelledSet) -> None:
    print(f"  {heading}")
    for id_ in pair:
        record = labelled.records[id_]
        print("   ", "|".join(record.get(name, "")[: 170 if name == "title" else 50] for name in _SHOWN))


def report(name: str, folder: Path, arguments: argparse.Namespace) -> None:
    labelled = load(name, shared() / "corpus")
    doubts, ours = doubtful_labels(labelled), link(labelled, folder)
    print(f"{name}: {len(doubts)} labels set aside")
    for tool, clusters in ("bibkg", ours), ("bib-dedupe", peer_clusters(labelled, folder, arguments.peer_python)):
        for part, options in _PARTS.items() if clusters else ():
            print(f"  {tool:11}{part:11}{score(labelled, clusters, **options)}", flush=True)
    for pair in doubts if arguments.doubts else ():
        show(doubts[pair], pair, labelled)
    if arguments.errors:
        result = score(labelled, ours, held_out=False)
        for heading, pairs in ("false", result.false), ("missed", result.missed):
            for pair in sorted(pairs):
                show(heading, pair, labelled)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", default=SETS)
    parser.add_argument("--peer-python", help="a Python that has the bib-dedupe package")
    parser.add_argument("--keep", type=Path, help="a folder that keeps the inputs, the graphs and the peer's answers")
    parser.add_argument("--doubts", action="store_true", help="list the labels that are set aside")
    parser.add_argument("--errors", action="store_true", help="list the errors, except in the held-out third")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for each in given.sets:
            report(each, (given.keep or Path(scratch)) / each, given)
