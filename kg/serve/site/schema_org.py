"""A thing in schema.org's terms, as JSON-LD for search engines. Each property is used only on types that have it."""

from typing import Any

import orjson
from markupsafe import Markup

from kg.export.works.loading import numbers_of
from kg.model.records import Kind
from kg.serve.site.catalogue import About
from kg.serve.site.description import Described, DescribedWork

Node = dict[str, Any]

_KINDS_OF_TYPE = {
    "ScholarlyArticle": (
        *(Kind.JOURNAL_ARTICLE, Kind.CONFERENCE_PAPER, Kind.PREPRINT, Kind.REVIEW, Kind.ABSTRACT),
        *(Kind.LETTER, Kind.EDITORIAL, Kind.COMMENT, Kind.RETRACTION),
    ),
    "Article": (Kind.ARTICLE, Kind.REFERENCE_ENTRY),
    "Chapter": (Kind.CHAPTER,),
    "Book": (Kind.BOOK, Kind.BOOK_SET, Kind.REFERENCE_BOOK, Kind.PROCEEDINGS),
    "Thesis": (Kind.THESIS, Kind.BACHELORS_THESIS, Kind.MASTERS_THESIS, Kind.DOCTORAL_THESIS),
    "Report": (Kind.REPORT,),
    "Manuscript": (Kind.MANUSCRIPT,),
    "Dataset": (Kind.DATASET, Kind.DATABASE),
    "SoftwareSourceCode": (Kind.SOFTWARE,),
    "Periodical": (Kind.JOURNAL,),
    "PublicationIssue": (Kind.JOURNAL_ISSUE, Kind.PERIODICAL_ISSUE),
    "PublicationVolume": (Kind.JOURNAL_VOLUME,),
    "BookSeries": (Kind.BOOK_SERIES,),
    "CreativeWorkSeries": (Kind.SERIES,),
}
_TYPES = {kind: type_ for type_, kinds in _KINDS_OF_TYPE.items() for kind in kinds}
_WITH_PAGES = "ScholarlyArticle", "Article", "Report", "Chapter"
_WITH_ISSN = "Periodical", "BookSeries", "CreativeWorkSeries"
_IDENTIFIERS = {"DOI": "prism:doi", "PMID": "fabio:hasPubMedId", "arXiv": "fabio:hasArXivId"}


def json_ld(node: Node) -> Markup:
    """The text of a script element. With every "<" escaped, no title can end the element or open a comment in it."""
    return Markup(orjson.dumps({"@context": "https://schema.org"} | node).decode().replace("<", "\\u003c"))


def person_node(person: Described) -> Node:
    names = {"givenName": person.one("foaf:givenName"), "familyName": person.one("foaf:familyName")}
    return _filled(_named(person, "Person") | names)


def organisation_node(organisation: Described) -> Node:
    country = organisation.one("frapo:hasCountryCode")
    address = country and {"@type": "PostalAddress", "addressCountry": country}
    return _filled(_named(organisation, "Organization") | {"address": address})


def work_node(work: DescribedWork, kinds: dict[str, str]) -> Node:
    """`kinds` tells which authors are organisations."""
    node = _titled(work)
    for role in "author", "editor", "translator":
        for seat in work.people(role):
            type_ = "Person" if kinds.get(seat.person) == "person" else "Organization"
            # In schema.org only a person can be an editor.
            property = "contributor" if (role, type_) == ("editor", "Organization") else role
            node.setdefault(property, []).append({"@type": type_, "@id": seat.person, "name": seat.name})
    if node["@type"] in _WITH_PAGES:
        node |= {"pageStart": work.one("prism:startingPage"), "pageEnd": work.one("prism:endingPage")}
    identifiers = ((name, work.one(property)) for name, property in _IDENTIFIERS.items())
    node |= {
        "datePublished": work.one("dcterms:issued"),
        "isPartOf": _container(work),
        "publisher": work.publisher and {"@type": "Organization", "name": work.publisher},
        "identifier": [{"@type": "PropertyValue", "propertyID": name, "value": id} for name, id in identifiers if id],
        "abstract": work.one("dcterms:abstract"),
        "keywords": work.every("prism:keyword"),
        "inLanguage": work.one("dc:language"),
        "license": work.one("dcterms:license"),
        "creativeWorkStatus": "Retracted" * work.is_retracted,
    }
    return _filled(node)


def dataset_node(about: About, description: str, dump_url: str) -> Node:
    download = {"@type": "DataDownload", "encodingFormat": "application/gzip", "contentUrl": dump_url}
    is_address = about.publisher.startswith(("http://", "https://"))
    publisher = about.publisher and {"@type": "Organization", "@id" if is_address else "name": about.publisher}
    return _filled(
        {"@type": "Dataset", "@id": about.base and f"{about.base}dataset", "name": about.title}
        | {"description": description, "license": about.licence, "publisher": publisher, "distribution": download}
    )


def _named(thing: Described, type_: str) -> Node:
    return {"@type": type_, "@id": thing.iri, "name": thing.name, "sameAs": thing.every("owl:sameAs")}


def _titled(thing: Described) -> Node:
    node = _named(thing, type_ := _TYPES.get(thing.kind, "CreativeWork"))
    node["issn"] = numbers_of("issn", thing) * (type_ in _WITH_ISSN)
    node["isbn"] = numbers_of("isbn", thing) * (type_ == "Book")
    return _filled(node)


def _container(work: DescribedWork) -> Node | None:
    """An article is in an issue, which is in a volume, which is in the journal."""
    container = _titled(work.venue) if work.venue else None
    if work.is_in_volume:
        return container
    if volume := work.one("prism:volume"):
        container = _filled({"@type": "PublicationVolume", "volumeNumber": volume, "isPartOf": container})
    if issue := work.one("prism:issueIdentifier"):
        container = _filled({"@type": "PublicationIssue", "issueNumber": issue, "isPartOf": container})
    return container


def _filled(node: Node) -> Node:
    return {property: value for property, value in node.items() if value}
