"""Answers in a form that can be compared, and a graph that Oxigraph answers."""

import kg

NUMBERS = "#integer", "#decimal", "#double"


def with_oxigraph(path, **options):
    """The graph as it is opened where it does not fit in memory."""
    graph = kg.open(path, **options)
    graph._engines()._fits_sparq = False
    return graph


def cell(text, datatype):
    """The standard leaves open how a number is spelt, and how many digits a quotient has."""
    return f"{float(text) + 0:.12g}" if str(datatype).rstrip(">").endswith(NUMBERS) else text


def rows(result, sparql):
    """Each row is its bound columns with their values. The rows are sorted unless the query ends with an order."""
    found = [
        sorted((name, cell(term.value, getattr(term, "datatype", ""))) for name, term in pairs if term is not None)
        for pairs in (zip(result.columns, row, strict=True) for row in result.terms())
    ]
    return found if is_ordered(sparql) else sorted(found)


def is_ordered(sparql):
    return "ORDER BY" in sparql.rpartition("}")[2]
