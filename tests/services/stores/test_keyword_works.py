"""Virtuoso ignores MINUS in some places, so the one that only linked keywords reach is tried on real stores."""

from triple_stores import signed_in

import kg
from kg.write.turtle import HEADER


def test_a_keyword_lists_only_the_works_that_nothing_else_does(server, tmp_path):
    path = tmp_path / "graph.ttl"
    path.write_text(
        f"""{HEADER}
        <urn:test:keywords> a <http://rdfs.org/ns/void#Dataset> .
        wd:Q1 a skos:Concept ; rdfs:label "broad" .
        wd:Q2 a skos:Concept ; wdt:P279 wd:Q1 ; skos:altLabel "narrow" .
        <urn:test:a> prism:keyword "narrow" ; dcterms:subject wd:Q2 .
        <urn:test:b> prism:keyword "narrow" ; kg:mentions wd:Q2 .
        <urn:test:c> prism:keyword "narrow" ; dcterms:subject wd:Q3 .
        """
    )
    with signed_in():
        pushed = kg.push(server.store, path, replace=True)
    for graph in kg.open(path), kg.connect(server.endpoint, pushed.graph):
        rows = [(row["work"], row["how"]) for row in graph.query("subclass-works", concept="Q1")]
        assert rows == [("urn:test:a", "tagged"), ("urn:test:b", "mentioned"), ("urn:test:c", "keyword")]
