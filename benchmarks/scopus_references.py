"""Reads the references of a Scopus table with plain patterns, and with none of the product's own parsing."""

import csv
import re
import unicodedata
from collections.abc import Callable
from pathlib import Path

from labelled_works import Pair
from rapidfuzz import fuzz

Row = dict[str, str]

_DOI = re.compile(r"(?:DOI |https?://\S*?)?10\.\d{4,9}/\S+")
_AUTHORS = r"^((?:[^,.]+,? (?:[^\W\d_a-z]\.[ -]?)+, |Et al\., )+)"
_OLD_ARTICLE = re.compile(rf"{_AUTHORS}.*?(\(\d{{4}}\) [^,]+, \d.*)")
_NEW_ARTICLE = re.compile(rf"{_AUTHORS}.*, ([^,]*[a-z][^,]*, \d+(?:, [\d-]+)?(?:, pp\. [^,]+)?, \(\d{{4}}\))$")
_UNTITLED = re.compile(rf"{_AUTHORS}\(\d{{4}}\)")
_HAS_A_VOLUME = re.compile(r"[A-Za-z.)], \d{1,4}\b")
_SAME_TITLE, _LIKE_TITLE = 92, 75  # percent


def rows_of(table: Path) -> list[Row]:
    csv.field_size_limit(1 << 24)
    with table.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def letters(text: str) -> str:
    return re.sub(r"[^a-z0-9]", "", unicodedata.normalize("NFKD", text).lower())


def references(row: Row) -> list[str]:
    """Those that never had a title are left out, because nothing independent says what they mean."""
    return [text for text in row["References"].split("; ") if not _UNTITLED.match(text)]


def without_doi(text: str) -> str:
    return _DOI.sub("", text)


def without_doi_or_title(text: str) -> str:
    """An article loses its title, as in physics. Other works are cited by their titles there too."""
    found = _OLD_ARTICLE.fullmatch(text := without_doi(text)) or _NEW_ARTICLE.fullmatch(text)
    return found[1] + found[2] if found else text


def write_changed(rows: list[Row], change: Callable[[str], str], table: Path) -> None:
    with table.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(row | {"References": "; ".join(map(change, references(row)))} for row in rows)


def citations_within(rows: list[Row]) -> tuple[set[Pair], set[Pair]]:
    """The sure citations between the rows, and the doubtful ones, which are not scored.

    A sure reference has a row's DOI, or its first author, title and place. A doubtful one has its title and year, or
    its first author with a like title or the place, and is no sure reference to another row.
    """
    sure: set[Pair] = set()
    doubtful: set[Pair] = set()
    authors = [(row, letters(row["Authors"].partition(" ")[0]), row["DOI"].lower()) for row in rows]
    titles = {row["EID"]: letters(row["Title"]) for row in rows}
    for citing in rows:
        for text in references(citing):
            own, lower, numbers = letters(text), text.lower(), set(re.findall(r"\d+", text))
            named = [(row, _agreements(text, row)) for row, family, _ in authors if family in own[:40]]
            dated = (row for row in rows if row["Year"] in numbers)
            titled = [row for row in dated if fuzz.partial_ratio(titles[row["EID"]], own, score_cutoff=_SAME_TITLE)]
            meant = [row for row, _, doi in authors if doi and doi in lower]
            meant = meant or [row for row, (title, is_placed) in named if title >= _SAME_TITLE and is_placed]
            near = [row for row, (title, is_placed) in named if title >= _LIKE_TITLE or (is_placed and row["Volume"])]
            found = sure if len(meant) == 1 else doubtful
            found.update((f"scopus:{citing['EID']}", f"scopus:{row['EID']}") for row in meant or near + titled)
    return sure, doubtful - sure


def _agreements(text: str, row: Row) -> tuple[float, bool]:
    """How well the row's title is found in the reference, and whether its place is too."""
    numbers = set(re.findall(r"\w*\d\w*", text))
    has_page = not row["Page start"] or row["Page start"] in numbers
    if row["Volume"]:
        is_placed = row["Volume"] in numbers and (has_page or "p. " not in text)
    else:
        is_placed = row["Year"] in numbers and has_page and not _HAS_A_VOLUME.search(text)
    title = letters(row["Title"].partition(" [")[0])
    return fuzz.partial_ratio(title, letters(text)) * (len(title) <= len(letters(text))), is_placed and bool(
        row["Authors"]
    )
