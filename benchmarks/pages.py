"""Times the explorer's entity pages on a large graph against a small one, over HTTP. Each page is asked for once."""

import argparse
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import httpx
from measure import KG

# What ties a `?work` to each kind of `?thing`
_KINDS = {
    "work": "?thing dcterms:creator ?work",
    "person": "?work dcterms:creator ?thing",
    "venue": "?work dcterms:isPartOf ?thing",
    "organisation": "?work pro:relatesToOrganization ?thing",
    "concept": "?work dcterms:subject|kg:mentions ?thing",
}
_SAMPLE = 21


def pages(base: Path, large: Path) -> None:
    """A thing with many links gets its page first and its panels afterwards, so both times are given."""
    print(f"Entity pages, in ms{'small':>19}{'large':>8}{'':9}{'with panels: small':>21}{'large':>8}")
    with _served(base) as small_site, _served(large) as large_site:
        sites = small_site, large_site
        for kind, pattern in _KINDS.items():
            ranked = [_by_size(site, pattern) for site in sites]
            # The smallest thing warms up the kind's template. Taking turns cancels the machine's drift.
            shares = [1, *((step + 0.5) / _SAMPLE for step in range(_SAMPLE)), 0]
            _, *typical, largest = (
                [_visit(site, iris[int(share * (len(iris) - 1))]) for site, iris in zip(sites, ranked, strict=True)]
                for share in shares
            )
            _row(f"{kind}, median", typical)
            _row(f"{kind}, largest", [largest])


@contextmanager
def _served(graph: Path) -> Iterator[httpx.Client]:
    command = [*KG, "serve", "-g", str(graph), "--port", "0", "--time-limit", "300", "--row-limit", "10000000"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            with httpx.Client(base_url=process.stdout.readline().split()[1], trust_env=False, timeout=300) as client:
                yield client
        finally:
            process.terminate()


def _by_size(site: httpx.Client, pattern: str) -> list[str]:
    query = f"SELECT ?thing (COUNT(*) AS ?size) {{ {pattern} }} GROUP BY ?thing"
    rows = site.get("/sparql", params={"query": query}).raise_for_status().json()["results"]["bindings"]
    return [iri for _, iri in sorted((-int(row["size"]["value"]), row["thing"]["value"]) for row in rows)]


def _visit(site: httpx.Client, iri: str) -> tuple[float, float]:
    start = time.perf_counter()
    page = site.get("/page", params={"id": iri}).raise_for_status()
    first = time.perf_counter()
    if "data-whole" in page.text:
        # The number keeps the server from reusing an earlier answer.
        site.get("/page", params={"id": iri, "whole": time.time_ns()}).raise_for_status()
    return 1000 * (first - start), 1000 * (time.perf_counter() - start)


def _row(name: str, visits: list[list[tuple[float, float]]]) -> None:
    cells = []
    for stage in 0, 1:
        small, large = (median(pair[site][stage] for pair in visits) for site in (0, 1))
        cells.append(f"{small:8.1f}{large:8.1f}{large / small:7.1f} x")
    print(f"  {name:28}{cells[0]}{'':13}{cells[1]}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("base", type=Path, help="the graph of the examples")
    parser.add_argument("large", type=Path)
    pages(**vars(parser.parse_args()))
