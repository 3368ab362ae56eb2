"""What matching knows of a record. To compare a new field, add it here and fill it below."""

from msgspec import Struct

from kg.match.venues.series_names import series_name
from kg.model import iris
from kg.model.records import VOLUME_KINDS, Kind, Record
from kg.values.identifiers import ARXIV_PREFIX, tidy_doi
from kg.values.names import family_of
from kg.values.pages import Pages, first_range
from kg.values.text import fold, squash

SEPARATOR = "\x1f"  # Clean text never holds this character.
COMPARED_LETTERS = 1000
_COMPARED_AUTHORS = 20


class Summary(Struct, array_like=True, gc=False, eq=False, kw_only=True):
    """The fields of one record, or of the venue that a record names, that matching compares.

    Each becomes a column in DuckDB, so it is text without tabs or line ends, or a whole number.
    """

    id: str  # a publication's record is named by `iris.record_id`, and a venue by its fingerprint
    fingerprint: str  # the hash of every field but a publication's key, by which copies and renamed entries are found
    stem: str  # the hash of the fields that identify the work
    record_offset: int = 0  # where the whole record lies in the spill
    line: int = 0  # in its chunk of the input
    iri: str  # the IRI that it gets if it joins no other; empty if that is yet to be minted
    aliases: str  # other IRIs of the same thing, separated by spaces
    format: str  # empty for a venue
    database: str
    kind: str
    modified: str
    doi: str
    identifiers: str  # each as "type:value", separated by SEPARATOR
    arxiv: str
    key: str  # the citation key, or the id at the source
    title: str
    letters: str  # the title's letters and digits, folded
    authors: str  # the name keys of the first contributors, separated by bars
    year: str
    volume: str
    issue: str
    first_page: str
    last_page: str
    edition: str
    number: str  # of a patent, report, chapter or article
    corporate_author: str
    container: str  # the id of its venue
    venue_isbns: str  # separated by spaces
    dblp: str
    export: str  # the checksum of bibkg's own export that it is from
    earlier_iri: str  # its IRI in that export
    series: str  # for proceedings, the title without its year and number
    # DuckDB joins these in from the container's summary. They are not spilled.
    venue: str = ""
    venue_kind: str = ""

    @property
    def is_venue(self) -> bool:
        return not self.format

    @property
    def is_preprint(self) -> bool:
        return _is_preprint(self.kind, self.doi)

    def was_listed_apart_from(self, other: "Summary") -> bool:
        """Whether one export lists the two as different things. That graph had more to go by, and the verdicts."""
        return bool(self.export) and self.export == other.export and self.earlier_iri != other.earlier_iri

    @property
    def pmid(self) -> str:
        return self.identifiers.partition("pmid:")[2].partition(SEPARATOR)[0]


def summarize(record: Record, fingerprint: str, container: str, base: str, name_keys: list[str]) -> Summary:
    """`name_keys` are those of the people among the record's contributors."""
    title = (f"{record.title}: {record.subtitle}" if record.subtitle else record.title)[:COMPARED_LETTERS]
    letters, people = squash(title), record.contributors()
    corporate_author = next(each.name for each in people if each.corporate) if len(people) > len(name_keys) else ""
    stem = iris.work_stem(record, letters, family_of(name_keys[0]) if name_keys else fold(corporate_author))
    pages = first_range(record.page_range) if record.page_range else Pages()
    return Summary(
        id=fingerprint if record.is_venue else iris.record_id(record, stem),
        fingerprint=fingerprint,
        stem=stem,
        iri=iris.venue_iri(record, base) if record.is_venue else iris.work_iri(record),
        aliases=f"{record.openalex} {record.dblp}",
        format=record.format,
        database=record.database,
        kind=record.kind,
        modified=record.modified,
        doi=record.doi,
        identifiers=_identifiers(record),
        arxiv=record.arxiv,
        key=record.key,
        title=title,
        letters=letters,
        authors="|".join(name_keys[:_COMPARED_AUTHORS]),
        year=record.date[:4],
        volume=record.volume,
        issue=record.issue,
        first_page=record.first_page or pages.first,
        last_page=record.last_page or pages.last,
        edition=record.edition or record.version,
        number=record.patent_number or record.article_number or record.sequence,
        corporate_author=corporate_author,
        container=container,
        venue_isbns=" ".join(record.container.isbns) if record.container else "",
        dblp=record.dblp,
        export=record.export,
        earlier_iri=record.earlier_iri,
        series=series_name(record.title) if record.kind is Kind.PROCEEDINGS else "",
    )


def _is_preprint(kind: str, doi: str) -> bool:
    return kind == Kind.PREPRINT or doi.startswith(ARXIV_PREFIX)


def _identifiers(record: Record) -> str:
    """What the record may share with another record of the same work, or of the same venue."""
    found = []
    if record.openalex:
        found.append(f"openalex:{record.openalex}")
    if record.earlier_iri:
        found.append(f"earlier:{record.earlier_iri}")
    if record.dblp:
        found.append(f"dblp:{record.dblp}")
    if not record.is_venue:
        if record.doi:
            found.append(f"doi:{tidy_doi(record.doi)}")
        if record.pmid:
            found.append(f"pmid:{record.pmid}")
        if record.pmcid:
            found.append(f"pmcid:{record.pmcid}")
        found += [f"accession:{each}" for each in record.accessions]
        if record.mag:
            found.append(f"mag:{record.mag}")
        if record.arxiv and _is_preprint(record.kind, record.doi):
            found.append(f"arxiv:{record.arxiv}")
    else:
        found += [f"issn:{issn}" for issn in sorted({record.issn_l, *iris.serial_issns(record)}) if issn]
    if record.is_venue or record.kind in VOLUME_KINDS:
        found += [f"isbn:{isbn}" for isbn in record.isbns]
        if record.title:
            found.append(f"title:{iris.venue_title(record)}")
        if record.key:
            found.append(f"key:{record.date[:4]} {record.key.lower()}")
    return SEPARATOR.join(found)
