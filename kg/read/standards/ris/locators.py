"""A RIS record's identifiers. Only the DOI has a tag of its own; each exporter picks a spare one for the rest."""

import re

from kg.model.problems import Log
from kg.model.records import Record
from kg.read.fields import locators
from kg.read.syntax.tagged import Fields
from kg.values import identifiers
from kg.values.text import clean

_NOT_ON_THE_WEB = re.compile(r"<Go to ISI>|internal-pdf:")
_LIBRARY_LINK = "sid=OVID:"  # a search of the catalogue at the user's own library


def add_locators(fields: Fields, record: Record, subtype: str, log: Log) -> None:
    # EndNote adds a publisher's own id on a second line, and RefWorks keeps PubMed's "[doi]".
    written = [
        clean(line).removesuffix(" [doi]") for value in fields.take("DO", "DI", "DOI") for line in value.split("\n")
    ]
    locators.add_doi(record, next(filter(identifiers.doi, written), "".join(written[:1])), log)
    for value in [subtype, *fields.unread.get("L3", ())]:  # where the DOI went before it had a tag
        locators.offer(record, "doi", value)
    locators.offer(record, "pmid", fields.text("PM", "PMID"))
    locators.offer(record, "pmcid", fields.text("PMC", "PMCID"))
    if fields.unread.get("C2", [""])[0].startswith("PMC"):
        locators.offer(record, "pmcid", fields.text("C2"))
    record.key = fields.text("AN", "ID")
    record.other_keys = tuple(filter(None, [fields.text("ID")]))
    for value in fields.take("UR", "L2"):
        for line in filter(None, map(clean, value.split("\n"))):
            if not _NOT_ON_THE_WEB.match(line) and _LIBRARY_LINK not in line:
                locators.add_urls(record, line.rstrip(";"), log)
    # Reference managers export their user's private notes as N1, so only identifiers are taken from it.
    for note in fields.unread.get("N1", ()):
        if note.startswith("References: "):
            record.references = locators.dois_in(note)
        else:
            locators.offer_in_note(record, note)
