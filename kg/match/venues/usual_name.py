"""The name under which a venue is shown, from those that its records give and the one in the list of journals."""

from collections import Counter

from kg.match.venues.abbreviations import is_cut_from, is_short_for, name_words
from kg.match.venues.names import are_related
from kg.match.venues.titles import in_title_case, lettered_title, main_title
from kg.values.text import fold, squash

_MAX_NAMES = 20  # Only the commonest names are compared, so that the cost stays linear.
_LONGEST_ACRONYM = 7


def usual_name(names: Counter[str], listed: str = "") -> str:
    """The most frequent of the full and well written names. The list's name stands in if the records have none."""
    usual = dict(sorted(names.items(), key=lambda name: (-name[1], name[0]))[:_MAX_NAMES])
    if not listed:
        return _best_supported(usual)
    full = [name for name in usual if not _is_abbreviated(name, listed)]
    if written := [name for name in full if _is_well_written(name, listed)]:
        # A few records with a subtitle do not outvote many that abbreviate the name without it.
        votes = sum(count for name, count in usual.items() if name_words(name) == name_words(written[0]))
        is_outvoted = _adds_a_subtitle(written[0], listed) and 2 * votes <= names.total()
        return listed if is_outvoted else _without_place(written[0], listed)
    # The list has one of the subtitles that a section has had, which need not be the one that the records mean.
    if full and name_words(full[0]) == name_words(before_colon := listed.partition(": ")[0]):
        return before_colon
    if not full or (_is_extended(full[0], listed) and are_related(full[0], listed)):
        return listed
    # The list may know a journal by its title in another language, or by a bare part of its title.
    if full[0].isupper():
        return listed if squash(full[0]).removeprefix("the") in squash(listed) else full[0]
    return listed if are_related(full[0], listed) else full[0]


def _adds_a_subtitle(name: str, listed: str) -> bool:
    ours, theirs = name_words(name), name_words(listed)
    return len(ours) > len(theirs) and ours[: len(theirs)] == theirs


def _is_extended(name: str, listed: str) -> bool:
    """Web of Science joins a subtitle, a country or a second language to a title with a hyphen."""
    return name_words(name) == name_words(listed) or (name.isupper() and "-" in name)


def _best_supported(names: dict[str, int]) -> str:
    """An abbreviation supports the full name too, and a name in capitals supports the same in small letters."""

    def support(title: str) -> tuple[int, bool]:
        words = name_words(title)
        supporting = (count for name, count in names.items() if name == title or is_short_for(name_words(name), words))
        return sum(supporting), not title.isupper()

    return max(names, key=support, default="")


def _is_abbreviated(name: str, listed: str) -> bool:
    ours, theirs = name_words(main_title(name)), name_words(listed)
    section = lettered_title(name)[-1:].lower()
    strange = [word for word in ours if word not in (*theirs, section)]
    if len(ours) == 1 < len(theirs):
        return bool(strange) and len(name) <= _LONGEST_ACRONYM and _capitals(name) > 1
    # A word that lacks just one letter is another form of it, as "science" is of "sciences".
    return any(is_cut_from(word, full) and len(full) > len(word) + 1 for word in strange for full in theirs)


def _is_well_written(name: str, listed: str) -> bool:
    if fold(name) == fold(listed) and name.isascii() and _capitals(name) < _capitals(listed):
        return False  # "Plos One" and "Physical review letters" have lost capitals.
    # The list has title case for English, and for other languages their own.
    return not name.isupper() and (name == in_title_case(name) or listed != in_title_case(listed) or not name.isascii())


def _without_place(name: str, listed: str) -> str:
    """Databases tell namesakes apart by a place, as in "Sensors (Switzerland)", and catalogues add a subtitle or
    invert the name."""
    is_altered = name.endswith((")", "]")) or " : " in name or name_words(name)[:1] != name_words(listed)[:1]
    return main_title(name) if is_altered and name_words(main_title(name)) == name_words(listed) else name


def _capitals(name: str) -> int:
    return sum(map(str.isupper, name))
