"""What its publisher says of a graph."""

import re
from typing import NamedTuple

from kg.errors import InputError
from kg.values import identifiers
from kg.values.text import clean

_CREATIVE_COMMONS = re.compile(r"CC[- ](BY(?:-NC)?(?:-SA|-ND)?)(?:[- ]([1-4]\.[05]))?", re.I)
_LONGEST = 1000


class Description(NamedTuple):
    title: str = ""
    license: str = ""  # an IRI
    publisher: str = ""  # a name or an IRI


def checked_description(title: str | None, license: str | None, publisher: str | None) -> Description:
    texts = [clean(each or "") for each in (title, license, publisher)]
    if max(map(len, texts)) > _LONGEST:
        raise InputError(f"a title, licence or publisher may have at most {_LONGEST:,} characters")
    return Description(texts[0], texts[1] and _license_iri(texts[1]), texts[2])


def _license_iri(text: str) -> str:
    if re.fullmatch(r"CC0(?:[- ]1\.0)?", text, re.I):
        return "https://creativecommons.org/publicdomain/zero/1.0/"
    if named := _CREATIVE_COMMONS.fullmatch(text):
        return f"https://creativecommons.org/licenses/{named[1].lower()}/{named[2] or '4.0'}/"
    if address := identifiers.url(text):
        return address
    raise InputError(f"the licence {text!r} must be a web address, CC0, or a name such as CC-BY-4.0")
