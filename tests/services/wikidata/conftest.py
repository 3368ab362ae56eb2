"""Two Oxigraph servers hold an invented Wikidata, one for each half of the split. Each is behind a faulty proxy."""

import gzip
import shutil
import subprocess
import sysconfig
import time
from contextlib import ExitStack, suppress
from urllib.error import HTTPError, URLError
from urllib.parse import parse_qs
from urllib.request import Request, urlopen

import pytest
from samples import ORCID_1, ORCID_2, as_bytes, authorship, work
from servers import closed_port, serving

import kg
from kg.write.turtle import HEADER

MAIN = f"""
wd:Q2 wdt:P356 "10.5555/book" .
wd:Q4 wdt:P356 "10.5555/TWICE" .
wd:Q10 wdt:P496 "{ORCID_1}" .
wd:Q11 wdt:P496 "{ORCID_2}" . wd:Q12 wdt:P496 "{ORCID_2}" .
wd:Q20 wdt:P6782 "00aaaaa11" . wd:Q21 wdt:P6782 "00bbbbb22" .
wd:Q30 wdt:P236 "1234-5679", "2049-3630" .
wd:Q40 wdt:P10283 "T1" ; rdfs:label "order theory"@en .
wd:Q41 rdfs:label "algebra"@en ; wdt:P279 wd:Q200 .
wd:Q50 rdfs:label "graph coloring"@en ; wdt:P279 wd:Q200 .
wd:Q51 rdfs:label "mercury"@en ; wdt:P279 wd:Q200 . wd:Q52 rdfs:label "Mercury"@mul .
wd:Q53 rdfs:label "Deep Impact"@en .
wd:Q60 rdfs:label "graph neural network"@en ; wdt:P279 wd:Q200 . wd:Q61 rdfs:label "Contrastive learning"@en .
wd:Q62 rdfs:label "knowledge distillation"@en ; wdt:P279 wd:Q200 . wd:Q63 rdfs:label "knowledge distillation"@en .
wd:Q101 rdfs:label "lattice"@en, "Verband"@de ; schema:description "a \\"poset\\""@en, "Struktur"@de ;
    wdt:P279 wd:Q200, [], <http://www.wikidata.org/.well-known/genid/1> ; wdt:P361 wd:Q102 .
wd:Q102 owl:sameAs wd:Q103 .
wd:Q103 rdfs:label "sorting"@mul ; wdt:P279 wd:Q201 .
wd:Q200 rdfs:label "structure"@en ; wdt:P279 wd:Q201 .
wd:Q201 rdfs:label "abstraction"@en ; wdt:P279 wd:Q202 . wd:Q202 wdt:P279 wd:Q201 .
wd:P361 <http://wikiba.se/ontology#directClaim> wdt:P361 ; rdfs:label "part of"@en, "Teil von"@de .
"""
SCHOLARLY = 'wd:Q1 wdt:P356 "10.5555/ALPHA" . wd:Q3 wdt:P356 "10.5555/TWICE" .' + "".join(
    f'wd:Q{100_000 + number} wdt:P356 "10.5555/N{number}" .' for number in range(0, 10_000, 2)
)


def concept(number, name):
    return {"wikidata": f"https://www.wikidata.org/wiki/Q{number}", "display_name": name, "score": 0.9}


def topic(name):
    subfield = {"id": "https://openalex.org/subfields/1", "display_name": name}
    return {"id": "https://openalex.org/T1", "display_name": "Posets", "score": 0.9, "subfield": subfield}


NORTH = {"id": "https://openalex.org/I1", "display_name": "North", "ror": "https://ror.org/00aaaaa11"}
JOURNAL = {"id": "https://openalex.org/S1", "display_name": "Tests", "type": "journal", "issn": ["2049-3630"]}
WORKS = [
    work(1, doi="10.5555/alpha", title="Alpha", concepts=[concept(101, "Lattice")], topics=[topic("Algebra")])
    | {"authorships": [authorship("Ada Example", 1, ORCID_1, institutions=[NORTH])]}
    | {"primary_location": {"source": JOURNAL}}
    | {"funders": [{"id": "https://openalex.org/F1", "display_name": "Fund", "ror": "https://ror.org/00bbbbb22"}]},
    work(2, doi="10.5555/book", title="Beta", concepts=[concept(102, "Sorting")])
    | {"authorships": [authorship("Bob Sample", 2, ORCID_2)]},
    work(3, doi="10.5555/twice", title="Gamma", keywords=["Graph coloring", "Mercury", "Deep Impact", 'a "b" \\u']),
    work(4, doi="10.5555/unknown", title="Delta"),
]


class Proxy:
    def __init__(self, target):
        self.target, self.queries, self.agents = target, [], set()
        self.fault = lambda query: None

    def __call__(self, request):
        text = request.body.decode()
        query = (
            text if "sparql-query" in request.headers.get("Content-Type", "") else parse_qs(text).get("query", [""])[0]
        )
        self.queries.append(query)
        self.agents.add(request.headers["User-Agent"])
        if fault := self.fault(query):
            return fault
        headers = {"Content-Type": "application/sparql-query", "Accept": request.headers["Accept"]}
        try:
            answer = urlopen(Request(f"{self.target}/query", query.encode(), headers))
        except HTTPError as error:
            answer = error
        with answer:
            headers, body = {"Content-Type": answer.headers["Content-Type"]}, answer.read()
        if request.headers["Accept-Encoding"] == "gzip":
            headers, body = headers | {"Content-Encoding": "gzip"}, gzip.compress(body)
        return answer.status, headers, body

    def fail(self, *faults):
        """The next queries get these answers, after the one that checks the connection."""
        waiting = list(faults)
        self.fault = lambda query: waiting.pop(0) if waiting and query != "ASK {}" else None


def _load(url, turtle):
    request = Request(f"{url}/store?default", (HEADER + turtle).encode(), {"Content-Type": "text/turtle"})
    for _ in range(1000):
        with suppress(URLError):
            return urlopen(request).close()
        time.sleep(0.01)
    pytest.fail("the Oxigraph server did not start")


@pytest.fixture(scope="session")
def halves(require):
    program = require(shutil.which("oxigraph", path=sysconfig.get_path("scripts")), "oxigraph")
    with ExitStack() as stack:
        urls = []
        for turtle in MAIN, SCHOLARLY:
            with closed_port() as port:
                address = f"127.0.0.1:{port}"
            server = stack.enter_context(subprocess.Popen([program, "serve", "-b", address], stderr=subprocess.DEVNULL))
            stack.callback(server.terminate)
            urls.append(f"http://{address}")
            _load(urls[-1], turtle)
        yield urls


@pytest.fixture
def main(halves):
    with serving(proxy := Proxy(halves[0])) as proxy.url:
        yield proxy


@pytest.fixture
def scholarly(halves):
    with serving(proxy := Proxy(halves[1])) as proxy.url:
        yield proxy


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    monkeypatch.setattr("kg.services.remote.retry.sleep", (seconds := []).append)
    return seconds


def build_in(folder, works):
    (folder / "works.jsonl").write_bytes(as_bytes(works))
    kg.build([folder / "works.jsonl"], folder / "graph.ttl")
    return folder / "graph.ttl"


@pytest.fixture
def rebuild(tmp_path):
    return lambda change=lambda works: works: build_in(tmp_path, change(WORKS))


@pytest.fixture(scope="session")
def unlinked(tmp_path_factory):
    return build_in(tmp_path_factory.mktemp("unlinked"), WORKS)


@pytest.fixture
def path(unlinked, tmp_path):
    """A copy of the graph that the test may change."""
    return shutil.copytree(unlinked.parent, tmp_path, dirs_exist_ok=True) / unlinked.name


@pytest.fixture
def link(main, scholarly):
    return lambda path, **options: kg.link_wikidata(
        path, endpoint=main.url, scholarly_endpoint=scholarly.url, **options
    )


@pytest.fixture
def linked(path, link):
    link(path)
    return kg.open(path)
