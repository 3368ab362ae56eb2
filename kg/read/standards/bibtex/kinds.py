"""What kind of publication an entry is."""

from kg.model.records import Kind
from kg.read.fields.kinds import with_degree
from kg.read.syntax.bibtex.entry import Entry
from kg.values.text import clean, fold

# With BibTeX's and biblatex's types stand those of Mendeley (book_section, web_page) and of common styles.
_TYPES = {
    Kind.ARTICLE: "review magazine_article newspaper_article",
    Kind.BACHELORS_THESIS: "bachelorsthesis bachelorthesis",
    Kind.BOOK: "book booklet collection bookinbook",
    Kind.BOOK_SET: "mvbook mvcollection",
    Kind.CHAPTER: "inbook incollection suppbook suppcollection book_section",
    Kind.CONFERENCE_PAPER: "inproceedings conference",
    Kind.DATASET: "dataset data",
    Kind.DOCTORAL_THESIS: "phdthesis",
    Kind.JOURNAL_ARTICLE: "article",
    Kind.LETTER: "letter",
    Kind.MANUAL: "manual",
    Kind.MANUSCRIPT: "unpublished",
    Kind.MASTERS_THESIS: "mastersthesis masterthesis",
    Kind.OTHER: "misc suppperiodical generic",
    Kind.PATENT: "patent",
    Kind.PERIODICAL_ISSUE: "periodical",
    Kind.PREPRINT: "preprint",
    Kind.PROCEEDINGS: "proceedings mvproceedings",
    Kind.REFERENCE_BOOK: "reference mvreference",
    Kind.REFERENCE_ENTRY: "inreference",
    Kind.REPORT: "techreport report",
    Kind.SOFTWARE: "software softwareversion softwaremodule computer_program",
    Kind.STANDARD: "standard",
    Kind.THESIS: "thesis",
    Kind.WEB_CONTENT: "online electronic www webpage web_page",
}
KINDS = {name: kind for kind, names in _TYPES.items() for name in names.split()}


def classify(entry: Entry) -> tuple[Kind, tuple[str, ...]]:
    """The kind, and the types as the entry gives them."""
    kind = KINDS.get(entry.type, Kind.OTHER)
    subtypes = [entry.text(name) for name in ("type", "entrysubtype", "document_type") if name in entry.fields]
    if not subtypes:
        return kind, (clean(entry.type),)
    described = fold(" ".join(subtypes))
    # Zotero files every thesis as @phdthesis, and names the degree in `type`.
    kind = with_degree(kind, described)
    if described == "book chapter" and kind in (Kind.BOOK, Kind.JOURNAL_ARTICLE):
        kind = Kind.CHAPTER  # Scopus
    return kind, tuple(dict.fromkeys(filter(None, [clean(entry.type), *subtypes])))
