"""Finds a journal in the list by its name or by any abbreviation of it."""

from functools import lru_cache
from itertools import chain

from kg.match.venues.abbreviations import is_short_for, name_words
from kg.match.venues.titles import initials, lettered_title, main_title
from kg.registries import journals
from kg.registries.journals import Journal, Named
from kg.values.text import fold

_MAX_LETTERS = 300
_SHORTEST_ACRONYM = 3


def find_journal(name: str, issn: str = "") -> Journal | None:
    """The one journal with this ISSN or else this name, or none if several fit.

    Two different answers do not prove two journals, since the list has a row for each title that a journal has had.
    """
    numbers = [each.number for each in journals.with_issn(issn)] if issn else []
    if len(numbers) != 1:
        fit = journals_named(name)
        numbers = [each for each in fit.exactly or fit.loosely if not numbers or each in numbers]
    return journals.journal(numbers[0]) if len(numbers) == 1 else None


@lru_cache(1 << 15)
def journals_named(name: str) -> Named:
    """The whole name is tried first, and then its main title. An abbreviation that the list lacks fits loosely."""
    if len(name) > _MAX_LETTERS:
        return Named((), ())
    for title in dict.fromkeys((name, main_title(name))):
        if (words := name_words(title)) and any(found := _with_words(words)):
            return _renamed_to_acronym(name, words) or _as_written(title, found)
    # A section keeps its letter when its subtitle changes, and the list does not know every subtitle.
    if (lettered := lettered_title(main_title(name))) and name_words(lettered) != name_words(name):
        return Named((), tuple(sorted(chain(*journals_named(lettered)))))
    return Named((), ())


def is_written_as(title: str, journal: Journal) -> bool:
    """Whether a title is the journal's name in full, with the same small words."""
    return _all_words(title) == _all_words(journal.name)


def _renamed_to_acronym(name: str, words: tuple[str, ...]) -> Named | None:
    """The list has both halves of "JAMA - Journal of the American Medical Association", and the acronym is meant."""
    acronym = initials(words).upper()
    if len(acronym) < _SHORTEST_ACRONYM or not name.startswith(acronym):
        return None
    numbers = tuple(each for each in _with_words((acronym.lower(),)).exactly if journals.journal(each).name == acronym)
    return Named(numbers, ()) if numbers else None


def _with_words(words: tuple[str, ...]) -> Named:
    names = _names(initials(words))
    if listed := names.get(" ".join(words)):
        return journals.named(listed)
    # A title of one word is not abbreviated, so a word that starts one is more likely another title.
    fitting = [
        journals.named(numbers)
        for name, numbers in (names.items() if len(words) > 1 else ())
        if is_short_for(words, name.split())
    ]
    exactly = {number for each in fitting for number in each.exactly}
    return Named((), tuple(sorted(exactly or {number for each in fitting for number in each.loosely})))


@lru_cache(1 << 12)
def _names(initials: str) -> dict[str, str]:
    return dict(journals.names_with_initials(initials))


def _as_written(title: str, found: Named) -> Named:
    """Only the small words tell "Science Education" from "Science & Education"."""
    numbers = (*found.exactly, *found.loosely)
    if len(numbers) == 1 or any(name_words(journals.journal(each).name) != name_words(title) for each in found.exactly):
        return found
    same = [each for each in numbers if is_written_as(title, journals.journal(each))]
    exactly = tuple(each for each in same if each in found.exactly) or tuple(same)
    return Named(exactly, tuple(each for each in numbers if each not in exactly)) if same else found


def _all_words(title: str) -> str:
    return fold(title.replace("&", " and ")).removeprefix("the ")
