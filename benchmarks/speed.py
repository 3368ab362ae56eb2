"""Runs bibkg beside its peers on the same input, as whole processes, and prints ratios and peak memory."""

import argparse
import tempfile
from pathlib import Path

from measure import KG, measure, peer, row, scaled


def openalex(folder: Path, count: int, seed: str) -> None:
    works = scaled("openalex", count, seed, folder)
    print(f"{count:,} OpenAlex works (time against kg build)")
    for earlier in "graph.ttl", "peer.nt":
        (folder / earlier).unlink(missing_ok=True)
    ours = measure(*KG, "build", works, "-o", folder / "graph.ttl")
    row("kg build", ours)
    row("floor: parse the JSON", measure(*peer("floor"), works), ours)
    row("Polars and maplib", measure(*peer("with_maplib"), works, folder / "peer.nt"), ours)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--works", type=int, default=50_000)
    parser.add_argument("--seed", default="1")
    parser.add_argument("--keep", type=Path, help="a folder that keeps the generated input between runs")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        openalex(arguments.keep or Path(scratch), arguments.works, arguments.seed)
