"""Turns what the user asks for into filters that OpenAlex accepts."""

import re
from collections.abc import Callable, Iterable, Sequence
from urllib.parse import quote

from kg.errors import InputError
from kg.query.display import printable
from kg.services.openalex.api import MOST_ALTERNATIVES
from kg.values import identifiers

# In a filter, "," "|" and "+" are operators, and other signs may be.
_PLAIN_DOI = re.compile(r"[\w./()-]+", re.ASCII)


def checked(texts: Iterable[str], normalize: Callable[[str], str], what: str) -> list[str]:
    """Each identifier once, in its usual form."""
    found = set()
    for text in [texts] if isinstance(texts, str) else texts:
        if not (identifier := normalize(text)):
            raise InputError(f"'{printable(text)}' is not {what}.")
        found.add(identifier)
    return sorted(found)


def works_filter(orcids: Iterable[str], rors: Iterable[str], own: str | None) -> str:
    """The works of any of these people, and of any of these organisations, that pass the user's own filter."""
    clauses = []
    if people := checked(orcids, identifiers.orcid, "an ORCID iD"):
        clauses.append("authorships.author.orcid:" + "|".join(people))
    if organizations := checked(rors, identifiers.ror, "a ROR id"):
        clauses.append("authorships.institutions.ror:" + "|".join(iri.rpartition("/")[2] for iri in organizations))
    if own is not None:
        clauses += [clause.strip() for clause in re.split(r',(?=(?:[^"]*"[^"]*")*[^"]*$)', own)]
    for clause in clauses:
        name, _, value = clause.partition(":")
        if not name or not value.strip(' |!+"') or not clause.isprintable():
            raise InputError(
                f"Each part of a filter must be name:value, not '{printable(clause)}'. An empty one selects every work."
            )
        if value.count("|") >= MOST_ALTERNATIVES:
            raise InputError(f"OpenAlex takes at most {MOST_ALTERNATIVES} values for {name}.")
    return ",".join(clauses)


def doi_batches(dois: Sequence[str], room: int) -> list[list[str]]:
    """Batches whose filter takes at most `room` bytes of an address. A DOI that no filter can hold is alone."""
    batches: list[list[str]] = []
    alone = []
    used = 0
    for doi in dois:
        size = len(quote(f"|{doi}"))
        if not _PLAIN_DOI.fullmatch(doi):
            alone.append([doi])
        elif batches and len(batches[-1]) < MOST_ALTERNATIVES and used + size <= room:
            batches[-1].append(doi)
            used += size
        else:
            batches.append([doi])
            used = size
    return batches + alone
