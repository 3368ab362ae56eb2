"""People."""

from kg.link.linked import Person
from kg.values.identifiers import ORCID_BASE
from kg.write.turtle import Turtle


def describe_person(out: Turtle, person: Person) -> None:
    out.subject(person.iri, "foaf:Person")
    out.text("foaf:name", person.name)
    if person.parts:
        given, _, family = person.parts.partition("\t")
        out.text("foaf:givenName", given)
        out.text("foaf:familyName", family)
    if person.iri.startswith(ORCID_BASE):
        out.text("frapo:hasORCID", person.iri.removeprefix(ORCID_BASE))
    out.links("owl:sameAs", sorted(set(person.aliases.split()) - {person.iri}))
    if person.name_only:
        out.true("kg:nameOnly")
