"""Finds what the IRIs and identifiers in the user's decisions stand for, in this build or in an earlier one."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache

from kg.match.edits import is_respelled_name
from kg.model.corrections import Author, SpelledKind, ThingName, WholePerson
from kg.resolve.schema import WANTED, Relation, Wanted
from kg.resolve.spill.records import decode, load
from kg.resolve.spill.tables import Tables
from kg.resolve.venues.spellings import TEXT as VENUE_TEXT
from kg.review.name_forms import WORK, as_iri, minted_hash, without_kind
from kg.review.sheets.sheet_rows import SIDES, SheetRow
from kg.values import identifiers

_EARLIER_MENTIONS_TRIED = 5
# An IRI that is minted for a work comes from the stem of one of its records: see `anchor` in `works`.
_PRESENT_WORKS = """
    SELECT DISTINCT form, id FROM (
        SELECT id, unnest([stem, digest(stem || id), dblp] || string_split(identifiers, chr(31))) AS form
        FROM summaries WHERE NOT is_venue(format)
    ) SEMI JOIN wanted USING (form) ORDER BY ALL
"""
_EARLIER_WITNESSES = f"""
    SELECT DISTINCT iri, relation, lineage.id, position, name
    FROM earlier_witnesses JOIN found_records found ON found.origin = record AND is_sure JOIN lineage USING (id)
    WHERE relation IN ('{Relation.WORK}', '{Relation.PERSON}') AND iri IN (FROM wanted) ORDER BY ALL
"""
# One record for each venue that an earlier venue's or publisher's records have now. Its publisher is in the spill.
_PRESENT_VENUES = f"""
    SELECT witness.iri, relation, coalesce(venue.text, ''), min(own.record_offset)
    FROM earlier_witnesses witness JOIN lineage ON origin = record JOIN summaries own USING (id)
    LEFT JOIN (SELECT id AS container, {VENUE_TEXT} AS text FROM summaries) venue USING (container)
    WHERE relation IN ('{Relation.VENUE}', '{Relation.PUBLISHER}') AND witness.iri IN (FROM wanted)
    GROUP BY ALL ORDER BY ALL
"""


class NamedThings:
    def __init__(self, cells: Iterable[str], tables: Tables) -> None:
        self._earlier_records: dict[str, list[str]] = defaultdict(list)
        self._earlier_mentions: dict[str, list[Author]] = defaultdict(list)
        self._earlier_spellings: dict[str, list[str]] = defaultdict(list)
        self._mended_spellings: dict[str, list[str]] = defaultdict(list)
        self._present_records: dict[str, list[str]] = defaultdict(list)
        if not (texts := {without_kind(cell)[1] for cell in cells}):
            return
        tables.fill(WANTED, [Wanted(form) for text in texts for form in {as_iri(text), _work_form(text)}])
        for iri, relation, *mention in tables.rows(_EARLIER_WITNESSES):
            if relation == Relation.WORK:
                self._earlier_records[iri].append(mention[0])
            else:
                self._earlier_mentions[iri].append(Author(*mention))
        for iri, text in tables.rows("SELECT iri, text FROM earlier_spellings WHERE iri IN (FROM wanted) ORDER BY ALL"):
            self._earlier_spellings[iri].append(text)
        for iri, text in _present_spellings(tables):
            # A record may also have moved to another journal, to which no correction must follow it.
            if any(is_respelled_name(earlier, text) for earlier in self._earlier_spellings.get(iri, ())):
                self._mended_spellings[iri].append(text)
        for form, record_id in tables.rows(_PRESENT_WORKS):
            self._present_records[form].append(record_id)

    def records_of_work(self, cell: str) -> list[str]:
        """The user copied a minted IRI from an earlier build, so what it stood for there comes first."""
        return self._earlier_records.get(as_iri(cell)) or self._present_records.get(_work_form(cell), [])

    def person(self, cell: str) -> WholePerson:
        iri = as_iri(cell)
        return WholePerson(iri, tuple(self._earlier_mentions.get(iri, ())[:_EARLIER_MENTIONS_TRIED]))

    def spelled(self, kind: SpelledKind, cell: str) -> ThingName:
        _, text = without_kind(cell)
        forms = [as_iri(text)]
        # A reference may hold digits that look like either of these.
        if " " not in text:
            forms += [f"issn:{each}" for each in identifiers.issns(text)]
            forms += [f"isbn:{each}" for each in identifiers.isbns(text)]
        earlier, mended = (each.get(forms[0], []) for each in (self._earlier_spellings, self._mended_spellings))
        return ThingName(kind, text, forms, earlier, mended)


def _present_spellings(tables: Tables) -> Iterator[tuple[str, str]]:
    """The earlier IRI of each wanted venue or publisher, with what its records now name in its place."""
    rows = tables.rows(_PRESENT_VENUES)
    spilled = load(tables.folder, {offset for _, relation, _, offset in rows if relation == Relation.PUBLISHER})
    for iri, relation, venue, offset in rows:
        if relation == Relation.VENUE:
            yield iri, venue
        else:
            record = decode(spilled[offset])
            yield from ((iri, each.publisher.name) for each in (record, record.container) if each and each.publisher)


def note_citation_keys(rows: Collection[SheetRow], tables: Tables) -> None:
    """A citation key names its record, even if it looks like another name, as "arXiv:2101.00001" does."""
    doubtful = [
        (row, row[side])
        for row in rows
        for side in row.sides_with_a_thing
        if side not in record_sides(row) and not minted_hash(row[side])
    ]
    if not doubtful:
        return
    tables.fill(WANTED, map(Wanted, {name for _, name in doubtful}))
    known = "SELECT key FROM read_records UNION ALL SELECT key FROM earlier_records"
    keys = frozenset(key for (key,) in tables.rows(f"FROM ({known}) WHERE key IN (FROM wanted)"))
    for row, name in doubtful:
        if name in keys:
            row.take_as_keys(row.citation_keys | {name})


def record_sides(row: SheetRow) -> list[str]:
    """Those that name records, and not whole things. A DOI and an OpenAlex id name the records that have them."""
    if row.kind != WORK:
        return [side for side in SIDES if row[side] and row.is_about_a_person(side)]
    return [side for side in row.sides_with_a_thing if row[side] in row.citation_keys or not _work_form(row[side])]


@lru_cache(1 << 15)
def _work_form(cell: str) -> str:
    """The cell as `_PRESENT_WORKS` would give it. Empty if it is no minted IRI or other identifier of a work."""
    scheme, _, code = cell.partition(":")
    match scheme.lower():
        case "pmid":
            return f"pmid:{identifiers.pmid(code.strip())}"
        case "pmcid":
            return f"pmcid:{identifiers.pmcid(code.strip())}"
        case "arxiv":
            return f"arxiv:{identifiers.arxiv(cell)}"
        case "wos" | "scopus":
            return f"accession:{scheme.lower()}:{code}"
    # Entries from dblp have citation keys that begin with its name in capitals.
    return minted_hash(as_iri(cell)) or ("" if scheme == "DBLP" else identifiers.dblp(as_iri(cell)))
