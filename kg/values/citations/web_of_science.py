"""Web of Science's style: "Berman F, 2018, COMMUN ACM, V61, P67, DOI 10.1145/3188721". Any part may be missing."""

import re

from kg.values.citations.authors import author_and_key
from kg.values.citations.citation import YEAR, Citation
from kg.values.identifiers import DOI_PREFIX

_AUTHOR = r"\[[^\]]*+\]|[^,()]*+(?:\([^()]*+\))?"
# Since 2025 a comma may stand before the initials.
_DATED = re.compile(rf"(?:({_AUTHOR}|[^,()]++, [^\W\d_a-z][^,()\d]{{0,20}}+), )?({YEAR})(?:, |\.?$)")
_USUAL = re.compile(
    rf"(([\w .'-]{{2,60}}+), ({YEAR}), (?!ARXIV|ABS|CORR)([A-Z][A-Z &-]{{0,200}}+)(?:, V(\d++))?(?:, P(\d++))?)"
    rf"(?:, DOI ({DOI_PREFIX}/[a-zA-Z.-]*+\d[\w./-]*(?:\(\d++\)[\w./-]*)?(?<=\w)))?",
    re.ASCII,
)
_UNDATED = re.compile(r"(\[Anonymous\]|[^,()]++(?:, [A-Z]{1,3})?), (?=[^,]++$)")
# An ordinal or a word in the place of the volume is an edition: "V7th", "VSecond".
_VOLUME = re.compile(r"V(?:\d+(?:st|nd|rd|th)\b.*|([^\s,]*\d.*|[IVXLC]+)|[A-Z][a-z]+)")
_PAGE = re.compile(r"[Pp]([A-Za-z]{0,3}\d\S*)|p([IVXL]+)|(?:ARTN|UNSP) (\S+)")
_SEVERAL_PAGES = re.compile(r", p\[(\w+),[^\]]*+\]$")
_IDENTIFIERS = re.compile(r", (?:DOI|PMID|PII) ")
# Other styles also start with a name and a year, but end in a year in brackets or in a bare volume.
_END_OF_OTHER_STYLES = re.compile(rf", (?:\({YEAR}\)|\d{{1,3}})$")


def in_the_usual_form(text: str) -> Citation | None:
    """Reads the commonest form with one pattern, which saves a twentieth of a build from Web of Science."""
    if not (found := _USUAL.fullmatch(text)):
        return None
    label, author, year, source, volume, page, doi = found.groups("")
    cited = Citation(label, *author_and_key(author), year=year, source=source, volume=volume, page=page)
    cited.dois = (doi.lower(),) if doi else ()
    return cited


def in_web_of_science_style(text: str) -> Citation | None:
    if identifiers := _IDENTIFIERS.search(text):
        text = text[: identifiers.start()]
    if ", pp. " in text or _END_OF_OTHER_STYLES.search(text[-8:]):
        return None
    cited, dated = Citation(text), _DATED.match(text)
    rest = _take_place(cited, text[dated.end() if dated else 0 :].rstrip("."))
    if dated:
        author, cited.year, cited.source = dated[1] or "", dated[2], rest
    elif (undated := _UNDATED.match(rest)) and _has_the_marks_of_the_style(cited, undated[1], rest[undated.end() :]):
        author, cited.source = undated[1], rest[undated.end() :]
    else:
        return None
    cited.author, cited.author_key = author_and_key(author)
    return cited


def _take_place(cited: Citation, text: str) -> str:
    """Notes the volume and page with which the text ends, and returns the rest."""
    parts = (_SEVERAL_PAGES.sub(r", P\1", text) if text.endswith("]") else text).split(", ")
    while parts and (page := _PAGE.fullmatch(parts[-1])):
        cited.page = page[1] or page[2] or page[3]
        parts.pop()
    if parts and (volume := _VOLUME.fullmatch(parts[-1])):
        cited.volume = volume[1] or ""
        parts.pop()
    return ", ".join(parts)


def _has_the_marks_of_the_style(cited: Citation, author: str, source: str) -> bool:
    return bool(cited.volume or cited.page) or source.isupper() or author == "[Anonymous]"
