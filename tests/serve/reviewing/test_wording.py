import pytest
from hypothesis import given
from hypothesis import strategies as st

from kg.match.people.weights import TABLE
from kg.match.works import weights
from kg.serve.reviewing.pairs.reasons import Reason, Reasons, reasons_of
from kg.serve.reviewing.words import shared_words, with_differences


@given(st.text(), st.text())
def test_marking_keeps_both_texts(one, other):
    assert ["".join(piece.text for piece in each) for each in with_differences(one, other)] == [one, other]


def test_only_the_words_that_differ_are_marked():
    sides = with_differences("A trial in Adult Patients: Part I.", "a trial in young, ill patients - part II")
    assert [[piece.text for piece in each if piece.is_marked] for each in sides] == [
        ["Adult", "I"],
        ["young, ill", "II"],
    ]


@pytest.mark.parametrize(
    ("one", "other", "share"),
    [
        ("Natl Univ Singapore, Singapore", "National University of Singapore", 1),
        ("The University of Tokyo", "University of Thessaly", 0.5),
        ("NYU, United States", "New York University", 0),
    ],
)
def test_abbreviated_words_are_shared(one, other, share):
    assert shared_words(one, other).of_shorter == share


def test_evidence_is_sorted_by_what_it_speaks_for():
    facts = "same title -0.6, same year +0.3, other venue -4.5, same pages +5.4"
    assert reasons_of(f"weight +0.6: {facts}; but one is a reply") == Reasons(
        in_favour=[Reason("same pages", 5.4), Reason("same year", 0.3)],
        against=[Reason("one is a reply"), Reason("other venue", -4.5)],
        weight=0.6,
        start=Reason("same title", -0.6),
    )
    unweighed = reasons_of("the town fits; against: only two words")
    assert unweighed == Reasons([Reason("the town fits")], [Reason("only two words")])


def test_no_fact_on_works_is_lost_or_taken_for_an_objection():
    facts = weights.in_words(dict.fromkeys(weights.WEIGHTS, 1))
    reasons = reasons_of(f"weight -1.0: {facts}; two catalogues list most of the venue")
    weighed = reasons.start, *reasons.against, *reasons.in_favour[:-1]
    assert sorted(each.weight for each in weighed) == sorted(weights.WEIGHTS.values())
    assert reasons.in_favour[-1] == Reason("two catalogues list most of the venue")


@pytest.mark.parametrize("heading", sorted({heading for _, heading in TABLE.values()}))
def test_each_heading_of_the_evidence_on_people_has_words(heading):
    assert reasons_of(f"weight +1.0: {heading} +1.0").in_favour[0].words != heading
