"""Runs bibkg beside its peers on the same input, as whole processes, and prints ratios, peak memory and targets."""

import argparse
import compileall
import gzip
import hashlib
import json
import re
import shutil
import statistics
import sys
import tempfile
import timeit
from functools import cached_property, partial
from itertools import islice
from pathlib import Path

import labelled_works
import wos_records
from measure import KG, Measure, measure, peer, row, scaled, shared, target
from pages import pages
from quality import run_bib_dedupe

import kg
from kg.export.files import GRAPH_FORMATS, WORK_FORMATS
from kg.export.network_kinds import NETWORKS
from kg.query.saved import saved_names, saved_query

ROOT = Path(__file__).parent.parent
REAL_FILES = {
    "OpenAlex": "openalex/works.jsonl.gz",
    "OpenAlex pages": "openalex/containers",
    "OpenAlex CSV": "openalex/csv",
    "Scopus CSV": "exports/scopus-new",
    "Scopus CSV before 2023": "exports/scopus-old",
    "PubMed CSV": "exports/pubmed-csv",
    "Lens CSV": "exports/lens",
    "IEEE Xplore CSV": "exports/ieee",
    "Zotero CSV": "exports/zotero-csv",
    "Web of Science tab-delimited": "exports/wos-tab",
    "Web of Science Excel": "exports/wos-xls",
    "BibTeX": "bibtex",
    "Crossref": "crossref",
    "CSL-JSON": "csl",
    "RIS": "ris",
    "MEDLINE": "medline",
    "PubMed XML": "exports/pubmed-xml",
    "EndNote XML": "exports/endnote-xml",
    "Web of Science": "exports/wos-plain",
}


def python(code: str) -> Measure:
    return measure(sys.executable, "-c", code)


def through_api(graph: Path, call: str) -> Measure:
    return python(f"import kg; graph = kg.open({str(graph)!r}); {call}")


class Benchmarks:
    """Each public method is a section. Ratios are against the first row under a heading, and the API's the command."""

    def __init__(self, inputs: Path, folder: Path, options: argparse.Namespace) -> None:
        self._inputs, self._folder, self._options = inputs, folder, options
        self._peer_output = folder / "peer.nt"
        self._graph_built = folder / "built/graph.ttl"
        self.targets: list[str] = []

    def openalex(self) -> None:
        print(f"{self._options.works:,} OpenAlex works, best of three")
        # Each three in a row, since whatever follows a large process is slowed by the system tidying up after it.
        ours = min(self._build(self._works) for _ in range(3))
        api = min(self._api_build(self._works) for _ in range(3))
        maplib = min(self._maplib(self._works) for _ in range(3))
        row("kg build", ours)
        row("  API", api, ours)
        row("floor: parse the JSON", self._floor, ours)
        row("Polars and maplib", maplib, ours)
        row("kg build, then a first answer", answered := self._then_an_answer(self._build(self._works)), ours)
        self.targets += [
            target("Build and first answer: time against maplib's file", answered.seconds / maplib.seconds, 0.5),
            target(f"Memory at {self._options.works:,} works", ours.megabytes, 1024, "MB"),
        ]
        if self._options.earlier_python:
            row("0.2.0", earlier := min(self._earlier_build(self._works)[0] for _ in range(3)), ours)
            ratio = earlier.seconds / ours.seconds
            self.targets.append(target("OpenAlex build: speed against 0.2.0", ratio, 1.4, at_least=True))
        if self._options.peer_python:
            script = peer("with_morph_kgc")[1]
            row("Morph-KGC, once", measure(self._options.peer_python, script, self._works, self._peer_output), ours)
        fewer = scaled("openalex", count := self._options.works * 3 // 10, self._options.seed, self._inputs)
        print(f"{count:,} OpenAlex works, best of three")
        row("kg build", ours := min(self._build(fewer) for _ in range(3)))
        row("Polars and maplib", maplib := min(self._maplib(fewer) for _ in range(3)), ours)
        ratio = maplib.seconds / ours.seconds
        self.targets.append(target(f"{count:,} OpenAlex works: speed against maplib", ratio, 2, at_least=True))
        tenth = scaled("openalex", self._options.works // 10, self._options.seed, self._inputs)
        print(f"{self._options.works // 10:,} OpenAlex works")
        row("kg build", ours := self._build(tenth))
        row("rdflib script", self._rdflib(tenth), ours)

    def bibtex(self) -> None:
        count, few = self._options.works * 4 // 5, self._options.works // 10
        entries, sample = (scaled("bibtex", size, self._options.seed, self._inputs) for size in (count, few))
        print(f"{count:,} BibTeX entries, best of three")
        bare = min(python(f"import bibtexparser; bibtexparser.parse_file({str(entries)!r})") for _ in range(3))
        row("bibtexparser.parse_file", bare)
        row("kg build", ours := min(self._build(entries) for _ in range(3)), bare)
        row("  API, once", self._api_build(entries), ours)
        row(f"rdflib script, on {few:,} entries only", slow := self._rdflib(sample))
        # Its start would weigh more on few entries than on all, so it is not counted.
        (empty := self._folder / "empty.bib").touch()
        our_rate, its_rate = count / ours.seconds, few / (slow.seconds - self._rdflib(empty).seconds)
        print(f"  Entries a second: kg build {our_rate:,.0f}; the script {its_rate:,.0f}, not counting its start")
        self.targets += [
            target("BibTeX build: time against parse_file", ours.seconds / bare.seconds, 1.5),
            target("BibTeX build: entries a second against the rdflib script", our_rate / its_rate, 25, at_least=True),
        ]

    def web_of_science(self) -> None:
        count = self._options.works // 10
        wos_records.write(count, records := self._folder / "wos.txt", self._options.seed)
        print(f"{count:,} Web of Science records with references and addresses")
        row("kg build", ours := self._build(records))
        row("kg build, then a first answer", answered := self._then_an_answer(ours), ours)
        row("kg report", measure(*KG, "report", "-g", self._graph_built, "-o", self._folder / "wos.html"), ours)
        reading = f"import wosfile; list(wosfile.records_from({str(records)!r}))"
        row("wosfile, which only splits the fields", python(reading), ours)
        if self._options.earlier_python:
            row("0.2.0, to a first answer", earlier := self._then_an_answer(*self._earlier_build(records)), answered)
            ratio = earlier.seconds / answered.seconds
            self.targets.append(target("Web of Science: speed against 0.2.0", ratio, 1.75, at_least=True))

    def duplicates(self) -> None:
        labelled = labelled_works.load("digital_work", shared() / "corpus")
        (entries := self._folder / "review.bib").write_text(labelled.text, encoding="utf-8")
        print(f"The duplicates of a review of {len(labelled.records):,} records")
        row("kg build", ours := min(self._build(entries) for _ in range(3)))
        if self._options.dedupe_python:
            row("bib-dedupe", theirs := run_bib_dedupe(labelled, self._folder, self._options.dedupe_python), ours)
            ratio = theirs.seconds / ours.seconds
            self.targets.append(target("A review: speed against bib-dedupe", ratio, 10, at_least=True))

    def examples(self) -> None:
        print("The examples, best of three")
        folder = ROOT / "examples"
        runs = [
            (self._build(folder), self._api_build(folder), self._rdflib(folder / "dblp-ppopp.bib")) for _ in range(3)
        ]
        ours, api, slow = map(min, zip(*runs, strict=True))
        row("kg build", ours)
        row("  API", api, ours)
        row("rdflib script", slow, ours)
        ratio = slow.seconds / ours.seconds
        self.targets.append(target("The examples: speed against the rdflib script", ratio, 5, at_least=True))

    def readers(self) -> None:
        print("Real files, by format")
        for name, path in REAL_FILES.items():
            result = self._build(source := shared() / "corpus" / path)
            read = json.loads((self._folder / "built/graph.report.json").read_bytes())["records"]["read"]
            row(f"{name}: {read:,} records", result)
            row("  API", self._api_build(source), result)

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
        graph = self._graph_built
        rebuild = partial(measure, *KG, "build", files, "-o", graph, allowed=(0, 1))
        print("50 files: a first build")
        row("with --no-cache", plain := self._build(files, "--no-cache"))
        row("filling the cache", built := self._build(files), plain)
        print("A build and a first answer")
        row("the first time", first := self._then_an_answer(built))
        row("nothing changed, the build alone", rebuild(), first)
        row("nothing changed", unchanged := self._then_an_answer(rebuild()), first)
        _say_same_of_a_close_call(graph.with_name("graph.candidates.csv"))
        row("after one verdict", after_a_verdict := self._then_an_answer(rebuild()), first)
        (files / "7.jsonl").write_bytes((files / "7.jsonl").read_bytes().replace(b'"title":"', b'"title":"On '))
        row("after one file changed", self._then_an_answer(rebuild()), first)
        self.targets += [
            target(
                "A first answer after one verdict, against the first time", after_a_verdict.seconds / first.seconds, 0.6
            ),
            target("A first answer with nothing changed", unchanged.seconds * 1000, 1000, "ms"),
        ]

    def queries(self) -> None:
        self._first_load(self._examples)
        self._saved_queries(self._examples)
        load, results = self._first_load(self._graph), self._saved_queries(self._graph)
        ratios = [result.seconds / self._floor.seconds for result in results]
        self.targets += [
            target("Saved queries: the median against the floor", statistics.median(ratios), 0.3),
            target("Saved queries: the slowest against the floor", max(ratios), 2),
            target("First query: time against pyoxigraph's bulk load", load, 1.15),
        ]

    def checks(self) -> None:
        for graph in self._examples, self._graph:
            print(f"Validation and export of {graph.name}")
            triples = next(iter(kg.open(graph).query("SELECT (COUNT(*) AS ?n) { ?s ?p ?o }")))["n"]
            ours = measure(*KG, "validate", graph)
            row(f"kg validate: {triples / ours.seconds:,.0f} triples a second", ours)
            row("  API", through_api(graph, "graph.validate()"), ours)
            if graph == self._examples:
                slow = measure(sys.executable, "-m", "pyshacl", "-s", ROOT / "ontology/shapes.ttl", graph)
                row(f"pySHACL: {triples / slow.seconds:,.0f} triples a second", slow, ours)
            # No work among the examples cites another of them.
            for name in [name for name in NETWORKS if (name, graph) != ("citation", self._examples)]:
                row(name, ours := measure(*KG, "export", name, "-g", graph, "-o", self._folder / "export.json"))
                row("  API, which writes no file", through_api(graph, f"graph.network({name!r})"), ours)
            for suffix in WORK_FORMATS:
                listed = self._folder / f"works{suffix}"
                row(listed.name, ours := measure(*KG, "export", "works", "-g", graph, "-o", listed))
                row("  API", through_api(graph, f"graph.export_works({str(listed)!r})"), ours)
            for name in "report.html", "report.xlsx":
                row(name, measure(*KG, "report", "-g", graph, "-o", self._folder / name))
            for name in (f"graph{suffix}" for suffix in GRAPH_FORMATS):
                row(name, measure(*KG, "export", "graph", "-g", graph, "-o", self._folder / name))
            for name in "A site", "The same site again":
                row(name, measure(*KG, "export", "site", "-g", graph, "-o", self._folder / f"site-{triples}"))

    def review(self) -> None:
        entries = scaled("bibtex", self._options.works, self._options.seed, self._inputs)
        copy, graph = self._folder / "copy.bib", self._graph_built
        # The second source lacks the identifiers, so that its entries are merged by likeness.
        copy.write_bytes(re.sub(rb"(?im)^\s*(doi|url|biburl)\s*=.*\n|DBLP:", b"", entries.read_bytes()))
        print(f"Sources and merges of {self._options.works:,} BibTeX entries, with and without their identifiers")
        row("kg build", built := self._build(entries, f"--label=copy={copy}"))
        for view in "counts", "overlap", "prisma":
            row(f"kg sources {view}", ours := measure(*KG, "sources", view, "-g", graph), built)
            row("  API", through_api(graph, f"list(graph.sources({view!r}))"), ours)
        sheet = str(self._folder / "merges.csv")
        ours = measure(*KG, "merges", "-g", graph, "-o", sheet)
        row(f"kg merges: {len(kg.open(graph).merges()):,} rows", ours, built)
        row("  API", through_api(graph, f"graph.merges({sheet!r})"), ours)

    def search(self) -> None:
        print("The text index, and searches with it open")
        graph = kg.open(self._graph)
        shutil.rmtree(f"{self._graph}.store", ignore_errors=True)
        row("first load", load := through_api(self._graph, "graph.query('ASK {}')"))
        row("index", index := through_api(self._graph, "graph.index().find('graph')"), load)
        texts = "deep learning", "Li, X.", "climate change adaptation", "wang", "deep lerning", "10.1000/NONE."
        seconds = [min(timeit.repeat(partial(graph.query, "search", text=text), number=1, repeat=2)) for text in texts]
        row("the slowest search", Measure(max(seconds), 0), self._floor)
        self.targets += [
            target("Search: the index against the first load", index.seconds / load.seconds, 0.2),
            target("Search: the slowest against the floor", max(seconds) / self._floor.seconds, 0.1),
        ]

    def pages(self) -> None:
        pages(self._examples, self._graph)

    def large(self) -> None:
        works = scaled("openalex", 10 * self._options.works, self._options.seed, self._inputs)
        print("Ten times the input")
        row(f"{self._options.works:,} works", small := self._build(self._works))
        row(f"{10 * self._options.works:,} works", large := self._build(works), small)
        self.targets += [
            target(f"Memory at {10 * self._options.works:,} works", large.megabytes, 2048, "MB"),
            target("Time for ten times the input", large.seconds / small.seconds, 12),
        ]
        expected = _digest(self._graph_built)
        row("on a Dask cluster, its workers' memory apart", self._build_on_a_cluster(works), small)
        if _digest(self._graph_built) != expected:
            raise SystemExit("The Dask cluster built a different graph.")
        print("  The cluster's graph has the same bytes.")

    def _build_on_a_cluster(self, source: Path) -> Measure:
        from distributed import LocalCluster

        on_this_machine = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": None}
        with LocalCluster(threads_per_worker=1, local_directory=str(self._folder), **on_this_machine) as cluster:
            # Without the cache, the cluster must read the input as well as link and write it.
            return self._build(source, "--scheduler", cluster.scheduler_address, "--no-cache")

    def _earlier_build(self, source: Path) -> tuple[Measure, list[str]]:
        """Returns that release's command too."""
        shutil.rmtree(self._graph_built.parent, ignore_errors=True)
        command = [self._options.earlier_python, "-m", "kg"]
        return measure(*command, "build", source, "-o", self._graph_built, allowed=(0, 1)), command

    def _then_an_answer(self, built: Measure, command: list[str] = KG) -> Measure:
        steps = built, measure(*command, "query", "top-authors", "-g", self._graph_built)
        return Measure(sum(step.seconds for step in steps), max(step.megabytes for step in steps))

    def _first_load(self, graph: Path) -> float:
        print(f"The store's first load of {graph.name}")
        store = str(self._folder / f"{graph.stem}.bare")
        bare = python(f"import pyoxigraph; pyoxigraph.Store({store!r}).bulk_load(path={str(graph)!r})")
        row("pyoxigraph", bare)
        shutil.rmtree(f"{graph}.store", ignore_errors=True)
        row("kg query", ours := measure(*KG, "query", "ASK {}", "-g", graph), bare)
        shutil.rmtree(f"{graph}.store")
        row("  API", through_api(graph, "graph.query('ASK {}')"), ours)
        return ours.seconds / bare.seconds

    def _saved_queries(self, graph: Path) -> list[Measure]:
        print(f"Saved queries on {graph.name}")
        if floor := self._floor if graph != self._examples else None:
            row("floor: parse the JSON", floor)
        arguments, results = _busiest(graph), []
        for name in saved_names():
            if "SERVICE" not in (query := saved_query(name)).text:
                values = {each.name: str(arguments[each.name]) for each in query.parameters.values() if each.required}
                results.append(measure(*KG, "query", name, *map("=".join, values.items()), "-g", graph))
                row(name, results[-1], floor)
                row("  API", through_api(graph, f"list(graph.query({name!r}, **{values}))"), results[-1])
        row("median", statistics.median_low(results), floor)
        return results

    def _maplib(self, source: Path) -> Measure:
        return measure(*peer("with_maplib"), source, self._peer_output)

    def _rdflib(self, source: Path) -> Measure:
        return measure(*peer("with_rdflib"), source, self._peer_output)

    def _api_build(self, source: Path) -> Measure:
        shutil.rmtree(self._folder / "built", ignore_errors=True)
        return python(f"import kg; kg.build({str(source)!r}, {str(self._graph_built)!r})")

    def _build(self, source: Path, *options: str, suffix: str = "ttl") -> Measure:
        shutil.rmtree(self._folder / "built", ignore_errors=True)
        return measure(*KG, "build", source, "-o", self._folder / f"built/graph.{suffix}", *options, allowed=(0, 1))

    @cached_property
    def _works(self) -> Path:
        return scaled("openalex", self._options.works, self._options.seed, self._inputs)

    @cached_property
    def _floor(self) -> Measure:
        return min(measure(*peer("floor"), self._works) for _ in range(3))

    @cached_property
    def _graph(self) -> Path:
        kg.build(self._works, path := self._folder / "large.ttl")
        return path

    @cached_property
    def _examples(self) -> Path:
        kg.build(ROOT / "examples", path := self._folder / "examples.ttl")
        return path


def _digest(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


def _say_same_of_a_close_call(candidates: Path) -> None:
    """The verdict is the first column."""
    if b"\n," not in (rows := candidates.read_bytes()):
        raise SystemExit("The build lists no close call to give a verdict on. Give more --works.")
    candidates.write_bytes(rows.replace(b"\n,", b"\nsame,", 1))


def _busiest(graph: Path) -> dict[str, object]:
    """For each parameter, the value that gives a query most to do."""
    tops = {
        "author": "top-authors",
        "work": "most-cited",
        "venue": "venues",
        "concept": "top-concepts",
        "topic": "top-topics",
        "keyword": "top-keywords",
    }
    return {name: next(iter(kg.open(graph).query(query)))[name] for name, query in tops.items()} | {"text": "climate"}


if __name__ == "__main__":
    sections = [name for name in vars(Benchmarks) if not name.startswith("_")]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"any of {', '.join(sections)}; all by default")
    parser.add_argument("--works", type=int, default=50_000)
    parser.add_argument("--seed", default="1")
    parser.add_argument("--peer-python", help="a Python that has the morph-kgc package")
    parser.add_argument("--dedupe-python", help="a Python that has the bib-dedupe package")
    parser.add_argument("--earlier-python", help="a Python that has bibkg 0.2.0")
    parser.add_argument("--keep", type=Path, help="a folder that keeps the generated input between runs")
    given = parser.parse_args()
    # Installing compiles a package, and has compiled the peers' libraries. A checkout may never have been.
    compileall.compile_dir(Path(kg.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as scratch:
        benchmarks = Benchmarks(given.keep or Path(scratch), Path(scratch), given)
        for section in given.sections or sections:
            getattr(benchmarks, section)()
    if benchmarks.targets:
        note = "" if given.works == parser.get_default("works") else ", which are set for the default --works"
        print(f"Targets{note}", *benchmarks.targets, sep="\n")
