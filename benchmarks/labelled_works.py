"""The labelled sets of duplicate works, as input for `kg build`, and how the clusters found in them are scored."""

import csv
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from hashlib import sha256
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from look_alikes import look_alikes
from rapidfuzz.fuzz import ratio

import kg
from kg.values.identifiers import tidy_doi
from kg.values.text import squash

Fields = dict[str, str]
Pair = tuple[str, ...]  # two ids, sorted

SETS = ("cytology_screening", "stroke", "haematology", "digital_work", "mis_mixed", "special_cases")
SETS += ("central-medline", "dblp-acm", "dblp-scholar", "look-alikes")
BIBTEX_FIELDS = "title author editor year journal booktitle volume number issue pages doi publisher isbn abstract"
BIBTEX_FIELDS += " eid edition"
_IS_JOURNAL = re.compile(r"\b(journal|j\.|record|trans)", re.I)
_ERRATUM = re.compile(r"^\W*(erratum|correction|corrigendum)\b|\(vol\.? \d+, p|\([^()]*\(\d{4}\) \d+", re.I)
# Only these RIS tags are passed on, so no DOI, PubMed id or address is left to join two records.
_RIS_TAGS = {"TY": "", "SN": "", "M3": "", "EP": "last_page", "SP": "pages", "VL": "volume", "IS": "number"}
_RIS_TAGS |= {"T1": "title", "TI": "title", "A1": "author", "AU": "author", "Y1": "year", "PY": "year"}
_RIS_TAGS |= {"JF": "journal", "JA": "journal"}


class LabelledSet(NamedTuple):
    text: str  # what `kg build` reads
    records: dict[str, Fields]
    clusters: list[list[str]]
    is_labelled: Callable[[Pair], bool] = lambda _: True


class Score(NamedTuple):
    right: set[Pair]
    false: set[Pair]
    missed: set[Pair]

    def __str__(self) -> str:
        right, false, missed = map(len, self)
        precision, f1 = right / max(right + false, 1), 2 * right / max(2 * right + false + missed, 1)
        return f"{right:5} right{false:4} false{missed:4} missed  P {precision:.4f}  F1 {f1:.4f}"


def load(name: str, corpus: Path) -> LabelledSet:
    if name == "dblp-acm":
        return _dblp_acm(corpus / "linking/dblp-acm")
    if name == "dblp-scholar":
        return _dblp_scholar(corpus / "linking/ditto/DBLP-GoogleScholar_valid.txt")
    if name == "central-medline":
        return _with_hidden_dois(sorted(corpus.glob("ris/review_*.ris")))
    if name == "look-alikes":
        return _labelled_by_doi(look_alikes(corpus))
    return _bib_dedupe(corpus / "linking/bib-dedupe" / name)


def link(labelled: LabelledSet, folder: Path) -> list[list[str]]:
    """The clusters that a build makes."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "input").write_text(labelled.text, encoding="utf-8")
    kg.build(folder / "input", folder / "graph.ttl")
    found = kg.open(folder / "graph.ttl").query("SELECT * { ?work prov:wasDerivedFrom/dcterms:identifier ?key }")
    return _grouped((row["work"], row["key"]) for row in found)


def score(labelled: LabelledSet, clusters: list[list[str]], held_out: bool | None = None, raw: bool = False) -> Score:
    """Counts pairs over whole clusters: in the held-out third, in the rest, or with None in both.

    With `raw`, the doubtful labels count too.
    """
    is_held_out = held_out_third(labelled)

    def counts(pair: Pair) -> bool:
        return labelled.is_labelled(pair) and held_out in (None, is_held_out(pair))

    found, true = (set(filter(counts, pairs_of(each))) for each in (clusters, labelled.clusters))
    doubted = set() if raw else set(doubtful_labels(labelled))
    return Score((found & true) - doubted, found - true, true - found - doubted)


def held_out_third(labelled: LabelledSet) -> Callable[[Pair], bool]:
    """Tells whether a pair is held out, by a hash of its true cluster."""
    first = {id_: min(cluster) for cluster in labelled.clusters for id_ in cluster}
    return lambda pair: sha256(min(first.get(id_, id_) for id_ in pair).encode()).digest()[0] % 3 == 0


def doubtful_labels(labelled: LabelledSet) -> dict[Pair, str]:
    """The labelled pairs that are two publications, with the reason. They count for no tool and against none."""
    doubts = {pair: _doubt(*(labelled.records[id_] for id_ in pair)) for pair in pairs_of(labelled.clusters)}
    return {pair: doubt for pair, doubt in sorted(doubts.items()) if doubt}


def _doubt(*records: Fields) -> str:
    def values(name: str, pattern: str) -> set[str]:
        return {found[0] for each in records if (found := re.search(pattern, each.get(name, "").lower()))}

    if len(values("doi", r"10\.\S+")) == 2:
        return "two DOIs"
    if len({bool(_ERRATUM.search(each["title"])) for each in records}) == 2:
        return "an erratum and its paper"
    if len(set(map(_is_abstract, records))) == len(values("pages", r"\d+")) == 2:
        return "an abstract and its article"
    return ""


def _is_abstract(record: Fields) -> bool:
    """It is in a supplement, or takes at most two pages."""
    pages = [int(page) for page in re.findall(r"\d+", record.get("pages", ""))]
    in_supplement = "sup" in (record.get("number", "") + record.get("volume", "")).lower()
    return in_supplement or (len(pages) == 2 and 0 <= pages[1] - pages[0] <= 1)


def pairs_of(clusters: list[list[str]]) -> set[Pair]:
    return {pair for cluster in clusters for pair in combinations(sorted(set(cluster)), 2)}


def _grouped(labelled_ids: Iterable[tuple[object, object]]) -> list[list[str]]:
    groups = defaultdict(list)
    for label, id_ in labelled_ids:
        groups[label].append(str(id_))
    return list(groups.values())


def _rows(path: Path, encoding: str = "utf-8") -> list[Fields]:
    csv.field_size_limit(1 << 30)
    with path.open(encoding=encoding, newline="") as file:
        return list(csv.DictReader(file))


def _as_bibtex(records: dict[str, Fields]) -> str:
    lines = []
    for key, fields in records.items():
        given = {name: re.sub(r"[{}\\]", "", fields[name]) for name in BIBTEX_FIELDS.split() if fields.get(name)}
        lines += [f"@{fields['ENTRYTYPE']}{{{key},", *(f"  {name} = {{{given[name]}}}," for name in given), "}"]
    return "\n".join(lines)


def _bib_dedupe(folder: Path) -> LabelledSet:
    records = {row["ID"]: row for row in _rows(folder / "records_pre_merged.csv")}
    clusters = [row["merged_ids"].split(";") for row in _rows(folder / "merged_record_ids.csv")]
    return LabelledSet(_as_bibtex(records), records, [[id_ for id_ in ids if id_ in records] for ids in clusters])


def _from_table(row: Fields) -> Fields:
    kind, venue = ("article", "journal") if _IS_JOURNAL.search(row["venue"]) else ("inproceedings", "booktitle")
    return row | {
        "ENTRYTYPE": kind,
        "author": re.sub(r" ?, (?!Jr|Sr|II)", " and ", row["authors"]),
        venue: row["venue"],
    }


def _dblp_acm(folder: Path) -> LabelledSet:
    records = {
        row["id"]: _from_table(row) for row in _rows(folder / "DBLP2.csv", "latin-1") + _rows(folder / "ACM.csv")
    }
    pairs = [list(row.values()) for row in _rows(folder / "DBLP-ACM_perfectMapping.csv")]
    return LabelledSet(_as_bibtex(records), records, pairs)


def _dblp_scholar(path: Path) -> LabelledSet:
    """Only some pairs have a label, and only those count."""
    records, labels = {}, {}
    for line in path.read_text(encoding="utf-8").splitlines():
        *sides, label = line.split("\t")
        ids = [sha256(side.encode()).hexdigest()[:12] for side in sides]
        for id_, side in zip(ids, sides, strict=True):
            # Ditto's tokeniser broke up the entity with which Google Scholar marks a cut.
            values = re.findall(r"COL (\w+) VAL (.*?)(?=COL |$)", side.replace("& hellip ;", "…"))
            row = {name: value.strip() for name, value in values}
            records[id_] = _from_table(row | {"year": row["year"][:4]})
        labels[tuple(sorted(ids))] = label == "1"
    return LabelledSet(
        _as_bibtex(records), records, [list(pair) for pair in labels if labels[pair]], labels.__contains__
    )


def _labelled_by_doi(found: list[Fields]) -> LabelledSet:
    """A DOI on unlike titles is a supplement's or a book's, and labels nothing.

    Nor do two DOIs label two records with one title on one page: archives such as JSTOR give a work a second DOI.
    """

    def is_labelled(pair: Pair) -> bool:
        places = {_title_and_place(records[id_]) for id_ in pair}
        return all(id_ in cluster_of for id_ in pair) and (len(places) > 1 or len({*map(cluster_of.get, pair)}) == 1)

    records = {f"r{number}": fields for number, fields in enumerate(found)}
    clusters = [
        ids
        for ids in _grouped((tidy_doi(fields.pop("doi")), id_) for id_, fields in records.items())
        if all(ratio(records[ids[0]]["title"].lower(), records[id_]["title"].lower()) >= 80 for id_ in ids)
    ]
    cluster_of = {id_: ids[0] for ids in clusters for id_ in ids}
    return LabelledSet(_as_bibtex(records), records, clusters, is_labelled)


def _title_and_place(fields: Fields) -> tuple[str, ...]:
    issue, first_page = (fields[name].partition("-")[0] for name in ("number", "pages"))
    return squash(fields["title"]), fields["year"], fields["volume"], issue, first_page


def _with_hidden_dois(paths: list[Path]) -> LabelledSet:
    """Two records are one work if they had one DOI. A pair counts only if both had a DOI."""
    lines, records, dois, files = [], {}, {}, {}
    for path in paths:
        for entry in re.findall(r"^TY  - .*?^ER  -", path.read_text(encoding="utf-8-sig"), re.M | re.S):
            id_, values = f"r{len(records)}", defaultdict(list)
            for tag, value in re.findall(r"^(\w\w)  - +(.*)", entry, re.M):
                if tag == "DO":
                    dois[id_] = value[value.find("10.") :].strip().lower()
                elif tag in _RIS_TAGS:
                    lines.append(f"{tag}  - {value}")
                    values[_RIS_TAGS[tag]].append(value)
            files[id_] = path
            lines += [f"ID  - {id_}", "ER  - ", ""]
            records[id_] = {name: given[0] for name, given in values.items()} | {
                "ENTRYTYPE": "article",
                "author": " and ".join(values["author"]),
                "year": "".join(values["year"])[:4],
                "pages": "-".join(values["pages"] + values["last_page"]).replace("‐", "-"),
            }
    # The abstracts of a supplement all have its DOI, which then labels nothing. Unlike titles in one file show that.
    clusters = [
        ids
        for ids in _grouped((doi, id_) for id_, doi in dois.items())
        if not any(
            files[one] == files[other] and ratio(records[one]["title"].lower(), records[other]["title"].lower()) < 80
            for one, other in combinations(ids, 2)
        )
    ]
    return LabelledSet("\n".join(lines), records, clusters, {id_ for ids in clusters for id_ in ids}.issuperset)
