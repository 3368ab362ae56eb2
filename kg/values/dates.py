"""Dates at the precision given, and time stamps."""

import re
from datetime import UTC, date, datetime

_ISO_DATE = re.compile(r"(\d{4})(?:[-/](\d\d?)(?:[-/](\d\d?))?)?(?!\d)", re.ASCII)
_YEAR = re.compile(r"(?<!\d)[12]\d{3}(?!\d)|^\d{3}$", re.ASCII)
_NUMERIC_DATE = re.compile(r"(\d\d?)([./-])(?:(\d\d?)\2)?\d{4}", re.ASCII)
_DAY = re.compile(r"(?<!\d)\d\d?(?!\d)", re.ASCII)
_WORD = re.compile(r"[^\W\d_]{3,}")
# English, German, French, Spanish, Portuguese, Italian and Dutch. Three letters or more of a name are enough.
_MONTH_NAMES = (
    "january januar janvier enero janeiro gennaio januari jänner",
    "february februar février fevrier febrero fevereiro febbraio februari",
    "march märz maerz mars marzo março maart mrt mrz",
    "april avril abril aprile",
    "may mai mayo maio maggio mei",
    "june juni juin junio junho giugno",
    "july juli juillet julio julho luglio",
    "august août aout agosto augustus",
    "september septembre septiembre setembro settembre",
    "october oktober octobre octubre outubro ottobre",
    "november novembre noviembre novembro",
    "december dezember décembre decembre diciembre dezembro dicembre",
)
ENGLISH_MONTHS = tuple(names.split()[0] for names in _MONTH_NAMES)
_MONTHS = {
    name[:length]: number
    for number, names in enumerate(_MONTH_NAMES, 1)
    for name in names.split()
    for length in range(3, len(name) + 1)
}


def from_parts(year: int | None, month: int | None = None, day: int | None = None) -> str:
    """YYYY, YYYY-MM or YYYY-MM-DD. A part that cannot be is left out, with those after it."""
    if not year or not 0 < year <= 9999:
        return ""
    if not month or not 0 < month <= 12:
        return f"{year:04}"
    try:
        return date(year, month, day or 0).isoformat()
    except (ValueError, OverflowError):
        return f"{year:04}-{month:02}"


def from_iso(text: str | None) -> str:
    """The date that the text starts with, year first."""
    parts = _ISO_DATE.match(text or "")
    return from_parts(int(parts[1]), int(parts[2] or 0), int(parts[3] or 0)) if parts else ""


def from_text(text: str) -> str:
    """The date in free text: "2019a", "2016 Mar 3-5", "3 March 2016", "Spring 2016". A range gives its start."""
    # Years before the common era and ranges without a start have no date that we can state.
    if text.startswith(("-", "..", "/", "unknown/", "open/")):
        return ""
    if len(iso := from_iso(text)) > 4 or iso == text:
        return iso
    if not (found := _YEAR.search(text)):
        return iso
    year = int(found[0])
    if numeric := _NUMERIC_DATE.fullmatch(text):
        first, second = int(numeric[1]), int(numeric[3] or 0)
        if second and (numeric[2] == "." or first > 12):
            return from_parts(year, second, first)
        # 03/04/2016 may be in March or in April.
        return from_parts(year, first, second) if not second or second > 12 or first == second else from_parts(year)
    return from_parts(year, *_named_month_and_day(text))


def month_and_day(text: str) -> tuple[int, int]:
    """From "3", "Mar", "March 15" or "15 mars", with 0 for what is not given. A range gives its start."""
    month, day = _named_month_and_day(text)
    if not month and (number := _DAY.match(text)) and int(number[0]) <= 12:
        return int(number[0]), 0
    return month, day


def _named_month_and_day(text: str) -> tuple[int, int]:
    names = [word for word in _WORD.finditer(text.lower()) if word[0] in _MONTHS]
    if not names:
        return 0, 0
    day = _DAY.search(text, 0, names[1].start() if len(names) > 1 else len(text))
    return _MONTHS[names[0][0]], int(day[0]) if day else 0


def timestamp(text: str | None) -> str:
    """An ISO or e-mail style time stamp in UTC, so that stamps sort as text. No zone is taken as UTC."""
    if not text:
        return ""
    try:
        if text[0].isdigit():
            moment = datetime.fromisoformat(text)
            if not moment.tzinfo and text[4:17:3] == "--T::":
                return f"{text[:19]}Z"  # writing it anew would take five times as long
        else:
            from email.utils import parsedate_to_datetime

            moment = parsedate_to_datetime(text)
        if moment.tzinfo:
            moment = moment.astimezone(UTC)
    except (ValueError, OverflowError):
        return ""
    return moment.isoformat()[:19] + "Z"
