"""The links as Turtle. `kg.query.links` reads them back."""

from kg.query.links import FORMAT_VERSION, LINKSET
from kg.wikidata.matching import items
from kg.wikidata.questions import Facts
from kg.wikidata.things import Kind, Thing
from kg.write.turtle import Turtle, short_name


def write_linkset(out: Turtle) -> None:
    out.subject(LINKSET, "void:Linkset")
    out.text("owl:versionInfo", FORMAT_VERSION)


def write_links(out: Turtle, kind: Kind, things: dict[str, Thing], linked: dict[str, str]) -> None:
    for iri, item in linked.items():
        out.subject(iri, kind.class_name)
        for name, text in sorted(things[iri].grounds):
            out.text(name, text)
        out.term(kind.link, short_name(item))


def write_items(out: Turtle, described: dict[str, Facts], keywords: dict[str, str]) -> None:
    spellings: dict[str, list[str]] = {}
    for keyword, item in keywords.items():
        spellings.setdefault(item, []).append(keyword)
    for item in sorted({item for item, facts in described.items() if facts} | spellings.keys()):
        facts = described.get(item, [])
        texts = dict(facts)
        out.subject(item, "owl:Thing")
        # As an rdfs:label, it would double the rows of every query that shows the graph's own.
        out.text("schema:name", texts.get("label") or texts.get("default label", ""))
        out.text("schema:description", texts.get("description", ""))
        out.texts("skos:altLabel", spellings.get(item, []))
        out.terms("owl:sameAs", map(short_name, items(facts, "redirect")))
        out.terms("wdt:P279", map(short_name, items(facts, "broader")))
