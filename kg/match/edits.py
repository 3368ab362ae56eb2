"""Whether a record, or an author in it, is one that an earlier build knew and that has been edited since."""

from collections.abc import Sequence

from rapidfuzz.distance import OSA

from kg.match.designations import designate_differently
from kg.match.titles import TitleMatch, match_titles, parse_title
from kg.values.likeness import Likeness, likeness

MAX_MENDED_LETTERS = 3
_LETTERS_PER_SLIP = 10


def is_mended_title(earlier: str, current: str, has_same_key: bool) -> bool:
    """Under one citation key a title may change more, since the key speaks for the record."""
    before, now = parse_title(earlier), parse_title(current)
    if before.letters == now.letters:
        return bool(before.letters)
    if before.response != now.response or designate_differently(before, now):
        return False
    slips = min(MAX_MENDED_LETTERS, len(before.letters) // _LETTERS_PER_SLIP + has_same_key)
    if before.numbers == now.numbers and OSA.distance(before.letters, now.letters) <= slips:
        return True
    return match_titles(before, now) >= (TitleMatch.CLOSE if has_same_key else TitleMatch.MISSPELLED)


def follow_author(name_key: str, position: int, name_keys: Sequence[str]) -> int | None:
    """Where the author who stood at `position` stands in the list now, or None if that is not clear."""
    likenesses = [likeness(name_key, each) + (name_key == each) for each in name_keys]
    best = max(likenesses, default=0)
    fitting = [at for at, each in enumerate(likenesses) if each == best >= Likeness.COMPATIBLE]
    return fitting[0] if len(fitting) == 1 else position if position in fitting else None
