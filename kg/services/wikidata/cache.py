"""Wikidata's answers on disk, as JSON Lines: one line a batch, added as soon as it arrives."""

from collections import defaultdict
from contextlib import suppress
from datetime import date
from pathlib import Path

import msgspec

from kg.services.wikidata.questions import Facts

_VERSION = 1


class _Batch(msgspec.Struct):
    version: int
    date: str
    endpoint: str
    question: str
    answers: dict[str, Facts]


class Cache:
    def __init__(self, path: Path, *, refresh: bool = False) -> None:
        """With `refresh`, the old answers are ignored, and are dropped once the first new one arrives."""
        self._path, self._refresh = path, refresh
        self.has_grown = False
        self._answers: defaultdict[tuple[str, str], dict[str, Facts]] = defaultdict(dict)
        for line in path.read_bytes().splitlines() if path.exists() and not refresh else ():
            # A line that is cut off, or is in a later version's form, is simply asked again.
            with suppress(msgspec.DecodeError, UnicodeError):
                if (batch := msgspec.json.decode(line, type=_Batch)).version == _VERSION:
                    self._answers[batch.endpoint, batch.question] |= batch.answers

    def answers(self, endpoint: str, question: str) -> dict[str, Facts]:
        return self._answers[endpoint, question]

    def add(self, endpoint: str, question: str, answers: dict[str, Facts]) -> None:
        line = msgspec.json.encode(_Batch(_VERSION, date.today().isoformat(), endpoint, question, answers))
        with self._path.open("w+b" if self._refresh and not self.has_grown else "a+b") as file:
            file.seek(max(0, file.tell() - 1))
            after_a_cut_line = file.read(1) not in (b"", b"\n")
            file.write(b"\n" * after_a_cut_line + line + b"\n")
        self._answers[endpoint, question] |= answers
        self.has_grown = True
