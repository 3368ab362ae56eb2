"""`kg sources` on real searches, against a count that uses none of bibkg's readers or rules."""

import csv
import re
import shutil
from difflib import SequenceMatcher
from itertools import combinations
from typing import NamedTuple

import networkx
import pytest

import kg


class Entry(NamedTuple):
    file: str
    number: int
    doi: str
    title: str
    year: str
    volume: str
    trial: str  # its number, from the end of its address in a register


def fields_in(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        if path.suffix == ".csv":
            return [(row["DOI"], row["Title"], row["Year"], row["Volume"], "") for row in csv.DictReader(file)]
    *records, _ = re.split(r"(?m)^ER\b", path.read_text("utf-8-sig").replace("\n   ", " "))
    return [
        [
            "".join(re.findall(rf"(?m)^(?:{tags}) (?: - +)?(.*)", record)[:1])
            for tags in ("DO|DI", "TI|T1", "PY|Y1", "VL", r"JA(?= +- +http)")
        ]
        for record in records
    ]


def entries_in(path):
    return [
        Entry(
            str(path),
            number,
            "".join(re.findall(r"10\.\d+/.*", doi.lower())),
            letters(title),
            year[:4],
            volume,
            re.split("=|show/", address)[-1],
        )
        for number, (doi, title, year, volume, address) in enumerate(fields_in(path))
    ]


def letters(title):
    return re.sub(r"\W", "", title.lower())


def are_one_work(one, other):
    if one.doi and other.doi:
        # Two databases may word a title differently. Within one, a meeting's abstracts share their supplement's DOI.
        return one.doi == other.doi and (
            one.file != other.file or SequenceMatcher(None, one.title, other.title, autojunk=False).ratio() > 0.9
        )
    if one.trial and other.trial and one.trial != other.trial:
        return False
    return (one.title, one.year) == (other.title, other.year) and len({one.volume, other.volume} - {""}) < 2


@pytest.mark.parametrize("with_a_copy", [False, True])
@pytest.mark.parametrize(
    "names",
    [
        ("ris/review_central.ris", "ris/review_ovid_medline.ris"),
        ("exports/wos-plain/dse.txt", "exports/scopus-new/dse.csv"),
    ],
)
def test_the_figures_equal_an_independent_count(corpus, tmp_path, names, with_a_copy):
    paths = [corpus / name for name in names]
    if with_a_copy:
        paths.append(shutil.copy(paths[1], tmp_path / f"again{paths[1].suffix}"))
    entries = [entry for path in paths for entry in entries_in(path)]
    links = networkx.Graph(pair for pair in combinations(entries, 2) if are_one_work(*pair))
    links.add_nodes_from(entries)
    works = [{entry.file for entry in work} for work in networkx.connected_components(links)]
    files = list(map(str, paths))

    kg.build(paths, tmp_path / "graph.ttl")
    graph = kg.open(tmp_path / "graph.ttl")
    assert [(row["source"], row["records"], row["works"], row["unique"]) for row in graph.sources()] == [
        (file, sum(entry.file == file for entry in entries), sum(file in work for work in works), works.count({file}))
        for file in files
    ]
    assert [(row["left"], row["right"], row["both"]) for row in graph.sources("overlap")] == [
        (left, right, sum({left, right} <= work for work in works)) for left, right in combinations(files, 2)
    ]
    totals = [row["count"] for row in graph.sources("prisma") if not row["source"]]
    assert totals == [len(entries), 0, 0, len(entries) - len(works), len(works)]
