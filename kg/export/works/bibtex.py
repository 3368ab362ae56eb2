"""BibTeX in UTF-8, with the field names that both BibTeX and biblatex know."""

import re
from functools import lru_cache
from typing import BinaryIO

from kg.export.works.keys import with_citation_keys
from kg.export.works.types import types_of
from kg.export.works.work import Name, Work
from kg.export.works.work_list import WorkList
from kg.model.checksum import append_checksum
from kg.values.tex_escapes import escaped

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH_MACROS = {f"{number:02}": name for number, name in enumerate(_MONTHS, 1)}
_PUBLISHER_FIELDS = {
    "techreport": "institution",
    "thesis": "institution",
    "phdthesis": "school",
    "mastersthesis": "school",
}
_SPLITS_A_NAME = re.compile(r",|(?:^| )and(?: |$)", re.I)


def write_bibtex(works: WorkList, file: BinaryIO) -> None:
    file.write(b"% Written by bibkg. The next export to this file replaces it, unless you have changed it.\n")
    for key, (entry_type, fields) in with_citation_keys(works, _type_and_fields):
        file.write(f"\n@{entry_type}{{{key},\n{fields}}}\n".encode())
    append_checksum(file, "\n% ", "\n")


def _type_and_fields(work: Work) -> tuple[str, str]:
    types = types_of(work)
    is_part = work.is_in_volume or types.bibtex in ("inproceedings", "incollection")
    texts = {
        "booktitle" if is_part else "journal": work.venue,
        "series": work.series,
        "year": work.date[:4],
        "day": work.date[8:].lstrip("0"),
        "volume": work.volume,
        "number": work.issue or work.number,
        "edition": work.edition,
        _PUBLISHER_FIELDS.get(types.bibtex, "publisher"): work.publisher,
        "address": work.place,
        "type": types.genre,
        "isbn": ", ".join(work.isbns),
        "issn": ", ".join(work.issns),
        "pmid": work.pmid,
        "pmcid": work.pmcid,
        "eprint": work.arxiv,
        "archiveprefix": work.arxiv and "arXiv",
        **work.named("bibtex"),
        "keywords": work.keyword_list(),
        "identifiers": "; ".join(work.accessions),
        "sources": "; ".join(work.sources),
        "note": "Retracted" if work.is_retracted else "",
        "bibkgid": work.id,
        "bibkg": work.listing(types.bibtex).line(),
    }
    fields = {
        # The inner braces keep the capitals, since nothing says which words are names.
        "title": work.title and f"{{{escaped(work.title)}}}",
        "author": " and ".join([*map(_name, work.authors), *["others"] * work.authors_incomplete]),
        "editor": " and ".join(map(_name, work.editors)),
        "translator": " and ".join(map(_name, work.translators)),
        "doi": _verbatim(work.doi),
        "url": _verbatim(work.urls[0]) if work.urls else "",
        "pages": "--".join(map(escaped, filter(None, (work.first_page, work.last_page)))),
        **{name: escaped(text) for name, text in texts.items() if text},
    }
    lines = [f"  {name} = {{{text}}},\n" for name, text in fields.items() if text]
    if month := _MONTH_MACROS.get(work.date[5:7]):
        lines.append(f"  month = {month},\n")
    return types.bibtex, "".join(lines)


def _verbatim(address: str) -> str:
    """Styles print these fields as they stand, so only what would end the field is changed, as in any address."""
    return address.replace("{", "%7B").replace("}", "%7D").replace("\\", "%5C")


@lru_cache(1 << 16)
def _name(name: Name) -> str:
    if name.corporate:
        return f"{{{escaped(name.family)}}}"
    parts = [escaped(part) for part in (name.family, name.suffix, name.given) if part]
    parts = [f"{{{part}}}" if _SPLITS_A_NAME.search(part) else part for part in parts]
    # Initials in a family name would make it look like a whole name of its own.
    if "." in name.family:
        parts[0] = f"{{{escaped(name.family)}}}"
    # Without a given name after a comma, BibTeX would take a part of the family name, or the suffix, for one.
    if not name.given and (name.suffix or not name.family.isalpha()):
        parts.append("{}")
    return ", ".join(parts)
