"""Web of Science's RIS, translated into its tags."""

import re

from kg.model.problems import Log
from kg.read.databases.web_of_science import record as tags
from kg.read.databases.web_of_science.tags import LIST_TAGS, Tagged
from kg.read.fields.affiliations import add_address, add_untied_addresses
from kg.read.fields.draft import Draft
from kg.read.standards.ris.record import read_ris
from kg.read.syntax.tagged import Fields
from kg.values import name_lists
from kg.values.text import plain

_TAGS = {
    "AU": "AU",
    "A2": "BE",
    "ED": "BE",
    "AD": "C1",
    "TI": "TI",
    "T2": "SO",
    "T3": "SE",
    "CP": "CT",
    "JI": "JI",
    "J9": "J9",
    "LA": "LA",
    "PY": "PY",
    "DA": "PD",
    "C6": "EA",
    "VL": "VL",
    "IS": "IS",
    "SP": "BP",
    "EP": "EP",
    "C7": "AR",
    "MA": "MA",
    "AB": "AB",
    "KW": "DE",  # Keywords Plus follow the authors' keywords, with nothing to tell them apart
    "FU": "FU",
    "PU": "PU",
    "PI": "PI",
    "SN": "SN",
    "DO": "DI",
    "AN": "UT",
    "M3": "DT",
    **{tag: tag for translations in tags.TRANSLATIONS.values() for tag in translations},
}
_PUBLICATION_TYPES = {"JOUR": "J", "CPAPER": "C", "CHAP": "S", "BOOK": "B"}
# A reference manager keeps the accession number, but uses the tags in its own way. These give it away.
_FOREIGN_TAGS = frozenset(["UR", "ID", "DB", "DP", "ST", "J2", "JO", "JF", "T1", "PB", "CY", "L1", "N2"])
_TIMES_CITED = re.compile(r"Times Cited(?: in Web of Science Core Collection)?:\s*+(\d{1,9})\b")


def has_accession(fields: Fields) -> bool:
    return "AN" in fields.unread and tags.ACCESSION.fullmatch(fields.unread["AN"][0]) is not None


def to_draft(fields: Fields, log: Log) -> Draft:
    draft = _as_exported(fields, log) if _is_as_exported(fields) else _from_reference_manager(fields, log)
    if found := _TIMES_CITED.search(plain(" ".join(fields.unread.get("N1", ())))):
        draft.record.cited_by_count = int(found[1])
    return draft


def _is_as_exported(fields: Fields) -> bool:
    unread = fields.unread
    # The Core Collection has neither of these tags. In the regional indexes, Y1 is a title and not the year.
    is_rewritten = ("M3" in unread or "Y1" in unread) and (
        unread["AN"][0][:4] in ("WOS:", "ISI:") or "PY" not in unread
    )
    return unread.get("TY", [""])[0] in _PUBLICATION_TYPES and _FOREIGN_TAGS.isdisjoint(unread) and not is_rewritten


def _as_exported(fields: Fields, log: Log) -> Draft:
    type_name = fields.text("TY")
    tagged: Tagged = {"PT": [_PUBLICATION_TYPES[type_name]]}
    for name, tag in _TAGS.items():
        if values := fields.take(name):
            if tag in LIST_TAGS:
                tagged[tag] = [line for value in values for line in value.split("\n")]
            else:
                tagged[tag] = ["; ".join(values).replace("\n", "; " if name == "KW" else " ")]
    # A1 stands for three fields: the authors of the book, a group among the paper's authors, and the body that
    # issued the proceedings.
    # A paper with no other author has passed through a program that writes A1 for AU.
    people_tag = "AU" if "AU" not in tagged and type_name in ("JOUR", "CPAPER") else "BA"
    for name in fields.take("A1"):
        is_person = "," in name and not name_lists.ORGANIZATION.search(name)
        tagged.setdefault(people_tag if is_person else "CA" if type_name == "JOUR" else "GP", []).append(name)
    draft = tags.to_draft(tagged, log)
    log.unmapped.update(tagged.keys())
    draft.record.format, draft.record.original_types = "ris", (type_name, *draft.record.original_types)
    return draft


def _from_reference_manager(fields: Fields, log: Log) -> Draft:
    """The accession number survives, and so does the list of all the authors' addresses."""
    addresses = fields.unread.get("AD", [])
    draft = read_ris(fields, log)
    record = draft.record
    tags.add_accession(record)
    if len(addresses) == 1:
        for address in fields.take("AD"):
            for author in record.authors:
                add_address(author, plain(address))
    add_untied_addresses(record, (plain(line) for address in addresses for line in address.split("\n")))
    return draft
