"""Refuses a query that could overflow the engine's stack, which would end the whole process without a message.

Oxigraph recurses once for each bracket, and once for each link of any chain: `||`, `+`, UNION, a path, or plain
patterns. One limit on the number of tokens therefore covers every kind of chain.
"""

import re

from kg.errors import QueryError

MAX_DEPTH = 100
MAX_TOKENS = 4000

_TOKEN = re.compile(
    r"""(?P<comment>\#[^\r\n]*)
    | (?P<open><<|[({\[]) | (?P<close>>>|[)}\]])
    | (?P<iri><[^\s<>"{}|^`]*+>)
    | (?P<term>
        \"\"\"(?:\\.|(?!\"\"\").)*+(?:\"\"\")? | '''(?:\\.|(?!''').)*+(?:''')?
        | "(?:\\.|[^\\"\n])*+"? | '(?:\\.|[^\\'\n])*+'?
        | [?$]\w+ | @[\w-]+ | (?:[^\W\d][\w-]{0,99})?:(?:(?:[\w:%]|\\.)(?:[\w:%-]|\\.)*+)? | \w+
    ) | \S""",
    re.VERBOSE | re.DOTALL,
)


def check_size(sparql: str) -> None:
    brackets: list[str] = []
    tokens = negations = position = 0
    values_depth: int | None = None
    follows_operand = False
    while token := _TOKEN.search(sparql, position):
        kind, text, position = token.lastgroup, token[0], token.end()
        if kind == "comment":
            continue
        if kind == "iri" and follows_operand and values_depth is None and brackets[-1:] == ["("]:
            # Here the engine may read "<" as less than, so what looks like an IRI may be more of the expression.
            if "'" in text or "#" in text:
                # It is then unknown where strings and comments lie, so every sign from here on counts.
                _check_limits(0, tokens + len(re.findall(r"\w+|\S", sparql[token.start() :])))
            else:
                kind, position = None, token.start() + 1
        if kind == "open":
            brackets.append(text)
        elif kind == "close" and brackets:
            brackets.pop()
        # The rows of VALUES are a flat list to the engine, however many there are.
        if text.upper() == "VALUES":
            values_depth = len(brackets)
        elif text == "}" and values_depth == len(brackets):
            values_depth = None
        tokens += values_depth is None or text.upper() in ("VALUES", "{")
        negations = negations + 1 if text == "!" else 0
        follows_operand = kind in ("term", "iri", "close")
        _check_limits(len(brackets) + negations, tokens)


def _check_limits(depth: int, tokens: int) -> None:
    if depth > MAX_DEPTH:
        raise QueryError(f"The query is nested too deeply: the limit is {MAX_DEPTH} levels.")
    if tokens > MAX_TOKENS:
        raise QueryError(
            f"The query is too long: the limit is {MAX_TOKENS:,} terms, keywords and signs. "
            "Put long lists in VALUES, which has no limit."
        )
