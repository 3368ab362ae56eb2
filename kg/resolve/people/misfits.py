"""Takes an ORCID from the mentions whose name does not fit the others that have it, in any format."""

from itertools import chain

from kg.model.problems import quoted
from kg.resolve.context import Linking, RecordWarning
from kg.resolve.people.schema import MISFITS, Misfit
from kg.values.likeness import Likeness, likeness

_ORCIDS_AT_ONCE = 10_000
_NAMES_COMPARED = 30
_PROFILE_VOTES = 1000  # A name that was found to fit the ORCID's profile outweighs any number of others.


def detach_misfits(linking: Linking) -> None:
    tables = linking.tables
    claims = f"""
        SELECT orcid, list(name_key ORDER BY votes DESC, name_key), list(votes ORDER BY votes DESC, name_key) FROM (
            SELECT orcid, name_key, sum(if(profile_name = '', 1, {_PROFILE_VOTES}))::BIGINT AS votes
            FROM mentions SEMI JOIN works USING (record_offset) WHERE orcid != '' AND name_key != '' GROUP BY ALL
        ) GROUP BY orcid HAVING count(*) > 1 AND min(votes) < {_PROFILE_VOTES}
    """
    misfits = [
        Misfit(orcid=orcid, name_key=name)
        for orcid, names, votes in chain.from_iterable(tables.batches(claims, _ORCIDS_AT_ONCE))
        for name in _misfits(dict(zip(names, votes, strict=True)))
    ]
    if not misfits:
        return
    tables.fill(MISFITS, misfits)
    tables.run(
        "UPDATE mentions SET is_detached = true WHERE (orcid, name_key) IN (SELECT (orcid, name_key) FROM misfits)"
    )
    rows = tables.rows(
        "SELECT record_offset, line, name, orcid FROM mentions JOIN summaries USING (record_offset) WHERE is_detached"
    )
    message = "{} does not fit the other names that have the ORCID iD {}, which was left out"
    linking.warn(
        [
            RecordWarning(offset, line, "author-misfit", message.format(quoted(name), orcid))
            for offset, line, name, orcid in rows
        ]
    )


def _misfits(votes: dict[str, int]) -> list[str]:
    """The name with most support keeps the ORCID, with those that fit it. If unlike names tie, none does."""
    leading = list(votes)[:_NAMES_COMPARED]
    support = {name: sum(count for other, count in votes.items() if _fit(name, other)) for name in leading}
    owners = [name for name in leading if support[name] == max(support.values())]
    return [name for name in votes if votes[name] < _PROFILE_VOTES and not all(_fit(name, owner) for owner in owners)]


def _fit(one: str, other: str) -> bool:
    """People change their family name, and an ORCID is meant to outlast that, so one full given name will do."""
    given = one.partition(" ")[0]
    return likeness(one, other) > Likeness.DIFFERENT or (len(given) > 2 and given == other.partition(" ")[0])
