"""Concepts, topics and headings, and the schemes they belong to."""

from kg.map.things import Things
from kg.records import PackedSubject, Subject, unpack_subject
from kg.write.turtle import Turtle

_SCHEMES = {
    "mesh": ("http://id.nlm.nih.gov/mesh/", "skos:ConceptScheme", "Medical Subject Headings"),
    "sdg": ("https://metadata.un.org/sdg/", "skos:ConceptScheme", "Sustainable Development Goals"),
    "topics": ("https://openalex.org/topics", "fabio:TermDictionary", "OpenAlex topics"),
}


def describe_subjects(out: Turtle, things: Things) -> None:
    subjects = _newest(things.newest().subjects)
    for iri, subject in sorted(subjects.items()):
        if subject.scheme == "wikidata":
            out.subject(iri, "skos:Concept")
            out.text("rdfs:label", subject.label)
            out.link("skos:exactMatch", subject.match)
        else:
            out.subject(iri, "fabio:SubjectTerm" if subject.scheme == "topics" else "skos:Concept")
            out.text("skos:prefLabel", subject.label)
            out.link("skos:inScheme", _SCHEMES[subject.scheme][0])
            out.link("skos:broader", subject.broader.iri if subject.broader else "")
    for scheme in sorted({subject.scheme for subject in subjects.values()} & _SCHEMES.keys()):
        iri, class_name, title = _SCHEMES[scheme]
        out.subject(iri, class_name)
        out.text("dcterms:title", title)


def _newest(described: dict[PackedSubject, str]) -> dict[str, Subject]:
    """Topics get renamed and moved under the same id, so the newest record's word stands."""
    best: dict[str, tuple[tuple[bool, str, str, str, str], Subject]] = {}
    for narrowest, date in described.items():
        subject: Subject | None = unpack_subject(narrowest)
        while subject:
            rank = (
                bool(subject.label),
                date,
                subject.label,
                subject.match,
                subject.broader.iri if subject.broader else "",
            )
            if subject.iri not in best or rank > best[subject.iri][0]:
                best[subject.iri] = rank, subject
            subject = subject.broader
    return {iri: subject for iri, (_, subject) in best.items()}
