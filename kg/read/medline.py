"""PubMed's MEDLINE text, which it saves as .nbib or .txt."""

import re
from collections.abc import Iterator

from kg.model.problems import Log
from kg.model.records import Contributor, Funding, Kind, Organization, Record
from kg.read import checked, links, names, tagged
from kg.read.chunk import Buffer, Chunk, line_start
from kg.read.reader import Reader
from kg.read.tagged import Fields
from kg.read.titles import without_medline_marks
from kg.read.venues import Venue, add_venue
from kg.values import dates, identifiers, keywords, languages, pages
from kg.values.text import clean, plain

_LAYOUT = tagged.Layout(re.compile(r"^\ufeff?([A-Z]{2,4}+)([ \xa0]{0,2}+)[-–](?!\S)", re.M), "PMID", "SO", False)
_FIELD_LINE = re.compile(rb"[A-Z][A-Z ]{3}- | {6}")
_VALUE_GOES_ON = re.compile(rb"[^\r\n]*+\r?\n {6}\S")
# The first that a record has decides.
_KINDS = {
    "Retraction of Publication": Kind.RETRACTION,
    "Retraction Notice": Kind.RETRACTION,
    "Published Erratum": Kind.OTHER,
    "Preprint": Kind.PREPRINT,
    "Editorial": Kind.EDITORIAL,
    "Letter": Kind.LETTER,
    "Review": Kind.REVIEW,
    "Systematic Review": Kind.REVIEW,
}
_SHORT_FORMS = {"FAU": "AU", "FED": "ED", "FIR": "IR", "FPS": "PS"}
_NAME_TAGS = frozenset([*_SHORT_FORMS, *_SHORT_FORMS.values(), "CN"])
_SHORT_NAME = re.compile(r"(.+?) ([^\Wa-z\d]{1,4})(?: (Jr|Sr|\d\w\w))?")
_CONTACT = re.compile(r" (?:Electronic address: )?(?=[^\s@]*+@)\S+$")
_INSTITUTE_CODE = re.compile(r"[A-Z]+_")
# Comments, errata, retractions and updates, in both directions
_RELATED_TAGS = ("CIN", "CON", "EIN", "EFR", "RIN", "ROF", "UIN", "UOF")


class MedlineReader(Reader):
    boundary = re.compile(rb"\nSO  - [^\r\n]*+\r?\n(?:      [^\r\n]*+\r?\n)*+\r?\n")

    def read(self, chunk: Chunk, log: Log) -> Iterator[Record]:
        for fields in tagged.records(chunk.text(log), _LAYOUT, log):
            record = _to_record(fields, log)
            if record.pmid or record.title or record.doi:
                log.unmapped.update(fields.unread.keys())
                yield record
            else:
                log.reject("empty-record", "the record has no PubMed id, DOI or title")

    def gap_start(self, data: Buffer, start: int, position: int) -> int | None:
        """Text is part of a value if the value goes on in the next line, which is then indented."""
        if _VALUE_GOES_ON.match(data, position):
            return None
        first = line_start(data, start, position)
        return position if _FIELD_LINE.match(data, first) else first


READER = MedlineReader()


def _to_record(fields: Fields, log: Log) -> Record:
    fields.take("SO")  # the citation, which repeats other fields
    types = tuple(map(clean, fields.take("PT")))
    kind = next((kind for name, kind in _KINDS.items() if name in types), Kind.JOURNAL_ARTICLE)
    if "BTI" in fields.unread:
        kind = Kind.CHAPTER if "TI" in fields.unread else Kind.BOOK
    record = Record(kind, without_medline_marks(fields.text("TI", "BTI", "TT")), "medline", original_types=types)
    record.other_titles = tuple(filter(None, [without_medline_marks(fields.text("TT"))]))
    record.retracted = "Retracted Publication" in types or "RIN" in fields.unread
    _add_identifiers(fields, record, log)
    record.modified = dates.timestamp(fields.text("LR"))
    record.date = checked.date(fields.text("DP"), log)
    record.first_page, record.last_page, record.page_range = pages.parse(fields.text("PG"))
    record.abstract, record.rights = fields.text("AB", "OAB"), fields.text("CI")
    record.language = languages.code(fields.text("LA"))
    # A heading is "Descriptor/qualifier/qualifier", with an asterisk on a main topic.
    headings = [heading.partition("/")[0] for heading in fields.take("MH")]
    record.keywords = keywords.distinct(plain(word.lstrip("*")) for word in fields.take("OT") + headings)
    record.funding = tuple(dict.fromkeys(filter(None, map(_grant, fields.take("GR")))))
    if publisher := fields.text("PB"):
        record.publisher, record.place, record.edition = Organization(publisher), fields.text("PL"), fields.text("EN")
    record.authors, editors, record.authors_incomplete = _people(fields, log)
    add_venue(record, _venue(fields, editors), log)
    return record


def _add_identifiers(fields: Fields, record: Record, log: Log) -> None:
    record.key = record.pmid = checked.identifier(identifiers.pmid, "PubMed id", fields.text("PMID"), log)
    record.pmcid = checked.identifier(identifiers.pmcid, "PubMed Central id", fields.text("PMC"), log)
    for value in map(clean, fields.take("AID", "LID")):
        if value.endswith("[doi]") and not record.doi:
            record.doi = checked.doi(value.removesuffix("[doi]").replace(" ", ""), log)
        elif not value.endswith("]") and "PG" not in fields.unread:
            record.article_number = value
    record.related = links.dois_in(" ".join(fields.take(*_RELATED_TAGS)))


def _venue(fields: Fields, editors: tuple[Contributor, ...]) -> Venue:
    numbers = fields.take("IS", "ISBN")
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
            if names.OTHERS.fullmatch(person.name):
                is_incomplete = True
            elif person.name:
                listed["AU" if tag == "CN" else _SHORT_FORMS.get(tag, tag)].append(person)
        elif tag == "AD" and (address := _CONTACT.sub("", plain(value.replace("\n", " ")))):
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
    if not comma and (short := _SHORT_NAME.fullmatch(name)):
        return names.contributor(names.person(" ".join(short[2]), short[1], short[3] or ""))
    return names.contributor(names.person(given, family, ""))


def _grant(value: str) -> Funding | None:
    """From "number/institute code/agency/country", where the number may hold slashes and only the agency is sure."""
    parts = plain(value).split("/")
    *number, agency = parts[:-1] or parts
    if number and (_INSTITUTE_CODE.fullmatch(number[-1]) or (len(number[-1]) == 2 and agency.endswith(" HHS"))):
        number.pop()
    return Funding(Organization(agency.strip()), "/".join(number).strip()) if agency.strip() else None
