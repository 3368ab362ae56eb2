"""Finds the things that the user names to `kg explain` or `kg correct`."""

from collections.abc import Iterable
from typing import NamedTuple

from kg.errors import QueryError
from kg.model.corrections import SpelledKind
from kg.query import lookup
from kg.query.display import printable, shorten
from kg.query.keywords import find_keyword
from kg.query.messages import AmbiguousNameError
from kg.query.results import Engine
from kg.query.search.entries import IndexFor
from kg.query.terms import sparql_string
from kg.resolve.spill.tables import literal
from kg.review.evidence.stored_evidence import StoredEvidence
from kg.review.name_forms import PERSON, WORK, without_kind
from kg.values.text import clean

# A name is looked for in this order.
_KINDS: dict[str, lookup.ParameterKind] = {
    **{name: lookup.KINDS[name] for name in ("author", "work", "editor")},
    SpelledKind.ORGANIZATION: lookup.ParameterKind(("organisation",), "?node a foaf:Organization"),
    SpelledKind.VENUE: lookup.KINDS["venue"],
}
_LABELLED = {
    SpelledKind.ORGANIZATION: "?node skos:prefLabel {} ; a foaf:Organization",
    SpelledKind.VENUE: "?node dcterms:title {} . [] dcterms:isPartOf ?node",
}
_DESCRIBED = """
    SELECT (MIN(?label) AS ?name) (GROUP_CONCAT(STR(?class)) AS ?classes) {{
        {{ <{0}> a ?class }} UNION {{ <{0}> foaf:name|skos:prefLabel|dcterms:title|rdfs:label|kg:usualSpelling ?label }}
    }}
"""
_KINDS_BY_CLASS = {
    "kg:Publication": WORK,
    "foaf:Person": PERSON,
    "foaf:Organization": SpelledKind.ORGANIZATION,
    "kg:CitedWork": SpelledKind.CITED,
    "kg:Keyword": SpelledKind.KEYWORD,
}


class NamedThing(NamedTuple):
    kind: str
    iri: str
    name: str


def things_named(typed: str, evidence: StoredEvidence, run: Engine, index_for: IndexFor) -> list[NamedThing]:
    """There are several only if they have the very same name or spelling.

    An identifier comes before a name, since a citation key may also begin one. A whole name comes before words of one,
    so that "Nature" is the journal.
    """
    kind, text = without_kind(name := clean(typed))
    kinds = ["work" if kind is SpelledKind.CITED else kind] if kind else list(_KINDS)
    if kind is SpelledKind.KEYWORD:
        found = [iri for iri in [find_keyword(text, run)] if iri != lookup.NO_NODE]
    else:
        found = (
            [work for record, work in records_named(name, evidence) if record == name][:1]
            or _spelled(text, [kind] if kind else [], evidence)
            or _look_up(kinds, text, run, None)
            or _labelled(kinds, text, run)
            or _spelled(text, [] if kind else SpelledKind, evidence)
            or _look_up(kinds, text, run, index_for)
            or (_cited_with(text, evidence) if kind in (None, SpelledKind.CITED) else [])
        )
    if found:
        return [described(iri, run) for iri in found]
    suggestion = index_for(text).did_you_mean(text, ("person", "work", "organisation", "venue"))
    advice = f" Did you mean '{suggestion}'?" if suggestion else ""
    raise QueryError(printable(f"No work, person, organisation or venue in this graph matches '{typed}'.{advice}"))


def records_named(name: str, evidence: StoredEvidence) -> list[tuple[str, str]]:
    """The full name and the work of each record that has this name or this citation key."""
    return evidence.rows(f"""
        SELECT other, about FROM evidence
        WHERE sort = 'record' AND {literal(name)} IN (other, regexp_extract(other, '^[^:]+:(.+)~', 1)) ORDER BY ALL
    """)


def described(iri: str, run: Engine) -> NamedThing:
    (row,) = run(_DESCRIBED.format(iri))
    classes = list(map(shorten, str(row["classes"] or "").split()))
    # A venue has any of a dozen classes. A work that is only known by its identifier has none.
    other = SpelledKind.VENUE if classes else SpelledKind.CITED
    kind = next((kind for name, kind in _KINDS_BY_CLASS.items() if name in classes), other)
    return NamedThing(kind, iri, str(row["name"] or ""))


def _labelled(kinds: list[str], text: str, run: Engine) -> list[str]:
    patterns = [pattern.format(sparql_string(text)) for kind, pattern in _LABELLED.items() if kind in kinds]
    return [str(row["node"]) for each in patterns for row in run(f"SELECT DISTINCT ?node {{ {each} }} ORDER BY ?node")]


def _spelled(text: str, kinds: Iterable[SpelledKind], evidence: StoredEvidence) -> list[str]:
    if not (listed := ", ".join(map(literal, kinds))):
        return []
    rows = evidence.rows(f"""
        SELECT DISTINCT about FROM evidence
        WHERE sort = 'spelling' AND one IN ({listed}) AND lower(other) = lower({literal(text)}) ORDER BY ALL
    """)
    return [iri for (iri,) in rows]


def _cited_with(words: str, evidence: StoredEvidence) -> list[str]:
    """The work whose references have these words, if there is only one."""
    rows = evidence.rows(f"""
        SELECT DISTINCT about FROM evidence
        WHERE sort = 'spelling' AND one = '{SpelledKind.CITED}' AND contains(lower(other), lower({literal(words)}))
    """)
    return [rows[0][0]] if len(rows) == 1 and " " in words else []


def _look_up(kinds: list[str], text: str, run: Engine, index_for: IndexFor | None) -> list[str]:
    """By an identifier alone, if there is no index."""
    for kind in kinds:
        try:
            if index_for:
                iri, _ = lookup.find(kind, text, run, index_for, _KINDS, as_spelt=True)
            else:
                iri = lookup.find_identified(kind, text, run, _KINDS)
        except AmbiguousNameError as error:
            # These commands take an id alone, with no parameter's name before it.
            raise AmbiguousNameError(error.heading, error.choices, error.total) from None
        if iri:
            return [iri]
    return []
