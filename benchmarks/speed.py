"""Runs bibkg beside its peers on the same input, as whole processes, and prints ratios and peak memory."""

import argparse
import gzip
import shutil
import statistics
import sys
import tempfile
from functools import cached_property
from itertools import islice
from pathlib import Path

from measure import KG, Measure, measure, peer, row, scaled, shared
from pages import pages

import kg
from kg.query.saved import saved_names, saved_query

ROOT = Path(__file__).parent.parent
REAL_FILES = {
    "OpenAlex": "openalex/works.jsonl.gz",
    "OpenAlex pages": "openalex/containers",
    "OpenAlex entities": "openalex/entities",
    "OpenAlex CSV": "openalex/csv",
    "BibTeX": "bibtex",
    "Crossref": "crossref",
    "CSL-JSON": "csl",
    "RIS": "ris",
    "MEDLINE": "medline",
}


def python(code: str) -> Measure:
    return measure(sys.executable, "-c", code)


class Benchmarks:
    """Each public method is a section. Ratios are against the first row under a heading."""

    def __init__(self, inputs: Path, folder: Path, options: argparse.Namespace) -> None:
        self._inputs, self._folder, self._options = inputs, folder, options
        self._peer_output = folder / "peer.nt"

    def openalex(self) -> None:
        print(f"{self._options.works:,} OpenAlex works")
        row("kg build", ours := self._build(self._works))
        row("floor: parse the JSON", self._floor, ours)
        row("Polars and maplib", measure(*peer("with_maplib"), self._works, self._peer_output), ours)
        if self._options.peer_python:
            script = peer("with_morph_kgc")[1]
            row("Morph-KGC", measure(self._options.peer_python, script, self._works, self._peer_output), ours)
        tenth = scaled("openalex", self._options.works // 10, self._options.seed, self._inputs)
        print("A tenth as many")
        row("kg build", ours := self._build(tenth))
        row("rdflib script", measure(*peer("with_rdflib"), tenth, self._peer_output), ours)

    def bibtex(self) -> None:
        entries = scaled("bibtex", 2 * self._options.works, self._options.seed, self._inputs)
        print(f"{2 * self._options.works:,} BibTeX entries")
        row(
            "bibtexparser.parse_file", bare := python(f"import bibtexparser; bibtexparser.parse_file({str(entries)!r})")
        )
        row("kg build", self._build(entries), bare)
        print("The examples")
        row("kg build", ours := self._build(ROOT / "examples"))
        row(
            "kg.build",
            python(f"import kg; kg.build({str(ROOT / 'examples')!r}, {str(self._folder / 'api.ttl')!r})"),
            ours,
        )
        row("rdflib script", measure(*peer("with_rdflib"), ROOT / "examples/dblp-ppopp.bib", self._peer_output), ours)

    def readers(self) -> None:
        print("Real files, by format")
        for name, path in REAL_FILES.items():
            result = self._build(shared() / "corpus" / path)
            read = kg.build(shared() / "corpus" / path, self._folder / "counted.ttl").records.read
            row(f"{name}: {read:,} records", result)

    def options(self) -> None:
        print("Options and forms of input")
        row("defaults", plain := self._build(self._works))
        for option in "--link=ids", "--full", "--parts=4", "--memory=1GB":
            row(option, self._build(self._works, option), plain)
        for suffix in "ttl.gz", "nt":
            row(f"-o graph.{suffix}", self._build(self._works, suffix=suffix), plain)
        with self._works.open("rb") as lines, gzip.open(packed := self._folder / "array.json.gz", "wb", 1) as array:
            array.writelines([b"[", next(lines).rstrip()])
            array.writelines(b"," + line.rstrip() for line in lines)
            array.write(b"]")
        row("one gzipped JSON array", self._build(packed), plain)

    def rebuild(self) -> None:
        (files := self._folder / "files").mkdir()
        with self._works.open("rb") as lines:
            for number in range(50):
                (files / f"{number}.jsonl").write_bytes(b"".join(islice(lines, self._options.works // 50)))
        print("50 files with --work-dir")
        row("fresh", fresh := self._build(files, f"--work-dir={self._folder}"))
        (files / "7.jsonl").write_bytes(
            (files / "7.jsonl").read_bytes().replace(b'"language":"en"', b'"language":"fr"')
        )
        row("after one changed", self._build(files, f"--work-dir={self._folder}"), fresh)

    def queries(self) -> None:
        print("The store's first load")
        store, graph = str(self._folder / "store"), str(self._graph)
        row("pyoxigraph", bare := python(f"import pyoxigraph; pyoxigraph.Store({store!r}).bulk_load(path={graph!r})"))
        shutil.rmtree(f"{graph}.store", ignore_errors=True)
        row("kg query", measure(*KG, "query", "ASK {}", "-g", graph), bare)
        print("Saved queries")
        row("floor: parse the JSON", self._floor)
        arguments, results = _busiest(self._graph), []
        for name in saved_names():
            if "SERVICE" not in (query := saved_query(name)).text:
                settings = [
                    f"{each.name}={arguments[each.name]}" for each in query.parameters.values() if each.required
                ]
                results.append(measure(*KG, "query", name, *settings, "-g", graph))
                row(name, results[-1], self._floor)
        row("median", statistics.median_low(results), self._floor)
        row("top-authors by kg.open", python(f"import kg; list(kg.open({graph!r}).query('top-authors'))"), self._floor)

    def checks(self) -> None:
        print("Validation (pySHACL on the examples)")
        slow = measure(sys.executable, "-m", "pyshacl", "-s", ROOT / "ontology/shapes.ttl", self._examples)
        fast = measure(*KG, "validate", self._graph)
        for name, result, graph in ("pySHACL", slow, self._examples), ("kg validate", fast, self._graph):
            triples = next(iter(kg.open(graph).query("SELECT (COUNT(*) AS ?n) { ?s ?p ?o }")))["n"]
            row(f"{name}: {triples / result.seconds:,.0f} triples a second", result)
        print("Export")
        for what in "coauthorship", "citation", "cocitation", "concepts", "graph":
            target = self._folder / ("export.jsonld" if what == "graph" else "export.json")
            row(what, measure(*KG, "export", what, "-g", self._graph, "-o", target))

    def pages(self) -> None:
        pages(self._examples, self._graph)

    def large(self) -> None:
        works = scaled("openalex", 10 * self._options.works, self._options.seed, self._inputs)
        print("Ten times the input")
        row(f"{self._options.works:,} works", small := self._build(self._works))
        row(f"{10 * self._options.works:,} works", self._build(works), small)

    def _build(self, source: Path, *options: str, suffix: str = "ttl") -> Measure:
        shutil.rmtree(self._folder / "built", ignore_errors=True)
        return measure(*KG, "build", source, "-o", self._folder / f"built/graph.{suffix}", *options)

    @cached_property
    def _works(self) -> Path:
        return scaled("openalex", self._options.works, self._options.seed, self._inputs)

    @cached_property
    def _floor(self) -> Measure:
        return measure(*peer("floor"), self._works)

    @cached_property
    def _graph(self) -> Path:
        kg.build(self._works, path := self._folder / "large.ttl")
        return path

    @cached_property
    def _examples(self) -> Path:
        kg.build(ROOT / "examples", path := self._folder / "examples.ttl")
        return path


def _busiest(graph: Path) -> dict[str, object]:
    """For each parameter, the value that gives a query most to do."""
    tops = {
        "author": "top-authors",
        "work": "most-cited",
        "venue": "venues",
        "concept": "top-concepts",
        "topic": "top-topics",
    }
    return {name: next(iter(kg.open(graph).query(query)))[name] for name, query in tops.items()} | {"text": "climate"}


if __name__ == "__main__":
    sections = [name for name in vars(Benchmarks) if not name.startswith("_")]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"any of {', '.join(sections)}; all by default")
    parser.add_argument("--works", type=int, default=50_000)
    parser.add_argument("--seed", default="1")
    parser.add_argument("--peer-python", help="a Python that has the morph-kgc package")
    parser.add_argument("--keep", type=Path, help="a folder that keeps the generated input between runs")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        benchmarks = Benchmarks(given.keep or Path(scratch), Path(scratch), given)
        for section in given.sections or sections:
            getattr(benchmarks, section)()
