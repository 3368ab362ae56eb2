"""Finds patterns that nothing ties together. sparq holds all their pairs in memory, even to give the first ten."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from kg.query.engines.outline import Brackets, is_variable

_TYPE = "A", "rdf:type", "<http://www.w3.org/1999/02/22-rdf-syntax-ns#type>"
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
    except _CrossProductError:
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
        if keyword in ("BIND", "VALUES"):
            # These add few rows or none. BIND narrows nothing down, unless it gives a constant.
            found = [_Rows(clause.variables(), few=keyword == "VALUES" or len(clause.variables()) == 1)]
        elif keyword == "triples":
            found = _tie([_rows_of_statement(statement) for statement in _statements(clause)])
        else:
            branches = [_rows_of(branch) for branch in _groups(clause)]
            few = all(branch.few for branch in branches)
            found = [_Rows(set().union(*(branch.variables for branch in branches)), few)]
        if keyword != "MINUS":
            joined = _tie(joined + found)
    return _Rows(set().union(*(rows.variables for rows in joined)), all(rows.few for rows in joined))


def _rows_of_subquery(subquery: Brackets) -> _Rows:
    inner = [_rows_of(where) for where in _groups(subquery)[:1]]
    computes = any(isinstance(item, Brackets) and item.opening == "(" for item in subquery.items)
    is_total = computes and "GROUP" not in subquery.items
    return _Rows(subquery.variables(), is_total or "LIMIT" in subquery.items or all(rows.few for rows in inner))


def _rows_of_statement(statement: Brackets) -> _Rows:
    """A given subject, text or full IRI has few matches. A class, a year or a vocabulary's term may have many."""
    terms = [item if isinstance(item, str) else "(" for item in statement.items]
    has_given_subject = not is_variable(terms[0]) and terms[0] != "["
    has_given_object = any(
        term[0] in "\"'" or (term[0] == "<" and before not in _TYPE and after in (";", ",", "]"))
        for (before, term), after in zip(pairwise(terms), [*terms[2:], ";"], strict=False)
    )
    return _Rows(statement.variables(), has_given_subject or has_given_object)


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
    """Each clause with its keyword, which is "triples" for a run of statements. A FILTER does not end such a run."""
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


def _statements(triples: Brackets) -> Iterator[Brackets]:
    """A statement is a subject with all that is said of it, up to the full stop."""
    statement = Brackets("")
    for item in [*triples.items, "."]:
        if item != ".":
            statement.items.append(item)
        elif statement.items:
            yield statement
            statement = Brackets("")
