"""Puts the works that the index finds into a query that asks for them, as the saved query `search` does."""

import re
from collections.abc import Mapping
from dataclasses import replace

from kg.query.messages import Message, suggesting
from kg.query.results import Engine
from kg.query.saved import Query
from kg.query.search.entries import IndexFor
from kg.query.search.fitting import Fit
from kg.query.search.identified import identified

_BY_INDEX = re.compile(r"(?:^.*#\+ by index *\r?\n)+", re.M)
_PARAMETER = "text"


def with_works_found(
    query: Query, typed: Mapping[str, str], run: Engine, index_for: IndexFor
) -> tuple[Query, list[str]]:
    """The query with each `?work` that fits, and its `?rank`, in place of the lines marked `#+ by index`. And notes."""
    if _PARAMETER not in typed or not _BY_INDEX.search(query.text):
        return query, []
    index = index_for(text := typed[_PARAMETER])
    named = next(filter(None, identified(text.strip(), run)), [])
    hits = index.find(text, ["work"], as_spelt=bool(named))
    works = list(dict.fromkeys([*named, *(hit.iri for hit in hits)]))
    values = " ".join(f"(<{work}> {rank})" for rank, work in enumerate(works))
    # Some stores refuse an empty list of values.
    clause = f"VALUES (?work ?rank) {{ {values} }}" if works else "FILTER (1 = 0) BIND (0 AS ?rank)"
    notes: list[str] = []
    if not works and (suggestion := index.did_you_mean(text, ["work"])):
        notes.append(Message("Nothing matches.", *suggesting(_PARAMETER, suggestion)))
    if hits and hits[0].fit is Fit.LOOSE:
        notes.append("No title has all these words, so they were also looked for among the authors and the year.")
    return replace(query, text=_BY_INDEX.sub(lambda _: f"  {clause}\n", query.text, count=1)), notes
