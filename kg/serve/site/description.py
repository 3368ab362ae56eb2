"""A thing as its page describes it to programs and to the site's lists, from the same answers that the page shows."""

from collections.abc import Callable
from functools import cached_property

from kg.model.iris import is_inferred_series
from kg.model.records import VOLUME_KINDS, Kind
from kg.query.display import shorten
from kg.serve.byline import Seat, byline_of
from kg.serve.panels import facts_by_property
from kg.serve.site.bulk_queries import Answer, Row

Facts = dict[str, list[Row]]

_KINDS = {f"fabio:{kind}": kind for kind in Kind}


class Described:
    """The values of one thing, by the short names of their properties."""

    def __init__(self, iri: str, facts: Facts) -> None:
        self.iri, self.facts = iri, facts

    def every(self, property: str) -> list[str]:
        return [str(row["value"]) for row in self.facts.get(property, ())]

    def one(self, *properties: str) -> str:
        """The value of the first of these properties that it has."""
        return next((str(self.facts[each][0]["value"]) for each in properties if each in self.facts), "")

    def numbers(self, scheme: str) -> list[str]:
        """All its ISSNs or ISBNs."""
        further = (each.partition(":") for each in self.every("dcterms:identifier"))
        return [*self.every(f"prism:{scheme}"), *(number for start, _, number in further if start == scheme)]

    @cached_property
    def classes(self) -> list[str]:
        return [shorten(each) for each in self.every("rdf:type")]

    @property
    def kind(self) -> Kind:
        return next((_KINDS[each] for each in self.classes if each in _KINDS), Kind.OTHER)

    @cached_property
    def name(self) -> str:
        name = self.one("dcterms:title", "foaf:name", "skos:prefLabel", "rdfs:label") or shorten(self.iri)
        return f"{name}: {self.one('fabio:hasSubtitle')}" if "fabio:hasSubtitle" in self.facts else name

    @property
    def is_retracted(self) -> bool:
        return self.one("kg:isRetracted") == "True"


class DescribedWork(Described):
    """A publication or a venue, with its people and what it appeared in."""

    def __init__(self, iri: str, ask: Callable[..., Answer], facts: Facts) -> None:
        super().__init__(iri, facts)
        self._seats = byline_of(ask("pages/roles", id=iri).rows, [])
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
