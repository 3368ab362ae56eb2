"""PubMed's CSV, translated into MEDLINE's tags. The volume, issue, pages and date stand only within a citation."""

import re
from collections.abc import Iterator

from kg.read.databases.pubmed.record import to_draft
from kg.read.fields.draft import Draft
from kg.read.standards.table.declaration import Table
from kg.read.syntax.tables.cells import Cells
from kg.read.syntax.tagged import Field, Fields
from kg.values import dates, name_lists
from kg.values.names import family_and_initials
from kg.values.text import clean, plain

_DATE = r"(?P<date>(?:1[6-9]|20)\d\d\b[^;:.]{0,30})"
# "BMC Genet. 2010 Oct 12;11(2):91-9. doi: ..."
_IN_JOURNAL = re.compile(
    rf"(?P<journal>.{{1,300}}?)\. {_DATE}(?:;(?P<volume>[^(:]*?)(?:\((?P<issue>[^:]*)\))?)?"
    r"(?::(?P<pages>.*?))?\.(?: |$)"
)
# "Washington (DC): The Institute; 2018 Mar."
_IMPRINT = re.compile(rf"(?:^|\. )(?P<place>[^.:]{{1,80}}): (?P<publisher>[^;:]{{1,200}}); {_DATE}")
# The initial of a particle is in lower case, as in "Boer Ad".
_PARTICLES_INITIAL = re.compile(r"(?<= [^\W\d_a-z])(?!(?<=[JS])r)[a-z]$|(?<= )[a-z](?=[A-Z]$)")


def _to_draft(cells: Cells, full: bool) -> Draft:
    first_author, listed = cells.line("first_author"), plain(cells.listed("authors", ","))
    doi = clean(cells.text("doi"))
    fields = [
        ("PMID", cells.number("pmid") or ""),
        ("PMC", cells.number("pmcid") or ""),
        ("AID", doi and f"{doi} [doi]"),
        *(field for text in (listed.removesuffix(".") or first_author).split("; ") for field in _authors(text)),
        *_publication(cells),
    ]
    draft = to_draft(Fields(fields), cells.log)
    draft.record.format, draft.record.retracted = TABLE.format, None  # The table does not tell.
    draft.record.authors_incomplete |= "authors" in cells.is_cut or bool(first_author and not listed)
    return draft


def _authors(text: str) -> Iterator[Field]:
    """People stand between commas, and a group, whose name may hold commas, after a semicolon."""
    text, others = name_lists.OTHERS.subn("", text)
    group: list[str] = []
    for part in text.split(", "):
        short_name = _PARTICLES_INITIAL.sub("", part)
        if family_and_initials(short_name) and not name_lists.ORGANIZATION.search(part):
            yield "AU", short_name
        elif not name_lists.NOBODY.fullmatch(part):
            group.append(part)
    if name := ", ".join(group):
        yield "CN" if " " in name else "AU", name
    if others:
        yield "AU", "et al."


def _publication(cells: Cells) -> Iterator[Field]:
    title, source, citation = cells.line("title"), cells.line("venue"), cells.line("citation")
    if found := _IMPRINT.search(citation):
        yield from [("TI", title), ("BTI", source)] if "In: " in citation else [("BTI", title)]
        yield from [("PL", found["place"]), ("PB", found["publisher"])]
    elif found := _IN_JOURNAL.match(citation):
        yield from [("TI", title), ("TA", source or found["journal"])]
        yield from ((tag, found[part] or "") for tag, part in (("VI", "volume"), ("IP", "issue"), ("PG", "pages")))
    else:
        yield from [("BTI", title)] if source == title.removesuffix(".") else [("TI", title), ("TA", source)]
    year, date = cells.number("publication_year") or "", dates.from_text(found["date"]) if found else ""
    yield "DP", date if date.startswith(year) else year


TABLE = Table(
    "pubmed-csv",
    own_headings=("Journal/Book", "NIHMS ID"),
    columns={
        "pmid": "PMID",
        "pmcid": "PMCID",
        "doi": "DOI",
        "title": "Title",
        "authors": "Authors",
        "first_author": "First Author",
        "citation": "Citation",
        "venue": "Journal/Book",
        "publication_year": "Publication Year",
    },
    convert=_to_draft,
    takes_plain_headings=True,
)
