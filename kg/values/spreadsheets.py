"""Text in a CSV file, which a spreadsheet must not take for a formula."""

import re

_STARTS_A_FORMULA = re.compile(r"'*\s*[=+@-]|[\t\r]")
# Where a spreadsheet expects semicolons or tabs, as in much of Europe, it starts a cell after each one, whatever the
# quotation marks around them. A signed number after a space, as in "95% CI; -0.5", stays text there.
_INNER_FORMULA = r"""(?='*+(?! [+-][\d.])[ "]*+[=+@-])"""
_NEEDS_APOSTROPHE = re.compile(rf"[;\t\r\n]{_INNER_FORMULA}")
_ADDED_APOSTROPHE = re.compile(rf";'{_INNER_FORMULA}")


def spreadsheet_text(text: str) -> str:
    """The text with an apostrophe, which marks a cell as text, wherever a cell might start like a formula."""
    if ";" in text or not text.isprintable():
        text = _NEEDS_APOSTROPHE.sub(r"\g<0>'", text)
    return f"'{text}" if _STARTS_A_FORMULA.match(text) else text


def original_text(cell: str) -> str:
    """Undoes `spreadsheet_text`."""
    if cell[:1] == "'" and _STARTS_A_FORMULA.match(cell):
        cell = cell[1:]
    return _ADDED_APOSTROPHE.sub(";", cell) if ";'" in cell else cell
