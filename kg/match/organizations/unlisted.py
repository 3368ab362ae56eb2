"""The organisation in an address that the registry lacks: a university, hospital or company, and not its department."""

import re
from enum import IntEnum

from kg.match.organizations.parts import MOST_WORDS_IN_A_NAME, Part, Span
from kg.registries.ror.index import registry
from kg.registries.ror.words import Word
from kg.values.addresses import STREET_WORDS, UNIT_WORDS


class _Rank(IntEnum):
    """How likely a part of an address is to be its main organisation."""

    NONE = 0
    UNKNOWN = 1
    SECTION = 2  # "Center for ...", which is usually within something else
    INSTITUTE = 3
    BODY = 4
    UNIVERSITY = 5


_UNIVERSITIES = frozenset(["univ", "polytech", "hochschule", "fachhochschule"])
_BODIES = frozenset(["hosp", "acad", "council", "agcy", "museum", "infirmary", "nhs"])
_SECTIONS = frozenset(["ctr", "lab", "sch", "coll", "office"])
_NO_BODIES = UNIT_WORDS - _SECTIONS | {"team", "researcher", "student", "consultant", "professor", "independent"}
_STREET_OPENINGS = frozenset(["via", "viale", "rue", "av", "avda", "avenida", "calle", "rua", "ul", "piazza", "campus"])
# Only Web of Science shortens words without a stop, and it puts the main organisation first.
_SHORTENED = re.compile(r"\b(?:Univ|Dept|Inst|Ctr|Sch|Coll|Natl|Hosp|Acad|Res|Sci|Technol|Engn|Grp|Div|Fac)\b(?!\.)")
_SCHOOL_AT_END = re.compile(r"(?i)(?<=\w)\W+(?:graduate )?(?:school|college|faculty|department) of .*")
_AFTER_DEPARTMENT = re.compile(r"(?i)^(?:department|faculty|school|division) of .*?(?=university of )")
_COUNTRY_RUN_ON = re.compile(r"(?<=[a-z]{3})[A-Z][a-z]+(?: [A-Z][a-z]+)?$")  # Scopus: "Medical CenterNetherlands"
_CONTINUATION = re.compile(r"(?:and|&) ")
_PROSE = re.compile(r"^(?:An?|[Tt]he) [a-z]|\b(?:is|was|are|were) [a-z]")  # Some publishers give a biography.
_POSTCODE = re.compile(r"\S*\d\S*|\b[A-Z]{2}\b")


def unlisted_part(parts: list[Part], taken: set[int], has_country: bool) -> int | None:
    """The number of the part that names an unlisted organisation. The `taken` parts hold names of the registry."""
    if not taken:
        return _main_part(parts, has_country)
    # Beside a known organisation, only a body that is plainly another counts.
    for number, part in enumerate(parts):
        if number not in taken and not part.is_place and _is_plainly_a_body(part):
            return number
    return None


def unlisted_name(parts: list[Part], number: int) -> str:
    """The name in that part, with the town if only that tells it from others. A vague name with no town gives ""."""
    name, is_too_little = _name_in(parts, number), is_vague(parts[number].words)
    # The registry has the name, but for organisations elsewhere.
    is_shared = any(len(span.bearers) > 1 or span.bearers[0][1].is_system for span in _whole_names(parts[number]))
    if (is_shared or is_too_little) and (town := town_in(parts[number + 1 :])):
        return f"{name}, {town}"
    return "" if is_too_little else name


def _whole_names(part: Part) -> list[Span]:
    return [span for span in part.spans if span.code == part.code and part.names_a_body]


def is_vague(words: list[Word]) -> bool:
    """Whether many organisations may have this name."""
    commonest = registry().places.commonest_words
    is_company = words and words[-1].is_legal_form
    return not is_company and all(word.code in commonest or word.is_number for word in words if word.code)


def _is_plainly_a_body(part: Part) -> bool:
    return (
        part.names_a_body
        and _rank(part) >= _Rank.BODY
        and not (part.coded[-1].is_number and len(part.coded[-1].key) > 3)  # "University Park PA 16802"
        and (part.words[-1].is_legal_form or not _has_only_common_words(part))
    )


def _main_part(parts: list[Part], has_country: bool) -> int | None:
    ranks = list(map(_rank, parts))
    for number in range(1, len(parts)):
        # Neither is an organisation in "Department of Science, Policy, and Management".
        if _CONTINUATION.match(parts[number].text):
            for listed in number - 1, number:
                ranks[listed] = _Rank.NONE if ranks[listed] == _Rank.UNKNOWN else ranks[listed]
    if not (best := max(ranks)):
        return None
    is_shortened = any(_SHORTENED.search(part.text) for part in parts)
    if ranks[0] and (best < _Rank.UNIVERSITY or ranks[0] > _Rank.SECTION) and is_shortened:
        return 0
    # An acronym says nothing of its kind, but it is larger than a laboratory.
    if ranks[0] == _Rank.UNKNOWN and best == _Rank.SECTION and parts[0].words[0].written.isupper():
        return 0
    if best >= _Rank.BODY:
        return ranks.index(best)
    if best > _Rank.UNKNOWN:
        # Outside Web of Science an address goes from the smallest unit to the largest.
        return max(number for number, rank in enumerate(ranks) if rank == best)
    # A name such as "Bitly" is known by standing first, before a town.
    first = ranks.index(best)
    has_common_word = not registry().places.common_words.isdisjoint([word.code for word in parts[first].coded])
    is_name = len(parts[first].coded) > 2 or parts[first].text.isupper() or has_common_word
    return (
        first if has_country and (town_in(parts[first + 1 :]) or is_name) and not is_vague(parts[first].words) else None
    )


def _rank(part: Part) -> _Rank:
    keys = [word.key for word in part.coded]
    if (
        not keys
        or part.is_place
        or part.code in registry().places.by_code
        or len(keys) > MOST_WORDS_IN_A_NAME
        or _is_street(part)
    ):
        return _Rank.NONE
    if not _UNIVERSITIES.isdisjoint(keys) or {"inst", "tech"} <= set(keys):
        is_section = (keys[0] in _SECTIONS or keys[0] in UNIT_WORDS) and not _AFTER_DEPARTMENT.match(part.text)
        return _Rank.SECTION if is_section else _Rank.UNIVERSITY
    if _PROSE.search(part.text) and "hosp" not in keys:
        return _Rank.NONE
    if part.words[-1].is_legal_form and not part.last_places:
        return _Rank.BODY
    if not _NO_BODIES.isdisjoint(keys) or (keys[0] in ("sch", "coll") and _has_only_common_words(part)):
        return _Rank.NONE
    if keys[0] in _SECTIONS or keys[-1] == "lab":
        return _Rank.SECTION
    if not _BODIES.isdisjoint(keys) or keys[-2:] in (["med", "ctr"], ["med", "coll"], ["med", "sch"]):
        return _Rank.BODY
    if part.names_a_body:
        return _Rank.INSTITUTE
    return _Rank.NONE if any(word.is_number and len(word.written) > 2 for word in part.coded) else _Rank.UNKNOWN


def _has_only_common_words(part: Part) -> bool:
    return registry().places.common_words.issuperset([word.code for word in part.coded if not word.is_number])


def _is_street(part: Part) -> bool:
    words = [word.key for word in part.coded if not word.is_number]
    if not words or part.coded[0].key.isdigit():
        return not words or not part.names_a_body or words[-1] == "ctr" or not STREET_WORDS.isdisjoint(words)
    return (
        words[-1] in STREET_WORDS
        or words[0] == "stn"
        or "str" in words
        or words[-1].endswith(("strasse", "str"))
        or words[0] in _STREET_OPENINGS
    )


def _name_in(parts: list[Part], number: int) -> str:
    name = _AFTER_DEPARTMENT.sub("", parts[number].text)
    if number == len(parts) - 1 and parts[number].last_places and parts[number].last_places[0].country:
        name = _COUNTRY_RUN_ON.sub("", name)
    if "Univ" in (university := _SCHOOL_AT_END.sub("", name)) and len(university.split()) > 1:
        return university
    if not _CONTINUATION.match(name):
        return name
    # The name is a list, as in "Heart, Lung, and Blood Institute".
    start = number
    while start and _rank(parts[start - 1]) and not parts[start - 1].last_places:
        start -= 1
        if parts[start].names_a_body:
            break
    return (
        _CONTINUATION.sub("", name, 1)
        if start == number
        else ", ".join([part.text for part in parts[start : number + 1]])
    )


def town_in(parts: list[Part]) -> str:
    """A town that the registry knows, or else the first part that may be one."""
    known = [
        part for part in parts if part.is_place and any(place.towns and not place.country for place in part.last_places)
    ]
    others = (part for part in parts[:-1] if not (part.is_place or part.names_a_body or _is_street(part)))
    possible = known or [
        part for part in others if len(part.coded) <= 3 and _NO_BODIES.isdisjoint([word.key for word in part.coded])
    ]
    return " ".join(_POSTCODE.sub("", possible[0].text).split()) if possible else ""
