"""JSON Lines, one whole work a line. Every line has the same keys, so that a data frame gets steady columns."""

from typing import BinaryIO

import msgspec

from kg.export.works.loading import AUTHOR, EDITOR, TRANSLATOR
from kg.export.works.whole import Contributor, WholeLoader, WholeWork
from kg.export.works.work_list import WorkList, add_checksum_to_last_record
from kg.values import identifiers

_PLACE_IN_VENUE = "series", "volume", "issue", "first_page", "last_page", "number", "edition", "publisher", "place"
_encode = msgspec.json.Encoder().encode


def write_json_lines(works: WorkList, file: BinaryIO) -> None:
    """The last line also has the checksum, under "file"."""
    loader = WholeLoader(works.loader)
    file.writelines(works.workers.map(lambda iris: map(_line, loader.works(iris)), works.iris))
    add_checksum_to_last_record(file, "}\n", ',"file":"', '"}\n')


def _line(whole: WholeWork) -> bytes:
    return _encode(_described(whole)) + b"\n"


def _described(whole: WholeWork) -> dict[str, object]:
    work, plain = whole.work, whole.work.plain
    return {
        "bibkg_id": work.id,
        "iri": work.iri,
        "type": work.kind,
        "title": work.title or None,
        "year": int(work.date[:4]) if work.date[:4].isdecimal() else None,
        "date": work.date or None,
        "identifiers": _identifiers(whole),
        "authors": list(map(_contributor, whole.contributors[AUTHOR])),
        "authors_incomplete": work.authors_incomplete,
        "editors": list(map(_contributor, whole.contributors[EDITOR])),
        "translators": list(map(_contributor, whole.contributors[TRANSLATOR])),
        "organizations": whole.organizations(),
        "countries": whole.countries(),
        "venue": whole.venue,
        **{name: getattr(work, name) or None for name in _PLACE_IN_VENUE},
        **{name: text or None for name, text in plain.items()},
        "categories": plain["categories"].split("; ") if plain["categories"] else [],
        "keywords": work.keywords,
        "index_keywords": work.index_keywords,
        "subjects": whole.subjects,
        "mentions": whole.mentions,
        "topics": whole.topics,
        "funders": whole.funders,
        "grants": whole.grants,
        "references": whole.references,
        "cited_by_count": int(work.citations) if work.citations.isdecimal() else None,
        "is_retracted": work.is_retracted,
        "is_open_access": whole.is_open_access,
        "license": whole.license or None,
        "urls": work.urls,
        "sources": work.sources,
    }


def _identifiers(whole: WholeWork) -> dict[str, object]:
    work = whole.work
    iris = [work.iri, *whole.same_as]
    found = {
        "doi": work.doi,
        "pmid": work.pmid,
        "pmcid": work.pmcid,
        "arxiv": work.arxiv,
        "openalex": list(filter(None, map(identifiers.openalex, iris))),
        "dblp": list(filter(None, map(identifiers.dblp, iris))),
        "isbn": work.isbns,
        "issn": work.issns,
        "other": work.accessions,
    }
    return {name: value for name, value in found.items() if value}


def _contributor(each: Contributor) -> dict[str, object]:
    holder, printed = each.holder, each.printed
    return {
        "iri": holder.iri,
        "name": holder.name.in_reading_order(),
        "printed_name": printed.in_reading_order(),
        "family_name": None if printed.corporate else printed.family,
        "given_name": printed.given or None,
        "orcid": holder.orcid or None,
        "is_person": holder.is_person,
        "is_corresponding": each.is_corresponding,
        "organizations": [body.iri for body in each.organizations],
        "addresses": each.addresses,
    }
