"""The works that a file is to list."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import BinaryIO

from kg.export.workers import Workers
from kg.export.works.loading import Loader
from kg.export.works.work import Work
from kg.model.checksum import append_checksum
from kg.tasks import Result


@dataclass(frozen=True)
class WorkList:
    loader: Loader
    iris: Sequence[str]
    workers: Workers = field(default_factory=Workers)
    notes: list[str] = field(default_factory=list)
    """A writer adds what did not fit, or will look odd."""

    def each(self, describe: Callable[[Work], Result]) -> Iterator[Result]:
        """What the function makes of each work, in their order. It may run in another process."""
        return self.workers.map(lambda iris: map(describe, self.loader.works(iris)), self.iris)


def add_checksum_to_last_record(file: BinaryIO, end: str, before: str, after: str) -> None:
    """The checksum and its marks take the place of the `end` of the record that was written last, if there is one."""
    if file.tell():
        file.seek(file.tell() - len(end))
        append_checksum(file, before, after)
