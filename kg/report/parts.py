"""What a report is made of. The page and the workbook show the same parts."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass


class Year(int):
    """A number that takes no thousands separator."""


class MeanYear(float):
    """A year with one decimal."""


class Credit(float):
    """A fractional count. It keeps the three decimals of its query, since rounding twice can give a wrong digit."""


class Share(float):
    """A part of 1, which is shown in percent."""


class Address(str):
    """An IRI, which is shown in its short form."""


Cell = str | int | float | None


@dataclass(frozen=True)
class Table:
    name: str  # of its sheet, and of its place in the page
    title: str
    caption: str  # what is counted, and what that rests on
    headings: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    commands: Sequence[str]  # those that give its data
    cautions: Sequence[str] = ()  # how it could mislead


@dataclass(frozen=True)
class Figure:
    data: Table  # The figure has its name, title and caption.
    draw: Callable[[], str]


@dataclass(frozen=True)
class Prose:
    title: str
    text: str


@dataclass(frozen=True)
class Absent:
    """Stands for a table or figure that the data cannot give."""

    title: str
    reason: str


Part = Table | Figure | Prose | Absent


@dataclass(frozen=True)
class Section:
    title: str
    parts: Sequence[Part]


@dataclass(frozen=True)
class Contents:
    title: str
    scope: str  # which works it is about
    sections: Sequence[Section]

    def labelled(self, section: Section) -> list[tuple[str, Part]]:
        """The parts of a section, each with a label such as "Table 3", or with none."""
        return [(label, part) for label, part, within in self._numbered() if within is section]

    def parts(self) -> list[tuple[str, Part]]:
        return [(label, part) for label, part, _ in self._numbered()]

    def _numbered(self) -> Iterator[tuple[str, Part, Section]]:
        numbers = {Table: 0, Figure: 0}
        for section in self.sections:
            for part in section.parts:
                if isinstance(part, Table | Figure):
                    numbers[type(part)] += 1
                    yield f"{type(part).__name__} {numbers[type(part)]}", part, section
                else:
                    yield "", part, section
