"""Reads the file that `kg link` writes, and keeps the links that still hold for the graph as it is now built."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import chain, groupby
from pathlib import Path
from typing import TypeGuard

from pyoxigraph import Literal, NamedNode, Quad, RdfFormat, parse

from kg.errors import InputError
from kg.model.namespaces import PREFIXES
from kg.query.display import expand
from kg.query.redirects import read_redirects, redirects_file
from kg.query.terms import Term
from kg.write.parsing import parse_file
from kg.write.side_files import LINKS, OWN_FOLDER, beside, short_name

LINKSET = "urn:bibkg:wikidata-links"
FORMAT_VERSION = "1"

Statements = Callable[[NamedNode | None, NamedNode, Term | None], list[Term]]
"""The objects of the statements with this subject, predicate and object, of which `None` matches any."""


def _nodes(names: str) -> list[NamedNode]:
    return [NamedNode(expand(name)) for name in names.split()]


_TYPE, _CONCEPT, _SPELLING, _VERSION = _nodes("rdf:type skos:Concept skos:altLabel owl:versionInfo")
_KEYWORDS = _nodes("prism:keyword kg:indexKeyword")
_SUBJECT_MATCHES = _nodes("skos:exactMatch skos:closeMatch")
_MATCHES = [*_nodes("owl:sameAs"), *_SUBJECT_MATCHES]


def links_file(graph: Path) -> Path:
    return beside(graph, LINKS)


def side_files(graph: Path) -> list[Path]:
    """Those of the files beside the graph that exist and hold statements."""
    return [path for path in (links_file(graph), redirects_file(graph)) if path.is_file()] + own_files(graph)


def own_files(graph: Path) -> list[Path]:
    found = sorted(short_name(graph, OWN_FOLDER).glob("[!.]*"))
    return [path for path in found if path.name.lower().endswith((".ttl", ".nt", ".ttl.gz", ".nt.gz"))]


def side_statements(graph: Path, built: Statements) -> Iterator[Quad]:
    """What is queried, exported and pushed along with the graph. `built` holds the graph's own statements."""
    own = (parse_file(path, rename_blank_nodes=True) for path in own_files(graph))
    return chain(valid_links(graph, built), read_redirects(redirects_file(graph)), *own)


def valid_links(graph: Path, built: Statements) -> Iterator[Quad]:
    """The links of the things that `built` holds, and what Wikidata says of its concepts and the classes above them."""
    if not links_file(graph).is_file():
        return
    # Only the items are held in memory: there are few of them, however many works there are.
    items: defaultdict[NamedNode, list[Quad]] = defaultdict(list)
    reached = []
    for subject, block in _blocks(links_file(graph)):
        if _is_item(subject):
            items[subject] += block
            keywords = [quad for quad in block if quad.predicate == _SPELLING and _has_keyword(built, quad)]
            yield from keywords
            if keywords or built(subject, _TYPE, _CONCEPT):
                reached.append(subject)
        # A thing's block repeats the statements that its match rested on.
        elif all(built(subject, quad.predicate, quad.object) for quad in block if quad.predicate not in _MATCHES):
            matches = [
                quad for quad in block if quad.predicate in _MATCHES and not _is_contradicted(built, subject, quad)
            ]
            yield from matches
            reached += [quad.object for quad in matches if quad.predicate in _SUBJECT_MATCHES and _is_item(quad.object)]
    while reached:
        facts = [quad for quad in items.pop(reached.pop(), []) if quad.predicate not in (_TYPE, _SPELLING)]
        yield from facts
        reached += [quad.object for quad in facts if _is_item(quad.object)]


def _blocks(path: Path) -> Iterator[tuple[NamedNode, list[Quad]]]:
    try:
        for subject, quads in groupby(parse(path=path, format=RdfFormat.TURTLE), lambda quad: quad.subject):
            if subject == NamedNode(LINKSET):
                if {quad.object for quad in quads if quad.predicate == _VERSION} - {Literal(FORMAT_VERSION)}:
                    raise InputError(
                        f"{path} is from a later version of bibkg. Upgrade, or delete it and run `kg link` again."
                    )
            elif isinstance(subject, NamedNode):
                yield subject, list(quads)
    except (SyntaxError, OSError) as error:
        raise InputError(f"Cannot read {path}: {error}. Delete it, and run `kg link` again.") from error


def _is_item(term: object) -> TypeGuard[NamedNode]:
    return isinstance(term, NamedNode) and term.value.startswith(PREFIXES["wd"])


def _has_keyword(built: Statements, spelling: Quad) -> bool:
    return any(built(None, predicate, spelling.object) for predicate in _KEYWORDS)


def _is_contradicted(built: Statements, subject: NamedNode, link: Quad) -> bool:
    """Where the input itself names another item, its word stands."""
    return any(_is_item(said) and said != link.object for said in built(subject, link.predicate, None))
