"""The fields C1, C3 and RP. An address is an organisation and a country."""

from collections.abc import Iterator

from msgspec import Struct

from kg.export.works.web_of_science.census import Census, named_authors
from kg.export.works.web_of_science.spellings import Spellings, country
from kg.export.works.whole import Body, WholeWork

_UNKNOWN = "Unknown."


class Addresses(Struct, gc=False):
    lines: list[str]  # C1
    organizations: list[str]  # C3
    contacts: list[str]  # RP


def addresses_of(whole: WholeWork, spellings: Spellings, census: Census) -> Addresses:
    found = _addresses(whole, spellings)
    # bibliometrix stops if no record has C1, or if one lacks it and none has RP. Other readers stop at an empty field.
    if whole.work.iri == census.first_without_address:
        found.lines, found.contacts = [_UNKNOWN] * (not census.has_address), [_UNKNOWN] * (not census.has_contact)
    return found


def _addresses(whole: WholeWork, spellings: Spellings) -> Addresses:
    """The first author's come first, as readers expect."""
    names_at, contacts = dict[str, dict[str, None]](), []
    for each in named_authors(whole):
        addresses = list(_lines(each.organizations, each.countries, spellings))
        for address in addresses:
            names_at.setdefault(address, {})[spellings.full_names[each.holder.iri]] = None
        if each.is_corresponding and addresses:
            contacts.append(f"{spellings.short_names[each.holder.iri]} (corresponding author), {addresses[0]}")
    lines = [f"[{'; '.join(names)}] {address}" for address, names in names_at.items()]
    organizations = [spellings.organizations[body.iri] for body in whole.organizations()]
    return Addresses([*lines, *_untied_lines(whole, spellings)], organizations, contacts)


def _untied_lines(whole: WholeWork, spellings: Spellings) -> Iterator[str]:
    """The organisations and countries of the work that no named author has."""
    authors = named_authors(whole)
    tied = {body for each in authors for body in each.organizations}
    covered = {body.country for body in tied}.union(*[each.countries for each in authors])
    bodies = [body for body in whole.organizations() if body not in tied]
    return _lines(bodies, [code for code in whole.countries() if code not in covered], spellings)


def _lines(bodies: list[Body], countries: list[str], spellings: Spellings) -> Iterator[str]:
    """Readers take the first part for the organisation and the last for the country, so both keep their places."""
    places = [body.country or (countries[0] if len(countries) == 1 else "") for body in bodies]
    for body, code in zip(bodies, places, strict=True):
        yield f"{spellings.organizations[body.iri]}, {country(code)}."
    yield from (f", {country(code)}." for code in countries if code not in places)
