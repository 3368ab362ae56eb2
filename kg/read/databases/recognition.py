"""Which database a RIS or BibTeX record came from, and the marks that this database leaves in its values."""

import re
from functools import lru_cache
from typing import NamedTuple

from kg.model.records import Funding, Organization, Record
from kg.read.databases.scopus import values as scopus
from kg.read.fields.titles import without_medline_marks


class Database(NamedTuple):
    name: str = ""
    named: str = ""  # a pattern for what a record calls it, in lower case
    address: str = ""  # a pattern for the address of a record there
    marks_titles: bool = False  # with MEDLINE's final stop and brackets
    lists_headings: bool = False  # its keywords are its own subject headings
    appends_rights: bool = False  # the publisher's copyright line ends the abstract


UNKNOWN = Database()
_OVID = r"ovid[.-]com\S*?[?&]D="
OVID_MEDLINE = Database(
    "MEDLINE (Ovid)", r"ovid medline", _OVID + r"(?:me[ds]\w*|prem|pmnm\d*|ppez\w?)&", True, True, True
)
CENTRAL = Database("Cochrane CENTRAL", r"cochrane central", rf"/central/CN-\d|{_OVID}cctr&", lists_headings=True)
EBSCO = Database("EBSCOhost", r"ebscohost", r"search[.-]ebscohost[.-]com", marks_titles=True)
EMBASE = Database("Embase", r"embase", r"embase\.com/")
SCOPUS = Database(scopus.SOURCE, r"scopus", r"scopus\.com/(?:inward|record|pages)")
# The first that fits decides. Embase credits some of its records to MEDLINE, and so comes before it.
_DATABASES = (
    SCOPUS,
    CENTRAL,
    Database("Embase", "", _OVID + r"o?em(?:e[dxz]|cz)\w*&", marks_titles=True, appends_rights=True),
    EMBASE,
    OVID_MEDLINE,
    Database("PsycInfo", r"psycinfo", _OVID + r"psy[ch]\w*&", marks_titles=True),
    EBSCO,
    Database("PubMed", r"^(?:pubmed|nlm)\b", marks_titles=True),
    Database("ProQuest", r"proquest", r"proquest\.com/\S*docview/"),
    Database("IEEE Xplore", r"ieee xplore"),
    Database("ERIC", r"^eric\b"),
    Database("Lens", r"^(?:the )?lens\b", r"//(?:www\.)?lens\.org/"),
)
_ADDRESSES = [(re.compile(database.address), database) for database in _DATABASES if database.address]
MAY_TELL = re.compile(r"ovid|/CN-|ebsco|embase|scopus|proquest|lens\.org")

_NOTICE = re.compile(
    r"\[(?:ABSTRACT FROM [A-Z]++|PUBLICATION ABSTRACT|Copyright &y& Elsevier)\]"
    r"|Copyright of .{1,300}? is the property of .{1,300}? and its content may not be copied.*"
    r"|\(PsycI(?:NFO|nfo) Database Record[^()]*+(?:\(c\)[^()]*+)?\)"
)
_RIGHTS = re.compile(r"(?<=[.?!)\]]) ?(Copyright ?(?:©|\(c\)|\d{4}).{0,300})$")
_GRANT = re.compile(r"(.+?), ((?=[^,]*\d).*)")
_FUNDER_LAST = re.compile(
    r"(?=(?:[a-z./-]*+[A-Z\d]){2}[^\s,]*+, )(?:((?=[^,]*\d)[^,]++), )?(?:[^\s,]++, )?([^\d, ]++ \D++)"
)
_DOUBLED_NAME = re.compile(r"^(.{4,200}?)\1")


def identify(called: str, addresses: str) -> Database:
    """From the record's own word for its database, in lower case, or else from its web addresses."""
    by_name = _named(called)
    if MAY_TELL.search(addresses):
        by_address = next((database for pattern, database in _ADDRESSES if pattern.search(addresses)), UNKNOWN)
        # The address also tells the platform, whose habits these are.
        if by_name is UNKNOWN or by_name.name == by_address.name:
            return by_address
    return by_name


@lru_cache(1 << 8)
def _named(called: str) -> Database:
    return next((each for each in _DATABASES if each.named and re.search(each.named, called)), UNKNOWN)


def apply_habits(record: Record, database: Database) -> None:
    """Names the record's source, and takes that database's marks out of the title and the abstract."""
    record.source = record.source or database.name
    if database.marks_titles:
        record.title = without_medline_marks(record.title)
        record.other_titles = tuple(filter(None, map(without_medline_marks, record.other_titles)))
    record.abstract = " ".join(filter(None, map(str.strip, _NOTICE.split(record.abstract))))
    if database is SCOPUS:
        record.abstract = scopus.abstract(record.abstract)
    elif database.appends_rights and (rights := _RIGHTS.search(record.abstract)):
        record.abstract, record.rights = record.abstract[: rights.start()], record.rights or rights[1]


def scopus_funding(text: str) -> tuple[Funding, ...]:
    """Until 2023 Scopus gave each funder a field, as "FunderFunder, ACRONYM, 1, 2", which its tables never had."""
    text = _DOUBLED_NAME.sub(r"\1", text)
    # Until 2017 it was "1, ACRONYM, Funder; ACRONYM, Funder".
    if all(grants := [_FUNDER_LAST.fullmatch(entry) for entry in text.split("; ")]):
        return tuple(Funding(Organization(grant[2]), grant[1] or "") for grant in grants if grant)
    grant = None if ", (" in text or "; " in text or ": " in text else _GRANT.fullmatch(text)
    return scopus.funding(f"{grant[1]}: {grant[2]}" if grant else text)
