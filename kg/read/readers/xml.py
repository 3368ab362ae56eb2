"""The formats that are written in XML. One file may mix them, so each record is told by its own element.

Each record goes to the parser alone. So a broken one costs no other, and the parser never sees a document type
declaration: no entity can be defined, and nothing is fetched.
"""

import mmap
import re
from collections.abc import Callable, Iterator, Mapping
from itertools import pairwise
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from kg.model.problems import Log, quoted
from kg.model.records import Record
from kg.read.databases import endnote
from kg.read.databases.pubmed import from_xml as pubmed
from kg.read.files.chunk import MAX_RECORD_BYTES, RECORD_TOO_LARGE, Buffer, Chunk
from kg.read.files.other_files import XML_PROLOG
from kg.read.files.reader import Reader

Converter = Callable[[Element, Log], Record | None]

# XML forbids these, but they come along with text that was pasted into a reference manager.
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|&#x0*+(?:[1-8BCEF]|1[\dA-F]);", re.I)
_OTHER_AMPERSAND = re.compile(r"&(?!(?:amp|lt|gt|quot|apos|#\d++|#x[\da-fA-F]++);)")
_LESS_THAN = re.compile(r"<(?![A-Za-z_/!?])")  # as in "p<0.05"
_UNKNOWN_ENTITY = re.compile(r"&(?!(?:amp|lt|gt|quot|apos);)[A-Za-z][\w.-]*+;")
_MAX_DEPTH = 200
_LONGEST_RECORD = 1 << 22  # as far as a record's start is looked for


class XmlReader(Reader):
    def __init__(
        self, converters: Mapping[str, Converter], lists: str, other_markup: str, entities: Mapping[str, str]
    ) -> None:
        """`lists` is a pattern for the elements that hold the records, and `other_markup` for what else is in those."""
        names = "|".join(converters)
        self._converters, self._entities = converters, entities
        self._start = re.compile(rf"<(?:{names})(?=[\s>])")
        self._end = re.compile(rf"</(?:{names})\s*+>")
        self._start_or_end = re.compile(rf"<(/?)(?:{names})[\s>]".encode())
        self._list_start = re.compile(rf"<(?:{lists})[\s>]".encode())
        self._list_end = re.compile(rf"</(?:{lists})\s*+>".encode())
        self._between_records = re.compile(rf"(?:{XML_PROLOG}|</?(?:{lists})\b[^<>]*+>|{other_markup})*+")
        self.boundary = re.compile(f"(?={self._start.pattern})".encode())

    def cut(self, whole: Chunk, data: mmap.mmap, size: int) -> Iterator[Chunk]:
        """A chunk's context is whether the list of records should end in it and does not."""
        is_list = bool(self._list_start.search(data, 0, _LONGEST_RECORD))
        for chunk in super().cut(whole, data, size):
            if is_list and chunk.end == len(data):
                *_, last = None, *self._start_or_end.finditer(data, chunk.start)
                chunk.context = bool(last and last[1] and not self._list_end.search(data, last.start()))
            yield chunk

    def read(self, chunk: Chunk, log: Log) -> Iterator[Record]:
        text = chunk.text(log)
        starts = [start.start() for start in self._start.finditer(text)] + [len(text)]
        self._check_gap(text[: starts[0]], 1, log)
        line = 1 + text.count("\n", 0, starts[0])
        for start, following in pairwise(starts):
            log.line = line
            line += text.count("\n", start, following)
            if not (end := self._end.search(text, start, following)):
                log.reject("cut-short", "the record ends part-way; was the download interrupted?")
                continue
            element = _parse(self._with_letters(text[start : end.end()]), log)
            if element is not None and (record := self._converters[element.tag](element, log)):
                yield record
            gap = text[end.end() : following]
            if chunk.context and following == len(text):
                log.fail("cut-short", "the file ends before its list of records does, so some may be missing", line)
            else:
                self._check_gap(gap, line - gap.count("\n"), log)

    def gap_start(self, data: Buffer, start: int, position: int) -> int | None:
        """A note may quote anything, so text counts as a value if the record that it stands in is closed after it."""
        after = self._start_or_end.search(data, position)
        if after and after[1]:
            return None
        return max(start, data.rfind(b">", start, position) + 1)

    def _check_gap(self, text: str, line: int, log: Log) -> None:
        """Anything but markup around the list may be what is left of a record."""
        expected = self._between_records.match(text)
        if rest := text[expected.end() if expected else 0 :]:
            line += text.count("\n") - rest.count("\n")
            log.fail("syntax", f"{quoted(rest.strip(), 40)} is not in a record, and is left out", line)

    def _with_letters(self, text: str) -> str:
        """The text with a character's number in the place of each entity that the format is known to define."""

        def numbered(entity: re.Match[str]) -> str:
            return "".join(f"&#{ord(letter)};" for letter in self._entities.get(entity[0][1:], "")) or entity[0]

        return _UNKNOWN_ENTITY.sub(numbered, text) if self._entities else text


READER = XmlReader(
    {"PubmedArticle": pubmed.to_record, "PubmedBookArticle": pubmed.to_record, "record": endnote.to_record},
    lists="PubmedArticleSet|PubmedBookArticleSet|records",
    # PubMed's update files end with the ids that it has withdrawn.
    other_markup=r"</?xml\b[^<>]*+>|<record\s*+/>|<DeleteCitation>(?s:.*?)</DeleteCitation>",
    entities={},
)


def _parse(text: str, log: Log) -> Element | None:
    if len(text) > MAX_RECORD_BYTES:
        log.reject("too-large", RECORD_TOO_LARGE)
        return None
    if entity := _UNKNOWN_ENTITY.search(text):
        line = log.line + text.count("\n", 0, entity.start())
        log.warn("syntax", f"{quoted(entity[0])} is not one of XML's own entities, so it is read as text", line)
    # Prefixes such as MathML's may be declared outside the record, so this parser leaves namespaces alone.
    parser, builder = expat.ParserCreate(), TreeBuilder()
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
    parser.CharacterDataHandler = builder.data
    escaped = _LESS_THAN.sub("&lt;", _OTHER_AMPERSAND.sub("&amp;", _CONTROL.sub("", text)))
    try:
        parser.Parse(escaped, True)
    except expat.ExpatError as error:
        log.reject("syntax", f"not valid XML: {expat.ErrorString(error.code)}", log.line + error.lineno - 1)
        return None
    if _is_too_deep(element := builder.close()):
        log.reject("too-deep", "the record is nested too deeply")
        return None
    return element


def _is_too_deep(element: Element) -> bool:
    level = [element]
    for _ in range(_MAX_DEPTH):
        level = [child for parent in level for child in parent]
        if not level:
            return False
    return True
