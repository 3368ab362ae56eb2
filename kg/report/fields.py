"""The fields that the saved query `completeness` counts, and how a user gets each."""

from typing import NamedTuple


class Field(NamedTuple):
    phrase: str  # It follows "works that have".
    remedy: str = ""


def _export(scopus: str, web_of_science: str = "Full Record", others: str = " OpenAlex records have this too.") -> str:
    return f"When you export, tick “{scopus}” in Scopus, or choose “{web_of_science}” in Web of Science.{others}"


FIELDS = {
    "database": Field("a record from a database"),
    "year": Field("a year", _export("Year")),
    "DOI": Field("a DOI"),
    "abstract": Field("an abstract", _export("Abstract")),
    "venue": Field("a source", _export("Source title")),
    "authors": Field("an author", _export("Author(s)")),
    "all its authors": Field("a complete list of authors"),
    "institution": Field("an identified institution", _export("Affiliations")),
    "country": Field("an author's country", _export("Affiliations")),
    "corresponding author's country": Field("a corresponding author's country", _export("Correspondence address")),
    "authors' keywords": Field(
        "authors' keywords", _export("Author keywords", others=" In BibTeX they are `keywords`.")
    ),
    "databases' keywords": Field("keywords from a database", _export("Indexed keywords", others="")),
    "citation count": Field("a citation count", _export("Citation count")),
    "references": Field("references", _export("Include references", "Full Record and Cited References")),
}
