import pytest

from kg.values.stems import possible_singulars, root, singular


@pytest.mark.parametrize(
    ("word", "expected"),
    [("tides", "tide"), ("studies", "study"), ("marshes", "marsh"), ("physics", "physics"), ("virus", "virus")],
)
def test_singular(word, expected):
    assert singular(word) == expected


@pytest.mark.parametrize(
    ("plural", "expected"), [("analyses", "analysis"), ("viruses", "virus"), ("cookies", "cookie"), ("caches", "cache")]
)
def test_possible_singulars(plural, expected):
    assert expected in possible_singulars(plural)


def test_derived_words_share_a_root():
    assert {root(word) for word in ("biology", "biologies", "biological")} == {"biolog"}
    assert "physical".startswith(root("physics"))
