"""Reads works out of the graph."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from kg.export.works.names import name_of, organization
from kg.export.works.properties import Properties
from kg.export.works.work import EXPORTED_FIELDS, Name, Work
from kg.model.iris import is_inferred_series
from kg.model.listing import export_id
from kg.model.namespaces import PREFIXES
from kg.model.records import PLAIN_FIELDS, VOLUME_KINDS, Kind
from kg.query.filter_pattern import count_at_source
from kg.query.filters import filter_term
from kg.query.results import Engine
from kg.values import identifiers

_KINDS = {PREFIXES["fabio"] + kind: kind for kind in Kind}
_SERIES_KINDS = Kind.BOOK_SERIES, Kind.SERIES
_TERMS = {name: field.declared.term for name, field in PLAIN_FIELDS.items()}
_TEXTS = {name: _TERMS[name] for name in ("issue", "last_page", "doi", "pmid", "pmcid", "arxiv")} | {
    "date": "dcterms:issued",
    "citations": _TERMS["cited_by_count"],
}
_LISTS = {name: _TERMS[name] for name in ("urls", "keywords", "index_keywords")}
_SOURCES = """?thing prov:wasDerivedFrom ?record
    { ?record kg:sourceLabel ?source } UNION { ?record dc:source ?source MINUS { ?record kg:sourceLabel ?label } }"""
_PUBLISHER, _PLACE = "dcterms:publisher/skos:prefLabel", "fabio:hasPlaceOfPublication/rdfs:label"
_CITATION_KEY = """prov:wasDerivedFrom ?record . ?record kg:format ?format
    FILTER (?format IN ("bibtex", "bibkg-bibtex", "bibkg-csl")) ?record dcterms:identifier"""


def load_works(run: Engine, iris: Iterable[str], source: str | None, lasting_ids: Mapping[str, str]) -> list[Work]:
    """Those that are publications, each once and in the order given. With a `source`, citations are its own counts."""
    wanted = dict.fromkeys(iris)
    graph = Properties(run, wanted)
    publications = {iri for (iri,) in graph.rows("?thing", "?thing a kg:Publication")}
    works = [iri for iri in wanted if iri in publications]
    venues = {_whole(graph, iri) for iri in works}
    above = Properties(run, venues)
    series = {_whole(above, venue) for venue in venues}
    loader = _Loader(run, {*works, *venues, *series}, source)
    return [loader.work(iri, lasting_ids.get(iri) or export_id(iri)) for iri in works]


def _whole(graph: Properties, part: str) -> str:
    """What the records say that it is a part of. A conference's series, which a build infers, is not cited."""
    return next((iri for iri in graph.every("dcterms:isPartOf", part) if not is_inferred_series(iri)), "")


class _Loader:
    def __init__(self, run: Engine, works_and_venues: set[str], source: str | None) -> None:
        self._graph = graph = Properties(run, works_and_venues)
        typed = graph.rows("?thing ?class", "?thing a ?class FILTER STRSTARTS(STR(?class), STR(fabio:))")
        self._kinds = {thing: _KINDS[name] for thing, name in typed if name in _KINDS}
        self._texts = {name: graph.firsts(path) for name, path in _TEXTS.items()}
        if source is not None:
            counted = count_at_source("?thing", "?count", filter_term("source", source, run))
            self._texts["citations"] = {row[0]: row[1] for row in graph.rows("?thing ?count", counted)}
        self._lists = {name: graph.lists(path) for name, path in _LISTS.items()}
        self._lists["sources"] = defaultdict(list)
        for thing, name in graph.rows("?thing ?source", _SOURCES):
            self._lists["sources"][thing].append(name)
        self._people = {role: self._holders(run, role, works_and_venues) for role in ("author", "editor", "translator")}

    def _holders(self, run: Engine, role: str, things: set[str]) -> dict[str, list[Name]]:
        """For each thing, the names in this role, in order and as they were printed there."""
        pattern = f"?thing pro:isDocumentContextFor ?role . ?role pro:withRole pro:{role} ; co:index ?index"
        pattern += " ; pro:isHeldBy ?holder OPTIONAL { ?role kg:rawName ?printed }"
        pattern += " OPTIONAL { ?role kg:rawFamilyName ?family }"
        rows = [row for row in self._graph.rows("?thing ?index ?holder ?printed ?family", pattern) if row[0] in things]
        holders = Properties(run, {row[2] for row in rows})
        names: dict[tuple[str, str, str], Name] = {}
        lists = defaultdict(list)
        for thing, _, holder, printed, family in sorted(rows, key=lambda row: int(row[1])):
            if not (name := names.get((holder, printed, family))):
                if personal := holders.one("foaf:name", holder):
                    name = name_of(printed or personal, holders.one("foaf:familyName", holder), family)
                else:
                    name = organization(printed or holders.one("skos:prefLabel", holder))
                names[holder, printed, family] = name
            if name.family:
                lists[thing].append(name)
        return lists

    def work(self, iri: str, id: str) -> Work:
        one, every = self._graph.one, self._graph.every
        venue = _whole(self._graph, iri)
        venue_kind = self._kinds.get(venue)
        # A paper's editors, ISBN and volume are those of its proceedings, but not those of its journal.
        book = venue if venue_kind in VOLUME_KINDS else ""
        series_iri = book and _whole(self._graph, book)
        venue_title, series = self._title(venue), self._title(series_iri)
        if venue_kind in _SERIES_KINDS:
            venue_title, series = "", venue_title
        fields: dict[str, Any] = {name: values.get(iri, "") for name, values in self._texts.items()}
        fields |= {name: values.get(iri, []) for name, values in self._lists.items()}
        for name in "keywords", "index_keywords", "sources":
            # Every format takes a semicolon for the end of an item.
            fields[name] = sorted({item.replace(";", ",") for item in fields[name]})
        if not fields["doi"]:
            # A program would take such an address for the work's own DOI, which the graph does not say that it is.
            fields["urls"] = [url for url in fields["urls"] if not identifiers.doi(url)]
        venue_issns, own_issns = self._numbers("issn", venue), self._numbers("issn", iri)
        has_own_issns = bool(venue and own_issns and not venue_issns)
        return Work(
            iri=iri,
            id=id,
            kind=self._kinds.get(iri, Kind.OTHER),
            title=self._title(iri),
            authors=self._people["author"].get(iri, []),
            authors_incomplete=one("kg:authorsIncomplete", iri) == "true",
            editors=self._people["editor"].get(iri) or self._people["editor"].get(book, []),
            translators=self._people["translator"].get(iri, []),
            venue=venue_title,
            venue_kind=venue_kind,
            venue_iri=venue,
            venue_year=self._texts["date"].get(book, "")[:4],
            series_kind=self._kinds.get(series_iri) if series else None,
            series_iri=series and series_iri,
            own_fields=(self._own_fields(iri, book) if book else []) + ["issns"] * has_own_issns,
            series=series,
            volume=one("prism:volume", iri, book),
            first_page=one("prism:startingPage", iri) or one("prism:pageRange", iri),
            number=one("fabio:hasPatentNumber", iri) or one("fabio:hasSequenceIdentifier", iri),
            edition=one("prism:edition", iri, book),
            publisher=self._publisher(iri) or self._publisher(book),
            place=one(_PLACE, iri, book),
            isbns=self._isbns(iri, book),
            issns=sorted(venue_issns or own_issns),
            accessions=[each for each in every("dcterms:identifier", iri) if not each.startswith(("isbn:", "issn:"))],
            is_retracted=one("kg:isRetracted", iri) == "true",
            citation_key=one(_CITATION_KEY, iri),
            plain={
                name: "; ".join(every(_TERMS[name], iri)) if field.is_list else one(_TERMS[name], iri)
                for name, field in EXPORTED_FIELDS.items()
            },
            **fields,
        )

    def _own_fields(self, iri: str, book: str) -> list[str]:
        editors, one = self._people["editor"], self._graph.one
        values = {
            "editors": (editors.get(iri), editors.get(book)),
            "volume": (one("prism:volume", iri), one("prism:volume", book)),
            "edition": (one("prism:edition", iri), one("prism:edition", book)),
            "isbns": (self._isbns(iri, book), self._numbers("isbn", book)),
        }
        return [name for name, (own, shared) in values.items() if own and own != shared]

    def _publisher(self, thing: str) -> str:
        """A citation has the name that the record printed, and not the one that a registry prefers."""
        return self._graph.one("dc:publisher", thing) or self._graph.one(_PUBLISHER, thing)

    def _title(self, thing: str) -> str:
        title, subtitle = self._graph.one("dcterms:title", thing), self._graph.one("fabio:hasSubtitle", thing)
        if not subtitle or subtitle.casefold() in title.casefold():
            return title
        return f"{title}{'' if title[-1:] in ':.?!' else ':'} {subtitle}".lstrip()

    def _isbns(self, iri: str, book: str) -> list[str]:
        """A part is cited with its book's ISBN. A book inside another is not, since that would make the two one."""
        own, shared = self._numbers("isbn", iri), self._numbers("isbn", book) if book else []
        return [isbn for isbn in own if isbn not in shared] if self._kinds.get(iri) in VOLUME_KINDS else own or shared

    def _numbers(self, scheme: str, thing: str) -> list[str]:
        further = (each[5:] for each in self._graph.every("dcterms:identifier", thing) if each[:4] == scheme)
        return [*self._graph.every(f"prism:{scheme}", thing), *further]
