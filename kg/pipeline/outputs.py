"""The files that a build leaves. None is renamed into place until all are written."""

import glob
from contextlib import ExitStack
from pathlib import Path

from kg.errors import InputError
from kg.link.context import Linking
from kg.pipeline.evidence import close_calls, saving_evidence
from kg.pipeline.reading import Reading
from kg.pipeline.report import Report
from kg.pipeline.settings import Settings
from kg.pipeline.writing import write_graph
from kg.progress import Progress
from kg.write.files import append_file, beside, replacing


def graph_paths(graph: Path, parts: int | None) -> list[Path]:
    """`graph.part-2-of-4.ttl`, and so on."""
    if parts is None:
        return [graph]
    if not 0 < parts <= 500:
        raise InputError("the number of parts must be from 1 to 500")
    return [_part(graph, f"{number:0{len(str(parts))}}-of-{parts}") for number in range(1, parts + 1)]


def write_outputs(
    graph: Path,
    paths: list[Path],
    reading: Reading,
    linking: Linking,
    settings: Settings,
    report: Report,
    progress: Progress,
) -> None:
    candidates = beside(graph, "candidates.csv")
    with ExitStack() as stack:
        report_file, candidates_file, evidence_file, *graph_files = (
            stack.enter_context(replacing(path))
            for path in (beside(graph, "report.json"), candidates, beside(graph, "evidence.parquet"), *paths)
        )
        with saving_evidence(linking.tables, reading.origins, evidence := Path(settings.folder, "evidence")):
            candidates_file.write(close_calls(linking.tables, linking.decisions, candidates))
            write_graph(graph_files, linking.tables, reading.known_iris, settings, linking.run, report, progress)
        with evidence.open("rb") as saved:
            append_file(evidence_file, saved)
        report_file.write(report.to_json())
        for file in report_file, candidates_file, *graph_files:
            file.flush()
    # An earlier build's graph or parts must not pass for this one's.
    parts = graph.parent.glob(_part(Path(glob.escape(graph.name)), "[0-9]*-of-[0-9]*").name)
    for stale in {graph, *parts} - set(paths):
        stale.unlink(missing_ok=True)


def _part(graph: Path, label: str) -> Path:
    stem = beside(graph, "").name
    return graph.with_name(f"{stem}part-{label}.{graph.name.removeprefix(stem)}")
