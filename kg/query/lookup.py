"""Finds the one node that a person means by an identifier or a name."""

from collections.abc import Iterable
from dataclasses import dataclass

from kg.model.namespaces import AUTHORS_ORGANIZATION
from kg.query.messages import AmbiguousNameError, Choice, LabelledThing, Message, Part, joined, suggesting
from kg.query.results import Engine
from kg.query.search.details import describe_briefly
from kg.query.search.entries import IndexFor
from kg.query.search.fitting import Fit, Hit
from kg.query.search.identified import identified
from kg.query.search.kinds import WORKS_OF_VENUE
from kg.query.search.naming import is_named_by
from kg.values.text import clean
from kg.wording import counted

NO_NODE = "urn:bibkg:no-such-node"  # stands in for what was not found, and matches nothing
_CHOICES_SHOWN = 10
_SAME_NAME = Fit.INITIAL, Fit.OTHER_FORM


@dataclass(frozen=True)
class ParameterKind:
    """How to recognise a `?node` of one kind."""

    indexed_as: tuple[str, ...]
    pattern: str
    """What holds for it alone. A `?work` in here is counted, to tell namesakes apart."""
    or_else: tuple[str, ...] = ()
    """What the index is asked for if none of `indexed_as` fits."""
    needs_name: bool = True
    """Whether it is taken only by its name. Nobody types a whole title, so any of a work's words will do."""


KINDS = {
    "work": ParameterKind(
        ("work",), "{ ?node a kg:Publication } UNION { [] cito:cites ?node }", ("cited",), needs_name=False
    ),
    "author": ParameterKind(("person", "organisation"), "?work dcterms:creator ?node"),
    "editor": ParameterKind(("person",), "?work dcterms:contributor ?node"),
    "venue": ParameterKind(("venue", "work"), f"{{ [] dcterms:isPartOf ?node }} UNION {{ {WORKS_OF_VENUE} }}"),
    "concept": ParameterKind(("concept",), "?work dcterms:subject|kg:mentions ?node"),
    "topic": ParameterKind(("topic",), "?node a fabio:SubjectTerm"),
    "institution": ParameterKind(("organisation",), f"?work {AUTHORS_ORGANIZATION} ?node"),
}
# A query that climbs the hierarchy may start from one that no work has.
KINDS_WITH_CLASSES = KINDS | {
    "concept": ParameterKind(
        ("concept",),
        """{ ?work dcterms:subject|kg:mentions ?node } UNION { ?node schema:name [] } UNION { [] wdt:P279 ?node }
        UNION { ?node a skos:Concept . [] skos:broader ?node }""",
    )
}


def redirected(iri: str, run: Engine) -> str:
    """The IRI that an earlier build's thing has now, or else this IRI itself."""
    if run(f"ASK {{ <{iri}> a [] }}"):
        return iri
    rows = run(f"SELECT ?new {{ <{iri}> owl:sameAs ?new . ?new a [] }} LIMIT 1")
    return next((str(row["new"]) for row in rows), iri)


def find(
    kind_name: str,
    text: str,
    run: Engine,
    index_for: IndexFor,
    kinds: dict[str, ParameterKind] = KINDS,
    *,
    as_spelt: bool = False,
) -> tuple[str | None, str]:
    """The node's IRI, if there is one, and a note unless the match is plain. Several matches are refused.

    With `as_spelt`, only the typed words count, so that a correction can name a stray beside the thing that it is.
    """
    kind, text = kinds[kind_name], clean(text)
    if iri := find_identified(kind_name, text, run, kinds):
        return iri, ""
    index = index_for(text)
    hits = index.find(text, kind.indexed_as, as_spelt=as_spelt)
    if as_spelt and kind.needs_name:
        # Such a caller tries several kinds in turn, so what only comes near must not end its search.
        named = {hit.iri for hit in index.find(text, kind.indexed_as) if is_named_by(text, hit)}
        hits = [hit for hit in hits if hit.iri in named]
    if not hits and kind.or_else and not as_spelt:
        hits = index.find(text, kind.or_else)
    if fitting := _best_fitting(kind, hits, run):
        if as_spelt:
            return _choose(kind_name, kind, text, fitting, [], run)
        others = _hits_of_kind(kind, _worth_mentioning(hits, fitting), run)
        if kind.needs_name and not any(is_named_by(text, hit) for hit in fitting):
            heading = f"No {kind_name} in this graph has the name '{text}'. If you mean one of these, choose it:"
            raise _refusal(heading, kind_name, kind, {hit.iri: hit.label for hit in fitting + others}, run)
        return _choose(kind_name, kind, text, fitting, others, run)
    suggestion = index.did_you_mean(text, kind.indexed_as)
    advice = suggesting(kind_name, "" if suggestion in (hit.label for hit in hits) else suggestion)
    return None, Message(f"No {kind_name} in this graph matches '{text}'.", *advice)


def find_identified(kind_name: str, text: str, run: Engine, kinds: dict[str, ParameterKind] = KINDS) -> str | None:
    """By an identifier alone."""
    for named in identified(text, run):
        if len(iris := _of_kind(kinds[kind_name], named, run)) > 1:
            raise _ambiguity(kind_name, kinds[kind_name], text, dict.fromkeys(iris, ""), run)
        if iris:
            return iris.pop()
    return None


def _best_fitting(kind: ParameterKind, hits: list[Hit], run: Engine) -> list[Hit]:
    """The hits of this kind that fit the text best, and equally well."""
    for fit in reversed(Fit):
        if fitting := _hits_of_kind(kind, [hit for hit in hits if hit.fit is fit], run):
            if fit is Fit.ALL_WORDS:
                best = min(hit.standing for hit in fitting)
                return [hit for hit in fitting if hit.standing == best]
            if fit is Fit.OTHER_FORM and fitting[0].closeness < 1:
                # "Ana M. García" is no more surely Ana García than Ana M. García López.
                return fitting + _hits_of_kind(kind, [hit for hit in hits if hit.fit is Fit.WHOLE_WORDS], run)
            return fitting
    return []


def _worth_mentioning(hits: list[Hit], best: list[Hit]) -> list[Hit]:
    """Of the hits that fit less well than the best, those that a search lists first or that may have the same name."""
    first = hits.index(best[0])
    return [
        hit
        for place, hit in enumerate(hits)
        if hit.fit < best[0].fit and (place < first or hit.fit in _SAME_NAME) and hit not in best
    ]


def _choose(
    kind_name: str, kind: ParameterKind, text: str, hits: list[Hit], others: list[Hit], run: Engine
) -> tuple[str, str]:
    """One of the `hits`, which fit equally well. An exact spelling wins among them only if none has more works.

    One of the `others` that outweighs the winner leaves the choice to the user, unless the winner has the very words
    that were typed and the other has another name: "York University" is never New York University.
    """
    exact = [hit for hit in hits if hit.spelling == text] or [
        hit for hit in hits if hit.spelling.casefold() == text.casefold()
    ]
    chosen = (exact or hits)[0]
    is_clear = len(hits) == 1 or (len(exact) == 1 and chosen.works >= max(hit.works for hit in hits))
    rivals = [
        hit for hit in others if chosen.fit is not Fit.ALL_WORDS or hit.fit in _SAME_NAME or is_named_by(text, hit)
    ]
    if not is_clear or any(hit.weight > chosen.weight for hit in rivals):
        raise _ambiguity(kind_name, kind, text, {hit.iri: hit.label for hit in hits + rivals}, run)
    passed_over = [LabelledThing(hit.iri, hit.label) for hit in hits + others if hit != chosen]
    # An acronym or a short title can be spelt exactly, and still be meant for something that the graph lacks.
    if chosen.label.casefold() == text.casefold() and not passed_over:
        return chosen.iri, ""
    note: list[Part] = [f"Taking '{text}' as ", LabelledThing(chosen.iri, chosen.label), "."]
    if passed_over:
        more = f", and {len(passed_over) - _CHOICES_SHOWN} more" * (len(passed_over) > _CHOICES_SHOWN)
        note += [" There is also ", *joined(passed_over[:_CHOICES_SHOWN], ", "), f"{more}."]
    return chosen.iri, Message(*note)


def _hits_of_kind(kind: ParameterKind, hits: list[Hit], run: Engine) -> list[Hit]:
    iris = _of_kind(kind, [hit.iri for hit in hits], run)
    return [hit for hit in hits if hit.iri in iris]


def _of_kind(kind: ParameterKind, iris: Iterable[str], run: Engine) -> set[str]:
    values = " ".join(f"<{iri}>" for iri in iris)
    rows = run(f"SELECT DISTINCT ?node {{ VALUES ?node {{ {values} }} {kind.pattern} }}") if values else ()
    return {str(row["node"]) for row in rows}


def _ambiguity(
    kind_name: str, kind: ParameterKind, text: str, matches: dict[str, str], run: Engine
) -> AmbiguousNameError:
    return _refusal(f"'{text}' matches {len(matches)} {kind_name}s. Choose one:", kind_name, kind, matches, run)


def _refusal(
    heading: str, kind_name: str, kind: ParameterKind, matches: dict[str, str], run: Engine
) -> AmbiguousNameError:
    """The error that offers these things, given as each one's label by its IRI. Those with most works come first."""
    values = " ".join(f"<{iri}>" for iri in matches)
    rows = run(f"""
        SELECT ?node (COUNT(DISTINCT ?work) AS ?works)
        {{ VALUES ?node {{ {values} }} {kind.pattern} }} GROUP BY ?node""")
    works = {str(row["node"]): int(str(row["works"])) for row in rows}
    choices = []
    for iri in sorted(works, key=lambda iri: (-works[iri], iri))[:_CHOICES_SHOWN]:
        count = counted(works[iri], "work") if works[iri] else ""
        detail = "; ".join(filter(None, [count, describe_briefly(iri, run)]))
        choices.append(Choice(iri, f"{matches[iri]} ({detail})" if detail else matches[iri]))
    return AmbiguousNameError(heading, choices, len(matches), kind_name)
