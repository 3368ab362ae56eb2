"""Finds the keyword that a person means."""

from kg.query.lookup import NO_NODE
from kg.query.results import Engine
from kg.query.terms import sparql_string
from kg.values.keyword_groups import keyword_key, singular_keys


def find_keyword(text: str, run: Engine) -> str:
    """The IRI of the keyword that has this spelling, or that would have it if a work used it."""
    key = keyword_key(text)
    # A keyword that is only ever used in the plural has the plural as its key.
    plurals = [plural for plural in (f"{text}s", f"{text}es", f"{text[:-1]}ies") if key in singular_keys(plural)]
    keys = [key, *singular_keys(text), *map(keyword_key, plurals)]
    for pattern in f"kg:spelling {sparql_string(text)}", *(f"kg:keywordKey {sparql_string(each)}" for each in keys):
        for row in run(f"SELECT ?keyword {{ ?keyword {pattern} }}"):
            return str(row["keyword"])
    return NO_NODE
