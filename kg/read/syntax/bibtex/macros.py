"""@string macros, and the TeX commands that a @preamble defines."""

import re
from collections.abc import Iterator
from contextlib import suppress

from msgspec import Struct

from kg.model.problems import quoted
from kg.read.syntax.bibtex import journals
from kg.read.syntax.bibtex.syntax import MAX_DEPTH, Block, Notice, Refusal, Value
from kg.values.dates import ENGLISH_MONTHS
from kg.values.tex import GROUP
from kg.values.tex_symbols import ACCENTS, symbol

# What the macros of one value may add to it. Each use costs something too, since a macro may be empty.
_BUDGET = 1 << 18
_COST_OF_USE = 32
_TOO_LARGE = ("too-large", f"macros expand to more than {_BUDGET >> 10} kB")
_TOO_DEEP = ("too-deep", "macros expand without end")

MONTHS = {name: month.title() for month in ENGLISH_MONTHS for name in (month, month[:3])} | {"sept": "September"}
_BUILT_IN = MONTHS | journals.MACROS
_DEFINITION = re.compile(
    r"\\(?:(?:(?:re)?new|provide)command\*?\s*+\{?\s*+(\\[a-zA-Z]++)\s*+\}?\s*+(?:\[(\d)\])?"
    rf"|def\s*+(\\[a-zA-Z]++)\s*+(?:#(\d))*+)\s*+({GROUP})"
)
_COMMAND = re.compile(r"\\(?:[a-zA-Z]++|.)")
_ARGUMENT = re.compile(rf"\s*+({GROUP}|[^\\{{}}])")
_PARAMETER = re.compile(r"#([1-9])")


def definitions(block: Block) -> Iterator[tuple[str, Value]]:
    """Each name that a @string or @preamble defines, with its value.

    The name of a TeX command keeps its backslash, and its value starts with one digit, the number of its arguments.
    """
    for name, value in block.fields:
        if block.type == "string":
            yield name, re.sub(r"\s+", " ", value) if isinstance(value, str) else value
            continue
        for found in _DEFINITION.finditer(value if isinstance(value, str) else "".join(value[::2])):
            command, body = found[1] or found[3], found[5]
            # The definition of a logo is all kerning and boxes; its name reads better.
            is_logo = re.search(r"\\(?:kern|raise|lower|if|font)", body)
            if symbol(command[1:]) is None and command[1:] not in (*ACCENTS, "url", "path", "href") and not is_logo:
                yield command, (found[2] or found[4] or "0") + body


class Macros(Struct):
    """The macros in force at one place in a file. None stands for one that other files disagree about."""

    values: dict[str, Value | None]
    has_commands: bool = False

    def copy(self) -> "Macros":
        return Macros(self.values.copy(), self.has_commands)

    def define(self, name: str, value: Value) -> None:
        """As in BibTeX, a definition is fixed when it is read: redefining its parts later does not change it."""
        if not isinstance(value, str):
            notices: list[Notice] = []
            with suppress(Refusal):
                text = self.expand(value, notices)
                if not notices and len(text) < 1000:
                    value = text
        self.values[name] = value
        self.has_commands |= name.startswith("\\")

    def expand(self, value: tuple[str, ...], notices: list[Notice]) -> str:
        """A macro that is not known stays as its name, and adds a notice."""
        texts = []
        budget = _BUDGET

        def add(pieces: tuple[str, ...], depth: int) -> None:
            nonlocal budget
            if depth > MAX_DEPTH:
                raise Refusal(*_TOO_DEEP)
            texts.append(pieces[0])
            for name, text in zip(pieces[1::2], pieces[2::2], strict=True):
                meaning = self.values.get(name.lower(), _BUILT_IN.get(name.lower()))
                if meaning is None:
                    notices.append(self._notice(name))
                    meaning = f" {name} "
                budget -= _COST_OF_USE + (len(meaning) if isinstance(meaning, str) else sum(map(len, meaning)))
                if budget < 0:
                    raise Refusal(*_TOO_LARGE)
                if isinstance(meaning, str):
                    texts.append(meaning)
                else:
                    add(meaning, depth + 1)
                texts.append(text)

        add(value, 0)
        return "".join(texts)

    def apply_commands(self, text: str) -> str:
        budget = _BUDGET

        def apply(source: str, depth: int) -> str:
            nonlocal budget
            if depth > MAX_DEPTH:
                raise Refusal(*_TOO_DEEP)
            texts, position = [], 0
            for command in _COMMAND.finditer(source):
                meaning = self.values.get(command[0])
                if not isinstance(meaning, str) or not meaning[:1].isdecimal() or command.start() < position:
                    continue
                texts.append(source[position : command.start()])
                position = command.end()
                arguments: dict[str, str] = {}
                while len(arguments) < int(meaning[0]) and (argument := _ARGUMENT.match(source, position)):
                    arguments[str(len(arguments) + 1)], position = argument[1], argument.end()
                pieces = _PARAMETER.split(meaning[1:])
                pieces[1::2] = [arguments.get(number, "") for number in pieces[1::2]]
                budget -= _COST_OF_USE + sum(map(len, pieces))
                if budget < 0:
                    raise Refusal(*_TOO_LARGE)
                texts.append(apply("".join(pieces), depth + 1))
            return "".join(texts) + source[position:]

        return apply(text, 0)

    def _notice(self, name: str) -> Notice:
        if name.lower() in self.values:
            return "ambiguous-macro", f"other files disagree about the macro {quoted(name)}, so its name is kept"
        return "unknown-macro", f"no @string defines the macro {quoted(name)}, so its name is kept"
