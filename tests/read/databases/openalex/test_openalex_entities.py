import gzip

import pytest
from samples import ORCID_1, as_bytes, authorship, work

import kg

OA, WD = "https://openalex.org/", "http://www.wikidata.org/entity/"
WORK = work(
    authorships=[authorship("A. Test", 1, institutions=[{"id": f"{OA}I1", "display_name": "Old name"}])],
    primary_location={"source": {"id": f"{OA}S1", "display_name": "J. Tests", "type": "journal"}},
    concepts=[
        {"id": f"{OA}C1", "wikidata": "Q1", "display_name": "Lattice", "score": 0.9},
        {"wikidata": "Q9", "score": 0.1},
    ],
    topics=[{"id": f"{OA}T1", "display_name": "Order", "score": 0.5}],
)
ENTITIES = [
    {"id": f"{OA}A1", "display_name": "Ada Test", "orcid": ORCID_1},
    {"id": f"{OA}A2", "display_name": "Not Mentioned"},
    {"id": f"{OA}I1", "display_name": "Lab", "ror": "00aaaaa11", "lineage": ["I1", "I2"], "ids": {"wikidata": "Q5"}},
    {"id": f"{OA}I2", "display_name": "University", "ror": "00bbbbb22"},
    {"id": f"{OA}S1", "display_name": "Journal of Tests", "type": "journal", "ids": {"wikidata": "Q6"}},
    {
        "id": f"{OA}C1",
        "display_name": "Lattice",
        "wikidata": "Q1",
        "level": 2,
        "ancestors": [{"wikidata": "Q2", "display_name": "Algebra", "level": 1}, {"wikidata": "Q3", "level": 0}],
    },
    {"id": f"{OA}T1", "display_name": "Order theory", "subfield": {"id": 7, "display_name": "Sub"}},
    {"id": f"{OA}subfields/7", "display_name": "Subfield", "ids": {"wikidata": "Q7"}},
]


@pytest.mark.parametrize("files", [([WORK], ENTITIES), ([WORK, *ENTITIES],), ([*ENTITIES, WORK],)])
def test_entities_add_to_what_the_works_mention(build, files):
    built = build(*files)
    assert built.authors == [(1, "Ada Test", f"https://orcid.org/{ORCID_1}")]
    lab = "<https://ror.org/00aaaaa11>"
    assert built.values(f"?r pro:relatesToOrganization {lab} . {lab} skos:prefLabel|owl:sameAs ?x") == [
        "Lab",
        f"{WD}Q5",
        f"{OA}I1",
    ]
    assert built.values(f"{lab} org:transitiveSubOrganizationOf/skos:prefLabel ?x") == ["University"]
    assert built.of_works("dcterms:isPartOf/(dcterms:title|owl:sameAs)") == ["Journal of Tests", f"{WD}Q6"]
    # The built-in hierarchy adds its own parent, for the item that Q1 really is.
    assert built.of_works("dcterms:subject/skos:broader/rdfs:label") == ["Algebra", "Cosmology"]
    assert built.of_works("fabio:hasSubjectTerm/skos:broader?/(skos:prefLabel|skos:closeMatch)") == [
        "Order theory",
        "Subfield",
        f"{WD}Q7",
    ]
    assert b"Not Mentioned" not in built.bytes
    assert (built.report.records.read, built.problems) == (9, [])


def test_a_snapshot_folder_with_its_merged_ids(build, tmp_path):
    folder = tmp_path / "snapshot"
    (part := folder / "works/updated_date=2026-01-01").mkdir(parents=True)
    newer = work(2, title=WORK["title"], authorships=[authorship("A. Test", 2)])
    (part / "part_000.gz").write_bytes(gzip.compress(as_bytes([WORK, newer, work(3, referenced_works=["W1", "W8"])])))
    (folder / "works/manifest.json").write_text('{"record_count": 3, "files": [{"url": "s3://openalex/data/x.gz"}]}')
    (folder / "works/deleted_ids.csv.gz").write_bytes(gzip.compress(b"work_id,deleted_date\nW77,2026-01-01\n"))
    merges = "".join(f"2026-01-01,{pair}\n" for pair in ["W1,W2", "W8,W9", "A1,A2", "I1,I2", "S1,S2"])
    (folder / "merged_ids.csv.gz").write_bytes(gzip.compress(f"merge_date,id,merge_into_id\n{merges}".encode()))
    built = build(folder)
    assert (built.works, built.report.records.read, built.problems) == ([f"{OA}W2", f"{OA}W3"], 3, [])
    assert built.of_works("cito:cites") == [f"{OA}W2", f"{OA}W9"]
    assert built.of_works("dcterms:creator|dcterms:isPartOf|pro:isDocumentContextFor/pro:relatesToOrganization") == [
        f"{OA}{id_}" for id_ in ("A2", "I2", "S2")
    ]


def test_entities_alone_give_no_graph(build):
    with pytest.raises(kg.InputError, match="holds no works"):
        build(ENTITIES)


def test_full_and_no_abstracts(build):
    extras = {
        "abstract_inverted_index": {"Text": [0]},
        "related_works": ["W5"],
        "counts_by_year": [{"year": 2024, "cited_by_count": 3}],
        "locations": [{"pdf_url": "https://example.org/a.pdf", "version": "acceptedVersion"}],
        "apc_paid": {"value_usd": 1500},
        "citation_normalized_percentile": {"value": 0.25},
    }
    paths = "dcterms:abstract|dcterms:relation|kg:hasScore/kg:score|kg:hasYearlyCitations/kg:citations"
    paths += "|kg:hasLocation/kg:pdfUrl|kg:paidCharge|kg:citationPercentile"
    assert build(WORK | extras).of_works(paths) == ["Text"]
    full = build(WORK | extras, full=True, abstracts=False)
    assert full.of_works(paths) == ["0.1", "0.25", "0.5", "0.9", "1500", "3", "https://example.org/a.pdf", f"{OA}W5"]
    assert full.of_works("dcterms:subject") == [f"{WD}Q1", f"{WD}Q9"]
