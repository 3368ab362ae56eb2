"""How far each database is trusted. A database that is not listed here ranks by the format of its record."""

from functools import lru_cache
from typing import NamedTuple


class Database(NamedTuple):
    """A record comes straight from the database if it is credited to it, and is in one of these formats."""

    name: str
    own_formats: tuple[str, ...] = ()  # In these, a record's key is its lasting id at the database.
    # A record in one of the next two kinds of format has the database's authority, but ranks only by its format.
    brief_formats: tuple[str, ...] = ()  # These are its own too, but they leave much out.
    standard_formats: tuple[str, ...] = ()  # People also edit these by hand.
    authority_on: tuple[str, ...] = ()  # Of different works that claim such an identifier, this one's keeps it.


# The best is last. Their records in their own formats rank above any other record.
DATABASES = (
    Database("Web of Science", ("web-of-science",)),
    Database("Scopus", ("scopus-csv",)),
    Database("MEDLINE (Ovid)", standard_formats=("ris",), authority_on=("pmid", "pmcid")),
    Database("PubMed", ("medline", "pubmed-xml"), brief_formats=("pubmed-csv",), authority_on=("pmid", "pmcid")),
    Database("OpenAlex", ("openalex",), brief_formats=("openalex-csv",), authority_on=("doi",)),
    Database("Crossref", ("crossref",), authority_on=("doi",)),
)
# The other records, again with the best last. A format that is not listed ranks below these.
_OTHER_FORMATS = (
    *("lens-csv", "pubmed-csv", "zotero-csv", "bibkg-csv", "ieee-csv", "openalex-csv"),
    *("endnote-xml", "ris", "bibtex", "csl"),
    *("web-of-science", "scopus-csv", "medline"),  # as other programs imitate them
)
_RANK_OF_VENUE, _RANK_OF_UNLISTED, _RANK_OF_LISTED = 0, 1, 2  # The listed formats count up from the last.

FORMATS_WITH_LASTING_KEYS = tuple(name for each in DATABASES for name in each.own_formats + each.brief_formats)
FORMATS_OF_DOI_REGISTRIES = tuple(name for each in DATABASES if "doi" in each.authority_on for name in each.own_formats)


@lru_cache(1 << 8)
def rank(database: str, format_name: str) -> int:
    """The higher wins a field. A venue that a record only names has no format, and ranks lowest."""
    for position, each in enumerate(DATABASES):
        if each.name == database and format_name in each.own_formats:
            return _RANK_OF_LISTED + len(_OTHER_FORMATS) + position
    if format_name in _OTHER_FORMATS:
        return _RANK_OF_LISTED + _OTHER_FORMATS.index(format_name)
    return _RANK_OF_UNLISTED if format_name else _RANK_OF_VENUE


def authority(database: str, format_name: str, id_type: str) -> int:
    """How strong a record's claim to an identifier of this type is. It is 0 for one with no special claim."""
    for position, each in enumerate(DATABASES, 1):
        if each.name == database and format_name in each.own_formats + each.standard_formats + each.brief_formats:
            return position if id_type in each.authority_on else 0
    return 0
