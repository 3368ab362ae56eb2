"""Keywords that are a database's own subject headings."""

import re

from kg.model.records import Record
from kg.values import keywords

# "Nitrates/ad [Administration & Dosage]" at Ovid, "Nitrates [blood, therapeutic use]" at Cochrane
QUALIFIER = r"(?:/[a-z]{2})? \[[^\[\]]*+\]"
_LAST_QUALIFIER = re.compile(f"{QUALIFIER}$")


def take_as_headings(record: Record) -> None:
    """The record's keywords become index terms, without their qualifiers."""
    record.index_keywords = keywords.distinct(_LAST_QUALIFIER.sub("", word) for word in record.keywords)
    record.keywords = ()
