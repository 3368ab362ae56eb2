"""Lists of keywords."""

import re
from collections.abc import Iterable

# A comma in brackets or between digits belongs to its keyword: "ratio (C, N)", "1,3-butadiene". Not in "18G20,55P57".
_COMMA = re.compile(r",(?:(?<!\d,)|(?!\d)|(?<=\d[A-Z]\d\d,))(?![^()]{0,80}\))|[，、]")
_STRONG_SEPARATOR = re.compile(r"[;；•]| [·|] ")


def split(text: str) -> list[str]:
    """The keywords in clean text. Commas separate them only where semicolons or bullets do not."""
    return (_STRONG_SEPARATOR if _STRONG_SEPARATOR.search(text.rstrip(";")) else _COMMA).split(text.rstrip(";"))


def distinct(keywords: Iterable[str]) -> tuple[str, ...]:
    """Each keyword once, in its first spelling."""
    spellings: dict[str, str] = {}
    for keyword in keywords:
        if keyword[-1:].isalnum() or any(map(str.isalnum, keyword)):
            keyword = keyword.strip(" ,")
            spellings.setdefault(keyword.casefold(), keyword)
    return tuple(spellings.values())
