"""OpenAlex's funders often have only its own id."""

from samples import work

ARC = "Australian Research Council"


def funded(number, funder):
    return work(number, grants=[{"funder": f"https://openalex.org/F{funder}", "funder_display_name": ARC}])


def crossref():
    return {"DOI": "10.5555/a", "type": "journal-article", "title": ["Salt"], "funder": [{"name": ARC}]}


def test_a_funder_is_one_node_with_the_one_that_another_source_names(build):
    built = build(funded(1, 7), crossref())
    assert built.of_works("frapo:isFundedBy") == ["https://ror.org/05mmh0f86"] * 2
    assert "https://openalex.org/F7" in built.values("<https://ror.org/05mmh0f86> owl:sameAs ?x")


def test_two_funders_of_one_name_stay_two(build):
    assert len(set(build([funded(1, 7), funded(2, 8)], crossref()).of_works("frapo:isFundedBy"))) == 3
