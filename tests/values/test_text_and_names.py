import pytest

from kg.values.likeness import names_fit
from kg.values.names import name_key
from kg.values.text import fold, plain


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("<i>E. coli</i> &amp; CO<sub>2</sub>", "E. coli & CO₂"),
        ("&lt;i&gt;In vivo&lt;/i&gt; &amp;amp; more", "In vivo & more"),
        ("<jats:p>One.</jats:p><jats:p>Two.</jats:p>", "One. Two."),
        ('<mml:math xmlns:mml="x"><mml:mi>n</mml:mi><mml:annotation>n</mml:annotation></mml:math>-gons', "n-gons"),
        ("x<y and a<b and c>d", "x<y and a<b and c>d"),
        ("List<T> in R&D &notice;", "List<T> in R&D &notice;"),
        ("Rene\u0301\x00\ud800 \n\xa0x", "René x"),
    ],
)
def test_plain(text, expected):
    assert plain(text) == expected


def test_fold():
    assert fold("Keßler, Łukasz-Søren!") == "kessler lukasz soren"


@pytest.mark.parametrize("printed", ["J. R. Tester", "Tester, J.R.", "Tester JR", "JR Tester"])
def test_name_key(printed):
    assert name_key(printed) == "j r tester"


@pytest.mark.parametrize(
    ("one", "other", "fits"),
    [
        ("Bob Tester", "Robert E. Tester", True),
        ("Wei Mock", "Mock Wei", True),
        ("Mock, Xin-Hua", "Xinhua Mock", True),
        ("Анна Тест", "Anna Test", True),
        ("Björn Müller", "Bjoern Mueller", True),
        ("M. Garcia", "Maria Garcia Lopez", True),
        ("Ada Tester", "Ada Example", False),
        ("Samiah Tester", "Shazia Tester", False),
        ("B. Tester", "Ada Tester", False),
        ("Wei Zhang", "Wei Zheng", False),
    ],
)
def test_names_fit(one, other, fits):
    assert names_fit(one, other) is names_fit(other, one) is fits
