"""The names of countries, and their ISO 3166 codes."""

from functools import cache

from kg.values.text import fold

# What exporters and authors write in place of ISO's names
_OTHER_NAMES = {
    "AE": "u arab emirates, uae",
    "AT": "osterreich",
    "BA": "bosnia herceg, bosnia and herceg, bosnia herzegovina",
    "BN": "brunei",
    "BR": "brasil",
    "CD": "dem rep congo, democratic republic congo, democratic republic of congo, democratic republic of the congo, "
    "dr congo, zaire",
    "CF": "cent afr republ",
    "CG": "rep congo",
    "CH": "schweiz, suisse",
    "CI": "cote ivoire, ivory coast",
    "CN": "peoples r china, pr china, p r china, prc, peoples republic of china",
    "CV": "cape verde",
    "DE": "deutschland, fed rep ger, ger dem rep",
    "DO": "dominican rep",
    "ES": "espana",
    "GB": "england, scotland, wales, north ireland, northern ireland, uk, u k, great britain",
    "GQ": "equat guinea",
    "IT": "italia",
    "KN": "st kitts nevi, st kitts and nevi",
    "KP": "democratic people s republic of korea",
    "KR": "korea, republic of korea, s korea",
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
    "TW": "roc, republic of china",
    "US": "usa, u s a, us, u s",
    "XK": "kosovo",
}
_LONGEST_NAME = 7  # in words


@cache
def country_name(code: str) -> str:
    """The usual English name, or the code itself if ISO 3166 does not list it."""
    import pycountry

    country = pycountry.countries.get(alpha_2=code)
    return str(getattr(country, "common_name", country.name)) if country else {"XK": "Kosovo"}.get(code, code)


def ends_with_country(address: str) -> bool:
    words = fold(address).split()
    return any(" ".join(words[start:]) in country_codes() for start in range(len(words))[-_LONGEST_NAME:])


@cache
def country_codes() -> dict[str, str]:
    """The code of each country, by each of its names in folded form."""
    import pycountry

    codes = {
        fold(getattr(country, field, country.name)): country.alpha_2
        for country in pycountry.countries
        for field in ("name", "common_name", "official_name")
    }
    return codes | {name: code for code, names in _OTHER_NAMES.items() for name in names.split(", ")}


def country_code(text: str) -> str:
    """The code of the country that this is the name or the code of, if there is one."""
    is_code = len(text) == 2 and country_name(text.upper()) != text.upper()
    return text.upper() if is_code else country_codes().get(fold(text), "")
