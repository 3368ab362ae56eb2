"""The SPARQL for the filters by year, type and source database."""

from collections.abc import Mapping

from kg.model.namespaces import PREFIXES

FILTER_TYPES = {"minYear": "integer", "maxYear": "integer", "type": "iri", "source": "literal"}


def filter_pattern(variable: str, terms: Mapping[str, str]) -> str:
    """Keeps each value of the variable that passes, once. It is empty if `terms` has no filter's RDF term."""
    # IRIs are written in full, because the query around this pattern declares only its own prefixes.
    parts = []
    if bounds := [
        f"?year {sign} {terms[name]}" for name, sign in [("minYear", ">="), ("maxYear", "<=")] if name in terms
    ]:
        parts.append(f"{variable} <{PREFIXES['kg']}year> ?year FILTER ({' && '.join(bounds)})")
    if "type" in terms:
        # Given the class itself, Virtuoso may start from it, and then finds nothing along a path with + or *.
        parts.append(f"{variable} a ?class FILTER (STRENDS(STR(?class), STR({terms['type']})))")
    if "source" in terms:
        parts.append(
            f"{variable} <{PREFIXES['prov']}wasDerivedFrom> ?record . ?record <{PREFIXES['dc']}source> ?source"
        )
        parts.append(f"FILTER (LCASE(?source) = LCASE({terms['source']}))")
    return f"{{ SELECT DISTINCT {variable} {{ {' '.join(parts)} }} }}" if parts else ""
