"""with_maplib.py WORKS.jsonl OUT.nt: Polars and maplib, the fastest general mapper that we know.

It leaves out abstracts, venues, cleaning, merging and provenance, and writes N-Triples, its quickest format.
"""

import sys

import polars as pl
from maplib import Model

DCT, FABIO, PRO = "http://purl.org/dc/terms/", "http://purl.org/spar/fabio/", "http://purl.org/spar/pro/"
PRISM, FOAF, OWN = "http://prismstandard.org/namespaces/basic/2.0/", "http://xmlns.com/foaf/0.1/", "urn:peer:"
TYPE, LABEL = "http://www.w3.org/1999/02/22-rdf-syntax-ns#type", "http://www.w3.org/2000/01/rdf-schema#label"
model = Model()


def strings(names: str, **others: pl.DataType) -> dict[str, pl.DataType]:
    return {name: pl.String() for name in names.split()} | others


def items(names: str, **others: pl.DataType) -> pl.DataType:
    return pl.List(pl.Struct(strings(names, **others)))


def add(frame: pl.DataFrame, subject: str, statements: dict[str, str]) -> None:
    """An object is a column of IRIs ("&name"), a column of literals ("?name") or a fixed IRI."""
    columns = {subject: "&"} | {value[1:]: value[0] for value in statements.values() if value[0] in "&?"}
    head = ", ".join(f"ottr:IRI ?{name}" if sort == "&" else f"? ?{name}" for name, sort in columns.items())
    objects = {key: f"?{value[1:]}" if value[0] in "&?" else f"<{value}>" for key, value in statements.items()}
    body = ", ".join(f"ottr:Triple(?{subject}, <{key}>, {value})" for key, value in objects.items())
    name = f"{OWN}template{abs(hash(body))}"
    model.add_template(f"<{name}> [{head}] :: {{ {body} }} .")
    model.map(name, frame.select(list(columns)), validate_iris=False)


def each(frame: pl.DataFrame, owner: str, column: str) -> pl.DataFrame:
    return frame.select(owner, column).explode(column).drop_nulls().unnest(column)


schema = strings(
    "id doi title publication_date language",
    publication_year=pl.Int64(),
    cited_by_count=pl.Int64(),
    biblio=pl.Struct(strings("volume first_page last_page")),
    authorships=items(
        "", author=pl.Struct(strings("id display_name orcid")), institutions=items("id display_name ror")
    ),
    concepts=items("wikidata display_name", score=pl.Float64()),
    topics=items("id display_name"),
    keywords=items("display_name"),
    referenced_works=pl.List(pl.String()),
)
works = pl.read_ndjson(sys.argv[1], schema=schema, ignore_errors=True).with_columns(work=pl.coalesce("doi", "id"))
add(
    works.unnest("biblio"),
    "work",
    {
        TYPE: f"{FABIO}Expression",
        f"{OWN}sameAs": "&id",
        f"{OWN}citedByCount": "?cited_by_count",
        f"{DCT}title": "?title",
        f"{DCT}issued": "?publication_date",
        f"{DCT}language": "?language",
        f"{FABIO}hasPublicationYear": "?publication_year",
        f"{PRISM}volume": "?volume",
        f"{PRISM}startingPage": "?first_page",
        f"{PRISM}endingPage": "?last_page",
    },
)

roles = each(works, "work", "authorships").with_columns(index=pl.int_range(1, pl.len() + 1).over("work"))
roles = roles.unnest("author").with_columns(person=pl.coalesce("orcid", "id"), role=pl.format("{}#{}", "work", "index"))
roles = roles.drop_nulls("person")
add(roles, "work", {f"{DCT}creator": "&person", f"{PRO}isDocumentContextFor": "&role"})
add(roles, "role", {f"{PRO}isHeldBy": "&person", f"{PRO}withRole": f"{PRO}author", f"{OWN}index": "?index"})
add(roles.unique("person"), "person", {TYPE: f"{FOAF}Person", f"{FOAF}name": "?display_name"})

bodies = each(roles, "role", "institutions").with_columns(body=pl.coalesce("ror", "id")).drop_nulls("body")
add(bodies, "role", {f"{PRO}relatesToOrganization": "&body"})
add(bodies.unique("body"), "body", {TYPE: f"{FOAF}Organization", LABEL: "?display_name"})

concepts = each(works, "work", "concepts").filter(pl.col("score") >= 0.3).drop_nulls("wikidata")
for subjects, column in (concepts, "wikidata"), (each(works, "work", "topics"), "id"):
    add(subjects, "work", {f"{DCT}subject": f"&{column}"})
    add(subjects.unique(column), column, {LABEL: "?display_name"})
add(each(works, "work", "keywords").drop_nulls(), "work", {f"{PRISM}keyword": "?display_name"})

references = works.select("work", id="referenced_works").explode("id").drop_nulls()
references = references.join(works.select("id", cited="work"), "id", "left")
add(references.with_columns(cited=pl.coalesce("cited", "id")), "work", {"http://purl.org/spar/cito/cites": "&cited"})
model.write(sys.argv[2], format="ntriples")
