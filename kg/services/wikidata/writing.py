"""The links as Turtle. `kg.query.links` reads them back."""

from kg.query.links import FORMAT_VERSION, LINKSET
from kg.services.wikidata.matching import items
from kg.services.wikidata.questions import Facts
from kg.services.wikidata.things import Identifiers, Linkable
from kg.write.turtle import Blocks, as_term


def describe_linkset() -> Blocks:
    out = Blocks([LINKSET], "void:Linkset")
    out.text("owl:versionInfo", [FORMAT_VERSION])
    return out


def describe_links(kind: Linkable, things: dict[str, Identifiers], linked: dict[str, str]) -> Blocks:
    out = Blocks(list(linked), kind.class_name)
    grounds = [sorted(things[iri].grounds) for iri in linked]
    for predicate in sorted({name for own in grounds for name, _ in own}):
        out.texts(predicate, [[text for name, text in own if name == predicate] for own in grounds])
    out.term(kind.link, list(map(as_term, linked.values())))
    return out


def describe_items(described: dict[str, Facts], keywords: dict[str, str]) -> Blocks:
    spellings: dict[str, list[str]] = {}
    for keyword, item in keywords.items():
        spellings.setdefault(item, []).append(keyword)
    iris = sorted({item for item, facts in described.items() if facts} | spellings.keys())
    facts = [described.get(item, []) for item in iris]
    texts = list(map(dict, facts))
    out = Blocks(iris, "owl:Thing")
    # As an rdfs:label, it would double the rows of every query that shows the graph's own.
    out.text("schema:name", [each.get("label") or each.get("default label", "") for each in texts])
    out.text("schema:description", [each.get("description", "") for each in texts])
    out.texts("skos:altLabel", [spellings.get(item, []) for item in iris])
    out.terms("owl:sameAs", [[*map(as_term, items(each, "redirect"))] for each in facts])
    out.terms("wdt:P279", [[*map(as_term, items(each, "broader"))] for each in facts])
    return out
