"""What users stored with a release opens whole in every later version.

Each numbered folder holds what that format version wrote from the files in its `inputs`: the graph, the evidence,
the candidates with verdicts on works and people, and the Wikidata links. Never write these files again.

Version 2 was built twice. In between, `mended.bib` had two typos mended and a DOI added, and one entry was moved from
Nature (Springer, 10.5555/first) to Science (AAAS, 10.5555/second), for which that version wrote false redirects.
The second build had a verdict of each kind, one of them from `--decisions mine.csv`.
`2-twins` has verdicts on records that have no keys and differ only in their keywords. Their names have changed since.
"""

import csv
import io
import json
import shutil
from pathlib import Path

import pytest
from explorer import serving

import kg

ALPHA = "https://doi.org/10.5555/alpha"
STORED_WANG = {"1": "urn:bibkg:person/c0740c598b193a5719e6", "2": "urn:bibkg:person/d8b09c13798f4cffd6c1"}

only_version_1 = pytest.mark.parametrize("version", ["1"])
only_version_2 = pytest.mark.parametrize("version", ["2"])


@pytest.fixture(params=["1", "2"])
def version(request):
    return request.param


@pytest.fixture
def stored(command, tmp_path, version):
    shutil.copytree(Path(__file__).parent / version, tmp_path, dirs_exist_ok=True)
    return lambda name, *arguments: command(name, *arguments, "-g", "graph.ttl")


def rows(answer):
    assert answer.exit_code == 0, answer.output
    return list(csv.DictReader(io.StringIO(answer.stdout)))


def column(query):
    return sorted(str(row["x"]) for row in kg.open("graph.ttl").query(f"SELECT ?x {{ {query} }}"))


def test_it_is_queried_with_its_wikidata_links(stored, version):
    works = {row["name"]: row["works"] for row in rows(stored("query", "top-authors", "limit=3"))}
    assert (works, len(column("?x a kg:Publication"))) == {
        "1": ({"Ida Marsh": "2", "Lena Halyard": "2", "Y. Wang": "2"}, 10),
        "2": ({"Ida Marsh": "3", "Lena Halyard": "3", "Ann Roe": "2"}, 15),
    }[version]
    assert "http://www.wikidata.org/entity/Q1" in column(f"<{ALPHA}> owl:sameAs ?x")
    assert column('?x schema:name "lattice"') == ["http://www.wikidata.org/entity/Q101"]


def test_it_is_compared_with_its_rebuild(stored, version):
    shutil.copy("graph.ttl", "old.ttl")
    assert len(kg.diff("old.ttl", "graph.ttl")) == 0
    Path("inputs/new.bib").write_text("@misc{new, title={Fog signals and the hearing of seals}}")
    counted, changes = kg.build("inputs", "graph.ttl").changes, kg.diff("old.ttl", "graph.ttl")
    assert [row["title"] for row in changes if row["change"] == "added"] == ["Fog signals and the hearing of seals"]
    assert (counted.added, counted.removed, counted.merged, counted.changed) == (1, 0, changes.totals.merged, None)
    assert "Different versions" in changes.notes[1]


def test_it_is_explained(stored, version):
    work = stored("explain", "marsh2019salt").stdout
    assert "inputs/group.bib:1" in work and "inputs/search.ris:1" in work and "same title" in work
    person = stored("explain", "Y. Wang").stdout
    assert STORED_WANG[version] in person and "bibtex:wang2019berths~c0b40d" in person and "decision" in person


def test_it_is_valid(stored, command):
    assert command("validate", "graph.ttl").exit_code == 0


def test_it_is_served(stored, tmp_path):
    with serving(tmp_path / "graph.ttl") as site:
        assert site.get("/").status_code == 200
        assert "Berths as a packing problem" in site.get("/search", params={"q": "berths"}, follow_redirects=True).text
        assert "true" in site.sparql(f"ASK {{ <{ALPHA}> owl:sameAs wd:Q1 }}").text


@only_version_1
def test_no_iri_is_lost_when_it_is_rebuilt(stored, command):
    def labels():
        query = """SELECT ?x ?label { ?x a ?class ; dcterms:title|foaf:familyName|skos:prefLabel ?label
            FILTER (?class NOT IN (fabio:SubjectTerm, fabio:TermDictionary)) }"""
        return {row["x"]: row["label"] for row in kg.open("graph.ttl").query(query)}

    before, series = labels(), column("?x a fabio:Series")
    gulls = column('?x prov:wasDerivedFrom/dcterms:identifier "halyard2016gulls"')
    assert command("build", "inputs", "-o", "graph.ttl").exit_code == 0
    now = labels()
    leads = {iri: [iri] if iri in now else column(f"<{iri}> owl:sameAs ?x") for iri in before}
    assert {iri: now[new] for iri, (new,) in leads.items()} == before
    assert leads[gulls[0]] == column('?x prov:wasDerivedFrom/dcterms:identifier "halyard2016gulls"')
    assert len(before) > 25 and series and STORED_WANG["1"] not in now


@pytest.mark.parametrize("options", [[], ["--decisions", "graph.candidates.csv"]])
def test_it_is_rebuilt_with_every_verdict_and_link(stored, command, version, options):
    def verdicts():
        with open("graph.candidates.csv", encoding="utf-8-sig", newline="") as file:
            return [(row["verdict"], row["left"], row["right"]) for row in csv.DictReader(file) if row["verdict"]]

    def authors(name, *titles):
        by = '?work dcterms:title "{}" ; dcterms:creator ?x . ?x foaf:familyName "{}"'
        return {iri for title in titles for iri in column(by.format(title, name))}

    before, count = verdicts(), {"1": 4, "2": 7}[version]
    built = command("build", "inputs", "-o", "graph.ttl", *options)
    assert built.exit_code == 0 and f"Verdicts applied: {count} of {count}" in built.stderr
    assert verdicts() == before and len(before) == count
    assert len(column("?x a kg:Publication ; kg:year 2015")) == 1
    assert len(column("?x a kg:Publication ; kg:year 2016")) == 2
    assert len(authors("Wang", "Scheduling cranes on a short quay", "Berths as a packing problem")) == 1
    assert len(authors("Reed", "Salt in harbour soils", "Tides and the rusting of moorings")) == 2
    assert "http://www.wikidata.org/entity/Q1" in column(f"<{ALPHA}> owl:sameAs ?x")


@only_version_2
def test_its_redirects_and_further_verdicts_hold_before_and_after_a_rebuild(stored, command):
    def check():
        assert column("<urn:bibkg:work/97a92bdbe4bb6b6a3e01> owl:sameAs ?x") == ["https://doi.org/10.5555/fog"]
        assert column("<urn:bibkg:venue/26d73c59febf5d5bd319> owl:sameAs/dcterms:title ?x") == ["Mooring Review"]
        assert column("<urn:bibkg:person/d0850e6457250c1edece> owl:sameAs/foaf:name ?x") == ["Y. Wang"]
        assert "<https://doi.org/10.5555/ice.b> owl:sameAs" in Path("graph.redirects.ttl").read_text()
        assert column("?x a kg:Publication ; kg:year 2014") == ["https://doi.org/10.5555/ice.a"]
        assert column('?x dcterms:title "Graph networks for storm surge forecasts"') == [
            "https://doi.org/10.5555/surge"
        ]
        (bob,) = column('?work dcterms:title "Beta" ; dcterms:creator ?x')
        assert bob.startswith("urn:bibkg:person/")

    check()
    assert command("build", "inputs", "-o", "graph.ttl", "--decisions", "mine.csv").exit_code == 0
    check()


@only_version_2
@pytest.mark.parametrize("has_identities", [True, False])
def test_only_its_false_redirects_are_dropped(stored, command, has_identities):
    def redirected():
        return {
            line.split()[0][1:-1] for line in Path("graph.redirects.ttl").read_text().splitlines() if line[:1] == "<"
        }

    before = redirected()
    nature, springer = "urn:bibkg:venue/d2096ec4b6acec397eac", "urn:bibkg:organization/101665982119b5e3e640"
    false = {nature, springer, "https://doi.org/10.5555/first"}
    if not has_identities:
        Path("graph.identities.parquet").unlink()
    assert "dropped, as they may join two things: 3" in command("build", "inputs", "-o", "graph.ttl").stderr
    assert set(json.loads(Path("graph.report.json").read_text())["withdrawn_redirects"]) == false
    assert before - redirected() == false
    assert "dropped" not in command("build", "inputs", "-o", "graph.ttl").stderr
    assert before - redirected() == false


@only_version_2
def test_its_verdict_of_omit_does_not_move_to_the_published_paper(stored, command):
    text = Path("inputs/mended.bib").read_text()
    Path("inputs/mended.bib").write_text(text[: text.index("@misc")] + text[text.index("@inproceedings") :])
    assert "Verdicts applied: 6 of 7" in command("build", "inputs", "-o", "graph.ttl").stderr
    assert column("?x prism:doi '10.5555/surge'")


@only_version_2
def test_its_copied_verdict_outlasts_another_file_of_that_name(stored, command):
    Path("olaf").mkdir()
    Path("olaf/mine.csv").write_text("verdict,left,right\nomit,roe2018fog,\n")
    assert "applied: 8 of 8" in command("build", "inputs", "-o", "graph.ttl", "--decisions", "olaf/mine.csv").stderr


@pytest.mark.parametrize("version", ["2-twins"])
def test_its_verdicts_on_twins_without_keys_stay_with_their_records(stored, command):
    for _ in range(2):
        assert "Verdicts applied: 3 of 3" in command("build", "inputs", "-o", "graph.ttl").stderr
        assert column("[] prism:keyword ?x") == ["first", "fourth", "sixth", "third"]
        assert column("?work prism:keyword 'third', ?x") == ["third"]
