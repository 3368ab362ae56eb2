"""RIS, with the tags that EndNote and Zotero use."""

from collections.abc import Iterator

from kg.export.works.types import types_of
from kg.export.works.work import Name, Work
from kg.model.checksum import CHECKSUM

_END = "ER  - \r\n\r\n"


def ris(works: list[Work]) -> Iterator[str]:
    yield from (_record(work) + _END for work in works[:-1])
    if works:
        # RIS has no comments. C8 is a field for the user's own purposes, which Zotero passes over.
        yield from (f"{_record(works[-1])}C8  - ", CHECKSUM, f"\r\n{_END}")


def _record(work: Work) -> str:
    types = types_of(work)
    fields = [
        ("TY", types.ris),
        ("DP", "bibkg"),
        ("TI", work.title),
        *_people("AU", work.authors),
        ("AU", "et al." if work.authors_incomplete else ""),
        *_people("A2", work.editors),
        *_people("A4", work.translators),
        ("PY", work.date[:4]),
        ("DA", work.date.replace("-", "/") if len(work.date) > 4 else ""),
        ("T2", work.venue),
        ("T3", work.series),
        ("VL", work.volume),
        ("IS", work.issue or work.number),
        ("SP", work.first_page),
        ("EP", work.last_page),
        ("ET", work.edition),
        ("PB", work.publisher),
        ("CY", work.place),
        ("M3", types.genre),
        ("SN", "; ".join(work.isbns + work.issns)),
        ("DO", work.doi),
        ("C2", work.pmcid),
        *[("UR", url) for url in work.urls],
        *work.named("ris").items(),
        *[("KW", keyword) for keyword in work.all_keywords()],
        # DB holds one database, and programs take it to say whose habits the record has. So the sources are a note.
        *[("N1", note) for note in work.notes(("PMID", work.pmid), ("arXiv", work.arxiv))],
    ]
    return "".join([f"{tag}  - {text}\r\n" for tag, text in fields if text])


def _people(tag: str, names: list[Name]) -> list[tuple[str, str]]:
    return [(tag, name.inverted()) for name in names]
