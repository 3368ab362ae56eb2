"""The types of entry, and the kind of publication that each stands for."""

from kg.model.records import Kind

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
