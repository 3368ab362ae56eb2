"""The formats that can be read, and how each is told by its content."""

import re
from collections.abc import Iterator
from importlib import import_module
from typing import NamedTuple

from msgspec.structs import replace

from kg.problems import Log, quoted
from kg.read.checked import check_record
from kg.read.chunk import Chunk, ahead
from kg.records import Entity, Record
from kg.tasks import Run


class Format(NamedTuple):
    """A reader's module has `read`, and may have `prepare`.

    It may say where a file can be cut, by a `BOUNDARY` or by `cut`, and confirm its sign with `recognizes`.
    """

    module: str
    sign: str  # a pattern that the start of such a file matches
    chunk_bytes: int
    is_json: bool = False

    def boundary(self) -> re.Pattern[bytes]:
        pattern: re.Pattern[bytes] = getattr(import_module(self.module), "BOUNDARY", re.compile(b"\n"))
        return pattern


FORMATS = {
    "openalex-merged-ids": Format(
        "kg.read.openalex.merged_ids", r"\A\W*(?:merge_date\W+)?id\W+merge_into_id\b", 8 << 20
    ),
    # An OpenAlex abstract may have any word as a key, so these signs look at the value too.
    "crossref": Format(
        "kg.read.crossref",
        r'"(?:message-type"\s*:\s*"work|(?:is-referenced-by|references?)-count"\s*:\s*\d'
        r'|(?:indexed|deposited)"\s*:\s*\{\s*"(?:date-|timestamp))'
        r'|"DOI"\s*:\s*"10\.[^{}]{0,300}"title"\s*:\s*\[|"title"\s*:\s*\[\s*"[^{}]{0,1000}"DOI"\s*:\s*"10\.',
        8 << 20,
        is_json=True,
    ),
    "csl": Format(
        "kg.read.csl",
        r'"(?:issued"\s*:\s*\{\s*"(?:date-parts|raw|literal|circa|season)"|(?:container-title|citation-key)"\s*:\s*\[?\s*"'
        r'|(?:author|editor)"\s*:\s*\[\s*\{\s*"(?:family|given|literal|[a-z-]+-particle)"'
        r'|type"\s*:\s*"(?:article-(?:journal|magazine|newspaper)|paper-conference)")',
        4 << 20,
        is_json=True,
    ),
    "openalex": Format(
        "kg.read.openalex",
        r'"(?:id|openalex)"\s*:\s*"(?:https?:\\?/\\?/openalex\.org\\?/|W\d)|"doi"\s*:\s*"https:'
        r'|"(?:authorships|publication_year|display_name|db_response_time_ms)"\s*:',
        16 << 20,
        is_json=True,
    ),
    "bibtex": Format("kg.read.bibtex", r"(?m)(?:^|[>}])[ \t\ufeff]*@[ \t]*[A-Za-z]+\s*[{(]", 2 << 20),
    "ris": Format("kg.read.ris", r"(?m)^[ \t\ufeff]*+TY[ \t\xa0]{1,4}-", 4 << 20),
    "medline": Format("kg.read.medline", r"(?m)^\ufeff?PMID- ", 4 << 20),
    "openalex-csv": Format("kg.read.openalex_csv", r"(?i)title|display.name|doi", 8 << 20),
}
_JSON = re.compile(r'[\s\ufeff\[]*\{\s*"')
_API_ERROR = re.compile(
    r'\s*\{[^{\[]*?"(?:error|message|status"\s*:\s*"(?:failed|error)",\s*"message-type)"\s*:\s*"([^"]*)"'
    r'(?:[^{\[]*"message"\s*:\s*"([^"]*)")?'
)
# A work need not start with its id: the first may be an author's or a source's.
_OF_A_WORK = re.compile(
    rb'"(?:id"\s*:\s*"(?:https://openalex.org/)?W\d|authorships"|publication_year"|abstract_inverted_index")'
)
_OTHER_FILES = {
    r"[\s\ufeff]*(?:\[\s*\]\s*)?\Z": "the file is empty",
    r"%PDF": "this is a PDF; export its reference as BibTeX or RIS",
    r"PK\x03\x04": "this is a zip archive or a spreadsheet; unpack it, or save it as CSV",
    r"(?i)\s*<(?:!doctype html|html)": "this is a web page with no records in it; was the download refused?",
    r"\s*<\?xml": "XML is not read; export as BibTeX or RIS",
    r'\s*\{\s*"records"\s*:\s*\{\s*"read"': "this is the report of a build",
    r"\ufeff?FN (?:Clarivate|Thomson|ISI|OpenAlex)": "Web of Science's plain text is not read; export as RIS or BibTeX",
    r"@prefix|<\w+:\S+> <": "this is already RDF",
    r"(?:[^\0]{0,1000}+\0){4}": "this is a binary file",
}


class UnknownFormat(Exception):
    def __init__(self, code: str, message: str, is_failed_export: bool = False) -> None:
        super().__init__(message)
        self.code = code
        self.is_failed_export = is_failed_export


def detect(head: str) -> str:
    for sign, cause in _OTHER_FILES.items():
        # A web page may have entries in it, as dblp's export page does.
        if re.match(sign, head) and "web page" not in cause:
            raise UnknownFormat("unknown-format", cause)
    is_json = bool(_JSON.match(head))
    # A record may quote another format, so the start of the file speaks first.
    for size in 1 << 14, len(head):
        if name := _first_sign(head[:size].replace("\r", "\n"), is_json, head):
            return name
    if error := _API_ERROR.match(head):
        said = quoted(" ".join(filter(None, error.groups())), 200)
        raise UnknownFormat("api-error", f"this is an API's error message, not records: {said}", is_failed_export=True)
    causes = (cause for sign, cause in _OTHER_FILES.items() if re.match(sign, head))
    raise UnknownFormat("unknown-format", next(causes, f"no records in a known format ({', '.join(FORMATS)})"))


def _first_sign(start: str, is_json: bool, head: str) -> str:
    signs = [
        (sign.start(), name)
        for name, form in FORMATS.items()
        if form.is_json == is_json and (sign := re.search(form.sign, start))
    ]
    # The JSON formats share keys, and there the order of the table decides.
    for _, name in signs if is_json else sorted(signs):
        if getattr(import_module(FORMATS[name].module), "recognizes", bool)(head):
            return name
    return ""


def prepare(chunks: list[Chunk], run: Run) -> list[Chunk]:
    """The chunks, each with what it must know from the other chunks of its format."""
    prepared: list[Chunk] = []
    for name, form in FORMATS.items():
        if same := [chunk for chunk in chunks if chunk.format == name]:
            module = import_module(form.module)
            prepared += module.prepare(same, run) if hasattr(module, "prepare") else same
    return prepared


def starts_with_entities(chunk: Chunk) -> bool:
    """A guess, from its first bytes."""
    if chunk.format != "openalex":
        return chunk.format == "openalex-merged-ids"
    return not _OF_A_WORK.search(replace(chunk, end=min(chunk.end, chunk.start + (1 << 14))).data())


def read(chunk: Chunk, log: Log) -> Iterator[Record | Entity]:
    for record in ahead(import_module(FORMATS[chunk.format].module).read(chunk, log), log):
        if isinstance(record, Record):
            check_record(record, log)
        yield record
