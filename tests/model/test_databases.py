from pathlib import Path

import pytest
from samples import entry

from kg.model.databases import rank

CASES = Path(__file__).parents[1] / "read" / "databases" / "one_record"


@pytest.mark.parametrize("suffix", ["nbib", "xml", "ris", "csv"])
def test_pubmed_keeps_its_id_against_another_claim_in_every_syntax(build, suffix):
    rival = entry(title="Something wholly unrelated about granite", author="Other, Zed", year=1999, pmid=111)
    built = build(CASES / f"pubmed.{suffix}", rival)
    assert built.values('?work fabio:hasPubMedId "111" ; dcterms:title ?x') == ["Tides and sleep"]


def test_rank():
    assert rank("PubMed", "medline") == rank("PubMed", "pubmed-xml") > rank("Scopus", "scopus-csv") > rank("", "bibtex")
    assert rank("ERIC", "medline") < rank("Scopus", "scopus-csv")
    # A reference manager's copy may have been edited by hand.
    assert rank("Crossref", "csl") == rank("", "csl") < rank("Crossref", "crossref")
    assert rank("", "") < rank("A new one", "its-table") < rank("Lens", "lens-csv")
