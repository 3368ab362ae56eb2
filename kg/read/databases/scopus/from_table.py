"""Scopus's CSV, from before and after 2023."""

from kg.read.databases.scopus import people
from kg.read.databases.scopus.kinds import KINDS
from kg.read.databases.scopus.record import OwnFields, accessions, complete
from kg.read.databases.scopus.references import citations
from kg.read.fields.draft import Draft
from kg.read.standards.table.declaration import Table
from kg.read.standards.table.record import label, read_row
from kg.read.syntax.tables.cells import Cells
from kg.values.text import plain


def _to_draft(cells: Cells, full: bool) -> Draft:
    own = OwnFields(
        language=cells.unread.get("language", ""),
        conference=cells.line("conference"),
        addresses=list(filter(None, plain(cells.listed("affiliations")).split("; "))),
        authors_with_addresses=plain(cells.listed("authors_with_affiliations")),
        correspondence=cells.line("correspondence_address"),
        funding=list(filter(None, [plain(cells.listed("funding_details").replace("\n\n", "; "))])),
        references=list(citations(plain(cells.listed("references")))),
        open_access=cells.line("open_access") if "open_access" in cells.columns else None,
    )
    identifiers = accessions(f"{cells.line('key')} {cells.line('link')}")
    short, in_full, editors = (plain(cells.listed(name)) for name in ("authors", "full_names", "editors"))
    cells.text("source")
    if own_keywords := _authors_own(cells.unread.pop("keywords", ""), cells.unread.get("index_keywords", "")):
        cells.unread["keywords"] = own_keywords

    draft = read_row(cells, TABLE)
    record = draft.record
    record.accessions, record.key = identifiers, "".join(identifiers).removeprefix("scopus:")
    record.authors = people.with_full_names(short, in_full)
    record.authors_incomplete = ("authors" if short else "full_names") in cells.is_cut
    people.add_author_ids(record.authors, label(cells, "author_ids"))
    if draft.venue:
        draft.venue.editors = people.people(editors)
    own.document_type = "".join(record.original_types)
    return complete(draft, own)


def _authors_own(keywords: str, index_keywords: str) -> str:
    """The authors' keywords without the whole list of index keywords, which some exports of 2025 append to them."""
    listed, added = keywords.split("; "), index_keywords.casefold().split("; ")
    is_repeated = [each.casefold() for each in listed[-len(added) :]] == added
    return "; ".join(listed[: -len(added)]) if is_repeated else keywords


TABLE = Table(
    "scopus-csv",
    own_headings=(
        "EID",
        "Author(s) ID",
        "Art. No.",
        "Authors with affiliations",
        "Abbreviated Source Title",
        "Language of Original Document",
        "Publication Stage",
        "Chemicals/CAS",
    ),
    columns={
        "key": "EID",
        "link": "Link",
        "source": "Source",
        "title": ("Title", "Titles"),
        "type": "Document Type",
        "authors": "Authors",
        "full_names": "Author full names",
        "author_ids": "Author(s) ID",
        "affiliations": "Affiliations",
        "authors_with_affiliations": "Authors with affiliations",
        "correspondence_address": "Correspondence Address",
        "editors": "Editors",
        "publication_year": "Year",
        "venue": "Source title",
        "short_venue": "Abbreviated Source Title",
        "conference": "Conference name",
        "issn": "ISSN",
        "isbn": "ISBN",
        "publisher": "Publisher",
        "volume": "Volume",
        "issue": "Issue",
        "article_number": "Art. No.",
        "first_page": "Page start",
        "last_page": "Page end",
        "page_count": "Page count",
        "abstract": "Abstract",
        "keywords": "Author Keywords",
        "index_keywords": ("Index Keywords", "Indexed Keywords"),
        "language": "Language of Original Document",
        "funding_details": "Funding Details",
        "references": "References",
        "doi": "DOI",
        "pmid": "PubMed ID",
        "cited_by_count": "Cited by",
        "open_access": ("Open Access", "Access Type"),
    },
    kinds=KINDS,
    leaves_uncited_blank=True,  # It did until 2023.
    convert=_to_draft,
    takes_plain_headings=True,
)
