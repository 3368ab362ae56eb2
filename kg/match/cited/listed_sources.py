"""What the list of journals says about a reference's source, where the name is cut or has a word added."""

from kg.match.cited.titles import CUT_AFTER, is_one_word
from kg.match.venues.abbreviations import is_short_for, name_words
from kg.match.venues.listed import find_journal, journals_named
from kg.match.venues.titles import initials
from kg.registries import journals
from kg.values.citations.citation import Citation
from kg.values.words import venue_words

_MOST_WORDS_BEFORE_A_COMMA = 7


def mend_source_cut_at_a_comma(cited: Citation) -> None:
    """Where commas part a reference, the start of "Agriculture, Ecosystems and Environment" is taken for the title."""
    if not (cited.title and cited.source):
        return
    parts = cited.title.split(", ")
    for start in reversed(range(len(parts))):
        head = ", ".join(parts[start:])
        if head.count(" ") >= _MOST_WORDS_BEFORE_A_COMMA:
            return
        if head[:1].isupper() and _is_one_journal(head, cited.source):
            cited.title, cited.source = ", ".join(parts[:start]), f"{head}, {cited.source}"
            return


def _is_one_journal(head: str, rest: str) -> bool:
    journal = find_journal(whole := f"{head}, {rest}")
    if not journal or not is_short_for(name_words(whole), name_words(journal.name)):
        return False
    # A paper called "Cancer" in the journal "Cell" is not in "Cancer Cell".
    return "," in journal.name or not any(journals_named(rest))


def journals_meant(name: str) -> set[str]:
    """The listed journals that a name may mean, which includes those that only Web of Science abbreviates so.

    It cuts "Lasers" to "LASER", ends a name after 20 letters, and may add a place: "SCI REP-UK".
    """
    fit = journals_named(name)
    numbers = fit.exactly or fit.loosely
    if not numbers and name.isupper():
        journal, _, place = name.rpartition("-")
        numbers = _abbreviated(name, may_go_on=len(name) >= CUT_AFTER)
        # What follows the hyphen is a place only if it names no section, as in "AM J PHYSIOL-RENAL".
        if not numbers and journal and place.isalpha() and len(place) > 1:
            numbers = journals_named(journal).exactly or _abbreviated(journal, may_go_on=False)
    return {journals.journal(number).name for number in numbers}


def _abbreviated(name: str, may_go_on: bool) -> tuple[int, ...]:
    if len(words := name_words(name)) < 2:
        return ()
    # The cut may leave what looks like a small word: the end of "EXPERT OPIN DRUG DEL" is no Spanish "del".
    if may_go_on and (last := venue_words(name)[-1]) != words[-1]:
        words = (*words, last)
    listed = journals.names_from_initials if may_go_on else journals.names_with_initials
    return tuple(
        number
        for full, numbers in listed(initials(words))
        if all(map(is_one_word, words, full.split()))
        for number in journals.named(numbers).exactly
    )
