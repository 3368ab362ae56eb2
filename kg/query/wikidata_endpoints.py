"""Where Wikidata answers queries. Its first query service is to close, and a second one takes over."""

from datetime import date
from typing import NamedTuple

NAME = "wikidata"  # As the value of an `endpoint` parameter, this stands for the main graph.


class Service(NamedTuple):
    main: str
    scholarly: str


FIRST = Service("https://query.wikidata.org/sparql", "https://query-scholarly.wikidata.org/sparql")
SECOND = Service("https://query-next.wikidata.org/sparql", "https://query-scholarly-next.wikidata.org/sparql")
FIRST_CLOSES = date(2027, 6, 30)


def services() -> tuple[Service, Service]:
    """In the order in which to try them.

    The first may degrade before it closes, and the second may take over its addresses afterwards, so each is the
    other's fallback.
    """
    return (FIRST, SECOND) if date.today() < FIRST_CLOSES else (SECOND, FIRST)
