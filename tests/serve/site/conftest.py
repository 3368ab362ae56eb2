from pathlib import Path
from typing import NamedTuple

import pytest
from samples import ORCID_1, as_bytes, authorship, entry, work

import kg

BASE = "https://example.org/id/"
MARKUP = "Closing </script><!-- <script>alert(1)</script> early"
BUSY_WORKS = 260

_ENTRIES = [
    entry(
        "ada",
        author="Lovelace, Ada and {Difference Engine Club}",
        title="Notes on engines",
        journal="Journal of Engines",
        issn="0378-5955",
        date="1999-05-07",
        volume=3,
        number=2,
        pages="10--19",
        abstract="A closed summary. Contact: ada@example.edu",
        keywords="engines, cards",
        note="Ask the secret-name committee",
        file="/home/ada/papers/notes.pdf",
    ),
    entry(
        "paper",
        "inproceedings",
        author="Babbage, Charles",
        editor="Somerville, Mary and {Difference Engine Club}",
        title="Tables by steam",
        booktitle="Proceedings of the Steam Workshop",
        isbn="978-3-16-148410-0",
        publisher="Steam Press",
        date="2001-03",
        doi="10.1002/(SICI)1097-4571(199806)49:8<693::AID-ASI4>3.0.CO;2-0",
    ),
    entry("thesis", "phdthesis", author="Herschel, John", title="Southern skies", school="Cape College", year=2002),
    entry("report", "techreport", author="Herschel, John", title="Lenses@Home.de", institution="Glass Lab", number=7),
    entry("part", "incollection", author="Herschel, John", title="Comets", booktitle="The Sky Book", pages="1--9"),
    entry("edited", "book", editor="de la Rue, Jr., Warren", title="Tides"),
    *(entry(f"n{n}", title=f"Note {n}", journal="Busy Journal", year=1700 + n) for n in range(BUSY_WORKS)),
]
_GAINS_A_DOI = {"author": "Boole, George", "title": "Laws of thought", "journal": "Mind", "year": 1954}
_INSTITUTE = {"id": "https://openalex.org/I1", "ror": "https://ror.org/05a28rw58", "display_name": "ETH Zurich"}
_RECORDS = [
    work(
        10001,
        authorships=[authorship("Zoë Müller", 10001, ORCID_1, institutions=[_INSTITUTE]), authorship("Bo Mock", 10002)],
        publication_year=2020,
        referenced_works=[work(10002)["id"], work(10099)["id"]],
        abstract_inverted_index={"An": [0], "open": [1], "summary.": [2], "Contact:": [3], "zoe@example.edu": [4]},
        primary_location={"license": "cc-by"},
        is_retracted=True,
    ),
    work(10002, doi="https://doi.org/10.1000/index.php", authorships=[authorship("Bo Mock", 10002)]),
]
_OWN = f"""@prefix foaf: <http://xmlns.com/foaf/0.1/> . @prefix dcterms: <http://purl.org/dc/terms/> .
<https://orcid.org/{ORCID_1[-19:]}> foaf:mbox <mailto:zoe@example.edu> ; foaf:img <photos/zoe.png> ; foaf:nick "Zo" ;
    <#room> "12" ; foaf:age "40"^^<#years> ; dcterms:description "Studies engines" .
<https://example.org/Odd> a <https://w3id.org/bibkg/ontology#Publication> ; dcterms:title "{MARKUP}" .
<https://example.org/odd> a <https://w3id.org/bibkg/ontology#Publication> ; dcterms:title "Odd in lower case" .
"""


class Published(NamedTuple):
    graph: kg.Graph
    folder: Path
    exported: object
    old_iri: str
    base: str = BASE
    markup: str = MARKUP

    def iri(self, name):
        [row] = self.graph.query(f'SELECT ?thing {{ ?thing dcterms:title|foaf:name "{name}" }}')
        return row["thing"]


@pytest.fixture(scope="package")
def published(tmp_path_factory):
    """The site of a graph that was built twice, so that one of its works has an earlier IRI."""
    folder = tmp_path_factory.mktemp("published")
    inputs, graph = [folder / "secret-name.bib", folder / "secret-name.jsonl"], folder / "output/graph.ttl"
    inputs[0].write_text(entry("boole", **_GAINS_A_DOI))
    kg.build(inputs[0], graph, base=BASE, jobs=1)
    inputs[0].write_text("".join([*_ENTRIES, entry("boole", doi="10.1000/laws", **_GAINS_A_DOI)]))
    inputs[1].write_bytes(as_bytes(_RECORDS))
    kg.build(inputs, graph, base=BASE, title="Our works", license="CC0", publisher="Our group", full=True, jobs=1)
    (folder / "output/graph.own").mkdir()
    (folder / "output/graph.own/people.ttl").write_text(_OWN)
    opened = kg.open(graph)
    [moved] = opened.query("SELECT ?old { ?old owl:sameAs doi:10.1000\\/laws }")
    return Published(opened, folder / "site", opened.export_site(folder / "site", jobs=1), moved["old"])
