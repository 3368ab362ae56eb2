"""Reads SPARQL text as tokens or as a syntax tree, and says where it is wrong.

Lark parses, with our grammar. rdflib's parser would double the time of a quick query, and tree-sitter-sparql 0.1 does
not install on Windows or on Python 3.13.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

from lark import Lark, Token, UnexpectedCharacters, UnexpectedInput, UnexpectedToken
from lark.exceptions import VisitError

from kg.errors import QueryError, QuerySyntaxError
from kg.paths import user_cache
from kg.query.display import printable
from kg.query.sparql import tree
from kg.query.sparql.building import Builder
from kg.query.sparql.building_expressions import MistakeError
from kg.query.sparql.checks import check_variables
from kg.query.sparql.limits import refusing_depth, within_limits

_UPDATES = {"INSERT", "DELETE", "LOAD", "CLEAR", "CREATE", "DROP", "COPY", "MOVE", "ADD", "WITH"}
_IN_PROLOGUE = {"BASE", "PREFIX", "PREFIXED_NAME", "IRI"}


def tokens(sparql: str) -> Iterator[Token]:
    """Those up to the first character that begins none. Comments and white space lie between them."""
    with suppress(UnexpectedCharacters):
        yield from _parser().parse_interactive(sparql).lexer_thread.lex(None)


def first_keyword(sparql: str) -> Token | None:
    """The word after the declarations: SELECT, for example."""
    return next((token for token in tokens(sparql) if token.type not in _IN_PROLOGUE), None)


def check(sparql: str, *, allow_service: bool = False) -> bool:
    """Raise QueryError for a mistake, an update or a SERVICE clause. If one is allowed, say whether it has one."""
    has_service = tree.has_service(parse(sparql))
    if has_service and not allow_service:
        raise QueryError("SERVICE is not allowed without --allow-service, because it uses the network.")
    return has_service


@lru_cache(maxsize=64)
def parse(sparql: str) -> tree.Query:
    if re.search("[\ud800-\udfff]", sparql):
        raise QueryError("The query is not valid UTF-8 text.")
    if (keyword := first_keyword(sparql)) and keyword.upper() in _UPDATES:
        raise QueryError("Updates are not supported: the graph is read-only. Change the input and run `kg build`.")
    parser, variables = _parser().parse_interactive(sparql), set()
    try:
        for token in within_limits(parser.iter_parse()):
            if token.type == "VARIABLE":
                variables.add(token[1:])
        query = Builder(variables).transform(parser.feed_eof())
    except UnexpectedInput as error:
        raise _unexpected(sparql, error) from None
    except VisitError as error:
        with refusing_depth():
            if not isinstance(mistake := error.orig_exc, MistakeError):
                raise mistake from None
        raise _error_at(sparql, mistake.token, mistake.explanation) from None
    with refusing_depth():
        check_variables(query)
    return query


@cache
def _parser() -> Lark:
    """Lark takes a tenth of a second to work out its tables, so it keeps them for the next command."""
    with suppress(OSError):
        user_cache().mkdir(parents=True, exist_ok=True)
    grammar = Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8")
    return Lark(grammar, parser="lalr", lexer="basic", cache=str(user_cache() / "sparql-parser"))


def _unexpected(sparql: str, error: UnexpectedInput) -> QueryError:
    if not isinstance(error, UnexpectedToken):
        start = error.pos_in_stream or 0
        explanation = "this string is not closed" if sparql[start] in "\"'" else ""
        return _error_at(sparql, Token("", sparql[start], start), explanation)
    if error.token.type == "$END":
        if not (read := [*tokens(sparql)]):
            return QueryError("Syntax error: the query is empty.")
        return _error_at(sparql, read[-1], "the query is incomplete")
    return _error_at(sparql, error.token, "")


def _error_at(sparql: str, token: Token, explanation: str) -> QuerySyntaxError:
    start = token.start_pos or 0
    line_start = sparql.rfind("\n", 0, start) + 1
    number, before = sparql.count("\n", 0, start) + 1, sparql[line_start:start]
    word = token.partition("\n")[0]
    heading = f"Syntax error at line {number}, column {len(before) + 1}{explanation and ': '}{explanation}"
    line = printable(sparql[line_start:].partition("\n")[0].rstrip())
    error = QuerySyntaxError(f"{heading}\n  {line}\n  {' ' * len(printable(before))}{'^' * len(word)}")
    error.heading, error.start, error.end = heading, start, start + len(word)
    return error
