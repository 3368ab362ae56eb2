import pytest
from samples import ROOT, entry, work

import kg
from kg.concepts.terms import term_of

COMPUTING, MEDICINE = "Journal of Computing", "Clinical Medicine"
NEURIPS = "Advances in Neural Information Processing Systems"
LABELS = "kg:mentions/rdfs:label"
ALGORITHM = "http://www.wikidata.org/entity/Q8366"


def concept(number, label, item=None):
    return {"id": f"https://openalex.org/C{number}", "wikidata": item or f"Q{number}", "display_name": label}


# The fields of an entry, and the concepts that it mentions
MENTIONS = [
    ({"title": "CUDA-NP and C++/CUDA", "journal": COMPUTING}, ["CUDA"]),
    ({"title": "On rCUDA, Cuda and how to grasp them", "journal": COMPUTING}, []),
    ({"title": "Threads in compilers"}, ["Compiler", "Thread (computing)"]),
    ({"title": "Threads in embroidery", "journal": "Textile History"}, []),
    ({"title": "Parallel runs", "journal": COMPUTING}, []),
    ({"title": "Stress at work", "keywords": "stress", "journal": MEDICINE}, []),
    ({"keywords": "cache; bibliometrics"}, ["Bibliometrics", "Cache"]),
    ({"abstract": "A cache of ours uses linear regression."}, ["Linear regression"]),
    ({"title": "Convolutional neural networks"}, ["Convolutional neural network"]),
    ({"title": "Non-linear regression"}, ["Nonlinear regression"]),
    ({"title": "It is neural. Networks are not"}, []),
    ({"title": "Human-computer interaction"}, ["Human–computer interaction"]),
    ({"title": "A randomised controlled trial"}, ["Randomized controlled trial"]),
    ({"title": "Anaemia", "journal": MEDICINE}, ["Anemia"]),
    ({"title": "A new approach to research methods"}, []),
    ({"title": "Retention time"}, []),
    ({"title": "Transformers", "journal": COMPUTING}, ["Transformer (machine learning)"]),
    ({"title": "Inequality", "journal": "Labour Economics"}, ["Economic inequality"]),
    ({"keywords": "inequality", "journal": "Annals of Mathematics"}, ["Inequality"]),
    ({"title": "An inequality", "journal": "Annals of Mathematics"}, []),
    ({"title": "Social welfare and trade unions"}, ["Trade union", "Welfare"]),
    ({"title": "Capture-recapture"}, ["Mark and recapture"]),
    ({"title": "Federated learning"}, ["Federated learning"]),
    ({"title": "The state of the art"}, []),
    ({"title": "An implementation"}, []),
    ({"title": "Transformers", "journal": NEURIPS}, ["Transformer (machine learning)"]),
    ({"title": "Transformers", "journal": "Proc. of ICML"}, ["Transformer (machine learning)"]),
    ({"title": "Threads", "journal": "The Journal of Supercomputing"}, ["Thread (computing)"]),
    ({"title": "Proper time", "journal": "Phys. Rev. D"}, ["Proper time"]),
    ({"title": "At the proper time", "journal": MEDICINE}, []),
    ({"title": "Faster with GPUs", "journal": MEDICINE}, ["Graphics processing unit"]),
    ({"title": "Safer AI", "journal": COMPUTING}, ["Artificial intelligence"]),
    ({"title": "Timed AI", "journal": "Animal Reproduction"}, []),
    ({"title": "On GaN and IoT"}, ["Gallium nitride", "Internet of Things"]),
    ({"abstract": "Future studies at full scale. Plain language summary."}, []),
    ({"title": "Syntactic parsers and their queries"}, ["Parsing", "Query processing"]),
]


def test_what_counts_as_a_mention(build):
    """One build serves all the cases. None spells out an abbreviation, which would count for the others too."""
    entries = (
        entry(f"k{at}", **{"title": "Untitled", "doi": f"10.5555/{at}"} | fields)
        for at, (fields, _) in enumerate(MENTIONS)
    )
    graph = build("".join(entries))
    found = [
        (fields, graph.values(f"<https://doi.org/10.5555/{at}> {LABELS} ?x")) for at, (fields, _) in enumerate(MENTIONS)
    ]
    assert found == MENTIONS


@pytest.mark.parametrize(
    ("one", "other"),
    [("Multi-core optimisation", "multicore optimizations"), ("Tumour centres", "tumor center"), ("Studies", "study")],
)
def test_spellings_of_one_term(one, other):
    assert term_of(one) == term_of(other)


def test_an_abbreviation_counts_once_the_collection_spells_it_out(build):
    short = entry("a", title="LDA revisited", journal=COMPUTING)
    spelled = entry("b", title="Topics", abstract="We fit latent Dirichlet allocation (LDA).", journal=COMPUTING)
    its_own = entry("c", title="LDA for lasers", abstract="We use laser Doppler arrays (LDA).", journal=COMPUTING)
    pattern = "?w dcterms:title ?x ; kg:mentions/rdfs:label 'Latent Dirichlet allocation'"
    assert build(short).values(pattern) == []
    assert build(short + spelled + its_own).values(pattern) == ["LDA revisited", "Topics"]


def test_a_mesh_heading_names_a_concept(build):
    record = "PMID- 1\nTI  - Untitled.\nMH  - *Diabetes Mellitus/drug therapy\nMH  - Embolism, Air\nMH  - Humans\n"
    assert build(record).of_works(LABELS) == ["Air embolism", "Diabetes mellitus"]


def test_an_item_has_its_own_name_and_description_also_where_openalex_tagged_it(build):
    graph = build(work(concepts=[concept(106516650, "Algorithm design", ALGORITHM)]))
    ((label, description),) = graph.rows("?label ?about", f"<{ALGORITHM}> rdfs:label ?label ; skos:definition ?about")
    assert (label, description[:25]) == ("Algorithm", "unambiguous specification")


def test_only_publications_without_concepts_get_mentions(build):
    tagged = work(1, title="A CUDA compiler", doi="10.5555/1", concepts=[concept(1, "CUDA")])
    untagged = work(2, title="More CUDA compilers")
    entries = entry(title="A CUDA compiler", doi="10.5555/1") + entry("b", title="A heading", journal="CUDA Letters")
    assert set(build([tagged, untagged], entries).values("?x kg:mentions []")) == {"https://openalex.org/W2"}


def test_the_queries_use_both_and_show_which(build):
    tagged = work(title="Tagged", concepts=[concept(11413529, "Algorithm", ALGORITHM)])
    papers = entry(title="Algorithms for compilers") + entry("b", title="An algorithm", journal=COMPUTING)
    graph = kg.open(build(tagged, papers).path)

    def counts(name, **parameters):
        return [(row["name"], row["works"], row["tagged"], row["mentioned"]) for row in graph.query(name, **parameters)]

    assert counts("top-concepts") == [("Algorithm", 3, 1, 2), ("Compiler", 1, 0, 1)]
    assert counts("concept-cooccurrence", concept="Algorithm") == [("Compiler", 1, 0, 1)]
    assert sorted(row["how"] for row in graph.query("concept-works", concept="Algorithm")) == [
        *["mentioned"] * 2,
        "tagged",
    ]


def test_most_papers_of_the_dblp_example_get_a_concept(build):
    graph = build(ROOT / "examples/dblp-ppopp.bib")
    papers = graph.values("?x a fabio:ConferencePaper")
    assert len(set(graph.values("?x a fabio:ConferencePaper ; kg:mentions []"))) >= 0.7 * len(papers)
    top = [row["name"] for row in kg.open(graph.path).query("top-concepts", limit=3)]
    assert top == ["Graphics processing unit", "Parallel computing", "Algorithm"]
