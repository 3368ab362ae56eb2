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
class Kind:
    name: str
    class_name: str
    question: Question
    properties: tuple[str, ...] = ()
    """Those that hold its identifiers, after `prefix`. With none, the identifier is in its IRI."""
    prefix: str = ""
    link: str = "owl:sameAs"


@dataclass
class Thing:
    keys: set[str] = field(default_factory=set)
    grounds: set[tuple[str, str]] = field(default_factory=set)
    """The properties and texts that the keys come from."""


WORKS = Kind("works", "kg:Publication", questions.DOI, ("prism:doi",))
PEOPLE = Kind("people", "foaf:Person", questions.ORCID, ("frapo:hasORCID",))
ORGANIZATIONS = Kind("organisations", "foaf:Organization", questions.ROR, prefix="https://ror.org/")
JOURNALS = Kind(
    "journals", "fabio:Journal", questions.ISSN, ("fabio:hasIssnL", "prism:issn", "dcterms:identifier"), "issn:"
)
TOPICS = Kind("topics", "fabio:SubjectTerm", questions.OPENALEX, prefix="https://openalex.org/", link="skos:exactMatch")
TOPICS_BY_LABEL = Kind("topics", "fabio:SubjectTerm", questions.LABEL, ("skos:prefLabel",), link="skos:closeMatch")
PHRASES = Kind("phrases", "skos:Concept", questions.LABEL, ("rdfs:label",), link="skos:closeMatch")


def things(graph: LocalGraph, kind: Kind) -> dict[str, Thing]:
    """Those of this kind that have an identifier, by IRI."""
    found: dict[str, Thing] = {}
    if not kind.properties:
        iris = _column(graph, f"?x a {kind.class_name}")
        return {iri: Thing({iri.removeprefix(kind.prefix)}) for iri in iris if iri.startswith(kind.prefix)}
    for name in kind.properties:
        for row in graph.query(f"SELECT ?x ?text {{ ?x a {kind.class_name} ; {name} ?text FILTER isIRI(?x) }}"):
            text = str(row["text"])
            # This property holds identifiers of every sort.
            if name != "dcterms:identifier" or text.startswith(kind.prefix):
                thing = found.setdefault(str(row["x"]), Thing())
                thing.keys.add(text.removeprefix(kind.prefix))
                thing.grounds.add((name, text))
    return found


def phrases(graph: LocalGraph) -> dict[str, Thing]:
    """Wikidata's labels are in the singular. A label cannot tell the senses apart that a qualifier does."""
    found = {}
    for iri, thing in things(graph, PHRASES).items():
        label = min(thing.keys)
        if iri.startswith(namespaces.PHRASES) and not labels.split(label)[1]:
            found[iri] = Thing({label, singular(label)}, thing.grounds)
    return found


def keywords(graph: LocalGraph) -> dict[str, Thing]:
    return {keyword: Thing({keyword}) for keyword in _column(graph, "?work prism:keyword|kg:indexKeyword ?x")}


def concepts(graph: LocalGraph) -> set[str]:
    return {iri for iri in _column(graph, "?x a skos:Concept") if iri.startswith(namespaces.PREFIXES["wd"])}


def _column(graph: LocalGraph, pattern: str) -> Iterator[str]:
    return (str(row["x"]) for row in graph.query(f"SELECT DISTINCT ?x {{ {pattern} }}"))
