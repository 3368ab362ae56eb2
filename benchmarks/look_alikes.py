"""The corpus's records that resemble another, as BibTeX fields. Their DOIs say which of them are one work.

The labelled sets hold few pairs that are alike and yet two works. The corpus holds many: columns, parts, errata,
replies, abstracts, editions, and a conference paper beside the article that grew from it.
"""

import tempfile
from collections import Counter
from pathlib import Path
from unittest.mock import patch

import kg
from kg.model.records import PART_KINDS, VOLUME_KINDS, Kind, Record
from kg.resolve.parts import Part
from kg.values.text import squash

_FOLDERS = ("bibtex", "crossref", "csl", "exports", "medline", "openalex", "ris")
_ENTRY_TYPES = dict.fromkeys(PART_KINDS, "incollection") | dict.fromkeys(VOLUME_KINDS, "book")
_ENTRY_TYPES |= {Kind.CONFERENCE_PAPER: "inproceedings", Kind.REPORT: "techreport", Kind.DOCTORAL_THESIS: "phdthesis"}
_ENTRY_TYPES |= dict.fromkeys((Kind.OTHER, Kind.DATASET, Kind.SOFTWARE, Kind.WEB_CONTENT), "misc")
_SHARED_LETTERS = 20
_MOST_AUTHORS = 20


def look_alikes(corpus: Path) -> list[dict[str, str]]:
    """Preprints are left out, since a record without its DOI may no longer show that it is one."""
    records = [each for each in _read(corpus) if each.doi and each.title and each.kind is not Kind.PREPRINT]
    distinct = [dict(fields) for fields in sorted({tuple(_as_fields(each).items()) for each in records})]
    bearers = Counter(trait for fields in distinct for trait in _traits(fields))
    return [fields for fields in distinct if any(bearers[trait] > 1 for trait in _traits(fields))]


def _read(corpus: Path) -> list[Record]:
    """Runs a real build, and takes the records as it reads them."""

    def take(part: Part, record: Record, line: int) -> None:
        records.append(record)
        if len(records) == 1:  # A build refuses to go on with no record at all.
            spill(part, record, line)

    records: list[Record] = []
    spill = Part.add_with_venues
    with tempfile.TemporaryDirectory() as scratch, patch.object(Part, "add_with_venues", take):
        kg.build([corpus / folder for folder in _FOLDERS], Path(scratch, "graph.ttl"), link="ids", jobs=1)
    return records


def _as_fields(record: Record) -> dict[str, str]:
    names = [
        f"{each.family}, {each.given}" if each.family and each.given else each.name
        for each in record.authors[:_MOST_AUTHORS]
    ]
    return {
        "doi": record.doi,
        "ENTRYTYPE": _ENTRY_TYPES.get(record.kind, "article"),
        "title": f"{record.title}: {record.subtitle}" if record.subtitle else record.title,
        "author": " and ".join(names),
        "year": record.date[:4],
        "booktitle" if record.kind in PART_KINDS else "journal": record.container.title if record.container else "",
        "volume": record.volume,
        "number": record.issue,
        "pages": record.page_range or "--".join(filter(None, (record.first_page, record.last_page))),
        "eid": record.article_number,
        "edition": record.edition,
    }


def _traits(fields: dict[str, str]) -> set[tuple[str, ...]]:
    letters, first_author = squash(fields["title"]), squash(fields["author"].partition(",")[0])
    traits = {("start", letters[:_SHARED_LETTERS]), ("end", letters[-_SHARED_LETTERS:], first_author)}
    return traits | ({("author", first_author, fields["year"], fields["volume"])} if first_author else set())
