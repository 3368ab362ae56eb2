"""Concepts, topics and headings, and the schemes they belong to."""

from msgspec.structs import replace

from kg.map.things import Things
from kg.records import Entity, PackedSubject, Subject, unpack_subject
from kg.spill.entities import Entities
from kg.write.turtle import Turtle

_SCHEMES = {
    "mesh": ("http://id.nlm.nih.gov/mesh/", "skos:ConceptScheme", "Medical Subject Headings"),
    "sdg": ("https://metadata.un.org/sdg/", "skos:ConceptScheme", "Sustainable Development Goals"),
    "topics": ("https://openalex.org/topics", "fabio:TermDictionary", "OpenAlex topics"),
}


def describe_subjects(out: Turtle, things: Things, entities: Entities) -> None:
    subjects = _newest(things.newest().subjects)
    known = _add_entities(subjects, entities)
    for iri, subject in sorted(subjects.items()):
        entity = known.get(iri)
        if subject.scheme == "wikidata":
            out.subject(iri, "skos:Concept")
            out.text("rdfs:label", subject.label)
            out.link("skos:exactMatch", subject.match)
            out.links("skos:broader", [parent.iri for parent in entity.parents] if entity else [])
        else:
            out.subject(iri, "fabio:SubjectTerm" if subject.scheme == "topics" else "skos:Concept")
            out.text("skos:prefLabel", subject.label)
            out.link("skos:inScheme", _SCHEMES[subject.scheme][0])
            out.link("skos:broader", subject.broader.iri if subject.broader else "")
            out.link("skos:closeMatch", entity.wikidata if entity else "")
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


def _add_entities(subjects: dict[str, Subject], entities: Entities) -> dict[str, Entity]:
    """OpenAlex's own description of a subject replaces the works', and brings in the subjects above it."""
    known = {}
    waiting = sorted(subjects)
    for iri in waiting:
        entity = entities.get(subjects[iri].match or iri)
        if entity and entity.subject and entity.subject.iri == iri:
            known[iri] = entity
            broader = entity.subject.broader or subjects[iri].broader
            subjects[iri] = replace(entity.subject, broader=broader)
        above = [*(known[iri].parents if iri in known else ()), subjects[iri].broader]
        for parent in filter(None, above):
            if parent.iri not in subjects:
                subjects[parent.iri] = parent
                waiting.append(parent.iri)
    return known
