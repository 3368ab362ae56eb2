"""The tables of nodes and edges, and the commands that load them.

The headings are those of Neo4j's importer. Kuzu and its successor LadybugDB go by the order of the columns.
"""

from typing import NamedTuple

_KUZU_TYPES = {"": "STRING", "long": "INT64", "boolean": "BOOLEAN"}


class Table(NamedTuple):
    name: str  # the label of its nodes, or the type of its edges
    properties: tuple[str, ...] = ()  # such as "year:long"; one without a type is text
    ends: tuple[str, str] | None = None  # the labels of the nodes that its edges lead from and to

    @property
    def file(self) -> str:
        return f"{'edges' if self.ends else 'nodes'}/{self.name}.csv"

    def headings(self) -> list[str]:
        if self.ends:
            return [f":START_ID({self.ends[0]})", f":END_ID({self.ends[1]})", *self.properties]
        return [f"id:ID({self.name})", *self.properties]

    def kuzu_statements(self) -> str:
        typed = [f"{name} {_KUZU_TYPES[kind]}" for name, _, kind in (each.partition(":") for each in self.properties)]
        first = "FROM {} TO {}".format(*self.ends) if self.ends else "id STRING PRIMARY KEY"
        return (
            f"CREATE {'REL' if self.ends else 'NODE'} TABLE {self.name} ({', '.join([first, *typed])});\n"
            f"COPY {self.name} FROM '{self.file}' (HEADER = true, AUTO_DETECT = false);\n"
        )

    def neo4j_argument(self) -> str:
        return f"--{'relationships' if self.ends else 'nodes'}={self.name}={self.file}\n"


WORK = Table(
    "Work",
    (
        *("is_publication:boolean", "title", "year:long", "doi"),
        *("type", "date", "volume", "issue", "pages", "language", "abstract"),
        *("cited_by_count:long", "is_retracted:boolean", "bibkg_id", "reference"),
    ),
)
PERSON = Table("Person", ("name", "family_name", "given_name", "orcid"))
ORGANIZATION = Table("Organization", ("name", "country", "type"))
VENUE = Table("Venue", ("title", "type"))
CONCEPT = Table("Concept", ("label", "is_generic:boolean"))
KEYWORD = Table("Keyword")
COUNTRY = Table("Country", ("name",))

_TO_WORK = "Person", "Work"
AUTHORED = Table("AUTHORED", ("position:long", "is_corresponding:boolean"), _TO_WORK)
EDITED = Table("EDITED", AUTHORED.properties, _TO_WORK)
TRANSLATED = Table("TRANSLATED", AUTHORED.properties, _TO_WORK)
CONTRIBUTED_TO = Table("CONTRIBUTED_TO", ("role", "position:long"), ("Organization", "Work"))
AFFILIATED_WITH = Table("AFFILIATED_WITH", ("work",), ("Person", "Organization"))
WRITTEN_AT = Table("WRITTEN_AT", (), ("Work", "Organization"))
WRITTEN_IN = Table("WRITTEN_IN", (), ("Work", "Country"))
FUNDED_BY = Table("FUNDED_BY", ("grants",), ("Work", "Organization"))
PART_OF = Table("PART_OF", (), ("Organization", "Organization"))
PUBLISHED_IN = Table("PUBLISHED_IN", (), ("Work", "Venue"))
CITES = Table("CITES", (), ("Work", "Work"))
HAS_KEYWORD = Table("HAS_KEYWORD", ("is_by_authors:boolean",), ("Work", "Keyword"))
HAS_SUBJECT = Table("HAS_SUBJECT", (), ("Work", "Concept"))
HAS_TOPIC = Table("HAS_TOPIC", (), ("Work", "Concept"))
MENTIONS = Table("MENTIONS", (), ("Work", "Concept"))
BROADER = Table("BROADER", (), ("Concept", "Concept"))

# Nodes are first, since they must be loaded before their edges.
TABLES = (
    *(WORK, PERSON, ORGANIZATION, VENUE, CONCEPT, KEYWORD, COUNTRY),
    *(AUTHORED, EDITED, TRANSLATED, CONTRIBUTED_TO, AFFILIATED_WITH, WRITTEN_AT, WRITTEN_IN, FUNDED_BY, PART_OF),
    *(PUBLISHED_IN, CITES, HAS_KEYWORD, HAS_SUBJECT, HAS_TOPIC, MENTIONS, BROADER),
)
LOADING_COMMANDS = {
    "kuzu.cypher": "".join(table.kuzu_statements() for table in TABLES),
    "neo4j.args": "".join(table.neo4j_argument() for table in TABLES),
}
