"""The main organisation in an address: the university, hospital, company or institute, and not its department."""

import re
from enum import IntEnum
from functools import lru_cache

from kg.values.countries import is_region, split_country
from kg.values.institution_names import institution_key
from kg.values.text import fold

_LONGEST_ADDRESS = 1000  # in letters. Anything longer is prose or a list of everybody's addresses.
_LONGEST_NAME = 14  # in words


class _Rank(IntEnum):
    """How likely a part of an address is to be its main organisation."""

    NONE = 0
    UNKNOWN = 1
    SECTION = 2  # "Center for ...", which is usually within something else
    INSTITUTE = 3
    BODY = 4
    UNIVERSITY = 5


# These patterns look at a part's key, in which words are abbreviated.
_DEPARTMENT = re.compile(
    r"^(?:dept?|d[ei]part[ia]?ment\w*|div|division|fac|faculdade|fakultat|section|unit|unidad|unite|chair|serv|servicio"
    r"|program\w*|grad(?:uate)? (?:sch|program)|lehrstuhl|abteilung|klinik|grp|grupo|prof\w*|independent|freelance)\b"
    r"|\b(?:dept|div|division|unit|program|programme|team|res grp|key lab|researcher|student|consultant)\b"
)
_STREET = re.compile(
    r"\b(?:street|road|rd|ave|avenue|blvd|boulevard|drive|box|str|\w+strasse|bldg|building|floor|suite|stn)\b"
    r"|^(?:via|viale|rue|av|avda|avenida|calle|rua|ul|campus|piazza)\b"
    r"|^(?:univ (?:park|pk|city|town|campus|station)|coll (?:park|pk|station|stn)|state coll|res triangle \w+)"
    r"(?: ?\w\w)?$"
    r"|^(?:ciudad|cidade|cite|domaine) univ"
)
_UNIVERSITY = re.compile(
    r"\b(?:univ|\w*universit(?:at|et|eit)\w*|uniwersytet|univerzit\w+"
    r"|\w*yliopisto|egyetem|\w*hochschule|politecn|polytech"
    r"|politechnika|inst technol"
    r"|(?:imperial|kings|trinity) coll|karolinska inst|tecnol monterrey|suny|cuny)\b|^(?:eth|epfl|tu|ku)\b"
)
_BODY = re.compile(
    r"\b(?:hosp|hopital|hopitaux|ospedale|\w*klinikum|\w*krankenhaus|\w*ziekenhuis|infirmary|nhs|acad|council|consejo"
    r"|consiglio|agcy|agenzia|natl lab|med (?:ctr|sch|coll)|coll med|sch med \w+|canc ctr|museum|survey|adm|cnrs|csic"
    r"|cnr|inserm|nasa|csiro)\b|\w clin$"
)
_COMPANY = re.compile(
    r"(?i)\w\W+(?:inc|ltd|llc|gmbh|corp|corporation|company|co|plc|limited|srl|sarl|ag|b\.?v|s\.?p\.?a)\b\W*$"
)
_SECTION = re.compile(r"^(?:ctr|lab|sch|coll|res (?:ctr|lab)|office)\b|\blab$")
_INSTITUTE = re.compile(
    r"\b(?:\w*inst|\w+institut|istituto|coll|ctr|\w*zentrum|sch|ecole|escuela|lab|fdn|fundacion|fondazione|fundacao"
    r"|minist|bureau|soc|assoc|org|observ|authority|commission|bank|trust|clin)\b"
)
# Only Web of Science shortens words without a stop, and it puts the main organisation first.
_SHORTENED = re.compile(r"\b(?:Univ|Dept|Inst|Ctr|Sch|Coll|Natl|Hosp|Acad|Res|Sci|Technol|Engn|Grp|Div|Fac)\b(?!\.)")
_SCHOOL_AT_END = re.compile(
    r"(?i)\W+(?:(?:graduate )?(?:school|college|faculty|department) of .*|(?:medical|business|law) school)$"
)
_AFTER_DEPARTMENT = re.compile(r"(?i)^(?:department|faculty|school|division) of .*?(?=university of )")
# Universities with several campuses, each of which is an organisation
_SYSTEM = re.compile(
    r"univ (?:calif|texas|wisconsin|massachusetts|nebraska|colorado|illinois|north carolina|nevada|maryland)"
    r"|calif state univ|state univ new york|suny|natl univ ireland|(?:indian|natl) inst technol|indian inst management"
)
# Many organisations have a name made of these words, and only the town tells them apart.
_COMMON_NAME = re.compile(
    r"(?:(?:univ|hosp|med|ctr|childrens|gen|cent|tech|technol|appl|sci|state|coll|sch|city|teaching|govt|clin|peoples"
    r"|first|second|third|affiliated|regional|district|mem|va|veterans|affairs|st \w+ hosp|universitario|universitaire"
    r"|inst|res|phys|chem|math|biol|engn|educ|comp|econ|publ|hlth|business|law)(?: |$))+|(?:sch|lab) .*"
)
_REMARK = re.compile(r"\([^()]*\)")
_BEFORE_LEGAL_FORM = re.compile(r", *(?=(?i:inc|ltd|llc)\b)")
_POSTCODE = re.compile(r"\S*\d\S*|(?<=[a-z])[A-Z]{2}\b|\b[A-Z]{2}\b")


def parse_address(address: str) -> tuple[str, str]:
    """The main organisation's name and the country's code. Either is empty where the address does not tell."""
    if len(address) > _LONGEST_ADDRESS:
        return "", ""
    rest, country = split_country(address)
    rest = _BEFORE_LEGAL_FORM.sub(" ", _REMARK.sub("", rest))
    parts = [part for each in rest.split(",") if (part := " ".join(each.split()).strip(" .-*()"))]
    if (position := _main_part(parts, country)) is None:
        return "", country
    name, is_system, is_common = _name_in(parts[position])
    if is_system or is_common:
        town = _town(parts[position + 1 :], is_campus=is_system)
        name = f"{name}, {town}" if town else name if is_system else ""
    return name, country


@lru_cache(1 << 14)
def _name_in(part: str) -> tuple[str, bool, bool]:
    """The organisation's name, whether it has several campuses, and whether many others have that name."""
    name = _AFTER_DEPARTMENT.sub("", part)
    if re.search(r"^(?:The )?University of \w|\w University$", university := _SCHOOL_AT_END.sub("", name)):
        name = university
    key = institution_key(name)
    return name, bool(_SYSTEM.fullmatch(key)), bool(_COMMON_NAME.fullmatch(key) and not _COMPANY.search(name))


def _main_part(parts: list[str], country: str) -> int | None:
    ranks = [_rank(part) for part in parts]
    if not (best := max(ranks, default=_Rank.NONE)):
        return None
    if ranks[0] and (best < _Rank.UNIVERSITY or ranks[0] > _Rank.SECTION) and any(map(_SHORTENED.search, parts)):
        return 0
    # An acronym such as "CERN" says nothing of its kind, but it is larger than a laboratory.
    if ranks[0] == _Rank.UNKNOWN and best == _Rank.SECTION and parts[0].split()[0].isupper():
        return 0
    if best >= _Rank.BODY:
        return ranks.index(best)
    if best > _Rank.UNKNOWN:
        # Outside Web of Science an address goes from the smallest unit to the largest.
        return max(position for position, rank in enumerate(ranks) if rank == best)
    # A name such as "Bitly" is known by standing first, before a town.
    first = ranks.index(best)
    has_town = any(
        not is_region(town, country) for part in parts[first + 1 :] if (town := _POSTCODE.sub("", part).strip())
    )
    is_before_region = len(parts) == first + 2 and (len(parts[first].split()) > 2 or parts[first].isupper())
    return first if country and (has_town or is_before_region) and not is_region(parts[first], country) else None


@lru_cache(1 << 16)
def _rank(part: str) -> _Rank:
    key = institution_key(_AFTER_DEPARTMENT.sub("", part))
    if (
        not key
        or len(key.split()) > _LONGEST_NAME
        or _STREET.search(key)
        or (part[0].isdigit() and key.split()[0].isdigit())
    ):
        return _Rank.NONE
    if _UNIVERSITY.search(key):
        return _Rank.SECTION if _DEPARTMENT.match(key) or _SECTION.match(key) else _Rank.UNIVERSITY
    if _COMPANY.search(part):
        return _Rank.BODY
    if _DEPARTMENT.search(key):
        return _Rank.NONE
    if _BODY.search(key) and not _SECTION.match(key):
        return _Rank.BODY
    if _SECTION.search(key):
        return _Rank.SECTION
    if _INSTITUTE.search(key):
        return _Rank.INSTITUTE
    return _Rank.NONE if re.search(r"\d\d", fold(part)) else _Rank.UNKNOWN


def _town(parts: list[str], is_campus: bool) -> str:
    places = list(filter(_is_place, parts))
    # A campus follows its university, unless a numbered building does. Any other town is best known by its postcode.
    places.sort(key=lambda place: place[0].isdigit() if is_campus else not re.search(r"\d{4}", place))
    return _POSTCODE.sub("", places[0]).strip() if places else ""


def _is_place(part: str) -> bool:
    return _rank(_POSTCODE.sub("", part).strip()) == _Rank.UNKNOWN and len(part.split()) <= 4
