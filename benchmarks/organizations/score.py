"""How right and how fast the matching of addresses is, on what was set aside before it was written.

    KG_CORPUS=FOLDER python benchmarks/organizations/score.py [--show]

With --show it lists the organisations that it finds and the labels lack.
"""

import csv
import gc
import os
import re
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from labelled import SCORED_SETS, labelled_addresses, precision_and_recall

from kg.match.organizations.addresses import find_in_address
from kg.registries.ror.index import registry

EXPORTS = Path(os.environ["KG_CORPUS"], "corpus", "exports")
SET_ASIDE = ("scopus-new/agri.csv", "wos-plain/bit-pattern.txt")


def addresses_in(path: Path) -> Iterator[str]:
    """They are taken straight from the file, so that those which a reader ties to nobody count too."""
    if path.suffix == ".csv":
        csv.field_size_limit(1 << 30)
        with path.open(encoding="utf-8-sig", newline="") as lines:
            for row in csv.DictReader(lines):
                yield from filter(None, row.get("Affiliations", "").split("; "))
    else:
        for field in re.findall(r"(?m)^C1 (.*(?:\n   .*)*)", path.read_text(encoding="utf-8-sig")):
            yield from (re.sub(r"\[.*?\]", "", line).strip().rstrip(".") for line in field.splitlines())


def rows_in(address: str) -> set[int]:
    return {each.row for each in find_in_address(address)[0] if each.row is not None}


def print_speed() -> None:
    """This comes first, while the caches are empty."""
    paths = [*EXPORTS.glob("scopus-*/*.csv"), *EXPORTS.glob("wos-plain/*.txt")]
    addresses = sorted({address for path in paths for address in addresses_in(path)})
    gc.disable()  # as a build does
    find_in_address("Oslo, Norway")
    start = time.process_time()
    for address in addresses:
        find_in_address(address)
    print(f"{len(addresses) / (time.process_time() - start):,.0f} a second, over {len(addresses):,} distinct addresses")


def print_scores() -> None:
    aside = labelled_addresses()[1]
    for names in *zip(SCORED_SETS), SCORED_SETS:
        rows = [row for row in aside if row.set_name in names]
        found = [{registry().iri(each).rpartition("/")[2] for each in rows_in(row.text)} for row in rows]
        precision, recall = precision_and_recall(rows, found)
        print(f"{' and '.join(names)}: precision {precision:.3f}, recall {recall:.3f}, {len(rows)} addresses")
    for row, ids in zip(rows, found, strict=True) if "--show" in sys.argv else ():
        for unlabelled in sorted(ids - row.ids):
            print(registry().institution(registry().row(unlabelled)).name, row.text, sep="\t")


def print_coverage() -> None:
    for name in SET_ASIDE:
        found = [rows_in(address) for address in set(addresses_in(EXPORTS / name))]
        with_item = sum(any(registry().institution(row).wikidata for row in rows) for rows in found)
        print(
            f"{name}: {sum(map(bool, found)) / len(found):.1%} with a ROR id, {with_item / len(found):.1%} with an item"
        )


if __name__ == "__main__":
    print_speed()
    print_scores()
    print_coverage()
