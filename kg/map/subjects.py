"""Concepts, topics and headings, and the schemes they belong to."""

from msgspec.structs import replace

from kg.concepts import vocabulary
from kg.map.things import Things
from kg.model.records import Entity, PackedSubject, Subject, unpack_subject
from kg.resolve.spill.entities import Entities
from kg.values.identifiers import MESH_BASE, OPENALEX_BASE, SDG_BASE
from kg.write.turtle import Blocks

_SCHEMES = {
    "mesh": (MESH_BASE, "skos:ConceptScheme", "Medical Subject Headings"),
    "sdg": (SDG_BASE, "skos:ConceptScheme", "Sustainable Development Goals"),
    "topics": (f"{OPENALEX_BASE}topics", "fabio:TermDictionary", "OpenAlex topics"),
}
_UNKNOWN = Entity("")


def describe_subjects(things: Things, entities: Entities) -> tuple[Blocks, Blocks]:
    by_iri = _newest(things.mentioned.subjects)
    known = _add_entities(by_iri, entities)
    broader = {iri: [parent.iri for parent in entity.parents] for iri, entity in known.items()}
    shipped = _add_hierarchy(by_iri, broader)
    iris = sorted(by_iri)
    items = list(map(shipped.get, iris))
    subjects = [_with_own_name(by_iri[iri], item) for iri, item in zip(iris, items, strict=True)]
    out = Blocks(iris, ["fabio:SubjectTerm" if each.scheme == "topics" else "skos:Concept" for each in subjects])
    # Wikidata's concepts and our phrases are in no scheme of ours.
    schemes = [_SCHEMES[each.scheme][0] if each.scheme in _SCHEMES else "" for each in subjects]
    own = [known.get(iri) or _UNKNOWN for iri in iris]
    out.text("rdfs:label", ["" if each.scheme in _SCHEMES else each.label for each in subjects])
    out.text("skos:prefLabel", [each.label if each.scheme in _SCHEMES else "" for each in subjects])
    out.text("skos:definition", [item.description if item else "" for item in items])
    out.true("kg:isGeneric", [bool(item and item.generic) for item in items])
    out.link("skos:exactMatch", [each.match for each in subjects])
    out.link("skos:inScheme", schemes)
    out.links("skos:broader", [broader.get(iri, []) for iri in iris])
    out.link("skos:broader", [each.broader.iri if each.broader else "" for each in subjects])
    out.link("skos:closeMatch", [scheme and entity.wikidata for scheme, entity in zip(schemes, own, strict=True)])

    used = [scheme for scheme in _SCHEMES.values() if scheme[0] in schemes]
    described = Blocks([iri for iri, _, _ in used], [class_name for _, class_name, _ in used])
    described.text("dcterms:title", [title for _, _, title in used])
    return out, described


def _add_hierarchy(subjects: dict[str, Subject], broader: dict[str, list[str]]) -> dict[str, vocabulary.Item]:
    """Brings in the vocabulary's concepts above the subjects, and returns what it knows of each.

    The edges that the input gave are in `broader` already. They stand, and none is added that would make a cycle.
    """
    items = {}
    waiting = sorted(subjects)
    for iri in waiting:
        if not (item := vocabulary.item(iri)):
            continue
        items[iri] = item
        parent = item.broader and vocabulary.iri_of(item.broader)
        if parent and not _leads_to(iri, parent, broader):
            broader[iri] = sorted({*broader.get(iri, ()), parent})
            if parent not in subjects:
                subjects[parent] = Subject(parent, "", "wikidata")
                waiting.append(parent)
    return items


def _leads_to(goal: str, start: str, broader: dict[str, list[str]]) -> bool:
    reached = [start]
    for iri in reached:
        reached += (parent for parent in broader.get(iri, ()) if parent not in reached)
    return goal in reached


def _with_own_name(subject: Subject, item: vocabulary.Item | None) -> Subject:
    """OpenAlex has several concepts for some items, such as "Algorithm design" beside "Algorithm"."""
    if item and (not subject.label or subject.label in item.other_names.split("|")):
        return replace(subject, label=item.name, match=item.openalex and f"{OPENALEX_BASE}C{item.openalex}")
    return subject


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
