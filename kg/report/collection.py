"""The works that pass the filters: their saved queries, and what a caption must say about their data."""

import shlex
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import asdict
from functools import cached_property
from typing import Any, TypeVar

from kg.errors import InputError
from kg.query.display import shorten
from kg.query.earlier_models import notes_on_earlier_model
from kg.query.filter_pattern import filter_pattern, record_from
from kg.query.filters import Filters
from kg.query.graph import LocalGraph
from kg.query.saved import saved_query
from kg.report.fields import FIELDS
from kg.report.keyword_names import authors_spellings
from kg.report.parts import Absent
from kg.wording import counted, listed, percent

Row = dict[str, Any]
Item = TypeVar("Item")

_ALL_ROWS = 1_000_000_000
# It is no chance if so many lists of references have one length, and they outnumber those of so many next lengths.
_LEAST_EQUAL_LISTS, _NEXT_LENGTHS = 10, 5
_PUBMED_HAS_ALL_ADDRESSES = 2014  # from this year on


class Collection:
    def __init__(self, graph: LocalGraph, filters: Filters, top: int) -> None:
        """`top` is the length of a ranking."""
        self.graph, self.filters, self.top = graph, filters, top
        self._parameters = {
            "minYear": filters.min_year,
            "maxYear": filters.max_year,
            "type": filters.type,
            "source": filters.source,
        }
        self._answers: dict[str, list[Row]] = {}
        self._totals: dict[str, int] = {}
        # This refuses a type or a source that no work has, and lists those that there are.
        self._filter_terms = filters.terms(graph.run)
        self._works_with = {row["field"]: row["works"] for row in self.rows("completeness")}
        self.size: int = self.having("any")
        if not self.size:
            raise InputError("No work passes the filters." if filters else "The graph has no works.")

    def rows(self, query: str, limit: int = _ALL_ROWS) -> list[Row]:
        """A saved query's answer. It is asked only once, so each caller must give it the same limit."""
        if query not in self._answers:
            saved = saved_query(query)
            limits = {"limit": limit} if "limit" in saved.parameters else {}
            result = self.graph.query(saved, **self._parameters, **limits)
            self._answers[query], self._totals[query] = list(result), result.total or len(result)
        return self._answers[query]

    def total(self, query: str) -> int:
        """How many rows a query that has been asked would give without its limit."""
        return self._totals[query]

    def commands(self, *queries: str) -> list[str]:
        settings = [f"{name}={value}" for name, value in self._parameters.items() if value is not None]
        return [shlex.join(["kg", "query", query, *settings]) for query in queries]

    def filter_options(self) -> list[str]:
        given = {name: value for name, value in asdict(self.filters).items() if value is not None}
        return [word for name, value in given.items() for word in (f"--{name.replace('_', '-')}", str(value))]

    def outdated(self) -> list[str]:
        """What the queries that were asked get wrong on a graph that an earlier version made."""
        notes = (note for name in self._answers for note in notes_on_earlier_model(saved_query(name), self.graph.run))
        return list(dict.fromkeys(notes))

    def having(self, field: str) -> int:
        return int(self._works_with.get(field, 0))

    def is_sparse(self, field: str) -> bool:
        return is_few(self.having(field), self.size)

    def basis(self, field: str) -> str:
        known = self.having(field)
        if known == self.size:
            return f"Based on {'all ' * (known > 1)}{counted(known, 'work')}."
        return (
            f"Based on the {known:,} of {self.size:,} works ({percent(known, self.size)}) with {FIELDS[field].phrase}."
        )

    def cautions(self, *fields: str) -> list[str]:
        found = [
            f"Fewer than half of the works have {FIELDS[field].phrase}, so this may not be true of the collection."
            for field in fields
            if self.is_sparse(field)
        ]
        if "citation count" in fields and len(self.counting) > 1:
            found.append(
                f"Each work has its highest citation count from {listed(self.counting)}, which count differently."
                " The filter by source gives the works and counts of one database."
            )
        if "references" in fields and self._cut_lists:
            found.append(self._cut_lists)
        if {"country", "institution"}.intersection(fields) and self._has_early_works_from_pubmed:
            found.append(
                f"Before {_PUBMED_HAS_ALL_ADDRESSES}, PubMed gives only the first author's address. Its works of those"
                " years seem to come from one place, so counts of collaboration are too low."
            )
        if "authors' keywords" in fields and "OpenAlex" in self.databases:
            found.append("OpenAlex assigns its keywords by program. They count here as the authors' own.")
        if "authors' keywords" in fields and self._has_keywords_from_ris:
            found.append(
                "A database's RIS file may mix its own keywords with the authors'. Its tables keep them apart."
            )
        return found

    def absent(self, title: str, field: str) -> Absent:
        known, about = self.having(field), FIELDS[field]
        share = f"Only {known:,} of {self.size:,} works have" if known else "No work has"
        return Absent(title, f"{share} {about.phrase}. {about.remedy}")

    def leading(
        self, ranking: Sequence[Item], count: Callable[[Item], int], things: str, unit: str, total: int = 0
    ) -> tuple[Sequence[Item], str]:
        """The start of a ranking, and what a caption says about the cut. `total` is its length if it is not whole."""
        shown, rest = ranking[: self.top], ranking[self.top :]
        if not rest:
            return shown, ""
        last = count(shown[-1])
        tied = sum(count(item) == last for item in rest)
        total = max(total, len(ranking))
        at_least = "at least " * (tied == len(rest) and total > len(ranking))
        tie = f" The cut falls in a tie, and leaves out {at_least}{tied:,} more with {counted(last, unit)}."
        return shown, f"These are the first {len(shown):,} of {total:,} {things}.{tie * bool(tied)}"

    def name_of(self, iri: str, label: str | None) -> str:
        """What a keyword, a concept or any other thing with this label is called in the report."""
        return self._authors_spellings.get(iri) or label or shorten(iri)

    @cached_property
    def _authors_spellings(self) -> dict[str, str]:
        return authors_spellings(self.graph.run)

    @cached_property
    def databases(self) -> dict[str, Row]:
        return {row["database"]: row for row in self.rows("databases")}

    @cached_property
    def counting(self) -> list[str]:
        """The databases whose citation counts are shown. With a filter by source, only its records give counts."""
        names = [name for name, row in self.databases.items() if row["counted"]]
        if source := self._filter_terms.get("source"):
            counts = f"{record_from('?work', source)} ?record dc:source ?name ; kg:citationCount []"
            chosen = {row["name"] for row in self.graph.run(f"SELECT DISTINCT ?name {{ {counts} }}")}
            return [name for name in names if name in chosen]
        return names

    @cached_property
    def _has_early_works_from_pubmed(self) -> bool:
        passing = filter_pattern("?work", self._filter_terms)
        early = f'?work prov:wasDerivedFrom/dc:source "PubMed" ; kg:year ?in FILTER (?in < {_PUBMED_HAS_ALL_ADDRESSES})'
        return "PubMed" in self.databases and bool(self.graph.run(f"ASK {{ {early} {passing} }}"))

    @cached_property
    def _has_keywords_from_ris(self) -> bool:
        passing = filter_pattern("?work", self._filter_terms)
        from_ris = '?work prov:wasDerivedFrom [ kg:format "ris" ; dc:source [] ] ; prism:keyword []'
        return bool(self.graph.run(f"ASK {{ {from_ris} {passing} }}"))

    @cached_property
    def _cut_lists(self) -> str:
        """Some of Scopus's exports hold only the first ten references of each work."""
        lists = Counter({row["references"]: row["works"] for row in self.rows("reference-counts")})
        if not (length := cut_length(lists)):
            return ""
        return (
            f"{lists[length]:,} works list exactly {counted(length, 'reference')},"
            " so the export seems to have cut their lists short. Counts of references are then too low and skewed."
        )

    @cached_property
    def works_by_year(self) -> dict[int, int]:
        return {row["year"]: row["works"] for row in self.rows("works-per-year")}

    @cached_property
    def open_year(self) -> int | None:
        """The last year may be incomplete, unless only a filter ends the series there.

        An export does not say when it was made, and the clock would make one graph give different reports.
        """
        later = self.graph.query("works-per-year", **self._parameters | {"maxYear": None})
        last = max(self.works_by_year, default=None)
        return last if len(later) == len(self.works_by_year) else None


def cut_length(lists: Counter[int]) -> int | None:
    """The length at which lists pile up, given how many have each length. It shows beside whole lists too."""
    for length, count in lists.most_common():
        longer = sum(lists[length + more] for more in range(1, _NEXT_LENGTHS + 1))
        if count >= _LEAST_EQUAL_LISTS and count > longer:
            return length
    return None


def is_few(part: int, whole: int) -> bool:
    """Below this share, a figure gets a caution or is not shown."""
    return 2 * part < whole
