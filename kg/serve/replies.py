"""What a worker sends back, and in which format."""

import codecs
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from urllib.parse import quote

from pyoxigraph import RdfFormat, parse, serialize

from kg.errors import QueryError
from kg.query.results import Result, Triples
from kg.values.text import fold

ROW_FORMATS = {
    "application/sparql-results+json": "json",
    "application/sparql-results+xml": "xml",
    "text/csv": "csv",
    "text/tab-separated-values": "tsv",
    "application/json": "json",
    "application/xml": "xml",
}
GRAPH_FORMATS = {
    "text/turtle": "turtle",
    "application/n-triples": "ntriples",
    "application/rdf+xml": "rdfxml",
    "application/ld+json": "jsonld",
}
WORK_FORMATS = {"bib": "application/x-bibtex", "ris": "application/x-research-info-systems"}
_CONVERTED = {"rdfxml": RdfFormat.RDF_XML, "jsonld": RdfFormat.JSON_LD}


@dataclass
class Reply:
    body: bytes
    media_type: str = "text/html"
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)


def plain(message: str, status: int) -> Reply:
    return Reply(f"{message}\n".encode(errors="replace"), "text/plain", status)


def negotiate(accept: str, offers: Iterable[str]) -> str | None:
    """The offer that the Accept header likes best. Of equals, one that it names wins, and then the first."""
    weights = {}
    for item in (accept.lower().strip() or "*/*").split(","):
        weight = re.search(r";\s*q=(\d*\.?\d+)", item)
        weights[item.partition(";")[0].strip()] = float(weight[1]) if weight else 1.0

    def liking(offer: str) -> tuple[float, bool]:
        ranges = (offer, offer.partition("/")[0] + "/*", "*/*")
        return next((weights[each] for each in ranges if each in weights), 0), offer in weights

    best = max(offers, key=liking)
    return best if liking(best)[0] else None


def negotiated(result: Result, accept: str, cut: bool) -> Reply:
    formats = GRAPH_FORMATS if isinstance(result, Triples) else ROW_FORMATS
    if not (media_type := negotiate(accept, formats)):
        return plain(f"This answer can be sent as {', '.join(formats)}.", 406)
    return Reply(_written(result, formats[media_type]), media_type, headers=_cut_header(result, cut))


def download(result: Result, name: str, format: str, cut: bool) -> Reply:
    """TSV is not on offer: it has to be exact, so it cannot keep a spreadsheet from running a cell."""
    offers = {"csv": "text/csv", "json": "application/sparql-results+json", "turtle": "text/turtle"}
    if format not in offers:
        raise QueryError(f"The format must be one of {', '.join(offers | WORK_FORMATS)}.")
    headers = _file_headers(result, name, "ttl" if format == "turtle" else format, cut)
    # Without this mark, Excel takes a CSV file for the system's own encoding.
    mark = codecs.BOM_UTF8 if format == "csv" else b""
    return Reply(mark + result.serialize(format), offers[format], headers=headers)


def download_works(text: str, result: Result, name: str, format: str, cut: bool) -> Reply:
    """`text` lists the works of this result."""
    return Reply(
        text.encode(), f"{WORK_FORMATS[format]}; charset=utf-8", headers=_file_headers(result, name, format, cut)
    )


def _file_headers(result: Result, name: str, suffix: str, cut: bool) -> dict[str, str]:
    # A name comes from the data, so only its words are kept. The first form is for clients that know only ASCII.
    stem = "-".join(fold(f"{name} first {len(result)}" if cut else name).split())
    in_ascii = re.sub("[^a-z0-9-]", "_", stem)
    names = f'filename="{in_ascii}.{suffix}"' + f"; filename*=UTF-8''{quote(stem)}.{suffix}" * (stem != in_ascii)
    return {"Content-Disposition": f"attachment; {names}"} | _cut_header(result, cut)


def _written(result: Result, format: str) -> bytes:
    if format in _CONVERTED:
        return serialize(parse(result.serialize("ntriples"), RdfFormat.N_TRIPLES), format=_CONVERTED[format]) or b""
    return result.serialize(format)


def _cut_header(result: Result, cut: bool) -> dict[str, str]:
    return {"X-Truncated-At": str(len(result))} if cut else {}
