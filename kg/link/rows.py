"""The narrow rows that linking works on, and the part of the spill that holds them beside their records."""

from functools import lru_cache

from msgspec import Struct

from kg.link import iris
from kg.link.series import series_name
from kg.records import VOLUME_KINDS, Kind, PackedOrganization, Record, unpack_organization
from kg.spill.records import RecordWriter, decode, encode
from kg.spill.tables import RowWriter
from kg.values.identifiers import tidy_doi
from kg.values.names import name_key, reading_order
from kg.values.text import squash

SEPARATOR = "\x1f"  # no clean text holds it
_COMPARED_AUTHORS = 20
_COMPARED_LETTERS = 1000

# In SQL
IS_PREPRINT = f"(kind = '{Kind.PREPRINT}' OR starts_with(doi, '10.48550/'))"
KEY_WITH_VENUE = """SELECT * FROM (
    SELECT keys.*, coalesce(venue.title, '') AS venue, coalesce(venue.kind, '') AS venue_kind
    FROM keys LEFT JOIN keys venue ON venue.id = keys.container)"""


class Key(Struct, gc=False):
    """A record, as far as linking looks at it."""

    id: str  # the hash of its content
    place: int
    line: int
    iri: str  # if it stays alone
    aliases: str  # other IRIs of the same thing, between spaces
    format: str  # empty for a venue
    kind: str
    modified: str
    doi: str
    identifiers: str  # "type:value", between unit separators
    arxiv: str
    key: str
    title: str
    letters: str  # of the title
    authors: str  # name keys, between bars
    year: str
    volume: str
    issue: str
    first_page: str
    last_page: str
    edition: str
    number: str  # of a patent, report, chapter or article
    body: str  # the first corporate author
    container: str  # the id of its venue
    dblp: str
    topic: str
    series: str  # of proceedings: the title without its year and number
    venue: str = ""  # the container's title, which is not spilled but joined in
    venue_kind: str = ""  # likewise


class Mention(Struct, gc=False):
    """A person in one record."""

    place: int
    position: int  # in Record.contributors()
    role: str  # "a" for an author
    name: str
    name_key: str
    given: str
    family: str
    orcid: str
    openalex: str
    profile_name: str
    affiliations: str  # between bars


class Targets(Struct, gc=False):
    """The works that a record points at."""

    place: int
    iris: str  # between spaces


_Rows = tuple[str, str, list[str], str]  # a record's id, and its key, mentions and targets without its place


def record_id(record: Record) -> str:
    return iris.digest(encode(record))


class Part:
    """Spills records with their rows."""

    def __init__(self, folder: str, number: int, base: str, keys_table: str) -> None:
        self._base = base
        self._venue_ids: dict[bytes, str] = {}
        self._records = RecordWriter(folder, number)
        self._keys, self._mentions, self._targets = (
            RowWriter(folder, table, number)
            for table in (keys_table, keys_table.replace("keys", "mentions"), "targets")
        )

    def close(self) -> None:
        for writer in self._records, self._keys, self._mentions, self._targets:
            writer.close()

    def add_with_venues(self, record: Record, line: int) -> None:
        container = self._add_venue(record.container, line) if record.container else ""
        encoded = encode(record)
        self.add(record, encoded, iris.digest(encoded), container, line)

    def add(
        self, record: Record, encoded: bytes, own_id: str, container: str, line: int, iri: str = "", aliases: str = ""
    ) -> None:
        self._write(encoded, line, _rows(record, own_id, container, self._base, iri, aliases))

    def _add_venue(self, venue: Record, line: int) -> str:
        if not (own_id := self._venue_ids.get(encoded := encode(venue))):
            rows = _venue_rows(encoded, self._add_venue(venue.container, line) if venue.container else "", self._base)
            self._write(encoded, line, rows)
            own_id = self._venue_ids[encoded] = rows[0]
        return own_id

    def _write(self, encoded: bytes, line: int, rows: _Rows) -> None:
        own_id, key, mentions, targets = rows
        place = f"{self._records.add(encoded)}\t"
        self._keys.add_line(f"{own_id}\t{place}{line}\t{key}\n")
        if mentions:
            self._mentions.add_line(place + f"\n{place}".join(mentions) + "\n")
        if targets:
            self._targets.add_line(f"{place}{targets}\n")


@lru_cache(1 << 14)
def _venue_rows(encoded: bytes, container: str, base: str) -> _Rows:
    """Most venues come back in part after part."""
    return _rows(decode(encoded), iris.digest(encoded), container, base, "", "")


def _rows(record: Record, own_id: str, container: str, base: str, iri: str, aliases: str) -> _Rows:
    mentions, name_keys, body, authors = [], [], "", len(record.authors)
    for position, person in enumerate(record.contributors()):
        name = person.name
        if person.corporate:
            body = body or name
            continue
        name_keys.append(folded := name_key(name))
        mention = (
            f"{position}\ta" if position < authors else f"{position}\te",
            reading_order(name) if "," in name and not person.family else name,
            folded,
            person.given,
            person.family,
            person.orcid,
            person.openalex,
            person.profile_name,
            _names(person.organizations) if person.organizations else "|".join(person.affiliations)[:_COMPARED_LETTERS],
        )
        mentions.append("\t".join(mention))
    title = (f"{record.title}: {record.subtitle}" if record.subtitle else record.title)[:_COMPARED_LETTERS]
    key = (
        iri or (iris.work_iri(record, own_id, base) if record.format else iris.venue_iri(record, base)),
        aliases or f"{record.openalex} {record.dblp}",
        record.format,
        record.kind,
        record.modified,
        record.doi,
        identifiers_of(record),
        record.arxiv,
        record.key,
        title,
        squash(title),
        "|".join(name_keys[:_COMPARED_AUTHORS]),
        record.date[:4],
        record.volume,
        record.issue,
        record.first_page,
        record.last_page,
        record.edition or record.version,
        record.patent_number or record.article_number or record.sequence,
        body,
        container,
        record.dblp,
        record.primary_topic,
        series_name(record.title) if record.kind is Kind.PROCEEDINGS else "",
    )
    return own_id, "\t".join(key), mentions, record.targets()


@lru_cache(1 << 14)
def _names(organizations: tuple[PackedOrganization, ...]) -> str:
    return "|".join(unpack_organization(each).name for each in organizations)


def is_preprint(kind: str, doi: str) -> bool:
    return kind == Kind.PREPRINT or doi.startswith("10.48550/")


def identifiers_of(record: Record) -> str:
    """What the record may share with another record of the same work, or of the same venue."""
    found = []
    if record.openalex:
        found.append(f"openalex:{record.openalex}")
    if record.dblp:
        found.append(f"dblp:{record.dblp}")
    if record.format:
        if record.doi:
            found.append(f"doi:{tidy_doi(record.doi)}")
        if record.pmid:
            found.append(f"pmid:{record.pmid}")
        if record.pmcid:
            found.append(f"pmcid:{record.pmcid}")
        if record.mag:
            found.append(f"mag:{record.mag}")
        if record.arxiv and is_preprint(record.kind, record.doi):
            found.append(f"arxiv:{record.arxiv}")
    else:
        found += [f"issn:{issn}" for issn in {record.issn_l, *iris.serial_issns(record)} if issn]
    if not record.format or record.kind in VOLUME_KINDS:
        found += [f"isbn:{isbn}" for isbn in record.isbns]
        if record.title:
            found.append(f"title:{iris.venue_title(record)}")
        if record.key:
            found.append(f"key:{record.date[:4]} {record.key.lower()}")
    return SEPARATOR.join(found)
