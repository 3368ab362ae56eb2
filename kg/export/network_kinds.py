"""The networks that there are, each as the SPARQL that pairs works with its nodes."""

from typing import NamedTuple

from kg.model.namespaces import AUTHORS_ORGANIZATION


class NetworkKind(NamedTuple):
    pattern: str  # gives each ?work and ?node that belong together, once
    count_name: str  # what the number of a node's works means
    lacking: str
    condition: str = ""  # on the ?node
    filtered: tuple[str, ...] = ("?work",)  # the variables that must pass the filters

    @property
    def nodes_are_publications(self) -> bool:
        return "?node" in self.filtered


def _once(pattern: str) -> str:
    return f"{{ SELECT DISTINCT ?work ?node {{ {pattern} }} }}"


def _keywords(path: str, whose: str) -> NetworkKind:
    return NetworkKind(
        _once(f"?work {path} ?spelling . ?node kg:spelling ?spelling"), "works", f"keywords {whose}{_REBUILD}"
    )


_REBUILD = "(a graph from an earlier version must be built again)"
_COUNTRIES = """{ ?work pro:isDocumentContextFor/frapo:hasCountryCode ?code }
    UNION { ?work pro:isDocumentContextFor/pro:relatesToOrganization/frapo:hasCountryCode ?code }
    UNION { ?work kg:authorCountry ?code }
    ?node kg:countryCode ?code"""

KEYWORDS = {
    "authors": _keywords("prism:keyword", "from authors "),
    "databases": _keywords("kg:indexKeyword", "from databases "),
    "all": _keywords("prism:keyword|kg:indexKeyword", ""),
}
NETWORKS = {
    "coauthorship": NetworkKind("?work dcterms:creator ?node", "works", "authors"),
    "citation": NetworkKind(
        "?work cito:cites ?node",
        "citations",
        "citations among its works",
        "{ SELECT ?node { ?node a kg:Publication } }",
        filtered=("?work", "?node"),
    ),
    "cocitation": NetworkKind("?work cito:cites ?node", "citations", "citations"),
    "coupling": NetworkKind("?node cito:cites ?work", "references", "citations", filtered=("?node",)),
    "concepts": NetworkKind(
        "?work dcterms:subject|kg:mentions ?node",
        "works",
        "concepts",
        # Headings and goals are in a scheme. Concepts are in none.
        "{ SELECT ?node { ?node a skos:Concept MINUS { ?node skos:inScheme [] } MINUS { ?node kg:isGeneric true } } }",
    ),
    "keywords": KEYWORDS["authors"],
    "institutions": NetworkKind(
        _once(f"?work {AUTHORS_ORGANIZATION} ?node"),
        "works",
        "affiliations that name an organisation",
    ),
    "countries": NetworkKind(_once(_COUNTRIES), "works", f"countries {_REBUILD}"),
}
