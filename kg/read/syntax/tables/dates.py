"""Dates as spreadsheets spell them."""

import re
from datetime import date, timedelta
from functools import lru_cache

from kg.values import dates

ORDERS = ("ymd", "dmy", "mdy")

_TIME = re.compile(r"[T ,]{1,3}\d\d?:\d\d.*")
_NUMBERS = re.compile(r"(\d{1,4})([./ -]) ?(\d\d?)\2 ?(\d{1,4})\.?", re.ASCII)
_SHORT_YEAR = re.compile(r"(\d\d?[ .-]+[^\W\d]{3,}+[ .-]+|[^\W\d]{3,}+[ .-]+\d\d?,? )(\d\d)", re.ASCII)
_RUN_TOGETHER = re.compile(r"^([12]\d{3})([01]\d)([0-3]\d)$", re.ASCII)
_SERIAL = re.compile(r"(\d{5})(?:[.,]\d*)?", re.ASCII)
_YEAR = re.compile(r"\s*(\d)[,. ]?(\d{3})(?:[.,]0+)?\s*", re.ASCII)
# Excel counts days from the first, and from the second in workbooks made on an old Mac.
_EPOCHS = date(1899, 12, 30), date(1904, 1, 1)


@lru_cache(1 << 15)
def readings(text: str, year_cell: str) -> dict[str, str]:
    """The date that the text means in each order of its parts that is possible. The row's year rules some out."""
    year = "".join(given.groups()) if (given := _YEAR.fullmatch(year_cell)) else ""
    text = _RUN_TOGETHER.sub(r"\1-\2-\3", _TIME.sub("", text))
    if numbers := _NUMBERS.fullmatch(text):
        first, mark, second, third = numbers.groups()
        orders = {"ymd": (first, second, third), "dmy": (third, second, first), "mdy": (third, first, second)}
        found = {
            order: dates.from_parts(_in_full(parts[0], year), int(parts[1]), int(parts[2]))
            for order, parts in orders.items()
            if (order, mark) != ("mdy", ".")
        }
        found = {order: day for order, day in found.items() if len(day) == 10}
        # OpenAlex's own spelling says nothing of how a spreadsheet wrote the others.
        if len(first) != 4:
            return found
        day = found.get("ymd", "")
    elif serial := _SERIAL.fullmatch(text):
        days = (str(epoch + timedelta(int(serial[1]))) for epoch in _EPOCHS)
        day = next((day for day in days if day.startswith(year)), "")
    elif short := _SHORT_YEAR.fullmatch(text):
        day = dates.from_parts(_in_full(short[2], year), *dates.month_and_day(short[1]))
    else:
        day = dates.from_text(text)
    return dict.fromkeys(ORDERS, day) if day else {}


def _in_full(written: str, year: str) -> int:
    """The year in four digits. Two digits that are not those of the row's year give 0, as their century is unknown."""
    if len(written) == 4:
        return int(written)
    return int(year) if len(written) == 2 and year.endswith(written) else 0
