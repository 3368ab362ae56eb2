"""The graph itself, and the small things that have only a name."""

from kg.map.things import Things
from kg.namespaces import PREFIXES
from kg.write.turtle import Turtle

MODEL_VERSION = "1"


def describe_dataset(out: Turtle, base: str) -> None:
    out.subject(f"{base}dataset", "void:Dataset")
    out.link("dcterms:conformsTo", PREFIXES["kg"].removesuffix("#"))
    out.text("owl:versionInfo", MODEL_VERSION)


def describe_series(out: Turtle, series: list[tuple[str, str]]) -> None:
    for iri, title in series:
        out.subject(iri, "fabio:Series")
        out.text("dcterms:title", title)


def describe_places(out: Turtle, things: Things) -> None:
    for iri, name in sorted({things.place(name): name for name in sorted(things.mentioned.places)}.items()):
        out.subject(iri, "frbr:Place")
        out.text("rdfs:label", name)
