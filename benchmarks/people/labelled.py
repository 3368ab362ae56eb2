"""The labelled sets of people, each as a file to build and the true person of its mentions.

Half of the family names, chosen by a hash, are set aside: `fit.py` never sees their labels.
"""

import csv
import gzip
import json
import zlib
from collections import Counter
from collections.abc import Hashable, Mapping
from pathlib import Path
from typing import NamedTuple

from real_files import CUTS, Cut, write_without_ids

import kg
from kg.values.common_names import is_east_asian
from kg.values.likeness import names_fit
from kg.values.names import name_key
from kg.values.text import plain

Mention = tuple[str, int]  # a record's key, and the author's position from 1
_SCOPUS = {"scopus": "new/agri", "scopus-initials": "old/techminer", "scopus-unseen": "new/dse"}
_LIBRARY = """
exports/scopus-new/agri.csv exports/scopus-new/pair-2025.csv exports/scopus-old/techminer.csv bibtex/nasa_ads.bib
exports/wos-plain/bit-pattern.txt exports/wos-plain/auslei.txt ris/review_ovid_medline.ris
exports/endnote-tagged/acm.enw
"""
_OTHER_LIBRARY = "exports/scopus-new/dse.csv exports/springer/gpu.csv medline/pybibx_pubmed.nbib"
# Each of these is one or more real files, and how their names are cut.
# The labels are Scopus's ids, or else the full given names.
_CUT = {
    "agriculture-initials": ("exports/scopus-new/agri.csv", "initials"),
    "dermatology-initials": ("exports/scopus-new/pair-2025.csv", "initials"),
    "dermatology-half": ("exports/scopus-new/pair-2025.csv", "half"),
    "pesticides": ("exports/scopus-old/organochlorine.csv", "printed"),
    "storage-initials": ("exports/wos-plain/bit-pattern.txt", "initials"),
    "interaction-initials": ("bibtex/bbt_export_large.bib", "initials"),
    "dblp-half": ("linking/people/dblp/records.bib.gz", "half"),
    "library-initials": (_LIBRARY, "initials"),
    "library-half": (_LIBRARY, "half"),
    "other-library-initials": (_OTHER_LIBRARY, "initials"),
    "other-library-half": (_OTHER_LIBRARY, "half"),
    "education-initials": ("exports/scopus-new/dse.csv", "initials"),
    "processors-initials": ("exports/springer/gpu.csv", "initials"),
    "authorship-initials": ("exports/wos-plain/genai.txt", "initials"),
}
UNSEEN = ("scopus-unseen", "education-initials", "processors-initials", "authorship-initials")
UNSEEN += ("other-library-initials", "other-library-half")
NAMES = ("dblp", "dblp-initials", "arnetminer", "pubmed", "openalex", "openalex-initials", *_SCOPUS, *_CUT)
FITTED_ON = tuple(name for name in NAMES if name not in UNSEEN)


class LabelledSet(NamedTuple):
    source: Path
    truth: dict[Mention, str]


class Score(NamedTuple):
    precision: float
    recall: float
    false_pairs: int

    @property
    def f1(self) -> float:
        return 2 * self.precision * self.recall / (self.precision + self.recall)

    def __str__(self) -> str:
        return f"P {self.precision:.3f} R {self.recall:.3f} F1 {self.f1:.4f} false pairs {self.false_pairs:<6}"


def labelled_set(name: str, corpus: Path, folder: Path) -> LabelledSet:
    if name in _CUT:
        files, cut = _CUT[name]
        return _cut([corpus / each for each in files.split()], folder / f"{name}.json", CUTS[cut])
    if name in _SCOPUS:
        return _scopus(corpus / f"exports/scopus-{_SCOPUS[name]}.csv", folder / f"{name}.json")
    if name.startswith("openalex"):
        return _openalex(corpus / "openalex/works.jsonl.gz", folder / f"{name}.jsonl", name.endswith("initials"))
    rows = (line.split("\t") for line in (corpus / "linking/people" / name / "labels.tsv").read_text().splitlines())
    truth = {(key, int(position)): person for key, position, person in rows}
    return LabelledSet(corpus / "linking/people" / name / "records.bib.gz", truth)


def is_set_aside(key: str) -> bool:
    return zlib.crc32(key.rpartition(" ")[2].encode()) % 2 == 1


def linked_mentions(source: Path, graph: Path) -> dict[Mention, tuple[str, str]]:
    """Builds the file, and gives each mention's person and name key."""
    kg.build(source, graph, jobs=1)
    rows = kg.open(graph).query("""SELECT ?key ?index ?person ?name ?printed {
        ?work prov:wasDerivedFrom/dcterms:identifier ?key ; pro:isDocumentContextFor ?role .
        ?role pro:withRole pro:author ; co:index ?index ; pro:isHeldBy ?person . ?person foaf:name ?name
        OPTIONAL { ?role kg:rawName ?printed } }""")
    return {(row["key"], row["index"]): (row["person"], name_key(row["printed"] or row["name"])) for row in rows}


def b_cubed(found: Mapping[Mention, Hashable], truth: Mapping[Mention, str]) -> Score:
    """A mention that the graph lacks counts as a person of its own."""
    both = Counter((found.get(mention, mention), person) for mention, person in truth.items())
    ours, theirs = Counter(found.get(mention, mention) for mention in truth), Counter(truth.values())
    precision = sum(size**2 / ours[cluster] for (cluster, _), size in both.items()) / len(truth)
    recall = sum(size**2 / theirs[person] for (_, person), size in both.items()) / len(truth)
    claimed, right = (sum(size * (size - 1) // 2 for size in sizes.values()) for sizes in (ours, both))
    return Score(precision, recall, claimed - right)


def _cut(sources: list[Path], target: Path, cut: Cut) -> LabelledSet:
    """A full name is a rough label: within a file it takes namesakes for one, and Chris and Christopher for two."""
    truth = {}
    for mention, (source, person) in write_without_ids(sources, target, cut).items():
        first, *others, family = person.name_key.split()
        if person.scopus or len(first) > 1:
            given = "".join([first, *others]) if is_east_asian(family) else first
            truth[mention] = person.scopus or f"{given} {family} in {source.name}"
    return LabelledSet(target, truth)


def _openalex(source: Path, target: Path, cuts_to_initials: bool) -> LabelledSet:
    """Every ORCID and author id is hidden, and the ORCIDs are the labels. Works that share a DOI are left out."""
    works = [json.loads(line) for line in gzip.decompress(source.read_bytes()).splitlines()]
    dois = Counter(work.get("doi") for work in works)
    works = [work for work in works if not work.get("doi") or dois[work["doi"]] == 1]
    truth = {}
    for work in works:
        for position, authorship in enumerate(work["authorships"], 1):
            profile = authorship["author"]
            printed = plain(authorship.get("raw_author_name") or profile["display_name"])
            if profile.get("orcid") and names_fit(printed, plain(profile["display_name"])):
                truth[work["id"].rpartition("/")[2], position] = profile["orcid"]
            if cuts_to_initials and (words := name_key(printed).title().split()):
                printed = " ".join([*(f"{word[0]}." for word in words[:-1]), words[-1]])
            authorship.update(author={"display_name": printed}, raw_author_name=printed, raw_orcid=None)
    target.write_text("".join(json.dumps(work) + "\n" for work in works))
    return LabelledSet(target, truth)


def _scopus(source: Path, target: Path) -> LabelledSet:
    """One search, written as CSL-JSON without Scopus's author ids, which are the labels."""
    csv.field_size_limit(1 << 30)
    items, truth = [], {}
    with source.open(encoding="utf-8-sig", newline="") as file:
        for row in csv.DictReader(file):
            ids, addresses = row["Author(s) ID"].strip(";").split(";"), row["Authors with affiliations"].split("; ")
            names = row["Author full names"].split("; ") if "Author full names" in row else addresses
            if not len(ids) == len(names) == len(addresses) or not all(", " in name for name in names):
                continue
            authors = []
            for position, (id_, name, address) in enumerate(zip(ids, names, addresses, strict=True), 1):
                family, given, *_ = name.partition(" (")[0].split(", ")
                address = address.removeprefix(f"{family}, ").partition(", ")[2]
                authors.append({"family": family, "given": given, "affiliation": [address]})
                truth[row["EID"], position] = id_.strip()
            facts = {"title": row["Title"], "abstract": row["Abstract"], "container-title": row["Source title"]}
            items.append(
                {"id": row["EID"], "type": "article-journal", "author": authors, "issued": row["Year"]} | facts
            )
    target.write_text(json.dumps(items))
    return LabelledSet(target, truth)
