"""RIS, with the tags that EndNote and Zotero use.

RIS has no comments. What only bibkg reads is in C8, a field for the user's own purposes, which Zotero passes over.
"""

from typing import BinaryIO

from kg.export.works.types import types_of
from kg.export.works.work import Name, Work
from kg.export.works.work_list import WorkList, add_checksum_to_last_record

# A book's A2 edits its series, and a patent's is an office.
_EDITOR_TAGS = {"BOOK": "A3"} | dict.fromkeys(["JOUR", "CHAP", "CPAPER", "ENCYC"], "A2")
_NUMBERED = ("RPRT", "STAND", "PAT")  # the types whose SN is the work's own number
_END = "ER  - \r\n\r\n"


def write_ris(works: WorkList, file: BinaryIO) -> None:
    file.writelines(works.each(_record))
    add_checksum_to_last_record(file, _END, "C8  - ", f"\r\n{_END}")


def _record(work: Work) -> bytes:
    types = types_of(work)
    number = "" if work.issue else work.number
    is_numbered = bool(number) and types.ris in _NUMBERED
    standard_numbers = "; ".join(work.isbns + work.issns)
    in_notes = [
        ("PMID", work.pmid),
        ("PMCID", "" if types.ris == "JOUR" else work.pmcid),  # For a chapter, C2 is its book's author.
        ("arXiv", work.arxiv),
        ("Numbers", standard_numbers if is_numbered else ""),
    ]
    fields = [
        ("TY", types.ris),
        ("ID", work.id),
        ("DP", "bibkg"),
        ("C8", f"bibkg {work.listing(types.ris).line()}"),
        ("TI", work.title),
        *_people("AU", work.authors),
        *_people(_EDITOR_TAGS.get(types.ris, "ED"), work.editors),
        *_people("A4", work.translators),
        ("PY", work.date[:4]),
        ("DA", work.date.replace("-", "/") if len(work.date) > 4 else ""),
        ("T2", work.venue),
        # Zotero takes a paper's T2 for the conference's name, whereas screening tools know no other tag for a venue.
        ("C3", work.venue if types.ris == "CPAPER" else ""),
        ("T3", work.series),
        ("VL", work.volume),
        ("SE" if types.ris == "CHAP" else "IS", "" if is_numbered else work.issue or number),
        ("SP", work.first_page),
        ("EP", work.last_page),
        ("ET", work.edition),
        ("PB", work.publisher),
        ("CY", work.place),
        ("M3", types.genre),
        ("SN", number if is_numbered else standard_numbers),
        ("DO", work.doi),
        ("C2", work.pmcid if types.ris == "JOUR" else ""),
        *[("UR", url) for url in work.urls],
        *work.named("ris").items(),
        *[("KW", keyword) for keyword in work.all_keywords()],
        # DB holds one database, and programs take it to say whose habits the record has. So the sources are a note.
        *[("N1", note) for note in work.notes(*in_notes)],
    ]
    return "".join([f"{tag}  - {text}\r\n" for tag, text in fields if text] + [_END]).encode()


def _people(tag: str, names: list[Name]) -> list[tuple[str, str]]:
    return [(tag, name.inverted()) for name in names]
