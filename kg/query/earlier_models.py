"""What a graph of an earlier model answers wrongly, and only a new build can mend."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from kg.model.namespaces import PREFIXES
from kg.query.results import Engine
from kg.query.saved import Query


class _Fault(NamedTuple):
    term: str  # the queries that use it are affected
    sign: str  # a pattern that matches in the graphs which have the fault
    note: str
    in_saved_queries: bool = True


_BEFORE_MODEL_3 = f"""?dataset dcterms:conformsTo <{PREFIXES["kg"].removesuffix("#")}> ; owl:versionInfo ?version
    FILTER (?version IN ("1", "2"))"""
_FAULTS = (
    _Fault(
        "dcterms:accessRights",
        '?record dc:source ?source FILTER (?source IN ("Scopus", "Web of Science"))',
        "it lacks the closed works of Scopus and Web of Science, so the share of open works is too high",
    ),
    _Fault(
        "kg:citedByCount",
        '?record dc:source "Scopus" MINUS { ?record kg:citationCount ?count }',
        "the uncited works of older Scopus exports have no count",
    ),
    _Fault(
        "kg:year",
        "?work dcterms:isPartOf ?venue . ?venue kg:year ?year MINUS { ?venue a kg:Publication }",
        "its venues have kg:year too",
        in_saved_queries=False,
    ),
    _Fault("kg:citedAuthor", "[] cito:cites/rdfs:label []", "its cited works have no author, source or year"),
    _Fault("kg:date", "", "it has no kg:date"),
    _Fault(
        "kg:isGeneric", "[] dcterms:subject []", "its concepts have no built-in parents, and none is marked as generic"
    ),
)


def notes_on_earlier_model(query: Query, run: Engine) -> Iterator[str]:
    faults = [
        fault
        for fault in _FAULTS
        if re.search(rf"{fault.term}\b", query.text) and (fault.in_saved_queries or not query.name)
    ]
    if faults and run(f"ASK {{ {_BEFORE_MODEL_3} }}"):
        for fault in faults:
            if run(f"ASK {{ {fault.sign} }}"):
                yield f"An earlier version of bibkg made this graph, and {fault.note}. Build it again."
