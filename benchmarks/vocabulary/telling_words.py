"""The words that give away a text's discipline though they name no concept, as "syntactic" and "relational" do."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from guess_disciplines import content_words
from unreviewed import GENERIC

from kg.concepts.disciplines import each_discipline

_LEAST_USES = 8
_LEAST_SHARE = 0.7


def telling_words(texts: Iterable[tuple[str, int]]) -> dict[str, int]:
    """Takes texts with their disciplines, and gives the disciplines that have most of each word's uses."""
    uses: Counter[str] = Counter()
    by_discipline: dict[str, Counter[int]] = defaultdict(Counter)
    for text, own in texts:
        for word in content_words(text) - GENERIC if own else ():
            uses[word] += 1
            by_discipline[word].update(each_discipline(own))
    found = {
        word: sum(bit for bit, count in by_discipline[word].items() if count >= _LEAST_SHARE * total)
        for word, total in uses.items()
        if total >= _LEAST_USES
    }
    return {word: own for word, own in found.items() if own}
