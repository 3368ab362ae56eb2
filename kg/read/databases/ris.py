"""From the tags of RIS to a record, by way of the database that wrote them. Other formats that translate into those
tags get every database's habits with them."""

import re
from functools import cache

from kg.model.problems import Log
from kg.model.records import Record
from kg.read.databases.producer import Producer, finish
from kg.read.databases.recognition import identify, producers
from kg.read.fields import locators
from kg.read.standards.ris.record import read_ris
from kg.read.syntax.tagged import Fields

# On every platform, the accession number of a record from MEDLINE is its PubMed id.
_MEDLINE = re.compile(r"pubmed|nlm|(?:ovid )?medline")


def record_from_ris(fields: Fields, log: Log) -> Record:
    producer = next((each for each in _marked() if each.is_own_ris and each.is_own_ris(fields)), None)
    called = " ".join(fields.unread.get("DB", []) + fields.unread.get("DP", [])).lower()
    producer = producer or identify(called, " ".join(fields.unread.get("UR", []) + fields.unread.get("L2", [])))
    pmid = fields.text("AN") if _MEDLINE.match(called) else ""
    draft = (producer.from_ris or read_ris)(fields, log)
    fields.take("DB", "DP")
    locators.offer(draft.record, "pmid", pmid)
    return finish(draft, producer, log)


@cache
def _marked() -> list[Producer]:
    """The producers whose records are recognised by their tags, without naming their database."""
    return [producer for producer in producers() if producer.is_own_ris]
