"""The step that gives authors the countries and organisations in their addresses, whatever the format."""

from collections.abc import Iterable
from functools import lru_cache

from kg.model.records import Contributor, Organization, PackedOrganization, Record


def add_affiliations(record: Record) -> None:
    for person in record.contributors():
        # OpenAlex and Crossref know an organisation better than its address tells.
        if person.affiliations and not person.organizations:
            person.organizations, person.countries = _derive(person.affiliations)
    if record.countries:
        tied = {country for person in record.contributors() for country in person.countries}
        record.countries = tuple(country for country in record.countries if country not in tied)


def add_address(author: Contributor, address: str) -> None:
    if address and address not in author.affiliations:
        author.affiliations += (address,)


def countries_in(addresses: Iterable[str]) -> tuple[str, ...]:
    """For a list of all the authors' addresses, which may not say whose each is, or outlast a cut list of names."""
    return _derive(tuple(addresses))[1]


@lru_cache(1 << 14)
def _derive(affiliations: tuple[str, ...]) -> tuple[tuple[PackedOrganization, ...], tuple[str, ...]]:
    # MEDLINE and Crossref put several addresses in one text.
    found = [_organization(address.strip()) for text in affiliations for address in text.split(";")]
    named = {(each.key, each.country): each.pack() for each in found if each.key}
    return tuple(named.values()), tuple(sorted({each.country for each in found if each.country}))


@lru_cache(1 << 16)
def _organization(address: str) -> Organization:
    # A build with no addresses does not compile the rules for them.
    from kg.values.addresses import parse_address
    from kg.values.institution_names import institution_key

    name, country = parse_address(address)
    return Organization(name, country=country, key=institution_key(name))
