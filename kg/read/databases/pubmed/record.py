"""The one way from MEDLINE's tags to a record. PubMed's XML and CSV are translated into those tags."""

import re

from kg.model.problems import Log
from kg.model.records import Contributor, Funding, Kind, Organization, Record
from kg.read.fields import checked, locators, names
from kg.read.fields.draft import Draft
from kg.read.fields.venues import Venue
from kg.read.syntax.tagged import Fields
from kg.values import dates, identifiers, keywords, languages, name_lists, pages
from kg.values.names import family_and_initials
from kg.values.text import clean, plain

# The notices about a work, and the works that it is a notice about, by the names that the XML has for them
RELATED_TAGS = {
    "CommentIn": "CIN",
    "CommentOn": "CON",
    "CorrectedandRepublishedIn": "CRI",
    "CorrectedandRepublishedFrom": "CRF",
    "ErratumIn": "EIN",
    "ErratumFor": "EFR",
    "ExpressionOfConcernIn": "ECI",
    "ExpressionOfConcernFor": "ECF",
    "RepublishedIn": "RPI",
    "RepublishedFrom": "RPF",
    "RetractedandRepublishedIn": "RRI",
    "RetractedandRepublishedFrom": "RRF",
    "RetractionIn": "RIN",
    "RetractionOf": "ROF",
    "UpdateIn": "UIN",
    "UpdateOf": "UOF",
}
_RETRACTION_TAGS = ("RIN", "RRI")
_SHORT_FORMS = {"FAU": "AU", "FED": "ED", "FIR": "IR", "FPS": "PS"}
_NAME_TAGS = frozenset([*_SHORT_FORMS, *_SHORT_FORMS.values(), "CN"])
_ACRONYM = re.compile(r"[A-Z][A-Za-z]{0,8}[A-Z]_?")
_ARTICLE_NUMBER = re.compile(r"([A-Za-z]{0,2}\d{1,7}) \[pii\]|(.*[^\]])")


def to_draft(fields: Fields, log: Log, has_authors_keywords: bool = True) -> Draft:
    """Takes the tags that it reads. `has_authors_keywords` is for the terms whose owner is not named."""
    fields.take("SO")  # the citation, which repeats other fields
    types = tuple(map(clean, fields.take("PT")))
    kind = Kind.JOURNAL_ARTICLE
    if "BTI" in fields.unread:
        kind = Kind.CHAPTER if "TI" in fields.unread else Kind.BOOK
    record = Record(kind, fields.text("TI", "BTI", "TT"), "medline", original_types=types)
    record.other_titles = tuple(filter(None, [fields.text("TT")]))
    record.retracted = not fields.unread.keys().isdisjoint(_RETRACTION_TAGS)
    _add_identifiers(fields, record, log)
    record.modified = dates.timestamp(fields.text("LR"))
    record.date = checked.date(fields.text("DP"), log)
    # More may follow the work's own pages: "742-8; discussion 748-9".
    record.first_page, record.last_page, record.page_range = pages.parse(fields.text("PG").partition(";")[0].strip())
    record.abstract, record.rights = fields.text("AB", "OAB"), fields.text("CI")
    record.language = languages.code(fields.text("LA"))
    _add_keywords(fields, record, has_authors_keywords)
    record.funding = tuple(dict.fromkeys(filter(None, map(_grant, fields.take("GR")))))
    if publisher := fields.text("PB"):
        record.publisher, record.place, record.edition = Organization(publisher), fields.text("PL"), fields.text("EN")
    record.authors, editors, record.authors_incomplete = _people(fields, log)
    return Draft(record, _venue(fields, editors), types)


def _add_keywords(fields: Fields, record: Record, is_own: bool) -> None:
    """OTO says who chose the terms below it, and NOTNLM stands for the authors. An asterisk marks a main topic."""
    fields.take("OT", "OTO")
    # A heading is "Descriptor/qualifier/qualifier".
    own, indexed = [], [heading.partition("/")[0] for heading in fields.take("MH")]
    for tag, value in fields.in_order:
        if tag == "OTO":
            is_own = value == "NOTNLM"
        elif tag == "OT" and is_own:
            own.append(value)
        elif tag == "OT":
            indexed.append(value)
    record.keywords = keywords.distinct(plain(word.lstrip("*")) for word in own)
    record.index_keywords = keywords.distinct(plain(word.lstrip("*")) for word in indexed)


def _add_identifiers(fields: Fields, record: Record, log: Log) -> None:
    record.key = record.pmid = checked.identifier(identifiers.pmid, "PubMed id", fields.text("PMID"), log)
    record.pmcid = checked.identifier(identifiers.pmcid, "PubMed Central id", fields.text("PMC"), log)
    locations = list(map(clean, fields.take("LID")))
    for value in [*map(clean, fields.take("AID")), *locations]:
        if value.endswith("[doi]") and not record.doi:
            record.doi = checked.doi(value.removesuffix("[doi]").replace(" ", ""), log)
        elif "PG" not in fields.unread and value in locations and (number := _ARTICLE_NUMBER.fullmatch(value)):
            record.article_number = number[1] or number[2]
    record.related = locators.dois_in(" ".join(fields.take(*RELATED_TAGS.values())))


def _venue(fields: Fields, editors: tuple[Contributor, ...]) -> Venue:
    numbers = [number.replace("ISSN-", " ").replace("ISBN-", " ") for number in fields.take("IS", "ISSN", "ISBN")]
    linking = identifiers.issns("; ".join(number for number in numbers if "(Linking)" in number))
    # The print ISSN goes first, as in other formats.
    written = clean("; ".join(sorted(numbers, key=lambda number: "(Print)" not in number)))
    title, short_title, series = fields.text("BTI", "JT", "TA"), fields.text("TA"), fields.text("CTI")
    return Venue(
        title, short_title, series, fields.text("VI"), fields.text("IP"), written, "".join(linking[:1]), editors
    )


def _people(fields: Fields, log: Log) -> tuple[tuple[Contributor, ...], tuple[Contributor, ...], bool]:
    """Authors, editors, and whether there are more authors. An ORCID or address belongs to the name above it."""
    fields.take("FAU", "AU", "CN", "FED", "ED", "AD", "AUID")
    listed: dict[str, list[Contributor]] = {tag: [] for tag in _SHORT_FORMS.values()}
    # Until 2014 only the first author had an address, and it came before the names.
    person = early = Contributor("")
    previous, is_incomplete = "", False
    for tag, value in fields.in_order:
        if tag in _NAME_TAGS and _SHORT_FORMS.get(previous) != tag:
            person = _person(tag, plain(value))
            if name_lists.OTHERS.fullmatch(person.name.lower().removeprefix("and ")):
                is_incomplete = True
            elif person.name:
                listed["AU" if tag == "CN" else _SHORT_FORMS.get(tag, tag)].append(person)
        elif tag == "AD" and (address := plain(value.replace("\n", " "))):
            person.affiliations += (address,)
        elif tag == "AUID" and "ORCID" in value.upper():
            person.orcid = checked.orcid(clean(value).removeprefix("ORCID:").strip(), log)
        previous = tag
    for first in listed["AU"][:1]:
        first.affiliations = first.affiliations or early.affiliations
    return tuple(listed["AU"]), tuple(listed["ED"]), is_incomplete


def _person(tag: str, name: str) -> Contributor:
    if tag == "CN":
        return Contributor(name, corporate=True)
    family, comma, given = name.partition(",")
    if not comma and (short := family_and_initials(name)):
        return names.contributor(name_lists.person(" ".join(short[1]), short[0], short[2]))
    return names.contributor(name_lists.person(given, family, ""))


def _grant(value: str) -> Funding | None:
    """From "number/acronym/agency/country", where the number may hold slashes and only the agency is sure."""
    parts = plain(value).split("/")
    *number, agency = parts[:-1] or parts
    if number and _is_acronym(number[-1], agency, parts[-1]):
        number.pop()
    return Funding(Organization(agency.strip()), "/".join(number).strip()) if agency.strip() else None


def _is_acronym(text: str, agency: str, country: str) -> bool:
    """A number may end in letters too. PubMed's own codes for American agencies need not fit their names."""
    if not _ACRONYM.fullmatch(text):
        return False
    letters = iter(agency.upper())
    return text.endswith("_") or country == "United States" or all(letter in letters for letter in text.upper())
