"""Whether two records are one work. The rules are asked in this order, and the first that applies decides.

To add a rule, put a row in the table and a case in tests/match/works/test_rules.py. A rule is written in the facts of
`Comparison`, which reads the fields of `Summary`, and of `at_odds.py`. `rule.py` says what the occasions and outcomes
mean.
"""

from rapidfuzz import fuzz

from kg.match.works import at_odds
from kg.match.works.comparison import Comparison
from kg.match.works.rule import Occasion, Outcome, Rule
from kg.match.works.titles import TitleMatch
from kg.model.records import PART_KINDS, VOLUME_KINDS, Kind

SHARED_ID, CANDIDATES, BYSTANDERS = Occasion.SHARED_ID, Occasion.CANDIDATES, Occasion.BYSTANDERS
JOIN, JOIN_IF_ONE_VENUE, VERSIONS = Outcome.JOIN, Outcome.JOIN_IF_ONE_VENUE, Outcome.VERSIONS
JOIN_IF_LEFT_OVER = Outcome.JOIN_IF_LEFT_OVER
CLOSE_CALL, APART_OR_CLOSE, APART = Outcome.CLOSE_CALL, Outcome.APART_OR_CLOSE, Outcome.APART

# fmt: off
RULES = (
    Rule("apart-in-one-export", SHARED_ID | CANDIDATES | BYSTANDERS, APART,
         "An unchanged export of bibkg's lists each work once.",
         lambda pair, _: pair.one.was_listed_apart_from(pair.other)),

    # Records that share an identifier
    Rule("same-source-record", SHARED_ID, JOIN,
         "They are versions of one record at OpenAlex or dblp.",
         lambda pair, _: pair.one.aliases.strip() and pair.one.aliases == pair.other.aliases),
    Rule("chapters-of-one-title", SHARED_ID, APART,
         "Many chapters of a book are called Introduction, but on other pages and by other authors.",
         lambda pair, _: pair.equal_titles and pair.kinds <= PART_KINDS and pair.differ("first_page")
         and not pair.same_first_author),
    Rule("id-against-the-rest", SHARED_ID, APART,
         "A DOI copied from a template does not outweigh other authors, with other pages, years or a generic title.",
         lambda pair, most: pair.author_share == 0
         and (pair.pages_differ or pair.years_apart > most or not (pair.distinctive_title or pair.same_page
              or pair.title_letters == 0)), threshold=1),
    Rule("id-and-title", SHARED_ID, JOIN,
         "The titles are equal but for case and punctuation.",
         lambda pair, _: pair.equal_titles),
    Rule("id-alone", SHARED_ID, JOIN,
         "One record has no title, and they are not a chapter and its book.",
         lambda pair, _: not pair.folded_titles[0] and not pair.part_and_whole),
    Rule("renumbered-paper", SHARED_ID, JOIN,
         "Publishers number a conference paper's pages from 1, where dblp counts through the volume.",
         lambda pair, _: pair.kinds == {Kind.CONFERENCE_PAPER} and pair.differ("first_page")
         and "1" in (pair.one.first_page, pair.other.first_page) and pair.same_first_author
         and pair.title_match >= TitleMatch.EXTENDED),
    Rule("parts-of-one-book", SHARED_ID, APART,
         "Chapters often carry their book's DOI, so their titles must be this alike, in percent.",
         lambda pair, least: pair.kinds & PART_KINDS and (pair.differ("first_page") or pair.kinds & VOLUME_KINDS)
         and fuzz.ratio(*pair.folded_titles) < least, threshold=97),
    Rule("numbered-parts", SHARED_ID, APART,
         "The titles have different numbers, and the records do not start on one page.",
         lambda pair, _: pair.title_numbers_differ and not pair.equal_first_pages),
    Rule("abstracts-of-one-supplement", SHARED_ID, APART,
         "Abstracts carry their supplement's DOI. Titles that are only similar need the page or the first author.",
         lambda pair, _: pair.title_match < TitleMatch.EXTENDED and not pair.title_inside_other and not pair.same_page
         and ((pair.pages_differ and "1" not in (pair.one.first_page, pair.other.first_page))
              or not (pair.same_first_author or pair.author_share in (None, 1)))),
    Rule("id-and-similar-title", SHARED_ID, JOIN,
         "The titles are this alike, in percent, whatever the order of their words.",
         lambda pair, least: fuzz.token_sort_ratio(*pair.folded_titles) >= least, threshold=80),
    Rule("id-and-shortened-title", SHARED_ID, JOIN,
         "One title is inside the other, and it has this many words, or the authors are not wholly different.",
         lambda pair, least: pair.title_inside_other
         and (len(pair.folded_titles[0].split()) >= least or pair.author_share != 0), threshold=3),
    Rule("id-and-first-author", SHARED_ID, JOIN,
         "A translated or retitled work keeps its first author, and its page or this share of its words, in percent.",
         lambda pair, least: pair.same_first_author and not pair.differ("first_page")
         and (pair.equal_first_pages or pair.two_scripts or fuzz.token_set_ratio(*pair.folded_titles) >= least),
         threshold=80),
    Rule("id-on-other-title", SHARED_ID, APART,
         "Nothing but the identifier agrees, so it is wrong on one of them.",
         lambda pair, _: True),

    # What rules a pair out
    Rule("same-doi", BYSTANDERS, JOIN,
         "Records with one DOI have been judged already.",
         lambda pair, _: pair.one.doi and pair.one.doi == pair.other.doi),
    Rule("unlike-titles", CANDIDATES, APART,
         "The titles are not alike, nor in two languages on one page, nor all that is at odds.",
         lambda pair, _: not (pair.title_match or (pair.same_page and pair.titles_look_translated)
                              or at_odds.only_title(pair))),
    Rule("no-shared-author", CANDIDATES, APART,
         "Both name authors, and none is on both lists, unless that is all that is at odds.",
         lambda pair, _: pair.author_share == 0 and not at_odds.only_authors(pair)),
    Rule("preprint-and-published", CANDIDATES, VERSIONS,
         "Only one is a preprint, and they have a distinctive title and this share of their authors in common.",
         lambda pair, least: pair.one.is_preprint != pair.other.is_preprint and pair.same_title
         and pair.distinctive_title and (pair.author_share or 0) >= least, threshold=0.5),
    Rule("preprint-and-other", CANDIDATES, APART,
         "A preprint is never the same work as a publication.",
         lambda pair, _: pair.one.is_preprint != pair.other.is_preprint),
    Rule("different-dois", CANDIDATES | BYSTANDERS, APART,
         "Both have a DOI. Equal ones have been dealt with above.",
         lambda pair, _: pair.one.doi and pair.other.doi),
    Rule("different-dblp-records", CANDIDATES | BYSTANDERS, APART,
         "dblp lists each work once.",
         lambda pair, _: pair.differ("dblp")),
    Rule("generic-title", CANDIDATES, APART,
         "A title such as Editorial, or that of a column, needs a page in common, or a whole team of authors.",
         lambda pair, _: not (pair.same_page or pair.distinctive_title
                              or (pair.has_no_place and pair.all_authors_agree and "|" in pair.one.authors))),
    Rule("different-titles", BYSTANDERS, APART,
         "The titles are at most similar, and the records share no page.",
         lambda pair, _: pair.one.title and pair.other.title and not pair.same_page
         and (pair.title_match <= TitleMatch.CLOSE or pair.designations_differ)),
    Rule("different-meetings", BYSTANDERS, APART,
         "They name different conferences or books, and share no page.",
         lambda pair, _: pair.two_meetings),
    Rule("different-years", CANDIDATES | BYSTANDERS, APART_OR_CLOSE,
         "The years differ, and by more than this if the pages agree, unless that is all that is at odds.",
         lambda pair, most: pair.years_apart > (most if pair.same_page else 0) and not at_odds.only_year(pair),
         threshold=1),
    Rule("updated-review", CANDIDATES | BYSTANDERS, APART_OR_CLOSE,
         "Year and issue differ. A review that is brought up to date keeps its title and its article number.",
         lambda pair, _: pair.years_apart and pair.issues_differ and not pair.several_pages),
    Rule("different-volumes", CANDIDATES | BYSTANDERS, APART_OR_CLOSE,
         "The volumes have different numbers, unless that is all that is at odds.",
         lambda pair, _: pair.volumes_differ and not at_odds.only_volume(pair)),
    Rule("different-editions", CANDIDATES | BYSTANDERS, APART_OR_CLOSE,
         "Each edition or version is a work of its own.",
         lambda pair, _: pair.editions_differ),
    Rule("different-ids", CANDIDATES | BYSTANDERS, APART_OR_CLOSE,
         "They have different arXiv or PubMed ids.",
         lambda pair, _: pair.differ("arxiv") or pair.differ("pmid")),
    Rule("different-numbers", CANDIDATES | BYSTANDERS, APART_OR_CLOSE,
         "They have different report, patent, chapter or article numbers.",
         lambda pair, _: pair.numbers_differ),
    Rule("different-corporate-authors", CANDIDATES | BYSTANDERS, APART_OR_CLOSE,
         "Their only authors are different organisations, and the pages do not show that they are one.",
         lambda pair, _: not pair.same_position and pair.corporate_authors_differ),
    Rule("different-degrees", CANDIDATES | BYSTANDERS, APART_OR_CLOSE,
         "They are theses for different degrees.",
         lambda pair, _: pair.degrees_differ),
    Rule("different-pages", CANDIDATES | BYSTANDERS, APART_OR_CLOSE,
         "They start on different pages, or only one is in a supplement, unless they only count differently.",
         lambda pair, _: not pair.same_position and pair.pages_differ and not at_odds.only_pages(pair)),
    Rule("abstract-and-article", CANDIDATES | BYSTANDERS, APART_OR_CLOSE,
         "One is in a supplement, and the other is a full article in a regular issue.",
         lambda pair, _: pair.abstract_and_article),
    Rule("different-issues", CANDIDATES | BYSTANDERS, APART_OR_CLOSE,
         "The issues differ, and the pages do not show that they are one.",
         lambda pair, _: not pair.same_position and pair.issues_differ),
    Rule("different-kinds", CANDIDATES | BYSTANDERS, APART_OR_CLOSE,
         "They are of different kinds, such as a thesis and an article.",
         lambda pair, _: not pair.same_position and pair.venues_fit and pair.kinds_differ),
    Rule("different-venues", CANDIDATES | BYSTANDERS, APART_OR_CLOSE,
         "A conference goes by many names, but a journal by one, unless volume and issue agree.",
         lambda pair, _: not (pair.same_position or pair.venues_fit or pair.same_issue)
         and pair.kind_families != {"part"}),
    Rule("different-designations", CANDIDATES, CLOSE_CALL,
         "A letter, numeral or code tells the titles apart, as in Hepatitis A and Hepatitis.",
         lambda pair, _: pair.title_match and pair.designations_differ),

    # What makes a pair one work
    Rule("page-and-authors", CANDIDATES, JOIN,
         "Page, authors and year or venue agree. Abstracts share a page, so works of one page need alike titles.",
         lambda pair, _: pair.same_page and (pair.same_year or pair.same_venue) and pair.same_authors
         and (pair.title_match >= TitleMatch.EXTENDED or pair.title_inside_other
              or (pair.several_pages and not pair.issues_differ))),
    Rule("page-and-title", CANDIDATES, JOIN,
         "Page, title and venue agree.",
         lambda pair, _: pair.same_page and pair.same_title and pair.same_venue),
    Rule("title-authors-year", CANDIDATES, JOIN,
         "Title, authors and year agree. A title of this many letters will do without the year.",
         lambda pair, least: pair.same_title and pair.same_authors and pair.distinctive_title
         and (pair.same_year or (not pair.differ("year") and pair.title_letters >= least)), threshold=25),
    Rule("one-field-at-odds", CANDIDATES, JOIN,
         "The year or the authors differ, but all else agrees.",
         lambda pair, _: at_odds.only_year(pair) or at_odds.only_authors(pair)),
    Rule("sparse-twins", CANDIDATES, JOIN,
         "A title of this many letters and the year agree, with the page or with all that the records say.",
         lambda pair, least: pair.same_title and pair.same_year and pair.title_letters >= least
         and pair.author_share is None and (pair.same_page or at_odds.nothing(pair)), threshold=30),
    Rule("page-without-more", CANDIDATES, CLOSE_CALL,
         "Page and year agree, but too little else does.",
         lambda pair, _: pair.same_page and pair.same_year),
    Rule("extended-title", CANDIDATES, JOIN_IF_ONE_VENUE,
         "One title extends another of this many letters, and all authors, the year and the venue agree.",
         lambda pair, least: pair.title_match == TitleMatch.EXTENDED and pair.same_year and pair.author_share == 1
         and pair.distinctive_title and pair.title_letters >= least, threshold=15),
    Rule("extended-title-no-authors", CANDIDATES, JOIN_IF_ONE_VENUE,
         "One title extends another of this many letters, one record names no author, and year and venue agree.",
         lambda pair, least: pair.title_match == TitleMatch.EXTENDED and pair.same_year and pair.author_share is None
         and pair.title_letters >= least, threshold=40),
    Rule("long-title", CANDIDATES, JOIN_IF_ONE_VENUE,
         "A title of this many letters, the year and the venue agree, though authors are missing or partly differ.",
         lambda pair, least: pair.same_title and pair.same_year and pair.distinctive_title
         and pair.title_letters >= least, threshold=30),
    Rule("left-over", CANDIDATES, JOIN_IF_LEFT_OVER,
         "Two catalogues give no pages. Authors and year agree, and titles are generic or have this many letters.",
         lambda pair, least: pair.has_no_place and pair.same_year and pair.all_authors_agree
         and pair.one.venue != pair.other.venue and (pair.title_letters >= least or not pair.distinctive_title),
         threshold=15),
    Rule("title-or-authors", CANDIDATES, CLOSE_CALL,
         "The title or the authors agree, but too little else does.",
         lambda pair, _: pair.same_title or pair.same_authors),
)
# fmt: on

_RULES_BY_OCCASION = {occasion: [rule for rule in RULES if occasion in rule.occasions] for occasion in Occasion}


def deciding_rule(pair: Comparison, occasion: Occasion) -> Rule | None:
    for rule in _RULES_BY_OCCASION[occasion]:
        if rule.applies(pair, rule.threshold):
            return rule
    return None
