"""Small invented records, and a way to look at the graph that they give."""

import json
from pathlib import Path

import pyoxigraph as ox

from kg.model.namespaces import PREFIXES
from kg.review.redirects.dependent_redirects import is_dependent

ROOT = Path(__file__).parent.parent
# Valid check digits on numbers from a block that ORCID does not issue
ORCID_1, ORCID_2 = "0000-0000-0000-001X", "0000-0000-0000-0028"


def work(number=1, **fields):
    return {"id": f"https://openalex.org/W{number}", "title": f"Study number {number}", "type": "article"} | fields


def authorship(name, number=None, orcid=None, printed=None, **fields):
    author = {"id": number and f"https://openalex.org/A{number}", "display_name": name, "orcid": orcid}
    return {"author": author, "raw_author_name": printed or name} | fields


def entry(key="k", kind="article", **fields):
    return f"@{kind}{{{key},\n" + "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items()) + "}\n"


def as_bytes(content):
    if isinstance(content, bytes | str):
        return content if isinstance(content, bytes) else content.encode()
    return "".join(
        json.dumps(record) + "\n" for record in (content if isinstance(content, list) else [content])
    ).encode()


class Built:
    """Loading is strict, so every test also checks that the output is valid."""

    def __init__(self, path, report):
        self.path, self.report = path, report
        self.bytes = path.read_bytes()
        self.store = ox.Store()
        self.store.load(self.bytes, ox.RdfFormat.TURTLE)
        assert len(self.store) == report.triples
        assert report.records.read == report.records.converted + report.records.rejected
        subjects = [line.split()[0] for line in self.bytes.split(b"\n") if line.startswith(b"<")]
        # The dataset opens the file, and its counts end it.
        assert len(subjects) - 1 == len(set(subjects)), "a thing is described twice"

    def rows(self, variables, pattern):
        solutions = self.store.query(f"SELECT {variables} {{ {pattern} }}", prefixes=PREFIXES)
        return sorted(tuple(term.value if term is not None else "" for term in row) for row in solutions)

    def values(self, pattern):
        return [value for (value,) in self.rows("?x", pattern)]

    def of_works(self, path):
        return self.values(f"?work a kg:Publication ; {path} ?x")

    @property
    def works(self):
        return self.values("?x a kg:Publication")

    @property
    def kinds(self):
        return [name.removeprefix(PREFIXES["fabio"]) for name in self.of_works("a") if "fabio" in name]

    @property
    def authors(self):
        """Position, name and IRI of each author."""
        pattern = "?r pro:withRole pro:author ; co:index ?n ; pro:isHeldBy ?p OPTIONAL { ?p foaf:name ?name }"
        return [(int(n), name, iri) for n, name, iri in self.rows("?n ?name ?p", pattern)]

    @property
    def problems(self):
        return [(problem.code, problem.line) for problem in self.report.problems]

    @property
    def codes(self):
        return sorted({problem.code for problem in self.report.problems})


def redirects(path="output/graph.redirects.ttl", of_dependents=False):
    """Those of things, or else those of records, roles, grants, keywords and places."""
    quads = ox.parse(path=path) if Path(path).exists() else ()
    leads = {quad.subject.value: quad.object.value for quad in quads}
    return {old: new for old, new in leads.items() if is_dependent(old) == of_dependents}
