"""CSL-JSON, one item a line."""

from typing import BinaryIO

import orjson

from kg.export.works.keys import with_citation_keys
from kg.export.works.types import types_of
from kg.export.works.work import Name, Work
from kg.export.works.work_list import WorkList, add_checksum_to_last_record


def write_csl_json(works: WorkList, file: BinaryIO) -> None:
    start = b"["
    for key, item in with_citation_keys(works, _item):
        file.write(b'%s\n{"id":%s,%s' % (start, orjson.dumps(key), item.removeprefix(b"{")))
        start = b","
    # An item ends with its "custom" object, which is where CSL allows further keys.
    add_checksum_to_last_record(file, "}}", ',"file":"', '"}}')
    file.write(b"\n]\n" if file.tell() else b"[\n]\n")


def _item(work: Work) -> bytes:
    """It lacks only its id."""
    types = types_of(work)
    fields = {
        "type": types.csl,
        "genre": types.genre,
        "title": work.title,
        "author": list(map(_name, work.authors)),
        "editor": list(map(_name, work.editors)),
        "translator": list(map(_name, work.translators)),
        "issued": work.date and {"date-parts": [list(map(int, work.date.split("-")))]},
        "container-title": work.venue,
        "collection-title": work.series,
        "volume": work.volume,
        "issue": work.issue,
        "page": work.pages("-"),
        "number": work.number if work.number and not work.issue else work.plain["article_number"],
        "edition": work.edition,
        "publisher": work.publisher,
        "publisher-place": work.place,
        "DOI": work.doi,
        "PMID": work.pmid,
        "PMCID": work.pmcid,
        "ISBN": ", ".join(work.isbns),
        "ISSN": ", ".join(work.issns),
        "URL": work.urls and work.urls[0],
        **work.named("csl"),
        "keyword": work.keyword_list(),
        "note": "\n".join(work.notes(("arXiv", work.arxiv))),
        "custom": {"bibkg": work.iri, "id": work.id, "listing": work.listing(types.csl).line()},
    }
    return orjson.dumps({name: value for name, value in fields.items() if value})


def _name(name: Name) -> dict[str, str]:
    if name.corporate:
        return {"literal": name.family}
    parts = {"family": name.family, "given": name.given, "suffix": name.suffix}
    return {part: text for part, text in parts.items() if text}
