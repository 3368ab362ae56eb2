"""People's names as exports print them: inverted or not, with particles and suffixes, or several in a row."""

import re
from collections.abc import Callable
from functools import lru_cache

from kg.model.records import Contributor
from kg.values.common_names import is_east_asian
from kg.values.likeness import Likeness, likeness
from kg.values.names import are_initials, name_key, split_name
from kg.values.text import plain

# A name, its given and family parts, and whether it is an organisation's.
Name = tuple[str, str, str, bool]

# Spaces and commas that must not split a name wear a disguise meanwhile.
DISGUISES = {" ": "\ufdd2", ",": "\ufdd3"}
OTHERS = re.compile(r"(?:^|,? )(?:et\.? al\.?|others|\.\.\.|…)$", re.I)
NOBODY = re.compile(r"\[(?:anonymous|no author.*)\]|anonymous|anon\.?|unknown|n/a|[\W_]*", re.I)
_SUFFIX = re.compile(r"(?:[JS]n?r|JR|Junior)\.?|II|III|IV|2nd|3rd|4th")
_PARTICLE = re.compile(r"v[ao]n|d[aeiou]s?|de[lnr]|l[ae]|te[nr]?|zu")
_DEGREE = re.compile(r"Ph\.? ?D\.?|Dr\.|Prof\.")
COMPANY = re.compile(r"[^,;]+, (?:Inc|Ltd|LLC)\.?")
PLAINLY_A_PERSON = re.compile(
    r"[\w'-]+, [\w'-]+|[\w' -]+,? (?:\w\.[ -]?)+|(?!U\. ?[SKN]\.)(?:\w+ )?(?:\w\.[ -]?)+[\w'-]+"
)
_WITH_MIDDLE_INITIAL = re.compile(r"\w\w+ (?:[A-Z]\. ?)+[A-Z]\w\w+")
ORGANIZATION = re.compile(
    r"\b(?:Administration|Agency|Association|Collaboration|Commission|Committee|Consortium|Corporation|Council"
    r"|Department|Foundation|Group|Institute|Investigators|Laboratory|Ministry|Organi[sz]ation|Society|Team"
    r"|Network|Registry|University|Inc|Ltd|GmbH|LLC|Collaborative|Collaborators|Trialists"
    r"|group|investigators|consortium|collaborators|committee|network|team)\b"
)
_PHRASE = re.compile(r"\w (?:of|for|on|and|the|&) \w")
_EMAIL = re.compile(r",? (?=\S+@\S+\.)[^\s;]+")
_WORD = r"[A-Z][a-zß-öø-ÿ]++(?:-[A-Z][a-z]++)?+"
_GIVEN = rf"(?:{_WORD}|[A-Z]\.?+)(?: (?:{_WORD}|[A-Z]\.?+))*"
_USUAL = re.compile(rf"({_WORD}), ({_GIVEN})|({_GIVEN}) ({_WORD})")
_BRACKETED_ADDRESS = re.compile(r" \(((?:[^()]++|\([^()]*+\))++)\)(?=\s*+(?:;|and\s|$))")
_BEFORE_NAME = re.compile(r";|\sand\s")
_VANCOUVER = re.compile(r"((?:[^\W\d_][\w'’-]*+ ){1,3}?)(?!I[IV]+$|[JS]R$)([A-Z]{1,3})")
# Chinese, Japanese and Korean names have the family name first. Those in katakana are foreign, and do not.
_FAMILY_FIRST = re.compile(r"([\u3400-\u9fff\uac00-\ud7a3々]{1,3}) ([\u3040-\u30ff\u3400-\u9fff\uac00-\ud7a3々]{1,4})")

People = tuple[tuple[Contributor, ...], bool]
Names = tuple[tuple[Name, ...], bool]


def contributors(lines: list[str]) -> tuple[tuple[Contributor, ...], bool]:
    """The names in a format that gives each a field of its own, and whether it says that there are more."""
    found: list[Contributor] = []
    incomplete = False
    for line in lines:
        people, more = ("(" in line and with_addresses(line, _people, plain)) or _people(line)
        incomplete |= more
        found += people
    return tuple(found), incomplete


def _people(line: str) -> People:
    names, more = _field(line)
    return tuple(map(contributor, names)), more


def with_addresses(source: str, read: Callable[[str], People], to_text: Callable[[str], str]) -> People | None:
    """The people in a list where Dataverse has put "King, Ada (Her University)", or None if it is no such list."""
    kept, addresses, position = "", {}, 0
    for found in _BRACKETED_ADDRESS.finditer(source):
        before = source[position : found.start()]
        name, address = _BEFORE_NAME.split(before)[-1].strip(), to_text(found[1])
        is_person = name.count(",") == 1 and "(" not in name and name.count("{") == name.count("}")
        if is_person and not ORGANIZATION.search(name) and ("," in address or ORGANIZATION.search(address)):
            addresses.update({person.name: address for person in read(name)[0]})
            kept, position = kept + before, found.end()
    if not addresses:
        return None
    people, more = read(kept + source[position:])
    for each in people:
        each.affiliations = (addresses[each.name],) if each.name in addresses else ()
    return people, more


def contributor(name: Name) -> Contributor:
    return Contributor(*name[:3], corporate=name[3])


def only_fit(name: str, authors: tuple[Contributor, ...]) -> Contributor | None:
    """The author whom a name elsewhere in the record means, unless it could be several."""
    family, _, given = name.partition(", ")
    if given.isupper() and given.isalpha() and len(given) <= 3:
        name = f"{family}, {' '.join(given)}"
    people, _ = _field(name)
    if len(people) != 1:
        return None
    key = name_key(*people[0][:3])
    fitting = [author for author in authors if author.name_key == key]
    if not fitting:
        # The cheap test comes first, since a paper may have thousands of authors.
        last = key.rpartition(" ")[2]
        near = (author for author in authors if last[:3] in author.name_key or last[-3:] in author.name_key)
        fitting = [author for author in near if likeness(author.name_key, key) >= Likeness.COMPATIBLE]
    return fitting[0] if len(fitting) == 1 else None


@lru_cache(1 << 16)
def _field(source: str) -> Names:
    if name := usual(text := plain(source)):
        return (name,), False
    if "@" in text and (named := around_email(text, _field)):
        return named
    text, others = OTHERS.subn("", text)
    if NOBODY.fullmatch(text):
        return (), bool(others)
    first, comma, rest = text.partition(",")
    # EndNote marks an organisation with a final comma.
    is_marked = comma and not rest and " " in first
    if is_marked or COMPANY.fullmatch(text) or _PHRASE.search(first) or (" " in first and ORGANIZATION.search(first)):
        return ((undisguise(text.rstrip(",")), "", "", True),), bool(others)
    return tuple(name for part in text.split(";") for name in comma_separated(part) if name[0]), bool(others)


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
    if (
        not (found := _USUAL.fullmatch(text))
        or ORGANIZATION.search(text)
        or _SUFFIX.search(text)
        or OTHERS.search(text)
    ):
        return None
    given, family = found[2] or found[3], found[1] or found[4]
    return f"{given} {family}", given, family, False


def undisguise(text: str) -> str:
    return " ".join(text.replace("\ufdd2", " ").replace("\ufdd3", ",").split())


def comma_separated(text: str) -> list[Name]:
    parts = [part for part in map(str.strip, text.split(",")) if part and not _DEGREE.fullmatch(part)]
    if len(parts) > 1 and (listed := _vancouver_list(parts)):
        return listed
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


def _vancouver_list(parts: list[str]) -> list[Name]:
    """The people in "Halyard LE, Sjovik BM". In "Wei LI, Ming XU" the capitals are family names."""
    found = [short for part in parts if (short := _VANCOUVER.fullmatch(part)) and not short[1].isupper()]
    if len(found) < len(parts) or all(is_east_asian(short[2].lower()) for short in found):
        return []
    return [] if ORGANIZATION.search(" ".join(parts)) else [person(short[2], short[1], "") for short in found]


def _is_whole_name(text: str, leading: bool = False) -> bool:
    """Such as "J. Smith", or Scopus's "Smith J."."""
    words = text.split()
    return (
        len(words) > 1
        and not are_initials(text)
        and (are_initials(words[0]) or (not leading and are_initials(words[-1])))
    )


def _without_comma(text: str, suffix: str) -> Name:
    words = text.split()
    if ORGANIZATION.search(text) and len(words) > 1:
        return undisguise(text), "", "", True
    if not text.isascii() and (parts := _FAMILY_FIRST.fullmatch(name := undisguise(text))):
        return name, parts[2], parts[1], False
    if len(words) > 2 and _SUFFIX.fullmatch(words[-1]):
        suffix = words.pop()
    if len(words) == 1 and (joined := re.fullmatch(r"((?:\w\.-?)++)(\w\w.*)", text)):
        return person(joined[1], joined[2], suffix)
    return person(*split_name(" ".join(words)), suffix)


def person(given: str, family: str, suffix: str) -> Name:
    given_words, family_words = given.split(), undisguise(family).split()
    for words in (given_words, family_words):
        if len(words) > 1 and not suffix and _SUFFIX.fullmatch(words[-1]):
            suffix = words.pop()
    # "Beethoven, Ludwig van"
    while len(given_words) > 1 and given_words[0][0].isupper() and _PARTICLE.fullmatch(given_words[-1]):
        family_words.insert(0, given_words.pop())
    given, family = undisguise(" ".join(given_words)), " ".join(family_words).rstrip(", ")
    return undisguise(f"{given} {family} {suffix}"), given, family, False
