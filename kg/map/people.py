"""People."""

from kg.resolve.results import Person
from kg.values.identifiers import ORCID_BASE
from kg.write.turtle import Blocks


def describe_people(people: list[Person]) -> Blocks:
    iris, names, given_names, family_names, aliases, name_only = zip(*people, strict=True)
    out = Blocks(iris, "foaf:Person")
    out.text("foaf:name", names)
    out.text("foaf:givenName", given_names)
    out.text("foaf:familyName", family_names)
    out.text("frapo:hasORCID", [iri[len(ORCID_BASE) :] if iri.startswith(ORCID_BASE) else "" for iri in iris])
    out.links("owl:sameAs", [sorted(each.split()) if each else () for each in aliases])
    out.true("kg:nameOnly", name_only)
    return out
