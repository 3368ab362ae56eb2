"""Writes kg/match/people/rarities.tsv: how rare words and names are in scholarly records of many fields.

None of these files is in a set that `labelled.py` keeps unseen, or in a pair that `mixing.py` sets aside.
"""

import math
import os
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

from real_files import records_of

from kg.match.people.terms import RARITIES_FILE, Vocabulary, stems
from kg.match.people.traits import place_terms, word_terms
from kg.model.records import Record

FILES = """
bibtex/acm_dl_old.bib bibtex/bbt_export_large.bib bibtex/handwritten_873.bib bibtex/ieee_xplore_old.bib bibtex/iridia
bibtex/mendeley_large.bib bibtex/mendeley_web_page.bib bibtex/nasa_ads.bib bibtex/pubmed_converted.bib
bibtex/sciencedirect.bib bibtex/scopus.bib bibtex/scopus_2016.bib bibtex/wos.bib bibtex/wos_2016.bib
crossref/dump_0.json.gz exports/dimensions/2025.csv exports/endnote-tagged/acm.enw exports/google-scholar/citations.csv
exports/lens/topology.csv exports/publish-or-perish/scholar.csv exports/pubmed-xml/main-finding.xml
exports/scopus-ris/2026.ris exports/wos-plain/auslei.txt exports/wos-tab/scielo.txt ris/ebsco.ris
ris/review_central.ris ris/review_ovid_medline.ris ris/scopus_large.ris ris/wos_278.ris
"""
OWN_SUBJECT = 2  # A word's share is left out for this many files that use it most, since it may be their subject.
WORD_RANGE = 1000  # A word is fully rare if the commonest is this many times as frequent.
RARE_BEARERS = 2  # A name is fully rare if no more people than this have it.


def word_rarities(files: Iterable[Counter[str]]) -> dict[str, float]:
    shares = defaultdict(list)
    for counts in files:
        total = counts.total()
        for term, count in counts.items():
            shares[term].append(count / total)
    usual = {term: sum(sorted(each)[:-OWN_SUBJECT]) for term, each in shares.items()}
    return scaled(usual, max(usual.values()) / WORD_RANGE)


def scaled(frequencies: dict[str, float], rare: float) -> dict[str, float]:
    """On a logarithmic scale from 0 for the highest frequency to 1 for the rare one."""
    highest = max(frequencies.values())
    return {term: math.log(highest / each, highest / rare) for term, each in frequencies.items() if each > rare}


def all_rarities(files: list[list[Record]]) -> dict[Vocabulary, dict[str, float]]:
    def counted(groups: Iterable[set[str]]) -> Counter[str]:
        return Counter(term for terms in groups for term in terms)

    names = [person.name_key.split() for file in files for each in file for person in each.authors]
    people = {(words[0], words[-1]) for words in names if len(words) > 1 and len(words[-1]) > 1}
    return {
        Vocabulary.WORDS: word_rarities(
            counted(word_terms(each.title, each.abstract) for each in file) for file in files
        ),
        Vocabulary.VENUES: word_rarities(
            counted(stems(each.container.title) for each in file if each.container) for file in files
        ),
        Vocabulary.PLACES: word_rarities(
            counted(place_terms(person.organizations, person.affiliations) for each in file for person in each.authors)
            for file in files
        ),
        Vocabulary.FAMILY_NAMES: scaled(dict(Counter(family for _, family in people)), RARE_BEARERS),
        Vocabulary.GIVEN_NAMES: scaled(dict(Counter(given for given, _ in people if len(given) > 1)), RARE_BEARERS),
    }


if __name__ == "__main__":
    lines = ["# The vocabulary, a rarity, and the terms that have it. Written by benchmarks/people/count_terms.py."]
    records = [records_of(Path(os.environ["KG_CORPUS"], "corpus", name)) for name in FILES.split()]
    for vocabulary, rarities in all_rarities(records).items():
        by_rarity = defaultdict(list)
        for term, rarity in sorted(rarities.items()):
            by_rarity[round(20 * rarity) / 20].append(term)
        lines += [f"{vocabulary}\t{at:g}\t{' '.join(terms)}" for at, terms in sorted(by_rarity.items()) if at < 1]
    RARITIES_FILE.write_text("\n".join(lines) + "\n", encoding="utf-8")
