"""Finds the one node that a person means by an identifier or a name."""

from collections.abc import Iterable
from dataclasses import dataclass

from kg.errors import QueryError
from kg.model.namespaces import AUTHORS_ORGANIZATION
from kg.query.display import printable, shorten
from kg.query.results import Engine
from kg.query.search.details import describe_briefly
from kg.query.search.entries import IndexFor
from kg.query.search.identified import identified
from kg.query.search.index import Fit, Hit
from kg.values.text import clean

NO_NODE = "urn:bibkg:no-such-node"  # stands in for what was not found, and matches nothing
_CHOICES_SHOWN = 10


@dataclass(frozen=True)
class Kind:
    """How to recognise a `?node` of one kind."""

    indexed_as: tuple[str, ...]
    pattern: str
    """What holds for it alone. A `?work` in here is counted, to tell namesakes apart."""


KINDS = {
    "work": Kind(("work",), "{ ?node a kg:Publication } UNION { [] cito:cites ?node }"),
    "author": Kind(("person", "organisation"), "?work dcterms:creator ?node"),
    "editor": Kind(("person",), "?work dcterms:contributor ?node"),
    "venue": Kind(("venue", "work"), "?work dcterms:isPartOf ?node"),
    "concept": Kind(("subject",), "?work dcterms:subject|kg:mentions ?node"),
    "topic": Kind(("subject",), "?node a fabio:SubjectTerm"),
    "institution": Kind(("organisation",), f"?work {AUTHORS_ORGANIZATION} ?node"),
}
# A query that climbs the hierarchy may start from one that no work has.
KINDS_WITH_CLASSES = KINDS | {
    "concept": Kind(
        ("subject",),
        """{ ?work dcterms:subject|kg:mentions ?node } UNION { ?node schema:name [] } UNION { [] wdt:P279 ?node }
        UNION { ?node a skos:Concept . [] skos:broader ?node }""",
    )
}
# Among equal labels, a Wikidata concept's wins over a MeSH heading's, and a title over a short title.
_SECOND_BEST = "skos:prefLabel", "schema:name", "fabio:hasShortTitle"


def redirected(iri: str, run: Engine) -> str:
    """The IRI that an earlier build's thing has now, or else this IRI itself."""
    if run(f"ASK {{ <{iri}> a [] }}"):
        return iri
    rows = run(f"SELECT ?new {{ <{iri}> owl:sameAs ?new . ?new a [] }} LIMIT 1")
    return next((str(row["new"]) for row in rows), iri)


def find(
    kind_name: str, text: str, run: Engine, index_for: IndexFor, kinds: dict[str, Kind] = KINDS
) -> tuple[str | None, str]:
    """The node's IRI, if there is one, and a note unless the match is plain. Several matches are refused."""
    kind, text = kinds[kind_name], clean(text)
    if iri := find_identified(kind_name, text, run, kinds):
        return iri, ""
    index = index_for(text)
    hits, _ = index.find(text, kind.indexed_as)
    for fit in reversed(Fit):
        iris = _of_kind(kind, [hit.iri for hit in hits if hit.fit == fit], run)
        if fitting := [hit for hit in hits if hit.iri in iris]:
            if fit == Fit.ALL_WORDS and "person" not in kind.indexed_as:
                fitting = [hit for hit in fitting if hit.property not in _SECOND_BEST] or fitting
            return _choose(kind_name, kind, text, fitting, run)
    suggestion = index.did_you_mean(text, kind.indexed_as)
    is_new = suggestion and suggestion not in (hit.label for hit in hits)
    advice = f" Did you mean '{suggestion}'?" if is_new else ""
    return None, printable(f"No {kind_name} in this graph matches '{text}'.{advice}")


def find_identified(kind_name: str, text: str, run: Engine, kinds: dict[str, Kind] = KINDS) -> str | None:
    """By an identifier alone."""
    for named in identified(text, run):
        if len(iris := _of_kind(kinds[kind_name], named, run)) > 1:
            raise QueryError(_choices(kind_name, kinds[kind_name], text, dict.fromkeys(iris, ""), run))
        if iris:
            return iris.pop()
    return None


def _choose(kind_name: str, kind: Kind, text: str, hits: list[Hit], run: Engine) -> tuple[str, str]:
    """An exact spelling wins over its namesakes only if none of them has more works, and then they are named."""
    exact = [hit for hit in hits if hit.label == text] or [
        hit for hit in hits if hit.label.casefold() == text.casefold()
    ]
    if len(hits) > 1 and not (len(exact) == 1 and exact[0].works >= max(hit.works for hit in hits)):
        raise QueryError(_choices(kind_name, kind, text, {hit.iri: hit.label for hit in hits}, run))
    chosen = (exact or hits)[0]
    note = "" if exact and len(hits) == 1 else f"Taking '{text}' as {chosen.label} ({shorten(chosen.iri)})."
    others = [f"{hit.label} ({shorten(hit.iri)})" for hit in hits if hit != chosen]
    more = f", and {len(others) - _CHOICES_SHOWN} more" * (len(others) > _CHOICES_SHOWN)
    return chosen.iri, printable(note + f" There is also {', '.join(others[:_CHOICES_SHOWN])}{more}." * bool(others))


def _of_kind(kind: Kind, iris: Iterable[str], run: Engine) -> set[str]:
    values = " ".join(f"<{iri}>" for iri in iris)
    rows = run(f"SELECT DISTINCT ?node {{ VALUES ?node {{ {values} }} {kind.pattern} }}") if values else ()
    return {str(row["node"]) for row in rows}


def _choices(kind_name: str, kind: Kind, text: str, matches: dict[str, str], run: Engine) -> str:
    values = " ".join(f"<{iri}>" for iri in matches)
    rows = run(f"""
        SELECT ?node (COUNT(DISTINCT ?work) AS ?works)
        {{ VALUES ?node {{ {values} }} {kind.pattern} }} GROUP BY ?node""")
    counted = sorted((-int(str(row["works"])), str(row["node"])) for row in rows)[:_CHOICES_SHOWN]
    lines = []
    for fewer, iri in counted:
        detail = "; ".join(
            filter(None, [f"{-fewer} work{'s' * (fewer < -1)}" * bool(fewer), describe_briefly(iri, run)])
        )
        lines.append(printable(f"  {kind_name}={shorten(iri)}  {matches[iri]}{f' ({detail})' if detail else ''}"))
    more = [f"  and {len(matches) - len(lines)} more"] if len(matches) > len(lines) else []
    return "\n".join([f"'{printable(text)}' matches {len(matches)} {kind_name}s. Choose one:", *lines, *more])
