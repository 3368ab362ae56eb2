"""What of a graph a site may show. The pages, the Turtle files and the dump all follow these rules.

A build has cleaned the records already. But abstracts keep their e-mail addresses, earlier versions cleaned less,
and nothing has looked at the user's own statements.
"""

from functools import lru_cache

from kg.values.private import Emails, public_text

# An abstract belongs to its publisher or its authors, unless the work has a licence that lets anyone copy it.
_OPEN_LICENCE = "^https?://((www[.])?creativecommons[.]org/|openalex[.]org/licenses/(cc|public-domain))"
CLOSED_ABSTRACTS = f"""?thing dcterms:abstract []
    MINUS {{ ?thing dcterms:license ?licence FILTER REGEX(STR(?licence), "{_OPEN_LICENCE}") }}"""

# A relative IRI in a file of the user's own has become that file's local path.
_PRIVATE_SCHEMES = "file:", "mailto:"


def is_public_iri(iri: str) -> bool:
    return not iri[:7].lower().startswith(_PRIVATE_SCHEMES)


@lru_cache(1 << 15)
def published_text(text: str) -> str:
    """It is empty if the whole text is private."""
    return public_text(text, Emails.CERTAIN).text
