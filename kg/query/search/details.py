"""A few words that tell things of one name apart."""

from kg.query.results import Engine
from kg.query.terms import is_iri

# Both tables are by the kind of thing that has such values.
_YEARS = {
    "work": ["?node kg:year ?value"],
    "person": ["?work dcterms:creator ?node ; kg:year ?value"],
    "venue": [
        "?work dcterms:isPartOf ?node ; kg:year ?value",
        "?volume dcterms:isPartOf ?node . ?work dcterms:isPartOf ?volume ; kg:year ?value",
    ],
}
# Each step's commonest ?value is the next one's ?node. Given all steps at once, sparq may start from the wrong end.
_FACTS: dict[str, list[tuple[str, ...]]] = {
    "work": [
        ("?node pro:isDocumentContextFor ?value . ?value co:index 1", "?node pro:isHeldBy/foaf:name ?value"),
        ("?node dcterms:isPartOf ?value", "?node dcterms:title ?value"),
    ],
    "venue": [
        ("?node dcterms:isPartOf ?value", "?node dcterms:title ?value"),
        ("?node a fabio:ConferenceProceedings ; prism:volume ?value",),
    ],
    "person": [("?role pro:isHeldBy ?node ; pro:relatesToOrganization ?value", "?node skos:prefLabel ?value")],
    "organisation": [("?node frapo:hasCountryCode ?value",)],
    "concept": [("?node skos:definition ?value",), ("?node skos:inScheme ?value", "?node dcterms:title ?value")],
    "topic": [("?node skos:broader ?value", "?node skos:prefLabel ?value")],
}
_LONGEST = 80


def describe_briefly(iri: str, run: Engine, kind: str = "") -> str:
    """A work's first author, venue and year; a person's main affiliation and years; and the like.

    If the `kind` is not known, the values of every kind are asked for.
    """
    kinds = [kind] if kind else list(_FACTS)

    def values(pattern: str, node: str) -> list[str]:
        """The commonest first."""
        where = pattern.replace("?node", f"<{node}>")
        query = f"SELECT ?value (COUNT(*) AS ?n) {{ {where} }} GROUP BY ?value ORDER BY DESC(?n) ?value"
        return [str(row["value"]) for row in run(query)] if is_iri(node) else []

    parts = []
    for steps in dict.fromkeys(steps for each in kinds for steps in _FACTS.get(each, ())):
        found = iri
        for step in steps:
            found = next(iter(values(step, found)), "")
        parts.append(found[:_LONGEST])
    years = sorted(year for each in kinds for pattern in _YEARS.get(each, ()) for year in values(pattern, iri))
    return ", ".join(filter(None, [*parts, "–".join(dict.fromkeys(years[:1] + years[-1:]))]))
