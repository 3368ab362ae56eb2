"""Who wrote, edited or translated each work."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, chain, compress, pairwise, repeat

from kg.map.things import Things
from kg.model.iris import person_iri
from kg.model.records import Organization, Record
from kg.resolve.organizations.lookup import Located
from kg.resolve.people.schema import Holder
from kg.resolve.results import LinkedWork
from kg.resolve.schema import Dependents
from kg.resolve.spill.rows import parse_lines
from kg.write.turtle import Blocks


def describe_roles(out: Blocks, things: Things, works: Sequence[Record], links: Sequence[LinkedWork]) -> None:
    """Adds the works' contributors and their roles. Most lists here have one item for each contributor of any work."""
    teams = [work.contributors() for work in works]
    stretches = list(pairwise(accumulate(map(len, teams), initial=0)))
    people = list(chain.from_iterable(teams))
    dates = list(chain.from_iterable(map(repeat, [work.modified for work in works], map(len, teams))))
    holders = [
        things.organization(Organization(person.name), date) if person.corporate and person.name else person_iri(person)
        for person, date in zip(people, dates, strict=True)
    ]
    printed = [things.organizations.printed(Organization(person.name)) if person.corporate else "" for person in people]
    for (start, _), link in zip(stretches, links, strict=True):
        for holder in parse_lines(Holder, link.holders):
            position = start + holder.position
            holders[position] = holder.iri
            printed[position] = people[position].name if holder.printed_otherwise else ""

    spans = [(start, start + len(work.authors), stop) for work, (start, stop) in zip(works, stretches, strict=True)]
    contributors = [holders[others:stop] for _, others, stop in spans]
    for work, bodies in zip(works, contributors, strict=True):
        if work.organizations:
            bodies[:0] = [things.organization(body, work.modified) for body in work.organizations]
    out.links("dcterms:creator", [holders[start:others] for start, others, _ in spans])
    out.links("dcterms:contributor", contributors)
    out.true("kg:authorsIncomplete", [work.authors_incomplete for work in works])

    # A position with nobody in it gets no role.
    seats = [_seats(len(work.authors), len(work.editors), len(work.translators)) for work in works]
    stems = [f"{things.base}role/{link.anchor}-" for link in links]
    iris = [stem + end for stem, own in zip(stems, seats, strict=True) for end, _, _ in own]
    things.role_lists += [
        Dependents(link.iri, "", stem, " ".join([end for end, _, _ in own]))
        for link, stem, own in zip(links, stems, seats, strict=True)
        if own
    ]
    people, held = list(compress(people, holders)), list(compress(chain.from_iterable(seats), holders))
    roles = Blocks(list(compress(iris, holders)), "pro:RoleInTime")
    roles.term("pro:withRole", [role for _, role, _ in held])
    roles.link("pro:isHeldBy", list(filter(None, holders)))
    roles.term("co:index", [index for _, _, index in held])
    roles.text("kg:rawName", list(compress(printed, holders)))
    if any(work.earlier_iri for work in works):
        # An export has cut each name into its parts. Linking may cut the person's name elsewhere, but not this one.
        cuts = [person.family * bool(work.earlier_iri) for work in works for person in work.contributors()]
        roles.text("kg:rawFamilyName", list(compress(cuts, holders)))
    roles.true("kg:isCorresponding", [person.corresponding for person in people])
    locate = things.organizations.locate
    places = [
        Located(person.organizations) if person.organizations else locate(person.affiliations) for person in people
    ]
    roles.links("pro:relatesToOrganization", institutions := things.institutions(places, compress(dates, holders)))
    roles.texts("kg:rawAffiliation", [person.affiliations for person in people])
    roles.texts("frapo:hasCountryCode", [place.countries for place in places])
    counts = [stop - start - holders[start:stop].count("") for start, stop in stretches]
    out.link_to("pro:isDocumentContextFor", roles, counts)
    if any(work.addresses for work in works):
        own_roles = [slice(*ends) for ends in pairwise(accumulate(counts, initial=0))]
        _describe_untied(out, things, works, [(institutions[own], places[own]) for own in own_roles])


def _describe_untied(
    out: Blocks, things: Things, works: Sequence[Record], tied: list[tuple[list[list[str]], list[Located]]]
) -> None:
    """The organisations and countries that only an address tied to no author names."""
    places = [things.organizations.locate(work.addresses) for work in works]
    institutions = things.institutions(places, [work.modified for work in works])
    new_institutions, new_countries = [], []
    for iris, place, (tied_iris, tied_places) in zip(institutions, places, tied, strict=True):
        new_institutions.append(sorted(set(iris).difference(*tied_iris)))
        new_countries.append(sorted(set(place.countries).difference(*[each.countries for each in tied_places])))
    out.links("kg:authorOrganization", new_institutions)
    out.texts("kg:authorCountry", new_countries)


@lru_cache(1 << 7)
def _seats(*counts: int) -> list[tuple[str, str, str]]:
    """Given the numbers of authors, editors and translators: for each, the end of the IRI, the role and the index."""
    return [
        (f"{role}-{index}", f"pro:{role}", str(index))
        for role, count in zip(("author", "editor", "translator"), counts, strict=True)
        for index in range(1, count + 1)
    ]
