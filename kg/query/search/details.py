"""A few words that tell things of one name apart."""

from kg.query.results import Engine
from kg.query.terms import is_iri

_YEARS = (
    "?node kg:year ?value",
    "?work dcterms:creator ?node ; kg:year ?value",
    "?work dcterms:isPartOf ?node ; kg:year ?value",
    "?volume dcterms:isPartOf ?node . ?work dcterms:isPartOf ?volume ; kg:year ?value",
)
# Each step's commonest ?value is the next one's ?node. Given all steps at once, sparq may start from the wrong end.
_FACTS = (
    ("?node pro:isDocumentContextFor ?value . ?value co:index 1", "?node pro:isHeldBy/foaf:name ?value"),
    ("?node dcterms:isPartOf/dcterms:title ?value",),
    ("?node a fabio:ConferenceProceedings ; prism:volume ?value",),
    ("?role pro:isHeldBy ?node ; pro:relatesToOrganization ?value", "?node skos:prefLabel ?value"),
    ("?node frapo:hasCountryCode ?value",),
    ("?node skos:definition ?value",),
    ("?node skos:inScheme/dcterms:title ?value",),
)
_LONGEST = 80


def describe_briefly(iri: str, run: Engine) -> str:
    """A work's first author, venue and year; a person's main affiliation and years; and the like."""

    def values(pattern: str, node: str) -> list[str]:
        """The commonest first."""
        where = pattern.replace("?node", f"<{node}>")
        query = f"SELECT ?value (COUNT(*) AS ?n) {{ {where} }} GROUP BY ?value ORDER BY DESC(?n) ?value"
        return [str(row["value"]) for row in run(query)] if is_iri(node) else []

    parts = []
    for steps in _FACTS:
        found = iri
        for step in steps:
            found = next(iter(values(step, found)), "")
        parts.append(found[:_LONGEST])
    years = sorted(year for pattern in _YEARS for year in values(pattern, iri))
    return ", ".join(filter(None, [*parts, "–".join(dict.fromkeys(years[:1] + years[-1:]))]))
