"""Checks that SPARQL text is a well-formed query, says where it is not, and finds SERVICE clauses."""

import re
import string
from bisect import bisect_right
from itertools import accumulate

from pyoxigraph import Store

from kg.errors import QueryError
from kg.model.namespaces import QUERY_PREFIXES
from kg.query.display import printable
from kg.query.size import check_size

_SERVICE = re.compile("(servic)(e)", re.I)
_UPDATE = re.compile(
    r"(?:\s|#[^\n]*+|(?:PREFIX|BASE)[^<]*+<[^>]*+>)*+(?:INSERT|DELETE|LOAD|CLEAR|CREATE|DROP|COPY|MOVE|ADD|WITH)\b",
    re.I,
)
_PLACE = re.compile(r"error at (\d+):(\d+)")
# Among the tokens that the parser expected, its explanations are the only items that are sentences.
_EXPLANATION = re.compile(r"(?:expected(?: one of)?|,) ([A-Z][A-Za-z]* [A-Za-z* ()-]{8,})(?=,|$)")
_PADDING = " " * 40


def check(sparql: str, *, allow_service: bool = False) -> bool:
    """Raise QueryError for a syntax error, an update or a SERVICE clause. If one is allowed, say whether it has one."""
    check_size(sparql)
    # Oxigraph has no switch for SERVICE, and reads keywords even where they touch other tokens. So its own parser
    # decides: a text that still parses with the word misspelt has it only in names, strings, IRIs and comments.
    harmless = _misspell_service(sparql)
    if not _parse_error(harmless):
        return False
    if _UPDATE.match(sparql):
        raise QueryError("Updates are not supported: the graph is read-only. Change the input and run `kg build`.")
    # A NUL after the end keeps the original from running, and lets it fail as late as it can.
    if _parse_error(f"{sparql}\n\0") != _parse_error(f"{harmless}\n\0"):
        if allow_service:
            return True
        raise QueryError("SERVICE is not allowed without --allow-service, because it uses the network.")
    raise QueryError(_describe_error(sparql, harmless))


def is_well_formed(sparql: str) -> bool:
    return not _parse_error(_misspell_service(sparql))


def _misspell_service(sparql: str) -> str:
    # The new spelling must be unused, or two different prefixes would become one.
    taken = {letter.lower() for letter in re.findall("servic(?=(.))", sparql, re.I)}
    letter = next((letter for letter in string.ascii_lowercase if letter not in {*taken, "e"}), None)
    if not letter:
        raise QueryError("The query cannot be checked for SERVICE clauses: too many words begin with 'servic'.")
    return _SERVICE.sub(lambda word: word[1] + (letter if word[2] == "e" else letter.upper()), sparql)


def _parse_error(sparql: str) -> str:
    try:
        Store().query(sparql, prefixes=QUERY_PREFIXES)
    except SyntaxError as error:
        return str(error)
    except UnicodeError as error:
        raise QueryError("The query is not valid UTF-8 text.") from error
    except RuntimeError as error:
        raise QueryError(printable(str(error))) from error
    return ""


def _describe_error(sparql: str, harmless: str) -> str:
    # The parser reports a place up to a keyword's length too far. With padding, that place is still in the right word.
    words = list(re.finditer(r"\S+\s*", harmless))
    padded = "".join(word[0] + _PADDING for word in words)
    message = _parse_error(padded)
    if not words or not (place := _PLACE.match(message)):
        return f"Syntax error: {printable(message) if words else 'the query is empty.'}"
    offset = sum(len(line) + 1 for line in padded.split("\n")[: int(place[1]) - 1]) + int(place[2]) - 1
    index = bisect_right(list(accumulate(len(word[0]) + len(_PADDING) for word in words)), offset)
    explanation = "; ".join(_EXPLANATION.findall(" ".join(message.split())))
    if index == len(words):
        if "variable that is unbound" in explanation:
            return "Syntax error: with GROUP BY or an aggregate, every selected variable must be grouped or aggregated."
        index, explanation = -1, explanation or "the query is incomplete, or binds a variable twice"

    start = words[index].start()
    line_start = sparql.rfind("\n", 0, start) + 1
    number = sparql.count("\n", 0, start) + 1
    line = printable(sparql[line_start:].partition("\n")[0].rstrip())
    marker = " " * (start - line_start) + "^" * len(words[index][0].rstrip())
    heading = f"Syntax error at line {number}, column {start - line_start + 1}"
    return f"{heading}{explanation and ': '}{explanation}\n  {line}\n  {marker}"
