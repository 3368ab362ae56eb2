"""Takes the concepts that the user has denied from a work, or from every work.

Workers do it as they map the works, since only then are the concepts that a text mentions found.
"""

from collections import defaultdict
from collections.abc import Iterable

from msgspec import Struct

from kg.concepts import vocabulary
from kg.model.problems import quoted
from kg.model.records import PackedSubject, Record, unpack_subject
from kg.resolve.context import Linking
from kg.resolve.results import LinkedWork
from kg.resolve.schema import ReplacedValue
from kg.resolve.works.named import works_named

_EVERY_WORK = ""


class RemovedConcept(Struct, frozen=True, array_like=True):
    number: int  # of the decision
    work: str  # IRI
    label: str


class DeniedConcepts(Struct):
    # For a work's id, the numbers of the decisions by the IRI or label that they deny
    by_work: dict[str, dict[str, list[int]]]

    def take_from(self, link: LinkedWork, work: Record, mentions: list[PackedSubject]) -> set[RemovedConcept]:
        """Takes the denied concepts out of the record and out of `mentions`, and returns those that it took."""
        removals: set[RemovedConcept] = set()
        if not (denials := [self.by_work[each] for each in (link.id, _EVERY_WORK) if each in self.by_work]):
            return removals

        def is_kept(packed: PackedSubject) -> bool:
            subject = unpack_subject(packed)
            built_in = _built_in_name(subject.iri)
            label = subject.label or built_in
            names = {subject.iri, label.lower(), built_in.lower()}
            numbers = [number for denied in denials for name in names for number in denied.get(name, ())]
            if numbers:
                removals.update(RemovedConcept(number, link.iri, label) for number in numbers)
                work.primary_topic = "" if work.primary_topic == subject.iri else work.primary_topic
                if work.details:
                    work.details.scores.pop(subject.iri, None)
            return not numbers

        work.subjects, work.topics = tuple(filter(is_kept, work.subjects)), tuple(filter(is_kept, work.topics))
        mentions[:] = filter(is_kept, mentions)
        return removals


def _built_in_name(iri: str) -> str:
    """The graph may show this name, since a mention has no label and a tag may have another one."""
    item = vocabulary.item(iri)
    return item.name if item else ""


def denied_concepts(linking: Linking) -> DeniedConcepts:
    by_work: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    denials = linking.corrections.concepts
    works = works_named(linking, {each.number: each.work for each in denials if each.work})
    for denial in denials:
        if not denial.work or denial.number in works:
            by_work[works[denial.number].id if denial.work else _EVERY_WORK][denial.name].append(denial.number)
    return DeniedConcepts(by_work)


def note_removals(linking: Linking, removals: Iterable[RemovedConcept]) -> None:
    denials = {each.number: each for each in linking.corrections.concepts}
    unmet = set(denials) - set(linking.corrections.unused)
    for removal in removals:
        unmet.discard(removal.number)
        linking.replaced.append(
            ReplacedValue(removal.work, "concept", "", removal.label, denials[removal.number].place)
        )
    for number in unmet:
        whom = "that work does not have" if denials[number].work else "no work has"
        linking.corrections.unused[number] = f"{whom} the concept {quoted(denials[number].name)}"
