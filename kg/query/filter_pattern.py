"""The SPARQL for the filters by year, type, source and subject."""

import re
from collections.abc import Mapping

from kg.model.namespaces import PREFIXES

# What ties a work to each kind of thing that a list can be limited to. A work may be tied more than once.
SUBJECTS = {
    "concept": "{ ?work dcterms:subject ?node } UNION { ?work kg:mentions ?node }",
    # The three levels above a topic are spelt out, because Virtuoso loses rows along skos:broader+.
    "topic": """{ ?work fabio:hasSubjectTerm ?node } UNION {
        { ?narrower skos:broader ?node } UNION { ?narrower skos:broader/skos:broader ?node }
        UNION { ?narrower skos:broader/skos:broader/skos:broader ?node } ?work fabio:hasSubjectTerm ?narrower }""",
    "keyword": """{ ?node kg:spelling ?spelling . ?work prism:keyword ?spelling }
        UNION { ?node kg:spelling ?spelling . ?work kg:indexKeyword ?spelling }""",
    "country": """{ ?node kg:countryCode ?code . ?role frapo:hasCountryCode ?code .
            ?work pro:isDocumentContextFor ?role }
        UNION { ?node kg:countryCode ?code . ?place frapo:hasCountryCode ?code .
            ?role pro:relatesToOrganization ?place . ?work pro:isDocumentContextFor ?role }
        UNION { ?node kg:countryCode ?code . ?work kg:authorCountry ?code }""",
}
FILTER_TYPES = {"minYear": "integer", "maxYear": "integer", "type": "iri", "source": "literal"}
FILTER_TYPES |= dict.fromkeys(SUBJECTS, "iri")
# The filters whose few values can be listed, each with the pattern that finds them
CHOICES = {
    "type": "?work a kg:Publication , ?value FILTER (?value != kg:Publication)",
    "source": "?record a kg:Record { ?record dc:source ?value } UNION { ?record kg:sourceLabel ?value }",
}

# IRIs are written in full, because the query around these patterns declares only its own prefixes.
_KG = PREFIXES["kg"]
_COUNT_BY_SOURCE = re.compile(r"(\?\w+) +kg:citedByCount +(\?\w+) *\.? *#\+ by source\b")


def filter_pattern(variable: str, terms: Mapping[str, str]) -> str:
    """Keeps each value of the variable that passes, once. It is empty if `terms` has no filter's RDF term."""
    parts = []
    if bounds := [
        f"?year {sign} {terms[name]}" for name, sign in [("minYear", ">="), ("maxYear", "<=")] if name in terms
    ]:
        parts.append(f"{variable} <{_KG}year> ?year FILTER ({' && '.join(bounds)})")
    if "type" in terms:
        # Given the class itself, Virtuoso may start from it, and then finds nothing along a path with + or *.
        parts.append(f"{variable} a ?class FILTER (STRENDS(STR(?class), STR({terms['type']})))")
    if "source" in terms:
        parts.append(record_from(variable, terms["source"]))
    groups = [" ".join(parts)] if parts else []
    groups += [_tied_to(variable, terms[name], pattern) for name, pattern in SUBJECTS.items() if name in terms]
    return " ".join(f"{{ SELECT DISTINCT {variable} {{ {group} }} }}" for group in groups)


def _tied_to(work: str, node: str, pattern: str) -> str:
    in_full = re.sub(r"(\w+):(\w+)", lambda name: f"<{PREFIXES[name[1]]}{name[2]}>", pattern)
    return in_full.replace("?work", work).replace("?node", node)


def count_at_source(work: str, count: str, source: str) -> str:
    """Binds each work's citations as one database counts them: the highest count, if it gave several records."""
    counted = f"{record_from(work, source)} ?record <{_KG}citationCount> ?counted ."
    # A count above the work's own is from an earlier version of a record, and the database has since lowered it.
    counted += f" {work} <{_KG}citedByCount> ?highest FILTER (?counted <= ?highest)"
    return f"{{ SELECT {work} (MAX(?counted) AS {count}) {{ {counted} }} GROUP BY {work} }}"


def with_counts_at_source(sparql: str) -> str:
    """Takes each kg:citedByCount that is marked `#+ by source` from the database in the parameter `source`."""
    return _COUNT_BY_SOURCE.sub(lambda marked: count_at_source(marked[1], marked[2], "?__source"), sparql)


def record_from(work: str, source: str) -> str:
    """A source is a label or a database. If it is both, the records with a label count only for their labels.

    Otherwise the label Scopus would take in a later search of Scopus that has a label of its own.
    """
    label = f"<{_KG}sourceLabel>"
    is_a_label = f"?dataset a <{PREFIXES['void']}Dataset> ; {label} ?label FILTER (LCASE(?label) = LCASE({source}))"
    outranked = f"{{ SELECT DISTINCT ?dataset {{ {is_a_label} }} }} ?record {label} ?own"
    from_database = f"?record <{PREFIXES['dc']}source> ?source MINUS {{ {outranked} }}"
    named = f"{{ ?record {label} ?source }} UNION {{ {from_database} }}"
    return f"{work} <{PREFIXES['prov']}wasDerivedFrom> ?record . {named} FILTER (LCASE(?source) = LCASE({source}))"
