"""The cache as one build sees it: the key of each input, and whether there is anything to do at all.

A build leaves a receipt, which is a digest of all that it was given and all that it wrote.
"""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

import msgspec

from kg.pipeline.cache.entries import entry_names, keep_only
from kg.pipeline.cache.folders import MOST_BYTES, CacheFolder, cache_folder, remove_cache
from kg.pipeline.cache.versions import code_version, content_version, key_of, known_state, versions_of
from kg.pipeline.output_paths import SIDE_FILES, earlier_graph_files
from kg.pipeline.report import Report
from kg.pipeline.request import Request
from kg.read.files.inputs import InputFile
from kg.write.file_set import writing_alone
from kg.write.files import replacing
from kg.write.ownership import bears
from kg.write.side_files import CANDIDATES, REDIRECTS, REDIRECTS_MARK, REPORT, beside


class BuildCache:
    def __init__(self, request: Request, files: list[InputFile], scratch: str, folder: CacheFolder | None) -> None:
        self._request, self._receipt = request, folder.path / "receipt" if folder else None
        is_too_large = folder and folder.is_limited and sum(file.size for file in files) > MOST_BYTES
        self.entries = str(folder.entries) if folder and not is_too_large else ""
        """The folder for what is read. It is empty if that is not kept."""

        local = _local_inputs(files, request.graph)
        self._states = {path: known_state(path) for path in (*local, *map(str, request.own_files))}
        versions = _versions(local, scratch)
        reader = code_version(), folder and folder.identity, request.columns
        self._keys: dict[str, str] = {}
        for file in files:
            version = f"{file.size} {file.version}" if file.is_remote else versions.get(file.path)
            facts = file.name, file.path.removeprefix(scratch), file.is_named, file.skip_reason, version
            self._keys[file.path] = key_of(ascii((reader, facts)))
        inputs = [(self.key(file), file.inputs) for file in files]
        self._given = key_of(ascii((request, inputs, list(map(content_version, request.own_files)))))
        self._candidates_found = content_version(self._candidates)
        self._candidates_written = ""

    def key(self, file: InputFile) -> str:
        """It changes with all that opening this file depends on, but not with its label or its place among others."""
        return self._keys[file.path]

    def report_if_up_to_date(self) -> Report | None:
        """The report, if building would only write again what is there."""
        if not self._receipt or not self._is_vouched_for():
            return None
        with writing_alone(self._request.graph):
            if not self._is_vouched_for():
                return None  # Another build had the lock.
            path = beside(self._request.graph, REPORT)
            report = msgspec.json.decode(saved := path.read_bytes(), type=Report)
            report.note_up_to_date()
            if report.to_json() != saved:
                with replacing(path) as file:
                    file.write(report.to_json())
                self._save_receipt(self._candidates_found)
        return report

    def note_candidates(self, draft: Path) -> None:
        """Call this just before the draft replaces the file. What was saved there meanwhile has not been applied."""
        if content_version(self._candidates) == self._candidates_found:
            self._candidates_written = content_version(draft)

    def vouch_for(self, report: Report) -> None:
        """Call this inside `writing_alone`, once the files are in place."""
        # A problem in the candidates file gives a line, which the next build would give as the file is now.
        has_moved_lines = self._candidates_written != self._candidates_found and any(
            problem.file == str(self._candidates) for problem in report.problems
        )
        if self._candidates_written and not has_moved_lines and not self._edited():
            self._save_receipt(self._candidates_written)

    def forget_edited_files(self) -> None:
        """What was read from a file while it was being edited is not what its key stands for."""
        edited = {self._keys.get(path) for path in self._edited()}
        if any(name.partition(".")[0] in edited for name in entry_names(self.entries)):
            keep_only(self.entries, ())  # Other files may have been read with its entities.

    @property
    def _candidates(self) -> Path:
        return beside(self._request.graph, CANDIDATES)

    def _edited(self) -> list[str]:
        return [path for path, state in self._states.items() if known_state(path) != state]

    def _outputs(self) -> list[Path]:
        graph = self._request.graph
        side_files = (beside(graph, ending) for ending in SIDE_FILES)
        return sorted({*self._request.paths, *earlier_graph_files(graph), *side_files})

    def _is_vouched_for(self) -> bool:
        with suppress(OSError):
            saved = self._receipt.read_bytes() if self._receipt else b""
            return saved.startswith(self._given.encode()) and saved == self._digest(self._candidates_found)
        return False

    def _save_receipt(self, candidates: str) -> None:
        if self._receipt:
            with suppress(OSError):
                self._receipt.write_bytes(self._digest(candidates))

    def _digest(self, candidates: str) -> bytes:
        """The user may be saving the candidates file at this moment, so its version is given."""
        others = [path for path in self._outputs() if path != self._candidates]
        return f"{self._given} {key_of(ascii(others), versions_of(others), candidates)}".encode()


def _local_inputs(files: list[InputFile], graph: Path) -> list[str]:
    """The last build's own RDF may lie in a folder of inputs. It is never read, and the receipt covers it."""
    own = earlier_graph_files(graph)
    if bears(redirects := beside(graph, REDIRECTS), re.escape(REDIRECTS_MARK.encode())):
        own.add(redirects)
    skipped = set(map(os.path.realpath, own))
    return [file.path for file in files if not (file.is_remote or file.skip_reason or file.path in skipped)]


def _versions(paths: list[str], scratch: str) -> dict[str, str]:
    """What came through a pipe lies in a new file each time, so only its content can tell."""
    piped = {path: content_version(path) for path in paths if path.startswith(scratch + os.sep)}
    lasting = [path for path in paths if path not in piped]
    return piped | dict(zip(lasting, versions_of(lasting), strict=True))


@contextmanager
def build_cache(request: Request, files: list[InputFile], scratch: str) -> Iterator[BuildCache]:
    if not request.uses_cache:
        remove_cache(request.paths[0])
    with cache_folder(request.paths[0], request.work_dir) if request.uses_cache else nullcontext() as folder:
        cache = BuildCache(request, files, scratch, folder)
        try:
            yield cache
        finally:
            cache.forget_edited_files()
