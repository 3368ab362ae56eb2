"""Subscripts and superscripts keep their meaning in every format."""

import json
from pathlib import Path

import pytest

from kg.values.text import plain

MARKED = "Counts of 10<sup>6</sup> in CO<sub>2</sub>"
MATHML = "<mml:math><mml:msup><mml:mn>10</mml:mn><mml:mn>6</mml:mn></mml:msup></mml:math>"
PUBMED = """<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID>7</PMID><Article><ArticleTitle>{}</ArticleTitle>
</Article></MedlineCitation></PubmedArticle></PubmedArticleSet>"""
STYLED = '<style>Counts of 10</style><style face="bold superscript">6</style> in CO<style face="subscript">2</style>'
FILES = {
    "a.bib": f"@article{{a, title={{{MARKED}}}}}",
    "zotero.bib": r"@article{a, title={Counts of 10\textsuperscript{6} in {CO}$_2$}}",
    "a.ris": f"TY  - JOUR\nTI  - {MARKED.replace('sub>', 'inf>')}\nER  - \n",
    "a.nbib": f"PMID- 7\nTI  - {MARKED}\n",
    "wos.txt": f"FN Clarivate\nVR 1.0\nPT J\nTI {MARKED}\nUT WOS:1\nER\n",
    "scopus.csv": f"Authors,Title,Year,Source title,EID\nMarsh I.,{MARKED},2020,Tides,2-s2.0-1\n",
    "csl.json": json.dumps([{"id": "a", "type": "article-journal", "title": MARKED}]),
    "openalex.json": json.dumps({"id": "https://openalex.org/W1", "title": f"Counts of {MATHML} in CO<sub>2</sub>"}),
    "pubmed.xml": PUBMED.format(MARKED),
    "mathml.xml": PUBMED.format(f"Counts of {MATHML} in CO<sub>2</sub>"),
    "endnote.xml": f"<xml><records><record><ref-type>17</ref-type><titles><title>{STYLED}</title></titles></record>"
    "</records></xml>",
}


@pytest.mark.parametrize("name", FILES)
def test_every_reader_keeps_scripts(command, name):
    Path(name).write_text(FILES[name])
    assert command("build", name, "-o", "graph.nt").exit_code == 0
    assert '"Counts of 10⁶ in CO₂"' in Path("graph.nt").read_text("utf-8")


def test_a_work_and_its_keyword_are_one_with_and_without_scripts(command):
    record = "TY  - JOUR\nTI  - Uptake of {0} by harbour soils\nAU  - Marsh, Ida\nPY  - 2020\nKW  - {0}\nER  - \n"
    Path("a.ris").write_text(record.format("CO<sub>2</sub>") + record.format("CO2"))
    assert "1 publication and" in command("build", "a.ris", "-o", "graph.nt").stdout
    assert Path("graph.nt").read_text("utf-8").count("#keywordKey>") == 1


@pytest.mark.parametrize(
    ("marked", "text"),
    [
        ("10<sup>–6</sup> and Ca<jats:sup>2+</jats:sup>", "10⁻⁶ and Ca²⁺"),
        ("2<sup><i>k</i></sup>, 10<sup>2/3</sup> and 2<sup>10<sup>3</sup></sup>", "2^k, 10^(2/3) and 2^10³"),
        ("2<sup>k+1</sup> steps, n<sup>2/3</sup> bits, T<sub>1/2</sub>", "2^(k+1) steps, n^(2/3) bits, T1/2"),
        ("10<Superscript>‐6</Superscript> in H<Subscript>2</Subscript>O", "10⁻⁶ in H₂O"),
        ("the 10<sup>th</sup>, le 1<sup>er</sup>, HbA<sub>1c</sub>", "the 10th, le 1er, HbA1c"),
        ("10&lt;sup&gt;6 &lt;/sup&gt;cells", "10⁶ cells"),
        ("<msubsup><mi>x</mi><mn>1</mn><mrow><mo>-</mo><mn>2</mn></mrow></msubsup>", "x₁⁻²"),
        ("a <sup> b", "a <sup> b"),
    ],
)
def test_markup(marked, text):
    assert plain(marked) == text
