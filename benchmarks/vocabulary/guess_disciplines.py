"""The disciplines of concepts whose names and descriptions name none, from the words of those that do."""

from collections import Counter, defaultdict

from kg.concepts import labels
from kg.concepts.disciplines import disciplines, each_discipline
from kg.concepts.generic import FUNCTION_WORDS
from kg.concepts.terms import words_of

_ROUNDS = 2
_PRIOR_USES = 3  # as if each word had been met this often besides, and had told nothing
_LEAST_WEIGHT = 0.3


def guess_disciplines(concepts: list[tuple[str, str]]) -> list[int]:
    """Takes each concept's name and description."""
    named = [
        disciplines(labels.split(name)[1]) or disciplines(f"{name} {description}") for name, description in concepts
    ]
    words = [content_words(f"{name} {description}") for name, description in concepts]
    # A name of one word may have any sense, so only its description tells which.
    telling = [
        some if " " in name or not description else some - content_words(name)
        for some, (name, description) in zip(words, concepts, strict=True)
    ]
    found = named
    for _ in range(_ROUNDS):
        shares = _shares(words, found)
        found = [own or _likeliest(some, shares) for own, some in zip(named, telling, strict=True)]
    return found


def content_words(text: str) -> set[str]:
    return {word for word in words_of(text) if word.isalpha()} - FUNCTION_WORDS


def _shares(words: list[set[str]], known: list[int]) -> dict[str, dict[int, float]]:
    """For each word, the share of its uses that falls to each discipline, less the share that chance would give."""
    sizes = Counter(bit for own in known for bit in each_discipline(own))
    counts: dict[str, Counter[int]] = defaultdict(Counter)
    uses: Counter[str] = Counter()
    for some, own in zip(words, known, strict=True):
        for word in some if own else ():
            counts[word].update(each_discipline(own))
            uses[word] += 1
    total = sum(map(bool, known))
    return {
        word: {
            bit: max(count - uses[word] * sizes[bit] / total, 0) / (uses[word] + _PRIOR_USES)
            for bit, count in some.items()
        }
        for word, some in counts.items()
    }


def _likeliest(words: set[str], shares: dict[str, dict[int, float]]) -> int:
    weights: dict[int, float] = defaultdict(float)
    for word in sorted(words):
        for bit, share in shares.get(word, {}).items():
            # Squaring lets one telling word outweigh many that lean a little.
            weights[bit] += share**2
    best = max(weights.values(), default=0)
    return sum(bit for bit, weight in weights.items() if weight >= max(0.6 * best, _LEAST_WEIGHT**2))
