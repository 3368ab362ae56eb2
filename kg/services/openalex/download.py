"""A download that can be resumed. The works gather in `NAME.part`, and `NAME.state` says how far it has come."""

from pathlib import Path

import msgspec
import orjson

from kg.errors import InputError
from kg.services.openalex.api import Work
from kg.write.files import replacing

_VERSION = 1


class State(msgspec.Struct):
    version: int
    request: str
    size: int = 0
    """The bytes of the part file that count. Any after them are from a page that was not finished."""
    batches: int = 0
    position: dict[str, str] | None = {}
    """The next page of a list: empty before the first, and None after the last."""
    expected: int = 0
    merged: int = 0
    missing: list[str] = []
    incomplete: list[str] = []


class Download:
    def __init__(self, output: Path, request: str) -> None:
        self._output = output
        self.part = output.with_name(f"{output.name}.part")
        self._state_file = output.with_name(f"{output.name}.state")
        self.state = State(_VERSION, request)
        self.ids: set[str] = set()
        if self._state_file.exists() and self.part.exists():
            self._resume()

    def add(self, works: list[Work]) -> None:
        """Saves the works that are new, and then the state as it now is."""
        new = {work["id"]: work for work in works if work["id"] not in self.ids}
        self.part.parent.mkdir(parents=True, exist_ok=True)
        with self.part.open("ab") as file:
            file.truncate(self.state.size)
            self.state.size += file.write(b"".join(orjson.dumps(work) + b"\n" for work in new.values()))
        self.ids |= new.keys()
        with replacing(self._state_file) as file:
            file.write(msgspec.json.encode(self.state))

    def finish(self) -> None:
        self.part.replace(self._output)
        self._state_file.unlink()

    def _resume(self) -> None:
        advice = f"Delete {self.part} to start afresh, or name another output."
        try:
            saved = msgspec.json.decode(self._state_file.read_bytes(), type=State)
            if (saved.version, saved.request) != (_VERSION, self.state.request):
                raise InputError(f"A different download to {self._output} is unfinished. {advice}")
            with self.part.open("r+b") as file:
                if self.part.stat().st_size < saved.size:
                    raise ValueError("the part file has shrunk")
                file.truncate(saved.size)
                self.ids = {orjson.loads(line)["id"] for line in file}
        except (msgspec.DecodeError, ValueError, KeyError, TypeError) as error:
            raise InputError(f"The unfinished download to {self._output} is damaged. {advice}") from error
        self.state = saved
