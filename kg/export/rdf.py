"""The whole graph in an RDF syntax, with the statements that lie beside it."""

import shutil
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, groupby
from operator import attrgetter
from pathlib import Path
from typing import Any, BinaryIO

import orjson
from pyoxigraph import BlankNode, Literal, NamedNode, Quad, RdfFormat, parse, serialize

from kg.errors import InputError
from kg.model.checksum import append_checksum
from kg.model.namespaces import PREFIXES
from kg.query.graph import LocalGraph
from kg.write.files import drafting
from kg.write.parsing import format_of, naming_faults, unpacked

RDF_FORMATS = {
    ".ttl": RdfFormat.TURTLE,
    ".nt": RdfFormat.N_TRIPLES,
    ".jsonld": RdfFormat.JSON_LD,
    ".rdf": RdfFormat.RDF_XML,
}
_TYPE = NamedNode(PREFIXES["rdf"] + "type")
_STRING = NamedNode(PREFIXES["xsd"] + "string")
_AS_JSON = {PREFIXES["xsd"] + "integer": int, PREFIXES["xsd"] + "boolean": bool}
_LONGEST_EXACT_NUMBER = 15  # in digits, for a reader that takes every number for a float


def write_rdf(graph: LocalGraph, path: Path, is_as_built: bool) -> None:
    syntax, beside = RDF_FORMATS[path.suffix.lower()], graph.links()
    with (
        drafting(path) as draft,
        draft.open("w+b") as file,
        naming_faults(graph.path, format_of(graph.path)),
        unpacked(graph.path) as source,
    ):
        # A build has checked its own IRIs, and checking them again would take a third of the time.
        own = parse(source, format_of(graph.path), lenient=True) if is_as_built else graph.triples()
        statements: Any = chain(own, beside)
        if syntax == RdfFormat.JSON_LD:
            _write_json_ld(statements, file)
        elif syntax == RdfFormat.RDF_XML:
            serialize(statements, file, syntax, prefixes=PREFIXES)
            append_checksum(file, "\n<!-- ", " -->\n")
        else:
            if is_as_built and syntax == format_of(graph.path):
                shutil.copyfileobj(source, file, 1 << 20)
                statements = beside
            serialize(statements, file, syntax, prefixes=PREFIXES)
            append_checksum(file, "\n# ", "\n")


def _write_json_ld(statements: Iterable[Quad], file: BinaryIO) -> None:
    """One node a line. Oxigraph's writer would give no short names and no "@type"."""
    file.write(b'{"@context":%s,\n"@graph":[' % orjson.dumps(PREFIXES))
    start = b"\n"
    for node in _nodes(statements):
        file.write(start + orjson.dumps(node))
        start = b",\n"
    # JSON has no comments. An empty node gets an index, which JSON-LD makes no statement of.
    append_checksum(file, f'{start.decode()}{{"@index":"', '"}]}\n')


def _nodes(statements: Iterable[Quad]) -> Iterator[dict[str, object]]:
    """A property with one value has it bare, and one with several has a list."""
    for subject, about in groupby(statements, attrgetter("subject")):
        values: dict[str, list[object]] = {}
        for _, predicate, term, _ in about:
            if predicate == _TYPE and isinstance(term, NamedNode):
                values.setdefault("@type", []).append(_short_name(term))
            else:
                values.setdefault(_short_name(predicate), []).append(_value(term))
        yield {"@id": _id(subject), **{name: each[0] if len(each) == 1 else each for name, each in values.items()}}


def _value(term: object) -> object:
    if not isinstance(term, Literal):
        return {"@id": _id(term)}
    text, datatype = term.value, term.datatype
    if datatype == _STRING:
        return text
    if term.language:
        return {"@value": text, "@language": term.language}
    if (native := _AS_JSON.get(datatype.value)) is bool and text in ("true", "false"):
        return text == "true"
    if native is int and len(text) <= _LONGEST_EXACT_NUMBER and text.isdecimal() and str(int(text)) == text:
        return int(text)
    return {"@value": text, "@type": _short_name(datatype)}


def _id(term: object) -> str:
    if isinstance(term, NamedNode):
        return term.value
    if isinstance(term, BlankNode):
        return str(term)
    raise InputError(f"JSON-LD cannot hold a statement about the statement {term}. Export to .ttl or .nt.")


@lru_cache(1 << 10)
def _short_name(term: NamedNode) -> str:
    for prefix, namespace in PREFIXES.items():
        if term.value.startswith(namespace) and (name := term.value.removeprefix(namespace)).isalnum():
            return f"{prefix}:{name}"
    return term.value
