"""Whether a title or a name is one that an earlier build knew, and that has been edited since."""

import re
from collections.abc import Sequence

from rapidfuzz.distance import OSA

from kg.match.venues.titles import initials
from kg.match.works.designations import designate_differently
from kg.match.works.title_likeness import TitleMatch, match_titles
from kg.match.works.titles import parse_title
from kg.values.likeness import Likeness, likeness
from kg.values.text import fold
from kg.values.words import venue_words

_MAX_MENDED_LETTERS = 3
_LETTERS_PER_SLIP = 10
_SHORTEST_WORD_WITH_A_TYPO = 5
_SHORTEST_ACRONYM = 3
_WITH_AN_ACRONYM = re.compile(rf"(.+)(?:, | \()([A-Z]{{{_SHORTEST_ACRONYM},}})\)?")


def is_mended_title(earlier: str, current: str, has_same_key: bool) -> bool:
    """Under one citation key a title may change more, since the key speaks for the record."""
    before, now = parse_title(earlier), parse_title(current)
    if before.letters == now.letters:
        return bool(before.letters)
    if before.response != now.response or designate_differently(before, now):
        return False
    slips = min(_MAX_MENDED_LETTERS, len(before.letters) // _LETTERS_PER_SLIP + has_same_key)
    if before.numbers == now.numbers and OSA.distance(before.letters, now.letters) <= slips:
        return True
    return match_titles(before, now) >= (TitleMatch.SIMILAR if has_same_key else TitleMatch.MISSPELLED)


def is_respelled_name(earlier: str, current: str) -> bool:
    """Whether a venue or an organisation has only had its name mended, abbreviated or written out.

    This is stricter than linking, which has a shared work to go by. Here the record may have been moved elsewhere.
    """
    names = sorted((earlier, current), key=lambda name: len("".join(_words_without_acronym(name))))
    short, long = map(_words_without_acronym, names)
    if "".join(short) == "".join(long):
        return bool(short)
    if len(short) != len(long):
        return len(long) >= _SHORTEST_ACRONYM and short == (initials(long),)
    changed = [(ours, theirs) for ours, theirs in zip(short, long, strict=True) if ours != theirs]
    if len(changed) == 1 and _is_typo(*changed[0]):
        return True
    # A name of one word is not abbreviated, and a final letter is a section: "Physical Review A" is not "Applied".
    is_abbreviated = len(short) > 1 and (len(short[-1]) > 1 or short[-1] == long[-1])
    # One word that begins another may be a whole word: "Cell Research" is not "Cellulose Research", nor "Journal of
    # Art" that of arthroplasty. Without a full stop, only a bare initial or a name like "Cancer Res" is abbreviated.
    if len(changed) == 1 and "." not in names[0] and len(changed[0][0]) > 1:
        is_abbreviated = is_abbreviated and short[-1] != long[-1] and len(fold(names[0]).split()) == len(short)
    return is_abbreviated and all(_is_cut_short(ours, theirs) for ours, theirs in changed)


def _words_without_acronym(name: str) -> tuple[str, ...]:
    """Drops the name's own initials from its end. Other capitals there, such as a country's, may tell two apart."""
    if parts := _WITH_AN_ACRONYM.fullmatch(name):
        first_letters = iter(initials(venue_words(parts[1])))
        if all(letter in first_letters for letter in parts[2].lower()):
            return venue_words(parts[1])
    return venue_words(name)


def _is_typo(one: str, other: str) -> bool:
    """A letter dropped or two swapped, inside a word. "Hepatology" is not "Hematology", nor "Cell" "Cells"."""
    is_replaced = len(one) == len(other) and sorted(one) != sorted(other)
    is_at_an_end = other.startswith(one) or other.endswith(one)
    is_a_word = len(other) >= _SHORTEST_WORD_WITH_A_TYPO and (one + other).isalpha()
    return is_a_word and not is_replaced and not is_at_an_end and OSA.distance(one, other) == 1


def _is_cut_short(short: str, long: str) -> bool:
    """True for "phys" beside "physical", and for "natl" beside "national"."""
    is_contracted = long.startswith(short[:-1]) and short[-1] == long[-1] and 2 * len(short) <= len(long)
    return long.isalpha() and len(long) - len(short) > 1 and (long.startswith(short) or is_contracted)


def follow_author(name_key: str, position: int, name_keys: Sequence[str]) -> int | None:
    """Where the author who stood at `position` stands in the list now, or None if that is not clear."""
    likenesses = [likeness(name_key, each) + (name_key == each) for each in name_keys]
    best = max(likenesses, default=0)
    fitting = [at for at, each in enumerate(likenesses) if each == best >= Likeness.COMPATIBLE]
    return fitting[0] if len(fitting) == 1 else position if position in fitting else None
