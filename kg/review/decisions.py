"""Finds the records that the user's decisions name, so that linking can apply them."""

from collections import defaultdict
from itertools import product

from kg.match.summary import Summary
from kg.model.corrections import Author, Corrections, PersonCorrection, WorkCorrection
from kg.model.problems import quoted
from kg.resolve.spill.records import decode, load
from kg.resolve.spill.rows import as_line, parse_line
from kg.resolve.spill.tables import Tables, literal
from kg.review.decisions_file import Decision
from kg.values import identifiers
from kg.values.names import name_key

RECORD_NAME = "format || ':' || key || if(format = 'openalex' AND key != '', '', '~' || md5(letters || year)[:6])"


def corrections_for(decisions: list[Decision], tables: Tables) -> Corrections:
    corrections = Corrections()
    if not decisions:
        return corrections
    forms = {
        name: identifiers.doi(name) or name.removeprefix(identifiers.OPENALEX_BASE)
        for each in decisions
        for name in each.records
    }
    named: dict[str, list[Summary]] = defaultdict(list)
    for form, _, line in tables.rows(f"""
        SELECT DISTINCT form, id, {as_line(Summary)} FROM (
            SELECT unnest([{RECORD_NAME}, format || ':' || key, key, doi]) AS form, *
            FROM summaries_with_venue WHERE format != ''
        ) WHERE form IN ({", ".join(map(literal, forms.values()))}) ORDER BY id
    """):
        named[form].append(parse_line(Summary, line))
    for number, decision in enumerate(decisions):
        lefts, rights = sides = [named[forms[name]] for name in decision.records]
        for name, found in zip(decision.records, sides, strict=True):
            if not found or (
                len({each.iri for each in found}) > 1 and "~" not in name and found[0].format != "openalex"
            ):
                corrections.unused[number] = f"{quoted(name)} names {'several records' if found else 'no record'}"
        if number in corrections.unused:
            continue
        if decision.authors:
            one, other = (_author(tables, side[0], at - 1) for side, at in zip(sides, decision.authors, strict=True))
            if one and other:
                corrections.people.append(PersonCorrection(number, decision.is_same, one, other))
            else:
                corrections.unused[number] = "a record has no person at that position"
            continue
        if decision.is_same:
            lefts, rights = lefts[:1], lefts + rights
        elif decision.records[0] == decision.records[1]:
            lefts, rights = lefts[:1], lefts[1:]
        pairs = [(one.id, other.id) for one, other in product(lefts, rights)]
        corrections.works.append(WorkCorrection(number, decision.is_same, pairs))
    return corrections


def _author(tables: Tables, record: Summary, position: int) -> Author | None:
    people = decode(load(tables.folder, [record.record_offset])[record.record_offset]).contributors()
    return Author(record.id, position, name_key(people[position].name)) if position < len(people) else None
