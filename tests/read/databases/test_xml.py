"""PubMed's and EndNote's XML."""

import pytest
from exports import ENDNOTE_XML, MEDLINE, PUBMED_XML, TITLE
from msgspec.structs import replace

from kg.model.records import Kind


def test_pubmed_gives_the_same_records_as_xml_and_as_medline(load):
    assert [replace(record, format="medline") for record in load(PUBMED_XML).records] == load(MEDLINE).records


def test_references_are_citations_and_lend_the_work_no_identifier(load):
    references = """</MedlineCitation><PubmedData><ReferenceList><Reference><Citation>Sea N. 2001;1:2</Citation>
    <ArticleIdList><ArticleId IdType="pubmed">7</ArticleId><ArticleId IdType="pmc">PMC7</ArticleId>
    <ArticleId IdType="doi">10.1000/wave.2</ArticleId></ArticleIdList></Reference></ReferenceList></PubmedData>"""
    record = load(PUBMED_XML.replace("</MedlineCitation>", references)).records[0]
    assert record.citations == ("Sea N. 2001;1:2 PMID: 7 DOI 10.1000/wave.2",)
    assert (record.doi, record.pmcid, record.references) == ("10.1000/tide.1", "", "")


def test_an_abstract_keeps_its_labels_and_the_text_of_its_markup(load):
    abstract = """<Abstract><AbstractText Label="AIM">CO<sub>2</sub> &lt; 3.</AbstractText><AbstractText Label="END"
    ><mml:math><mml:mi>n</mml:mi><mml:annotation>$n$</mml:annotation></mml:math>.</AbstractText></Abstract></Article>"""
    assert load(PUBMED_XML.replace("</Article>", abstract)).records[0].abstract == "AIM: CO₂ < 3. END: n."


def test_a_whole_book(load):
    book = load(PUBMED_XML.replace("<ArticleTitle>Harbours</ArticleTitle>", "")).records[1]
    assert (book.kind, book.title, [editor.name for editor in book.editors]) == (Kind.BOOK, "Coasts", ["Bo Li"])


def test_a_broken_record_costs_no_other(load):
    loaded = load(PUBMED_XML.replace("</Pagination>", ""))
    assert ([each.title for each in loaded.records], loaded.problems) == (["Harbours"], [("syntax", 15)])


def test_what_is_left_of_a_record_without_its_start_is_an_error(load):
    loaded = load(PUBMED_XML.replace("<PubmedBookArticle>", ""))
    assert ([each.title for each in loaded.records], loaded.problems) == ([TITLE], [("syntax", 21)])


@pytest.mark.parametrize("end", ["<PubmedBookArticle>", "<ArticleTitle>Harb"])
def test_a_file_that_is_cut_short_gives_what_is_whole(load, end):
    loaded = load(PUBMED_XML.partition(end)[0])
    assert ([each.title for each in loaded.records], loaded.problems) == ([TITLE], [("cut-short", 21)])


def test_no_entity_is_expanded_or_fetched(load, tmp_path):
    (secret := tmp_path / "secret").write_text("hidden")
    entities = f'[<!ENTITY own SYSTEM "{secret.as_uri()}"><!ENTITY a "aaaa"><!ENTITY bomb "&a;&a;&a;">]'
    loaded = load(PUBMED_XML.replace('"pubmed.dtd"', f'"pubmed.dtd" {entities}').replace("Harbours", "&own; &bomb;"))
    assert (loaded.records[1].title, loaded.problems) == ("&own; &bomb;", [("syntax", 24)])


def test_nesting_has_a_limit(load):
    loaded = load(PUBMED_XML.replace("Harbours", "<i>" * 5000 + "</i>" * 5000))
    assert (len(loaded.records), loaded.codes) == (1, ["too-deep"])


def test_pasted_controls_and_unescaped_signs_do_not_cost_the_record(load):
    assert load(ENDNOTE_XML.replace("Harbours", "Har&#x2;bours & b\x01ays <3")).records[1].title == "Harbours & bays <3"


def test_attachments_and_notes_stay_private(build):
    private = """<database path="C:\\secret.enl">secret.enl</database><notes>secret</notes><label>secret</label>
    <research-notes>secret</research-notes><caption>secret</caption><custom1>secret</custom1>
    <urls><pdf-urls><url>https://files.example/secret.pdf</url></pdf-urls></urls><pages>"""
    graph = build(ENDNOTE_XML.replace("<pages>", private), full=True).path.read_text()
    assert TITLE in graph and "secret" not in graph


@pytest.mark.parametrize(
    ("written", "kind"), [("<ref-type>5", Kind.CHAPTER), ('<ref-type name="Thesis">5', Kind.THESIS)]
)
def test_a_types_name_outweighs_its_number(load, written, kind):
    assert load(ENDNOTE_XML.replace("<ref-type>5", written)).records[1].kind is kind


def test_what_has_no_place_in_the_graph_is_counted(build):
    assert "CoiStatement" in str(build(PUBMED_XML).report.unmapped_fields)
