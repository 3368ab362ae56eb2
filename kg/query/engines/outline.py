"""A query's tokens, nested by its brackets. That is enough to choose an engine, and the engine does the parsing."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from kg.query.saved import TOKEN

_PIECE = re.compile(rf"\d*\.\d+ | \d+(?=-) | _?:\w+ | {TOKEN.pattern} | != | \S", TOKEN.flags)


@dataclass
class Brackets:
    """What stands between a pair of brackets of any kind."""

    opening: str
    items: list["str | Brackets"] = field(default_factory=list)

    def tokens(self) -> Iterator[str]:
        """Those at every depth."""
        return (item for brackets in self.walk() for item in brackets.items if isinstance(item, str))

    def walk(self) -> Iterator["Brackets"]:
        """These brackets, and all that they enclose."""
        waiting = [self]
        while waiting:
            yield (brackets := waiting.pop())
            waiting += [item for item in brackets.items if isinstance(item, Brackets)]

    def variables(self) -> set[str]:
        return {token[1:] for token in self.tokens() if is_variable(token)}


def outline(sparql: str) -> Brackets:
    """Comments are left out, and keywords are in upper case."""
    unclosed = [Brackets("")]
    for piece in _PIECE.finditer(sparql):
        token = piece[0]
        if token in ("(", "[", "{"):
            unclosed[-1].items.append(inner := Brackets(token))
            unclosed.append(inner)
        elif token in (")", "]", "}") and len(unclosed) > 1:
            unclosed.pop()
        elif piece["limit"]:
            unclosed[-1].items.append("LIMIT")
        elif token[0] != "#":
            unclosed[-1].items.append(token.upper() if token.isidentifier() else token)
    return unclosed[0]


def is_variable(token: str) -> bool:
    """A labelled blank node acts as one. A question mark alone belongs to a path."""
    return len(token) > 1 and token.startswith(("?", "$", "_:"))
