"""Linking stays near linear when thousands of records share one title or one author's name."""

import random
import string
import tempfile
from pathlib import Path

from measure import KG, measure, row

COUNT = 20_000


def entries(title: str | None = None, author: str | None = None) -> str:
    rng = random.Random(1)

    def words(count: int) -> str:
        return " ".join("".join(rng.choices(string.ascii_lowercase, k=7)).title() for _ in range(count))

    journals = [words(3) for _ in range(50)]
    return "".join(
        f"@article{{k{number}, title = {{{title or words(7)}}}, author = {{{author or words(2)} and {words(2)}}},"
        f" journal = {{{rng.choice(journals)}}}, year = {rng.randrange(2015, 2025)}}}\n"
        for number in range(COUNT)
    )


if __name__ == "__main__":
    cases = {
        "ordinary": entries(),
        "one generic title": entries(title="Editorial"),
        "one long title": entries(title="Sorting distributive lattices in linear time"),
        "one common name": entries(author="Wei Wang"),
        "one uncommon name": entries(author="Ada Quill"),
        "one title and name": entries("Sorting distributive lattices in linear time", "Wei Wang"),
    }
    print(f"{COUNT:,} BibTeX entries (time against ordinary ones)")
    with tempfile.TemporaryDirectory() as scratch:
        ordinary = None
        for name, text in cases.items():
            Path(scratch, "input.bib").write_text(text)
            result = measure(*KG, "build", Path(scratch, "input.bib"), "-o", Path(scratch, "graph.ttl"))
            row(name, result, ordinary := ordinary or result)
