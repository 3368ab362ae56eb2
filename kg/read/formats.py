"""The formats that can be read, and how each is told by its content."""

import re
from collections.abc import Iterator
from importlib import import_module
from typing import NamedTuple

from msgspec.structs import replace

from kg.model.problems import Log
from kg.model.records import Entity, Record
from kg.read.databases.blank_fields import forget_if_not_exported
from kg.read.earlier_iris import settle_identity
from kg.read.fields.checked import check_record
from kg.read.files import other_files
from kg.read.files.chunk import Chunk, Columns, ahead
from kg.read.files.reader import Reader
from kg.read.privacy import withhold_private
from kg.tasks import Run


class Format(NamedTuple):
    module: str  # holds the format's `READER`, and is imported only when a file needs it
    sign: str  # a pattern that is found near the start of such a file
    chunk_bytes: int
    family: str  # the formats of one family may follow each other in a file, and their reader tells them apart
    needs_own_line: bool = False  # whether the reader sees a record only at the start of a line

    def reader(self) -> Reader:
        reader: Reader = import_module(self.module).READER
        return reader


_ID_LISTS, _JSON_DIALECTS = "kg.read.databases.openalex.id_lists", "kg.read.readers.json"
# With none of the usual headings the sign is the end of the text, so that a table is tried after any other format.
_HEADING = r"""(?im)(?:title|display.name|doi|authors|\b(?:TI|UT))[" ]*+(?:[,;\t|]|$)|\Z"""
FORMATS = {
    "openalex-merged-ids": Format(_ID_LISTS, r"\A\W*(?:merge_date\W+)?id\W+merge_into_id\b", 8 << 20, "ids"),
    "openalex-deleted-ids": Format(_ID_LISTS, r"\A\W*work_id\W+deleted_date\b", 8 << 20, "ids"),
    # An OpenAlex abstract may have any word as a key, so these signs look at the value too.
    "datacite": Format(
        _JSON_DIALECTS,
        r'"(?:resourceTypeGeneral"\s*:\s*"|type"\s*:\s*"dois"|titles"\s*:\s*\[\s*\{\s*"(?:title|lang))',
        8 << 20,
        "json",
    ),
    "crossref": Format(
        _JSON_DIALECTS,
        r'"(?:message-type"\s*:\s*"work|(?:is-referenced-by|references?)-count"\s*:\s*\d'
        r'|(?:indexed|deposited)"\s*:\s*\{\s*"(?:date-|timestamp))'
        r'|"DOI"\s*:\s*"10\.[^{}]{0,300}"title"\s*:\s*\[|"title"\s*:\s*\[\s*"[^{}]{0,1000}"DOI"\s*:\s*"10\.',
        8 << 20,
        "json",
    ),
    "csl": Format(
        _JSON_DIALECTS,
        r'"(?:issued"\s*:\s*\{\s*"(?:date-parts|raw|literal|circa|season)"|(?:container-title|citation-key)"\s*:\s*\[?\s*"'
        r'|custom"\s*:\s*\{\s*"bibkg"'
        r'|issued"\s*:\s*(?:\[\s*)?\{\s*"(?:year|month|day|literal)"'
        r'|(?:author|editor)"\s*:\s*\[\s*\{\s*"(?:family|given|literal|[a-z-]+-particle)"'
        r'|type"\s*:\s*"(?:article-(?:journal|magazine|newspaper)|paper-conference)")',
        4 << 20,
        "json",
    ),
    "openalex": Format(
        _JSON_DIALECTS,
        r'"(?:id|openalex)"\s*:\s*"(?:https?:\\?/\\?/openalex\.org\\?/|W\d)|"doi"\s*:\s*"https:'
        r'|"(?:authorships|publication_year|display_name|db_response_time_ms)"\s*:',
        16 << 20,
        "json",
    ),
    "pubmed-xml": Format("kg.read.readers.xml", other_files.PUBMED_XML, 8 << 20, "xml"),
    "endnote-xml": Format("kg.read.readers.xml", other_files.ENDNOTE_XML, 8 << 20, "xml"),
    "dblp-xml": Format("kg.read.readers.dblp", other_files.DBLP_XML, 4 << 20, "dblp"),
    "bibtex": Format("kg.read.readers.bibtex", r"(?m)(?:^|[>}])[ \t\ufeff]*@[ \t]*[A-Za-z]+\s*[{(]", 2 << 20, "bibtex"),
    "ris": Format(
        "kg.read.readers.ris", r"(?m)^[ \t\ufeff]*+TY[ \t\xa0]{1,4}-|^ER  -", 4 << 20, "ris", needs_own_line=True
    ),
    "medline": Format(
        "kg.read.readers.medline",
        r"(?m)^\ufeff?(?:PMID- |OWN - ERIC)",
        4 << 20,
        "medline",
        needs_own_line=True,
    ),
    "web-of-science": Format(
        "kg.read.readers.web_of_science",
        r"(?m)^\ufeff?(?:FN (?:Clarivate|Thomson|ISI)|PT \w[^\n]{0,40}+\n++[A-Z][A-Z0-9] (?! ?-))",
        4 << 20,
        "web-of-science",
        needs_own_line=True,
    ),
    "endnote": Format(
        "kg.read.readers.endnote",
        r"(?m)^[ \t\ufeff]*+%0[ \t\xa0].*+\s++%\S\s",
        4 << 20,
        "endnote",
        needs_own_line=True,
    ),
    "refworks": Format(
        "kg.read.readers.refworks",
        r"(?m)^[ \t\ufeff]*+RT[ \t\xa0]++[A-Z].{0,40}+\s++(?:SR|ID|A1|T1)\s",
        4 << 20,
        "refworks",
        needs_own_line=True,
    ),
    "noteexpress": Format(
        "kg.read.readers.noteexpress",
        r"(?m)^[ \t\ufeff]*+\{Reference Type\}",
        4 << 20,
        "noteexpress",
        needs_own_line=True,
    ),
    # The lines above the first record hold the query, which may look like a heading: "slate:ti".
    "embase-rows": Format(
        "kg.read.readers.embase",
        r'(?m)\A(?s:.{0,8000}?)^\ufeff?"?TITLE"?[,;\t].*+\n++"?(?:AUTHOR NAMES|ORIGINAL TITLE|SOURCE)\b',
        4 << 20,
        "embase",
    ),
    "table": Format("kg.read.readers.table", _HEADING, 4 << 20, "table"),
}
_JSON = re.compile(r'[\s\ufeff\[]*\{\s*"')
# A work need not start with its id: the first may be an author's or a source's.
_OF_A_WORK = re.compile(
    rb'"(?:id"\s*:\s*"(?:https://openalex.org/)?W\d|authorships"|publication_year"|abstract_inverted_index")'
)


def detect(head: str, columns: Columns = ()) -> str:
    """The name of the format that a file with this start is in. Raises UnknownFormat, with the cause, for any other."""
    other_files.refuse_by_sign(head)
    is_json = bool(_JSON.match(head))
    # A record may quote another format, so the start of the file speaks first.
    for size in 1 << 14, len(head):
        if name := _first_sign(head[:size].replace("\r", "\n"), is_json, head, columns):
            # Markup would run into the values of any other format. dblp's export is a page with BibTeX in it.
            if name == "bibtex" or not other_files.is_web_page(head):
                return name
            break
    raise other_files.why_unknown(head, list(FORMATS))


def _first_sign(start: str, is_json: bool, head: str, columns: Columns) -> str:
    signs = [
        (sign.start(), name)
        for name, form in FORMATS.items()
        if (form.family == "json") == is_json and (sign := re.search(form.sign, start))
    ]
    # The JSON formats share keys, and there the order of the table decides.
    return next(
        (name for _, name in (signs if is_json else sorted(signs)) if FORMATS[name].reader().recognizes(head, columns)),
        "",
    )


def prepare(chunks: list[Chunk], run: Run) -> list[Chunk]:
    """The chunks, each with what it must know from the other chunks of its format."""
    prepared: list[Chunk] = []
    for name, form in FORMATS.items():
        if same := [chunk for chunk in chunks if chunk.format == name]:
            prepared += form.reader().prepare(same, run)
    return prepared


def starts_with_entities(chunk: Chunk) -> bool:
    """Guesses from the chunk's first bytes whether it holds OpenAlex's authors, sources and the like, not works."""
    if chunk.format != "openalex":
        return FORMATS[chunk.format].family == "ids"
    return not _OF_A_WORK.search(replace(chunk, end=min(chunk.end, chunk.start + (1 << 14))).data())


def read(chunk: Chunk, log: Log) -> Iterator[Record | Entity]:
    for record in ahead(FORMATS[chunk.format].reader().read(chunk, log), log):
        withhold_private(record, log, keeps_notes=chunk.full)
        if isinstance(record, Record):
            check_record(record, log)
            forget_if_not_exported(record, chunk)
            if record.earlier_iri:
                settle_identity(record, chunk.export)
        yield record
