"""Look-ups in one build's graph and evidence, each for many things at once."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from kg.errors import InputError
from kg.model.corrections import SpelledKind
from kg.query.display import shorten
from kg.query.graph import LocalGraph
from kg.query.terms import is_iri, text_of
from kg.resolve.spill.tables import literal, path_literal
from kg.review.evidence.stored_evidence import StoredEvidence
from kg.review.name_forms import PERSON, WORK
from kg.review.older_formats.evidence import refuse_first_format
from kg.review.schema import Sketch
from kg.write.side_files import IDENTITIES, beside

_NAMES = {
    WORK: "?thing a kg:Publication ; dcterms:title ?name",
    PERSON: "?thing foaf:name ?name",
    SpelledKind.ORGANIZATION: "?thing a foaf:Organization ; skos:prefLabel ?name",
    SpelledKind.VENUE: "?thing dcterms:title ?name MINUS { ?thing a kg:Publication } MINUS { ?thing a void:Dataset }",
    SpelledKind.CITED: "?thing a kg:CitedWork ; rdfs:label ?name",
    SpelledKind.KEYWORD: "?thing kg:usualSpelling ?name",
}
_MENTIONS = """
    SELECT ?work ?person ?position (COALESCE(?printed, ?name) AS ?shown) {{
        VALUES ?work {{ {} }} ?work pro:isDocumentContextFor ?role . ?role pro:isHeldBy ?person ; co:index ?position .
        ?person foaf:name ?name OPTIONAL {{ ?role kg:rawName ?printed }}
    }}
"""
_NUMBERS_OF_WORKS = """
    SELECT ?person (COUNT(*) AS ?works) {{ VALUES ?person {{ {} }} ?role pro:isHeldBy ?person }} GROUP BY ?person
"""
_REDIRECTED = "SELECT ?old ?new {{ VALUES ?old {{ {} }} ?old owl:sameAs ?new . ?new a ?class }}"


class Mention(NamedTuple):
    position: int  # from 1
    name: str  # as printed
    person: str


class Spelling(NamedTuple):
    kind: str
    text: str
    thing: str
    mentions: int
    evidence: str
    is_chosen: bool  # It is one of those that were asked for, and not just of the same thing.


class Built:
    def __init__(self, graph: LocalGraph) -> None:
        self.graph, self.evidence = graph, StoredEvidence(graph.path)
        refuse_first_format(self.evidence, "how certain each merge is")
        self._names: dict[str, dict[str, str]] = {}

    def rows(self, query: str) -> Iterator[tuple[str, ...]]:
        """The answer to SPARQL as text, which is empty where nothing is bound."""
        return (tuple(map(text_of, row)) for row in self.graph.run(query).terms())

    def rows_about(self, query: str, iris: Iterable[str]) -> Iterator[tuple[str, ...]]:
        """The query has a place for the IRIs."""
        listed = " ".join(f"<{iri}>" for iri in sorted(set(iris)) if is_iri(iri))
        return self.rows(query.format(listed)) if listed else iter(())

    def one_value_each(self, query: str, iris: Iterable[str]) -> dict[str, str]:
        return {row[0]: row[1] for row in self.rows_about(query, iris)}

    def values(self, iri: str) -> defaultdict[str, list[str]]:
        """All that the graph says of one thing, by the short name of each property."""
        values = defaultdict(list)
        for property, value in sorted(self.rows_about("SELECT ?property ?value {{ {} ?property ?value }}", [iri])):
            values[shorten(property)].append(value)
        return values

    def names(self, kind: str) -> dict[str, str]:
        """Of all things of a kind, by their IRIs."""
        if kind not in self._names:
            self._names[kind] = {row[0]: row[1] for row in self.rows(f"SELECT ?thing ?name {{ {_NAMES[kind]} }}")}
        return self._names[kind]

    @cached_property
    def work_of(self) -> dict[str, str]:
        """By the name of each record."""
        return dict(self.evidence.rows("SELECT other, about FROM evidence WHERE sort = 'record' ORDER BY other"))

    @cached_property
    def records_of(self) -> defaultdict[str, list[str]]:
        """The names of each work's records."""
        records = defaultdict(list)
        for record, work in self.work_of.items():
            records[work].append(record)
        return records

    def sketches(self, records: Iterable[str]) -> dict[str, Sketch]:
        """Each record's own fields, by its name. The graph has only those that won."""
        identities = beside(self.graph.path, IDENTITIES)
        fields = [field for field in Sketch.__struct_fields__ if field != "record_offset"]
        select = f"""
            SELECT evidence.other, {", ".join(f"own.{field}" for field in fields)}
            FROM evidence JOIN read_parquet({path_literal(str(identities))}) own ON own.id = evidence.one
            WHERE evidence.sort = 'record' AND own.builds_absent = 0 AND evidence.other IN {_one_of(records)}
        """
        try:
            rows = self.evidence.rows(select)
        except InputError as error:
            cause = "is missing, damaged or from an earlier version of bibkg"
            raise InputError(f"{identities.name} {cause}. `kg build` writes it again.") from error
        return {name: Sketch(**dict(zip(fields, values, strict=True))) for name, *values in rows}

    def mentions(self, works: Iterable[str]) -> defaultdict[str, list[Mention]]:
        """The people of each work, in order."""
        found = defaultdict(list)
        for work, person, position, name in self.rows_about(_MENTIONS, works):
            found[work].append(Mention(int(position), name, person))
        for people in found.values():
            people.sort()
        return found

    def present_iris(self, iris: Iterable[str]) -> dict[str, str]:
        """Where those of an earlier build lead now."""
        return self.one_value_each(_REDIRECTED, iris)

    def numbers_of_works(self, people: Iterable[str]) -> dict[str, int]:
        return {person: int(works) for person, works in self.rows_about(_NUMBERS_OF_WORKS, people)}

    def spellings_of(self, things: Iterable[str]) -> defaultdict[str, list[Spelling]]:
        """By their thing, the most used first."""
        return self.spellings_among(f"about IN {_one_of(things)}")

    def spellings_like(self, texts: Iterable[str]) -> defaultdict[str, list[Spelling]]:
        """All spellings of the things that have one of these."""
        return self.spellings_among(f"other IN {_one_of(texts)}")

    @cached_property
    def ambiguous_spellings(self) -> set[tuple[str, str]]:
        """The kind and the text in lower case of those that stand for several things, as a series' name may."""
        return set(
            self.evidence.rows("""
            SELECT one, lower(other) FROM evidence WHERE sort = 'spelling' GROUP BY ALL HAVING min(about) != max(about)
        """)
        )

    def spellings_among(self, chosen: str) -> defaultdict[str, list[Spelling]]:
        """All spellings of the things that have one whose row of evidence meets this condition."""
        rows = self.evidence.rows(f"""
            SELECT one, other, about, sum(facts[1]::INTEGER) AS mentions, max(facts[2]), bool_or({chosen})
            FROM evidence
            WHERE sort = 'spelling' AND about IN (SELECT about FROM evidence WHERE sort = 'spelling' AND {chosen})
            GROUP BY one, other, about ORDER BY mentions DESC, other
        """)
        found = defaultdict(list)
        for spelling in map(Spelling._make, rows):
            found[spelling.thing].append(spelling)
        return found


def _one_of(texts: Iterable[str]) -> str:
    """DuckDB splits one long text far sooner than it parses a long list. Clean text has no line ends."""
    return f"(SELECT unnest(string_split({literal(chr(10).join(texts))}, chr(10))))"
