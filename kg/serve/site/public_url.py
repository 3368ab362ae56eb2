"""The address under which readers reach a site or a server."""

import re

from kg.errors import InputError

_FOLDER_ON_THE_WEB = re.compile(r"https?://[a-z\d.-]+(?::\d{1,5})?/(?:[\w.~%+=,@-]+/)*", re.I | re.A)


def is_folder_on_the_web(iri: str) -> bool:
    return bool(_FOLDER_ON_THE_WEB.fullmatch(iri))


def checked_url(given: str) -> str:
    """The address, ending in a slash."""
    if not is_folder_on_the_web(url := given.removesuffix("/") + "/"):
        raise InputError(f"--url {given!r} must be a web address with no ? or #, such as https://example.org/id/")
    return url
