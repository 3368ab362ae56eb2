"""From a file to its chunks: it is unpacked, made UTF-8, divided into the exports that it holds, and cut."""

import codecs
import io
import mmap
import os
import shutil
import sys
import zipfile
from collections.abc import Iterator
from itertools import count

from msgspec import Struct

from kg.model.checksum import checksum_of_export
from kg.model.problems import Log, Problem
from kg.read.databases.blank_fields import fields_not_exported
from kg.read.files import archives
from kg.read.files.archives import Stream
from kg.read.files.chunk import HEAD_BYTES, Chunk, Columns
from kg.read.files.encoding import encoding_of, wide_encoding
from kg.read.files.inputs import InputFile
from kg.read.files.other_files import UnknownFormat, reason_to_skip
from kg.read.files.sections import next_export
from kg.read.formats import FORMATS, detect

_ENCODING_SAMPLE_BYTES = 16 << 20
_LEAST_CHUNK_BYTES = 1 << 17
_MAX_NESTED_ARCHIVES = 3


class Opened(Struct):
    chunks: list[Chunk] = []
    problems: list[Problem] = []
    skipped: dict[str, str] = {}  # the reason, by the file's name


def open_input(input_file: InputFile, copies: str, columns: Columns = ()) -> Opened:
    """What cannot be read in pieces where it lies is copied into the folder `copies`."""
    if input_file.skip_reason:
        return Opened(skipped={input_file.name: input_file.skip_reason})
    opened = _Opener(copies, columns, careful=False).open(input_file)
    is_damaged = any(problem.code == "cut-short" for problem in opened.problems)
    return _Opener(copies, columns, careful=True).open(input_file) if is_damaged else opened


class _Opener:
    def __init__(self, copies: str, columns: Columns, careful: bool) -> None:
        self._copies, self._columns, self._careful = copies, columns, careful
        self._numbers = count()
        self._opened = Opened()

    def open(self, input_file: InputFile) -> Opened:
        try:
            with input_file.open() as file:
                self._add_file(
                    input_file.name, file, "" if input_file.is_remote else input_file.path, input_file.is_named, 0
                )
        except (FileNotFoundError, NotADirectoryError, IsADirectoryError, PermissionError) as error:
            self._opened.problems.append(
                Problem(input_file.name, 1, "error", "unreadable", error.strerror or str(error))
            )
        return self._opened

    def _add_file(self, name: str, file: Stream, path: str, is_named: bool, depth: int) -> None:
        """`path` is where the file's bytes lie on this machine, if they do."""
        log, export = Log(name), path and checksum_of_export(path)
        try:
            if export and not is_named:
                self._opened.skipped[name] = "written by `kg export`; name it as an input to read it"
            elif archives.is_zip(file):
                self._add_archive(name, file, depth)
            elif archives.is_old_office_file(file):
                self._add_workbook(name, file, depth)
            else:
                self._add_text(file, path, log)
        except UnknownFormat as unknown:
            if unknown.is_no_export and not is_named and not log.problems:
                self._opened.skipped[name] = str(unknown)
            elif not log.problems:
                log.fail(unknown.code, str(unknown))
        self._opened.problems += log.problems
        for chunk in self._opened.chunks if export else ():
            chunk.export = export

    def _add_archive(self, name: str, file: Stream, depth: int) -> None:
        """An archive is read as a folder is."""
        if depth == _MAX_NESTED_ARCHIVES:
            raise UnknownFormat("too-deep", f"archives lie more than {_MAX_NESTED_ARCHIVES} deep; unpack them")
        try:
            archive = zipfile.ZipFile(file)
            office_kind = archives.office_kind(archive)
        except (*archives.DAMAGE, RuntimeError):
            raise UnknownFormat("cut-short", "the zip archive is damaged or ends part-way") from None
        if office_kind == "spreadsheet":
            file.seek(0)
            self._add_workbook(name, file, depth)
            return
        if office_kind:
            raise UnknownFormat("unknown-format", "this is an office document, not an export", is_no_export=True)
        for member in archive.infolist():
            inner_name = f"{name}/{member.filename}"
            if member.is_dir():
                continue
            if reason := reason_to_skip(member.filename):
                self._opened.skipped[inner_name] = reason
                continue
            try:
                inner = archives.buffered(archive.open(member))
                inner.peek()
            except (*archives.DAMAGE, RuntimeError):
                cause = "it needs a password" if member.flag_bits & 1 else "it is damaged, or packed in an unknown way"
                self._opened.problems.append(Problem(inner_name, 1, "error", "unreadable", f"{cause}; unpack it"))
            else:
                self._add_file(inner_name, inner, "", False, depth + 1)

    def _add_workbook(self, name: str, file: Stream, depth: int) -> None:
        """Beside a table of works, a sheet of notes or totals is skipped."""
        from kg.read.databases.tables import NO_TITLE_COLUMN, first_header
        from kg.read.files import workbooks

        sheets, too_large = workbooks.sheets(file)
        heads = {title: table[:HEAD_BYTES].decode(errors="ignore") for title, table in sheets.items()}
        tables = [title for title, head in heads.items() if first_header(head, self._columns)]
        for title in too_large:
            self._opened.problems.append(Problem(f"{name}/{title}", 1, "error", "too-large", workbooks.TOO_LARGE))
        if not tables and not too_large:
            raise UnknownFormat("unknown-format", NO_TITLE_COLUMN if sheets else "the spreadsheet is empty")
        for title, table in sheets.items():
            sheet_name = f"{name}/{title}" if len(sheets) > 1 else name
            if title in tables:
                self._add_file(sheet_name, archives.buffered(io.BytesIO(table)), "", True, depth)
            else:
                self._opened.skipped[sheet_name] = "a sheet that is no table of works"

    def _add_text(self, file: Stream, path: str, log: Log) -> None:
        stream = archives.decompressed(file, self._careful)
        head = b"".join(_blocks(stream, log, HEAD_BYTES))
        format_name = _format_of(head, self._columns)
        if stream is not file or not path:
            with open(path := self._new_copy(), "wb") as copy:
                copy.write(head)
                copy.writelines(() if log.problems else _blocks(stream, log, sys.maxsize))
        if encoding := wide_encoding(head):
            path = self._as_utf8(path, encoding)
        self._add_exports(path, format_name, log)

    def _add_exports(self, path: str, format_name: str, log: Log) -> None:
        """Each export of a joined file goes into a copy of its own, and is then read like any other file."""
        data = _mapped(path)
        end = next_export(data, 0, FORMATS[format_name])
        if end == len(data):
            data.close()
            self._add_export(Chunk(log.file, path, format_name, 0, 0), log)
            return
        start = lines_before = 0
        while start < len(data):
            section = data[start:end]
            try:
                format_name = _format_of(section[:HEAD_BYTES], self._columns)
            except UnknownFormat as unknown:
                log.fail(
                    unknown.code, f"the part of the file that begins here is left out: {unknown}", lines_before + 1
                )
            else:
                with open(copy_path := self._new_copy(), "wb") as copy:
                    copy.write(section)
                self._add_export(Chunk(log.file, copy_path, format_name, 0, 0, lines_before=lines_before), log)
            start, lines_before = end, lines_before + section.count(b"\n")
            try:
                form = FORMATS[_format_of(data[start : start + HEAD_BYTES], self._columns)]
            except UnknownFormat:
                form = None
            end = next_export(data, start, form)

    def _add_export(self, whole: Chunk, log: Log) -> None:
        form = FORMATS[whole.format]
        # JSON is UTF-8 by its standard and may be huge, so less of it is looked at.
        sample = _mapped(whole.path)[: HEAD_BYTES if form.family == "json" else _ENCODING_SAMPLE_BYTES]
        if (encoding := encoding_of(sample)) != "utf-8":
            whole.path = self._as_utf8(whole.path, encoding)
            if not encoding.startswith("utf"):
                line = whole.lines_before + next(
                    n for n, each in enumerate(sample.splitlines(), 1) if not each.isascii()
                )
                log.warn("encoding", f"not UTF-8, so read as {encoding}; if letters are wrong, save it as UTF-8", line)
        data, whole.columns = _mapped(whole.path), self._columns
        whole.fields_not_exported = fields_not_exported(whole.format, data)
        # A small file is cut finer, so that it too keeps several workers busy.
        size = min(form.chunk_bytes, max(len(data) // 8, _LEAST_CHUNK_BYTES))
        self._opened.chunks += form.reader().cut(whole, data, size)

    def _as_utf8(self, path: str, encoding: str) -> str:
        with open(path, "rb") as file, open(copy_path := self._new_copy(), "wb") as copy:
            shutil.copyfileobj(codecs.EncodedFile(file, "utf-8", encoding, "replace"), copy)
        return copy_path

    def _new_copy(self) -> str:
        os.makedirs(self._copies, exist_ok=True)
        return os.path.join(self._copies, str(next(self._numbers)))


def _format_of(head: bytes, columns: Columns) -> str:
    try:
        return detect(head.decode(wide_encoding(head) or "utf-8", "replace"), columns)
    except UnknownFormat as unknown:
        # Every format's sign is ASCII, but a table's headings need not be.
        if unknown.is_no_export or (encoding := encoding_of(head)).startswith("utf"):
            raise
        return detect(head.decode(encoding, "replace"), columns)


def _blocks(stream: Stream, log: Log, limit: int) -> Iterator[bytes]:
    try:
        while limit > 0 and (block := stream.read1(1 << 20)):
            limit -= len(block)
            yield block
    except archives.DAMAGE:
        log.fail("cut-short", "the compressed file is damaged or ends part-way; only what came before was read")


def _mapped(path: str) -> mmap.mmap:
    with open(path, "rb") as file:
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
