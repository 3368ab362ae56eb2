"""The parts and the fields of a thing, and the rows that join it, split it or correct it.

Each row is made and checked as `kg correct` does it.
"""

from pathlib import PureWindowsPath

from kg.errors import InputError
from kg.model.corrections import SpelledKind, Verdict
from kg.model.settable import fields_of
from kg.query import lookup
from kg.query.display import expand, shorten
from kg.query.terms import is_iri
from kg.review.decisions.correcting import checked_rows
from kg.review.evidence.typed_names import NamedThing, described
from kg.review.name_forms import PERSON, WORK, minted_hash
from kg.review.sheets.sheet_rows import SheetRow
from kg.serve.reviewing.built import Built
from kg.values import identifiers

# Where the graph has each field that can be set. The first property with a value counts.
_PROPERTIES = {
    "title": "dcterms:title kg:citedTitle",
    "name": "foaf:name skos:prefLabel dcterms:title kg:usualSpelling",
    "year": "kg:year fabio:hasPublicationYear kg:citedYear",
    "date": "dcterms:issued",
    "doi": "prism:doi",
    "volume": "prism:volume",
    "issue": "prism:issueIdentifier",
    "first_page": "prism:startingPage",
    "last_page": "prism:endingPage",
    "abstract": "dcterms:abstract",
    "language": "dc:language",
    "orcid": "frapo:hasORCID",
    "country": "frapo:hasCountryCode",
}
_WORKS_OF_A_PERSON = """
    SELECT DISTINCT ?work ?year ?title {{
        ?role pro:isHeldBy {} . ?work pro:isDocumentContextFor ?role ; a kg:Publication
        OPTIONAL {{ ?work kg:year ?year }} OPTIONAL {{ ?work dcterms:title ?title }}
    }} ORDER BY DESC(?year) ?title
"""


class Correctable:
    def __init__(self, built: Built, thing: NamedThing) -> None:
        self._built, self.thing = built, thing

    @classmethod
    def find(cls, built: Built, name: str) -> "Correctable | None":
        """None for what takes no corrections, such as a concept or a grant."""
        if not is_iri(iri := expand(name)):
            return None
        thing = described(lookup.redirected(iri, built.graph.run), built.graph.run)
        # These two are what `described` takes any other node for.
        if thing.kind == SpelledKind.VENUE and thing.iri not in built.names(thing.kind):
            return None
        if thing.kind == SpelledKind.CITED and not built.graph.run(f"ASK {{ [] cito:cites <{thing.iri}> }}"):
            return None
        return cls(built, thing)

    def fields(self) -> dict[str, str]:
        """Those that can be set, with their values in the graph."""
        values = self._built.values(self.thing.iri)
        own = {
            field: next((values[each][0] for each in _PROPERTIES.get(field, "").split() if values[each]), "")
            for field in fields_of(self.thing.kind)
        }
        classes = (shorten(each) for each in values["rdf:type"])
        derived = {
            "class": next((each.partition(":")[2] for each in classes if each.startswith("fabio:")), ""),
            "name": ", ".join(values["foaf:familyName"][:1] + values["foaf:givenName"][:1]),
            "ror": identifiers.ror(self.thing.iri),
            "doi": identifiers.doi(self.thing.iri),
        }
        # A venue's title is its name.
        return {
            field: derived.get(field) or value for field, value in own.items() if field != "title" or "name" not in own
        }

    def parts(self) -> dict[str, str]:
        """What can be split off, with words for each: a work's records, a person's works, or any other's spellings."""
        kind, iri = self.thing.kind, self.thing.iri
        if kind == WORK:
            records = sorted(self._built.sketches(self._built.records_of[iri]).items())
            parts = {
                name: f"{PureWindowsPath(own.file).name}:{own.line} · {own.year} · {own.title}" for name, own in records
            }
        elif kind == PERSON:
            works = self._built.rows_about(_WORKS_OF_A_PERSON, [iri])
            parts = {work: " · ".join(filter(None, (year, title or shorten(work)))) for work, year, title in works}
        elif kind == SpelledKind.KEYWORD:
            return {text: text for text in self._built.values(iri)["kg:spelling"] if text != self.thing.name}
        else:
            # A row names a spelling in upper and lower case alike.
            spellings = {each.text.lower(): each.text for each in self._built.spellings_of([iri])[iri]}
            parts = {text: text for text in spellings.values()}
        # Even a single mention or spelling may have been given an identifier that is another's.
        return parts if len(parts) > 1 or (kind != WORK and not minted_hash(iri)) else {}

    def rows_to_split(self, part: str) -> list[SheetRow]:
        if part not in (parts := self.parts()):
            raise InputError("Choose what to split off.")
        if self.thing.kind == WORK:
            # A record that is parted from only one of the others would join again through the next.
            return [row for other in parts if other != part for row in self._rows(Verdict.DIFFERENT, part, other)]
        if self.thing.kind == PERSON:
            return self._rows(Verdict.NOT, part, self.thing.iri)
        return self._rows(Verdict.DIFFERENT, f"{self.thing.kind}:{part}", self._name)

    def rows_to_set(self, field: str, value: str) -> list[SheetRow]:
        return self._rows(Verdict.SET, self._name, field, value)

    def rows_on_pair(self, verdict: Verdict, other: str) -> list[SheetRow]:
        """The other thing is given by its IRI, or else by whatever the user has typed."""
        if not other.strip():
            raise InputError("Give the name or an identifier of the other one.")
        if found := self.find(self._built, other.strip()):
            other = found._name
        elif self.thing.kind in list(SpelledKind) and not is_iri(other.strip()):
            other = f"{self.thing.kind}:{other}"
        return self._rows(verdict, self._name, other)

    @property
    def _name(self) -> str:
        """What `kg correct` takes for it."""
        return f"{self.thing.kind}:{self.thing.name}" if self.thing.kind == SpelledKind.KEYWORD else self.thing.iri

    def _rows(self, verdict: Verdict, *words: str) -> list[SheetRow]:
        graph = self._built.graph
        return checked_rows(graph.path, verdict, words, graph.run, lambda _: graph.index())
