from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

import pytest
from samples import as_bytes

from kg.model.problems import Log
from kg.read import formats
from kg.read.files import opening as files
from kg.read.files.chunk import Chunk
from kg.read.files.inputs import InputFile
from kg.read.readers import bibtex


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
            opened = files.open_input(InputFile(path.name, str(path), True), str(tmp_path / "unpacked"))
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


@dataclass
class Reading:
    records: list = field(default_factory=list)
    lines: list = field(default_factory=list)
    problems: list = field(default_factory=list)  # line, severity and code
    rejected: int = 0
    unmapped: Counter = field(default_factory=Counter)

    @property
    def record(self):
        (only,) = self.records
        return only

    @property
    def codes(self):
        return [code for _, _, code in self.problems]

    def __getitem__(self, key):
        (only,) = (record for record in self.records if record.key == key)
        return only


@pytest.fixture
def read(tmp_path):
    """Reads each text as a BibTeX file. With `cut`, a file is cut into chunks wherever it may be."""

    def read_files(*texts, cut=False):
        chunks = []
        for number, text in enumerate(texts):
            data = text if isinstance(text, bytes) else text.encode()
            path = tmp_path / f"{number}.bib"
            path.write_bytes(data)
            cuts = [boundary.end() for boundary in bibtex.READER.boundary.finditer(data)] if cut else []
            chunks += [Chunk(path.name, str(path), "bibtex", *span) for span in pairwise([0, *cuts, len(data)])]
        reading, lines_before = Reading(), 0
        for chunk in bibtex.READER.prepare(chunks, map):
            lines_before = lines_before if chunk.start else 0
            log = Log(chunk.file)
            for record in bibtex.READER.read(chunk, log):
                reading.records.append(record)
                reading.lines.append(lines_before + log.line)
            reading.problems += [(lines_before + found.line, found.severity, found.code) for found in log.problems]
            reading.rejected += log.rejected
            reading.unmapped += log.unmapped
            lines_before += chunk.text().count("\n")
        return reading

    return read_files


@pytest.fixture
def entry(read):
    """Reads one entry with these fields."""
    return lambda fields, type="article": read(f"@{type}{{key,\n{fields}\n}}\n")
