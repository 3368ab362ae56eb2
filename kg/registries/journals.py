"""The list of journals, as `benchmarks/venues/pack_journals.py` has packed it. `journal_list/README.md` credits it.

Each file is sorted text, so a look-up is a binary search and nothing is parsed before it is asked for.
"""

from bisect import bisect_left
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from kg.packed_lists import cells_of_line, unpacked

FOLDER = Path(__file__).with_name("journal_list")
LOOSE = "?"  # It follows the number of a journal that has a name only loosely.


class Journal(NamedTuple):
    """One title. A renamed journal has a row for each of its titles, and a row without an ISSN may repeat another."""

    number: int  # its line in this release of the list
    name: str
    issns: tuple[str, ...]


class Named(NamedTuple):
    """The numbers of the journals that have one name."""

    exactly: tuple[int, ...]  # It is their title, or their usual abbreviation.
    loosely: tuple[int, ...]  # It is an acronym or a rarer form, or a better known namesake has it too.


def release() -> str:
    return (FOLDER / "release.txt").read_text(encoding="utf-8").strip()


@lru_cache(1 << 14)
def journal(number: int) -> Journal:
    name, *issns = _lines("titles")[number].decode().split("\t")
    return Journal(number, name, tuple(issns))


def with_issn(issn: str) -> list[Journal]:
    """Nearly always one or none. A few journals kept their ISSN when they were renamed."""
    return [journal(int(number)) for number in _cells("issns", issn_key(issn))]


def issn_key(issn: str) -> str:
    """The hyphen and the check digit would only take room."""
    return issn[:4] + issn[5:8]


def names_with_initials(initials: str) -> list[tuple[str, str]]:
    """Each name whose words start with these letters, as folded words, with the text that `named` reads."""
    cells = _cells("names", initials)
    return list(zip(cells[::2], cells[1::2], strict=True))


def names_from_initials(initials: str) -> list[tuple[str, str]]:
    """The same, with the names that go on with further words."""
    lines, start = _lines("names"), initials.encode()
    found = lines[bisect_left(lines, start) : bisect_left(lines, start + b"\xff")]
    return [name for line in found for name in names_with_initials(line.partition(b"\t")[0].decode())]


def named(numbers: str) -> Named:
    written = numbers.split()
    return Named(
        tuple(int(each) for each in written if not each.endswith(LOOSE)),
        tuple(int(each.removesuffix(LOOSE)) for each in written if each.endswith(LOOSE)),
    )


@cache
def whole_words() -> frozenset[str]:
    """The words of titles that the list does not use as abbreviations: "neuron", but not "cell", as in "Mol Cell"."""
    return frozenset(_unpacked("words").decode().split())


def _cells(file: str, key: str) -> list[str]:
    return cells_of_line(_lines(file), key)[1:]


@cache
def _lines(file: str) -> list[bytes]:
    return _unpacked(file).split(b"\n")


def _unpacked(file: str) -> bytes:
    return unpacked(FOLDER / f"{file}.tsv.gz")
