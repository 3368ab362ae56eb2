"""A thing as its page describes it to programs and to the site's lists, from the same answers that the page shows."""

from collections.abc import Callable

from kg.export.works.loading import kind_of, title_of
from kg.model.iris import is_inferred_series
from kg.model.records import VOLUME_KINDS, Kind
from kg.query.display import shorten
from kg.serve.byline import Seat, byline_of
from kg.serve.panels import facts_by_property
from kg.serve.site.bulk_queries import Answer, Row

Facts = dict[str, list[Row]]


class Described:
    """The values of one thing, by the short names of their properties."""

    def __init__(self, iri: str, facts: Facts) -> None:
        self.iri, self.facts = iri, facts
        self.kind = kind_of(self) or Kind.OTHER
        self.name = title_of(self) or self.one("foaf:name") or self.one("skos:prefLabel") or shorten(iri)

    def every(self, term: str) -> list[str]:
        return [str(row["value"]) for row in self.facts.get("rdf:type" if term == "a" else term, ())]

    def one(self, term: str) -> str:
        return str(self.facts[term][0]["value"]) if term in self.facts else ""

    @property
    def is_retracted(self) -> bool:
        return self.one("kg:isRetracted") == "True"


class DescribedWork(Described):
    """A publication or a venue, with its people and what it appeared in."""

    def __init__(self, iri: str, ask: Callable[..., Answer], facts: Facts) -> None:
        super().__init__(iri, facts)
        self._seats = byline_of(ask("pages/roles", id=iri).rows, [])
        self.given_names = {row["person"]: str(row["given"]) for row in ask("pages/given-names", id=iri).rows}
        # A conference's series, which a build infers, is not cited.
        rows = [row for row in ask("pages/venue-facts", id=iri).rows if not is_inferred_series(str(row["venue"]))]
        self.venue = None
        if rows:
            venue = str(rows[0]["venue"])
            self.venue = Described(venue, facts_by_property(row for row in rows if row["venue"] == venue))

    def people(self, role: str) -> list[Seat]:
        return [seat for seat in self._seats if seat.role == role and seat.name]

    @property
    def is_in_volume(self) -> bool:
        return bool(self.venue and self.venue.kind in VOLUME_KINDS)

    @property
    def publisher(self) -> str:
        """A citation has the name that the record printed, and not the one that a registry prefers."""
        labels = (str(row["label"]) for row in self.facts.get("dcterms:publisher", ()) if row["label"])
        return self.one("dc:publisher") or next(labels, "")
