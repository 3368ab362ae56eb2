"""with_morph_kgc.py WORKS.jsonl OUT.nt: Morph-KGC on all cores, with an RML mapping.

Its JSON reader cannot follow nested lists, so the works are first laid out as tables, which it also reads fastest.
It leaves out abstracts, venues, cleaning, merging and provenance.
"""

import csv
import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

DCT, SPAR, LABEL = "http://purl.org/dc/terms/", "http://purl.org/spar/", "http://www.w3.org/2000/01/rdf-schema#label"
# For each table, the property of each column after the subject's. An IRI's is marked by "&".
TABLES = {
    "works": [f"{DCT}title", f"{DCT}issued", f"{DCT}language", f"{SPAR}fabio/hasPublicationYear", "urn:peer:cited"],
    "authors": [f"&{DCT}creator", f"&{SPAR}pro/isDocumentContextFor"],
    "roles": [f"&{SPAR}pro/isHeldBy", "urn:peer:index"],
    "affiliations": [f"&{SPAR}pro/relatesToOrganization"],
    "subjects": [f"&{DCT}subject"],
    "citations": [f"&{SPAR}cito/cites"],
    "labels": [LABEL],
}


def rows(record: dict[str, Any]) -> Iterator[tuple[Any, ...]]:
    work = record["doi"] or record["id"]
    yield (
        "works",
        work,
        *map(record.get, ("title", "publication_date", "language", "publication_year", "cited_by_count")),
    )
    for index, authorship in enumerate(record["authorships"], 1):
        if person := authorship["author"].get("orcid") or authorship["author"].get("id"):
            yield "authors", work, person, f"{work}#{index}"
            yield "roles", f"{work}#{index}", person, index
            yield "labels", person, authorship["author"]["display_name"]
            for body in authorship["institutions"]:
                yield "affiliations", f"{work}#{index}", body.get("ror") or body.get("id")
                yield "labels", body.get("ror") or body.get("id"), body.get("display_name")
    for subject in [each for each in record["concepts"] if float(each["score"]) >= 0.3] + record.get("topics", []):
        yield "subjects", work, subject.get("wikidata") or subject["id"]
        yield "labels", subject.get("wikidata") or subject["id"], subject["display_name"]
    yield from (("citations", work, cited) for cited in record["referenced_works"])


def mapping(table: str, path: Path) -> str:
    maps = "".join(
        f" ; rr:predicateObjectMap [ rr:predicate <{name.lstrip('&')}> ; rr:objectMap"
        f' [ rml:reference "c{column}" ; rr:termType rr:{"IRI" if name[0] == "&" else "Literal"} ] ]'
        for column, name in enumerate(TABLES[table], 1)
    )
    source = f'rml:logicalSource [ rml:source "{path}" ; rml:referenceFormulation ql:CSV ]'
    return f'<urn:peer:{table}> {source} ; rr:subjectMap [ rml:reference "c0" ; rr:termType rr:IRI ]{maps} .\n'


with tempfile.TemporaryDirectory() as scratch, open(sys.argv[1], "rb") as lines:
    tables = {name: [[f"c{column}" for column in range(len(columns) + 1)]] for name, columns in TABLES.items()}
    for line in lines:
        for name, *cells in rows(json.loads(line)):
            tables[name].append(cells)
    rules = "PREFIX rr: <http://www.w3.org/ns/r2rml#> PREFIX rml: <http://semweb.mmlab.be/ns/rml#>\n"
    rules += "PREFIX ql: <http://semweb.mmlab.be/ns/ql#>\n"
    for name, content in tables.items():
        with Path(scratch, f"{name}.csv").open("w", newline="") as file:
            csv.writer(file).writerows(content)
        rules += mapping(name, Path(scratch, f"{name}.csv"))
    Path(scratch, "rules.ttl").write_text(rules)
    Path(scratch, "morph.ini").write_text(
        f"[CONFIGURATION]\noutput_file={sys.argv[2]}\n[works]\nmappings={scratch}/rules.ttl\n"
    )
    subprocess.run([sys.executable, "-m", "morph_kgc", Path(scratch, "morph.ini")], check=True)
