"""How many people of a file change when a file from an unrelated field is built with it. Ideally none would.

A person has changed if the mixed graph has nobody with exactly the same roles.
"""

import argparse
import os
import tempfile
from pathlib import Path

import kg

# `fit.py` learns from these that people in the two files differ.
FITTED_PAIRS = {
    "compilers, semiconductors": ("linking/people/dblp/records.bib.gz", "bibtex/mendeley_large.bib"),
    "interaction, magnetic storage": ("bibtex/bbt_export_large.bib", "ris/scopus_large.ris"),
    "construction, clinical trials": ("exports/wos-plain/auslei.txt", "ris/review_central.ris"),
    "news media, astronomy": ("exports/endnote-tagged/acm.enw", "bibtex/nasa_ads.bib"),
    "assistive devices, forests": ("bibtex/ieee_xplore_old.bib", "ris/wos_278.ris"),
}
SET_ASIDE_PAIRS = {
    "graphics processors, health decisions": ("exports/springer/gpu.csv", "medline/pybibx_pubmed.nbib"),
    "authorship, veterinary medicine": ("exports/wos-plain/genai.txt", "bibtex/zotero_export.bib"),
    "dermatology, evolutionary computing": ("exports/wos-plain/pair-2025.txt", "exports/wos-ris/2026.ris"),
}


def people_in(sources: list[Path], graph: Path) -> set[frozenset[str]]:
    """Each person as the IRIs of their roles, which do not depend on who holds them."""
    kg.build(sources, graph, jobs=1)
    roles: dict[str, set[str]] = {}
    for row in kg.open(graph).query("SELECT ?role ?person { ?role pro:isHeldBy ?person . ?person a foaf:Person }"):
        roles.setdefault(row["person"], set()).add(row["role"])
    return set(map(frozenset, roles.values()))


def changed_shares(sources: list[Path], folder: Path) -> list[float]:
    together = people_in(sources, folder / "together.ttl")
    alone = [people_in([source], folder / f"{number}.ttl") for number, source in enumerate(sources)]
    return [len(people - together) / len(people) for people in alone]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--set-aside", action="store_true", help="score the pairs that nothing was fitted to")
    for name, files in (SET_ASIDE_PAIRS if parser.parse_args().set_aside else FITTED_PAIRS).items():
        with tempfile.TemporaryDirectory() as scratch:
            shares = changed_shares([Path(os.environ["KG_CORPUS"], "corpus", each) for each in files], Path(scratch))
        print(f"{name:40}{shares[0]:7.2%}{shares[1]:7.2%}", flush=True)
