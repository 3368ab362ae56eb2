"""The country that an address ends with, as its ISO 3166 code."""

import re
from functools import cache, lru_cache

from kg.values.text import fold

# What exporters and authors write in place of ISO's names
_OTHER_NAMES = {
    "AE": "u arab emirates, uae",
    "BA": "bosnia herceg, bosnia and herceg, bosnia herzegovina",
    "BN": "brunei",
    "BR": "brasil",
    "CD": "dem rep congo, democratic republic congo, democratic republic of congo, democratic republic of the congo, "
    "dr congo, zaire",
    "CF": "cent afr republ",
    "CG": "rep congo",
    "CH": "schweiz, suisse",
    "CI": "cote ivoire, ivory coast",
    "CN": "peoples r china, pr china, p r china, prc",
    "CV": "cape verde",
    "DE": "deutschland, fed rep ger, ger dem rep",
    "DO": "dominican rep",
    "ES": "espana",
    "GB": "england, scotland, wales, north ireland, northern ireland, uk, u k, great britain",
    "GQ": "equat guinea",
    "IT": "italia",
    "KN": "st kitts nevi, st kitts and nevi",
    "KP": "democratic people s republic of korea",
    "KR": "korea, republic of korea",
    "LC": "st lucia",
    "LY": "libyan arab jamahiriya",
    "MK": "macedonia",
    "MO": "macau",
    "NL": "holland, nederland",
    "PG": "papua n guinea",
    "PS": "palestine",
    "RU": "russia",
    "SZ": "swaziland",
    "TR": "turkey",
    "TT": "trinidad tobago",
    "US": "usa, u s a, us, u s",
    "XK": "kosovo",
    "AU": "new south wales",
}
_LONGEST_NAME = 7  # in words
# Scopus drops the space before a state or a country: "College StationTX", "Medical CenterNetherlands".
_GLUED = re.compile(r"(?<=[a-z]{2})(?=[A-Z](?:[A-Z]\b|[a-z]{3}|SA\b))")
_CONTACT_DETAILS = re.compile(r"#TAB#|(?:ISNI|GRID|Tel|Fax|Phone|E-?mail|Electronic address)\.?:.*")
_WORD = re.compile(r"\b[^\W\d_]+\b")
_folded = lru_cache(1 << 14)(fold)  # The last words of addresses repeat.
_LAST_REMARK = re.compile(r"\s*\([^()]*\)\W*$")
_STATE_CODE = re.compile(r"(?:[a-z.] |, ?)([A-Z]{2}),?( +\d{5}(?:-\d{4})?)?\W*$")
_GEORGIAN_TOWN = re.compile(r"tbilisi|batumi|kutaisi|telavi|rep(?:ublic)? (?:of )?georgia")
# Web of Science files these under China, and Scopus and OpenAlex do not. One university must have one country.
_CHINESE_REGION = re.compile(r"(?i), *(?:(hong ?kong)|maca[ou])(?: sar)?[ \d]*,")


def split_country(address: str) -> tuple[str, str]:
    """The address without the name of its country, and that country's code, which is empty if none is named."""
    address = _CONTACT_DETAILS.sub("", address)
    start, comma, last_part = address.rpartition(",")
    if not (split := _split_end(address))[1]:
        split = _split_end(start + comma + _GLUED.sub(", ", last_part))
    if not split[1] and (remark := _LAST_REMARK.search(address)):
        split = _split_end(address[: remark.start()])
    rest, code = split if split[1] else (address, "")
    if code == "CN" and (region := _CHINESE_REGION.search(f"{rest},")):
        code = "HK" if region[1] else "MO"
    return rest, code


def country_name(code: str) -> str:
    """The usual English name, or the code itself if ISO 3166 does not list it."""
    import pycountry

    country = pycountry.countries.get(alpha_2=code)
    return str(getattr(country, "common_name", country.name)) if country else {"XK": "Kosovo"}.get(code, code)


def is_region(name: str, country: str) -> bool:
    """Whether this is a state, province or county of that country, by name or by code."""
    return fold(name) in _regions(country)


def _split_end(address: str) -> tuple[str, str]:
    # A postcode may follow the country, and its letters are no words.
    words = list(_WORD.finditer(address))
    # The longest name comes first, so that New Mexico is not in Mexico.
    for word in words[-_LONGEST_NAME:]:
        rest, name = address[: word.start()], _folded(address[word.start() : words[-1].end()])
        if not (code := _codes().get(name)):
            continue
        if name == "georgia" and _GEORGIAN_TOWN.search(fold(address)):
            code = "GE"
        if re.search(r"(?i)\b(?:of|de|do|di|univ|new)(?: the)? $", rest):
            # The name is part of another: "National University of Singapore".
            return address, "" if name in _regions("US") or rest.lower().endswith("new ") else code
        return (address if code == "US" and name in _regions("US") else rest.rstrip(" ,.(")), code
    state = _STATE_CODE.search(address)
    # Without a ZIP code, "DE" and "IN" are as likely to be countries.
    if state and is_region(state[1], "US") and (state[2] or state[1] not in ("DE", "IN")):
        return address, "US"
    return address, ""


@cache
def _codes() -> dict[str, str]:
    import pycountry

    codes = {
        fold(getattr(country, field, country.name)): country.alpha_2
        for country in pycountry.countries
        for field in ("name", "common_name", "official_name")
    }
    states = {name: "US" for name in _regions("US") if len(name) > 2}
    others = {name: code for code, names in _OTHER_NAMES.items() for name in names.split(", ")}
    return states | codes | others | {"georgia": "US"}


@cache
def _regions(country: str) -> frozenset[str]:
    import pycountry

    regions = pycountry.subdivisions.get(country_code=country) or ()  # type: ignore[no-untyped-call]
    names = [(fold(region.name).removesuffix(" sheng"), region.code[3:].lower()) for region in regions]
    return frozenset(name for pair in names for name in pair)


def country_code(text: str) -> str:
    """The code of the country that this is the name or the code of, if there is one."""
    return (
        text.upper() if len(text) == 2 and country_name(text.upper()) != text.upper() else _codes().get(fold(text), "")
    )
