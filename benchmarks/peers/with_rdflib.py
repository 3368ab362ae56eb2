"""with_rdflib.py WORKS.jsonl|REFS.bib OUT.nt: the usual script, which fills one rdflib graph record by record.

It does no merging and keeps no provenance, and writes N-Triples, which is quicker for it than Turtle.
"""

import logging
import sys
from collections.abc import Iterable
from typing import Any
from urllib.parse import quote

import bibtexparser
import orjson
from bibtexparser.middlewares import LatexDecodingMiddleware, SeparateCoAuthors
from rdflib import DCTERMS, FOAF, RDF, RDFS, Graph, Literal, Namespace, URIRef

SPAR, OWN = Namespace("http://purl.org/spar/"), Namespace("urn:peer:")
PRISM = Namespace("http://prismstandard.org/namespaces/basic/2.0/")
graph = Graph()


def say(subject: URIRef, facts: dict[URIRef, Any]) -> URIRef:
    for predicate, values in facts.items():
        for value in values if isinstance(values, list) else [values]:
            if value is not None:
                graph.add((subject, predicate, value if isinstance(value, URIRef) else Literal(value)))
    return subject


def add_authors(work: URIRef, authors: Iterable[tuple[URIRef, str, list[URIRef]]]) -> None:
    for index, (person, name, organizations) in enumerate(authors, 1):
        role = {SPAR["pro/isHeldBy"]: person, SPAR["pro/withRole"]: SPAR["pro/author"], OWN["index"]: index}
        node = say(URIRef(f"{work}#{index}"), role | {SPAR["pro/relatesToOrganization"]: organizations})
        say(person, {RDF.type: FOAF.Person, FOAF.name: name})
        say(work, {DCTERMS.creator: person, SPAR["pro/isDocumentContextFor"]: node})


def labelled(things: Iterable[dict[str, Any]], key: str) -> list[URIRef]:
    return [
        say(URIRef(iri), {RDFS.label: each["display_name"]})
        for each in things
        if (iri := each.get(key) or each.get("id"))
    ]


def add_work(record: dict[str, Any]) -> None:
    place = record.get("biblio") or {}
    concepts = [each for each in record.get("concepts") or () if float(each["score"]) >= 0.3]
    facts = {
        RDF.type: SPAR["fabio/Expression"],
        OWN.sameAs: URIRef(record["id"]),
        DCTERMS.title: record["title"],
        DCTERMS.issued: record.get("publication_date"),
        DCTERMS.language: record.get("language"),
        SPAR["fabio/hasPublicationYear"]: record["publication_year"],
        OWN.citedByCount: record.get("cited_by_count"),
        PRISM.volume: place.get("volume"),
        PRISM.startingPage: place.get("first_page"),
        PRISM.endingPage: place.get("last_page"),
        PRISM.keyword: [each.get("display_name") for each in record.get("keywords") or ()],
        DCTERMS.subject: labelled([*concepts, *(record.get("topics") or ())], "wikidata"),
        SPAR["cito/cites"]: list(map(URIRef, record["referenced_works"])),
    }
    authors = (
        (URIRef(iri), each["author"]["display_name"], labelled(each.get("institutions") or (), "ror"))
        for each in record["authorships"]
        if (iri := each["author"].get("orcid") or each["author"].get("id"))
    )
    add_authors(say(URIRef(quote(record["doi"] or record["id"], ":/")), facts), authors)


def add_entry(key: str, fields: dict[str, Any]) -> None:
    first_page, _, last_page = fields.get("pages", "").partition("–")
    venue = fields.get("booktitle")
    facts = {
        RDF.type: SPAR["fabio/ConferencePaper"],
        DCTERMS.identifier: key,
        DCTERMS.title: fields["title"],
        DCTERMS.publisher: OWN[quote(fields["publisher"])],
        DCTERMS.isPartOf: venue and say(OWN[quote(venue)], {DCTERMS.title: venue}),
        SPAR["fabio/hasPublicationYear"]: int(fields["year"]),
        PRISM.doi: fields["doi"],
        PRISM.startingPage: first_page,
        PRISM.endingPage: last_page,
    }
    work = say(URIRef(f"https://doi.org/{quote(fields['doi'])}"), facts)
    add_authors(work, ((OWN[quote(name)], name, []) for name in fields.get("author", ())))


logging.disable(logging.WARNING)
if sys.argv[1].endswith(".bib"):
    library = bibtexparser.parse_file(sys.argv[1], append_middleware=[LatexDecodingMiddleware(), SeparateCoAuthors()])
    for entry in library.entries:
        add_entry(entry.key, {field.key: field.value for field in entry.fields})
else:
    with open(sys.argv[1], "rb") as lines:
        for line in lines:
            add_work(orjson.loads(line))
graph.serialize(sys.argv[2], "nt", encoding="utf-8")
