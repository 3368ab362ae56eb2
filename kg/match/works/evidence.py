"""What speaks for two records being one work, and what against. `weights.py` says how much each fact weighs.

Each field is compared on its own and gives one fact, in the words that `kg explain` shows. A field that one record
lacks gives none. A long title or a rare name is less likely to agree by chance, and adds a fact with an amount.
"""

import math

from kg.match.authors import RARE, have_similar_names, rarity_of_shared_names
from kg.match.venues.listed import find_journal
from kg.match.venues.meetings import could_be_one_meeting
from kg.match.venues.names import could_be_one_journal, could_be_one_venue
from kg.match.works.comparison import Comparison
from kg.match.works.title_likeness import (
    TitleMatch,
    are_in_two_scripts,
    could_be_translations,
    have_other_numbers,
    share_subject,
)
from kg.match.works.titles import ELLIPSIS
from kg.model.records import PART_KINDS, VOLUME_KINDS, Kind
from kg.values.text import squash

Evidence = dict[str, float]  # each fact with its amount, which is mostly 1

UNLIKE_VENUES = ("other venue", "other venue in a sparse record", "two venue names with one volume")
# The facts that point to two works, where the others that weigh against a pair only say that little is known
CONTRADICTIONS = frozenset(
    {"next year", "other year", "other year in one volume", "other venue", "other kind of work"}
    | {"a paper and an article", "other volume", "other volume in one year", "other issue", "other pages"}
    | {"other article number"}
)

_TITLE_FACTS = {
    TitleMatch.SAME: "same title",
    TitleMatch.MISSPELLED: "same title but for spelling",
    TitleMatch.CUT: "one title extends the other",
    TitleMatch.EXTENDED: "one title extends the other",
    TitleMatch.WORDS_ADDED: "one title has more words",
    TitleMatch.LOST_SIGN: "same title but for a sign",
    TitleMatch.WORDS_IN_FRONT: "one title has words in front",
    TitleMatch.SIMILAR: "similar titles",
    TitleMatch.OTHER_DESIGNATION: "similar titles",
}
_SHARED_AUTHORS = ("same authors", "some of the same authors")
_SHORT_TITLE, _USUAL_TITLE, _LONG_TITLE = 10, 30, 90  # letters. Beyond these ends, the length makes no difference.
_MOST_AUTHORS, WHOLE_TEAM = 0.6, 0.8  # of the shorter list
# Sources disagree about the exact kind of a work, so only these broad families are compared.
_KIND_FAMILIES: dict[str, str] = {
    **dict.fromkeys(PART_KINDS, "part"),
    **dict.fromkeys(VOLUME_KINDS, "volume"),
    **dict.fromkeys((Kind.JOURNAL_ARTICLE, Kind.REVIEW, Kind.EDITORIAL, Kind.LETTER, Kind.ABSTRACT), "article"),
    **dict.fromkeys((Kind.THESIS, Kind.DOCTORAL_THESIS, Kind.MASTERS_THESIS, Kind.BACHELORS_THESIS), "thesis"),
    **dict.fromkeys((Kind.OTHER, Kind.ARTICLE, Kind.WEB_CONTENT), ""),
}
_LONGEST_LETTERS = 4  # pages that the letters on one paper may fill
_LIBRARY_NUMBERS = 1_000_000  # From here on, an article's number may be that in its publisher's library.


def evidence_of(pair: Comparison) -> Evidence:
    """The facts about the pair. There are none if the titles have nothing to do with each other."""
    if not (title := _title(pair)):
        return {}
    authors, venue = _authors(pair), _venue(pair)
    facts = [title, authors, _rest_of_list(pair, authors), _year(pair), venue, _kind(pair, venue)]
    facts += [_volume(pair), _issue(pair), _pages(pair, authors)]
    facts.append(_circumstances(pair, venue))
    return dict.fromkeys(filter(None, facts), 1.0) | _rarity(pair, authors)


def _title(pair: Comparison) -> str:
    if pair.title_match:
        return _TITLE_FACTS[pair.title_match]
    if not pair.same_page or have_other_numbers(*pair.titles):
        return ""
    if could_be_translations(pair.one.title, pair.other.title):
        return "titles in two languages"
    # Two databases may each translate a title in their own way.
    return "titles on one subject" if share_subject(pair.one.title, pair.other.title) else ""


def _circumstances(pair: Comparison, venue: str) -> str:
    """What a difference in the title or the authors is likely to mean, given the rest."""
    if pair.is_undated and venue == "same venue":
        has_slips = pair.title_match < TitleMatch.WORDS_ADDED or pair.author_share == 0
        return "slips are likely in an undated record" if has_slips else ""
    if pair.same_page:
        return ""
    # A team's next paper may have the title of its last with a few words more, and in the same journal.
    if pair.title_match is TitleMatch.WORDS_ADDED:
        return "no page bears that out"
    # A brochure or a later report takes the title of its parent, and adds a subtitle or a remark.
    ours, theirs = (title.remark for title in pair.titles)
    is_longer = pair.title_match is TitleMatch.EXTENDED or not (ours in theirs or theirs in ours)
    return "no venue or page bears that out" if is_longer and not (venue or pair.is_undated) else ""


def _rarity(pair: Comparison, authors: str) -> Evidence:
    """How easily the titles and the names could agree by chance.

    Beside the same authors a long title adds nothing: those are the very people who would publish it twice. Nor does it
    beside other authors, since letters and reviews take the title of what they discuss.
    """
    found = {}
    letters = min(len(title.letters) for title in pair.titles)
    length = math.log(min(max(letters, _SHORT_TITLE), _LONG_TITLE) / _USUAL_TITLE)
    if not (pair.distinctive_title or (pair.same_page and pair.same_volume)):
        found["a title that many works have"] = 1.0
    elif length < 0:
        found["a short title"] = -length
    elif length > 0 and pair.title_match > TitleMatch.SIMILAR and authors not in ("same authors", "other authors"):
        found["a long title"] = length
    if (
        authors in _SHARED_AUTHORS
        and pair.author_share
        and (rarity := rarity_of_shared_names(pair.one.authors, pair.other.authors)) < RARE
    ):
        found["only common names"] = 1 - rarity / RARE
    return found


def _authors(pair: Comparison) -> str:
    one, other = pair.one, pair.other
    if pair.author_share is None:
        return "" if one.authors or other.authors else _corporate_authors(one.corporate_author, other.corporate_author)
    if pair.author_share >= _MOST_AUTHORS:
        return "same authors"
    if pair.author_share:
        # Two teams that review one question choose one title, and each may have its Y. Wang.
        is_chance = not pair.same_first_author and rarity_of_shared_names(one.authors, other.authors) < RARE
        return "other authors" if is_chance else "some of the same authors"
    if are_in_two_scripts(one.authors, other.authors):
        return "authors in two scripts"
    return "authors with similar names" if have_similar_names(one.authors, other.authors) else "other authors"


def _rest_of_list(pair: Comparison, authors: str) -> str:
    """In a long list, one name in five may be garbled, and fewer than that may be missing."""
    fewer, more = sorted(record.authors.count("|") + 1 for record in (pair.one, pair.other))
    is_whole = (pair.author_share or 1) >= WHOLE_TEAM and fewer > WHOLE_TEAM * more
    return "but not all of them" if authors == "same authors" and not is_whole else ""


def _corporate_authors(one: str, other: str) -> str:
    short, long = sorted((squash(one), squash(other)), key=len)
    if not short:
        return ""
    is_same = (len(short) > 9 and long.endswith(short)) or could_be_one_venue(one, other)
    return "same authors" if is_same else "other authors"


def _year(pair: Comparison) -> str:
    if not pair.years_apart:
        return "" if pair.is_undated else "same year"
    if pair.years_apart > 1:
        # Each year's proceedings have a volume 1, and a review that is kept up to date keeps its article number.
        is_pinned = pair.pages == "same pages" or (pair.same_issue and not pair.pages)
        return "other year in one volume" if pair.same_volume and is_pinned else "other year"
    if pair.same_volume:
        return "next year in one volume"
    early, late = pair.paginations if pair.one.year < pair.other.year else pair.paginations[::-1]
    is_early = early.is_ahead_of_print and not (early.issues or early.in_supplement)
    is_printed = late.volume and (late.is_full_article or (late.article_number and not late.in_supplement))
    return "online a year before print" if is_early and is_printed else "next year"


def _venue(pair: Comparison) -> str:
    one, other = pair.one, pair.other
    if not (one.venue and other.venue):
        return ""
    if one.venue == other.venue or not set(one.venue_isbns.split()).isdisjoint(other.venue_isbns.split()):
        return "same venue"
    if pair.are_in_volumes:
        if could_be_one_meeting(one.venue, other.venue):
            return "same venue"
    elif could_be_one_journal(one.venue, other.venue) or _are_listed_as_one(one.venue, other.venue):
        return "same venue"
    is_similar = could_be_one_venue(one.venue, other.venue) or share_subject(one.venue, other.venue)
    # An undated record often has only a scrap of its venue's name, and Google Scholar cuts long names short.
    if (pair.is_undated or ELLIPSIS.search(one.venue + other.venue)) and not _are_two_listed_journals(pair):
        return "same venue" if is_similar else "other venue in a sparse record"
    # A journal that changes its name often keeps some of its words, and goes on counting its volumes.
    # A translated name keeps none, so there the issue must agree too.
    is_renamed = pair.same_issue or (is_similar and pair.same_volume)
    return "two venue names with one volume" if is_renamed else "other venue"


def _are_listed_as_one(one: str, other: str) -> bool:
    return bool(journal := find_journal(one)) and journal == find_journal(other)


def _are_two_listed_journals(pair: Comparison) -> bool:
    names = pair.one.venue, pair.other.venue
    return not pair.are_in_volumes and all(find_journal(name) and not ELLIPSIS.search(name) for name in names)


def _kind(pair: Comparison, venue: str) -> str:
    """Exporters mistake a conference paper for an article, so those two fit in one venue or in a bare citation."""
    families = {_KIND_FAMILIES.get(kind, kind) for kind in pair.kinds} - {""}
    if families == {"part", "article"}:
        # Reference managers call anything an article until they are told better.
        is_default = any(each.kind == Kind.JOURNAL_ARTICLE and not each.venue for each in (pair.one, pair.other))
        is_bare = not venue and (pair.is_undated or is_default)
        return "" if venue == "same venue" or is_bare else "a paper and an article"
    return "other kind of work" if len(families) > 1 else ""


def _volume(pair: Comparison) -> str:
    # A database that knows no volume may give the year in its place.
    are_years = [record.volume == record.year for record in (pair.one, pair.other)]
    if not all(each.volume for each in pair.paginations) or (len(set(are_years)) > 1 and not pair.years_apart):
        return ""
    if pair.same_volume:
        return "" if all(are_years) else "same volume"
    return "other volume" if pair.years_apart else "other volume in one year"


def _issue(pair: Comparison) -> str:
    ours, theirs = (each.issues for each in pair.paginations)
    if ours and theirs and ours.isdisjoint(theirs):
        return "other issue"
    return "same issue" if pair.same_issue else ""


def _pages(pair: Comparison, authors: str) -> str:
    ours, theirs = pair.paginations
    # Abstracts and letters stand several to a page.
    is_at_odds = pair.title_match < TitleMatch.WORDS_IN_FRONT or pair.author_share == 0
    if is_at_odds and pair.pages in ("same first page", "same last page"):
        return "a page that several works may share"
    # The letters on one paper all bear its title, and may all be given the pages that they fill together.
    if (
        authors == "other authors"
        and pair.pages == "same pages"
        and min(ours.page_count, theirs.page_count) <= _LONGEST_LETTERS
    ):
        return "a page that several works may share"
    if pair.pages == "other article number" and max(ours.article_number, theirs.article_number) < _LIBRARY_NUMBERS:
        return "other pages"
    # Proceedings are often paged anew for another listing, under another name.
    is_paged_anew = pair.kinds == {Kind.CONFERENCE_PAPER} and pair.differ("venue") and ours.is_full_article
    if pair.other_pages and is_paged_anew and ours.page_count == theirs.page_count:
        return "pages counted in two ways"
    return pair.pages
