import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kg.model.problems import Log
from kg.read.databases.openalex.abstracts import abstract, inverted_together
from kg.read.databases.openalex.inversion import invert

WORD = st.text(st.sampled_from('a1"\\:[],{} é😀') | st.characters(codec="utf-8"), max_size=4)
STYLES = [{}, {"separators": (",", ":"), "ensure_ascii": False}, {"indent": 2}]
USUAL = b'{"b":[1],"a":[0,2]}'


def index_of(words, step=1):
    index = {}
    for position, word in enumerate(words):
        index.setdefault(word, []).append(position * step)
    return index


@given(st.lists(st.lists(WORD, max_size=12), min_size=1, max_size=4), st.sampled_from(STYLES), st.integers(1, 900))
def test_any_words_come_back_in_order(texts, style, step):
    inverted = invert([json.dumps(index_of(words, step), **style).encode() for words in texts])
    assert [json.loads(b'"%b"' % each) for each in inverted] == [" ".join(words) for words in texts]


@pytest.mark.parametrize(
    ("index", "text", "codes"),
    [
        (b'{"z":[10000],"a":[9999]}', "a z", []),
        (b'{"b":[0],"a":[0]}', "a b", []),
        (b'{"?":[0],"b":[1],"?":[2]}', "? b ?", []),
        (b'{"b":[1],"a":[-1]}', "a b", []),
        (b'{"b":[2.0],"a":[1e0]}', "a b", []),
        (b'{"b":["1"],"a":[0]}', "a b", []),
        (b'{"IndexLength":2,"InvertedIndex":{"b":[1],"a":[0]}}', "a b", []),
        (b'"{\\"b\\":[1],\\"a\\":[0]}"', "a b", []),
        (b'{"caf\xe9":[0]}', "caf\ufffd", ["encoding"]),
        (b'{"a":0}', "", ["invalid-value"]),
        (b'{"a":[0],"b":[null]}', "", ["invalid-value"]),
        (b'{"a":[0],"b":[[1]]}', "", ["invalid-value"]),
        (b"[1]", "", ["invalid-value"]),
        (b"{}", "", []),
        (b"null", "", []),
    ],
)
@pytest.mark.parametrize("others", [0, 1000])
def test_an_odd_index_reads_the_same_alone_and_among_many(index, text, codes, others):
    indexes, log = [USUAL] * others + [index, USUAL], Log("file")
    texts = [abstract(*pair, log) for pair in zip(indexes, inverted_together(indexes), strict=True)]
    assert texts == ["a b a"] * others + [text, "a b a"]
    assert [problem.code for problem in log.problems] == codes
