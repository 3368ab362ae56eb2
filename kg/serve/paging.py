"""Which stretch of each list a page shows. The address holds a page number for each, as in `&works-page=2`."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import urlencode

from kg.errors import QueryError

_SUFFIX = "-page"


@dataclass(frozen=True)
class Stretch:
    anchor: str
    start: int
    stop: int
    total: int
    links: dict[str, str]
    """The addresses of the other stretches that can be reached from this one, by their labels."""


class Pager:
    def __init__(self, own_fields: Mapping[str, str], given: Mapping[str, str]) -> None:
        """`own_fields` name the page. Of the `given` fields, those that are page numbers are kept in every link."""
        self._own_fields = dict(own_fields)
        self._numbers = {name: _page_number(name, text) for name, text in given.items() if name.endswith(_SUFFIX)}

    def address(self, **changed: str | int) -> str:
        return "/page?" + urlencode(self._own_fields | self._numbers | changed, safe=":/")

    def stretch(self, heading: str, total: int, size: int) -> Stretch:
        anchor = re.sub("[^a-z]+", "-", heading.lower())
        field, last = anchor + _SUFFIX, max(1, math.ceil(total / size))
        # A list can be shorter after a rebuild than when its address was saved.
        number = min(self._numbers.get(field, 1), last)
        targets = {"First": 1, "Previous": number - 1} if number > 1 else {}
        targets |= {"Next": number + 1, "Last": last} if number < last else {}
        links = {label: f"{self.address(**{field: target})}#{anchor}" for label, target in targets.items()}
        return Stretch(anchor, (number - 1) * size, min(number * size, total), total, links)


def _page_number(name: str, text: str) -> int:
    if not re.fullmatch("[1-9][0-9]{0,8}", text):
        raise QueryError(f"{name} must be a whole number from 1.")
    return int(text)
