"""Scores the resolving of cited references, and the joining of two databases' records with their DOIs hidden.

python benchmarks/citations.py CORPUS [--show]
"""

import csv
import re
import sys
import tempfile
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import scopus_references as scopus
from labelled_works import Pair, Score

import kg

_WEB_OF_SCIENCE = "bit-pattern", "genai", "dse", "pair-2025", "auslei"
_SCOPUS = "new/dse", "new/pair-2025", "old/organochlorine", "new/agri"
_IN_BOTH = "dse", "pair-2025"
_REFERENCES = re.compile(r"^CR (.*(?:\n   .*)*)\n", re.M)
_NEXT_LINE = "\n   "
_ACCESSION = "FILTER (STRSTARTS({0}, 'wos:') || STRSTARTS({0}, 'scopus:'))"
_CITATIONS = (
    f"SELECT ?a ?b {{ ?work dcterms:identifier ?a ; cito:cites ?b ; a kg:Publication {_ACCESSION.format('?a')} }}"
)
_ACCESSIONS = f"SELECT ?a ?b {{ ?b a kg:Publication ; dcterms:identifier ?a {_ACCESSION.format('?a')} }}"
_UNIDENTIFIED = "SELECT ?a ?b { ?a kg:unidentifiedReferences ?b }"


def _answers(inputs: list[Path], *queries: str) -> list[set[Pair]]:
    with tempfile.TemporaryDirectory() as folder:
        kg.build(inputs, Path(folder, "graph.ttl"), jobs=1)
        graph = kg.open(Path(folder, "graph.ttl"))
        return [{(str(row["a"]), str(row["b"])) for row in graph.query(query)} for query in queries]


def _records(export: Path) -> Iterator[tuple[str, str, list[str]]]:
    """The accession number, the DOI and the references of each record, as the file has them."""
    if export.suffix == ".csv":
        for row in scopus.rows_of(export):
            yield f"scopus:{row['EID']}", row["DOI"], list(filter(None, row["References"].split("; ")))
        return
    for text in export.read_text("utf-8-sig").split("\nER\n"):
        fields, listed = dict(re.findall(r"^(UT|DI) (.*)", text, re.M)), _REFERENCES.search(text)
        if "UT" in fields:
            yield (
                fields["UT"].replace("WOS:", "wos:"),
                fields.get("DI", ""),
                listed[1].split(_NEXT_LINE) if listed else [],
            )


def _score(expected: set[Pair], found: set[Pair]) -> Score:
    return Score(right=found & expected, false=found - expected, missed=expected - found)


def _score_within(export: Path, sure: set[Pair], doubtful: set[Pair]) -> Score:
    """The given pairs are of accession numbers. Several of those may be one work."""
    citations, accessions = _answers([export], _CITATIONS, _ACCESSIONS)
    work, works = dict(accessions), {iri for _, iri in accessions}
    expected, unscored = ({(work[a], work[b]) for a, b in pairs if work[a] != work[b]} for pairs in (sure, doubtful))
    return _score(expected, {(work[a], b) for a, b in citations if b in works} - (unscored - expected))


def references_without_dois(export: Path, folder: Path) -> Score:
    """Each reference loses its DOI. One that had none is left out, since nothing says what it means."""

    def without_dois(listed: re.Match[str]) -> str:
        kept = [text.partition(", DOI ")[0] for text in listed[1].split(_NEXT_LINE) if ", DOI " in text]
        return f"CR {_NEXT_LINE.join(kept)}\n" if kept else ""

    records = list(_records(export))
    by_doi = {doi.lower(): accession for accession, doi, _ in records}
    named = ((own, re.findall(r"10\.\d+/[^\s,\]]+", " ".join(texts).lower())) for own, _, texts in records)
    cut = folder / export.name
    cut.write_text(_REFERENCES.sub(without_dois, export.read_text("utf-8-sig")), "utf-8")
    sure = {(own, by_doi[doi]) for own, dois in named for doi in dois if doi in by_doi}
    # A reference's DOI cannot tell whether it means a record that has none.
    return _score_within(cut, sure, {(own, other) for other, doi, _ in records if not doi for own, _, _ in records})


def scopus_references_without_dois(export: Path, folder: Path) -> Iterator[tuple[str, Score]]:
    rows = scopus.rows_of(export)
    labels = scopus.citations_within(rows)
    for title, change in ("with titles", scopus.without_doi), ("without titles", scopus.without_doi_or_title):
        scopus.write_changed(rows, change, folder / export.name)
        yield title, _score_within(folder / export.name, *labels)


def most_cited(export: Path, patterns: list[str]) -> Score:
    """Each labelled work's citations, against those of the one node that has most of them."""
    records, citing = list(_records(export)), defaultdict(set)
    for accession, iri in _answers([export], _CITATIONS)[0]:
        citing[iri].add(accession)
    expected, found = set(), set()
    for pattern in patterns:
        true = {own for own, _, texts in records if any(re.match(pattern, text, re.I) for text in texts)}
        nearest = max(citing.values(), key=lambda own: (len(own & true) - len(own - true), sorted(own)))
        expected |= {(pattern, each) for each in true}
        found |= {(pattern, each) for each in nearest}
    return _score(expected, found)


def merged_lists(*exports: Path) -> tuple[int, int]:
    """For the works with a list in both exports, the total length of their merged lists and of their longer ones."""
    citations, accessions, unidentified = _answers(list(exports), _CITATIONS, _ACCESSIONS, _UNIDENTIFIED)
    work, lengths = dict(accessions), defaultdict(dict)
    for export in exports:
        for accession, _, texts in _records(export):
            if texts:
                lengths[work[accession]][export] = len(texts)
    both = [iri for iri, own in lengths.items() if len(own) > 1]
    merged = Counter(iri for iri, _ in {(work[accession], cited) for accession, cited in citations})
    merged.update({iri: int(count) for iri, count in unidentified})
    return sum(merged[iri] for iri in both), sum(max(lengths[iri].values()) for iri in both)


def databases_without_dois(web_of_science: Path, table: Path, folder: Path) -> Score:
    """The records of two exports that join without their DOIs and PubMed ids, against those that join with them."""
    cut_text, cut_table = folder / web_of_science.name, folder / table.name
    cut_text.write_text(re.sub(r"^(DI|D2|PM) .*\n", "", web_of_science.read_text("utf-8-sig"), flags=re.M), "utf-8")
    rows = scopus.rows_of(table)
    with cut_table.open("w", encoding="utf-8") as out:
        kept = [name for name in rows[0] if name not in ("DOI", "Link", "PubMed ID")]
        writer = csv.DictWriter(out, kept, extrasaction="ignore")
        writer.writeheader()
        writer.writerows(rows)
    same_work = """
        SELECT ?a ?b { ?work dcterms:identifier ?a , ?b FILTER (STRSTARTS(?a, "wos:") && STRSTARTS(?b, "scopus:")) }
    """
    return _score(*_answers([web_of_science, table], same_work), *_answers([cut_text, cut_table], same_work))


def _in_both(exports: Path, name: str) -> tuple[Path, Path]:
    return exports / f"wos-plain/{name}.txt", exports / f"scopus-new/{name}.csv"


def _scores(exports: Path, folder: Path) -> Iterator[tuple[str, Score]]:
    for name, patterns in tomllib.loads(Path(__file__).with_name("most_cited.toml").read_text("utf-8")).items():
        yield f"most cited in {name}", most_cited(exports / name, patterns)
    for name in _WEB_OF_SCIENCE:
        yield f"references in {name}.txt", references_without_dois(exports / f"wos-plain/{name}.txt", folder)
    for name in _SCOPUS:
        for title, score in scopus_references_without_dois(exports / f"scopus-{name}.csv", folder):
            yield f"references in {Path(name).name}.csv, {title}", score
    yield "dse in both databases", databases_without_dois(*_in_both(exports, "dse"), folder)


def main() -> None:
    exports = Path(sys.argv[1], "exports")
    with tempfile.TemporaryDirectory() as folder:
        for title, score in _scores(exports, Path(folder)):
            print(f"{title:50}{score}")
            for verdict, pairs in (("false", score.false), ("missed", score.missed)) if "--show" in sys.argv else ():
                print(*(f"    {verdict}: {a} {b}\n" for a, b in sorted(pairs)), sep="", end="")
    for name in _IN_BOTH:
        merged, longer = merged_lists(*_in_both(exports, name))
        print(f"{f'lists of {name}':50}{merged:5} merged, {longer} in the longer ones: {merged / longer - 1:+.1%}")


if __name__ == "__main__":
    main()
