import pyshacl
import pytest
import rdflib
from rdflib import SH
from samples import ROOT, entry

import kg
from kg.write.turtle import HEADER

WORK = "<urn:w> a kg:Publication, fabio:Book ; prov:wasDerivedFrom <urn:r> . <urn:r> a kg:Record ; kg:format 'x' . "
# For each shape, ways to break it: the fault, and the property and constraint that it violates
BROKEN = [
    ("Publication", WORK + "<urn:w> a fabio:Thesis", "type MaxCount"),
    ("Publication", WORK.replace("fabio:Book", "fabio:ResearchPaper") + "<urn:w> kg:year 1", "type In"),
    ("Publication", "<urn:w> a kg:Publication, fabio:Book", "wasDerivedFrom MinCount"),
    ("Description", WORK + "<urn:w> prism:doi '10.1000/a', '10.1000/b'", "doi MaxCount"),
    ("Description", WORK + "<urn:w> prism:doi 'https://doi.org/10.1000/a'", "doi Pattern"),
    ("Description", WORK + "<urn:w> dcterms:title 'A'@en", "title Datatype"),
    ("Description", WORK + "<urn:w> dcterms:issued '2021-02-30'^^xsd:date", "issued Or"),
    ("Description", WORK + "<urn:w> dcterms:creator 'Ada Test'", "creator Or"),
    ("Description", WORK + "<urn:w> cito:cites '10.1000/a'", "cites NodeKind"),
    ("Description", WORK + "<urn:w> dcterms:isPartOf <urn:v>", "type MinCount"),
    (
        "Role",
        "<urn:x> a pro:RoleInTime ; pro:withRole pro:author ; pro:isHeldBy [ a foaf:Person ] ; co:index 0",
        "index MinInclusive",
    ),
    ("Person", "<urn:x> a foaf:Person ; kg:nameOnly false", "nameOnly In"),
    ("Organization", "<urn:x> a foaf:Organization ; foaf:name 'A'", "name MaxCount"),
    ("Grant", "<urn:x> a frapo:Grant ; frapo:hasGrantNumber '1' ; frapo:isAwardedBy <urn:y>", "isAwardedBy Class"),
    ("Concept", "<urn:x> a skos:Concept ; rdfs:label 'A', 'B'", "label MaxCount"),
    ("Topic", "<urn:x> a fabio:SubjectTerm", "inScheme MinCount"),
    ("Place", "<urn:x> a frbr:Place", "label MinCount"),
    ("Keyword", "<urn:x> a kg:Keyword ; kg:keywordKey 'a' ; kg:spelling 'a'", "usualSpelling MinCount"),
    ("CitedWork", "<urn:x> a kg:CitedWork ; rdfs:label 'a' ; kg:citedYear '2020'", "citedYear Datatype"),
    ("Country", "<urn:x> a kg:Country ; kg:countryCode 'NO'", "prefLabel MinCount"),
    ("Record", "<urn:x> a kg:Record ; kg:format 'x' ; dcterms:modified '2020'^^xsd:gYear", "modified Datatype"),
    ("Dataset", "<urn:x> a void:Dataset ; dcterms:conformsTo <urn:y>", "versionInfo MinCount"),
    ("Score", "<urn:x> a kg:Score ; kg:forSubject <urn:y> ; kg:score -0.5", "score MinInclusive"),
    ("YearlyCitations", "<urn:x> a kg:YearlyCitations ; kg:inYear 2020", "citations MinCount"),
    ("Location", "<urn:x> a kg:Location ; kg:pdfUrl 'a'", "pdfUrl Datatype"),
]


@pytest.fixture(scope="module")
def shapes():
    return rdflib.Graph().parse(ROOT / "ontology/shapes.ttl")


def results(report):
    return sorted(
        (
            report.value(each, SH.focusNode),
            report.value(each, SH.resultPath),
            report.value(each, SH.sourceConstraintComponent),
        )
        for each in report.objects(None, SH.result)
    )


def test_every_shape_has_a_broken_graph(shapes):
    assert {shape.fragment for shape in shapes.subjects(rdflib.RDF.type, SH.NodeShape)} == {
        name for name, _, _ in BROKEN
    }


@pytest.mark.parametrize(("shape", "turtle", "fault"), BROKEN)
def test_a_broken_graph_fails_as_it_does_in_pyshacl(command, tmp_path, shapes, shape, turtle, fault):
    (path := tmp_path / "broken.ttl").write_text(f"{HEADER}{turtle} .")
    answer = command("validate", path, "--report")
    assert answer.exit_code == 1
    report = rdflib.Graph().parse(data=answer.stdout)
    ((_, violated, component),) = results(report)
    name, constraint = fault.split()
    assert (violated.endswith(name), component) == (True, SH[f"{constraint}ConstraintComponent"])
    assert next(report.objects(None, SH.sourceShape)).fragment == shape
    assert results(report) == results(pyshacl.validate(rdflib.Graph().parse(path), shacl_graph=shapes)[1])


def test_the_summary(command, build):
    path = build(entry(title="A", doi="10.1000/a")).path
    assert (command("validate", path).exit_code, command("validate", "-g", path).stdout) == (0, "The graph conforms.\n")
    assert "Name the graph once" in command("validate", path, "-g", path).stderr
    path.write_text(path.read_text() + '<https://doi.org/10.1000/a> kg:year "soon" .')
    assert command("validate", path).stdout.splitlines() == [
        "Description: kg:year must be an xsd:integer (1)",
        '  doi:10.1000/a  "soon"',
        "The graph does not conform. Violations: 1",
    ]


def test_the_examples_conform(examples):
    assert kg.open(examples.path).validate().violations == []
