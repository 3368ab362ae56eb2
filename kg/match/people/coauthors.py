"""A person's co-authors, as terms that are the same with full names and with initials."""

from functools import lru_cache

from kg.values.common_names import family_commonness, is_east_asian
from kg.values.names import family_of


def coauthors_of(name_key: str, authors: str) -> set[str]:
    """`authors` are the name keys of a work's authors, separated by bars."""
    return set(map(coauthor_term, authors.split("|"))) - {coauthor_term(name_key), ""}


@lru_cache(1 << 16)
def coauthor_term(name_key: str) -> str:
    """An initial and a family name, except where so many share those that the whole name is needed."""
    given, _, family = name_key.rpartition(" ")
    return f"{given.replace(' ', '') if is_east_asian(family) else given[:1]} {family}".strip()


@lru_cache(1 << 16)
def coauthor_rarity(term: str) -> float:
    """1 for a rare name, and down to a fifth for one like "Y. Wang"."""
    given, _, family = term.rpartition(" ")
    commonness = family_commonness(family)
    return 1 - commonness * (0.8 if len(given) <= 2 else 0.5 if len(given) <= 4 else 0.25)


@lru_cache(1 << 16)
def has_east_asian_name(term: str) -> bool:
    return is_east_asian(family_of(term))
