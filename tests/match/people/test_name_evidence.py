import pytest

from kg.match.people.names import name_evidence

PAIRS = [
    ("xiaoming yang", "yang xiaoming"),
    ("xiao ming chen", "xiaoming chen"),
    ("maria j garcia", "maria garcia quibble"),
    ("jurgen muller", "juergen mueller"),
    ("mike brown", "michael brown"),
]


@pytest.mark.parametrize(("one", "other"), PAIRS)
def test_the_order_of_two_names_does_not_matter(one, other):
    assert name_evidence(one, other) == name_evidence(other, one)


@pytest.mark.parametrize(
    ("one", "other", "usual"),
    [
        ("yang xiaoming", "xiaoming yang", "xiaoming yang"),
        ("maria garcia quibble", "maria garcia", "maria garcia"),
        ("juergen mueller", "jurgen muller", "jurgen muller"),
    ],
)
def test_another_way_to_write_a_name_makes_it_no_rarer(one, other, usual):
    found = name_evidence(one, other)
    assert found.full_and_common >= name_evidence(usual, usual).full_and_common > 0
    assert not found.short_form


@pytest.mark.parametrize(
    ("one", "other", "agreement"),
    [
        ("ada b quill", "ada byron quill", 1),
        ("ada byron quill", "ada c byron quill", 1.5),
        ("maria j garcia", "maria garcia quibble", 0),
        ("karl b quibble", "karl jr quibble", 0),
        ("x m chen", "xiaoming chen", 1),
        ("j g wang", "jing wang", 0),
    ],
)
def test_only_further_names_that_both_show_agree(one, other, agreement):
    assert name_evidence(one, other).further_names_agree == agreement
