"""A work as the flat formats see it, with its venue's fields among its own."""

from typing import Literal, NamedTuple

from msgspec import Struct

from kg.model.listing import Listing, export_id
from kg.model.records import PLAIN_FIELDS, VOLUME_KINDS, Kind

EXPORTED_FIELDS = {
    name: field for name, field in PLAIN_FIELDS.items() if field.declared.is_exported and field.declared.has_names
}
_NAMES = {
    each: {names[0]: name for name, field in EXPORTED_FIELDS.items() if (names := getattr(field.declared, each))}
    for each in ("bibtex", "ris", "csl")
}


class Name(NamedTuple):
    family: str  # or the whole name of an organisation
    given: str = ""
    suffix: str = ""
    corporate: bool = False

    def inverted(self) -> str:
        """As RIS has it: "King, Ada, Jr.". A final comma marks an organisation."""
        if self.corporate:
            return f"{self.family},"
        if self.suffix:
            return f"{self.family}, {self.given}, {self.suffix}"
        return f"{self.family}, {self.given}" if self.given else self.family

    def in_reading_order(self) -> str:
        return f"{self.given} {self.family} {self.suffix}".strip()


class Work(Struct, gc=False, kw_only=True, array_like=True):
    """Every text is one line, and an empty value means "not given"."""

    iri: str
    id: str  # It outlasts a change of the IRI.
    kind: Kind
    title: str  # with its subtitle
    authors: list[Name]
    authors_incomplete: bool
    editors: list[Name]
    translators: list[Name]
    date: str  # YYYY, YYYY-MM or YYYY-MM-DD
    venue: str
    venue_kind: Kind | None
    venue_iri: str
    venue_year: str  # of a book or proceedings
    series_kind: Kind | None
    series_iri: str  # of the series that the venue is in
    own_fields: list[str]  # those that a part usually takes from its venue, but that this one has itself
    series: str
    volume: str
    issue: str
    first_page: str  # or all the pages, if they are not one range
    last_page: str
    number: str  # of a report, a standard or a patent
    edition: str
    publisher: str
    place: str
    doi: str
    pmid: str
    pmcid: str
    arxiv: str
    isbns: list[str]
    issns: list[str]
    accessions: list[str]  # such as "scopus:2-s2.0-1"
    urls: list[str]
    keywords: list[str]
    index_keywords: list[str]
    citations: str
    is_retracted: bool
    sources: list[str]  # the labels of its records, or the database of one that has none
    citation_key: str  # from a BibTeX record
    plain: dict[str, str]  # the `EXPORTED_FIELDS` by name; a list has semicolons between its items

    def named(self, format_name: Literal["bibtex", "ris", "csl"]) -> dict[str, str]:
        """The plain fields that the format has a name for, under that name."""
        return {name: self.plain[field] for name, field in _NAMES[format_name].items()}

    @property
    def is_in_volume(self) -> bool:
        """Whether the venue is a book or proceedings."""
        return self.venue_kind in VOLUME_KINDS

    def listing(self, written_as: str = "") -> Listing:
        index_terms = len(self.all_keywords()) - len(self.keywords)
        own = ",".join(self.own_fields + ["number"] * bool(self.number and not self.issue))
        return Listing(
            type=self.kind,
            written_as=written_as,
            venue=self.venue_kind or "",
            venue_year="" if not self.is_in_volume or self.venue_year == self.date[:4] else self.venue_year or "none",
            series=self.series_kind or "",
            own=own,
            index_terms=str(index_terms or ""),
            iri=self.iri,
            id="" if self.id == export_id(self.iri) else self.id,
            venue_iri=self.venue_iri,
            series_iri=self.series_iri,
        )

    def pages(self, dash: str) -> str:
        return f"{self.first_page}{dash}{self.last_page}" if self.last_page else self.first_page

    def all_keywords(self) -> list[str]:
        return list(dict.fromkeys(self.keywords + self.index_keywords))

    def keyword_list(self) -> str:
        """Commas are the usual separator. Semicolons take their place if a keyword has a comma of its own."""
        keywords = self.all_keywords()
        if "," not in "".join(keywords):
            return ", ".join(keywords)
        return "; ".join(keywords) + ";" * (len(keywords) == 1)

    def notes(self, *identifiers: tuple[str, str]) -> list[str]:
        """Labelled lines, as Zotero keeps them, for what a format has no field for."""
        labelled = (
            *identifiers,
            ("Identifiers", "; ".join(self.accessions)),
            ("Sources", "; ".join(self.sources)),
            ("More authors", "yes" if self.authors_incomplete else ""),
            ("Retracted", "yes" if self.is_retracted else ""),
        )
        return [f"{label}: {text}" for label, text in labelled if text]
