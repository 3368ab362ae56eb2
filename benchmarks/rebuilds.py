"""A rebuild stays near linear when thousands of records share one title, and their journal has been renamed."""

import tempfile
from collections.abc import Callable
from pathlib import Path

from measure import KG, measure, row, target

SMALL, LARGE = 2_000, 20_000


def keyed(number: int, journal: str) -> str:
    place = f"year = {2000 + number % 20}, volume = {1 + number // 12}, number = {1 + number % 12}"
    return f"@article{{e{number}, title = {{Editorial}}, author = {{Marsh, Ida}}, journal = {{{journal}}}, {place}}}\n"


def ris(journal: str, lines: str) -> str:
    return f"TY  - JOUR\nTI  - Editorial\nAU  - Marsh, Ida\nPY  - 2020\nJO  - {journal}\n{lines}ER  - \n"


CASES: dict[str, Callable[[int, str], str]] = {
    "with citation keys": keyed,
    "with only volume and issue": lambda at, journal: ris(journal, f"VL  - {1 + at // 12}\nIS  - {1 + at % 12}\n"),
    "with only an address": lambda at, journal: ris(journal, f"UR  - https://example.org/{at}\n"),
}

if __name__ == "__main__":
    print("Rebuilds of editorials whose journal was renamed")
    for name, record in CASES.items():
        seconds = {}
        for count in SMALL, LARGE:
            with tempfile.TemporaryDirectory() as scratch:
                for journal in "Bay Notes", "Harbour Letters":
                    Path(scratch, "input").write_text("".join(record(number, journal) for number in range(count)))
                    result = measure(*KG, "build", Path(scratch, "input"), "-o", Path(scratch, "graph.ttl"))
                redirects = Path(scratch, "graph.redirects.ttl").read_text().count("\n<urn:bibkg:work/")
            row(f"{count:,} {name}", result)
            if redirects != count:
                raise SystemExit(f"only {redirects:,} works were redirected")
            seconds[count] = result.seconds
        print(target("ten times the records", seconds[LARGE] / seconds[SMALL], 12))
