"""DataCite's works, from its REST API, its public data file or doi.org."""

import re
from collections.abc import Iterator

import msgspec

from kg.model.problems import Log
from kg.model.records import Contributor, Funding, Kind, Organization, Record
from kg.read.databases.datacite.schema import Affiliation, Container, Person, Types, Work
from kg.read.fields import checked, locators, names
from kg.read.fields.kinds import with_degree
from kg.read.fields.venues import Venue, add_venue
from kg.read.standards.csl.common import text
from kg.read.syntax.json_records import Dialect
from kg.values import dates, identifiers, keywords, languages, name_lists, pages

# By the general type, or by the free one where that is only "Text", in lower case and without spaces
_KINDS = {
    "article": Kind.JOURNAL_ARTICLE,
    "blogposting": Kind.WEB_CONTENT,
    "book": Kind.BOOK,
    "bookchapter": Kind.CHAPTER,
    "computationalnotebook": Kind.SOFTWARE,
    "conferencepaper": Kind.CONFERENCE_PAPER,
    "conferenceproceeding": Kind.PROCEEDINGS,
    "datapaper": Kind.JOURNAL_ARTICLE,
    "dataset": Kind.DATASET,
    "dissertation": Kind.THESIS,
    "doctoralthesis": Kind.DOCTORAL_THESIS,
    "journal": Kind.JOURNAL,
    "journalarticle": Kind.JOURNAL_ARTICLE,
    "peerreview": Kind.COMMENT,
    "preprint": Kind.PREPRINT,
    "report": Kind.REPORT,
    "software": Kind.SOFTWARE,
    "standard": Kind.STANDARD,
    "studyregistration": Kind.ENTRY,
    "thesis": Kind.THESIS,
    "workingpaper": Kind.REPORT,
}
_RELATIONS = {"references": ("References", "Cites"), "versions": ("HasVersion",)}
_FIELD_OF_SCIENCE = "FOS: "
# DataCite requires a creator, a title and a publisher, and has codes such as "(:unav)" for one that is not known.
_UNKNOWN = re.compile(r"\(?:(?:un[a-z]{2}|none|null|tba|etal)\b", re.I)


def _convert(works: Iterator[Work], log: Log) -> Iterator[Record]:
    for wrapped in works:
        work = wrapped.data or wrapped
        record = _to_record(work.attributes or work, log)
        if record.doi or record.title:
            yield record
        else:
            log.reject("not-a-record", "the record has no DOI or title")


def _to_record(work: Work, log: Log) -> Record:
    types = work.types or Types()
    general, free = text(types.resource_type_general), text(types.resource_type)
    kind = _KINDS.get((free if general in ("Text", "") else general).lower().replace(" ", ""), Kind.OTHER)
    record = Record(with_degree(kind, free), format="datacite", database="DataCite")
    record.original_types = keywords.distinct([general, free])
    locators.add_doi(record, text(work.doi) or identifiers.doi(work.id), log)
    record.key, record.modified = record.doi, dates.timestamp(work.updated)
    if work.url:
        locators.add_urls(record, work.url.strip(), log)
    record.authors = tuple(each for person in work.creators or () for each in _people(person, log))
    if publisher := _name(work.publisher):
        record.publisher = Organization(publisher)
    record.date, record.cited_by_count = _date(work, log), work.citation_count
    record.language, record.version = languages.code(text(work.language)), text(work.version)
    _add_content(work, record)
    _add_standing(work, record)
    _add_venue(work, record, log)
    return record


def _name(body: Affiliation | str | None) -> str:
    name = text(body.name if isinstance(body, Affiliation) else body)
    return "" if _UNKNOWN.match(name) else name


def _people(person: Person, log: Log) -> tuple[Contributor, ...]:
    given, family, name = text(person.given_name), text(person.family_name), text(person.name)
    if _UNKNOWN.match(name or family):
        return ()
    if person.name_type == "Organizational" and name:
        return (Contributor(name, corporate=True),)
    # Zenodo puts a whole name in the place of the family name.
    found, _ = names.contributors([name or family or given])
    if given and family:
        found = (names.contributor(name_lists.person(given, family, "")),)
    if len(found) == 1:
        found[0].orcid = checked.orcid(next(_orcids(person), None), log)
        bodies = person.affiliation if isinstance(person.affiliation, list) else [person.affiliation]
        found[0].affiliations = keywords.distinct(map(_name, bodies))
        rors = [identifiers.ror(getattr(body, "affiliation_identifier", None)) for body in bodies]
        # Organisations are found in the addresses only where none are given, so here it is all or none.
        if all(rors):
            found[0].organizations = tuple(Organization(_name(b), r).pack() for b, r in zip(bodies, rors, strict=True))
    return found


def _orcids(person: Person) -> Iterator[str | None]:
    for each in *(person.name_identifiers or ()), person.id or "":
        if isinstance(each, str):
            yield from [each] * ("orcid.org/" in each)
        elif text(each.name_identifier_scheme).upper() == "ORCID":
            yield each.name_identifier


def _date(work: Work, log: Log) -> str:
    year = checked.date(text(work.publication_year), log)
    issued = (dates.from_text(text(each.date)) for each in work.dates or () if each.date_type == "Issued")
    return next((date for date in issued if date and date.startswith(year)), year)


def _add_content(work: Work, record: Record) -> None:
    titles = [(each.title_type, text(each.title)) for each in work.titles or ()]
    titles = [(kind, title) for kind, title in titles if title and not _UNKNOWN.match(title)]
    titles.sort(key=lambda title: bool(title[0]))
    record.title = titles[0][1] if titles else ""
    record.subtitle = next((title for kind, title in titles[1:] if kind == "Subtitle"), "")
    record.other_titles = keywords.distinct(
        title for _, title in titles if title not in (record.title, record.subtitle)
    )
    abstracts = (text(each.description) for each in work.descriptions or () if each.description_type == "Abstract")
    record.abstract = next(filter(None, abstracts), "")
    subjects = keywords.distinct(text(each if isinstance(each, str) else each.subject) for each in work.subjects or ())
    record.keywords = tuple(each for each in subjects if not each.startswith(_FIELD_OF_SCIENCE))
    record.categories = tuple(each.removeprefix(_FIELD_OF_SCIENCE) for each in subjects if each not in record.keywords)


def _add_standing(work: Work, record: Record) -> None:
    licenses = (identifiers.url(each.rights_uri) for each in work.rights_list or ())
    record.license = next(filter(None, licenses), "")
    if not record.license:
        record.rights = next((text(each.rights) for each in work.rights_list or ()), "")
    for field, relations in _RELATIONS.items():
        others = (each.related_identifier for each in work.related_identifiers or () if each.relation_type in relations)
        setattr(record, field, locators.doi_iris(others))
    record.funding = tuple(
        Funding(
            Organization(
                text(each.funder_name),
                identifiers.ror(each.funder_identifier),
                funder_id=identifiers.funder_id(each.funder_identifier),
            ),
            text(each.award_number),
        )
        for each in work.funding_references or ()
        if text(each.funder_name)
    )


def _add_venue(work: Work, record: Record, log: Log) -> None:
    container = work.container or Container()
    venue = Venue(text(container.title), volume=text(container.volume), issue=text(container.issue))
    if container.identifier_type in ("ISSN", "EISSN", "ISBN"):
        venue.numbers = text(container.identifier)
    editors = (person for person in work.contributors or () if person.contributor_type == "Editor")
    venue.editors = tuple(each for person in editors for each in _people(person, log))
    written = "-".join(filter(None, (text(container.first_page), text(container.last_page))))
    record.first_page, record.last_page, record.page_range = pages.parse(written)
    add_venue(record, venue, log)


DIALECT = Dialect(msgspec.json.Decoder(Work), _convert)
