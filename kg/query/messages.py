"""Notes and errors that carry their things and parameters as data, so that each front end can word them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from kg.errors import QueryError
from kg.query.display import closest, printable, shorten


@dataclass(frozen=True)
class LabelledThing:
    iri: str
    label: str

    def __str__(self) -> str:
        return f"{self.label} ({shorten(self.iri)})"


@dataclass(frozen=True)
class ParameterName:
    name: str

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class Setting:
    name: str
    value: str

    def __str__(self) -> str:
        return f"{self.name}={self.value}"


@dataclass(frozen=True)
class Suggestion:
    """The text that was probably meant, and the setting that would try it."""

    text: str
    setting: Setting

    def __str__(self) -> str:
        return f"'{self.text}'"


Part = str | LabelledThing | ParameterName | Setting | Suggestion


class Message(str):
    """As a string it is worded for a terminal. A page words the `parts` itself, with links and its form's labels."""

    parts: tuple[Part, ...]

    def __new__(cls, *parts: Part) -> "Message":
        message = super().__new__(cls, printable("".join(map(str, parts))))
        message.parts = parts
        return message


def joined(parts: Iterable[Part], separator: str) -> list[Part]:
    return [each for part in parts for each in (separator, part)][1:]


def suggesting(parameter: str, value: str) -> list[Part]:
    """A sentence that proposes this value for the parameter, or nothing if there is no value."""
    return [" Did you mean ", Suggestion(value, Setting(parameter, value)), "?"] if value else []


def suggesting_name(typed: str, value: str, known: Iterable[str]) -> list[Part]:
    """A sentence that proposes the parameter whose name was misspelt, if one is close."""
    name = closest(typed, known)
    return [" Did you mean ", Suggestion(name, Setting(name, value)), "?"] if name else []


@dataclass(frozen=True)
class Choice:
    iri: str
    description: str


class AmbiguousNameError(QueryError):
    """A name fits `total` things, of which `choices` are the first. Each could be given as the `parameter`."""

    def __init__(self, heading: str, choices: Sequence[Choice], total: int, parameter: str = "") -> None:
        super().__init__(heading, choices, total, parameter)
        self.heading, self.choices, self.total, self.parameter = heading, choices, total, parameter

    def __str__(self) -> str:
        start = f"{self.parameter}=" if self.parameter else ""
        lines = [self.heading, *(f"  {start}{shorten(each.iri)}  {each.description}" for each in self.choices)]
        if more := self.total - len(self.choices):
            lines.append(f"  and {more} more")
        return "\n".join(map(printable, lines))
