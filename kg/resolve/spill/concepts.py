"""The concepts that a build's input holds, on disk for the workers that look for mentions."""

from pathlib import Path

from msgspec import msgpack

from kg.model.records import PackedSubject


def save_concepts(folder: str, concepts: list[PackedSubject]) -> None:
    Path(folder, "concepts").write_bytes(msgpack.encode(concepts))


def load_concepts(folder: str) -> list[PackedSubject]:
    return msgpack.decode(Path(folder, "concepts").read_bytes(), type=list[PackedSubject])
