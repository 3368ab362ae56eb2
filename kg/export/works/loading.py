"""Makes a `Work` of what the graph says of a publication and its venue."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from msgspec import Struct

from kg.export.things import ROLES, Resource, Things, Values
from kg.export.works.names import name_of, organization
from kg.export.works.work import EXPORTED_FIELDS, Name, Work
from kg.model.iris import is_inferred_series
from kg.model.listing import export_id
from kg.model.namespaces import PREFIXES
from kg.model.records import PLAIN_FIELDS, VOLUME_KINDS, Kind
from kg.values import identifiers

AUTHOR, EDITOR, TRANSLATOR = (PREFIXES["pro"] + role for role in ("author", "editor", "translator"))
HOLDERS = f"{ROLES}/pro:isHeldBy"
PUBLICATION = PREFIXES["kg"] + "Publication"
_KINDS = {PREFIXES["fabio"] + kind: kind for kind in Kind}
_SERIES_KINDS = Kind.BOOK_SERIES, Kind.SERIES
_TERMS = {name: field.declared.term for name, field in PLAIN_FIELDS.items()}
_FORMATS_WITH_CITATION_KEYS = "bibtex", "bibkg-bibtex", "bibkg-csl"


class Seat(Struct, gc=False):
    """One place in a list of authors, editors or translators."""

    role: str  # its key for `rest_of_role`
    holder: str
    name: Name  # as it is printed on the work


class _Shared(Struct, gc=False):
    """The fields that a paper or a chapter takes from its proceedings or book, unless it has them itself."""

    editors: list[Name]
    volume: str
    edition: str
    isbns: list[str]
    publisher: str
    place: str


class _Venue(NamedTuple):
    iri: str = ""
    kind: Kind | None = None
    title: str = ""
    issns: list[str] = []  # noqa: RUF012
    # Only a book or proceedings has the rest.
    shared: _Shared = _Shared([], "", "", [], "", "")
    year: str = ""
    series: "_Venue | None" = None


_NO_VENUE = _Venue()


class Loader:
    def __init__(
        self, things: Things, lasting_ids: Mapping[str, str], citations: Mapping[str, str] | None = None
    ) -> None:
        """`citations` takes the place of the graph's own counts."""
        self.things, self._lasting_ids, self._citations = things, lasting_ids, citations
        self._names: dict[tuple[str, str, str], Name] = {}
        self._venues: dict[str, _Venue] = {}

    def publications(self, iris: Iterable[str]) -> Iterator[Resource]:
        """Those that are publications, each once and in the order given."""
        return (thing for thing in self.things.named(dict.fromkeys(iris)) if PUBLICATION in thing.every("a"))

    def works(self, iris: Iterable[str]) -> Iterator[Work]:
        return (self.work(thing, self.seats(thing)) for thing in self.publications(iris))

    def seats(self, thing: Resource) -> dict[str, list[Seat]]:
        """By `AUTHOR`, `EDITOR` and `TRANSLATOR`, in their order."""
        seats: dict[str, list[Seat]] = {AUTHOR: [], EDITOR: [], TRANSLATOR: []}
        for role, holder, _, printed, family, key in sorted(thing.roles(), key=lambda row: int(row[2] or 0)):
            if not (name := self._names.get((holder, printed, family))):
                name = self._names[holder, printed, family] = printed_name(
                    thing.target(HOLDERS, holder), printed, family
                )
            if name.family and role in seats:
                seats[role].append(Seat(key, holder, name))
        return seats

    def work(self, thing: Resource, seats: dict[str, list[Seat]]) -> Work:
        iri, one, every = thing.iri, thing.one, thing.every
        kind, venue = kind_of(thing) or Kind.OTHER, self._venue(thing)
        own, shared, series = _shared_fields(thing, seats), venue.shared, venue.series or _NO_VENUE
        # A part is cited with its book's ISBN. A book inside another is not, since that would make the two one.
        if kind in VOLUME_KINDS:
            own.isbns = [isbn for isbn in own.isbns if isbn not in shared.isbns]
        own_issns, doi, records = numbers_of("issn", thing), one("prism:doi"), thing.linked("prov:wasDerivedFrom")
        own_fields = _own_fields(own, shared) if venue.kind in VOLUME_KINDS else []
        is_in_series = venue.kind in _SERIES_KINDS
        return Work(
            iri=iri,
            id=self._lasting_ids.get(iri) or export_id(iri),
            kind=kind,
            title=title_of(thing),
            authors=[seat.name for seat in seats[AUTHOR]],
            authors_incomplete=one("kg:authorsIncomplete") == "true",
            editors=own.editors or shared.editors,
            translators=[seat.name for seat in seats[TRANSLATOR]],
            date=one("dcterms:issued"),
            venue="" if is_in_series else venue.title,
            venue_kind=venue.kind,
            venue_iri=venue.iri,
            venue_year=venue.year,
            series_kind=series.kind,
            series_iri=series.iri,
            own_fields=own_fields + ["issns"] * bool(venue.iri and own_issns and not venue.issns),
            series=venue.title if is_in_series else series.title,
            volume=own.volume or shared.volume,
            issue=one(_TERMS["issue"]),
            first_page=one(_TERMS["first_page"]) or one(_TERMS["page_range"]),
            last_page=one(_TERMS["last_page"]),
            number=one(_TERMS["patent_number"]) or one(_TERMS["sequence"]),
            edition=own.edition or shared.edition,
            publisher=own.publisher or shared.publisher,
            place=own.place or shared.place,
            doi=doi,
            pmid=one(_TERMS["pmid"]),
            pmcid=one(_TERMS["pmcid"]),
            arxiv=one(_TERMS["arxiv"]),
            isbns=own.isbns if kind in VOLUME_KINDS else own.isbns or shared.isbns,
            issns=sorted(venue.issns or own_issns),
            accessions=[each for each in every("dcterms:identifier") if not each.startswith(("isbn:", "issn:"))],
            # A program would take a DOI's address for the work's own DOI, which the graph does not say that it is.
            urls=[url for url in every(_TERMS["urls"]) if doi or not identifiers.doi(url)],
            keywords=items(every(_TERMS["keywords"])),
            index_keywords=items(every(_TERMS["index_keywords"])),
            citations=one(_TERMS["cited_by_count"]) if self._citations is None else self._citations.get(iri, ""),
            is_retracted=one("kg:isRetracted") == "true",
            sources=items(
                [name for each in records for name in each.every("kg:sourceLabel") or each.every("dc:source")]
            ),
            citation_key=_citation_key(records),
            plain={
                name: "; ".join(every(_TERMS[name])) if field.is_list else one(_TERMS[name])
                for name, field in EXPORTED_FIELDS.items()
            },
        )

    def _venue(self, part: Resource) -> _Venue:
        if not (whole := venue_of(part)):
            return _NO_VENUE
        if whole.iri not in self._venues:
            self._venues[whole.iri] = self._described_venue(whole)
        return self._venues[whole.iri]

    def _described_venue(self, thing: Resource) -> _Venue:
        venue = _Venue(thing.iri, kind_of(thing), title_of(thing), numbers_of("issn", thing))
        if venue.kind not in VOLUME_KINDS:
            return venue
        above = venue_of(thing)
        series = _Venue(above.iri, kind_of(above), title) if above and (title := title_of(above)) else None
        shared = _shared_fields(thing, self.seats(thing))
        return venue._replace(shared=shared, year=thing.one("dcterms:issued")[:4], series=series)


def kind_of(thing: Values) -> Kind | None:
    return next((_KINDS[name] for name in thing.every("a") if name in _KINDS), None)


def title_of(thing: Values) -> str:
    title, subtitle = thing.one("dcterms:title"), thing.one(_TERMS["subtitle"])
    if not subtitle or subtitle.casefold() in title.casefold():
        return title
    return f"{title}{'' if title[-1:] in ':.?!' else ':'} {subtitle}".lstrip()


def venue_of(part: Resource) -> Resource | None:
    """What the records say that it is a part of. A conference's series, which a build infers, is not cited."""
    return next((whole for whole in part.linked("dcterms:isPartOf") if not is_inferred_series(whole.iri)), None)


def printed_name(holder: Resource, printed: str = "", listed_family: str = "") -> Name:
    """The holder's own name, unless a work prints another."""
    if personal := holder.one("foaf:name"):
        return name_of(printed or personal, holder.one("foaf:familyName"), listed_family)
    return organization(printed or holder.one("skos:prefLabel"))


def _shared_fields(thing: Resource, seats: dict[str, list[Seat]]) -> _Shared:
    return _Shared(
        [seat.name for seat in seats[EDITOR]],
        thing.one(_TERMS["volume"]),
        thing.one(_TERMS["edition"]),
        numbers_of("isbn", thing),
        # A citation has the name that the record printed, and not the one that a registry prefers.
        thing.one("dc:publisher") or _label(thing, "dcterms:publisher", "skos:prefLabel"),
        _label(thing, "fabio:hasPlaceOfPublication", "rdfs:label"),
    )


def _own_fields(own: _Shared, shared: _Shared) -> list[str]:
    names = "editors", "volume", "edition", "isbns"
    return [name for name in names if getattr(own, name) and getattr(own, name) != getattr(shared, name)]


def _label(thing: Resource, link: str, naming: str) -> str:
    for other in thing.linked(link):
        if label := other.one(naming):
            return label
    return ""


def numbers_of(scheme: str, thing: Values) -> list[str]:
    """All its ISSNs or ISBNs."""
    further = [each[5:] for each in thing.every("dcterms:identifier") if each[:4] == scheme]
    return thing.every(f"prism:{scheme}") + further


def items(texts: list[str]) -> list[str]:
    """Every format takes a semicolon for the end of an item."""
    return sorted({text.replace(";", ",") for text in texts})


def _citation_key(records: Iterable[Resource]) -> str:
    keyed = [each for each in records if each.one("kg:format") in _FORMATS_WITH_CITATION_KEYS]
    return min([key for each in keyed if (key := each.one("dcterms:identifier"))], default="")
