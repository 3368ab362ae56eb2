"""Finds the things that the user asks `kg explain` about."""

from collections.abc import Iterable

from kg.errors import QueryError
from kg.model.corrections import SpelledKind
from kg.query import lookup
from kg.query.display import printable
from kg.query.results import Engine
from kg.query.search.entries import IndexFor
from kg.query.terms import quoted
from kg.resolve.spill.tables import literal
from kg.review.named_things import without_kind
from kg.review.stored_evidence import StoredEvidence

# A name is looked for in this order.
_KINDS: dict[str, lookup.Kind] = {
    **{name: lookup.KINDS[name] for name in ("author", "work", "editor")},
    SpelledKind.ORGANIZATION: lookup.Kind(("organisation",), "?node a foaf:Organization"),
    SpelledKind.VENUE: lookup.KINDS["venue"],
}
_LABELLED = """
    SELECT DISTINCT ?kind ?node {{
        {{ ?node skos:prefLabel {0} ; a foaf:Organization BIND ("organization" AS ?kind) }}
        UNION {{ ?node dcterms:title {0} . [] dcterms:isPartOf ?node BIND ("venue" AS ?kind) }}
    }} ORDER BY ?kind ?node
"""

Named = list[tuple[str, str]]  # the kind and the IRI of each thing


def things_named(name: str, evidence: StoredEvidence, run: Engine, index_for: IndexFor) -> Named:
    """There are several only if they have the very same name or spelling.

    An identifier comes before a name, since a citation key may also begin one. A whole name comes before words of one,
    so that "Nature" is the journal.
    """
    kind, text = without_kind(name)
    kinds = ["work" if kind is SpelledKind.CITED else kind] if kind else list(_KINDS)
    found = (
        evidence.rows(f"SELECT 'work', about FROM evidence WHERE sort = 'record' AND other = {literal(name)} LIMIT 1")
        or (kind and _spelled(text, [kind], evidence))
        or _look_up(kinds, text, run, None)
        or [(str(row["kind"]), str(row["node"])) for row in run(_LABELLED.format(quoted(text))) if row["kind"] in kinds]
        or (not kind and _spelled(text, SpelledKind, evidence))
        or _look_up(kinds, text, run, index_for)
    )
    if found:
        return found
    suggestion = index_for(text).did_you_mean(text, ("person", "work", "organisation", "venue"))
    advice = f" Did you mean '{suggestion}'?" if suggestion else ""
    raise QueryError(printable(f"No work, person, organisation or venue in this graph matches '{name}'.{advice}"))


def _spelled(text: str, kinds: Iterable[SpelledKind], evidence: StoredEvidence) -> Named:
    return evidence.rows(f"""
        SELECT DISTINCT one, about FROM evidence
        WHERE sort = 'spelling' AND one IN ({", ".join(map(literal, kinds))}) AND lower(other) = lower({literal(text)})
        ORDER BY ALL
    """)


def _look_up(kinds: list[str], text: str, run: Engine, index_for: IndexFor | None) -> Named:
    """By an identifier alone, if there is no index."""
    for kind in kinds:
        try:
            if index_for:
                iri, _ = lookup.find(kind, text, run, index_for, _KINDS)
            else:
                iri = lookup.find_identified(kind, text, run, _KINDS)
        except QueryError as error:
            raise QueryError(str(error).replace(f"  {kind}=", "  ")) from None
        if iri:
            return [(kind, iri)]
    return []
