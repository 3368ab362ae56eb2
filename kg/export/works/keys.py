"""Citation keys."""

import re
from collections import Counter
from collections.abc import Callable, Iterator

from kg.export.works.work import Work
from kg.export.works.work_list import WorkList
from kg.tasks import Result
from kg.values.text import fold

_USABLE = re.compile(r"\w[\w:./+-]*")
_NOT_IN_A_KEY = re.compile(r"[^a-z0-9]")


def with_citation_keys(works: WorkList, describe: Callable[[Work], Result]) -> Iterator[tuple[str, Result]]:
    """A work keeps the key of its BibTeX record if it can. BibTeX takes keys that differ only in case for one."""
    rows = list(works.each(lambda work: (work.citation_key, _stem(work), describe(work))))
    owners = {own.lower(): place for place, (own, _, _) in reversed(list(enumerate(rows))) if _USABLE.fullmatch(own)}
    uses: Counter[str] = Counter()

    def new_key(stem: str) -> str:
        while True:
            uses[stem] += 1
            if (key := stem if uses[stem] == 1 else f"{stem}-{uses[stem]}") not in owners:
                return key

    for place, (own, stem, described) in enumerate(rows):
        yield own if owners.get(own.lower()) == place else new_key(stem), described


def _stem(work: Work) -> str:
    """Such as "king1843notes"."""
    people = work.authors or work.editors
    word = next((word for word in fold(work.title[:60]).split() if len(word) > 3), "")
    return _NOT_IN_A_KEY.sub("", f"{fold(people[0].family)[:20] if people else ''}{work.date[:4]}{word}") or "work"
