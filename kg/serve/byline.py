"""A work's people, each with their affiliations, from answers that have a row for every affiliation."""

from collections.abc import Iterable
from typing import NamedTuple

from kg.serve.drawings import Row


class Place(NamedTuple):
    name: str
    organisation: str | None


class Seat(NamedTuple):
    role: str
    person: str
    name: str | None
    places: list[Place]
    printed: list[str]


def byline_of(roles: Iterable[Row], addresses: Iterable[Row]) -> list[Seat]:
    """A person for whom no organisation is known has the printed addresses as their places."""
    seats: dict[tuple[str, int], Seat] = {}
    for row in roles:
        seat = seats.setdefault((row["role"], row["position"]), Seat(row["role"], row["person"], row["name"], [], []))
        if row["organisation"]:
            seat.places.append(Place(row["affiliation"], row["organisation"]))
    for row in addresses:
        seats[row["role"], row["position"]].printed.append(row["affiliation"])
    return [
        seat._replace(places=seat.places or [Place(address, None) for address in seat.printed])
        for seat in seats.values()
    ]
