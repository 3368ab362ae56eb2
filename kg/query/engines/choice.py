"""Which engine answers. That is sparq, unless a query asks another server or something does not fit in memory."""

import os
import re
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from pyoxigraph import Quad

from kg.errors import InputError, KgError, QueryError, QueryMemoryError, ServiceError
from kg.query.cache import Loading
from kg.query.display import printable
from kg.query.engines import sparq_engine
from kg.query.engines.engine import LoadedEngine
from kg.query.engines.process import ExhaustedError
from kg.query.results import Result
from kg.query.sparql.datatypes import Kinds
from kg.query.sparql.limits import TOO_DEEP, refusing_depth
from kg.query.sparql.tree import Query, has_service

Outcome = TypeVar("Outcome")

_LARGE_GRAPH = "The graph does not fit in the free memory, so Oxigraph answers, which is slower."
_LARGE_QUERY = "The query needs more memory than it may take, so Oxigraph answered it, which is slower."
_FEDERATED = "Oxigraph answered, because the query has a SERVICE clause."


class Engines:
    """Both engines, for one version of a graph's files."""

    def __init__(self, graph: Path, fingerprint: str, loading: Loading) -> None:
        self._graph, self.fingerprint, self._loading = graph, fingerprint, loading
        self._sparq = LoadedEngine(sparq_engine, graph, fingerprint, loading)
        self.owner = os.getpid()
        self._fits_sparq: bool | None = None

    def warm_up(self) -> None:
        """Have sparq open its store while the caller parses a query. Any failure shows again when it is asked."""

        def open_quietly() -> None:
            with suppress(ExhaustedError, KgError, OSError):
                self._sparq.open_existing()

        if self._fits_sparq is None:
            threading.Thread(target=open_quietly).start()

    def answer(self, query: Query, most_rows: int | None) -> Result:
        if most_rows is not None and query.form == "SELECT":
            query = query.but(limit=most_rows if query.limit is None else min(most_rows, query.limit))
        is_federated = has_service(query)
        try:
            with refusing_depth():
                result, note = self._ask(lambda engine: engine.answer(query, most_rows), is_federated)
        except (SyntaxError, ValueError) as error:
            # The engine saw the repaired query, so the place that it names means nothing to the user.
            reason = re.sub(r"error at \d+:\d+: ", "", str(error))
            message = TOO_DEEP if "deeply nested" in reason else f"The query cannot be answered: {reason}"
            raise QueryError(printable(message[:300])) from error
        result.notes = [note] if note else []
        return result

    def kinds_of(self, property: str) -> Kinds:
        return self._ask(lambda engine: engine.kinds_of(property))[0]

    def links(self) -> list[Quad]:
        return self._ask(LoadedEngine.links)[0]

    def _ask(self, question: Callable[[LoadedEngine], Outcome], is_federated: bool = False) -> tuple[Outcome, str]:
        """The outcome, and why it is Oxigraph's if it is."""
        if is_federated:
            note = _FEDERATED
        elif not self._open_sparq():
            note = _LARGE_GRAPH
        else:
            with suppress(ExhaustedError):
                return question(self._sparq), ""
            note = _LARGE_QUERY
        try:
            return self._ask_oxigraph(question, is_federated), note
        except ExhaustedError:
            raise QueryMemoryError(
                "The query was stopped: it needs too much memory. Check that its patterns share their variables."
            ) from None

    def _ask_oxigraph(self, question: Callable[[LoadedEngine], Outcome], is_federated: bool) -> Outcome:
        try:
            self._oxigraph.open()
        except ExhaustedError:
            raise QueryMemoryError(f"There is too little memory to load {self._graph}.") from None
        try:
            return question(self._oxigraph)
        except (OSError, RuntimeError, SyntaxError) as error:
            if is_federated:
                from kg.values.secrets import masked

                raise ServiceError(f"A SERVICE clause failed: {printable(masked(str(error))[:300])}") from error
            if not isinstance(error, OSError) and "corrupt" not in str(error).lower():
                raise ValueError(error) from error
        # Damage inside a file shows only when a query reads that part of it.
        try:
            self._oxigraph.open(damaged=True)
            return question(self._oxigraph)
        except (OSError, RuntimeError) as error:
            raise InputError(f"Cannot query {self._graph}: {error}") from error

    def _open_sparq(self) -> bool:
        if self._fits_sparq is None:
            try:
                if fits := self._sparq.open_existing() or self._sparq.graph_fits_in_memory():
                    self._sparq.open()
                self._fits_sparq = fits
            except ExhaustedError:
                self._fits_sparq = False
        return self._fits_sparq

    @cached_property
    def _oxigraph(self) -> LoadedEngine:
        from kg.query.engines import oxigraph_engine

        return LoadedEngine(oxigraph_engine, self._graph, self.fingerprint, self._loading)
