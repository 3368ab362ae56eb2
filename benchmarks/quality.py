"""Scores linking on labelled sets, which are written as BibTeX or JSON Lines and put through `kg build` itself."""

import argparse
import csv
import gzip
import json
import re
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from pathlib import Path

from measure import KG, measure, peer, shared

import kg
from kg.values.names import names_fit
from kg.values.text import fold, plain

Labels = dict[Hashable, Hashable]  # the cluster of each item

_FIELDS = [
    "title",
    "author",
    "editor",
    "year",
    "journal",
    "booktitle",
    "volume",
    "number",
    "issue",
    "pages",
    "doi",
    "publisher",
    "isbn",
    "abstract",
]
_IS_JOURNAL = re.compile(r"\b(journal|j\.|record|trans)", re.I)


def rows(path: Path, encoding: str = "utf-8") -> list[dict[str, str]]:
    with path.open(encoding=encoding, newline="") as file:
        return list(csv.DictReader(file))


def bibtex(key: str, kind: str, fields: dict[str, str]) -> str:
    given = {name: re.sub(r"[{}\\]", "", fields[name]) for name in _FIELDS if fields.get(name)}
    return f"@{kind}{{{key},\n" + "".join(f"  {name} = {{{value}}},\n" for name, value in given.items()) + "}\n"


def as_labels(items: Iterable[Hashable], clusters: Iterable[Iterable[Hashable]]) -> Labels:
    return {item: item for item in items} | {
        item: number for number, cluster in enumerate(clusters) for item in cluster
    }


def score(name: str, found: Labels, truth: Labels, seconds: float | None = None, per_item: bool = False) -> None:
    """Pairs are counted over whole clusters."""
    both = Counter((found[item], truth[item]) for item in truth)
    ours, theirs = Counter(found[item] for item in truth), Counter(truth.values())
    right, claimed, true = (sum(size * (size - 1) // 2 for size in sizes.values()) for sizes in (both, ours, theirs))
    precision, recall = right / max(claimed, 1), right / true
    line = f"  {name:12}{right:6} right{claimed - right:5} false{true - right:6} missed"
    line += f"   P {precision:.4f}  R {recall:.4f}  F1 {2 * right / (claimed + true):.4f}"
    if per_item:
        cubed = [
            sum(size**2 / sizes[pair[side]] for pair, size in both.items()) / len(truth)
            for side, sizes in enumerate((ours, theirs))
        ]
        line += f"   B-cubed P {cubed[0]:.4f}  R {cubed[1]:.4f}"
    print(line + (f"{seconds:8.2f} s" if seconds else ""), flush=True)


def link_entries(entries: Iterable[str], folder: Path) -> tuple[Labels, float]:
    folder.mkdir(exist_ok=True)
    (folder / "input.bib").write_text("".join(entries), encoding="utf-8")
    seconds = measure(*KG, "build", folder / "input.bib", "-o", folder / "graph.ttl").seconds
    found = kg.open(folder / "graph.ttl").query("SELECT * { ?work prov:wasDerivedFrom/dcterms:identifier ?key }")
    return {row["key"]: row["work"] for row in found}, seconds


def bib_dedupe_set(source: Path, folder: Path, peer_python: str | None) -> None:
    print(source.name)
    records = rows(source / "records_pre_merged.csv")
    ids = [record["ID"] for record in records]
    truth = as_labels(ids, (row["merged_ids"].split(";") for row in rows(source / "merged_record_ids.csv")))
    found, seconds = link_entries((bibtex(record["ID"], record["ENTRYTYPE"], record) for record in records), folder)
    score("bibkg", found, truth, seconds)
    if peer_python:
        script = peer("with_bib_dedupe")[1]
        seconds = measure(peer_python, script, source / "records_pre_merged.csv", folder / "peer.json").seconds
        score("bib-dedupe", as_labels(ids, json.loads((folder / "peer.json").read_text())), truth, seconds)


def dblp_acm(source: Path, folder: Path) -> None:
    print(source.name)
    records = rows(source / "DBLP2.csv", "latin-1") + rows(source / "ACM.csv")
    entries = []
    for record in records:
        kind, venue = ("article", "journal") if _IS_JOURNAL.search(record["venue"]) else ("inproceedings", "booktitle")
        authors = re.sub(r", (?!Jr|Sr|II)", " and ", record["authors"])
        entries.append(bibtex(record["id"], kind, record | {"author": authors, venue: record["venue"]}))
    pairs = (row.values() for row in rows(source / "DBLP-ACM_perfectMapping.csv"))
    found, seconds = link_entries(entries, folder)
    score("bibkg", found, as_labels((record["id"] for record in records), pairs), seconds)


def people(source: Path, folder: Path) -> None:
    """Every ORCID and author id is hidden, and the names are as printed."""
    print("people")
    works = [json.loads(line) for line in gzip.decompress(source.read_bytes()).splitlines()]
    orcids, names = {}, {}
    for work in works:
        for index, authorship in enumerate(work["authorships"], 1):
            profile = authorship["author"]
            printed = authorship.get("raw_author_name") or profile["display_name"]
            if profile.get("orcid") and names_fit(plain(printed), plain(profile["display_name"])):
                orcids[work["id"], index], names[work["id"], index] = (
                    profile["orcid"],
                    tuple(sorted(fold(plain(printed)).split())),
                )
            authorship.update(author={"display_name": printed}, raw_author_name=printed, raw_orcid=None)
    folder.mkdir(exist_ok=True)
    (folder / "input.jsonl").write_text("".join(json.dumps(work) + "\n" for work in works))
    kg.build(folder / "input.jsonl", folder / "graph.ttl")
    roles = kg.open(folder / "graph.ttl").query("""SELECT ?work ?key ?index ?person {
        ?work prov:wasDerivedFrom/dcterms:identifier ?key ;
            pro:isDocumentContextFor [ co:index ?index ; pro:isHeldBy ?person ] }""")
    found, keys = {}, defaultdict(set)
    for role in roles:
        found[f"https://openalex.org/{role['key']}", role["index"]] = role["person"]
        keys[role["work"]].add(f"https://openalex.org/{role['key']}")
    # Where records were merged, a position in the graph need not be the record's own.
    merged = {key for same in keys.values() if len(same) > 1 for key in same}
    truth: Labels = {mention: orcid for mention, orcid in orcids.items() if mention[0] not in merged}
    score("bibkg", found, truth, per_item=True)
    score("equal names", names, truth, per_item=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer-python", help="a Python that has the bib-dedupe package")
    parser.add_argument("--keep", type=Path, help="a folder that keeps the inputs and graphs")
    arguments = parser.parse_args()
    csv.field_size_limit(sys.maxsize)
    corpus = shared() / "corpus"
    with tempfile.TemporaryDirectory() as scratch:
        kept = arguments.keep or Path(scratch)
        for labelled in sorted((corpus / "linking/bib-dedupe").iterdir()):
            bib_dedupe_set(labelled, kept / labelled.name, arguments.peer_python)
        dblp_acm(corpus / "linking/dblp-acm", kept / "dblp-acm")
        people(corpus / "openalex/works.jsonl.gz", kept / "people")
