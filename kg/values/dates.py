"""Dates at the precision given, and time stamps."""

import re
from datetime import UTC, date, datetime

_ISO_DATE = re.compile(r"(\d{4})(?:[-/](\d\d?)(?:[-/](\d\d?))?)?(?!\d)", re.ASCII)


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


def timestamp(text: str | None) -> str:
    """An ISO or e-mail style time stamp in UTC, so that stamps sort as text. No zone is taken as UTC."""
    if not text:
        return ""
    try:
        if text[0].isdigit():
            moment = datetime.fromisoformat(text)
        else:
            from email.utils import parsedate_to_datetime

            moment = parsedate_to_datetime(text)
        if moment.tzinfo:
            moment = moment.astimezone(UTC)
    except (ValueError, OverflowError):
        return ""
    return moment.isoformat()[:19] + "Z"
