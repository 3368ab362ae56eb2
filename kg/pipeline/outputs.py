"""The files that a build leaves. None is renamed into place until all are written."""

import shutil
from pathlib import Path

from kg.errors import InputError
from kg.model.corrections import Corrections
from kg.model.iris import DEFAULT_BASE
from kg.model.problems import Log
from kg.pipeline.cache.build_cache import BuildCache
from kg.pipeline.output_paths import SIDE_FILES, earlier_graph_files
from kg.pipeline.reading import Reading
from kg.pipeline.report import Report
from kg.pipeline.settings import Settings
from kg.pipeline.writing import write_graph
from kg.progress import Progress
from kg.resolve.context import Linking
from kg.review.changes.lasting_ids import give_lasting_ids
from kg.review.changes.totals import count_changes
from kg.review.evidence.saving import list_records, list_sources, saving_evidence
from kg.review.history.identities import LINKED_WITNESSES, earlier_base, list_witnesses, save_identities
from kg.review.redirects.dependent_redirects import list_dependents
from kg.review.redirects.leading import write_redirects
from kg.review.redirects.marks import LINKED_MARKS, list_marks
from kg.review.sheets.candidates import Candidates
from kg.write.file_set import replacing_together
from kg.write.shared_stems import make_room_for
from kg.write.side_files import CANDIDATES, EVIDENCE, IDENTITIES, REDIRECTS, REPORT, beside


def refuse_to_leave_base(graph: Path, base: str) -> None:
    earlier = earlier_base(beside(graph, IDENTITIES), sorted(earlier_graph_files(graph)))
    if earlier not in ("", DEFAULT_BASE, base):
        raise InputError(
            f"{graph} was built with the base {earlier}, and this build would move its IRIs to {base}. "
            f"Give --base {earlier} to keep them, or --force to move them."
        )


def write_outputs(
    graph: Path,
    paths: list[Path],
    reading: Reading,
    linking: Linking,
    candidates: Candidates,
    settings: Settings,
    cache: BuildCache,
    report: Report,
    progress: Progress,
) -> None:
    """Call this inside `writing_alone`."""

    def look_again_at_candidates(draft: Path) -> None:
        candidates.write_again_if_saved(draft)
        cache.note_candidates(draft)

    tables = linking.tables
    make_room_for(graph)
    side_files = {ending: beside(graph, ending) for ending in SIDE_FILES}
    candidates.path = side_files[CANDIDATES]
    earlier_files = earlier_graph_files(graph)
    last_base = earlier_base(side_files[IDENTITIES], sorted(earlier_files))
    # An earlier build's graph or parts must not pass for this one's.
    outdated = sorted(earlier_files - set(paths))
    replaced = [*paths, *outdated, *side_files.values()]
    with replacing_together(graph, replaced, look_again_at_candidates) as all_drafts:
        drafts = {ending: all_drafts[path] for ending, path in side_files.items()}
        graph_drafts = [all_drafts[path] for path in paths]
        # DuckDB makes a new file where it writes, which would lose the mode that a draft was given.
        evidence, identities = Path(settings.folder, "evidence"), Path(settings.folder, "identities")
        list_records(tables)
        list_sources(tables, reading.credits, reading.lost_files)
        with saving_evidence(linking, evidence), tables.meanwhile(f"{LINKED_WITNESSES}; {LINKED_MARKS}"):
            candidates.list_close_calls(tables)
            write_graph(graph_drafts, linking, settings, report, progress)
        _report_decisions(candidates, linking.corrections, reading.log, report)
        list_witnesses(tables)
        list_marks(tables)
        list_dependents(tables)
        redirected = write_redirects(tables, side_files[REDIRECTS], drafts[REDIRECTS], settings.base, last_base)
        report.redirects, report.withdrawn_redirects = redirected
        report.changes = count_changes(tables)
        give_lasting_ids(tables)
        save_identities(tables, identities, graph_drafts, settings.base)
        shutil.copyfile(evidence, drafts[EVIDENCE])
        shutil.copyfile(identities, drafts[IDENTITIES])
        late = candidates.write(drafts[CANDIDATES])
        report.list_unused(dict.fromkeys(late, "it was saved while this build ran; build again"), reading.log)
        drafts[REPORT].write_bytes(report.to_json())
        for path in outdated if report.redirects else [*outdated, side_files[REDIRECTS]]:
            all_drafts[path].unlink()
    # A file may be cut short by the network or a lack of memory, so the next build must try it again.
    if not reading.lost_files:
        cache.vouch_for(report)


def _report_decisions(candidates: Candidates, corrections: Corrections, log: Log, report: Report) -> None:
    unused = {candidates.decisions[number]: reason for number, reason in corrections.reasons().items()}
    report.decisions.applied = len(candidates.decisions) - len(unused)
    unused |= dict.fromkeys(candidates.overruled, "the file given with --decisions has another verdict on this pair")
    report.list_unused(unused, log)
