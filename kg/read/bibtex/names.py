"""Lists of names: BibTeX's rules, biblatex's key-value form, and the lists that exporters write instead."""

import re
from functools import lru_cache

from kg.records import Contributor
from kg.values import tex

# A name, its given and family parts, and whether it is an organisation's.
_Name = tuple[str, str, str, bool]

# Spaces and commas inside braces wear a disguise while a list is split.
_SPACE, _COMMA = "\ufdd2", "\ufdd3"
_DISGUISES = {" ": _SPACE, ",": _COMMA}
_TIE = re.compile(r"(?<!\\)~")
_BRACE_OR_SEPARATOR = re.compile(r"\\[a-zA-Z]+ ?|\\.|[{} ,]")
_SIMPLE_GROUP = re.compile(r"\{(?:[^{} ,]++|\{[^{} ,]*+\})*+\}")
_AND = re.compile(r"(?:^| )(?:and|AND|And)(?= |$)")
_OTHERS = re.compile(r"(?:^|,? )(?:et\.? al\.?|others|\.\.\.|…)$", re.I)
_NOBODY = re.compile(r"\[(?:anonymous|no author.*)\]|anonymous|anon\.?|unknown|n/a|[\W_]*", re.I)
_SUFFIX = re.compile(r"(?:[JS]n?r|JR|Junior)\.?|II|III|IV|2nd|3rd|4th")
_PARTICLE = re.compile(r"v[ao]n|d[aeiou]s?|de[lnr]|l[ae]|te[nr]?|zu")
_DEGREE = re.compile(r"Ph\.? ?D\.?|Dr\.|Prof\.")
_KEY_VALUE = re.compile(r"(?:^|, ?)(family|given|prefix|suffix) ?= ?\"?([^,\"]*)")
_LIST_SEPARATOR = re.compile(r";| & | and |[，、；]")
_COMPANY = re.compile(r"[^,;]+, (?:Inc|Ltd|LLC)\.?")
_PLAINLY_A_PERSON = re.compile(
    r"[\w'-]+, [\w'-]+|[\w' -]+,? (?:\w\.[ -]?)+|(?!U\. ?[SKN]\.)(?:\w+ )?(?:\w\.[ -]?)+[\w'-]+"
)
_WITH_MIDDLE_INITIAL = re.compile(r"\w\w+ (?:[A-Z]\. ?)+[A-Z]\w\w+")
_ORGANIZATION = re.compile(
    r"\b(?:Administration|Agency|Association|Collaboration|Commission|Committee|Consortium|Corporation|Council"
    r"|Department|Foundation|Group|Institute|Investigators|Laboratory|Ministry|Organi[sz]ation|Society|Team"
    r"|University|Inc|Ltd|GmbH|LLC)\b"
)


def contributors(source: str) -> tuple[tuple[Contributor, ...], bool]:
    """The names in a field, and whether it says that there are more."""
    source = " ".join((_TIE.sub(" ", source) if "~" in source else source).split())
    if "{" in source and "{" in _SIMPLE_GROUP.sub("", source):
        source = _disguise(source)
    found, incomplete = [], False
    for item in _AND.split(source):
        names, more = _item(item.strip())
        incomplete |= more
        for name, given, family, corporate in names:
            found.append(Contributor(name, given, family, corporate=corporate))
    return tuple(found), incomplete


def _disguise(source: str) -> str:
    depth = 0

    def replace(token: re.Match[str]) -> str:
        nonlocal depth
        depth += (token[0] == "{") - (token[0] == "}")
        return _DISGUISES.get(token[0], token[0]) if depth > 0 else token[0]

    return _BRACE_OR_SEPARATOR.sub(replace, source)


def _undisguise(text: str) -> str:
    return " ".join(text.replace(_SPACE, " ").replace(_COMMA, ",").split())


@lru_cache(1 << 16)
def _item(source: str) -> tuple[tuple[_Name, ...], bool]:
    """What stands between two "and"s: one name by the rules, but a whole list in some exports."""
    braced = source.startswith("{") and re.fullmatch(tex.GROUP, source)
    text = tex.to_text(_undisguise(source) if braced else source)
    text, others = _OTHERS.subn("", text)
    if _NOBODY.fullmatch(text):
        return (), bool(others)
    if parts := dict(_KEY_VALUE.findall(text)) if "=" in text and not braced else None:
        family = f"{parts.get('prefix', '')} {parts.get('family', '')}"
        names = [_person(parts.get("given", ""), family, parts.get("suffix", ""))]
    elif (braced and not _holds_people(text)) or _COMPANY.fullmatch(text):
        names = [(_undisguise(text), "", "", True)]
    else:
        names = [name for part in _LIST_SEPARATOR.split(text) for name in _comma_separated(part)]
    return tuple(name for name in names if name[0]), bool(others)


def _holds_people(text: str) -> bool:
    """Braces mark an organisation, but some exporters put them around any name, or around the whole list."""
    if _ORGANIZATION.search(text):
        return False
    names = text.split(" and ")
    if len(names) > 1 and all(name.count(",") == 1 for name in names):
        return True
    listed = re.split(r",? and |, ", text)
    return all(map(_PLAINLY_A_PERSON.fullmatch, names)) or (
        len(listed) > 2 and all(1 <= name.count(" ") <= 2 for name in listed)
    )


def _comma_separated(text: str) -> list[_Name]:
    parts = [part for part in map(str.strip, text.split(",")) if part and not _DEGREE.fullmatch(part)]
    suffixes = {}
    for place in range(len(parts) - 1, 0, -1):
        # "Smith, IV" has initials, but "Smith, IV, John" and "John Smith, Jr." have a suffix.
        if _SUFFIX.fullmatch(parts[place]) and (len(parts) > 2 or " " in parts[0] or not parts[place].isupper()):
            suffixes[parts[place - 1]] = parts.pop(place)

    def inverted(family: str, given: str) -> _Name:
        return _person(given, family, suffixes.get(family) or suffixes.get(given, ""))

    def separate() -> list[_Name]:
        return [_without_comma(part, suffixes.get(part, "")) for part in parts]

    if len(parts) < 2 or all(map(_is_whole_name, parts)):
        return separate()
    if len(parts) == 2 and not (" " in parts[0] and _WITH_MIDDLE_INITIAL.fullmatch(parts[1])):
        return [inverted(*parts)]
    if all(" " in part and not _is_initials(part) for part in parts):
        return separate()
    if len(parts) == 3:
        if _is_initials(parts[1]):
            return [inverted(parts[0], parts[1]), _without_comma(parts[2], "")]
        return [_person(parts[2], parts[0], parts[1])]
    names = []
    while parts:
        family = parts.pop(0)
        stands_alone = not parts or _is_whole_name(family) or (" " in family and _is_whole_name(parts[0], leading=True))
        names.append(
            _without_comma(family, suffixes.get(family, "")) if stands_alone else inverted(family, parts.pop(0))
        )
    return names


def _is_initials(text: str) -> bool:
    """Such as "J.", "J.-P.", "A B" and "JK", but not "LI", which may be a family name in capitals."""
    if not text.isupper():
        return False
    runs = re.findall(r"\w+", text)
    return all(len(run) == 1 or (len(run) <= 3 and run.isascii() and not set(run) & set("AEIOUY")) for run in runs)


def _is_whole_name(text: str, leading: bool = False) -> bool:
    """Such as "J. Smith", or Scopus's "Smith J."."""
    words = text.split()
    return (
        len(words) > 1
        and not _is_initials(text)
        and (_is_initials(words[0]) or (not leading and _is_initials(words[-1])))
    )


def _without_comma(text: str, suffix: str) -> _Name:
    words = text.split()
    if _ORGANIZATION.search(text) and len(words) > 1:
        return _undisguise(text), "", "", True
    if len(words) > 2 and _SUFFIX.fullmatch(words[-1]):
        suffix = words.pop()
    if len(words) == 1 and (joined := re.fullmatch(r"((?:\w\.-?)++)(\w\w.*)", text)):
        return _person(joined[1], joined[2], suffix)
    if len(words) > 1 and _is_initials(words[-1]) and not _is_initials(words[0]):
        start = next(place for place, word in enumerate(words) if _is_initials(word))
        return _person(" ".join(words[start:]), " ".join(words[:start]), suffix)
    # The family name starts at the first word in lower case: "van", "de la".
    lower_case = (
        place for place, word in enumerate(words) if word[0].islower() and "." not in word and not text.islower()
    )
    start = next(lower_case, len(words) - 1)
    return _person(" ".join(words[:start]), " ".join(words[start:]), suffix)


def _person(given: str, family: str, suffix: str) -> _Name:
    given_words, family_words = given.split(), _undisguise(family).split()
    for words in (given_words, family_words):
        if len(words) > 1 and not suffix and _SUFFIX.fullmatch(words[-1]):
            suffix = words.pop()
    # "Beethoven, Ludwig van"
    while len(given_words) > 1 and given_words[0][0].isupper() and _PARTICLE.fullmatch(given_words[-1]):
        family_words.insert(0, given_words.pop())
    given, family = _undisguise(" ".join(given_words)), " ".join(family_words).rstrip(",")
    return _undisguise(f"{given} {family} {suffix}"), given, family, False
