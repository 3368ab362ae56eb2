"""Compares the processor time of reading real exports into records, imports included, with that of another release.

KG_CORPUS=FOLDER python benchmarks/reading.py OTHER_RELEASE/bin/python
"""

import argparse
import subprocess
import sys
import tempfile

from measure import shared

INPUTS = {
    "OpenAlex": "openalex/works.jsonl.gz",
    "Scopus CSV": "exports/scopus-new",
    "Web of Science": "exports/wos-plain",
    "RIS": "ris",
    "MEDLINE": "medline",
    "BibTeX": "bibtex",
}
# Each release runs this in a process of its own. As in a build, the garbage collector is off.
READ = """
import gc, sys, time
gc.disable()
from kg.model.problems import Log
from kg.read import formats
try:
    from kg.read.files.inputs import find
    from kg.read.files.opening import open_input
except ImportError:  # 0.2.0
    from kg.read.files import open_source as open_input
    from kg.read.sources import find

files = enumerate(find(sys.argv[1:], "."))
chunks = [chunk for number, file in files for chunk in open_input(file, f"copies-{number}").chunks]
for chunk in formats.prepare(chunks, map):
    for record in formats.read(chunk, Log(chunk.file)):
        pass
print(time.process_time())
"""


def seconds(python: str, path: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        return float(subprocess.check_output([python, "-c", READ, path], cwd=folder))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", help="the absolute path of the Python that has the other release")
    parser.add_argument("--runs", type=int, default=5, help="of each release, in turns; the fastest counts")
    options = parser.parse_args()
    print(f"{'':16}{'other':>8}{'this':>10}")
    for name, path in INPUTS.items():
        pythons = options.other, sys.executable
        runs = [[seconds(python, str(shared() / "corpus" / path)) for python in pythons] for _ in range(options.runs)]
        other, this = map(min, zip(*runs, strict=True))
        print(f"{name:16}{other:8.2f} s{this:8.2f} s{this / other:7.2f} x", flush=True)


if __name__ == "__main__":
    main()
