"""The values in a row, with what a spreadsheet did to them undone, or reported where it cannot be."""

import re
import unicodedata
from contextlib import suppress

from kg.model.problems import Log, quoted
from kg.read.syntax.tables.dates import readings
from kg.read.syntax.tables.headers import Header
from kg.read.syntax.tables.rows import Survey
from kg.values import dates
from kg.values.text import plain

_NULLS = frozenset(["", "None", "nan", "NaN", "NA", "null", "NULL", "#N/A"])
_ERRORS = re.compile(r"#(?:NAME\?|VALUE!|REF!|NUM!|DIV/0!|#++)")
# The two ways to mark a formula, a date or a DOI as text. In "'68 and after" the apostrophe is the title's own.
_AS_TEXT = re.compile(r'="(.*)"|\'([=+@-].*|\d[\d.]*+[/-]\S*+)', re.S)
# OpenAlex cuts a cell at the first length to suit Excel, which cuts at the second.
_CUT_LENGTHS = (30_000, 32_767)
_TRUTH = {
    **dict.fromkeys(
        ["true", "1", "yes", "y", "t", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar", "open access"], True
    ),
    **dict.fromkeys(["false", "0", "no", "n", "f", "falsch", "faux", "falso", "onwaar", "not open access"], False),
}
_WHOLE_NUMBER = re.compile(r"(\d{1,3}([,. '\xa0\u202f])\d{3}(?:\2\d{3})*|\d+)(?:(?!\2)[.,]0+)?", re.ASCII)
_DECIMAL = re.compile(r"(\d{1,3}(?:[,. '\xa0\u202f]\d{3})+?(?=[.,]\d+$)|\d+)(?:[.,](\d+))?([eE][+-]?\d\d?)?", re.ASCII)
_IN_SECTION = re.compile(r"\d{1,3}\.\d{3}")
# What spreadsheets call a row of sums, in the languages that they are most used in
_TOTAL_WORDS = "total,totals,grand total,subtotal,sum,total general,total général,totale,totaal,summe,suma,gesamt"
_TOTALS = frozenset([*_TOTAL_WORDS.split(","), "gesamtergebnis", "итого", "合计", "总计", "合計"])
_FULL_WIDTH_DIGITS = str.maketrans("０１２３４５６７８９", "0123456789")  # as East Asian keyboards type them
_NOT_A_DIGIT = re.compile(r"\D")
# "3-4" becomes 4-Mar, Mar-04, 04. Mrz or 3/4/2024, and the page 123e4 becomes 1.23E+06.
_CONVERTED = re.compile(
    r"\d\d?(?:-|\. ?)(?P<after>[^\W\d]{3,4})\.?(?:-\d+)?|(?P<before>[^\W\d]{3,4})\.?-\d\d"
    r"|(?:\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{4}|\d\d?/\d\d?/\d\d)(?: \d\d?:.*)?|\d(?:[.,]\d+)?E\+\d\d"
)
_UTF_8_AS_1252 = re.compile("[Â-ô][\x80-¿ŒœŠšŸŽžƒˆ˜–—‘-„†-•…‰‹›€™]")
_BYTES_1252 = {ord(bytes([code]).decode("cp1252", "ignore") or chr(code)): code for code in range(128, 160)}


class Cells:
    """Reading a column takes it out, so those that remain are the ones left out of the graph."""

    def __init__(self, header: Header, values: list[str], table: Survey, log: Log, is_intact: bool = False) -> None:
        """A table is intact if it is known that no spreadsheet has saved it. Nothing is mended then."""
        values = list(map(str.strip, values))
        pairs = zip(header.names, values, strict=False)
        self.unread = {name: value for name, value in pairs if name and value and (is_intact or value not in _NULLS)}
        self.is_intact = is_intact
        self.is_cut: set[str] = set()
        self.log = log
        self.columns = header.names
        self.filled_columns = table.filled_columns
        self._headings, self._values = header.headings, values
        self._date_orders = table.date_orders
        self._further: dict[str, list[str]] = {}
        if "title" not in self.unread and "title" in header.names[: len(values)]:
            self._keep_title(values[header.names.index("title")])
        for name, field in header.further:
            if field in self.unread:
                self._further.setdefault(field, []).append(name)
            elif name in self.unread:
                self.unread[field] = self.unread.pop(name)
        self._year = self.unread.get("publication_year", "")

    def _keep_title(self, title: str) -> None:
        """A work may be called "None". The word stands for a missing value only if the row has it elsewhere too."""
        if title.isalpha() and self._values.count(title) == 1:
            self.unread["title"] = title

    def left_out(self) -> list[str]:
        """The columns whose values nobody has read."""
        columns = zip(self._headings, self.columns, self._values, strict=False)
        undeclared = [heading for heading, name, value in columns if heading and not name and value not in _NULLS]
        return [*self.unread, *undeclared]

    def columns_of(self, field: str) -> list[str]:
        """The names of all the columns that hold this field. The field's own name stands for the first with a value."""
        return [field, *self._further.get(field, ())]

    def are_totals(self) -> bool:
        """Whether the row is one that a user has added to sum up the others: a word for that, and then numbers."""
        texts = (value for value in self._values if value not in _NULLS and not _DECIMAL.fullmatch(value))
        return next(texts, "").lower().removesuffix(":") in _TOTALS and not any(texts)

    def text(self, name: str) -> str | None:
        if (value := self.unread.pop(name, None)) is None:
            return None
        if self.is_intact:
            return value
        if value[0] in "#='":
            if _ERRORS.fullmatch(value):
                self._damaged(name, value)
                return None
            if wrapped := _AS_TEXT.fullmatch(value):
                value = wrapped[1] or wrapped[2] or ""
        if not value.isascii() and _UTF_8_AS_1252.search(value):
            with suppress(UnicodeError):
                value = value.translate(_BYTES_1252).encode("latin-1").decode()
                self.log.warn("encoding", f"{name} was once opened in the wrong encoding; its letters are restored")
        return value

    def term(self, name: str) -> str | None:
        """A word of the exporter's vocabulary, which somebody may have typed again."""
        return unicodedata.normalize("NFKC", self.text(name) or "").lower().rstrip(".") or None

    def line(self, name: str) -> str:
        return plain(self.text(name))

    def listed(self, name: str, separator: str = ";") -> str:
        """The text of a list. If the cell was cut, the item that the cut fell in is left off."""
        value = self.text(name) or ""
        if len(value) not in _CUT_LENGTHS:
            return value
        self.is_cut.add(name)
        self.log.warn("spreadsheet-damage", f"{name} was cut at {len(value)} characters, and its end is lost")
        return value.rpartition(separator)[0]

    def items(self, name: str) -> list[str | None]:
        """A list between bars, with None in its empty places."""
        listed = value.split("|") if (value := self.listed(name, "|")) else []
        return [None if item in _NULLS else item for item in map(str.strip, listed)]

    def label(self, name: str) -> str | None:
        """A volume, issue or page, which looks enough like a number or a date to be taken for one."""
        if self.is_intact:
            return self.text(name)
        value = self._numeral(name)
        # Pages that are numbered by section, such as 6.101, look like a number with grouped digits.
        return value if value and _IN_SECTION.fullmatch(value) else self._restored(name, value)

    def number(self, name: str) -> str | None:
        """An identifier, a year or a count that is all digits, unless a spreadsheet has grouped them."""
        return self._restored(name, self._numeral(name))

    def _numeral(self, name: str) -> str | None:
        """People type an apostrophe before digits to keep a spreadsheet from converting them."""
        if not (value := self.text(name)):
            return value
        return (value if value.isascii() else value.translate(_FULL_WIDTH_DIGITS)).removeprefix("'")

    def _restored(self, name: str, value: str | None) -> str | None:
        if not value or value.isdigit():
            return value
        if number := _WHOLE_NUMBER.fullmatch(value):
            return _NOT_A_DIGIT.sub("", number[1])
        if found := _CONVERTED.fullmatch(value):
            month = found["after"] or found["before"]
            if not month or dates.month_and_day(month)[0]:
                self._damaged(name, value)
                return None
        return value

    def count(self, name: str) -> int | None:
        if not (value := self._numeral(name)):
            return None
        if len(value) < 16 and (number := _WHOLE_NUMBER.fullmatch(value)):
            return int(_NOT_A_DIGIT.sub("", number[1]))
        self._invalid(name, value, "a whole number")
        return None

    def decimal(self, name: str, value: str | None) -> float | None:
        """A lone comma or point is the decimal mark, since OpenAlex does not group digits."""
        if not value:
            return None
        number = _DECIMAL.fullmatch(value)
        if number and not (value.count(".") > 1 or value.count(",") > 1):
            return float(f"{_NOT_A_DIGIT.sub('', number[1])}.{number[2] or 0}{number[3] or ''}")
        self._invalid(name, value, "a number")
        return None

    def truth(self, name: str, value: str | None) -> bool | None:
        if value and value.lower() not in _TRUTH:
            self._invalid(name, value, "true or false")
        return _TRUTH.get(value.lower()) if value else None

    def date(self, name: str) -> str | None:
        if not (value := self.text(name)):
            return None
        possible = readings(value, self._year if name == "publication_date" else "")
        days = sorted({day for order, day in possible.items() if order in self._date_orders} or possible.values())
        if len(days) == 1:
            return days[0]
        if days:
            advice = "only its year is kept. Format the column as YYYY-MM-DD"
            self.log.warn("ambiguous-date", f"{name} {quoted(value)} may be {' or '.join(days)}; {advice}")
            return days[0][:4]
        self.log.warn("invalid-date", f"{name} {quoted(value)} is not a date with a full year, and was left out")
        return None

    def _damaged(self, name: str, value: str) -> None:
        self.log.warn("spreadsheet-damage", f"a spreadsheet turned {name} into {quoted(value)}, which was left out")

    def _invalid(self, name: str, value: str, expected: str) -> None:
        self.log.warn("invalid-value", f"{name} {quoted(value)} is not {expected}, and was left out")
