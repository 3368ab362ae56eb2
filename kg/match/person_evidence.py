"""What speaks for two mentions being one person, and how much of it their names need."""

import re
from functools import lru_cache

from msgspec import Struct

from kg.model.corrections import BY_DECISION
from kg.values.common_names import COMMON_FAMILY_NAMES
from kg.values.nicknames import are_forms_of_one_name
from kg.values.text import fold

_LONG_GIVEN_NAMES = 14  # letters, beyond which a name is uncommon whatever its family name
_VENUE, _TOPIC, _AFFILIATION = _MARKS = "@", "%", "#"  # a co-author's name has no mark
_FEMININE_ENDING = re.compile("(?:[iln]|in)?[ae]|et(?:t[ae])?")  # Paula is not Paul, nor Danielle Daniel
_INSTITUTION = re.compile(r"univ|instit|hospit|colleg|acad|polyte|politec|hochsch|[ée]cole", re.I)


class Namesake(Struct, array_like=True, gc=False, eq=False):
    """A mention, with what its work says around it."""

    work: str
    seat: str  # its work's anchor and its name, from which an IRI can be minted
    year: str
    position: int
    record_offset: int
    is_author: bool
    identity: str  # the IRI from its identifiers, if any
    name_key: str
    affiliations: str  # separated by bars
    venue: str
    topic: str
    coauthors: str  # name keys separated by bars, its own among them

    def order(self) -> tuple[str, str]:
        """The earliest comes first. This does not depend on the order of the input."""
        return self.year or "9999", self.seat


def features_of(mention: Namesake) -> list[str]:
    own = _coauthor(mention.name_key)
    features = [name for name in map(_coauthor, mention.coauthors.split("|")) if name != own and name]
    if mention.affiliations:
        features += [feature for text in mention.affiliations.split("|") for feature in _institutions(text)]
    if mention.venue:
        features.append(_VENUE + mention.venue)
    if mention.topic and not own.endswith("."):
        features.append(_TOPIC + mention.topic)
    return features


@lru_cache(1 << 16)
def _coauthor(name: str) -> str:
    """An initial and an uncommon family name, or the whole of a common name, which is then marked by a final dot."""
    given, _, family = name.rpartition(" ")
    return f"{name}." if family in COMMON_FAMILY_NAMES else f"{name[0]} {family}" if given else name


@lru_cache(1 << 14)
def _institutions(affiliation: str) -> list[str]:
    parts = [part for part in re.split("[,;]", affiliation) if _INSTITUTION.search(part)] or [affiliation]
    return [_AFFILIATION + folded for part in parts if (folded := fold(part).removeprefix("the "))]


def weight_of(shared: dict[str, Namesake]) -> int:
    weight = has_affiliation = 0
    for feature in shared:
        if feature[0] == _AFFILIATION:
            has_affiliation = 1
        else:
            weight += 1 if feature[0] in _MARKS or feature[-1] == "." else 2
    return weight + has_affiliation


def weight_needed(name: str, names: set[str]) -> int:
    words = name.split()
    is_full = len(words) > 1 and len(words[0]) > 1 and any(len(other.partition(" ")[0]) > 1 for other in names)
    is_common = words[-1] in COMMON_FAMILY_NAMES and len(name) - len(words[-1]) <= _LONG_GIVEN_NAMES
    return 1 + is_common + (not is_full)


@lru_cache(1 << 14)
def are_compatible(one: str, other: str) -> bool:
    if one == other:
        return True
    *ours, family = one.split() or [""]
    *theirs, other_family = other.split() or [""]
    if family != other_family or not ours or not theirs:
        return False
    if "".join(ours) == "".join(theirs):
        return True
    is_common = family in COMMON_FAMILY_NAMES
    short, long = sorted((ours, theirs), key=len)
    # "Xiao Li" is not "Xiao Ming Li", though "Ada Byron" may be "Ada Augusta Byron".
    if is_common and len(short[0]) > 1 and any(len(word) > 1 for word in long[len(short) :]):
        return False
    if not _one_given_name(short[0], long[0], is_common):
        return False
    rest = iter(long[1:])
    return all(any(_one_given_name(word, rival, is_common) for rival in rest) for word in short[1:])


def _one_given_name(one: str, other: str, is_common: bool) -> bool:
    short, long = sorted((one, other), key=len)
    is_short_form = len(short) > 2 and not is_common and not _FEMININE_ENDING.fullmatch(long, len(short))
    is_shortened = long.startswith(short) and (len(short) == 1 or is_short_form)
    return short == long or is_shortened or are_forms_of_one_name(one, other)


def describe(features: str) -> str:
    """The shared features, between bars, in words."""
    if features == BY_DECISION:
        return features
    shared = features.split("|")
    coauthors = [feature.rstrip(".").title() for feature in shared if feature[0] not in _MARKS]
    evidence = [f"co-author {' and '.join(coauthors[:3])}"] if coauthors else []
    evidence += [f"affiliation {feature[1:]}" for feature in shared if feature[0] == _AFFILIATION][:1]
    marks = {feature[0] for feature in shared}
    evidence += [name for mark, name in ((_VENUE, "venue"), (_TOPIC, "topic")) if mark in marks]
    return "shared " + ", ".join(evidence)
