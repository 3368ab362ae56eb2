"""Why a thing is one node: its records or spellings, the evidence for each merge, and who won each dispute."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from kg.model.corrections import SpelledKind
from kg.query.display import printable, shorten
from kg.query.results import Engine
from kg.query.search.entries import IndexFor
from kg.resolve.spill.tables import literal
from kg.review.evidence.stored_evidence import StoredEvidence
from kg.review.evidence.typed_names import NamedThing, things_named
from kg.review.name_forms import PERSON, WORK
from kg.review.older_formats.evidence import readable_evidence

_PERSON_ROLES = """
    SELECT ?work ?title ?index ?printed {{
        ?role pro:isHeldBy <{}> ; co:index ?index . ?work pro:isDocumentContextFor ?role
        OPTIONAL {{ ?role kg:rawName ?printed }} OPTIONAL {{ ?work dcterms:title ?title }}
    }} ORDER BY ?work ?index
"""


def explain(graph: Path, name: str, run: Engine, index_for: IndexFor) -> str:
    evidence = StoredEvidence(graph)
    sections = []
    for thing in things_named(name, evidence, run, index_for):
        rows = _rows(evidence, [thing.iri])
        lines = [*_how_it_was_made(thing, rows, evidence, run), *_spellings(rows), *_corrections(rows)]
        sections.append("\n".join(map(printable, lines)))
    return "\n\n".join(sections)


def _how_it_was_made(thing: NamedThing, rows: list[Any], evidence: StoredEvidence, run: Engine) -> Iterable[str]:
    if thing.kind == WORK:
        return _work(thing.iri, rows)
    if thing.kind == PERSON:
        return _person(thing, evidence, run)
    if thing.kind == SpelledKind.CITED:
        return [f"Work {thing.iri}", "It is only cited: the input has no record of it."]
    return [f"{SpelledKind(thing.kind).noun.capitalize()} {thing.iri}  {thing.name}"]


def _spellings(rows: list[Any]) -> list[str]:
    """Each stands as a verdict may name it, after the number of its mentions. The most used come first."""
    mentions: Counter[tuple[str, str]] = Counter()
    for _, sort, kind, text, facts in rows:
        if sort == "spelling":
            mentions[f"{kind}:{text}", facts[1]] += int(facts[0])
    width = len(str(max(mentions.values(), default=0)))
    lines = []
    for (name, reason), count in sorted(mentions.items(), key=lambda each: (-each[1], each[0])):
        lines += [f"{count:{width}}  {name}", *[f"{'':{width}}    {reason}"] * bool(reason)]
    return _section("Spellings", lines)


def _corrections(rows: list[Any]) -> list[str]:
    def change(value: str, replaced: str) -> str:
        if not value:
            return f"{replaced!r} removed"
        return f"{value!r} in place of {replaced!r}" if replaced else repr(value)

    lines = [f"{field}: {change(*facts)}  {place}" for _, sort, field, place, facts in rows if sort == "corrected"]
    return _section("Corrected", lines)


def _work(iri: str, rows: list[Any]) -> Iterator[str]:
    records = {one: (name, *facts) for _, sort, one, name, facts in rows if sort == "record"}
    yield f"Work {iri}"
    numbers = {id_: f"[{number}]" for number, id_ in enumerate(sorted(records, key=records.__getitem__), 1)}
    yield from _section("Records", [f"{numbers[id_]} {'  '.join(records[id_])}" for id_ in numbers])
    joins = [
        f"{' and '.join(sorted((numbers[one], numbers[other])))}: {facts[0]}"
        for _, sort, one, other, facts in rows
        if sort == "join"
    ]
    yield from _section("Joined", sorted(joins))
    disputes = [
        f"{facts[0]}: {facts[1]!r} from {numbers[winner]} won over {facts[2]!r} from {numbers[loser]}"
        for _, sort, winner, loser, facts in rows
        if sort == "dispute"
    ]
    yield from _section("Disputed fields", sorted(disputes))


def _person(person: NamedThing, evidence: StoredEvidence, run: Engine) -> Iterator[str]:
    iri = person.iri
    roles = list(run(_PERSON_ROLES.format(iri)))
    rows = _rows(evidence, [iri, *(str(role["work"]) for role in roles)])
    yield f"Person {iri}  {person.name}"
    lines = []
    for role in roles:
        printed = f", printed as {role['printed']}" if role["printed"] else ""
        lines.append(f"{shorten(str(role['work']))}  position {role['index']}{printed}  {role['title'] or ''}")
        lines += [
            f"    {name}  {facts[0]}" for work, sort, _, name, facts in rows if (work, sort) == (role["work"], "record")
        ]
    yield from _section("Works and their records", lines)
    joins = [
        f"{shorten(one)} and {shorten(other)}: {readable_evidence(facts[0])}"
        for _, sort, one, other, facts in rows
        if sort == "person"
    ]
    if len(roles) - len(joins) > 1:
        # A link to Wikidata is made after the build, and joins nothing.
        own = f"SELECT ?id {{ <{iri}> owl:sameAs ?id FILTER (!STRSTARTS(STR(?id), STR(wd:))) }} ORDER BY ?id"
        aliases = [shorten(str(row["id"])) for row in run(own)]
        joins.append(f"{len(roles) - len(joins)} mentions share an identifier: {', '.join([shorten(iri), *aliases])}")
    yield from _section("Joined", joins)


def _section(heading: str, lines: list[str]) -> list[str]:
    return ["", heading, *(f"  {line}" for line in lines)] if lines else []


def _rows(evidence: StoredEvidence, iris: list[str]) -> list[Any]:
    return evidence.rows(f"FROM evidence WHERE about IN ({', '.join(map(literal, iris))}) ORDER BY ALL")
