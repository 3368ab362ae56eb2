"""OpenAlex's authorships. Its profiles are clustered by a machine, so each is held against the printed name."""

import re
from collections.abc import Iterable

from kg.model.problems import Log, quoted
from kg.model.records import Contributor
from kg.read.databases.openalex.schema import Author, Authorship
from kg.read.databases.openalex.things import institutions
from kg.read.fields import checked
from kg.values import identifiers
from kg.values.likeness import names_fit
from kg.values.text import plain

_AUTHOR_IRI = f"{identifiers.OPENALEX_BASE}A"
# The profiles that stand for "no author" and "deleted author"
PLACEHOLDERS = frozenset(_AUTHOR_IRI + number for number in ("9999999999", "5317838346", "4317838346"))
_USUAL_AUTHOR_IRI = re.compile(f"{re.escape(_AUTHOR_IRI)}[0-9]+").fullmatch
_NOBODY = Author()


def authors(authorships: Iterable[Authorship], log: Log) -> tuple[Contributor, ...]:
    """arXiv sets a collaboration apart from its members with a colon, which OpenAlex takes for an author."""
    return tuple([_author(each, log) for each in authorships if each.raw_author_name != ":"])


def _author(authorship: Authorship, log: Log) -> Contributor:
    profile = authorship.author or _NOBODY
    iri = profile.id or ""
    if not _USUAL_AUTHOR_IRI(iri):
        iri = checked.identifier(identifiers.openalex, "OpenAlex id", iri, log)
        iri = iri if "/A" in iri else ""
    orcid = (identifiers.orcid(profile.orcid) or checked.orcid(profile.orcid, log)) if profile.orcid else ""
    if iri in PLACEHOLDERS:
        iri = orcid = ""
    name = plain(profile.display_name)
    profile_name = name if iri or orcid else ""
    if authorship.raw_author_name != profile.display_name:
        name = plain(authorship.raw_author_name) or name
    if name is not profile_name and profile_name and not names_fit(name, profile_name):
        log.warn(
            "author-misfit",
            f"{quoted(name)} does not fit the attached profile, {quoted(profile_name)}, which was left out",
        )
        iri = orcid = profile_name = ""
    if authorship.raw_orcid and (stated := checked.orcid(authorship.raw_orcid, log)):
        if orcid and orcid != stated:
            # The paper knows best, and the profile is somebody else's.
            iri = profile_name = ""
        orcid = stated

    affiliations = authorship.raw_affiliation_strings
    if affiliations is None and authorship.raw_affiliation_string:
        affiliations = [authorship.raw_affiliation_string]
    return Contributor(
        name,
        "",
        "",
        orcid,
        iri,
        profile_name,
        institutions(bytes(authorship.institutions), log),
        tuple(map(plain, affiliations)) if affiliations else (),
        bool(authorship.is_corresponding),
        profile.type == "organization",
    )
