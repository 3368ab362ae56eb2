"""The addresses of a record's authors, as text. Resolving finds the organisations and countries in them."""

from collections.abc import Iterable

from kg.model.records import Contributor, Record


def add_address(author: Contributor, address: str) -> None:
    if address and address not in author.affiliations:
        author.affiliations += (address,)


def add_untied_addresses(record: Record, addresses: Iterable[str]) -> None:
    """For a list of all the authors' addresses, which may not say whose each is, or outlast a cut list of names."""
    tied = {address for author in record.authors for address in author.affiliations}
    record.addresses = tuple([address for address in dict.fromkeys(addresses) if address and address not in tied])
