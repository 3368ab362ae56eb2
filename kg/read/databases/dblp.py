"""dblp's XML: its dump, a person's page or one record."""

from xml.etree.ElementTree import Element

from kg.model.problems import Log
from kg.model.records import Contributor, Kind, Organization, Record
from kg.read.fields import checked, locators, names
from kg.read.fields.titles import without_final_stop
from kg.read.fields.venues import Venue, add_venue
from kg.read.syntax.xml import content
from kg.values import dates, identifiers, pages
from kg.values.text import clean

KINDS = {
    "article": Kind.JOURNAL_ARTICLE,
    "book": Kind.BOOK,
    "data": Kind.DATASET,
    "incollection": Kind.CHAPTER,
    "inproceedings": Kind.CONFERENCE_PAPER,
    "mastersthesis": Kind.MASTERS_THESIS,
    "phdthesis": Kind.DOCTORAL_THESIS,
    "proceedings": Kind.PROCEEDINGS,
}


def pass_over(element: Element, log: Log) -> None:
    """For a person's entry, which is no work."""
    log.unmapped[element.tag] += 1


def to_record(element: Element, log: Log) -> Record | None:
    unread: dict[str, list[Element]] = {}
    for child in element:
        unread.setdefault(child.tag, []).append(child)

    def texts(*tags: str) -> list[str]:
        return [clean(content(child)) for tag in tags for child in unread.pop(tag, ())]

    def text(*tags: str) -> str:
        return next(iter(texts(*tags)), "")

    subtype, key = clean(element.get("publtype")), clean(element.get("key"))
    is_entry = element.tag == "incollection" and subtype == "encyclopedia"
    title = without_final_stop(text("title"))  # dblp ends every title with one.
    record = Record(Kind.REFERENCE_ENTRY if is_entry else KINDS[element.tag], title, "dblp-xml")
    record.database, record.original_types = "dblp", tuple(filter(None, (element.tag, subtype)))
    record.key, record.dblp = key and f"DBLP:{key}", identifiers.dblp(f"DBLP:{key}")
    record.modified = dates.timestamp(element.get("mdate"))
    record.authors = _people(unread.pop("author", []), log)
    if year := checked.date(text("year"), log):
        record.date = dates.from_parts(int(year[:4]), *dates.month_and_day(text("month")))
    record.first_page, record.last_page, record.page_range = pages.parse(text("pages"))
    if publisher := text("school", "publisher"):
        record.publisher = Organization(publisher)
    for address in filter(None, texts("ee")):
        if item := identifiers.wikidata(address):
            record.wikidata = item
        else:
            locators.add_urls(record, address, log)
    # The `booktitle` of a whole volume is only its short name.
    is_part = element.tag not in ("book", "proceedings")
    venue = Venue(text("journal", "booktitle") if is_part else "", series=text("series"), volume=text("volume"))
    venue.issue, venue.numbers = text("number"), "; ".join(texts("isbn"))
    venue.editors = _people(unread.pop("editor", []), log)
    add_venue(record, venue, log)
    if record.container and element.tag != "article" and is_part and (whole := text("crossref")):
        record.container.key, record.container.dblp = f"DBLP:{whole}", identifiers.dblp(f"DBLP:{whole}")
    log.unmapped.update(unread.keys())
    return record if checked.names_a_work(record, log) else None


def _people(elements: list[Element], log: Log) -> tuple[Contributor, ...]:
    people: list[Contributor] = []
    for element in elements:
        found, _ = names.contributors([content(element)])
        if len(found) == 1:
            found[0].orcid = checked.orcid(element.get("orcid"), log)
        people += found
    return tuple(people)
