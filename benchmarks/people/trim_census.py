"""Writes kg/values/name_counts.tsv from the US Census Bureau's tables of family and given names (public domain)."""

import csv
import gzip
import sys
from collections import defaultdict
from pathlib import Path

LEAST_PER_100K = 1.5
TARGET = Path(__file__).parents[2] / "kg/values/name_counts.tsv"

if __name__ == "__main__":
    lines = [
        "# Part of the name, bearers in 100,000, and the names. From the 2020 census, US Census Bureau (public domain)."
    ]
    for part in "family", "given":
        by_frequency = defaultdict(list)
        with gzip.open(Path(sys.argv[1], f"us-census-2020-{part}-names.csv.gz"), "rt") as file:
            for row in csv.DictReader(file):
                if row["name"].isalpha() and float(row["prop100k"]) >= LEAST_PER_100K:
                    by_frequency[float(f"{float(row['prop100k']):.1g}")].append(row["name"].lower())
        lines += [f"{part}\t{frequency:g}\t{' '.join(sorted(names))}" for frequency, names in by_frequency.items()]
    TARGET.write_text("\n".join(lines) + "\n", encoding="utf-8")
