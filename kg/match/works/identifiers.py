"""Whether two records that share an identifier are one work. The first rule that applies decides.

An identifier is strong evidence, but chapters carry their book's DOI, abstracts their supplement's, and drafts that of
the template that they were written in.
"""

from collections.abc import Callable
from typing import NamedTuple

from rapidfuzz import fuzz

from kg.match.works.comparison import Comparison
from kg.match.works.title_likeness import TitleMatch, are_in_two_scripts, have_other_numbers
from kg.model.records import PART_KINDS, VOLUME_KINDS, Kind

JOIN, APART = True, False


class Rule(NamedTuple):
    name: str  # `kg explain` shows it
    joins: bool
    reason: str
    applies: Callable[[Comparison, float], object]  # gets the pair, and the threshold below
    threshold: float = 0  # the number that the reason speaks of, if it has one


# fmt: off
RULES = (
    Rule("apart-in-one-export", APART,
         "An unchanged export of bibkg's lists each work once.",
         lambda pair, _: pair.one.was_listed_apart_from(pair.other)),
    Rule("same-source-record", JOIN,
         "They are versions of one record at OpenAlex or dblp.",
         lambda pair, _: pair.one.aliases.strip() and pair.one.aliases == pair.other.aliases),
    Rule("chapters-of-one-title", APART,
         "Many chapters of a book are called Introduction, but on other pages and by other authors.",
         lambda pair, _: pair.equal_titles and pair.kinds <= PART_KINDS and pair.differ("first_page")
         and not pair.same_first_author),
    Rule("id-against-the-rest", APART,
         "A DOI copied from a template does not outweigh other authors, with other pages, years or a generic title.",
         lambda pair, most: pair.author_share == 0
         and (pair.other_pages or pair.years_apart > most or not (pair.distinctive_title or pair.same_page
              or not pair.folded_titles[0])), threshold=1),
    Rule("id-and-title", JOIN,
         "The titles are equal but for case and punctuation.",
         lambda pair, _: pair.equal_titles),
    Rule("id-alone", JOIN,
         "One record has no title, and they are not a chapter and its book.",
         lambda pair, _: not pair.folded_titles[0] and not (pair.kinds & PART_KINDS and pair.kinds & VOLUME_KINDS)),
    Rule("renumbered-paper", JOIN,
         "Publishers number a conference paper's pages from 1, where dblp counts through the volume.",
         lambda pair, _: pair.kinds == {Kind.CONFERENCE_PAPER} and pair.differ("first_page")
         and "1" in (pair.one.first_page, pair.other.first_page) and pair.same_first_author
         and pair.title_match >= TitleMatch.WORDS_ADDED),
    Rule("parts-of-one-book", APART,
         "Chapters often carry their book's DOI, so their titles must be this alike, in percent.",
         lambda pair, least: pair.kinds & PART_KINDS and (pair.differ("first_page") or pair.kinds & VOLUME_KINDS)
         and fuzz.ratio(*pair.folded_titles) < least, threshold=97),
    Rule("numbered-parts", APART,
         "The titles have different numbers, and the records do not start on one page.",
         lambda pair, _: have_other_numbers(*pair.titles) and not _start_alike(pair)),
    Rule("abstracts-of-one-supplement", APART,
         "Abstracts carry their supplement's DOI. Titles that are only similar need the page or the first author.",
         lambda pair, _: pair.title_match < TitleMatch.WORDS_ADDED and not pair.title_inside_other
         and not pair.same_page
         and ((pair.other_pages and "1" not in (pair.one.first_page, pair.other.first_page))
              or not (pair.same_first_author or pair.author_share in (None, 1)))),
    Rule("id-and-similar-title", JOIN,
         "The titles are this alike, in percent, whatever the order of their words.",
         lambda pair, least: fuzz.token_sort_ratio(*pair.folded_titles) >= least, threshold=80),
    Rule("id-and-shortened-title", JOIN,
         "One title is inside the other, and it has this many words, or the authors are not wholly different.",
         lambda pair, least: pair.title_inside_other
         and (len(pair.folded_titles[0].split()) >= least or pair.author_share != 0), threshold=3),
    Rule("id-and-first-author", JOIN,
         "A translated or retitled work keeps its first author, and its page or this share of its words, in percent.",
         lambda pair, least: pair.same_first_author and not pair.differ("first_page")
         and (_start_alike(pair) or are_in_two_scripts(*pair.folded_titles)
              or fuzz.token_set_ratio(*pair.folded_titles) >= least),
         threshold=80),
    Rule("id-on-other-title", APART,
         "Nothing but the identifier agrees, so it is wrong on one of them.",
         lambda pair, _: True),
)
# fmt: on


def deciding_rule(pair: Comparison) -> Rule:
    return next(rule for rule in RULES if rule.applies(pair, rule.threshold))


def _start_alike(pair: Comparison) -> bool:
    """Unlike `same_page`, this holds for any page 1."""
    return pair.one.first_page == pair.other.first_page != ""
