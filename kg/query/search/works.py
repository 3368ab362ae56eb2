"""The saved query `search`, ranked by the index."""

import re
from dataclasses import replace

from kg.query.results import Engine
from kg.query.saved import Query
from kg.query.search.entries import IndexFor
from kg.query.search.identified import identified


def ranked(query: Query, text: str, run: Engine, index_for: IndexFor) -> tuple[Query, list[str]]:
    """The query with the works that fit in place of its own plain test of titles, and a note after a slip."""
    index = index_for(text)
    found = next(filter(None, identified(text.strip(), run)), [])
    works = list(dict.fromkeys([*found, *(hit.iri for hit in index.find(text, ["work"])[0])]))
    values = " ".join(f"(<{work}> {rank})" for rank, work in enumerate(works))
    # Some stores refuse an empty list of values.
    clause = f"VALUES (?work ?rank) {{ {values} }}" if works else "FILTER (1 = 0) BIND (0 AS ?rank)"
    suggestion = "" if works else index.did_you_mean(text, ["work"])
    changed = re.sub(r"(?:^.*\?_text\b.*\n)+", lambda _: f"{clause}\n", query.text, count=1, flags=re.M)
    return replace(query, text=changed), [f"Nothing matches. Did you mean '{suggestion}'?"] * bool(suggestion)
