import pytest
from samples import entry, work

import kg

LABELS = [
    "CUDA", "GRASP", "Compiler", "Cache", "Locality", "Ontology", "Neural network", "Convolutional neural network",
    "Linear regression", "Kernel", "Kernel (algebra)", "Thread (computing)", "Human immunodeficiency virus (HIV)",
    "Research method", "Data structure", "The arts", "Human–computer interaction", "Computer science", "Mathematics",
]  # fmt: skip


def concept(number, label):
    return {"id": f"https://openalex.org/C{number}", "wikidata": f"Q{number}", "display_name": label}


TAGGED = work(title="Tagged", concepts=[concept(number, label) for number, label in enumerate(LABELS, 1)])


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"title": "CUDA-NP and C++/CUDA"}, ["CUDA"]),
        ({"title": "Hybrid MPI-CUDA"}, ["CUDA"]),
        ({"title": "On rCUDA, Cuda and how to grasp them"}, []),
        ({"title": "HOW ROBOTS GRASP WITH NEURAL NETWORKS"}, ["Neural network"]),
        ({"title": "Compilers for ontologies"}, ["Compiler", "Ontology"]),
        ({"title": "Cache locality"}, []),
        ({"keywords": "cache; locality; deep neural networks"}, ["Cache", "Locality", "Neural network"]),
        ({"abstract": "A compiler for CUDA uses linear regression."}, ["CUDA", "Linear regression"]),
        ({"title": "A convolutional neural network"}, ["Convolutional neural network"]),
        ({"title": "Non-linear regression"}, []),
        ({"title": "It is neural. Networks are not"}, []),
        ({"title": "Human-computer interaction"}, ["Human–computer interaction"]),
        ({"title": "Kernels and threads", "keywords": "kernel; thread"}, []),
        ({"title": "Living with HIV"}, ["Human immunodeficiency virus (HIV)"]),
        ({"title": "Research methods and data structures in the arts"}, ["Data structure"]),
    ],
)
def test_what_counts_as_a_mention(build, fields, expected):
    graph = build(TAGGED, entry(**{"title": "Plain"} | fields))
    assert graph.of_works("kg:mentions/rdfs:label") == expected


def test_a_label_of_two_concepts_is_ambiguous(build):
    tagged = work(concepts=[concept(1, "Compiler"), concept(2, "compiler"), concept(3, "CUDA")])
    assert build(tagged, entry(title="A CUDA compiler")).of_works("kg:mentions/rdfs:label") == ["CUDA"]


def test_only_publications_without_concepts_get_mentions(build):
    tagged = work(1, title="A CUDA compiler", doi="10.5555/1", concepts=[concept(1, "CUDA"), concept(2, "Compiler")])
    untagged = work(2, title="More CUDA", mesh=[{"descriptor_ui": "D1", "descriptor_name": "Heading"}])
    entries = entry(title="A CUDA compiler", doi="10.5555/1") + entry("b", title="A heading", journal="CUDA Letters")
    assert build([tagged, untagged], entries).values("?x kg:mentions []") == ["https://openalex.org/W2"]


def test_a_concept_file_is_enough_and_only_what_is_mentioned_is_described(build):
    graph = build([concept(1, "CUDA"), concept(2, "Compiler")], entry(title="On CUDA"))
    assert graph.rows("?label ?match", "?c rdfs:label ?label ; skos:exactMatch ?match") == [
        ("CUDA", "https://openalex.org/C1")
    ]
    assert len(kg.open(graph.path).query("concept-works", concept="CUDA")) == 1


def test_an_old_label_is_found_but_the_newest_is_shown_in_any_order(build):
    old = work(1, updated_date="2020-01-01", concepts=[concept(1, "Old name")])
    new = work(2, updated_date="2021-01-01", concepts=[concept(1, "Fresh name")])
    newest = work(3, updated_date="2022-01-01", title="By its old name")
    graph = build(old, new, newest)
    assert graph.of_works("kg:mentions/rdfs:label") == ["Fresh name"]
    assert build([newest, new, old], jobs=2).bytes == graph.bytes


def test_the_queries_use_both_and_show_which(build):
    tagged = work(title="Tagged", concepts=[concept(1, "CUDA"), concept(2, "Compiler")])
    graph = kg.open(build(tagged, entry(title="A CUDA compiler") + entry("b", title="On CUDA")).path)

    def counts(name, **parameters):
        return [(row["name"], row["works"], row["tagged"], row["mentioned"]) for row in graph.query(name, **parameters)]

    assert counts("top-concepts") == [("CUDA", 3, 1, 2), ("Compiler", 2, 1, 1)]
    assert counts("concept-cooccurrence", concept="CUDA") == [("Compiler", 2, 1, 1)]
    works = graph.query("concept-works", concept="Compiler")
    assert [(row["title"], row["how"]) for row in works] == [("A CUDA compiler", "mentioned"), ("Tagged", "tagged")]


def test_the_examples_dblp_papers_on_cuda_are_found(examples):
    rows = list(kg.open(examples.path).query("concept-works", concept="CUDA"))
    assert {title for title in examples.of_works("dcterms:title") if "CUDA" in title} <= {row["title"] for row in rows}
    assert [row["how"] for row in rows].count("mentioned") == 8
