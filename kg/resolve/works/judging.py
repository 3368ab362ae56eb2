"""Workers weigh each candidate pair, and DuckDB adds what the whole input says about the names of their venues."""

from functools import partial

from kg.match.summary import Summary
from kg.match.works.comparison import Comparison
from kg.match.works.evidence import WHOLE_TEAM, Evidence, evidence_of
from kg.match.works.title_likeness import TitleMatch
from kg.match.works.two_works import why_two_works
from kg.match.works.weights import CLOSE_CALL, LEFT_OVER, gain_in_one_venue, in_tenths, in_words, weigh
from kg.resolve.context import Linking
from kg.resolve.spill.rows import as_line, parse_line
from kg.resolve.works.blocking import find_candidate_pairs
from kg.resolve.works.likeness import VenueSynonyms
from kg.resolve.works.schema import JUDGEMENTS, Judgement, LinkKind

_PAIRS_PER_TASK = 1000
_WORKS_FOR_SYNONYMS = 3  # Two unlike names are one venue's if this many works have both.
_WORKS_FOR_CATALOGUES = 20  # With this many, they come from two catalogues that each list most of the venue.
_SHARE_BY_CHANCE = 0.05  # Two names that account for less of each one's matches have met by chance.


def judge_candidate_pairs(linking: Linking) -> VenueSynonyms:
    """Makes `judged_links`."""
    tables = linking.tables
    if linking.by_likeness:
        _judge_all(linking)
    tables.attach(JUDGEMENTS)
    synonyms = tables.rows(f"""
        CREATE TABLE venue_synonyms AS
        WITH together AS (
            SELECT venue, other_venue, count(DISTINCT shown_by) AS works FROM judgements
            WHERE shown_by != '' GROUP BY ALL
        ), in_all AS (
            SELECT name, sum(works) AS total
            FROM (SELECT unnest(list_distinct([venue, other_venue])) AS name, works FROM together) GROUP BY ALL
        )
        SELECT together.* FROM together JOIN in_all a ON a.name = venue JOIN in_all b ON b.name = other_venue
        WHERE venue NOT IN ('', other_venue) AND works >= {_WORKS_FOR_SYNONYMS}
            AND works >= {_SHARE_BY_CHANCE} * least(a.total, b.total);

        CREATE TABLE judged_links AS
        WITH weighed AS (
            SELECT *, if(works IS NULL, 0, gain) AS gained, score + gained AS total,
                may_be_left_over AND coalesce(works, 0) >= {_WORKS_FOR_CATALOGUES}
                    AND total BETWEEN {in_tenths(LEFT_OVER)} AND -1 AS is_left_over
            FROM judgements LEFT JOIN venue_synonyms USING (venue, other_venue)
        )
        SELECT one, other, total AS score, decision, withheld,
            if(link_kind = '{LinkKind.ALIKE}' AND (obstacle != '' OR (total < 0 AND NOT is_left_over)),
                '{LinkKind.CLOSE_CALL}', link_kind) AS link_kind,
            concat(printf('weight %+.1f: ', total / 10), evidence,
                if(gained > 0, printf(', venue names that other works share %+.1f', gained / 10), ''),
                if(is_left_over, '; two catalogues list most of the venue', ''),
                if(obstacle != '', '; but ' || obstacle, '')) AS evidence
        FROM weighed WHERE total >= {in_tenths(CLOSE_CALL)} OR is_twin OR is_left_over;

        SELECT venue, other_venue FROM venue_synonyms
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
    one, other = pair.one, pair.other
    # Crowds of records share a column's title, and without a place or a team in common none of them comes close.
    if not (pair.distinctive_title or pair.same_page or pair.same_volume or (pair.author_share or 0) >= WHOLE_TEAM):
        return None
    is_twin = pair.title_match >= TitleMatch.MISSPELLED and pair.distinctive_title and (pair.author_share or 0) >= 0.5
    # A preprint is never the same work as a publication.
    are_versions = one.is_preprint != other.is_preprint
    if (are_versions and not is_twin) or not (evidence := evidence_of(pair)):
        return None
    weight, gain = weigh(evidence), gain_in_one_venue(evidence)
    if weight + gain < min(CLOSE_CALL, LEFT_OVER) and not is_twin:
        return None
    obstacle = "one is a preprint" if are_versions else why_two_works(pair)
    # A conference goes by many names. Two journals print the same abstracts, so there the pair must join unaided.
    joins = not obstacle and weight + (gain if pair.are_in_volumes else 0) >= 0
    return Judgement(
        link_kind=LinkKind.VERSIONS if are_versions else LinkKind.ALIKE,
        one=one.id,
        other=other.id,
        score=in_tenths(weight),
        evidence=in_words(evidence),
        venue=min(one.venue, other.venue),
        other_venue=max(one.venue, other.venue),
        shown_by=one.letters if is_twin and joins else "",
        gain=in_tenths(gain),
        obstacle=obstacle,
        may_be_left_over=_may_be_left_over(pair, evidence),
        is_twin=is_twin,
    )


def _may_be_left_over(pair: Comparison, evidence: Evidence) -> bool:
    """Whether two records of one year that give no volume or pages agree in their title or their whole team."""
    has_one_team = "same authors" in evidence and "but not all of them" not in evidence
    has_one_title = pair.title_match >= TitleMatch.WORDS_ADDED and pair.distinctive_title
    is_paginated = any(each.volume or each.issues or each.start for each in pair.paginations)
    return "same year" in evidence and (has_one_team or has_one_title) and not is_paginated
