"""The parts of a person's name, and the folded key by which names are compared."""

import re
from functools import lru_cache

from kg.values.common_names import family_frequency, given_frequency, is_east_asian
from kg.values.text import fold

_PARTICLE_WORDS = "af al av bin da das de del della den der di do dos du el la le ten ter van von zu"
PARTICLES = frozenset(_PARTICLE_WORDS.split())
# What follows a name to tell namesakes apart. The last form is dblp's number for each of them.
SUFFIX = r"(?:[JS]n?r\.?|[JS]R\.|III|II|IV|2nd|3rd|[4-9]th|0\d{3})"
# In Portuguese these do the same, but are a part of the family name: "Pinto Filho". Some are family names too.
LINEAGE = r"(?i:j[uú]nior|filho|neto|sobrinho)"
_SUFFIX = re.compile(rf",? ({SUFFIX})\.?$")
_LINEAGE = re.compile(rf"[ -]({LINEAGE})$")
_SAME_SUFFIX = {"jnr": "jr", "junior": "jr", "snr": "sr"}
_YEAR = r"(?:(?:ca?|b|d|fl)\. ?)?\d{3,4}\??"
# Library catalogues add life dates, and repositories their own number for the person.
_DIGIT = re.compile(r"\d")
_NUMBERS = re.compile(
    rf",? \((?:{_YEAR}|[-– \d])++\)"
    rf"|,? (?:{_YEAR} ?[-–] ?(?:{_YEAR})?|(?=[bdf]){_YEAR})\.?(?=,|$)"
    r"|, [12]\d{3}$"
)
_FAMILY_AND_INITIALS = re.compile(rf"(.+?) ([^\W\d_a-z]{{1,4}})(?: ({SUFFIX}))?")
_CAPITALS = re.compile(r"\b[A-Z]{2,3}\b")
_LETTER_RUNS = re.compile(r"\w+")
_VOWEL = re.compile("[AEIOUY]")
_APOSTROPHES = re.compile("['`´‘’ʻʼ\ufffd]")
PLAIN_NAME = re.compile(rf"(?:[A-Z](?:[a-z]++[ -]|\. ))++(?!(?:{SUFFIX}|{LINEAGE})$)[A-Z][a-z]++")


def are_initials(text: str) -> bool:
    """True for "J.", "J.-P.", "A B" and "JK", but not for "LI", which may be a family name in capitals."""
    runs = _LETTER_RUNS.findall(text) if text.isupper() else [""]
    return all(len(run) == 1 or (1 < len(run) <= 3 and run.isascii() and not _VOWEL.search(run)) for run in runs)


def without_numbers(printed: str) -> str:
    """The name without life dates, as in "Zeal, Tom, 1860-1943", or a number in brackets."""
    return _NUMBERS.sub("", printed) if _DIGIT.search(printed) else printed


def family_and_initials(printed: str) -> tuple[str, str, str] | None:
    """The family name, the initials and the suffix in "King AB Jr", as medicine writes names."""
    found = _FAMILY_AND_INITIALS.fullmatch(printed)
    return (found[1], found[2], found[3] or "") if found and found[2].isupper() else None


def split_name(printed: str) -> tuple[str, str]:
    """The given and family names in "Ada King", "King, Ada", "KING Ada" or "King AA", without any "Jr."."""
    name = _SUFFIX.sub("", without_numbers(printed))
    family, comma, given = name.partition(",")
    if comma:
        return given.rpartition(",")[2].strip(), family.strip()
    words = name.split()
    if len(words) < 2:
        return "", name
    end = len(words)
    while end > 1 and (are_initials(words[end - 1]) or _are_trailing_initials(words[end - 1], words[0])):
        end -= 1
    if end < len(words) and not are_initials(words[0]):
        return " ".join(words[end:]), " ".join(words[:end])
    if _is_family_name_in_capitals(words[0]) and not any(word.isupper() for word in words[1:]):
        return " ".join(words[1:]), words[0]
    # The family name starts at the first word in lower case: "van", "de la".
    particles = (at for at, word in enumerate(words) if word[0].islower() and "." not in word and not name.islower())
    has_lineage = len(words) > 2 and re.fullmatch(LINEAGE, words[-1]) and not is_given_name(words[-2])
    start = next(particles, len(words) - 1 - bool(has_lineage))
    return " ".join(words[:start]), " ".join(words[start:])


def is_given_name(word: str) -> bool:
    """Whether the word is an initial, or more often a given name than a family name."""
    return are_initials(word) or given_frequency(fold(word)) > family_frequency(fold(word))


def _are_trailing_initials(word: str, first_word: str) -> bool:
    """True in "King AA", but not in "Wei LI" or "KING ADA"."""
    is_capitals = len(word) <= 3 and word.isalpha() and word.isupper()
    return is_capitals and not first_word.isupper() and not is_east_asian(word.lower())


def _is_family_name_in_capitals(word: str) -> bool:
    return (
        word.isupper() and "." not in word and not are_initials(word) and (len(word) > 3 or is_east_asian(word.lower()))
    )


def reading_order(printed: str) -> str:
    """The name with "King, Ada" turned round."""
    if printed.count(",") != 1 or _SUFFIX.search(printed):
        return printed
    return " ".join(filter(None, split_name(printed)))


def family_of(key: str) -> str:
    """The last word of a name key, which is the family name or the end of it."""
    return key.rpartition(" ")[2]


@lru_cache(1 << 17)
def name_key(printed: str, given: str = "", family: str = "") -> str:
    """Folded words with the family name last, and each initial a word of its own. Marked parts are trusted."""
    if PLAIN_NAME.fullmatch(printed):
        return printed.replace(".", "").replace("-", " ").lower()
    if not family:
        given, family = split_name(printed)

    def spelled_out(capitals: re.Match[str]) -> str:
        # Where the whole name is in capitals, "WEI" and "YI" are names, and "JA" is initials.
        is_name = (
            family.isupper()
            and not are_initials(capitals[0])
            and (len(capitals[0]) > 2 or is_east_asian(capitals[0].lower()))
        )
        return capitals[0] if is_name else " ".join(capitals[0])

    # As a last given name, "Jr." tells a son from his father and still fits the name without it.
    suffix = _SUFFIX.search(without_numbers(printed))
    if given and (lineage := _LINEAGE.search(family)):
        suffix, family = lineage, family[: lineage.start()]
    given = _CAPITALS.sub(spelled_out, _APOSTROPHES.sub("", given))
    generation = fold(suffix[1]) if suffix and given else ""
    return fold(f"{given} {_SAME_SUFFIX.get(generation, generation)} {_APOSTROPHES.sub('', family)}")
