from dataclasses import dataclass, field

import pytest
from samples import as_bytes

from kg.model.problems import Log
from kg.read import formats
from kg.read.files import opening as files
from kg.read.files.inputs import Source


@dataclass
class Loaded:
    records: list = field(default_factory=list)
    problems: list = field(default_factory=list)  # code and line
    rejected: int = 0

    @property
    def record(self):
        (only,) = self.records
        return only

    @property
    def codes(self):
        return [code for code, _ in self.problems]


@pytest.fixture
def load(tmp_path):
    """Reads a file of any format to records. With `cut`, it is cut into chunks wherever it may be."""

    def run(content, cut=False):
        path = tmp_path / "export"
        path.write_bytes(as_bytes(content))
        with pytest.MonkeyPatch.context() as patch:
            for name, form in formats.FORMATS.items() if cut else ():
                patch.setitem(formats.FORMATS, name, form._replace(chunk_bytes=1))
            opened = files.open_source(Source(path.name, str(path), True), str(tmp_path / "unpacked"))
        loaded, lines = Loaded(problems=[(problem.code, problem.line) for problem in opened.problems]), 0
        for chunk in formats.prepare(opened.chunks, map):
            log = Log(chunk.file)
            loaded.records += formats.read(chunk, log)
            loaded.problems += [(problem.code, lines + problem.line) for problem in log.problems]
            loaded.rejected += log.rejected
            lines += log.lines
        loaded.problems.sort(key=lambda problem: problem[::-1])
        return loaded

    return run
