"""The works of an answer as BibTeX or RIS. A list shows works that have no record too, so its download has them."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace
from pyoxigraph import NamedNode

from kg.errors import QueryError
from kg.export.things import Resource
from kg.export.things.properties import Properties
from kg.export.works import works_text
from kg.export.works.loading import Loader, kind_of
from kg.export.works.names import name_of
from kg.export.works.work import Work
from kg.model.records import VOLUME_KINDS, Kind
from kg.query.results import Engine, Result
from kg.review.changes.lasting_ids import lasting_ids
from kg.serve.limits import LimitedGraph
from kg.values import identifiers

_VOLUMES = ", ".join(f"fabio:{kind}" for kind in sorted(VOLUME_KINDS))
_WITHOUT_A_RECORD = f"?thing a ?class FILTER (?class IN ({_VOLUMES}))", "?citing cito:cites ?thing"


def citable_in(result: Result, run: Engine) -> list[list[str]]:
    """For each row, its publications. A row with none gives its books, proceedings and works that are only cited."""
    rows = [[term.value for term in row if isinstance(term, NamedNode)] for row in result.terms()]
    publications = _those_that(run, rows, ["?thing a kg:Publication"])
    others = _those_that(run, [row for row in rows if publications.isdisjoint(row)], _WITHOUT_A_RECORD)
    return [[iri for iri in row if iri in publications] or [iri for iri in row if iri in others] for row in rows]


def citation_file(graph: LimitedGraph, works: list[str], format: str) -> str:
    if not works:
        raise QueryError("The query's answer has no work of this graph. One of its columns must hold the works' IRIs.")
    return works_text(graph.run, works, format, lasting_ids(graph.path), _AnyWorkLoader)


def _those_that(run: Engine, rows: list[list[str]], patterns: Iterable[str]) -> set[str]:
    if not (iris := {iri for row in rows for iri in row}):
        return set()
    things = Properties(run, iris)
    return {iri for pattern in patterns for (iri,) in things.rows("DISTINCT ?thing", pattern) if iri in iris}


class _AnyWorkLoader(Loader):
    """Loads all that it is given, where an export passes over what is no publication."""

    def works(self, iris: Iterable[str]) -> Iterator[Work]:
        for thing in self.things.named(dict.fromkeys(iris)):
            work = self.work(thing, self.seats(thing))
            yield work if kind_of(thing) else _as_cited(work, thing)


def _as_cited(work: Work, thing: Resource) -> Work:
    """What its references say of it. One that names no title has its whole text in that place."""
    author, source, doi = thing.one("kg:citedAuthor"), thing.one("kg:citedSource"), identifiers.doi(thing.iri)
    is_article = bool(source and thing.one("kg:citedVolume"))
    return replace(
        work,
        kind=Kind.JOURNAL_ARTICLE if is_article else Kind.OTHER,
        title=thing.one("kg:citedTitle") or thing.one("rdfs:label"),
        authors=[name_of(author, "", "")] if author else [],
        # A reference is kept with its first author only.
        authors_incomplete=bool(author),
        date=thing.one("kg:citedYear"),
        venue=source,
        volume=thing.one("kg:citedVolume"),
        first_page=thing.one("kg:citedPage"),
        doi=doi,
        urls=[thing.iri] if identifiers.openalex(thing.iri) else [],
    )
