"""A cited reference, from the text that a database or a publisher gives for it."""

import re
from collections import Counter

from kg.values import identifiers
from kg.values.citations.citation import Citation
from kg.values.citations.styles import in_any_style
from kg.values.citations.web_of_science import in_the_usual_form, in_web_of_science_style
from kg.values.text import squash

__all__ = ["Citation", "parse_citation"]

# Real DOIs have a year or a society in round brackets. Wiley's have a page and a code in angled ones, and may end in #.
_MARKED_PART = re.compile(r"\([\w.-]+\)|<\w*::?[\w.-]*>|-#$")
# Outside those parts, any bracket is a stray, and so is a mark that no letter or digit follows.
_STRAY_MARK = re.compile(r"[()<>]|[\W_](?![^\W_])")
_LABEL_LETTERS = 400
_PARSED_LETTERS = 1600
_SHORTEST_LABEL = 30
_NO_TITLE = "[No title captured]"  # Web of Science's
# Web of Science may drop the punctuation: "ARXIV230308774".
_ARXIV = re.compile(r"\b(?:arxiv|abs)(?:\.org/pdf)?[:/ ]{0,2}(\d\d(?:0[1-9]|1[0-2]))\.?(\d{4,5})(?!\d)")
_PMID = re.compile(r"\b(?:PMID|PubMed(?: ID)?):? ?(\d{1,9})\b")
_ACCESSION = re.compile(r"(?:^|, ID )([a-z]{3,10}:[\w.-]+)$")
_ADDRESS = re.compile(r"https?://|www\.")


def parse_citation(text: str) -> Citation:
    if usual := in_the_usual_form(text):
        return usual
    start = text[:_PARSED_LETTERS].replace(_NO_TITLE, "")
    if accession := _ACCESSION.search(text) if ":" in text[-40:] else None:
        start = start[: accession.start()]
    cited = in_web_of_science_style(start) or in_any_style(start)
    cited.label = _without_address((cited.label or text)[:_LABEL_LETTERS])
    cited.dois, cited.has_address = _dois(text) or _preprint(text, cited), "://" in text or "www." in text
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
    """A DOI that a database has added outranks those in the printed text. Of these, only the first is the work's."""
    if "DOI [" in text:
        return _slips_last(Counter(identifiers.doi_mentions(text)))
    printed, _, added = text.rpartition(" DOI ")
    found = identifiers.dois_in(added) or identifiers.dois_in(printed)
    return found[:1]


def _slips_last(mentions: Counter[str]) -> tuple[str, ...]:
    """Web of Science lists every DOI that anyone has given for a reference, with the mistyped ones."""
    if len(mentions) < 2:
        return tuple(mentions)
    return tuple(sorted(mentions, key=lambda doi: any(_is_slip_for(doi, other, mentions) for other in mentions)))


def _is_slip_for(doi: str, other: str, mentions: Counter[str]) -> bool:
    """A slip is seldom made twice, and the commonest is to lose a hyphen or an underscore."""
    from rapidfuzz.distance import OSA

    if mentions[doi] == mentions[other]:
        return squash(doi) == squash(other) and _wholeness(doi) < _wholeness(other)
    return mentions[doi] < mentions[other] and OSA.distance(doi, other) == 1


def _wholeness(doi: str) -> tuple[int, int]:
    """Of two spellings, the one with fewer stray marks is the whole one, or else the one that has lost no mark."""
    return -len(_STRAY_MARK.findall(_MARKED_PART.sub("x", doi))), len(doi)


def _preprint(text: str, cited: Citation) -> tuple[str, ...]:
    """A reference with a volume and a page means the article, though it may name the preprint too."""
    found = None if cited.volume and cited.page else _ARXIV.search(text.lower())
    return (f"{identifiers.ARXIV_DOI}{found[1]}.{found[2]}",) if found else ()
