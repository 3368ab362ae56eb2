"""Languages, which exports give by code, by English name, by their own name or by babel's."""

import re
import unicodedata
from functools import cache

# The names that ISO 639 lacks. English is here in full, so that most builds never load the standard's tables.
_NAMES = {
    "de": "ngerman austrian naustrian swissgerman nswissgerman deutsch",
    "el": "greek",
    "en": "en eng english american british australian canadian usenglish ukenglish 英文",
    "es": "español",
    "fa": "farsi",
    "fr": "français francais",
    "hu": "magyar",
    "no": "norsk",
    "pt": "portuges brazilian brazil",
    "sl": "slovene",
    "zh": "中文",
}
_CODES = {name: code for code, names in _NAMES.items() for name in names.split()}
_WITH_REGION = re.compile(r"([a-z]{2,3})[-_]")


def code(text: str) -> str:
    """The ISO 639-1 code, as OpenAlex gives it. Of a list it is the first. Any other text stays as it is."""
    text = text.partition(";")[0].rstrip()
    if not text or (len(text) == 2 and text.islower()):
        return text
    name = unicodedata.normalize("NFKC", text).lower().removeprefix("lang").rstrip(".")
    if regional := _WITH_REGION.match(name):
        name = regional[1]
    return _CODES.get(name) or _standard_codes().get(name, text)


@cache
def _standard_codes() -> dict[str, str]:
    import pycountry

    return {
        spelling.partition(" (")[0].lower(): language.alpha_2
        for language in pycountry.languages
        if hasattr(language, "alpha_2")
        for spelling in (language.alpha_2, language.alpha_3, language.name, getattr(language, "bibliographic", ""))
        if spelling
    }
