"""The whole graph and its works, as other programs read them."""

import json
import shutil
import zipfile
from collections import defaultdict

import ladybug
import pyoxigraph as ox
import pytest
from linked_collection import OLD_DOI
from samples import ORCID_1

import kg
from kg.errors import InputError
from kg.export.files import WORK_FORMATS
from kg.export.things import ROLE_TERMS, ROLES
from kg.export.things.built import BuiltThings
from kg.model.namespaces import PREFIXES
from kg.query.display import expand
from kg.review.history.identities import is_as_built

OWN = f"""@prefix xsd: <{PREFIXES["xsd"]}> .
<https://openalex.org/W2> <{PREFIXES["prism"]}keyword> "mine" ; a <urn:my:Class>, [ <urn:my:note> "Düne"@de ] ;
    <urn:my:value> 007, 7, -7, 1.50, 1e3, true, "1"^^xsd:boolean, 12345678901234567890 .
"""
REDIRECT = f"<urn:old> <{PREFIXES['owl']}sameAs> <https://openalex.org/W2> .\n"
EDGES = {
    "AUTHORED": "?work dcterms:creator ?other . ?other a foaf:Person",
    "CITES": "?work cito:cites ?other",
    "MENTIONS": "?work kg:mentions ?other",
    "BROADER": "?work skos:broader ?other",
    "PUBLISHED_IN": "?work a kg:Publication ; dcterms:isPartOf ?other",
    "WRITTEN_AT": "?work pro:isDocumentContextFor/pro:relatesToOrganization ?other",
    "FUNDED_BY": "?work frapo:isFundedBy ?other . ?other a foaf:Organization",
}


@pytest.fixture(scope="module")
def annotated(linked, tmp_path_factory):
    """The same graph, with a redirect and the user's own statements beside it."""
    folder = tmp_path_factory.mktemp("annotated")
    for name in "graph.ttl", "graph.identities.parquet":
        shutil.copy(linked.path.with_name(name), folder)
    (folder / "graph.redirects.ttl").write_text(REDIRECT)
    (folder / "graph.own").mkdir()
    (folder / "graph.own/mine.ttl").write_text(OWN)
    return kg.open(folder / "graph.ttl")


def canonical(*parsed):
    statements = ox.Dataset(quad for each in parsed for quad in each)
    statements.canonicalize(ox.CanonicalizationAlgorithm.UNSTABLE)
    return set(statements)


@pytest.mark.parametrize("suffix", [".ttl", ".nt", ".jsonld"])
def test_each_syntax_has_the_same_triples_with_those_beside_the_graph(annotated, tmp_path, suffix):
    annotated.export_graph(path := tmp_path / f"all{suffix}")
    beside = ox.parse(OWN + REDIRECT, ox.RdfFormat.TURTLE)
    assert canonical(ox.parse(path=path)) == canonical(annotated.triples(), beside)


def test_json_ld_has_a_context_and_types(linked, tmp_path):
    linked.export_graph(tmp_path / "all.jsonld")
    document = json.loads((tmp_path / "all.jsonld").read_bytes())
    [work] = [node for node in document["@graph"] if node.get("dcterms:title") == "Coasts"]
    assert (work["@type"], work["kg:year"]) == (["fabio:Book", "kg:Publication"], 2001)
    assert document["@context"]["fabio"] == PREFIXES["fabio"]


@pytest.mark.parametrize("name", ["graph.ttl", "graph.redirects.ttl", "graph.own/new.ttl"])
def test_no_export_takes_the_place_of_the_graph(annotated, name):
    with pytest.raises(InputError, match="a part of the graph itself"):
        annotated.export_graph(annotated.path.parent / name, force=True)


def test_a_property_graph_database_loads_the_tables(linked, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    linked.export_graph("tables.zip")
    zipfile.ZipFile("tables.zip").extractall()
    with ladybug.Database(buffer_pool_size=1 << 28, max_num_threads=1, max_db_size=1 << 30) as database:
        connection = ladybug.Connection(database)
        for statement in (tmp_path / "kuzu.cypher").read_text().splitlines():
            connection.execute(statement)

        def rows(cypher):
            return sorted(map(tuple, connection.execute(cypher).get_all()))

        for name, pattern in EDGES.items():
            pairs = [(row["work"], row["other"]) for row in linked.run(f"SELECT DISTINCT ?work ?other {{ {pattern} }}")]
            ends = "b.id, a.id" if name == "AUTHORED" else "a.id, b.id"
            assert rows(f"MATCH (a)-[:{name}]->(b) RETURN {ends}") == sorted(pairs) != [], name
        first_authored = f"(:Person {{orcid: '{ORCID_1}'}})-[:AUTHORED {{position: 1}}]->(w:Work)"
        assert rows(f"MATCH {first_authored} RETURN w.title, w.year") == [
            ("Dunes of the north", 2020),
            ('Salt "marshes" \\ dunes', 2020),
            ("Tides of the Baltic Sea", 1999),
        ]


def test_a_line_holds_a_whole_work(linked, tmp_path):
    linked.export_works(path := tmp_path / "works.jsonl")
    works = {work["title"]: work for work in map(json.loads, path.read_text().splitlines())}
    tides = works["Tides of the Baltic Sea"]
    assert (len(works), tides["year"], tides["countries"]) == (7, 1999, ["CN", "GB"])
    assert (tides["identifiers"]["doi"], tides["identifiers"]["other"]) == (OLD_DOI, ["wos:000000000000101"])
    assert [(each["family_name"], each["is_corresponding"]) for each in tides["authors"]][1] == ("Wang", True)
    assert tides["authors"][0]["organizations"] == [tides["organizations"][0]["iri"]] == ["https://ror.org/052gg0110"]
    assert tides["grants"] == [{"funder": tides["funders"][0]["iri"], "number": "A1"}]
    assert [(each["first_author"], each["year"]) for each in tides["references"]] == [("Reed IS", 1960)]
    assert "baltic sea" in [each["label"].lower() for each in tides["mentions"]]
    cited = works["Slate roofs, and how they last"]["references"][0]
    assert cited == {"iri": tides["iri"], "is_in_graph": True, "doi": OLD_DOI, "title": tides["title"], "year": 1999}


@pytest.fixture(scope="module")
def reformatted(linked, tmp_path_factory):
    path = tmp_path_factory.mktemp("reformatted") / "graph.ttl"
    shutil.copy(linked.path.with_name("graph.identities.parquet"), path.parent)
    ox.serialize(linked.triples(), path, ox.RdfFormat.TURTLE)
    return kg.open(path)


@pytest.mark.parametrize("suffix", [*WORK_FORMATS, ".zip"])
def test_the_built_file_and_the_store_give_the_same_export(linked, reformatted, tmp_path, suffix):
    for name, graph in ("built", linked), ("stored", reformatted):
        (graph.export_graph if suffix == ".zip" else graph.export_works)(tmp_path / f"{name}{suffix}")
    assert (tmp_path / f"built{suffix}").read_bytes() == (tmp_path / f"stored{suffix}").read_bytes()


@pytest.mark.parametrize("suffix", WORK_FORMATS)
def test_several_processes_write_what_one_does(linked, tmp_path, monkeypatch, suffix):
    linked.export_works(alone := tmp_path / f"alone{suffix}")
    monkeypatch.setattr("kg.export.workers._LEAST_ITEMS", 0)
    monkeypatch.setattr("kg.export.workers._ITEMS_IN_A_TASK", 2)
    monkeypatch.setattr("kg.pipeline.executor.usable_cores", lambda: 2)
    assert linked.export_works(shared := tmp_path / f"shared{suffix}").works > 2
    assert shared.read_bytes() == alone.read_bytes()


def test_blocks_hold_what_a_turtle_parser_reads(linked):
    parsed, read = defaultdict(set), defaultdict(set)
    for subject, predicate, term, _ in linked.triples():
        parsed[subject.value].add((predicate.value, term.value))
    del parsed["urn:bibkg:dataset"]  # It has two blocks, and no export reads it.
    with linked.path.open("rb") as file:
        for owner in BuiltThings(file).named(parsed):
            things = {thing.iri: thing for thing in (owner, *owner.linked("prov:wasDerivedFrom"))}
            for *values, key in owner.roles():
                [iri] = [iri for iri in owner.every(ROLES) if iri.endswith(f"-{values[0].split('/')[-1]}-{values[2]}")]
                things[iri] = owner.rest_of_role(key)
                read[iri].add((expand("rdf:type"), expand("pro:RoleInTime")))
                read[iri].update((expand(term), value) for term, value in zip(ROLE_TERMS, values, strict=True) if value)
            for iri, thing in things.items():
                for term in filter(None, thing._written):
                    predicate = expand("rdf:type" if term == "a" else term)
                    read[iri].update((predicate, value) for value in thing.every(term))
    assert read == parsed


def test_an_edit_that_keeps_the_size_is_read_as_turtle(linked, tmp_path):
    shutil.copy(linked.path.with_name("graph.identities.parquet"), tmp_path)
    line = b'    dcterms:title "Coasts"'
    (path := tmp_path / "graph.ttl").write_bytes(linked.path.read_bytes().replace(line, b"dcterms:title 'Coastlines'"))
    assert path.stat().st_size == linked.path.stat().st_size
    kg.open(path).export_works(tmp_path / "works.ris")
    assert "TI  - Coastlines" in (tmp_path / "works.ris").read_text()


def test_works_are_not_listed_from_one_part_of_a_graph(linked, tmp_path):
    shutil.copy(linked.path, part := tmp_path / "graph.part-2-of-2.ttl")
    with pytest.raises(InputError, match="one part of a graph"):
        kg.open(part).export_works(tmp_path / "works.ris")


def test_only_this_releases_layout_is_trusted(linked, monkeypatch):
    assert is_as_built(linked.path)
    monkeypatch.setattr("kg.review.history.identities.version", lambda _: "99.0")
    assert not is_as_built(linked.path)


def test_a_workbook_has_no_zip64_headers(linked, tmp_path):
    linked.export_works(tmp_path / "works.xlsx")
    assert {member.extract_version for member in zipfile.ZipFile(tmp_path / "works.xlsx").infolist()} == {20}


def test_a_cell_is_cut_by_excels_count_of_characters(tmp_path):
    (tmp_path / "x.ris").write_text("TY  - JOUR\nTI  - Letters\nAB  - a" + "\U0001d465" * 20_000 + "\nER  - \n")
    kg.build([tmp_path / "x.ris"], tmp_path / "graph.ttl")
    [note] = kg.open(tmp_path / "graph.ttl").export_works(tmp_path / "works.xlsx").notes
    sheet = zipfile.ZipFile(tmp_path / "works.xlsx").read("xl/worksheets/sheet1.xml").decode()
    assert "characters: 1." in note and 16_000 < sheet.count("\U0001d465") < 32_767 / 2


def test_the_users_own_statements_reach_a_list(annotated, tmp_path):
    annotated.export_works(tmp_path / "works.ris")
    assert "KW  - mine" in (tmp_path / "works.ris").read_text()


def test_blocks_are_found_wherever_the_file_is_cut(linked, tmp_path, monkeypatch):
    linked.export_works(tmp_path / "whole.jsonl")
    monkeypatch.setattr("kg.export.things.built._BYTES_AT_A_TIME", 311)
    linked.export_works(tmp_path / "cut.jsonl")
    assert (tmp_path / "cut.jsonl").read_bytes() == (tmp_path / "whole.jsonl").read_bytes()
