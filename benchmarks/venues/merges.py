"""Whether each large journal is one venue, and how many merged venues are false, in all BibTeX and RIS of the corpus.

    KG_CORPUS=FOLDER python benchmarks/venues/merges.py [--show]

The rules were tuned without the files in `SET_ASIDE`. The sample is the 200 venues with several spellings whose names
have the lowest hashes. A language model read them, and `benchmarks/labels/venues.tsv` has its verdict on each, by
the hash of the spellings. With `--show`, the script prints the largest journals and each venue that has no label.
"""

import os
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import duckdb

import kg
from kg.match.venues.abbreviations import abbreviates, name_words
from kg.match.venues.titles import lettered_title, main_title
from kg.model.iris import digest
from kg.values.text import fold

LABELS = Path(__file__).parents[1] / "labels" / "venues.tsv"
SET_ASIDE = "bbt_export_large.bib", "gaia_not_utf8.bib", "review_ovid_medline.ris", "scopus_2016.bib"
LARGEST, SAMPLE_SIZE = 50, 200
_VENUES = """
    SELECT ?venue ?title (EXISTS { ?venue a fabio:Journal } AS ?is_journal) (COUNT(*) AS ?parts)
    WHERE { ?part dcterms:isPartOf ?venue . ?venue dcterms:title ?title } GROUP BY ?venue ?title
"""


class Venue(NamedTuple):
    title: str
    is_journal: bool
    parts: int
    spellings: list[str]

    @property
    def label_key(self) -> str:
        return digest("|".join(sorted(set(map(fold, self.spellings)))).encode())


def build(corpus: Path, graph: Path) -> list[Venue]:
    patterns = "bibtex/*.bib", "bibtex/iridia/*.bib", "ris/*.ris", "exports/*/*.ris"
    kg.build(sorted(path for pattern in patterns for path in corpus.glob(pattern)), graph, jobs=1)
    spellings = defaultdict(list)
    evidence = duckdb.read_parquet(str(graph.with_suffix(".evidence.parquet")))
    for iri, sort, kind, text, *_ in evidence.fetchall():
        if (sort, kind) == ("spelling", "venue"):
            spellings[iri].append(text)
    rows = kg.open(graph).query(_VENUES)
    return [Venue(row["title"], row["is_journal"], row["parts"], sorted(spellings[row["venue"]])) for row in rows]


def could_be_one(venue: Venue, other: Venue) -> bool:
    """This is laxer than the build, so that it finds what the build has missed."""

    def forms(venue: Venue) -> set[str]:
        titles = {main_title(each) for each in (venue.title, *venue.spellings)}
        return titles | set(filter(None, map(lettered_title, titles)))

    return any(abbreviates(ours, theirs) for ours in forms(venue) for theirs in forms(other))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        venues = build(Path(os.environ["KG_CORPUS"], "corpus"), Path(folder, "graph.ttl"))
    journals = sorted((each for each in venues if each.is_journal), key=lambda each: (-each.parts, each.title))
    split = 0
    for journal in journals[:LARGEST]:
        others = [each for each in journals if each is not journal and could_be_one(journal, each)]
        split += bool(others)
        if others or "--show" in sys.argv:
            print(journal.parts, journal.title, *(f"or {each.title} ({each.parts})" for each in others), sep="\t")
    print(f"{len(journals)} journals. Of the {LARGEST} largest, {split} may have a second node")

    merged = [each for each in venues if len(set(map(name_words, each.spellings))) > 1]
    sample = sorted(merged, key=lambda each: (digest(fold(each.title).encode()), each.label_key))[:SAMPLE_SIZE]
    labels = dict(line.split("\t") for line in LABELS.read_text().splitlines())
    verdicts = [labels.get(each.label_key, "unlabelled") for each in sample]
    for venue, verdict in zip(sample, verdicts, strict=True):
        if "--show" in sys.argv and verdict != "right":
            print(venue.label_key, verdict, venue.title, *venue.spellings, sep="\t")
    print(f"{len(merged)} venues have several spellings. In the sample:")
    for verdict in "right", "false", "unlabelled":
        print(f"  {verdict}: {verdicts.count(verdict)}")


if __name__ == "__main__":
    main()
