"""Page ranges."""

import re
from typing import NamedTuple

from kg.values.text import TYPOGRAPHIC_DASHES

_DASH = re.compile(f" ?[-{TYPOGRAPHIC_DASHES}]+ ?")
_LEAD = re.compile(r"(?:pp?\. ?|pp? |pages? )(?=\w)", re.I)
_PAGE = re.compile(r"(?=.*\d)[\w:.]+|[ivxlcdm]+|[A-Z]", re.I)
# "12--+" and "12--&" are Web of Science's "and following"; Wiley has "12-n/a".
_NO_PAGE = frozenset(["", "+", "&", "ff", "ff.", "n/a", "?", "??", "???"])


class Pages(NamedTuple):
    first: str = ""
    last: str = ""
    range: str = ""  # only when the pages are not a single range


def parse(text: str) -> Pages:
    """The pages in clean text. A placeholder such as "n/a" or "to appear" gives none."""
    if lead := _LEAD.match(text):
        text = text[lead.end() :]
    parts = _DASH.split(text)
    if len(parts) == 2 and parts[0].isdigit() and parts[1].isdigit():
        return Pages(parts[0], _in_full(*parts))
    if len(parts) == 2 and parts[1] in _NO_PAGE:
        parts.pop()
    if len(parts) <= 2 and all(map(_PAGE.fullmatch, parts)):
        return Pages(*parts)
    if len(parts) == 4 and parts[0] == parts[2] and all(map(_PAGE.fullmatch, parts)):
        return Pages("-".join(parts[:2]), "-".join(parts[2:]))
    return Pages(range="-".join(parts)) if any(map(str.isdigit, text)) else Pages()


def first_range(text: str) -> Pages:
    """The work's own pages, where more follows them: "742-8; discussion 748-9"."""
    return parse(re.split("[;,]", text)[0].strip())


def _in_full(first: str, last: str) -> str:
    """MEDLINE and many styles shorten 227-232 to 227-32."""
    if len(last) < len(first) and (full := first[: -len(last)] + last) > first:
        return full
    return last
