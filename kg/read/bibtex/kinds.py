"""What kind of publication an entry is."""

import re

from kg.read.bibtex.entry import Entry
from kg.records import Kind, Record
from kg.values.text import fold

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

_DEGREES = {
    Kind.BACHELORS_THESIS: re.compile(r"bachelor|\b(?:bathesis|b ?sc?|b ?a|honou?rs|undergraduate)\b|学士"),
    Kind.MASTERS_THESIS: re.compile(r"master|magist|mestrado|\b(?:mathesis|m ?sc?|m ?a|m ?phil|m ?eng)\b|硕士"),
    Kind.DOCTORAL_THESIS: re.compile(r"\bph ?d|do[ck]tor|doutor|\bd ?phil|candthesis|^dissertation$|博士"),
}
PREPRINT_SERVER = re.compile(
    r"(?:arxiv|(?:bio|med|chem|tech|engr|eartha|psya|soca)r?xiv|ssrn|research square)\b"
    r"|corr(?:$|,? abs/)|preprints(?:\.org)?$|(?:iacr )?cryptol(?:ogy|\.) eprint",
    re.I,
)
_PREPRINT_DOI = re.compile(r"10\.(?:48550/arxiv|1101/(?:\d{6}$|20\d\d\.)|21203/rs|2139/ssrn|26434/|20944/|36227/)")
_MAY_BE_PREPRINTS = (Kind.JOURNAL_ARTICLE, Kind.OTHER, Kind.WEB_CONTENT, Kind.MANUSCRIPT)


def classify(entry: Entry) -> tuple[Kind, tuple[str, ...]]:
    """The kind, and the types as the entry gives them."""
    kind = KINDS.get(entry.type, Kind.OTHER)
    subtypes = [entry.text(name) for name in ("type", "entrysubtype", "document_type") if name in entry.fields]
    if not subtypes:
        return kind, (entry.type,)
    described = fold(" ".join(subtypes))
    if kind is Kind.THESIS or kind in _DEGREES:
        # Zotero files every thesis as @phdthesis, and names the degree in `type`.
        kind = next((degree for degree, words in _DEGREES.items() if words.search(described)), kind)
    elif described == "book chapter" and kind in (Kind.BOOK, Kind.JOURNAL_ARTICLE):
        kind = Kind.CHAPTER  # Scopus
    return kind, tuple(dict.fromkeys(filter(None, [entry.type, *subtypes])))


def is_preprint(record: Record, archive: str) -> bool:
    """Whether a preprint server is the work's only home."""
    publisher = record.publisher.name if record.publisher else ""
    if record.kind not in _MAY_BE_PREPRINTS:
        # Zotero once filed preprints as the server's reports.
        return record.kind is Kind.REPORT and bool(PREPRINT_SERVER.match(publisher))
    if record.container and record.container.kind is not Kind.REPOSITORY:
        return False
    if _PREPRINT_DOI.match(record.doi):
        return True
    # arXiv has one prefix, so another DOI is a publisher's.
    if record.arxiv:
        return not record.doi
    return bool(record.container or PREPRINT_SERVER.match(archive) or PREPRINT_SERVER.match(publisher))
