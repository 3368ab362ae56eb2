"""A cited reference, from the text that a database or a publisher gives for it."""

import re

from kg.values import identifiers
from kg.values.citations.citation import Citation
from kg.values.citations.styles import in_any_style
from kg.values.citations.web_of_science import in_web_of_science_style

__all__ = ["Citation", "parse_citation"]

_LABEL_LETTERS = 400
_PARSED_LETTERS = 1600
_SHORTEST_LABEL = 30
_ARXIV = re.compile(r"ar[Xx]iv(?::\s?|\.org/abs/)(\d{4}\.\d{4,5})")
_PMID = re.compile(r"\b(?:PMID|PubMed(?: ID)?):? ?(\d{1,9})\b")
_ACCESSION = re.compile(r"(?:^|, ID )([a-z]{3,10}:[\w.-]+)$")
_ADDRESS = re.compile(r"https?://|www\.")


def parse_citation(text: str) -> Citation:
    start = text[:_PARSED_LETTERS]
    if accession := _ACCESSION.search(text) if ":" in text[-40:] else None:
        start = start[: accession.start()]
    cited = in_web_of_science_style(start) or in_any_style(start)
    cited.label = _without_address((cited.label or text)[:_LABEL_LETTERS])
    cited.dois, cited.has_address = _dois(text), "://" in text or "www." in text
    cited.accession = accession[1] if accession else ""
    if ("PM" in text or "PubMed" in text) and (pmid := _PMID.search(text)):
        cited.pmid = pmid[1]
    return cited


def _without_address(label: str) -> str:
    """Databases break long web addresses with spaces, after which a session id in one can no longer be told."""
    if "://" not in label and "www." not in label and "?" not in label:
        return label.rstrip(" ,.")
    citation = _ADDRESS.split(label, maxsplit=1)[0].rstrip(" ,.")
    return citation if len(citation) >= _SHORTEST_LABEL else label.partition("?")[0]


def _dois(text: str) -> tuple[str, ...]:
    found = identifiers.dois_in(text)
    if not found and "iv" in text and (preprint := _ARXIV.search(text)):
        return (identifiers.ARXIV_DOI + preprint[1],)
    # Any other DOI after the first is that of a further work, or of the book that holds this one.
    return found if "DOI [" in text else found[:1]
