"""What of a graph a site may show. The pages, the Turtle files and the dump all follow these rules.

A build has cleaned the records already. But abstracts keep their e-mail addresses, earlier versions cleaned less,
and nothing has looked at the user's own statements.
"""

from dataclasses import dataclass
from functools import lru_cache

from kg.model.namespaces import PREFIXES
from kg.query.results import Engine
from kg.query.terms import text_of
from kg.values.private import Emails, public_text

ABSTRACT, NOTE = PREFIXES["dcterms"] + "abstract", PREFIXES["dcterms"] + "description"

# An abstract belongs to its publisher or its authors, unless the work has a licence that lets anyone copy it.
_OPEN_LICENCE = "^https?://((www[.])?creativecommons[.]org/|openalex[.]org/licenses/(cc|public-domain))"
_WITH_CLOSED_ABSTRACTS = f"""SELECT ?thing {{ ?thing dcterms:abstract []
    MINUS {{ ?thing dcterms:license ?licence FILTER REGEX(STR(?licence), "{_OPEN_LICENCE}") }} }}"""
# A full build keeps the notes of records, where people write what is meant for themselves.
_WITH_NOTES = "SELECT ?thing { ?thing dcterms:description [] ; prov:wasDerivedFrom [] }"
_TITLES_LIKE_EMAILS = 'SELECT ?title { [] dcterms:title|fabio:hasSubtitle ?title FILTER REGEX(STR(?title), "@|mail") }'

# A relative IRI in a file of the user's own has become that file's local path.
_PRIVATE_SCHEMES = "file:", "mailto:"


@dataclass(frozen=True)
class Privacy:
    """What the rules mean for one graph."""

    withheld: dict[str, frozenset[str]]
    """For a property, the things whose values of it stay out."""
    titles_like_emails: frozenset[str]
    """A title such as "Learning@Scale.de" is published already, and would be wrong without that word."""

    def properties_withheld(self, thing: str) -> list[str]:
        return [property for property, things in self.withheld.items() if thing in things]

    def published_text(self, text: str) -> str:
        """It is empty if the whole text is private."""
        return _cleaned(text, text in self.titles_like_emails)


def privacy_of(run: Engine, all_abstracts: bool) -> Privacy:
    def found(query: str) -> frozenset[str]:
        return frozenset(text_of(term) for [term] in run(query).terms() if term)

    closed = frozenset[str]() if all_abstracts else found(_WITH_CLOSED_ABSTRACTS)
    return Privacy({ABSTRACT: closed, NOTE: found(_WITH_NOTES)}, found(_TITLES_LIKE_EMAILS))


def is_public_iri(iri: str) -> bool:
    return not iri[:7].lower().startswith(_PRIVATE_SCHEMES)


@lru_cache(1 << 15)
def _cleaned(text: str, is_title: bool) -> str:
    return public_text(text, Emails.NONE if is_title else Emails.CERTAIN).text
