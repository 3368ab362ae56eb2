"""Why a work or a person is one node: its records, the evidence for each merge, and who won each dispute."""

from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any

from kg.errors import QueryError
from kg.query import lookup
from kg.query.display import printable, shorten
from kg.query.results import Engine
from kg.query.search.entries import IndexFor
from kg.resolve.spill.tables import literal
from kg.review.older_formats.evidence import readable_evidence
from kg.review.stored_evidence import StoredEvidence
from kg.values.text import clean

_PERSON_ROLES = """
    SELECT ?work ?title ?index ?printed {{
        ?role pro:isHeldBy <{}> ; co:index ?index . ?work pro:isDocumentContextFor ?role
        OPTIONAL {{ ?role kg:rawName ?printed }} OPTIONAL {{ ?work dcterms:title ?title }}
    }} ORDER BY ?work ?index
"""


def explain(graph: Path, name: str, run: Engine, index_for: IndexFor) -> str:
    evidence = StoredEvidence(graph)
    # A record's own name, as the candidates file gives it, finds its work.
    named = _rows(evidence, "other", [clean(name)])
    kind, iri = ("work", named[0][0]) if named else _find(name, run, index_for)
    return "\n".join(map(printable, (_work if kind == "work" else _person)(iri, evidence, run)))


def _find(name: str, run: Engine, index_for: IndexFor) -> tuple[str, str]:
    """An identifier of any kind comes before a name, since a citation key may also begin one."""
    kinds = "author", "work", "editor"
    for is_identifier, kind in product((True, False), kinds):
        try:
            if is_identifier:
                iri = lookup.find_identified(kind, clean(name), run)
            else:
                iri, _ = lookup.find(kind, name, run, index_for)
        except QueryError as error:
            raise QueryError(str(error).replace(f"  {kind}=", "  ")) from None
        if iri:
            return kind, iri
    suggestion = index_for(clean(name)).did_you_mean(clean(name), ("person", "work"))
    advice = f" Did you mean '{suggestion}'?" if suggestion else ""
    raise QueryError(printable(f"No work or person in this graph matches '{name}'.{advice}"))


def _work(iri: str, evidence: StoredEvidence, run: Engine) -> Iterator[str]:
    rows = _rows(evidence, "about", [iri])
    records = {one: (name, *facts) for _, sort, one, name, facts in rows if sort == "record"}
    yield f"Work {iri}"
    if not records:
        yield "It is only cited: the input has no record of it."
        return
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


def _person(iri: str, evidence: StoredEvidence, run: Engine) -> Iterator[str]:
    (about,) = run(f"SELECT (MIN(?n) AS ?name) {{ <{iri}> foaf:name|skos:prefLabel ?n }}")
    roles = list(run(_PERSON_ROLES.format(iri)))
    rows = _rows(evidence, "about", [iri, *(str(role["work"]) for role in roles)])
    yield f"Person {iri}  {about['name'] or ''}"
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


def _rows(evidence: StoredEvidence, column: str, values: list[str]) -> list[Any]:
    only = "AND sort = 'record'" if column == "other" else ""
    return evidence.rows(f"FROM evidence WHERE {column} IN ({', '.join(map(literal, values))}) {only} ORDER BY ALL")
