"""What one record needs to know of all the others. It is a small part of what the works hold."""

from collections import Counter

from msgspec import Struct

from kg.export.works.loading import AUTHOR
from kg.export.works.whole import Body, Contributor, Holder, Venue, WholeWork


class Outline(Struct, gc=False, kw_only=True):
    """A work as a reference names it."""

    iri: str
    first_author: str  # an IRI
    title: str
    year: str
    volume: str
    page: str
    doi: str
    venue: Venue | None
    venue_year: str
    issn: str
    is_in_volume: bool


class Census:
    def __init__(self) -> None:
        self.outlines: list[Outline] = []
        self.authors: Counter[Holder] = Counter()
        self.organizations: Counter[Body] = Counter()
        # The rest is only of the works that the file lists.
        self.cited: dict[str, None] = {}
        self.accessions: Counter[str] = Counter()
        self.first_without_address = ""
        self.has_address = self.has_contact = False

    def add_listed(self, whole: WholeWork) -> None:
        self.add_cited(whole)
        self.cited.update(dict.fromkeys(whole.cited))
        self.accessions.update(whole.work.accessions)
        if whole.organizations() or whole.countries():
            self.has_address = True
        elif not self.first_without_address:
            self.first_without_address = whole.work.iri
        self.has_contact = self.has_contact or any(
            each.is_corresponding and (each.organizations or each.countries) for each in named_authors(whole)
        )

    def add_cited(self, whole: WholeWork) -> None:
        """A work that the file does not list counts only for the spellings."""
        work, authors = whole.work, named_authors(whole)
        self.authors.update([each.holder for each in whole.contributors[AUTHOR]])
        self.organizations.update(whole.organizations())
        self.outlines.append(
            Outline(
                iri=work.iri,
                first_author=authors[0].holder.iri if authors else "",
                title=work.title,
                year=work.date[:4],
                volume=work.volume,
                page=work.first_page,
                doi=work.doi,
                venue=whole.venue,
                venue_year=work.venue_year,
                issn=min(work.issns, default=""),
                is_in_volume=work.is_in_volume,
            )
        )


def named_authors(whole: WholeWork) -> list[Contributor]:
    """Groups have a field of their own, and stand among the authors only where no person does."""
    authors = whole.contributors[AUTHOR]
    return [each for each in authors if each.holder.is_person] or authors
