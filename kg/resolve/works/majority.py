"""Where records disagree on a value, the majority decides. The records come best first, which settles a tie."""

from collections import Counter
from collections.abc import Callable

from kg.match.venues.names import could_be_one_venue
from kg.model.records import Record
from kg.values.text import squash

_MAX_NAMES = 20  # Only the commonest names of a venue lend support, so that the cost stays linear.
# The fields that are taken together from one record, and what two records must share to agree on them
_VOTED: dict[tuple[str, ...], Callable[[Record], str]] = {
    ("date",): lambda record: record.date[:4],
    ("title", "subtitle"): lambda record: squash(record.title + record.subtitle),
    ("volume",): lambda record: record.volume,
    ("issue",): lambda record: record.issue,
}


def independent(records: list[Record]) -> list[Record]:
    """Entries of one format with one key were copied from each other, and have one vote."""
    voters: dict[object, Record] = {}
    for record in records:
        voters.setdefault((record.format, record.key or id(record)), record)
    return list(voters.values())


def most_given(values: list[str], default: str) -> str:
    """The default stays unless several records give another value, and more than give it."""
    votes = Counter(filter(None, values))
    best = max(votes, key=votes.__getitem__, default=default)
    return best if votes[best] > max(votes[default], 1) else default


def follow_majority(merged: Record, voters: list[Record]) -> None:
    for fields, vote in _VOTED.items() if len(voters) > 2 else ():
        votes = list(map(vote, voters))
        if (winner := most_given(votes, vote(merged))) != vote(merged):
            for name in fields:
                setattr(merged, name, getattr(voters[votes.index(winner)], name))


def venue_support(voters: list[Record]) -> Callable[[Record | None], int]:
    """Gives a function that counts the records that name a venue, in any spelling."""
    names = Counter(record.container.title for record in voters if record.container and record.container.title)
    usual = names.most_common(_MAX_NAMES) if len(voters) > 2 else []
    return lambda venue: sum(count for name, count in usual if venue and could_be_one_venue(venue.title, name))
