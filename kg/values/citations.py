"""A cited reference, from the text that a database or a publisher gives for it."""

import re
from functools import lru_cache
from typing import NamedTuple

from kg.values import identifiers
from kg.values.names import SUFFIX, name_key

_LABEL_LETTERS = 400
_YEAR = r"(?:1[5-9]|20)\d\d"
_ARXIV = re.compile(r"ar[Xx]iv(?::\s?|\.org/abs/)(\d{4}\.\d{4,5})")
_PMID = re.compile(r"\b(?:PMID|PubMed(?: ID)?):? ?(\d{1,9})\b")
_NO_AUTHOR = re.compile(r"\[?anonymous\]?", re.I)

# Web of Science: "Berman F, 2018, COMMUN ACM, V61, P67, DOI 10.1145/3188721". Only the source is always there.
_WEB_OF_SCIENCE = re.compile(
    rf"(?:(?P<author>\[[^\]]*\]|[^,()]*(?:\([^()]*\))?), )?(?P<year>{_YEAR}), (?P<source>.*?)"
    r"(?:, V(?P<volume>[^\s,]*\d[^,]*|[IVXL]+))?"
    r"(?:, [Pp](?P<page>[A-Za-z]{0,3}\d[^\s,]*))?(?:, (?:ARTN|UNSP) (?P<number>[^\s,]+))?"
    r"(?:, (?:DOI|PMID|PII) .*)?\.?"
)
# Scopus until 2023: "Reed, I.S., Solomon, G., Polynomial codes (1960) J Soc Ind Appl Math, 8 (2), pp. 300-304"
_YEAR_IN_THE_MIDDLE = re.compile(rf"(?P<before>.*?)\((?P<year>{_YEAR})[a-z]?\)[.,]?(?P<after>.*)")
# The usual style in medicine: "Reed IS, Solomon G. Polynomial codes. J Soc Math. 1960 Jun;8(2):300-4."
_VANCOUVER = re.compile(
    rf"(?P<before>.*?)\.? ?(?P<year>{_YEAR})(?: [A-Za-z][\w -]{{2,12}})?; ?"
    r"(?P<volume>\d+)[^:;]{0,25}(?:: ?(?P<page>[A-Za-z]?\d+))?"
)
_INITIALS = r"(?:[^\W\d_a-z][a-z]?\.[ -]{0,2}){1,5}"
_LISTED_AUTHOR = re.compile(
    rf"(?:[^,.()\d]{{2,40}}, (?:{_INITIALS}|[A-Z]{{1,3}}(?=,))|[^,.()\d]{{2,40}} {_INITIALS}"
    rf"|(?:[Ee]t al|{SUFFIX})\.?)(?:, (?:& |and )?| ?$| (?=\())"
)
_FULL_NAME = re.compile(r"(?:[^\W\d_a-z][^\s,.:\d]*\.? ){1,3}[^\W\d_a-z][^\s,:\d]*, ")
_FAMILY_THEN_GIVEN = re.compile(r"(?:[^\s,.:\d]+ ){0,3}[^\s,.:\d]+, (?:[^\W\d_a-z][^\s,:\d]* ?){1,4}, ")
_PAGES = re.compile(r"\bpp?\. ?([A-Za-z]{0,3}\d+)")
_VOLUME = re.compile(r"(\d{1,6}[A-Z]?)(?:[ -].*)?")
_ANY_YEAR = re.compile(rf"\b{_YEAR}\b")


class Citation(NamedTuple):
    label: str
    dois: tuple[str, ...] = ()  # Web of Science may list several, of which the first is the one that it trusts.
    pmid: str = ""
    author: str = ""  # the first, as a name key
    year: str = ""
    title: str = ""  # Where a style does not mark the end of the title, this may go on into the source.
    source: str = ""
    volume: str = ""
    page: str = ""  # the first, or an article's number


def parse_citation(text: str) -> Citation:
    dois, pmid = _dois(text), _PMID.search(text) if "PM" in text or "PubMed" in text else None
    known = Citation(text[:_LABEL_LETTERS], dois, pmid[1] if pmid else "")
    text = text[: 4 * _LABEL_LETTERS]
    if (found := _WEB_OF_SCIENCE.fullmatch(text)) and f"({found['year']})" not in text[-7:]:
        return known._replace(
            label=text.partition(", DOI ")[0][:_LABEL_LETTERS].rstrip("."),
            author=_author(found["author"] or "", family_first=True),
            year=found["year"],
            source=found["source"],
            volume=found["volume"] or "",
            page=found["page"] or found["number"] or "",
        )
    if text.endswith(")") and (year := _ANY_YEAR.fullmatch(text, len(text) - 5, len(text) - 1)) and ", (" in text[-8:]:
        return _ending_in_its_year(known._replace(year=year[0]), text[:-8])
    if found := _YEAR_IN_THE_MIDDLE.fullmatch(text):
        return _around_its_year(known._replace(year=found["year"]), found["before"], found["after"])
    if found := _VANCOUVER.match(text):
        *before, source = found["before"].split(". ")
        author, title = (before[0].partition(",")[0], ". ".join(before[1:])) if before else ("", "")
        known = known._replace(year=found["year"], volume=found["volume"], page=found["page"] or "")
        return known._replace(author=_author(author, family_first=True), title=title, source=source)
    year = _ANY_YEAR.search(text)
    author, rest = _without_authors(text)
    return known._replace(author=author, year=year[0] if year else "", title=rest)


def _around_its_year(known: Citation, before: str, after: str) -> Citation:
    author, title = _without_authors(before)
    source, *rest = after.strip(" ,").split(", ")
    if not title and ". " in source and not source.partition(". ")[0].istitle():
        # APA's style has the title after the year.
        title, _, source = source.partition(". ")
    volume = next((found[1] for part in rest[:3] if (found := _VOLUME.fullmatch(part.rstrip(". ")))), "")
    page = _PAGES.search(after)
    source = "" if _PAGES.match(source) else source
    return known._replace(
        author=author, title=title.strip(" ,."), source=source, volume=volume, page=page[1] if page else ""
    )


def _ending_in_its_year(known: Citation, text: str) -> Citation:
    """Scopus since 2023: "Reed I.S., Solomon G., Polynomial codes, J Soc Math, 8, 2, pp. 300-304, (1960)"."""
    author, rest = _without_authors(text)
    if not author and (named := _FAMILY_THEN_GIVEN.match(rest)) and len(rest[named.end() :]) > 12:
        author, rest = _author(named[0].rstrip(", ")), rest[named.end() :]
    elif not author and (named := _FULL_NAME.match(rest)) and len(rest[named.end() :]) > 12:
        author = _author(named[0].rstrip(", "), family_first=True)
        while named and len(rest[named.end() :]) > 12:
            rest = _without_authors(rest[named.end() :])[1]
            named = _FULL_NAME.match(rest)
    parts = rest.split(", ")
    page = _PAGES.match(parts[-1])
    del parts[len(parts) - bool(page) :]
    volume = ""
    while len(parts) > 1 and (number := _VOLUME.fullmatch(parts[-1])) and len(parts[-1]) < 12:
        volume = number[1]
        parts.pop()
    source = parts.pop() if len(parts) > 1 else ""
    return known._replace(
        author=author, title=", ".join(parts), source=source, volume=volume, page=page[1] if page else ""
    )


def _without_authors(text: str) -> tuple[str, str]:
    """The first of the authors with initials that the text starts with, and what follows them all."""
    first, position = _LISTED_AUTHOR.match(text), 0
    while listed := _LISTED_AUTHOR.match(text, position):
        position = listed.end()
    return _author(first[0].rstrip(", &"), family_first=True) if first else "", text[position:]


@lru_cache(1 << 16)
def _author(printed: str, family_first: bool = False) -> str:
    """Citations put the family name first, with or without a comma, and also when the given name is in full."""
    printed = printed.strip("*[]. ")
    if not printed.isascii():
        # Web of Science gives a Chinese name in both scripts.
        printed = re.sub(r"^[⺀-鿿 ]+(?=[A-Za-z])", "", printed)
    if not printed or _NO_AUTHOR.fullmatch(printed):
        return ""
    family, comma, given = printed.partition(", ")
    if not comma and family_first:
        words = printed.split()
        initials = (at for at, word in enumerate(words) if at and word.isupper() and (len(word) <= 3 or "." in word))
        start = next(initials, None) or next(
            (at + 1 for at, word in enumerate(words) if len(word) > 3 or at or len(words) < 3), 1
        )
        family, given = " ".join(words[:start]), " ".join(words[start:])
    return name_key(f"{given} {family}".strip(), given, family.title())


def _dois(text: str) -> tuple[str, ...]:
    found = identifiers.dois_in(text)
    if not found and "iv" in text and (preprint := _ARXIV.search(text)):
        return (f"10.48550/arxiv.{preprint[1]}",)
    return found
