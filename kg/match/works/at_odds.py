"""Whether just one field of a pair is at odds, while enough else agrees to outweigh it."""

from rapidfuzz import fuzz

from kg.match.summary import Summary
from kg.match.venues.meetings import could_be_one_meeting
from kg.match.works import positions
from kg.match.works.comparison import Comparison
from kg.match.works.titles import share_subject
from kg.model.records import Kind

_TELLING_LETTERS = 25
_NEARLY_EQUAL = 80  # percent


def only_year(pair: Comparison) -> bool:
    if pair.same_volume and not (pair.issues_differ or pair.pages_differ):
        is_explained = pair.years_apart == 1 or pair.same_span
    else:
        is_explained = pair.years_apart == 1 and _online_then_printed(
            *sorted((pair.one, pair.other), key=lambda record: record.year)
        )
    return is_explained and _agree_strongly(pair)


def only_volume(pair: Comparison) -> bool:
    return pair.same_year and pair.same_page and not pair.issues_differ and _agree_strongly(pair)


def only_pages(pair: Comparison) -> bool:
    """One record counts the pages online, and the other in print, or the proceedings were paged anew."""
    if pair.kinds == {Kind.CONFERENCE_PAPER} and pair.same_year and pair.all_authors_agree and not pair.volumes_differ:
        is_as_long = positions.page_count(pair.one) == positions.page_count(pair.other) > positions.ARTICLE_PAGES
        names = pair.one.venue, pair.other.venue
        # Within one listing of the proceedings, other pages are another paper.
        if is_as_long and names[0] != names[1] and could_be_one_meeting(*names) and _is_telling(pair):
            return True
    if not (pair.same_volume and pair.same_year) or pair.issues_differ or not _agree_strongly(pair):
        return False
    return any(positions.are_online_and_print_pages(*records) for records in pair.both_ways)


def only_authors(pair: Comparison) -> bool:
    """Letters about one paper share its title and a few pages, so a whole article's pages must agree."""
    is_long = pair.same_span and positions.page_count(pair.one) > positions.ARTICLE_PAGES
    return is_long and pair.same_volume and pair.same_year and pair.same_title and pair.distinctive_title


def only_title(pair: Comparison) -> bool:
    """Two databases may translate a title differently, or one may garble it."""
    if not (pair.same_volume and pair.same_year and pair.same_span):
        return False
    if not (pair.title_match or share_subject(pair.one.title, pair.other.title)) or not pair.same_authors:
        return False
    if pair.titles[0].response != pair.titles[1].response or pair.title_numbers_differ:
        return False
    # Two translations differ throughout. A lone numeral or code, as in "type 2 diabetes", is no such difference.
    return not (pair.designations_differ and fuzz.ratio(*pair.folded_titles) > _NEARLY_EQUAL)


def nothing(pair: Comparison) -> bool:
    """The records give the same fields, with the same values."""
    fields = "letters", "kind", "authors", "corporate_author", "venue", "volume", "issue", "first_page"
    return all(getattr(pair.one, name) == getattr(pair.other, name) for name in fields)


def _agree_strongly(pair: Comparison) -> bool:
    return _is_telling(pair) and pair.same_authors and pair.same_venue


def _is_telling(pair: Comparison) -> bool:
    return pair.same_title and pair.title_letters >= _TELLING_LETTERS and pair.distinctive_title


def _online_then_printed(early: Summary, late: Summary) -> bool:
    is_early = positions.is_ahead_of_print(early) and not (early.issue or positions.is_in_supplement(early))
    return is_early and bool(late.volume) and positions.is_full_article(late)
