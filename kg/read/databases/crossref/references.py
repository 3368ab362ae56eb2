"""A work's references as text. Those that come in parts are written as Web of Science or Scopus would write them."""

import re

from kg.read.databases.crossref.schema import Reference
from kg.read.fields import names
from kg.read.standards.csl.common import text
from kg.values import identifiers
from kg.values.text import clean


def citation(cited: Reference) -> str:
    """The reference as text. It is empty if there is only a DOI or a name."""
    is_complete = cited.author and cited.year and (cited.article_title or cited.journal_title or cited.volume_title)
    written = ("" if is_complete else text(cited.unstructured)) or _from_parts(cited)
    doi = identifiers.doi(cited.doi) if written else ""
    # The printed text may have other DOIs too, or run on after this one.
    if not doi or identifiers.dois_in(written) == (doi,):
        return written
    return clean(f"{written}{' ' if written.endswith('.') else ', '}DOI {doi}")


def _from_parts(cited: Reference) -> str:
    family, initials = _author(text(cited.author))
    year, volume, page = text(cited.year), text(cited.volume), text(cited.first_page)
    source = text(cited.journal_title or cited.volume_title or cited.series_title)
    if title := text(cited.article_title):
        author = _listed(family, "".join(f"{initial}." for initial in initials))
        parts = _listed(author, title), year and f"({year})", _listed(source, volume, page and f"p. {page}")
        return " ".join(filter(None, parts))
    if not source and not (family and year):
        return ""
    author, source = f"{family} {initials}".strip(), source.replace(",", "").upper()
    return _listed(author, year, source, volume and f"V{volume}", page and f"P{page}")


def _author(name: str) -> tuple[str, str]:
    """The family name and the initials. Most publishers give the family name alone, which may have several words."""
    words = name.split()
    if "," not in name and not any("." in word or (word.isupper() and len(word) <= 3) for word in words):
        return name, ""
    people, _ = names.contributors([name])
    if not people or not people[0].family:
        return name, ""
    given = re.findall(r"[^\W\d]+", people[0].given)
    return people[0].family, "".join(word if word.isupper() and len(word) <= 3 else word[0] for word in given)


def _listed(*parts: str) -> str:
    return ", ".join(filter(None, parts))
