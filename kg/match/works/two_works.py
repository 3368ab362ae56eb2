"""What makes two records two works, however much else they have in common."""

import re

from kg.match.summary import SEPARATOR, Summary
from kg.match.works.comparison import Comparison
from kg.match.works.pagination import ordinal
from kg.match.works.title_likeness import TitleMatch
from kg.model.records import Kind
from kg.values.identifiers import tidy_doi
from kg.values.text import fold

_DEGREES = frozenset({Kind.DOCTORAL_THESIS, Kind.MASTERS_THESIS, Kind.BACHELORS_THESIS})
# For one article, Scopus may give the number in the publisher's library, and Web of Science the printed one.
_NUMBERED_IN_SEVERAL_WAYS = frozenset({Kind.JOURNAL_ARTICLE, Kind.REVIEW, Kind.CONFERENCE_PAPER})
_REGISTERED_IDS = {"dblp": "dblp records", "pmid": "PubMed ids", "arxiv": "arXiv ids"}


def why_two_works(pair: Comparison) -> str:
    """The reason in plain words, or nothing if the evidence is to be weighed."""
    one, other = pair.one, pair.other
    if one.was_listed_apart_from(other):
        return "one export of bibkg's lists them apart"
    if pair.differ("doi") and tidy_doi(one.doi) != tidy_doi(other.doi):
        return "they have different DOIs"
    for field, name in _REGISTERED_IDS.items():
        if pair.differ(field):
            return f"they have different {name}"
    # A database does hold some works twice, but then on one page, or under one title in one issue.
    is_in_one_place = pair.same_page or (pair.same_issue and pair.title_match is TitleMatch.SAME)
    if not is_in_one_place and _have_other_accessions(one, other):
        return "one database gives them different numbers"
    if pair.titles[0].response != pair.titles[1].response:
        return "one is an erratum, a reply or a comment"
    if pair.title_match is TitleMatch.OTHER_DESIGNATION:
        return "a letter, number or code tells their titles apart"
    if pair.differ("edition") and _edition(one.edition) != _edition(other.edition):
        return "they are different editions"
    if pair.pages == "other article number" and not pair.kinds & _NUMBERED_IN_SEVERAL_WAYS:
        return "they have different report, patent or chapter numbers"
    if len(pair.kinds) > 1 and pair.kinds <= _DEGREES:
        return "they are theses for different degrees"
    if not pair.same_page and _are_abstract_and_article(pair):
        return "one is in a supplement, and the other is an article in a regular issue"
    return ""


def _have_other_accessions(one: Summary, other: Summary) -> bool:
    ours, theirs = (
        {each for each in record.identifiers.split(SEPARATOR) if each.startswith("accession:")}
        for record in (one, other)
    )
    databases = [{accession.split(":")[1] for accession in side} for side in (ours, theirs)]
    return bool(databases[0] & databases[1]) and ours.isdisjoint(theirs)


def _are_abstract_and_article(pair: Comparison) -> bool:
    orders = pair.paginations, pair.paginations[::-1]
    return any(abstract.in_supplement and article.issues and article.is_full_article for abstract, article in orders)


def _edition(text: str) -> str | int:
    """A version such as 1.10 stays whole."""
    return text if len(re.findall(r"\d+", text)) > 1 else ordinal(text) or fold(text)
