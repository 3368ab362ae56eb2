from collections import Counter

import pytest
from samples import ROOT, work

COMPUTING = {"Computer science": 0.9, "Parallel computing": 0.5}


def tags(scores, level=2, first_item=1):
    return [
        {"wikidata": f"Q{number}", "display_name": label, "score": score, "level": level}
        for number, (label, score) in enumerate(scores.items(), first_item)
    ]


def topic(field, domain):
    levels = {"field": {"id": 1, "display_name": field}, "domain": {"id": 1, "display_name": domain}}
    return {"topics": [{"id": "https://openalex.org/T1", "display_name": "Gadgets"} | levels]}


def abstract(text):
    return {"abstract_inverted_index": {word: [position] for position, word in enumerate(text.split())}}


# A tag, the work's other tags and fields, and whether the tag is kept
SUPPORT = [
    ("Thread (computing)", COMPUTING, {}, True),
    ("Host (biology)", COMPUTING, {}, False),
    ("Host (biology)", COMPUTING | {"Biology": 0, "Ecology": 0.1}, {}, False),
    ("Host (biology)", COMPUTING | {"Ecology": 0.25}, {}, True),
    ("Host (biology)", COMPUTING | {"Vector (biology)": 0.6}, {}, False),
    ("Host (biology)", COMPUTING, topic("Medicine", "Health Sciences"), True),
    ("Power (physics)", COMPUTING, topic("Computer Science", "Physical Sciences"), False),
    ("Host (biology)", COMPUTING, {"title": "A BIOLOGICAL VIEW"}, True),
    ("Host (biology)", COMPUTING, abstract("Ask Biologists first"), True),
    ("Rotation (mathematics)", {"Mechanics": 0.5}, {}, True),
    ("Rotation (mathematics)", {"Agronomy": 0.5}, {}, False),
    ("Field (mathematics)", {"Mechanics": 0.5}, {}, False),
    ("Scale (ratio)", COMPUTING, abstract("at a ratio of two"), True),
    ("Scale (ratio)", COMPUTING, abstract("one operation a second"), False),
    ("Composition (language)", {"Programming language": 0.5}, {}, False),
    ("Control theory (sociology)", COMPUTING, {}, False),
    ("Resource (disambiguation)", COMPUTING, {"title": "Word disambiguation"}, False),
    ("Plasmodium (life cycle)", {"Medicine": 0.5}, {}, True),
    ("Human immunodeficiency virus (HIV)", COMPUTING, {}, True),
    ("Iron (III)", COMPUTING, {}, True),
    ("Host (biology)", {}, {"title": "Faster compilers"}, False),
    ("Host (biology)", {}, {"title": "Untitled"}, True),
]


def test_a_qualified_concept_needs_support(build):
    """Each record is judged by itself, so one build serves all the cases."""
    graph = build(
        [
            work(
                at,
                concepts=tags({label: 0.6} | others, first_item=100 * at),
                keywords=[{"display_name": label}],
                doi=f"10.5555/{at}",
                **fields,
            )
            for at, (label, others, fields, _) in enumerate(SUPPORT, 1)
        ]
    )
    for path in "dcterms:subject/rdfs:label", "prism:keyword":
        found = [
            (label, others, fields, label in graph.values(f"<https://doi.org/10.5555/{at}> {path} ?x"))
            for at, (label, others, fields, _) in enumerate(SUPPORT, 1)
        ]
        assert found == SUPPORT
    left_out = Counter(label for label, *_, is_kept in SUPPORT if not is_kept)
    assert graph.report.wrong_senses == {**left_out, "Vector (biology)": 1}


@pytest.mark.parametrize(("root_score", "is_kept"), [(0.1, True), (0, False), (0.4, False)])
def test_listed_ancestors_vouch_for_a_qualifier_that_names_no_discipline(build, root_score, is_kept):
    concepts = tags({"Boiler (water heating)": 0.7, "Process engineering": 0.5})
    graph = build(work(concepts=[*concepts, {"display_name": "Chemistry", "score": root_score, "level": 0}]))
    assert ("Boiler (water heating)" in graph.of_works("dcterms:subject/rdfs:label")) == is_kept


@pytest.mark.parametrize(
    ("roots", "fields", "is_kept"),
    [
        ({"Biology": 0.6, "Computer science": 0.4}, {}, True),
        ({"Computer science": 0.6, "Biology": 0.4}, {}, False),
        ({"Computer science": 0.6}, topic("Medicine", "Health Sciences"), True),
        ({"Biology": 0.6}, topic("Computer Science", "Physical Sciences"), False),
        ({"Computer science": 0.6}, abstract("its biological role"), True),
    ],
)
def test_a_rare_sense_needs_the_main_discipline_or_the_text(build, roots, fields, is_kept):
    function = {"wikidata": "Q3736076", "display_name": "Function (biology)", "score": 0.5, "level": 2}
    graph = build(work(concepts=[*tags(roots, level=0), function], **fields))
    assert ("Function (biology)" in graph.of_works("dcterms:subject/rdfs:label")) == is_kept


def test_a_discipline_is_not_doubted(build):
    graph = build(work(concepts=tags({"Risk analysis (engineering)": 0.5, "Medicine": 0.9}, level=1)))
    assert graph.of_works("dcterms:subject/rdfs:label") == ["Medicine", "Risk analysis (engineering)"]


@pytest.mark.parametrize("concepts", [[], tags(COMPUTING | {"Host (biology)": 0.1})])
def test_a_keyword_is_judged_without_its_concept(build, concepts):
    graph = build(work(concepts=concepts, keywords=["Compiler", "Host (biology)", "Thread (computing)"]))
    assert graph.of_works("prism:keyword") == ["Compiler", "Thread (computing)"]


def test_the_report_counts_what_a_full_build_keeps(build):
    concepts = tags({"Host (biology)": 0.6} | COMPUTING)
    works = [work(number, concepts=concepts, keywords=["Host (biology)"]) for number in (1, 2)]
    assert build(works).report.wrong_senses == {"Host (biology)": 2}
    full = build(works, full=True)
    assert full.report.wrong_senses == {}
    assert full.of_works("dcterms:subject/rdfs:label").count("Host (biology)") == 2
    assert full.of_works("prism:keyword") == ["Host (biology)"] * 2


def test_the_examples(examples):
    names = set(examples.of_works("dcterms:subject/rdfs:label") + examples.of_works("prism:keyword"))
    assert {"CUDA", "Thread (computing)", "Android (operating system)"} <= names
    assert not {"Context (archaeology)", "Component (thermodynamics)", "Host (biology)"} & names


@pytest.mark.parametrize(
    ("label", "field", "is_kept"),
    [
        ("Transformer", "Computer science", False),
        ("Transformer", "Electrical engineering", True),
        ("Social Welfare", "Economics", False),
        ("Set (abstract data type)", "Computer science", False),
        ("Field (mathematics)", "Mathematics", True),
    ],
)
def test_the_review_judges_a_tag_and_spares_a_plain_keyword(build, label, field, is_kept):
    tag = {"wikidata": reviewed_item(label), "display_name": label, "score": 0.6, "level": 2}
    graph = build(work(concepts=[tag, *tags({field: 0.9})], keywords=[label]))
    assert (label in graph.of_works("dcterms:subject/rdfs:label")) == is_kept
    assert (label in graph.of_works("prism:keyword")) == (is_kept or "(" not in label)


def reviewed_item(name):
    lines = (ROOT / "benchmarks/vocabulary/review.tsv").read_text(encoding="utf-8").splitlines()
    return next(cells[1] for cells in (line.split("\t") for line in lines) if cells[0] == name and cells[1])
