"""What a site holds: the things that have a page, the earlier IRIs that lead to them, and the graph's description."""

from collections.abc import Container, Iterator
from pathlib import Path
from typing import NamedTuple

from kg.model.records import Kind
from kg.query.redirects import read_redirects, redirects_file
from kg.query.results import Engine
from kg.query.terms import text_of
from kg.serve.panels import Iri, rows_of
from kg.serve.site.published import is_public_iri

# Each kind is the name of its template. A thing is of the first kind that it fits.
_KINDS = {
    "work": "?thing a kg:Publication",
    "person": "?thing a foaf:Person",
    "organisation": "?thing a foaf:Organization",
    "venue": f"VALUES ?class {{ {' '.join(f'fabio:{kind}' for kind in Kind)} }} ?thing a ?class",
}
_DESCRIPTION = """SELECT ?dataset ?title ?licence ?publisher ?name {
    ?dataset a void:Dataset ; dcterms:conformsTo <https://w3id.org/bibkg/ontology>
    OPTIONAL { ?dataset dcterms:title ?title }
    OPTIONAL { ?dataset dcterms:license ?licence }
    OPTIONAL { ?dataset dcterms:publisher|dc:publisher ?publisher OPTIONAL { ?publisher skos:prefLabel ?name } }
} ORDER BY ?dataset LIMIT 1"""


class About(NamedTuple):
    """What the build was told with --base, --title, --license and --publisher. Each may be empty."""

    base: str
    title: str
    licence: str
    publisher: str


def about_graph(run: Engine) -> About:
    row = next(rows_of(run(_DESCRIPTION)), {})
    dataset, title, licence, publisher, name = (
        str(row.get(column) or "") for column in ("dataset", "title", "licence", "publisher", "name")
    )
    return About(dataset.removesuffix("dataset"), title, licence, name or publisher)


def things_with_pages(run: Engine) -> dict[str, str]:
    """Each IRI with its kind, in the order of the kinds and then of the IRIs."""
    kinds: dict[str, str] = {}
    for kind, pattern in _KINDS.items():
        for iri in sorted(things_in(run, pattern)):
            kinds.setdefault(iri, kind)
    return kinds


def things_in(run: Engine, pattern: str) -> Iterator[str]:
    """The values of `?thing` that a site can name."""
    found = (row["thing"] for row in rows_of(run(f"SELECT ?thing {{ {pattern} }}")))
    return (str(iri) for iri in found if isinstance(iri, Iri) and is_public_iri(iri))


def moved_things(graph: Path, with_pages: Container[str]) -> dict[str, str]:
    """Each IRI of an earlier build whose thing has a page now, with its present IRI."""
    pairs = ((text_of(each.subject), text_of(each.object)) for each in read_redirects(redirects_file(graph)))
    return {old: new for old, new in pairs if new in with_pages and old not in with_pages}
