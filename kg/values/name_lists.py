"""People's names as exports print them: inverted or not, with particles and suffixes, or several in a row."""

import re
from collections.abc import Callable
from functools import lru_cache

from kg.values import identifiers
from kg.values.common_names import is_east_asian
from kg.values.names import LINEAGE, SUFFIX, are_initials, family_and_initials, split_name, without_numbers
from kg.values.text import plain

# A name, its given and family parts, and whether it is an organisation's.
Name = tuple[str, str, str, bool]
Names = tuple[tuple[Name, ...], bool]  # The flag tells whether the list says that there are more, as "et al." does.

# While a list is being split, these non-characters stand in for the spaces and commas that must not split a name.
DISGUISES = {" ": "\ufdd2", ",": "\ufdd3"}
OTHERS = re.compile(r"(?:(?:^|,? )(?:et\.? al\.?|others|\.\.\.)|,? ?…)$", re.I)
NOBODY = re.compile(r"\[(?:anonymous|no author.*)\]|anonymous|anon\.?|unknown|n/a|[\W_]*", re.I)
# Where commas set it apart, JR is a suffix and no pair of initials.
_SUFFIX = re.compile(rf"{SUFFIX}|JR")
_LINEAGE = re.compile(LINEAGE)
_SUFFIX_OR_LINEAGE = re.compile(rf"{_SUFFIX.pattern}|{LINEAGE}")
_PARTICLE = re.compile(r"v[ao]n|d[aeiou]s?|de[lnr]|l[ae]|te[nr]?|zu")
_DEGREE = re.compile(r"Ph\.? ?D\.?|Dr\.|Prof\.")
# What follows a whole inverted name: degrees, as in "King, Ada, MD, MSc", or a catalogue's word for the role
_CREDENTIAL = re.compile(r"(?:[A-Z][a-z]?[.-]?){2,7}|(?:[\d-]{5,9} )?[a-z]{6,}\.?")
COMPANY = re.compile(r"[^,;]+, (?:Inc|Ltd|LLC)\.?")
PLAINLY_A_PERSON = re.compile(
    r"[\w'-]+, [\w'-]+|[\w' -]+,? (?:\w\.[ -]?)+|(?!U\. ?[SKN]\.)(?:\w+ )?(?:\w\.[ -]?)+[\w'-]+"
)
_WITH_MIDDLE_INITIAL = re.compile(r"\w\w+ (?:[A-Z]\. ?)+[A-Z]\w\w+")
_ORGANIZATION_WORD = (
    r"Administration|Agency|Association|Collaboration|Commission|Committee|Consortium|Corporation|Council"
    r"|Department|Foundation|Group|Institute|Investigators|Laboratory|Ministry|Organi[sz]ation|Society|Team"
    r"|Network|Registry|University|Inc|Ltd|GmbH|LLC|Collaborative|Collaborators|Trialists"
    r"|group|investigators|consortium|collaborators|committee|network|team"
)
ORGANIZATION = re.compile(rf"\b(?:{_ORGANIZATION_WORD})\b")
_PHRASE = re.compile(r"\w (?:of|for|on|and|the|&) \w")
_EMAIL = re.compile(r",? (?=\S+@\S+\.)[^\s;]+")
_WORD = r"[A-Z][a-zß-öø-ÿ]++(?:-[A-Z][a-z]++)?+"
_GIVEN = rf"(?:{_WORD}|[A-Z]\.?+)(?: (?:{_WORD}|[A-Z]\.?+))*"
_USUAL = re.compile(rf"({_WORD}), ({_GIVEN})|({_GIVEN}) ({_WORD})")
_UNUSUAL_WORD = re.compile(rf"[ -](?:{_ORGANIZATION_WORD}|{SUFFIX}|{LINEAGE}|Others$|Et Al$)(?!\w)")
# Chinese, Japanese and Korean names have the family name first. Those in katakana are foreign, and do not.
_FAMILY_FIRST = re.compile(r"([\u3400-\u9fff\uac00-\ud7a3々]{1,3}) ([\u3040-\u30ff\u3400-\u9fff\uac00-\ud7a3々]{1,4})")


@lru_cache(1 << 16)
def names_in(source: str) -> Names:
    """The names in one field, which is most often a single one."""
    if name := usual(text := plain(source)):
        return (name,), False
    if "@" in text and (named := around_email(text, names_in)):
        return named
    text, others = OTHERS.subn("", text)
    if NOBODY.fullmatch(text):
        return (), bool(others)
    first, comma, rest = text.partition(",")
    # EndNote marks an organisation with a final comma.
    is_marked = comma and not rest and " " in first
    if is_marked or COMPANY.fullmatch(text) or is_body(first):
        return ((undisguise(text.rstrip(",")), "", "", True),), bool(others)
    return tuple(name for part in text.split(";") for name in comma_separated(part) if name[0]), bool(others)


def is_body(text: str) -> bool:
    """Whether these words, which have no comma, name an organisation."""
    return bool(_PHRASE.search(text) or (" " in text and ORGANIZATION.search(text)))


def around_email(text: str, read: Callable[[str], Names]) -> Names | None:
    """An e-mail address must not be taken for a part of a name. It goes after the name, where cleaning finds it."""
    if not (emails := _EMAIL.findall(text)):
        return None
    names, more = read(_EMAIL.sub("", text))
    if not names:
        return names, more
    name, given, family, corporate = names[-1]
    return (*names[:-1], (name + "".join(emails), given, family, corporate)), more


def usual(text: str) -> Name | None:
    """Most names are "Smith, John A." or "John A. Smith", and need none of the rules below."""
    if not (found := _USUAL.fullmatch(text)) or _UNUSUAL_WORD.search(f" {text}"):
        return None
    given, family = found[2] or found[3], found[1] or found[4]
    return f"{given} {family}", given, family, False


def undisguise(text: str) -> str:
    return " ".join(text.replace("\ufdd2", " ").replace("\ufdd3", ",").split())


def comma_separated(text: str) -> list[Name]:
    """The names in a text whose commas may invert one name, set off a suffix, or stand between several people."""
    written = map(str.strip, without_numbers(text).split(","))
    parts = [part for part in written if part and not _DEGREE.fullmatch(part) and not identifiers.trial(part)]
    if len(parts) > 2 and _is_given_name(parts[1]) and all(map(_is_credential, parts[2:])):
        del parts[2:]
    if len(parts) > 1 and (listed := _vancouver_list(parts)):
        return listed
    # Web of Science takes a last initial V or I for a suffix, and sets it apart: "Quillan, Odile, V".
    if len(parts) == 3 and len(parts[2].rstrip(".")) == 1 and not _SUFFIX_OR_LINEAGE.fullmatch(parts[1]):
        parts[1:] = [f"{parts[1]} {parts[2]}"]
    # A word of lineage may be set apart too: "Pinto, Sergio, Filho".
    elif len(parts) == 3 and (place := next((at for at in (1, 2) if _LINEAGE.fullmatch(parts[at])), 0)):
        parts[0] += f" {parts.pop(place)}"
    suffixes = {}
    for position in range(len(parts) - 1, 0, -1):
        # "Smith, IV" has initials, but "Smith, IV, John" and "John Smith, Jr." have a suffix.
        if _SUFFIX.fullmatch(parts[position]) and (len(parts) > 2 or " " in parts[0] or not parts[position].isupper()):
            suffixes[parts[position - 1]] = parts.pop(position)

    def inverted(family: str, given: str) -> Name:
        return person(given, family, suffixes.get(family) or suffixes.get(given, ""))

    def separate() -> list[Name]:
        return [_without_comma(part, suffixes.get(part, "")) for part in parts]

    if len(parts) < 2 or all(map(_is_whole_name, parts)):
        return separate()
    if len(parts) == 2 and not (" " in parts[0] and _WITH_MIDDLE_INITIAL.fullmatch(parts[1])):
        return [inverted(*parts)]
    if all(" " in part and not are_initials(part) for part in parts):
        return separate()
    if len(parts) == 3:
        if are_initials(parts[1]):
            return [inverted(parts[0], parts[1]), _without_comma(parts[2], "")]
        return [person(parts[2], parts[0], parts[1])]
    names = []
    while parts:
        family = parts.pop(0)
        stands_alone = not parts or _is_whole_name(family) or (" " in family and _is_whole_name(parts[0], leading=True))
        names.append(
            _without_comma(family, suffixes.get(family, "")) if stands_alone else inverted(family, parts.pop(0))
        )
    return names


def _is_given_name(part: str) -> bool:
    is_spelled_out = part[0].isupper() and not part.isupper()
    return is_spelled_out and not _SUFFIX_OR_LINEAGE.fullmatch(part) and not _is_whole_name(part)


def _is_credential(part: str) -> bool:
    return bool(_CREDENTIAL.fullmatch(part)) and not _SUFFIX.fullmatch(part)


def _vancouver_list(parts: list[str]) -> list[Name]:
    """The people in "Halyard LE, Sjovik BM". In "Wei LI, Ming XU" the capitals are family names."""
    found = [short for short in map(family_and_initials, parts) if short and _is_plainly_short(*short[:2])]
    if len(found) < len(parts) or all(is_east_asian(initials.lower()) for _, initials, _ in found):
        return []
    if ORGANIZATION.search(" ".join(parts)):
        return []
    return [person(initials, family, suffix) for family, initials, suffix in found]


def _is_plainly_short(family: str, initials: str) -> bool:
    is_family_name = family.count(" ") < 3 and "." not in family and not family.isupper()
    return is_family_name and len(initials) <= 3 and not _SUFFIX.fullmatch(initials)


def _is_whole_name(text: str, leading: bool = False) -> bool:
    """True for a family name with initials: "J. Smith", or Scopus's "Smith J." unless they must be `leading`."""
    words = text.split()
    return (
        len(words) > 1
        and not are_initials(text)
        and (are_initials(words[0]) or (not leading and are_initials(words[-1])))
    )


def _without_comma(text: str, suffix: str) -> Name:
    words = text.split() or [""]
    if ORGANIZATION.search(text) and len(words) > 1:
        return undisguise(text), "", "", True
    if not text.isascii() and (parts := _FAMILY_FIRST.fullmatch(name := undisguise(text))):
        return name, parts[2], parts[1], False
    if len(words) > 1 + words[-1].isupper() and _SUFFIX.fullmatch(words[-1]):
        suffix = words.pop()
    if len(words) == 1 and (joined := re.fullmatch(r"((?:\w\.-?)++)(\w\w.*)", text)):
        return person(joined[1], joined[2], suffix)
    return person(*split_name(" ".join(words)), suffix)


def person(given: str, family: str, suffix: str) -> Name:
    given_words, family_words = given.split(), undisguise(family).split()
    for words in (given_words, family_words):
        if len(words) > 1 and not suffix and _SUFFIX.fullmatch(words[-1]):
            suffix = words.pop()
    if len(family_words) == 1 and _SUFFIX_OR_LINEAGE.fullmatch(family_words[0]):
        given_words, family_words, suffix = _with_true_family(given_words, family_words[0], suffix)
    # "Beethoven, Ludwig van"
    while len(given_words) > 1 and given_words[0][0].isupper() and _PARTICLE.fullmatch(given_words[-1]):
        family_words.insert(0, given_words.pop())
    given, family = undisguise(" ".join(given_words)), " ".join(family_words).rstrip(", ")
    return undisguise(f"{given} {family} {suffix}"), given, family, False


def _with_true_family(given: list[str], last_word: str, suffix: str) -> tuple[list[str], list[str], str]:
    """A program that takes the last word for the family name writes "Jr, PR dos Campos". Gives the parts anew.

    In "Neto, Ana Isabel" and "Filho, R." nothing else can be the family name, so they stay as they are.
    """
    is_lineage = bool(_LINEAGE.fullmatch(last_word))
    if len(given) <= is_lineage or are_initials(given[-1]) or (given[-1].isupper() and len(given[-1]) <= 3):
        return given, [last_word], suffix
    true_given, family = split_name(" ".join([*given, last_word] if is_lineage else given))
    return true_given.split(), family.split(), suffix if is_lineage else last_word
