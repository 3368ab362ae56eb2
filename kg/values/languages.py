"""Languages, which exports give by code, by English name or by babel's name."""

_NAMES = {
    "ar": "arabic ara",
    "ca": "catalan cat",
    "cs": "czech cze ces",
    "da": "danish dan",
    "de": "german ngerman austrian naustrian swissgerman nswissgerman deutsch ger deu",
    "el": "greek gre ell",
    "en": "english american british australian canadian usenglish ukenglish eng",
    "es": "spanish español spa",
    "fa": "persian farsi per fas",
    "fi": "finnish fin",
    "fr": "french français francais fre fra",
    "he": "hebrew heb",
    "hr": "croatian hrv",
    "hu": "hungarian magyar hun",
    "id": "indonesian ind",
    "it": "italian ita",
    "ja": "japanese jpn",
    "ko": "korean kor",
    "la": "latin lat",
    "lt": "lithuanian lit",
    "nl": "dutch dut nld",
    "no": "norwegian norsk nor",
    "pl": "polish pol",
    "pt": "portuguese portuges brazilian brazil por",
    "ro": "romanian rum ron",
    "ru": "russian rus",
    "sv": "swedish swe",
    "tr": "turkish tur",
    "uk": "ukrainian ukr",
    "zh": "chinese chi zho",
}
_CODES = {name: code for code, names in _NAMES.items() for name in [code, *names.split()]}


def code(text: str) -> str:
    """The ISO 639-1 code, as OpenAlex gives it, of a common language. Any other text stays as it is."""
    name = text.lower().removeprefix("lang")
    return _CODES.get(name[:2] if name[2:3] in ("-", "_") else name, text)
