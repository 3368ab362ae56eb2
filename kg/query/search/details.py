"""A few words that tell things of one name apart."""

from collections import Counter, defaultdict

from kg.query.results import Engine

_YEARS = (
    "?node kg:year ?value",
    "?work dcterms:creator ?node ; kg:year ?value",
    "?work dcterms:isPartOf ?node ; kg:year ?value",
)
_FACTS = (
    # The subqueries make sparq start from the node, and not from all first authors or all organisations.
    """{ SELECT ?role { ?node pro:isDocumentContextFor ?role } }
    ?role co:index ?place ; pro:isHeldBy ?first . ?first foaf:name ?value FILTER (?place = 1)""",
    "?node dcterms:isPartOf ?venue . ?venue dcterms:title ?value",
    "{ SELECT ?body { ?role pro:isHeldBy ?node ; pro:relatesToOrganization ?body } } ?body skos:prefLabel ?value",
    "?node frapo:hasCountryCode ?value",
    "?node skos:definition ?value",
    "?node skos:inScheme ?scheme . ?scheme dcterms:title ?value",
)
_LONGEST = 80


def describe_briefly(iris: list[str], run: Engine) -> dict[str, str]:
    """A work's first author, venue and year; a person's main affiliation and years; and the like."""

    def values(*patterns: str) -> dict[str, Counter[str]]:
        found: dict[str, Counter[str]] = defaultdict(Counter)
        for pattern in patterns:
            # With VALUES, sparq would match the pattern in the whole graph first.
            for iri in iris:
                where = pattern.replace("?node", f"<{iri}>")
                for row in run(f"SELECT ?value (COUNT(*) AS ?n) {{ {where} }} GROUP BY ?value"):
                    found[iri][str(row["value"])] += int(str(row["n"]))
        return found

    parts: dict[str, list[str]] = defaultdict(list)
    for pattern in _FACTS:
        for iri, counts in values(pattern).items():
            parts[iri].append(max(sorted(counts), key=counts.__getitem__)[:_LONGEST])
    for iri, years in values(*_YEARS).items():
        parts[iri].append("–".join(dict.fromkeys((min(years), max(years)))))
    return {iri: ", ".join(parts[iri]) for iri in iris}
