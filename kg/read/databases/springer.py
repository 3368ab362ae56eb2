"""The search results of SpringerLink."""

import re

from kg.model.records import Kind
from kg.read.databases.producer import Producer
from kg.read.fields.name_cells import TITLES
from kg.read.standards.table import usual
from kg.read.standards.table.declaration import Table
from kg.values.names import are_initials

_STARTS_A_FAMILY_NAME = re.compile(r" (?:Ma?c|D[aei]|L[aeo]|Van|Fitz|Del|Al|El)$")
_LONGEST_SYLLABLE = 6  # of a given name such as "ZhuangYu". A longer word on its own is somebody's whole name.
_IN_CHINESE = re.compile(r"(?<=[a-z]) \(?[\u3400-\u9fff ]+\)?$")

# Books print titles and degrees, as in "Ada King MD, FACSProf. Bo Roe". Only the first degree need be a known one.
_DEGREE = r"(?:M\.?D|Ph\.? ?D|[BM]\.?Sc|MPH|MBA|MBBS|RN)\.?"
_FURTHER_DEGREE = rf"{_DEGREE}|(?:[A-Z][a-z]?\.){{2,5}}|[A-Z]{{2,7}}"
_DEGREES = rf"(?<=[^\W\dA-Z]),? {_DEGREE}(?:,? (?:{_FURTHER_DEGREE})){{,5}}(?=$|[,;]|[A-Z](?:[^\W\dA-Z]|\.))"
_BETWEEN_NAMES = re.compile(rf"{_DEGREES}|{TITLES}|on behalf of (?:the )?|(?<=[a-z])for the ")


def _names(text: str) -> list[str]:
    return [name for part in _BETWEEN_NAMES.split(text) if part.strip() for name in _run_together(part.strip(" ,"))]


def _run_together(text: str) -> list[str]:
    """Divides "Ada KingBo McRoe". A short piece of one word is a part of a neighbour."""
    if ";" in text or text.count(",") > text.count(", Jr"):
        return re.split("[;,](?! Jr)", text)
    starts = [at for at in range(1, len(text)) if _may_start_a_name(text, at)]
    found: list[str] = []
    for start, end in zip([0, *starts], [*starts, len(text)], strict=True):
        piece, before = text[start:end], found[-1] if found else ""
        is_unfinished = (
            (" " not in before and len(before) <= _LONGEST_SYLLABLE) or are_initials(before) or before.endswith(" Mc")
        )
        ends_the_name = " " not in piece and (end == len(text) or _STARTS_A_FAMILY_NAME.search(before))
        if before and (is_unfinished or ends_the_name):
            found[-1] += piece
        else:
            found.append(piece)
    return [_IN_CHINESE.sub("", name) for name in found]


def _may_start_a_name(text: str, at: int) -> bool:
    before, after = text[at - 1], text[at + 1 : at + 2]
    if not text[at].isupper():
        return False
    # After an initial or a word in capitals, only a whole word shows that a name begins.
    return after.islower() if before.isupper() or before == "." else before.isalpha() or before == ")"


_TABLE = Table(
    "springer-csv",
    own_headings=("Item DOI",),
    own_together=("Item Title", "Book Series Title"),
    columns={
        "title": "Item Title",
        "type": "Content Type",
        "authors": "Authors",
        "publication_year": "Publication Year",
        "venue": "Publication Title",
        "series": "Book Series Title",
        "volume": "Journal Volume",
        "issue": "Journal Issue",
        "doi": "Item DOI",
        "urls": "URL",
    },
    takes_usual_headings=True,
    kinds=usual.KINDS
    | {
        "* work entry": Kind.REFERENCE_ENTRY,
        "* reference work": Kind.REFERENCE_BOOK,
        "reference work": Kind.REFERENCE_BOOK,
        "conference proceedings": Kind.PROCEEDINGS,
        "protocol": Kind.CHAPTER,
        "textbook": Kind.BOOK,
    },
    separators={"authors": _names},
)
PRODUCERS = [Producer("SpringerLink", table=_TABLE)]
