"""What is shown of the two sides of a pair, line by line."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import PureWindowsPath
from typing import NamedTuple

from kg.match.summary import SEPARATOR
from kg.query.display import shorten
from kg.review.name_forms import PERSON, WORK, minted_hash, without_kind
from kg.serve.reviewing.built import Built
from kg.serve.reviewing.pairs.pair import Pair, Side
from kg.serve.reviewing.words import Piece, with_differences

_ITEMS_SHOWN = 5
_ABSTRACT_LETTERS = 400
_ROLES = "SELECT ?role ?work {{ ?role pro:isHeldBy {} . ?work pro:isDocumentContextFor ?role }}"
# Given the person and these steps in one query, sparq reads every name in the graph. So it is given the works or roles.
_AFFILIATIONS = "?start pro:relatesToOrganization ?end . ?end skos:prefLabel ?value"
_OF_WORKS = {
    "Co-authors": "?start dcterms:creator ?end . ?end foaf:name ?value",
    "Venues": "?start dcterms:isPartOf ?end . ?end dcterms:title ?value",
    "Titles": "?start dcterms:title ?value",
    "Years": "?start kg:year ?value",
}


class Remark(str):
    """Text that differs between any two sides, so that marks in it would tell nothing."""


Fact = str | list[str]


class Line(NamedTuple):
    """A text has its differences marked. A list has the items marked that both sides share."""

    heading: str
    sides: tuple[list[Piece], list[Piece]]
    is_list: bool = False
    unshown: tuple[int, int] = (0, 0)  # how many further items each list has


class Facts:
    """It reads the files beside the graph once for all pairs, so that showing one takes only a query or two."""

    def __init__(self, built: Built, pairs: list[Pair]) -> None:
        self._built = built
        self._sketches = built.sketches(side.cell for pair in pairs if pair.kind == WORK for side in pair.sides)
        spelled = (pair for pair in pairs if pair.kind not in (WORK, PERSON))
        self._spellings = built.spellings_of(thing for pair in spelled for thing in pair.things)

    def lines(self, pair: Pair) -> list[Line]:
        of_side = {WORK: self._of_record, PERSON: self._of_person}.get(pair.kind, self._of_spelling)
        left, right = (of_side(side, pair.is_merged) for side in pair.sides)
        return [_line(heading, left[heading], right[heading]) for heading in left if left[heading] or right[heading]]

    def _of_record(self, side: Side, is_merged: bool) -> dict[str, Fact]:
        record = self._sketches[side.cell]
        others = 0 if is_merged else len(self._built.records_of[side.iri]) - 1
        # The graph has one abstract for a merged work, and does not say which record it is from.
        abstract = "" if is_merged else "".join(self._built.values(side.iri)["dcterms:abstract"][:1])
        return {
            "Title": record.title,
            "Authors": side.authors,
            "Year": record.year,
            "Venue": record.venue,
            "Volume": record.volume,
            "Issue": record.issue,
            "First page": record.first_page,
            "DOI": record.doi,
            "Other ids": [
                each for each in record.identifiers.split(SEPARATOR) if each not in ("", f"doi:{record.doi}")
            ],
            "Class": record.kind,
            "Abstract": abstract[:_ABSTRACT_LETTERS] + "…" * (len(abstract) > _ABSTRACT_LETTERS),
            "File": Remark(f"{PureWindowsPath(record.file).name}:{record.line}"),
            "Other records": Remark(f"{others:,} more in this work" if others else ""),
        }

    def _of_person(self, side: Side, is_merged: bool) -> dict[str, Fact]:
        """The sides of a merge are one person, so each shows only its own work."""
        roles = [row for row in self._built.rows_about(_ROLES, [side.iri]) if not is_merged or row[1] == side.work]
        works = {work for _, work in roles}

        def commonest(steps: str, starts: Iterable[str]) -> list[str]:
            rows = self._built.rows_about("SELECT ?end ?value {{ VALUES ?start {{ {} }} " + steps + " }}", starts)
            return [
                value for value, _ in Counter(sorted(value for end, value in rows if end != side.iri)).most_common()
            ]

        of_works = {heading: commonest(steps, works) for heading, steps in _OF_WORKS.items()}
        years = sorted(of_works.pop("Years"))
        return {
            "Name": side.label,
            "Identifier": "" if is_merged else _identifier(side.iri),
            "Works": Remark("" if is_merged else f"{len(works):,}"),
            "Years": Remark("–".join(dict.fromkeys(years[:1] + years[-1:]))),
            "Affiliations": commonest(_AFFILIATIONS, (role for role, _ in roles)),
            **of_works,
        }

    def _of_spelling(self, side: Side, is_merged: bool) -> dict[str, Fact]:
        kind, text = without_kind(side.cell)
        spellings, values = self._spellings[side.iri], self._built.values(side.iri)
        # What the graph says of a merged thing is no evidence for the spelling that was merged into it.
        is_apart = is_merged and bool(kind)
        named = [each for each in spellings if each.text == text or not is_apart]
        own = defaultdict(list) if is_apart else values
        name = "".join((own["skos:prefLabel"] + own["dcterms:title"])[:1])
        return {
            "Name": side.label,
            "Mentions": Remark(f"{sum(each.mentions for each in named):,}"),
            "Counted as": Remark(name if kind and name != side.label else ""),
            "Identifier": Remark("" if is_apart else _identifier(side.iri)),
            "Country": ", ".join(own["frapo:hasCountryCode"]),
            "ISSN": ", ".join(own["prism:issn"]),
            "Year": "".join((own["kg:year"] + own["kg:citedYear"] + own["fabio:hasPublicationYear"])[:1]),
            "Also spelled": [] if is_apart else [each.text for each in spellings if each.text != side.label],
        }


def _identifier(iri: str) -> str:
    return "" if minted_hash(iri) else shorten(iri)


def _line(heading: str, left: Fact, right: Fact) -> Line:
    if isinstance(left, list) or isinstance(right, list):
        in_both = set(left) & set(right)
        shared = [Piece(item, True) for item in left if item in in_both]
        ours, theirs = (
            (shared + [Piece(item, False) for item in items if item not in in_both])[:_ITEMS_SHOWN]
            for items in (left, right)
        )
        return Line(heading, (ours, theirs), True, (len(left) - len(ours), len(right) - len(theirs)))
    # What one side lacks is no difference.
    if isinstance(left, Remark) or not (left and right):
        return Line(heading, ([Piece(left, False)], [Piece(right, False)]))
    return Line(heading, with_differences(left, right))
