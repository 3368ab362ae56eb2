"""Where a thing's page lies. The path follows from the IRI alone, so an earlier IRI tells where its page was.

Every path is a folder and a name, in lower-case letters, digits and hyphens. So it needs no escaping in an address,
is safe on every file system, and has no suffix that a web server could take for a program's.
"""

import re
from functools import lru_cache

from kg.model.iris import HASH_LENGTH, SCOPUS_AUTHOR, digest
from kg.model.namespaces import QUERY_PREFIXES
from kg.values.text import fold

# A cited work has no page, but its IRI leads to one once the work has a record.
_MINTED_FOLDERS = "work", "person", "organization", "venue", "series", "cited"
_MINTED = re.compile(rf"[/:#]((?:{'|'.join(_MINTED_FOLDERS)})/[\da-f]{{{HASH_LENGTH}}})\Z", re.A)
REGISTRIES = {name: QUERY_PREFIXES[name] for name in ("doi", "orcid", "ror", "openalex", "dblp")} | {
    "scopus": SCOPUS_AUTHOR
}
# The identifiers that stay distinct in lower case, and so can be their own names.
_PLAIN_IDS = {"orcid": r"[\d-]{18}[\dX]", "ror": r"0[a-z\d]{8}", "openalex": r"[A-Z]\d{4,20}", "scopus": r"\d{1,20}"}
_OTHER = "other"
_READABLE_LENGTH, _HASHED_LENGTH = 48, 10

PATH = re.compile(rf"(?:{'|'.join([*_MINTED_FOLDERS, *REGISTRIES, _OTHER])})/[a-z\d-]+", re.A)
TO_ROOT = "../../"
"""Leads from any page in a folder to the top of the site. Links are relative, so the site works under any path."""


@lru_cache(1 << 17)
def path_of(iri: str) -> str:
    if minted := _MINTED.search(iri):
        return minted[1]
    folder = next((name for name, start in REGISTRIES.items() if iri.startswith(start)), _OTHER)
    identifier = iri.removeprefix(REGISTRIES.get(folder, ""))
    if folder in _PLAIN_IDS and re.fullmatch(_PLAIN_IDS[folder], identifier, re.A):
        return f"{folder}/{identifier.lower()}"
    # The hash keeps apart identifiers that differ only in case, in punctuation, or after the readable part.
    words = re.findall(r"[a-z\d]+", fold(identifier)[:_READABLE_LENGTH], re.A)
    return f"{folder}/{'-'.join([*words, digest(iri.encode())[:_HASHED_LENGTH]])}"
