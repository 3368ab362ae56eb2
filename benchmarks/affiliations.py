"""How many addresses in the Scopus and Web of Science exports get a country, and how many the right organisation.

    KG_CORPUS=FOLDER python benchmarks/affiliations.py [--show]

The rules were tuned on the addresses whose hash starts with an odd byte. The sample is the first 200 of the others,
in the order of their hashes. Its labels were made by a language model, and each is the hash of the right name.
"""

import csv
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from kg.model.iris import digest
from kg.values.addresses import parse_address
from kg.values.text import fold

LABELS = Path(__file__).parent / "labels" / "affiliations.tsv"
SAMPLE_SIZE = 200


def addresses(exports: Path) -> Iterator[str]:
    """They are taken straight from the files, so that those which a reader ties to nobody count too."""
    csv.field_size_limit(1 << 30)
    for path in exports.glob("scopus-*/*.csv"):
        with path.open(encoding="utf-8-sig", newline="") as lines:
            for row in csv.DictReader(lines):
                yield from row.get("Affiliations", "").split("; ")
    for path in exports.glob("wos-plain/*.txt"):
        for field in re.findall(r"(?m)^C1 (.*(?:\n   .*)*)", path.read_text(encoding="utf-8-sig")):
            yield from (re.sub(r"\[.*?\]", "", line).strip().rstrip(".") for line in field.splitlines())


def name_hash(name: str) -> str:
    return digest(fold(name).encode())


def main() -> None:
    found = filter(None, map(str.strip, addresses(Path(os.environ["KG_CORPUS"], "corpus", "exports"))))
    by_hash = {digest(address.encode()): address for address in found}
    parsed = {key: parse_address(address) for key, address in by_hash.items()}
    sample = sorted(key for key in by_hash if int(key[:2], 16) % 2 == 0)[:SAMPLE_SIZE]
    if "--show" in sys.argv:
        for key in sample:
            print(key, parsed[key][0], by_hash[key], sep="\t")
        return
    labels = dict(line.split("\t") for line in LABELS.read_text().splitlines())
    print(f"With a country: {sum(bool(country) for _, country in parsed.values())} of {len(parsed)} addresses")
    print(f"Right organisation: {sum(name_hash(parsed[key][0]) == labels[key] for key in sample)} of {len(sample)}")


if __name__ == "__main__":
    main()
