"""Whether a record of this build is one that an earlier build knew, and that has been edited since."""

from enum import IntEnum

from msgspec.structs import astuple

from kg.match.edits import is_mended_title
from kg.match.summary import SEPARATOR
from kg.match.venues.names import could_be_one_venue
from kg.match.works.titles import parse_title
from kg.model.databases import FORMATS_WITH_LASTING_KEYS
from kg.review.older_formats.plain_tables import is_renamed
from kg.review.redirects.same_thing import are_at_odds, registered
from kg.review.schema import Sketch
from kg.values.names import family_of


class Fit(IntEnum):
    NONE = 0
    SUCCESSOR = 1  # It stands for the same paper, but may be another record. That will do for a redirect.
    SAME = 2  # Only this will do for a verdict.


def has_same_key(old: Sketch, new: Sketch) -> bool:
    return old.format == new.format and old.key == new.key != ""


def fit(old: Sketch, new: Sketch, title_recurs: bool = False) -> Fit:
    """An empty field says nothing: it may have been filled in since, or the earlier build did not note it."""
    same_key = has_same_key(old, new)
    if old.fingerprint == new.fingerprint != "" or (same_key and old.format in FORMATS_WITH_LASTING_KEYS):
        return Fit.SAME
    ours, theirs = _identifiers(old), _identifiers(new)
    moves = _moves(old, new)
    if ours & theirs:
        is_found = same_key or not (old.letters and new.letters) or _titles_fit(old, new, is_vouched_for=True)
    elif same_key:
        is_found = _fits_by_key(old, new, moves, title_recurs)
    else:
        is_found = _fits_by_fields(old, new, moves, title_recurs)
    if not is_found:
        return Fit.NONE
    has_other_format = old.format != new.format and not is_renamed(old.format, old.key, new.format)
    if has_other_format or are_at_odds(ours, theirs) or (ours and theirs and not ours & theirs):
        return Fit.SUCCESSOR
    if same_key:
        return Fit.SAME
    if _differ(old.kind, new.kind) and old.id != new.id:
        return Fit.SUCCESSOR
    # Another file's record of the paper may be a new download of this one, or come from another database.
    if old.file not in ("", new.file) and (old.builds_absent or not ours <= theirs):
        return Fit.SUCCESSOR
    if old.key != new.key:
        return Fit.SAME if not moves and old.doi == new.doi and ours <= theirs else Fit.SUCCESSOR
    return Fit.SUCCESSOR if moves and old.builds_absent and not ours & theirs else Fit.SAME


def agreement(old: Sketch, new: Sketch) -> int:
    """How many of the fields that the earlier record had are unchanged. It chooses among records that all fit."""
    return sum(ours == theirs != "" for ours, theirs in zip(description(old), description(new), strict=True))


def description(record: Sketch) -> tuple[object, ...]:
    """The fields that say what the record is, without those that say where and when it was read."""
    return astuple(record)[: Sketch.__struct_fields__.index("id")]


def is_generic(record: Sketch) -> bool:
    return parse_title(record.title).is_generic


def _fits_by_key(old: Sketch, new: Sketch, moves: set[str], title_recurs: bool) -> bool:
    """A key may since have gone to another entry, even to one by the same author in the same year."""
    if not (old.letters or new.letters):
        return len(moves) < 2
    if not _titles_fit(old, new, is_vouched_for=True):
        return old.authors == new.authors != "" and old.first_page == new.first_page != "" and not moves
    return not (title_recurs or is_generic(old)) or (len(moves) < 2 and not _have_other_authors(old, new))


def _fits_by_fields(old: Sketch, new: Sketch, moves: set[str], title_recurs: bool) -> bool:
    """A title alone does not do: a column's title comes back with other authors, and in other volumes."""
    if _have_other_authors(old, new) or not (old.id == new.id or _titles_fit(old, new, is_vouched_for=False)):
        return False
    if title_recurs or is_generic(old):
        has_a_place = bool(old.volume or old.first_page) and not old.builds_absent
        return old.authors == new.authors and (not moves or (moves == {"venue"} and (has_a_place or bool(old.authors))))
    is_another_version = "venue" in moves and _differ(old.kind, new.kind)
    return len(moves) < 2 and "volume" not in moves and not is_another_version


def _moves(old: Sketch, new: Sketch) -> set[str]:
    """The parts of the record's place of publication that have changed."""
    moves = {
        name for name in ("year", "volume", "issue", "first_page") if _differ(getattr(old, name), getattr(new, name))
    }
    return (
        moves | {"venue"} if _differ(old.venue, new.venue) and not could_be_one_venue(old.venue, new.venue) else moves
    )


def _differ(ours: str, theirs: str) -> bool:
    return bool(ours and theirs and ours != theirs)


def _titles_fit(old: Sketch, new: Sketch, is_vouched_for: bool) -> bool:
    return old.letters == new.letters != "" or is_mended_title(old.title, new.title, is_vouched_for)


def _have_other_authors(old: Sketch, new: Sketch) -> bool:
    ours, theirs = ({family_of(name) for name in each.authors.split("|")} for each in (old, new))
    return bool(old.authors and new.authors) and ours.isdisjoint(theirs)


def _identifiers(record: Sketch) -> set[str]:
    return registered(record.identifiers.split(SEPARATOR))
