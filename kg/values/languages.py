"""Languages, which exports give by code, by English name, by their own name or by babel's."""

import re
import unicodedata
from functools import cache
from pathlib import Path

import orjson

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
    """From the table that pycountry ships. Its own interface takes five times as long, to index 8,000 languages."""
    import pycountry

    languages = orjson.loads(Path(pycountry.DATABASE_DIR, "iso639-3.json").read_bytes())["639-3"]
    return {
        language[key].partition(" (")[0].lower(): language["alpha_2"]
        for language in languages
        if "alpha_2" in language
        for key in ("alpha_2", "alpha_3", "name", "bibliographic")
        if key in language
    }
