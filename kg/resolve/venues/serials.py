"""Journals, series of books and repositories as the records name them, and the clusters that they form."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum
from typing import Self

from kg.match.summary import SEPARATOR
from kg.match.venues.abbreviations import name_words
from kg.match.venues.titles import main_title
from kg.model.records import VOLUME_KINDS, Kind
from kg.registries.journals import Journal
from kg.resolve.spill.tables import Tables
from kg.resolve.union_find import Cluster, UnionFind

# OpenAlex knows a conference as one source over all its years, and so may a record that gives an ISSN and no year.
IS_A_SERIAL = f"""(is_venue(format) AND (kind NOT IN {tuple(sorted(map(str, VOLUME_KINDS)))}
    OR regexp_matches(identifiers, '(^|{SEPARATOR})(issn|openalex):')))"""
_MAX_TITLE = 300  # letters; what is longer is no journal's name, and is compared only for being the same


class Hesitation(Enum):
    """Why two serials were not joined: how close the call was, of 100, and the reason in words."""

    OTHER_ISSN = 80, "same title, but another ISSN"
    AMBIGUOUS = 70, "the name fits this journal, but others too"
    OTHER_TITLE = 50, "same ISSN, but an unrelated title"


@dataclass(eq=False)
class Serial:
    """One way to name a serial: a title with its identifiers."""

    title: str
    kind: str
    issns: set[str]  # those that are believed
    own_ids: list[str]  # at OpenAlex or dblp, or in the graph that was exported
    export: str
    earlier_iri: str
    mentions: int
    ids: list[str]  # of the venues in `summaries`
    words: tuple[str, ...]  # of its main title
    doubted_issns: set[str] = field(default_factory=set)
    evidence: str = ""
    is_listed: bool = False  # The list of journals has its name or its ISSN.

    @property
    def is_from_openalex(self) -> bool:
        return any(each.startswith("openalex:") for each in self.own_ids)

    @property
    def may_be_listed(self) -> bool:
        """A web site or a series of books can have the one word for its name that some journal has."""
        return self.kind == Kind.JOURNAL or (self.kind == Kind.BOOK_SERIES and len(self.words) > 1)


class SerialCluster(Cluster[Serial]):
    def __init__(self, serial: Serial) -> None:
        super().__init__(serial)
        self.issns = set(serial.issns)
        self.is_in_openalex = serial.is_from_openalex
        self.listings = {serial.export: serial.earlier_iri} if serial.export else {}
        self.journals: set[int] = set()  # its numbers in the list of journals
        self.listed_name = ""

    def absorb(self, other: Self) -> None:
        super().absorb(other)
        self.issns |= other.issns
        self.is_in_openalex |= other.is_in_openalex
        self.listings |= other.listings
        self.journals |= other.journals
        self.listed_name = self.listed_name or other.listed_name

    @property
    def is_identified(self) -> bool:
        return bool(self.issns) or self.is_in_openalex


class SerialClusters(UnionFind[Serial, SerialCluster]):
    def __init__(self) -> None:
        super().__init__(SerialCluster)
        self.found: dict[int, Serial] = {}  # a serial for each journal of the list that the input is known to hold
        self.close_calls: list[tuple[Serial, Serial, Hesitation]] = []

    def join(self, known: Serial, other: Serial, evidence: str) -> bool:
        """The evidence says why `other` is the serial that `known` names."""
        ours, theirs = self.of(known).listings, self.of(other).listings
        # One export lists the two as different things. That graph had more to go by, and the verdicts.
        if any(ours.get(export, iri) != iri for export, iri in theirs.items()) or not self.union(known, other):
            return False
        other.evidence = other.evidence or evidence
        return True

    def identify(self, serial: Serial, journal: Journal, evidence: str) -> None:
        """Takes a serial for a journal of the list."""
        known = self.found.setdefault(journal.number, serial)
        if not self.are_two_in_openalex(known, serial):
            self.join(known, serial, evidence)
        serial.evidence = serial.evidence or ("" if serial.is_from_openalex else evidence)
        serial.is_listed = True
        cluster = self.of(serial)
        cluster.journals.add(journal.number)
        cluster.listed_name = cluster.listed_name or journal.name

    def are_two_in_openalex(self, one: Serial, other: Serial) -> bool:
        """What OpenAlex keeps as two sources is not joined by a name, or by the list."""
        return self.of(one) is not self.of(other) and self.of(one).is_in_openalex and self.of(other).is_in_openalex

    def doubt(self, serial: Serial, rival: Serial, hesitation: Hesitation) -> None:
        self.close_calls.append((serial, rival, hesitation))

    def leaders(self, serials: Iterable[Serial]) -> list[Serial]:
        """The first of these serials in each of their clusters."""
        first: dict[SerialCluster, Serial] = {}
        for serial in serials:
            first.setdefault(self.of(serial), serial)
        return list(first.values())


def load_serials(tables: Tables) -> list[Serial]:
    """The most mentioned come first."""
    rows = tables.rows(f"""
        SELECT title, kind, list_sort(string_split(identifiers, '{SEPARATOR}')) AS sorted, export, earlier_iri,
            sum(mentions)::BIGINT AS total, list(id ORDER BY id)
        FROM summaries JOIN venue_mentions USING (id) WHERE {IS_A_SERIAL}
        GROUP BY ALL ORDER BY total DESC, title, kind, sorted, export, earlier_iri
    """)
    return [
        Serial(
            title,
            kind,
            {each.removeprefix("issn:") for each in identifiers if each.startswith("issn:")},
            [each for each in identifiers if each.startswith(("earlier:", "openalex:", "dblp:"))],
            export,
            earlier_iri,
            mentions,
            ids,
            name_words(main_title(title) if len(title) <= _MAX_TITLE else title) or ((title,) if title else ()),
        )
        for title, kind, identifiers, export, earlier_iri, mentions, ids in rows
    ]
