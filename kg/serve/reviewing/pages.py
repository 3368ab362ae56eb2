"""The pages of a review: the next pair, the panel of one thing, and the decisions so far."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

import orjson

from kg.errors import QueryError
from kg.model.corrections import SpelledKind
from kg.query.search.details import describe_briefly
from kg.review.name_forms import KINDS_BY_WORD, PERSON, WORK
from kg.review.sheets.close_calls import MAX_CLOSE_CALLS
from kg.review.sheets.editing import content_of
from kg.serve.rendering import render
from kg.serve.replies import Reply
from kg.serve.reviewing.built import Built
from kg.serve.reviewing.desk import Desk
from kg.serve.reviewing.pairs.pair import Pair
from kg.serve.reviewing.pairs.reasons import reasons_of
from kg.serve.reviewing.things.alike import alike
from kg.serve.reviewing.things.corrections import Correctable
from kg.wording import counted
from kg.write.side_files import REPORT, beside

Fields = Mapping[str, str]
_ALIKE_SHOWN = 10
_DECISIONS_SHOWN = 500


class Wording(NamedTuple):
    one: str
    many: str
    part: str  # what is split off such a thing
    moved: str  # what a verdict on two such things moves


_WORDINGS = {
    WORK: Wording("work", "Works", "record", "record"),
    PERSON: Wording("person", "People", "work", "work"),
    SpelledKind.ORGANIZATION: Wording("organisation", "Organisations and funders", "spelling", "mention"),
    SpelledKind.VENUE: Wording("venue", "Venues", "spelling", "mention"),
    SpelledKind.CITED: Wording("cited work", "Cited works", "spelling", "citation"),
    SpelledKind.KEYWORD: Wording("keyword", "Keywords", "spelling", "mention"),
}


class Other(NamedTuple):
    """A thing that may be the same as that of the page."""

    iri: str
    name: str
    detail: str
    close_call: Pair | None
    verdict: str


@lru_cache(_ALIKE_SHOWN * 10)  # The panel is made again after each step.
def _detail(built: Built, iri: str) -> str:
    works = built.numbers_of_works([iri]).get(iri, 0)
    size = counted(works, "work") if works else ""
    return ", ".join(filter(None, (size, describe_briefly(iri, built.graph.run))))


class Pages:
    def __init__(self, desk: Desk, token: str) -> None:
        self._desk, self._token = desk, token

    def next_pair(self, fields: Fields) -> Reply:
        if (kind := KINDS_BY_WORD.get(fields.get("kind", ""), "")) == "" and fields.get("kind"):
            raise QueryError(f"The kind must be one of {', '.join(_WORDINGS)}.")
        listing, waiting = self._desk.listing(), self._desk.open_pairs()
        chosen = [pair for pair in waiting if kind in ("", pair.kind)]
        pair = chosen[0] if chosen else None
        return self._render(
            "pair",
            kind=kind,
            kinds=[each for each in _WORDINGS if each == kind or each in listing.kinds],
            left=Counter(each.kind for each in waiting),
            skipped=sum(map(self._desk.is_skipped, chosen)),
            most_listed=MAX_CLOSE_CALLS if any(kind in ("", each) for each in listing.cut_kinds) else 0,
            pair=pair,
            was_skipped=pair and self._desk.is_skipped(pair),
            lines=pair and listing.facts.lines(pair),
            reasons=pair and reasons_of(pair.evidence),
        )

    def thing(self, fields: Fields) -> Reply:
        verdicts = self._desk.verdicts()
        if not (found := Correctable.find(verdicts.listing.built, fields.get("id", ""))):
            return self._render("thing", thing=None)
        built, thing = verdicts.listing.built, found.thing
        calls = (pair for pair in verdicts.listing.pairs.values() if thing.iri in pair.things and not pair.is_merged)
        close = {
            side.iri: (side.label, pair) for pair in calls for side in pair.sides if side.iri not in ("", thing.iri)
        }
        iris = list(dict.fromkeys([*close, *alike(built, thing)]))

        def other(iri: str) -> Other:
            label, pair = close.get(iri, (iri, None))
            verdict = verdicts.on_pair(pair) if pair else verdicts.on_things(frozenset((iri, thing.iri)))
            return Other(iri, built.names(thing.kind).get(iri, label), _detail(built, iri), pair, verdict)

        shown = len(iris) if "all" in fields else _ALIKE_SHOWN
        return self._render(
            "thing",
            thing=thing,
            others=list(map(other, iris[:shown])),
            total=len(iris),
            parts=found.parts(),
            fields=found.fields(),
            decisions=[each for each in verdicts.decisions if thing.iri in each.things],
        )

    def decisions(self, fields: Fields) -> Reply:
        decisions = self._desk.verdicts().decisions
        return self._render("decisions", decisions=decisions[::-1][:_DECISIONS_SHOWN], total=len(decisions))

    def _render(self, template: str, /, **values: object) -> Reply:
        desk = self._desk
        problems = orjson.loads(content_of(beside(desk.graph.path, REPORT)) or b"{}").get("problems", [])
        return render(
            f"review/{template}",
            token=self._token,
            wordings=_WORDINGS,
            file_name=desk.corrections.name,
            last_step=desk.steps[-1] if desk.steps else None,
            unbuilt=desk.verdicts().unbuilt,
            unused=[each for each in problems if each["code"] == "unused-decision"],
            **values,
        )
