"""The step that gives authors the countries and organisations in their addresses, whatever the format."""

from functools import lru_cache

from kg.model.records import Organization, PackedOrganization, Record


def add_affiliations(record: Record) -> None:
    for person in record.contributors():
        # OpenAlex and Crossref know an organisation better than its address tells.
        if person.affiliations and not person.organizations:
            person.organizations, person.countries = _derive(person.affiliations)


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
