"""Dimensions: its full export, and the shorter one for bibliometric mapping."""

import re

from kg.model.records import Contributor, Kind, Organization, Record, Subject
from kg.read.databases.producer import Producer
from kg.read.fields import names
from kg.read.fields.affiliations import add_untied_addresses
from kg.read.fields.draft import Draft
from kg.read.standards.table import usual
from kg.read.standards.table.declaration import Table
from kg.read.standards.table.record import items, read_row
from kg.read.syntax.tables.cells import Cells
from kg.values import identifiers, keywords
from kg.values.countries import ends_with_country
from kg.values.identifiers import SDG_BASE
from kg.values.text import plain

_CONTACT = re.compile(r"[.,]? ?(?:(?:Electronic address|E-?mail): ?)?[^\s@]++@\S+", re.I)
# A reference is a list between bars: authors, their ids, source, year, volume, issue, pages, DOI, id and citations.
_REFERENCE_END = re.compile(r"\|(pub\.\d++)(?:\|\d*+)?;?")
_FIRST_AUTHOR = re.compile(r"\W*+([^,;|\]]++)(?:, (\w))?")
_DESCRIBING_FIELDS = 7
_GOAL = re.compile(r"(\d\d?) (.+)")


def _from_row(cells: Cells, full: bool) -> Draft:
    listed = [name.strip() for name in plain(cells.unread.get("authors")).split(";")]
    draft = read_row(cells, _TABLE)
    record = draft.record
    for author, addresses in _in_brackets(plain(cells.listed("addresses", ");")), listed, record):
        author.affiliations = keywords.distinct(_CONTACT.sub("", each).strip() for each in addresses.split(";"))
    # Dimensions' own names for the institutions have no country, but tell more than a bare "Department of Physics".
    for author, bodies_named in _in_brackets(plain(cells.listed("institutions", ");")), listed, record):
        if not any(map(ends_with_country, author.affiliations)):
            author.affiliations = keywords.distinct(bodies_named.split(";")) or author.affiliations
    for author, _ in _in_brackets(cells.line("corresponding"), listed, record):
        author.corresponding = True
    bodies = items(cells, _TABLE, "organizations")
    add_untied_addresses(record, items(cells, _TABLE, "countries"))
    if not any(author.affiliations for author in record.authors):
        record.organizations = tuple(map(Organization, keywords.distinct(bodies)))
    parts = _REFERENCE_END.split(plain(cells.listed("references")))
    record.citations += tuple(map(_citation, parts[:-1:2], parts[1::2]))
    goals = filter(None, map(_GOAL.fullmatch, items(cells, _TABLE, "goals")))
    record.subjects = tuple(Subject(SDG_BASE + goal[1], goal[2], "sdg").pack() for goal in goals)
    return draft


def _citation(fields: str, key: str) -> str:
    """The reference as Web of Science would write it, with Dimensions' id."""
    *described, doi = fields.split("|")
    parts = []
    if len(described) == _DESCRIBING_FIELDS:
        authors, _, source, year, volume, _, pages = described
        author = _FIRST_AUTHOR.match(authors)
        parts = [" ".join(filter(None, author.groups())) if author else "", year, source.replace(",", "").upper()]
        parts += [volume and f"V{volume}", pages and f"P{pages.partition('-')[0]}"]
    text = ", ".join(filter(None, [*parts, identifiers.doi(doi) and f"DOI {identifiers.doi(doi)}"]))
    return f"{text}, ID dimensions:{key}" if text else f"dimensions:{key}"


def _in_brackets(text: str, listed: list[str], record: Record) -> list[tuple[Contributor, str]]:
    """Reads "King, Ada (Address; Address); Roe, Bo ()". Brackets may be unpaired, so the names tell the entries."""
    text, starts, position = f"; {text};", [], 0
    for number, name in enumerate(listed):
        found = (text.find(f"; {name}{after}", position) for after in (" (", ";"))
        if name and (start := min((each for each in found if each >= 0), default=-1)) >= 0:
            starts.append((number, start, position := start + len(name) + 2))
    entries = []
    for (number, _, after_name), end in zip(starts, [*(start for _, start, _ in starts[1:]), -1], strict=False):
        is_aligned = len(listed) == len(record.authors)
        if author := record.authors[number] if is_aligned else names.only_fit(listed[number], record.authors):
            entries.append((author, text[after_name:end].removeprefix(" (").removesuffix(")")))
    return entries


_FIELDS_OF_RESEARCH = ("Fields of Research (ANZSRC 2020)", "FOR (ANZSRC) Categories")
_TABLE = Table(
    "dimensions-csv",
    own_headings=("Dimensions URL", "Authors (Raw Affiliation)", "Source title/Anthology title", *_FIELDS_OF_RESEARCH),
    own_together=("Publication ID", "PubYear"),
    columns={
        "key": "Publication ID",
        "title": "Title",
        "type": "Publication Type",
        "document_type": "Document Type",
        "authors": "Authors",
        "addresses": "Authors (Raw Affiliation)",
        "institutions": "Authors Affiliations",
        "corresponding": ("Corresponding Authors", "Corresponding Author"),
        "organizations": (
            "Research Organizations - standardized",
            "Authors Affiliations - Name of Research organization",
        ),
        "countries": (
            "Country of standardized research organization",
            "Country of Research organization",
            "Authors Affiliations - Country of Research organization",
        ),
        "editors": "Book editors",
        "publication_date": "Publication date",
        "publication_year": "PubYear",
        "venue": ("Source title", "Source title/Anthology title"),
        "book": "Anthology title",
        "issn": "ISSN",
        "isbn": "ISBN",
        "publisher": "Publisher",
        "volume": "Volume",
        "issue": "Issue",
        "pages": "Pagination",
        "abstract": "Abstract",
        "index_keywords": "MeSH terms",
        "categories": _FIELDS_OF_RESEARCH,
        "goals": "Sustainable Development Goals",
        "funding": "Funder",
        "doi": "DOI",
        "pmid": "PMID",
        "pmcid": "PMCID",
        "urls": ("Dimensions URL", "Source Linkout"),
        "cited_by_count": "Times cited",
        "references": "Cited references",
        "oa_status": "Open Access",
    },
    takes_usual_headings=True,
    kinds=usual.KINDS | {"proceeding": Kind.CONFERENCE_PAPER},
    without={"categories": r"(?:^|(?<=; ))\d+ "},
    only={"key": r"(pub\.\d+)"},
    accession="dimensions",
    convert=_from_row,
)
_DOCUMENT_TYPES = {"review article": Kind.REVIEW, "letter to editor": Kind.LETTER, "correction erratum": Kind.OTHER}
PRODUCERS = [Producer("Dimensions", table=_TABLE, kinds=_DOCUMENT_TYPES)]
