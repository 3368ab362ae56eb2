"""CSL-JSON, one item a line."""

from collections.abc import Iterable, Iterator

import orjson

from kg.export.works.keys import citation_keys
from kg.export.works.types import types_of
from kg.export.works.work import Name, Work
from kg.model.checksum import CHECKSUM


def csl_json(works: Iterable[Work]) -> Iterator[str]:
    listed = list(works)
    yield "["
    for position, item in enumerate(map(_item, listed, citation_keys(listed)), 1):
        text = orjson.dumps(item).decode()
        if position < len(listed):
            yield f"\n{text},"
        else:
            # The item ends with its "custom" object, which is where CSL allows further keys.
            yield from (f'\n{text.removesuffix("}}")},"file":"', CHECKSUM, '"}}')
    yield "\n]\n"


def _item(work: Work, key: str) -> dict[str, object]:
    types = types_of(work)
    fields = {
        "id": key,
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
    return {name: value for name, value in fields.items() if value}


def _name(name: Name) -> dict[str, str]:
    if name.corporate:
        return {"literal": name.family}
    parts = {"family": name.family, "given": name.given, "suffix": name.suffix}
    return {part: text for part, text in parts.items() if text}
