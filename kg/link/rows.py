"""The narrow rows that linking works on, and the part of the spill that holds them beside their records."""

from msgspec import Struct

from kg.link import iris
from kg.link.series import series_name
from kg.records import VOLUME_KINDS, Kind, Record
from kg.spill.records import RecordWriter, encode
from kg.spill.tables import save_rows
from kg.values.identifiers import tidy_doi
from kg.values.names import name_key, reading_order
from kg.values.text import fold

_COMPARED_AUTHORS = 20
_COMPARED_LETTERS = 1000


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
    identifiers: str  # "type:value", between tabs
    arxiv: str
    title: str  # folded
    authors: str  # name keys, between tabs
    year: str
    volume: str
    first_page: str
    container: str  # the id of its venue
    dblp: str
    series: str  # of proceedings: the title without its year and number


class Mention(Struct, gc=False):
    """A person in one record."""

    place: int
    position: int  # in Record.contributors()
    name: str
    name_key: str
    given: str
    family: str
    iri: str  # from the record's own identifiers
    openalex: str
    profile_name: str


class Targets(Struct, gc=False):
    """The works that a record points at."""

    place: int
    iris: str  # between spaces


def record_id(record: Record) -> str:
    return iris.digest(encode(record))


class Part:
    """Spills records with their rows."""

    def __init__(self, folder: str, number: int, base: str) -> None:
        self._folder, self._number, self._base = folder, number, base
        self._records = RecordWriter(folder, number)
        self._added: set[str] = set()
        self.keys: list[Key] = []
        self._mentions: list[Mention] = []
        self._targets: list[Targets] = []

    def add_with_venues(self, record: Record, line: int) -> str:
        encoded = encode(record)
        own_id = iris.digest(encoded)
        if own_id not in self._added:
            self._added.add(own_id)
            container = self.add_with_venues(record.container, line) if record.container else ""
            self.add(record, encoded, own_id, container, line)
        return own_id

    def add(self, record: Record, encoded: bytes, own_id: str, container: str, line: int) -> Key:
        place = self._records.add(encoded)
        mentions = [
            Mention(
                place,
                position,
                reading_order(person.name) if "," in person.name and not person.family else person.name,
                name_key(person.name),
                person.given,
                person.family,
                iris.person_iri(person),
                person.openalex,
                person.profile_name,
            )
            for position, person in enumerate(record.contributors())
            if not person.corporate
        ]
        self._mentions += mentions
        if targets := record.references + record.related + record.versions:
            self._targets.append(Targets(place, " ".join(targets)))
        key = Key(
            own_id,
            place,
            line,
            iris.work_iri(record, own_id, self._base) if record.format else iris.venue_iri(record, self._base),
            f"{record.openalex} {record.dblp}",
            record.format,
            record.kind,
            record.modified,
            record.doi,
            "\t".join(identifiers_of(record)),
            record.arxiv,
            fold(f"{record.title} {record.subtitle}"[:_COMPARED_LETTERS]),
            "\t".join([mention.name_key for mention in mentions[:_COMPARED_AUTHORS]]),
            record.date[:4],
            record.volume,
            record.first_page,
            container,
            record.dblp,
            series_name(record.title) if record.kind is Kind.PROCEEDINGS else "",
        )
        self.keys.append(key)
        return key

    def save(self, keys_table: str) -> None:
        self._records.save()
        save_rows(self._folder, keys_table, self._number, self.keys)
        save_rows(self._folder, "mentions", self._number, self._mentions)
        save_rows(self._folder, "targets", self._number, self._targets)


def is_preprint(kind: str, doi: str) -> bool:
    return kind == Kind.PREPRINT or doi.startswith("10.48550/")


def identifiers_of(record: Record) -> list[str]:
    """What the record may share with another record of the same work, or of the same venue."""
    found = {"openalex": record.openalex, "dblp": record.dblp}
    if record.format:
        found.update(doi=tidy_doi(record.doi), pmid=record.pmid, pmcid=record.pmcid, mag=record.mag)
        if record.arxiv and is_preprint(record.kind, record.doi):
            found["arxiv"] = record.arxiv
    identifiers = [f"{name}:{value}" for name, value in found.items() if value]
    if not record.format or record.kind in VOLUME_KINDS:
        identifiers += [f"isbn:{isbn}" for isbn in record.isbns]
        if record.title:
            identifiers.append(f"title:{iris.venue_title(record)}")
        if record.key:
            identifiers.append(f"key:{record.date[:4]} {record.key.lower()}")
    if not record.format:
        identifiers += [f"issn:{issn}" for issn in {record.issn_l, *iris.serial_issns(record)} if issn]
    return identifiers
