"""Records that share an identifier are one work, unless they plainly are not."""

from collections.abc import Callable, Iterator
from functools import partial

from kg.link.clusters import Cluster, Clusters
from kg.link.compare import shared_authors
from kg.link.rows import Key
from kg.link.titles import Match, Title, match_titles, parse_title
from kg.problems import quoted
from kg.records import PART_KINDS, VOLUME_KINDS, Kind
from kg.values.names import likeness
from kg.values.text import fold

Groups = dict[str, list[tuple[str, list[Key]]]]  # by type: each shared identifier, with the records that have it
Warn = Callable[[Key, str, str], None]

_OTHER_TYPES = ("openalex", "dblp", "pmid", "pmcid", "arxiv", "mag")
PUBLICATION_TYPES = ("doi", *_OTHER_TYPES)
# Whose word counts on each type of identifier, best last
_AUTHORITIES = {"doi": ("openalex", "crossref"), "pmid": ("medline",), "pmcid": ("medline",)}


def join_by_identifiers(groups: Groups, clusters: Clusters, warn: Warn) -> None:
    for doi, keys in _publications(groups, "doi"):
        clusters.join_agreeing(keys, could_be_one_work, f"same DOI {doi}")
        _settle("doi", doi, keys, clusters, warn)
    for name in _OTHER_TYPES:
        for value, keys in _publications(groups, name):
            keys.sort(key=lambda key: not clusters.of(key).doi)
            clusters.join_agreeing(keys, partial(_agree, clusters), f"same {name} id {value}")


def settle_disputes(groups: Groups, clusters: Clusters, warn: Warn) -> None:
    for name in _OTHER_TYPES:
        for value, keys in _publications(groups, name):
            _settle(name, value, keys, clusters, warn)


def could_be_one_work(one: Key, other: Key) -> bool:
    """False only when two records are plainly different, whatever identifier they share."""
    if one.aliases.strip() and one.aliases == other.aliases:
        return True
    same_page = one.first_page == other.first_page
    other_pages = bool(one.first_page and other.first_page and not same_page)
    kinds = {one.kind, other.kind}
    ours, theirs = fold(one.title), fold(other.title)
    if ours == theirs:
        # Every chapter of a book may be called "Introduction", but not on the same page.
        return not (kinds <= PART_KINDS and other_pages and not _same_first_author(one, other))
    if not ours or not theirs:
        return not (kinds & PART_KINDS and kinds & VOLUME_KINDS)
    from rapidfuzz import fuzz

    short, long = sorted((ours, theirs), key=len)
    titles = parse_title(one.title), parse_title(other.title)
    if kinds & PART_KINDS and (other_pages or kinds & VOLUME_KINDS):
        # Publishers number a conference paper's pages from 1, where dblp counts through the volume.
        is_renumbered = kinds == {Kind.CONFERENCE_PAPER} and "1" in (one.first_page, other.first_page)
        is_extended = is_renumbered and _same_first_author(one, other) and match_titles(*titles) >= Match.EXTENDED
        return is_extended or fuzz.ratio(ours, theirs) >= 97
    if _differ_in_number(*titles) and not (same_page and one.first_page):
        return False
    if fuzz.token_sort_ratio(short, long) >= 80:
        return True
    # A word or two may be part of any title.
    if f" {short} " in f" {long} " and (short.count(" ") > 1 or shared_authors(one, other) != 0):
        return True
    # A translated or retitled record still has its authors, and its page or most of its words.
    if not _same_first_author(one, other) or other_pages:
        return False
    is_translation = _is_latin(ours) != _is_latin(theirs)
    return bool(same_page and one.first_page) or is_translation or fuzz.token_set_ratio(short, long) >= 80


def _differ_in_number(one: Title, other: Title) -> bool:
    return bool(one.numbers - other.numbers and other.numbers - one.numbers)


def _is_latin(text: str) -> bool:
    """A Greek letter in an English title does not make it Greek."""
    letters = text.replace(" ", "")
    return 2 * sum(map(str.isascii, letters)) > len(letters)


def _same_first_author(one: Key, other: Key) -> bool:
    ours, theirs = one.authors.partition("|")[0], other.authors.partition("|")[0]
    return bool(ours and theirs and likeness(ours, theirs))


def _agree(clusters: Clusters, one: Key, other: Key) -> bool:
    dois = {clusters.of(one).doi, clusters.of(other).doi} - {""}
    return len(dois) < 2 and could_be_one_work(one, other)


def _publications(groups: Groups, name: str) -> Iterator[tuple[str, list[Key]]]:
    for value, keys in groups.get(name, ()):
        if len(publications := [key for key in keys if key.format]) > 1:
            yield value, sorted(publications, key=lambda key: not key.title)


def _settle(name: str, value: str, keys: list[Key], clusters: Clusters, warn: Warn) -> None:
    """An identifier on several works stays with the one that has the best claim, or with none."""
    if len(rivals := clusters.distinct(keys)) == 1:
        return
    authorities = _AUTHORITIES.get(name, ())
    claims: dict[Cluster, tuple[bool, int, str]] = {}
    for key in keys:
        claim = (
            key.kind in VOLUME_KINDS,
            authorities.index(key.format) + 1 if key.format in authorities else 0,
            key.modified if name in ("openalex", "dblp") else "",
        )
        claims[clusters.of(key)] = max(claim, claims.get(clusters.of(key), claim))
    second, best = sorted(claims.values())[-2:]
    for key in keys:
        cluster = clusters.of(key)
        if claims[cluster] == best > second:
            continue
        cluster.withheld.add(f"{name}:{value}")
        if name == "doi":
            cluster.doi = ""
        warn(
            key,
            "identifier-conflict",
            f"{name} {quoted(value)} is on {len(rivals)} different works, and was left out for this one",
        )
