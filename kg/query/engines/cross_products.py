"""Finds patterns that nothing ties together. sparq holds all their pairs in memory, even to give the first ten."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from kg.query.engines.outline import Brackets, is_variable

_TYPE = "A", "rdf:type", "<http://www.w3.org/1999/02/22-rdf-syntax-ns#type>"
_PATH_MARKS = {"*", "+", "?", "|", "!"}
_KEYWORDS = "OPTIONAL", "MINUS", "UNION", "FILTER", "BIND", "VALUES", "GRAPH"


@dataclass(frozen=True)
class _Rows:
    """The matches of some patterns that variables tie together."""

    variables: set[str]
    few: bool


class _CrossProductError(Exception):
    pass


def has_cross_product(query: Brackets) -> bool:
    """Whether sparq would pair two sets of rows that share no variable, and may both be large."""
    groups = _groups(query)
    has_template = "CONSTRUCT" in query.items and query.items[query.items.index("CONSTRUCT") + 1 :][:1] == groups[:1]
    try:
        for group in groups[has_template:][:1]:
            _rows_of(group)
    except (_CrossProductError, RecursionError):
        # A query that is nested too deeply to follow is safer with Oxigraph too.
        return True
    return False


def _groups(brackets: Brackets) -> list[Brackets]:
    return [item for item in brackets.items if isinstance(item, Brackets) and item.opening == "{"]


def _rows_of(group: Brackets) -> _Rows:
    """Follows sparq, which answers each clause by itself and then joins it to those before it."""
    if group.items[:1] == ["SELECT"]:
        return _rows_of_subquery(group)
    joined: list[_Rows] = []
    for keyword, clause in _clauses(group):
        for found in _steps(keyword, clause):
            if keyword != "MINUS":
                joined = _tie(joined + found)
    return _together(joined)


def _steps(keyword: str, clause: Brackets) -> Iterator[list[_Rows]]:
    """What a clause adds to the rows so far, one join at a time."""
    if keyword in ("BIND", "VALUES"):
        # BIND narrows nothing down, unless it gives a constant.
        yield [_Rows(clause.variables(), few=keyword == "VALUES" or len(clause.variables()) == 1)]
    elif keyword == "triples":
        # sparq reorders plain patterns to suit itself, but never moves one past a path.
        for is_path, run in groupby(_patterns(clause), lambda pattern: not _PATH_MARKS.isdisjoint(pattern.tokens())):
            found = [_rows_of_pattern(pattern) for pattern in run]
            yield from ([rows] for rows in found) if is_path else [_tie(found)]
    else:
        yield [_together([_rows_of(branch) for branch in _groups(clause)])]


def _together(parts: list[_Rows]) -> _Rows:
    return _Rows(set().union(*(rows.variables for rows in parts)), all(rows.few for rows in parts))


def _rows_of_subquery(subquery: Brackets) -> _Rows:
    inner = [_rows_of(where) for where in _groups(subquery)[:1]]
    computes = any(isinstance(item, Brackets) and item.opening == "(" for item in subquery.items)
    is_total = computes and "GROUP" not in subquery.items
    return _Rows(subquery.variables(), is_total or "LIMIT" in subquery.items or all(rows.few for rows in inner))


def _rows_of_pattern(pattern: Brackets) -> _Rows:
    """A given subject, text or full IRI has few matches. A class, a year or a vocabulary's term may have many."""
    subject, value = pattern.items[0], pattern.items[-1]
    has_given_subject = isinstance(subject, str) and not is_variable(subject)
    has_given_iri = isinstance(value, str) and value[0] == "<" and not any(item in _TYPE for item in pattern.items)
    has_given_text = any(token[0] in "\"'" for token in pattern.tokens())
    # A subject in square brackets ties its patterns together as a variable would.
    unnamed = {f"[{id(subject)}]"} if isinstance(subject, Brackets) else set()
    return _Rows(pattern.variables() | unnamed, has_given_subject or has_given_iri or has_given_text)


def _tie(parts: list[_Rows]) -> list[_Rows]:
    """Merges those that share a variable. At most one of the rest may be large."""
    apart: list[_Rows] = []
    for part in parts:
        tied = [part, *(other for other in apart if other.variables & part.variables)]
        apart = [other for other in apart if not other.variables & part.variables]
        apart.append(_Rows(set().union(*(rows.variables for rows in tied)), any(rows.few for rows in tied)))
    if sum(not rows.few for rows in apart) > 1:
        raise _CrossProductError
    return apart


def _clauses(group: Brackets) -> list[tuple[str, Brackets]]:
    """Each clause with its keyword, which is "triples" for a run of patterns. A FILTER does not end such a run."""
    clauses: list[tuple[str, Brackets]] = []
    keyword = ""
    for item in group.items:
        is_group = isinstance(item, Brackets) and item.opening == "{"
        if isinstance(item, str) and item in _KEYWORDS:
            keyword = item
            if keyword == "FILTER" and clauses and clauses[-1][0] == "triples":
                clauses[-1][1].items.append(".")
            elif keyword not in ("FILTER", "UNION"):
                clauses.append((keyword, Brackets("")))
        elif keyword:
            # A branch after UNION joins the clause of the branch before it.
            if keyword != "FILTER" and clauses:
                clauses[-1][1].items.append(item)
            if is_group or (isinstance(item, Brackets) and keyword != "VALUES"):
                keyword = ""
        elif is_group:
            clauses.append(("group", Brackets("", [item])))
        elif clauses and clauses[-1][0] == "triples":
            clauses[-1][1].items.append(item)
        elif item != ".":
            clauses.append(("triples", Brackets("", [item])))
    return clauses


def _patterns(triples: Brackets) -> Iterator[Brackets]:
    """Each subject with one property and its values. After a semicolon the subject is the same again."""
    items: list[str | Brackets] = []
    for item in [*triples.items, "."]:
        if item not in (".", ";"):
            items.append(item)
            continue
        if len(items) > 1 or (items and isinstance(items[0], Brackets)):
            yield Brackets("", items)
        items = items[:1] if item == ";" else []
