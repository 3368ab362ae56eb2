"""The name of a conference series, from the title of one year's proceedings."""

import re
from functools import lru_cache

EDITION = re.compile(
    r"\b(?:(?:19|20)\d\d|\d+(?:st|nd|rd|th)|(?:(?:twenty|thirty|forty|fifty)[- ]?)?(?:first|second|third|fourth|fifth"
    r"|sixth|seventh|eighth|ninth)|\w*(?:tenth|eleventh|twelfth|teenth|tieth))\b|['’]\d\d\b",
    re.I,
)
_LEAD = re.compile(r"^(?:proceedings|proc\.?)(?: of)?(?: the)? ", re.I)
_BRACKETED = re.compile(r"\([^()]*\)")


@lru_cache(1 << 12)
def series_name(title: str) -> str:
    # The place and the dates follow the first comma, when there is a year after it.
    name, _, rest = title.partition(", ")
    name = _LEAD.sub("", name if EDITION.search(rest) and len(name.split()) > 4 else title)
    name = " ".join(EDITION.sub("", _BRACKETED.sub("", name)).split()).strip(" ,.:-")
    return "" if name.lower() in ("proceedings", "conference", "workshop", "conference proceedings") else name
