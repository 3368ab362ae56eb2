"""The graph itself, and the small things that have only a name."""

from kg.map.things import Things
from kg.model.namespaces import PREFIXES
from kg.write.turtle import Blocks

MODEL_VERSION = "2"


def describe_dataset(base: str) -> Blocks:
    out = Blocks([f"{base}dataset"], "void:Dataset")
    out.link("dcterms:conformsTo", [PREFIXES["kg"].removesuffix("#")])
    out.text("owl:versionInfo", [MODEL_VERSION])
    return out


def describe_series(series: list[tuple[str, str]]) -> Blocks:
    out = Blocks([iri for iri, _ in series], "fabio:Series")
    out.text("dcterms:title", [title for _, title in series])
    return out


def describe_cited_works(works: list[tuple[str, str]]) -> Blocks:
    out = Blocks([iri for iri, _ in works], "kg:CitedWork")
    out.text("rdfs:label", [label for _, label in works])
    return out


def describe_places(things: Things) -> Blocks:
    names = {things.place(name): name for name in sorted(things.mentioned.places)}
    out = Blocks(iris := sorted(names), "frbr:Place")
    out.text("rdfs:label", [names[iri] for iri in iris])
    return out
