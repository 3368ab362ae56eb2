"""The lines of a VOSviewer thesaurus as corrections. A line does not say what kind of thing its labels name."""

import re
from collections.abc import Iterator
from contextlib import closing

from kg.model.corrections import (
    Corrections,
    PersonCorrection,
    Setting,
    SpelledKind,
    SpellingCorrection,
    ThingName,
    Verdict,
    WholePerson,
)
from kg.resolve.spill.records import RecordReader, decode
from kg.resolve.spill.tables import Tables
from kg.review.sheets.sheet_rows import SheetRow
from kg.values import identifiers
from kg.values.keyword_groups import keyword_key
from kg.values.names import name_key

# VOSviewer writes "van eck, nees jan", "van eck, nj", "van eck, n.j." or "van eck n.j.", as the database does.
_PERSON = re.compile(r"([^,\d]+), ([^,\d]+)|([^,\d]+?) ((?:\w\.-?)+)")
_MOST_INITIALS = 3


def read_thesaurus(lines: dict[int, SheetRow], corrections: Corrections, tables: Tables) -> None:
    """Takes the lines by their numbers as decisions, and adds all that each may mean.

    A keyword takes the new label. Any other thing joins the one that has it, or that is given it too.
    """
    keywords = _keyword_keys(tables) if lines else set()
    last_line_for: dict[str, int] = {}  # by the new label
    for number, line in lines.items():
        label, new_label = line["left"], line["right"]
        renaming = corrections.implied_number()
        keyword = ThingName(SpelledKind.KEYWORD, label, [], [])
        corrections.thing_settings.append(Setting(renaming, line.place, keyword, "name", new_label))
        readings = corrections.readings[number] = [renaming]
        # Many journals are named after their subjects, and "cancers" and "cancer" are two of them.
        if not new_label or keywords & {keyword_key(label), keyword_key(new_label)}:
            continue
        readings += _join(label, new_label, corrections)
        if (earlier := last_line_for.get(new_label)) is not None:
            shared = list(_join(label, lines[earlier]["left"], corrections))
            readings += shared
            corrections.readings[earlier] += shared
        last_line_for[new_label] = number


def _join(label: str, other: str, corrections: Corrections) -> Iterator[int]:
    """Adds a `same` for each kind of thing that the two labels may name, and yields its number."""
    for kind in SpelledKind.ORGANIZATION, SpelledKind.VENUE, SpelledKind.CITED:
        number = corrections.implied_number()
        corrections.spellings.append(SpellingCorrection(number, Verdict.SAME, _thing(kind, label), _thing(kind, other)))
        yield number
    one, two = _person(label), _person(other)
    if one and two:
        number = corrections.implied_number()
        corrections.people.append(PersonCorrection(number, Verdict.SAME, one, two))
        yield number


def _thing(kind: SpelledKind, label: str) -> ThingName:
    dois = identifiers.dois_in(label)[:1] if kind is SpelledKind.CITED else ()
    return ThingName(kind, label, list(map(identifiers.doi_iri, dois)), [], is_label=True)


def _person(label: str) -> WholePerson | None:
    if not (found := _PERSON.fullmatch(label)):
        return None
    family, given = filter(None, found.groups())
    # In lower case, "li" may be a name or two initials.
    forms = [given, " ".join(given)] if given.isalpha() and len(given) <= _MOST_INITIALS else [given]
    return WholePerson(name_keys=tuple(name_key(f"{family}, {form}", form, family) for form in forms))


def _keyword_keys(tables: Tables) -> set[str]:
    """The mappers count keywords too, but only after everything else is linked."""
    spellings: set[str] = set()
    with closing(RecordReader(tables.folder)) as reader:
        for (offset,) in tables.rows("SELECT record_offset FROM summaries WHERE NOT is_venue(format) ORDER BY ALL"):
            record = decode(reader.get(offset))
            spellings.update(record.keywords, record.index_keywords)
    return set(map(keyword_key, spellings))
