from urllib.parse import unquote

import pyoxigraph as ox
import pytest
import rdflib
from hypothesis import given
from hypothesis import strategies as st

from kg.values.identifiers import doi_iri
from kg.write.files import Syntax
from kg.write.turtle import Blocks

TEXT = st.text(st.characters(codec="utf-8") | st.sampled_from("\"\\\n\r<>#%'"), min_size=1)


@pytest.mark.parametrize("is_turtle", [True, False])
@given(title=TEXT, keywords=st.lists(TEXT, max_size=3), suffix=TEXT)
def test_any_text_and_doi_come_back(is_turtle, title, keywords, suffix):
    out = Blocks([doi_iri(f"10.1000/{suffix}")], "kg:Publication")
    out.text("dcterms:title", [title])
    out.texts("prism:keyword", [keywords])
    syntax = Syntax(is_turtle, is_compressed=False)
    data = b"".join([*syntax.header(), *syntax.piece([out.encode()])])

    triples = list(ox.parse(data, ox.RdfFormat.TURTLE if is_turtle else ox.RdfFormat.N_TRIPLES))
    assert len(triples) == out.triples
    assert unquote(triples[0].subject.value) == f"https://doi.org/10.1000/{suffix}"
    assert [triple.object.value for triple in triples[1:]] == [title, *dict.fromkeys(keywords)]
    graph = rdflib.Graph().parse(data=data, format="turtle")
    assert {str(term) for term in graph.objects() if isinstance(term, rdflib.Literal)} == {title, *keywords}
