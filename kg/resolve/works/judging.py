"""Workers put each candidate pair to the rules, and DuckDB weighs the names of their venues over the whole input."""

from functools import partial

from kg.match.summary import Summary
from kg.match.works.comparison import Comparison
from kg.match.works.rule import Occasion, Outcome
from kg.match.works.rules import deciding_rule
from kg.resolve.context import Linking
from kg.resolve.spill.rows import as_line, parse_line
from kg.resolve.works.blocking import find_candidate_pairs
from kg.resolve.works.likeness import LEFT_OVER, VenueSynonyms
from kg.resolve.works.schema import JUDGEMENTS, Judgement, LinkKind

_PAIRS_PER_TASK = 1000
_WORKS_FOR_SYNONYMS = 3  # Two unlike names are one venue's if this many works have both.
_WORKS_FOR_CATALOGUES = 20  # With this many, they come from two catalogues that each list most of the venue.
_LINK_KINDS = {
    Outcome.JOIN: LinkKind.ALIKE,
    Outcome.JOIN_IF_ONE_VENUE: LinkKind.ALIKE,
    Outcome.JOIN_IF_LEFT_OVER: LinkKind.ALIKE,
    Outcome.VERSIONS: LinkKind.VERSIONS,
    Outcome.CLOSE_CALL: LinkKind.CLOSE_CALL,
    Outcome.APART_OR_CLOSE: LinkKind.CLOSE_CALL,
}


def judge_candidate_pairs(linking: Linking) -> VenueSynonyms:
    """Makes `judged_links`."""
    tables = linking.tables
    if linking.by_likeness:
        _judge_all(linking)
    tables.attach(JUDGEMENTS)
    # Two names that account for under a twentieth of each one's matches have met by chance.
    synonyms = tables.rows(f"""
        CREATE TABLE judged_links AS
        WITH found AS MATERIALIZED (FROM judgements), together AS (
            SELECT venue, other_venue, count(*) AS works FROM found WHERE is_certain GROUP BY ALL
        ), in_all AS (
            SELECT name, sum(works) AS total
            FROM (SELECT unnest(list_distinct([venue, other_venue])) AS name, works FROM together) GROUP BY ALL
        ), usual AS (
            SELECT together.* FROM together JOIN in_all a ON a.name = venue JOIN in_all b ON b.name = other_venue
            WHERE venue != '' AND works * 20 >= least(a.total, b.total)
        )
        SELECT found.* REPLACE (
            if(coalesce(works, 0) < works_needed, '{LinkKind.CLOSE_CALL}', link_kind) AS link_kind,
            evidence || CASE WHEN coalesce(works, 0) >= works_needed THEN ''
                WHEN score = {LEFT_OVER} THEN '; but too little else agrees'
                ELSE '; but the venues differ' END AS evidence)
        FROM found LEFT JOIN usual USING (venue, other_venue);

        SELECT DISTINCT venue, other_venue FROM judged_links
        WHERE link_kind = '{LinkKind.ALIKE}' AND works_needed = {_WORKS_FOR_SYNONYMS}
    """)
    return set(synonyms)


def _judge_all(linking: Linking) -> None:
    tables = linking.tables
    find_candidate_pairs(tables)
    select = f"""
        WITH pairs AS (FROM candidate_pairs WHERE {{}}), lines AS (
            SELECT id, {as_line(Summary)} AS line
            FROM summaries_with_venue SEMI JOIN (SELECT unnest([one, other]) AS id FROM pairs) USING (id)
        )
        SELECT a.line, b.line, title_recurs FROM pairs JOIN lines a ON a.id = one JOIN lines b ON b.id = other
    """
    tasks = (task for each in tables.slices("one") for task in tables.batches(select.format(each), _PAIRS_PER_TASK))
    list(linking.run(partial(_judge_batch, tables.folder), enumerate(tasks)))


def _judge_batch(folder: str, task: tuple[int, list[tuple[str, str, bool]]]) -> None:
    number, lines = task
    pairs = (Comparison(parse_line(Summary, one), parse_line(Summary, other), recurs) for one, other, recurs in lines)
    JUDGEMENTS.save(folder, number, filter(None, map(_judge, pairs)))


def _judge(pair: Comparison) -> Judgement | None:
    rule = deciding_rule(pair, Occasion.CANDIDATES)
    if not rule or rule.outcome is Outcome.APART:
        return None
    if rule.outcome is Outcome.APART_OR_CLOSE and not (
        pair.same_title and pair.distinctive_title and pair.same_authors
    ):
        return None
    link_kind = _LINK_KINDS[rule.outcome]
    is_certain = rule.outcome is Outcome.JOIN or (rule.outcome is Outcome.JOIN_IF_ONE_VENUE and pair.same_venue)
    return Judgement(
        link_kind=link_kind,
        one=pair.one.id,
        other=pair.other.id,
        score=LEFT_OVER if rule.outcome is Outcome.JOIN_IF_LEFT_OVER else pair.score,
        evidence=f"{pair.evidence}{'; but' if link_kind is LinkKind.CLOSE_CALL else ''} [{rule.name}]",
        venue=min(pair.one.venue, pair.other.venue),
        other_venue=max(pair.one.venue, pair.other.venue),
        works_needed=_works_needed(pair, rule.outcome, is_certain) if link_kind is LinkKind.ALIKE else 0,
        is_certain=is_certain,
    )


def _works_needed(pair: Comparison, outcome: Outcome, is_certain: bool) -> int:
    if outcome is Outcome.JOIN_IF_LEFT_OVER:
        return _WORKS_FOR_CATALOGUES
    if not is_certain or pair.two_meetings:
        return _WORKS_FOR_SYNONYMS
    # The pair itself is one work, so a need of 1 only asks that the two names did not meet by chance.
    return 0 if pair.one.venue == pair.other.venue or pair.same_page or pair.venues_fit else 1
