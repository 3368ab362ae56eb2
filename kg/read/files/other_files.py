"""Files that hold no records that can be read, and what to tell the user about each.

In a folder, a file is skipped only if it is plainly no export. Any other that cannot be read is an error.
"""

import re
from typing import NamedTuple

from kg.model.namespaces import PREFIXES
from kg.model.problems import quoted
from kg.read.files import unread_formats


class UnknownFormat(Exception):
    def __init__(self, code: str, message: str, is_no_export: bool = False) -> None:
        super().__init__(message)
        self.code = code
        self.is_no_export = is_no_export


class _Sign(NamedTuple):
    pattern: str  # matches the start of the file
    cause: str
    is_no_export: bool = False


# A README may well quote a BibTeX entry, so these are told by their names.
_REASON_BY_NAME = {
    r"\..*|Thumbs\.db|desktop\.ini|_SUCCESS|~\$.*": "hidden, or made by the system",
    r"(readme|licen[cs]e|copying|changelog|release.notes)(\.(txt|html?))?|.*\.(md|rst)": "documentation",
    r".*\.(tex|bst|bbl|blg|bcf|aux|cls|sty|csl|run\.xml|synctex\.gz|toc)": "part of a typeset document",
    r".*\.(py|ipynb|r|rmd|sh|bat|js|css|rq|sparql|toml|log)|makefile": "a program, its settings or its log",
    r".*\.(bak|sav)|.*~": "a backup",
    r"manifest(\.json)?": "the list of a snapshot's files",
    r".*\.(report\.json|candidates\.csv|(evidence|identities)\.parquet|wikidata\.cache\.jsonl|missing\.txt)"
    r"|.*\.jsonl?(\.gz)?\.state": "written by bibkg",
}
_OTHER_FOLDERS = r"\..*|__MACOSX|__pycache__|.*\.(?:ttl|nt)(?:\.gz)?\.store"
XML_PROLOG = r"[\s\ufeff]++|<\?[^<>]*+>|<!--(?s:.*?)-->|<!DOCTYPE[^\[<>]*+(?:\[(?s:.*?)\]\s*+)?>"
PUBMED_XML = rf"\A(?:{XML_PROLOG})*+<Pubmed(?:Book)?Article(?:Set)?[\s>]"
ENDNOTE_XML = rf"\A(?:{XML_PROLOG})*+(?:<xml>\s*+<records[\s>]|<records>\s*+<record>\s*+<(?:database|ref-type|rec-n))"
DBLP_XML = rf"\A(?:{XML_PROLOG})*+<dblp(?:person)?[\s>]"
_KNOWN_XML = re.compile(f"{PUBMED_XML}|{ENDNOTE_XML}|{DBLP_XML}")
_ONTOLOGY = re.escape(PREFIXES["kg"].removesuffix("#"))
_OWN_RDF = rf'(?s)(?:{XML_PROLOG})*+(?:<rdf:RDF|\[\{{"@id|\{{"@context).{{0,3000}}{_ONTOLOGY}'
_SIGNS = [
    _Sign(r"[\s\ufeff]*(?:\[\s*\]\s*)?\Z", "the file is empty"),
    _Sign(r"%PDF", "this is a PDF; export its reference as BibTeX or RIS", True),
    _Sign(r"\ufffdPNG|GIF8|\ufffd{3,4}\0?\x10(?:JFIF|..Exif)|(?:<\?xml[^>]*>\s*)?<svg", "this is a picture", True),
    _Sign(r'\s*\{\s*"records"\s*:\s*\{\s*"read"', "this is the report of a build", True),
    _Sign(r"(?:#[^\n]*\n|\s)*+(?:@prefix|<\w+:\S+> <)", "this is already RDF; build from the exports behind it", True),
    _Sign(rf"(?:{XML_PROLOG})*+<(?:gexf|graphml)\b", "this is a network, not a list of works", True),
    _Sign(_OWN_RDF, "this is a graph that bibkg exported", True),
    _Sign(r'\{"bibkg_id":', "bibkg does not read its own JSON Lines; export the works as .txt or .ris for that", True),
    *(_Sign(each.pattern, each.message()) for each in unread_formats.BY_START),
    _Sign(r"PAR1", "Parquet is not read; for OpenAlex's snapshot use its JSON Lines copy, under data/jsonl"),
    _Sign(r"\s*\{\\rtf", "this was saved as RTF; save it as plain text, or export it again"),
    _Sign(r"(?s).{200,257}ustar", "this is a tar archive; unpack it"),
    _Sign(r"[\s\ufeff]*<\?xml(?![^>]*>\s*<(?i:!doctype html|html))", "this XML is not PubMed's, EndNote's or dblp's"),
    _Sign(r"(?:[^\0]{0,1000}+\0){4}", "this is a binary file"),
]
_WEB_PAGE = re.compile(
    r"[\s\ufeff]*+<(?:[!?]|(?:html|head|meta|body|pre|div|p)\b)|(?:[^\n]*+\n){0,5}?[^\n]{0,40}<br ?/?>\s*\n", re.I
)
_JSON_BELOW_TEXT = re.compile(r'[\s\ufeff]*+[^\[{\n].*+\n(?:[^\[{\n].*+\n){0,4}[\s\[]*+\{\s*+"')
_API_ERROR = re.compile(
    r'\s*\{[^{\[]*?"(?:error|message|status"\s*:\s*"(?:failed|error)",\s*"message-type)"\s*:\s*"([^"]*)"'
    r'(?:[^{\[]*"message"\s*:\s*"([^"]*)")?'
)


def reason_to_skip(path: str, is_folder: bool = False) -> str:
    """Why what lies at this path within a folder is no export, or nothing if it may be one."""
    names = [name for name in path.split("/") if name not in ("", ".", "..")]
    if is_folder or any(re.fullmatch(_OTHER_FOLDERS, name) for name in names[:-1]):
        return "a hidden folder, or a cache" if any(re.fullmatch(_OTHER_FOLDERS, name) for name in names) else ""
    reasons = (reason for pattern, reason in _REASON_BY_NAME.items() if re.fullmatch(pattern, names[-1], re.I))
    return next(reasons, "") if names else ""


def refuse_by_sign(head: str) -> None:
    """Raises if the file starts as something that is never read, whatever it may quote further on."""
    for sign in () if _KNOWN_XML.match(head) else _SIGNS:
        if re.match(sign.pattern, head):
            raise UnknownFormat("unknown-format", sign.cause, sign.is_no_export)


def is_web_page(head: str) -> bool:
    return _WEB_PAGE.match(head) is not None and not _KNOWN_XML.match(head)


def why_unknown(head: str, known: list[str]) -> UnknownFormat:
    if error := _API_ERROR.match(head):
        said = quoted(" ".join(filter(None, error.groups())), 200)
        return UnknownFormat("api-error", f"this is an API's error message, not records: {said}")
    if is_web_page(head):
        advice = "if the download asked you to sign in, do so, and save the export itself as plain text"
        return UnknownFormat("unknown-format", f"this is a web page, not an export; {advice}")
    if _JSON_BELOW_TEXT.match(head):
        return UnknownFormat("unknown-format", "this is JSON with other text above it; delete what is not JSON")
    for each in unread_formats.TEXTS:
        if re.search(each.pattern, head):
            return UnknownFormat("unknown-format", each.message())
    from kg.read.databases.tables import NO_TITLE_COLUMN, first_header

    if first_header(head):
        return UnknownFormat("unknown-format", NO_TITLE_COLUMN)
    advice = "if it is a table, name the column of its titles with --column title=HEADING"
    return UnknownFormat("unknown-format", f"no records in a known format ({', '.join(known)}); {advice}")
