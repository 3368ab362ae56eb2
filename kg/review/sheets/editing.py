"""Changes single rows of the user's file of corrections. Every other line keeps its bytes."""

import csv
import io
import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from kg.errors import InputError
from kg.read.files.encoding import encoding_of
from kg.review.sheets.decisions_file import Sheet, parse_sheet
from kg.review.sheets.sheet_rows import OWN_COLUMNS, SheetRow
from kg.write.files import real_path, replacing

NOTE = "note"  # the column that says in words what a row means
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
# LibreOffice and Excel put such a file beside one that they have open.
_LOCK_NAMES = (".~lock.{}#", "~${}")


class Edit(NamedTuple):
    file: Path
    before: bytes
    after: bytes
    written: list[SheetRow]  # with their lines
    replaced: list[SheetRow]  # those that were written over or removed, with their notes


def edit_rows(file: Path, written: Iterable[SheetRow] = (), removed: Iterable[SheetRow] = ()) -> Edit:
    """A written row takes the place of one on the same subject, whose other cells stay, or else goes to the end."""
    # A file that was made here is never deleted again, since the rows of a missing file would hold for later builds.
    before = content_of(file) or Sheet().to_csv(OWN_COLUMNS)
    text, written = _SheetText(before, file), list(written)
    for row in removed:
        text.remove(row)
    for row in written:
        text.put(row)
    after = text.encoded()
    saved = {row.subject: row for row in parse_sheet(after, file).rows}
    if any(row.subject not in saved or saved[row.subject].answer != row.answer for row in written):
        raise InputError(f"{file}: no row can be added, since a quotation mark in the last rows is never closed")
    _save(file, after)
    return Edit(file, before, after, [saved[row.subject] for row in written], text.replaced)


def undo(edit: Edit) -> bool:
    """If the file has changed since, only this edit's rows go back. Returns False if those have changed too."""
    if content_of(edit.file) == edit.after:
        _save(edit.file, edit.before)
        return True
    standing = {row.subject: row.answer for row in parse_sheet(content_of(edit.file), edit.file).rows}
    written = {row.subject: row.answer for row in edit.written}
    if any(standing.get(row.subject) != written.get(row.subject) for row in (*edit.written, *edit.replaced)):
        return False
    restored = {row.subject for row in edit.replaced}
    edit_rows(edit.file, edit.replaced, [row for row in edit.written if row.subject not in restored])
    return True


def content_of(file: Path) -> bytes:
    """A missing file is an empty one."""
    try:
        return file.read_bytes()
    except FileNotFoundError:
        return b""
    except OSError as error:
        raise InputError(f"{file}: {error.strerror}") from error


def note_column(sheet: Sheet) -> str | int:
    """The column that the sheet has for notes, or the one that it would get."""
    return next((key for key, heading in sheet.headings.items() if heading.lower() == NOTE), len(sheet.headings))


class _SheetText:
    """The file as pieces of text: the lines above its header, its header, and each row."""

    def __init__(self, content: bytes, file: Path) -> None:
        self._sheet = sheet = parse_sheet(content, file)
        if sheet.is_thesaurus:
            raise InputError(f"{file} is a thesaurus, which can hold no other correction")
        self._encoding, self._is_ascii = encoding_of(content), content.isascii()
        try:
            lines: list[str] = _LINE.findall(content.decode(self._encoding, "surrogateescape"))
        except UnicodeError as error:
            raise InputError(f"{file}: the text is damaged. Save the file again, as UTF-8.") from error
        top = sheet.preamble.count("\n")
        reader = csv.reader(lines[top:], delimiter=sheet.delimiter)
        self._headed = len(next(reader))  # A row may have cells beyond the header's.
        ends = [top + reader.line_num, *(row.line for row in sheet.rows)]
        self._preamble, header = "".join(lines[:top]), "".join(lines[top : ends[0]])
        self._header = header.rstrip("\r\n")
        self._newline = header.removeprefix(self._header) or "\r\n"
        self._rows = {row: "".join(lines[start : row.line]) for start, row in zip(ends, sheet.rows, strict=False)}
        self.replaced: list[SheetRow] = []

    def put(self, row: SheetRow) -> None:
        cells = dict(row.cells)
        note = cells.pop(NOTE, "")
        headings = self._sheet.headings
        lacking: dict[str | int, str] = {column: str(column) for column in cells if column not in headings}
        if lacking or note_column(self._sheet) not in headings:
            headings |= lacking
            headings.setdefault(note_column(self._sheet), NOTE)
            self._header += self._joined(["", *list(headings.values())[self._headed :]])
            self._headed = len(headings)
        earlier = self._on_the_subject_of(row)[-1:]
        self.replaced += map(self._with_its_note, earlier)
        target = earlier[0] if earlier else SheetRow({})
        target.cells |= cells | {note_column(self._sheet): note}
        self._rows[target] = self._joined(target.cells.get(column, "") for column in headings) + self._newline

    def remove(self, row: SheetRow) -> None:
        """Of several rows on one subject, it is one that says the same."""
        for each in [each for each in self._on_the_subject_of(row) if each.answer == row.answer][-1:]:
            self.replaced.append(self._with_its_note(each))
            del self._rows[each]

    def encoded(self) -> bytes:
        """In the file's own encoding. If that cannot hold a new row, it is UTF-8 with the mark that Excel needs."""
        pieces = [self._header + self._newline, *self._rows.values()]
        pieces[:-1] = [each if each.endswith(("\r", "\n")) else each + self._newline for each in pieces[:-1]]
        text = self._preamble + "".join(pieces)
        if text.isascii() or not self._is_ascii:
            with suppress(UnicodeEncodeError):
                content = text.encode(self._encoding, "surrogateescape")
                if encoding_of(content) == self._encoding:
                    return content
        return text.encode("utf-8-sig", "surrogateescape")

    def _on_the_subject_of(self, row: SheetRow) -> list[SheetRow]:
        return [each for each in self._rows if each.subject == row.subject]

    def _with_its_note(self, row: SheetRow) -> SheetRow:
        copy = row.without_own_columns()
        copy.cells[NOTE] = row.cells.get(note_column(self._sheet), "")
        return copy

    def _joined(self, cells: Iterable[str]) -> str:
        line = io.StringIO()
        csv.writer(line, delimiter=self._sheet.delimiter).writerow(cells)
        return line.getvalue().removesuffix("\r\n")


def _save(file: Path, content: bytes) -> None:
    target = real_path(file)
    for name in _LOCK_NAMES:
        if (lock := target.with_name(name.format(target.name))).exists():
            raise InputError(
                f"{file} is open in a spreadsheet, which would save over this change. Close it there, and try again. "
                f"If it is not open, delete {lock.name} beside it."
            )
    try:
        with replacing(file) as written:
            written.write(content)
            written.flush()
            os.fsync(written.fileno())
    except OSError as error:
        raise InputError(f"{file} cannot be saved: {error.strerror}. If it is open in a program, close it.") from error
