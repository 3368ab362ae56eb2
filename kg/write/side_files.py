"""The names of the files beside a graph.

`h.ttl` has `h.report.json` and so on. So has `h.nt` or `h.ttl.gz` while it is the only graph of that stem.
Beside another one it has names of its own, such as `h.nt.report.json`.
"""

import re
from pathlib import Path

REPORT = "report.json"
EVIDENCE = "evidence.parquet"
CANDIDATES = "candidates.csv"
IDENTITIES = "identities.parquet"
REDIRECTS = "redirects.ttl"
REDIRECTS_MARK = "# Written by bibkg: each IRI of an earlier build, and the IRI that its thing has now."
LINKS = "wikidata.ttl"
OWN_FOLDER = "own"  # the user's own Turtle files, which bibkg only reads
# The report is last, since its presence under a graph's own name says that the others have moved there too.
ENDINGS = (EVIDENCE, IDENTITIES, REDIRECTS, CANDIDATES, LINKS, "wikidata.report.json", "wikidata.cache.jsonl", REPORT)
_OTHER_SUFFIXES = (".nt", ".ttl.gz", ".nt.gz")
PART_NUMBER = re.compile(r"(?<=\.part-)\d+(?=-of-\d+\.(?:ttl|nt)(?:\.gz)?$)", re.I)  # in a file's name


def stem_of(graph: Path) -> str:
    return Path(graph.stem if graph.suffix.lower() == ".gz" else graph.name).stem


def short_name(graph: Path, ending: str) -> Path:
    return graph.with_name(f"{stem_of(graph)}.{ending}")


def own_name(graph: Path, ending: str) -> Path:
    return graph.with_name(f"{graph.name}.{ending}")


def can_have_own_names(graph: Path) -> bool:
    return graph.name.lower().endswith(_OTHER_SUFFIXES)


def graphs_of_its_stem(graph: Path) -> list[Path]:
    """The existing graphs of this stem, in any syntax."""
    paths = (graph.with_name(stem_of(graph) + suffix) for suffix in (".ttl", *_OTHER_SUFFIXES))
    return [path for path in paths if path.is_file()]


def beside(graph: Path, ending: str) -> Path:
    """The side file of this graph that has this ending."""
    if can_have_own_names(graph) and (
        own_name(graph, REPORT).exists() or (not graph.exists() and graphs_of_its_stem(graph))
    ):
        return own_name(graph, ending)
    return short_name(graph, ending)
