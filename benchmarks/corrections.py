"""What 10,000 corrections of every kind add to a rebuild of 50,000 OpenAlex works."""

import argparse
import csv
import random
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from measure import KG, measure, row, scaled, target

import kg
from kg.query.display import shorten


def corrections(graph: Path) -> Iterator[tuple[str, ...]]:
    """Each thing is named as a table prints it."""
    rng, opened = random.Random(0), kg.open(graph)

    def some(count: int, pattern: str) -> list[list[str]]:
        rows = opened.query(f"SELECT * {{ {pattern} }}")
        found = sorted([shorten(str(each[name])) for name in sorted(rows.columns)] for each in rows)
        return rng.sample(found, min(count, len(found)))

    def joined(count: int, pattern: str, kind: str = "") -> Iterator[tuple[str, ...]]:
        names = [kind + name for (name,) in some(2 * count, pattern)]
        return (("same", one, other) for one, other in zip(names[::2], names[1::2], strict=False))

    yield from (("set", work, "", "year", "1999") for (work,) in some(3000, "?a a kg:Publication"))
    yield from (("set", work, "", "title", f"Title of {work}") for (work,) in some(1500, "?a a kg:Publication"))
    yield from (("set", person, "", "name", "Marsh, Ida") for (person,) in some(1000, "?a a foaf:Person"))
    yield from (("set", body, "", "country", "EE") for (body,) in some(500, "?a a foaf:Organization"))
    yield from (("not", work, concept) for work, concept in some(1000, "?a a kg:Publication ; dcterms:subject ?b"))
    yield from joined(500, "?a a kg:Publication")
    yield from joined(1500, "?a a foaf:Person")
    yield from joined(400, "?a a foaf:Organization")
    yield from joined(200, "?a a fabio:Journal")
    yield from joined(400, "[] kg:usualSpelling ?a", "keyword:")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--works", type=int, default=50_000)
    count = parser.parse_args().works
    with tempfile.TemporaryDirectory() as scratch:
        works, file = scaled("openalex", count, "corrections", Path(scratch)), Path(scratch, "corrections.csv")
        plain, corrected = (Path(scratch, name, "graph.ttl") for name in ("plain", "corrected"))
        measure(*KG, "build", works, "-o", plain)
        shutil.copytree(plain.parent, corrected.parent)
        with file.open("w", newline="", encoding="utf-8") as out:
            csv.writer(out).writerows(
                [("verdict", "left", "right", "field", "value"), *(rows := list(corrections(plain)))]
            )
        runs = [
            (
                measure(*KG, "build", works, "-o", plain, "--no-cache"),
                measure(*KG, "build", works, "-o", corrected, "--no-cache", "--corrections", file),
            )
            for _ in range(3)
        ]
        without, with_them = map(min, zip(*runs, strict=True))
        print(f"Rebuilds of {count:,} works, best of three")
        row("without corrections", without)
        row(f"with {len(rows):,}", with_them, without)
        print(target("time with corrections", with_them.seconds / without.seconds, 1.1))
