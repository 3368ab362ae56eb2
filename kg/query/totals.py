"""How many rows a saved query would give without its `limit`."""

import re
from collections.abc import Iterator

from kg.query.results import Engine
from kg.query.saved import TOKEN

_PIECE = re.compile(rf"{TOKEN.pattern} | [{{}}]", TOKEN.flags)


def rows_without_limit(sparql: str, limit: int, run: Engine) -> int:
    """Counts the rows of each part that has this LIMIT. That is far quicker than ordering and labelling them all."""
    prologue = "\n".join(re.findall(r"^\s*PREFIX\s.*", sparql, re.I | re.M))
    total = 0
    for part in _limited_parts(sparql, limit):
        (row,) = run(f"{prologue}\nSELECT (COUNT(*) AS ?rows) {{ {{ {part}\n}} }}")
        total += int(str(row["rows"]))
    return total


def _limited_parts(sparql: str, limit: int) -> Iterator[str]:
    """Each SELECT with this LIMIT, up to its ORDER BY. One that holds another such is passed over."""
    selects: dict[int, int] = {}  # where the latest began, by the depth of its braces
    depth, order, last_limit = 0, 0, -1
    for piece in _PIECE.finditer(sparql):
        depth += (piece[0] == "{") - (piece[0] == "}")
        if piece[0].upper() == "SELECT":
            selects[depth] = piece.start()
        if piece[0].upper() in ("ORDER", "}"):
            order = piece.start() if piece[0] != "}" else 0
        if piece["limit"] == str(limit):
            if selects.get(depth, -1) > last_limit:
                yield sparql[selects[depth] : order or piece.start()]
            last_limit = piece.start()
