"""Exports that are known and not read. Each database has another that says more, or says it more surely."""

from typing import NamedTuple


class Unread(NamedTuple):
    pattern: str
    name: str
    advice: str

    def message(self) -> str:
        return f"this is {self.name}, which is not read; {self.advice}"


def _header_with(*headings: str) -> str:
    """A pattern for a table that has all these headings in one of its first lines."""
    return r"(?:.*+\n){0,3}?" + "".join(
        rf'(?=(?:.{{0,3000}}?[,;\t])?\W{{0,2}}(?:{each})"?[,;\t\r\n])' for each in headings
    )


_XML = r"(?s)[\s\ufeff]*+<.{0,600}?"

# These match at the start of a file, and are tried first, since a reader would take some of them for its own.
BY_START = (
    Unread(
        _header_with("Lens ID", "Jurisdiction|Applicants|Inventors|Simple Family Size"),
        "Lens's table of patents",
        "export them as RIS or BibTeX, or choose Scholarly Works for a CSV",
    ),
    Unread(
        _header_with("Dimensions URL", "Grant ID|Trial ID|Patent ID|Policy document ID"),
        "a table of Dimensions' grants, trials, patents or policy documents",
        "export its Publications",
    ),
    Unread(rf"{_XML}<b:Source\b", "Word's list of sources", "import it into JabRef, and export BibTeX"),
    Unread(rf"{_XML}zotero\.org/namespaces/export", "Zotero's RDF", "export CSL JSON or BibLaTeX"),
    Unread(
        rf"{_XML}loc\.gov/(?:mods|MARC21)", "MODS or MARCXML", "export RIS, or import it into Zotero and do so there"
    ),
    Unread(rf"{_XML}datacite\.org/schema/kernel", "DataCite's XML", "download DataCite JSON"),
    Unread(rf"{_XML}<completions\b", "the XML of a search at dblp", "download the results as BibTeX"),
    Unread(rf"{_XML}<(?:shortDbName|header shortDbName)", "EBSCO's XML", "export CSV or RIS"),
)
# These are searched for in a file that no reader takes. Scopus's BibTeX starts just as its plain text does.
TEXTS = (
    Unread(r"(?m)\A\W*+Scopus\s++EXPORT DATE|^SOURCE: Scopus\s*$", "Scopus's plain text", "export CSV, RIS or BibTeX"),
    Unread(
        r"(?m)^PMID: \d++(?: ++\[[\w -]++\])?\s*$|\A\W*+1: (?s:.{0,3000}?)\bPMID:\s++\d",
        "PubMed's text of abstracts or summaries",
        'save the search with the format "PubMed", or send it to a citation manager',
    ),
    Unread(r"(?m)^Record #1 of \d+\s++ID: ", "the Cochrane Library's plain text", "export RIS or CSV"),
    Unread(r"(?m)^RECORD 1\s++TITLE\b", "Embase's plain text", "export RIS or CSV"),
    Unread(r"(?m)^<1>\s++(?:Accession Number|Unique Identifier|VN|UI)\b", "Ovid's text", "export RIS"),
    Unread(r"(?m)^ProQuest document ID: ", "ProQuest's text", "save as RIS or XLS"),
    Unread(r"(?m)^Title-题名[:：]", "CNKI's custom text", "export Refworks, EndNote or NoteExpress"),
)
