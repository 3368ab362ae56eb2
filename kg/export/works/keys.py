"""Citation keys."""

import re
from collections import Counter

from kg.export.works.work import Work
from kg.values.text import fold

_USABLE = re.compile(r"\w[\w:./+-]*")
_NOT_IN_A_KEY = re.compile(r"[^a-z0-9]")


def citation_keys(works: list[Work]) -> list[str]:
    """A work keeps the key of its BibTeX record if it can. BibTeX takes keys that differ only in case for one."""
    owners = {work.citation_key.lower(): work for work in reversed(works) if _USABLE.fullmatch(work.citation_key)}
    uses: Counter[str] = Counter()

    def new_key(stem: str) -> str:
        while True:
            uses[stem] += 1
            if (key := stem if uses[stem] == 1 else f"{stem}-{uses[stem]}") not in owners:
                return key

    return [
        work.citation_key if owners.get(work.citation_key.lower()) is work else new_key(_stem(work)) for work in works
    ]


def _stem(work: Work) -> str:
    """Such as "king1843notes"."""
    people = work.authors or work.editors
    word = next((word for word in fold(work.title[:60]).split() if len(word) > 3), "")
    return _NOT_IN_A_KEY.sub("", f"{fold(people[0].family)[:20] if people else ''}{work.date[:4]}{word}") or "work"
