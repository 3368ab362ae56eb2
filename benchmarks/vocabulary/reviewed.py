"""What the review's verdicts mean for finding a concept in a text, and for keeping OpenAlex's tags."""

from collections.abc import Iterator

from review import Row, Verdict
from unreviewed import with_neighbours

from kg.concepts import labels
from kg.concepts.disciplines import as_main, with_borrowers
from kg.concepts.terms import term_of
from kg.concepts.vocabulary import NO_DISCIPLINE, Keyword, Sense

_LONGEST_AMBIGUOUS_ACRONYM = 4


def own_sense(key: str, row: Row, own: int) -> Iterator[tuple[str, Sense]]:
    """The sense of the concept's own name. `own` is its disciplines."""
    name = labels.split(row.name)[0]
    term = _term(name)
    needs = own or NO_DISCIPLINE
    match row.verdict:
        case Verdict.ANYWHERE:
            yield term, Sense(key, own, with_neighbours(own) if _is_short_acronym(name) else 0, Keyword.ENOUGH)
        case Verdict.FIELDS:
            yield term, Sense(key, own, needs, Keyword.NO_HELP)
        case Verdict.TAGS:
            yield term, Sense(key, own, needs, Keyword.NEEDED)
        case Verdict.GENERIC:
            # It is at home everywhere, so it is no evidence of a record's discipline.
            yield term, Sense(key, 0, 0, Keyword.NO_HELP if " " in term else Keyword.NEEDED)


def other_senses(key: str, row: Row, own: int) -> Iterator[tuple[str, Sense]]:
    """Another name that is one word or a short acronym holds only in the concept's own disciplines."""
    for name in row.other_names if row.verdict.trusts_the_name or not row.verdict else ():
        term = _term(name)
        is_ambiguous = _is_short_acronym(name) or (term.isalpha() and term.islower()) or row.verdict == Verdict.FIELDS
        yield term, Sense(key, own, (own or NO_DISCIPLINE) * is_ambiguous, Keyword.NO_HELP)


def safe_senses(key: str, row: Row, own: int) -> Iterator[tuple[str, Sense]]:
    """These names, such as "GPU", mean the same in every discipline, however short they are."""
    for name in row.safe_names:
        yield _term(name), Sense(key, own, 0, Keyword.ENOUGH)


def tag_needs(row: Row, own: int) -> int:
    """The disciplines in which a tag with the concept's own name has the right sense, or 0 for all."""
    if row.verdict == Verdict.NEVER:
        return NO_DISCIPLINE
    if row.verdict in (Verdict.FIELDS, Verdict.TAGS):
        return with_borrowers(own)
    if row.verdict == Verdict.RARE:
        return as_main(own)
    return 0


def _term(name: str) -> str:
    return name if labels.is_acronym(name) and name.isalnum() else term_of(name)


def _is_short_acronym(name: str) -> bool:
    return name.isupper() and name.isalpha() and len(name) <= _LONGEST_AMBIGUOUS_ACRONYM
