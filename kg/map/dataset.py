"""The graph itself, and the small things that have only a name."""

from kg.map.things import Things
from kg.model.description import Description
from kg.model.namespaces import PREFIXES
from kg.values import identifiers
from kg.write.turtle import Blocks

MODEL_VERSION = "3"
_VOCABULARIES = "cito", "dcterms", "fabio", "foaf", "kg", "prism", "pro", "prov", "skos"


def describe_dataset(base: str, description: Description, labels: tuple[str, ...]) -> Blocks:
    """This opens the file, and marks it as bibkg's."""
    out = Blocks([f"{base}dataset"], "void:Dataset")
    out.link("dcterms:conformsTo", [PREFIXES["kg"].removesuffix("#")])
    out.text("owl:versionInfo", [MODEL_VERSION])
    out.text("dcterms:title", [description.title])
    out.link("dcterms:license", [description.license])
    publisher = identifiers.ror(description.publisher) or identifiers.url(description.publisher)
    out.link("dcterms:publisher", [publisher])
    out.text("dc:publisher", ["" if publisher else description.publisher])
    out.links("void:vocabulary", [[PREFIXES[name].removesuffix("#") for name in _VOCABULARIES]])
    out.texts("kg:sourceLabel", [labels])
    return out


def describe_counts(base: str, works: int, triples_before: int, registries: list[str]) -> Blocks:
    """This ends the file, since only then are the number of triples and the registries that were used known."""
    out = Blocks([f"{base}dataset"], "prov:Entity")
    out.texts("kg:registry", [registries])
    out.integer("void:entities", [works])
    out.integer("void:triples", [triples_before + out.triples + 1])
    return out


def describe_series(series: list[tuple[str, str, str]]) -> Blocks:
    out = Blocks([iri for iri, _, _ in series], "fabio:Series")
    out.text("dcterms:title", [title for _, title, _ in series])
    out.text("dcterms:alternative", [other_title for _, _, other_title in series])
    return out


def describe_places(things: Things) -> Blocks:
    names = {things.place(name): name for name in sorted(things.mentioned.places)}
    out = Blocks(iris := sorted(names), "frbr:Place")
    out.text("rdfs:label", [names[iri] for iri in iris])
    return out
