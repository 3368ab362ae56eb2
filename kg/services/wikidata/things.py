"""The things in a built graph that Wikidata may know, and what they can be found by."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from kg.concepts import labels
from kg.model import namespaces
from kg.query.graph import LocalGraph
from kg.services.wikidata import questions
from kg.services.wikidata.questions import Question
from kg.values.stems import singular


@dataclass(frozen=True)
class Linkable:
    """A class of things that can be looked up in Wikidata."""

    name: str
    class_name: str
    question: Question
    properties: tuple[str, ...] = ()
    """Those that hold its identifiers, after `prefix`. With none, the identifier is in its IRI."""
    prefix: str = ""
    link: str = "owl:sameAs"


@dataclass
class Identifiers:
    """What one thing is looked up by."""

    keys: set[str] = field(default_factory=set)
    grounds: set[tuple[str, str]] = field(default_factory=set)
    """The properties and texts that the keys come from."""


WORKS = Linkable("works", "kg:Publication", questions.DOI, ("prism:doi",))
PEOPLE = Linkable("people", "foaf:Person", questions.ORCID, ("frapo:hasORCID",))
ORGANIZATIONS = Linkable("organisations", "foaf:Organization", questions.ROR, prefix="https://ror.org/")
JOURNALS = Linkable(
    "journals", "fabio:Journal", questions.ISSN, ("fabio:hasIssnL", "prism:issn", "dcterms:identifier"), "issn:"
)
TOPICS = Linkable(
    "topics", "fabio:SubjectTerm", questions.OPENALEX, prefix="https://openalex.org/", link="skos:exactMatch"
)
TOPICS_BY_LABEL = Linkable("topics", "fabio:SubjectTerm", questions.LABEL, ("skos:prefLabel",), link="skos:closeMatch")
PHRASES = Linkable("phrases", "skos:Concept", questions.LABEL, ("rdfs:label",), link="skos:closeMatch")


def things(graph: LocalGraph, kind: Linkable) -> dict[str, Identifiers]:
    """Those of this kind that have an identifier, by IRI."""
    found: dict[str, Identifiers] = {}
    if not kind.properties:
        iris = _column(graph, f"?x a {kind.class_name}")
        return {iri: Identifiers({iri.removeprefix(kind.prefix)}) for iri in iris if iri.startswith(kind.prefix)}
    for name in kind.properties:
        for row in graph.query(f"SELECT ?x ?text {{ ?x a {kind.class_name} ; {name} ?text FILTER isIRI(?x) }}"):
            text = str(row["text"])
            # This property holds identifiers of every sort.
            if name != "dcterms:identifier" or text.startswith(kind.prefix):
                thing = found.setdefault(str(row["x"]), Identifiers())
                thing.keys.add(text.removeprefix(kind.prefix))
                thing.grounds.add((name, text))
    return found


def phrases(graph: LocalGraph) -> dict[str, Identifiers]:
    """Wikidata's labels are in the singular. A label cannot tell the senses apart that a qualifier does."""
    found = {}
    for iri, thing in things(graph, PHRASES).items():
        label = min(thing.keys)
        if iri.startswith(namespaces.PHRASES) and not labels.split(label)[1]:
            found[iri] = Identifiers({label, singular(label)}, thing.grounds)
    return found


def keywords(graph: LocalGraph) -> dict[str, Identifiers]:
    return {keyword: Identifiers({keyword}) for keyword in _column(graph, "?work prism:keyword|kg:indexKeyword ?x")}


def concepts(graph: LocalGraph) -> set[str]:
    return {iri for iri in _column(graph, "?x a skos:Concept") if iri.startswith(namespaces.PREFIXES["wd"])}


def _column(graph: LocalGraph, pattern: str) -> Iterator[str]:
    return (str(row["x"]) for row in graph.query(f"SELECT DISTINCT ?x {{ {pattern} }}"))
