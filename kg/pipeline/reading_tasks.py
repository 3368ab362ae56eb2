"""The two tasks of reading, opening a file and spilling a chunk. Each is taken from the cache if it is there."""

import os
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import Struct
from msgspec.structs import asdict, replace

from kg.pipeline.cache.entries import entry_names, recall
from kg.pipeline.cache.numbering import number_parts
from kg.pipeline.cache.versions import key_of
from kg.pipeline.chunk_reading import ChunkResult, read_chunk
from kg.pipeline.settings import Settings
from kg.read.files.chunk import Chunk
from kg.read.files.inputs import InputFile
from kg.read.files.opening import Opened, open_input

# Any other setting, and so any that is added later, is a part of each chunk's key.
_NOT_FOR_READING = ("folder", "cache", "build", "syntax", "description", "labels")


class ChunkTask(Struct):
    number: int  # of its part of the spill
    file_key: str
    key: str
    chunk: Chunk

    @property
    def opening_entry(self) -> str:
        return _opening_entry(self.file_key)

    def entry(self, amended_by: str) -> str:
        """Its name in the cache. `amended_by` is the key of the entities that are at hand."""
        return f"{self.file_key}.{self.key}.{self.number}.{amended_by}"


def open_file(settings: Settings, task: tuple[str, InputFile]) -> Opened:
    key, file = task
    copies = Path(settings.folder, f"unpacked-{key}")

    def open_anew() -> Opened:
        opened = open_input(file, str(copies), settings.columns)
        for chunk in opened.chunks:
            chunk.path = _in_any_build(chunk.path, settings)
        return opened

    def is_lasting(opened: Opened) -> bool:
        # An error may come from the network or a lack of memory, and not from the file.
        return bool(opened.chunks) and all(problem.severity != "error" for problem in opened.problems)

    opened = recall(settings.cache, _opening_entry(key), copies, open_anew, is_lasting)
    for chunk in opened.chunks:
        chunk.path = os.path.join(settings.folder, chunk.path)
    return opened


def chunk_tasks(chunks: list[Chunk], file_key_at: dict[str, str], settings: Settings) -> dict[int, ChunkTask]:
    """By the number of the part, in the order of the chunks. `file_key_at` has the key for each chunk's path."""
    options = ascii([value for name, value in asdict(settings).items() if name not in _NOT_FOR_READING])
    keys = [
        # A context holds what other files give to this one: macros, and the parents of its entries.
        key_of(
            file_key_at[each.path],
            ascii(_in_any_build(each.path, settings)),
            each.start,
            each.end,
            each.context,
            options,
        )
        for each in chunks
    ]
    numbers = number_parts(list(map(_earlier_numbers(settings.cache).get, keys)))
    return {
        number: ChunkTask(number, file_key_at[chunk.path], key, chunk)
        for number, key, chunk in zip(numbers, keys, chunks, strict=True)
    }


def spill_chunk(settings: Settings, amended_by: str, task: ChunkTask) -> tuple[ChunkResult, list[str]]:
    """Also returns the names of the chunk's files. They are written apart first, so that any reader's can be kept."""
    # A cluster runs a lost worker's task again, so each attempt has a folder of its own.
    with TemporaryDirectory(prefix="chunk-", dir=settings.folder) as own:
        read = partial(read_chunk, replace(settings, folder=own), task.number, task.chunk, settings.folder)
        result = recall(settings.cache, task.entry(amended_by), Path(own), read)
        names = os.listdir(own)
        for name in names:
            os.replace(os.path.join(own, name), os.path.join(settings.folder, name))
    return result, names


def _opening_entry(file_key: str) -> str:
    return f"{file_key}.opened"


def _earlier_numbers(cache: str) -> dict[str, int]:
    """By the key of each chunk that has an entry."""
    names = (name.split(".") for name in entry_names(cache))
    return {parts[1]: int(parts[2]) for parts in names if len(parts) == 4 and parts[2].isdecimal()}


def _in_any_build(path: str, settings: Settings) -> str:
    """Each build spills to another folder, so a path in there is made relative."""
    return path.removeprefix(settings.folder + os.sep)
