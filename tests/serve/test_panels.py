"""What the pages say of sources, subjects, records and grants, and what their downloads hold."""

import re

import pytest
from page_reading import downloaded, follow, link_named, links, panel, section, text

import kg
from kg.query.kept_answers import keeping_answers

SHARED = "/page?id=doi:10.5555/shared"


def heading(page):
    return text(re.search("<h1>.*?</h1>", page, re.S)[0])


def found(site, words, label):
    return follow(site, f"/search?q={words}", label)


def test_the_sources_have_totals_and_the_numbers_of_prisma(lists, listed):
    overview = lists.get("/").text
    sources = panel(overview, "Sources")
    assert "notes.bib 116 1 0 115 114 All sources 121 1 0 119 118" in sources
    assert "Only here The works that no other source has." in sources
    prisma = section(overview, "PRISMA numbers")
    steps = "Records identified 121 Records rejected 1 Records omitted 0 Duplicates removed 1 Works to screen 119"
    assert steps in text(prisma)
    by_command = kg.open(listed / "graph.ttl").sources("prisma")
    assert [int(row["count"]) for row in downloaded(lists, prisma)] == [row["count"] for row in by_command]
    assert panel(overview, "Overlap of sources").startswith("Overlap of sources 1 ")


def test_totals_of_one_name_agree_or_say_why_not(lists):
    overview = lists.get("/").text
    counts = panel(overview, "In this graph")
    assert re.search("publications 119 people 133 venues 5 organisations 3 .* the 121 records of the sources", counts)
    assert re.fullmatch("Top authors 132 .* Not the 133 people above: .*", panel(overview, "Top authors"))
    assert re.fullmatch("Top organisations 2 .* Not the 3 organisations .*", panel(overview, "Top organisations"))
    assert panel(overview, "Top venues").startswith("Top venues 5 ")


def test_an_answer_about_the_whole_graph_is_kept_until_the_graph_changes(tmp_path):
    (path := tmp_path / "graph.ttl").write_text("<urn:a> <urn:says> 1 .")
    graph, query = kg.open(path), "SELECT ?value { ?thing <urn:says> ?value }"
    assert list(keeping_answers(path, graph.run)(query)) == [{"value": 1}]
    assert list(keeping_answers(path, pytest.fail)(query)) == [{"value": 1}]
    path.write_text("<urn:a> <urn:says> 22 .")
    assert list(keeping_answers(path, graph.run)(query)) == [{"value": 22}]


def test_a_keyword_and_a_country_list_their_people(lists):
    assert re.fullmatch(r"People 1 .* R\. Roe 2", panel(found(lists, "lattices", "Lattices"), "People"))
    sweden = found(lists, "SE", "Sweden")
    assert panel(sweden, "People").startswith("People 130 ")
    assert "North 2 South 2" in panel(sweden, "Organisations")


def test_a_concept_s_people_are_the_authors_of_its_works(site):
    people = downloaded(site, section(site.get("/page?id=wd:Q477690&whole=1").text, "People"))
    pairs = site.sparql("SELECT ?person { ?work dcterms:subject|kg:mentions wd:Q477690 ; dcterms:creator ?person }")
    authors = [row["person"]["value"] for row in pairs.json()["results"]["bindings"]]
    assert {row["author"]: int(row["works"]) for row in people} == {each: authors.count(each) for each in authors} != {}


def test_search_names_each_kind_and_counts_as_the_thing_s_page_does(lists):
    for words, label, kind in ("sweden", "Sweden", "Country"), ("lecture", "Lecture Notes", "Venue"):
        works = re.match(r"Works (\d+)", panel(found(lists, words, label), "Works"))[1]
        assert f"{label} {kind} · {works} work" in text(lists.get(f"/search?q={words}").text)
    assert "Cited work · 1 citing work" in text(lists.get("/search?q=posets&kind=cited").text)


def test_a_download_has_the_proceedings_of_its_list_and_is_named_after_its_subject(lists):
    edited = section(found(lists, "itor", "Eda Itor"), "Edited or translated")
    download = lists.get(link_named(edited, "BibTeX"))
    assert re.findall(r"^@(\w+)|editor = {(.*)}", download.text, re.M) == [("proceedings", ""), ("", "Itor, Eda")]
    assert download.headers["content-disposition"] == 'attachment; filename="eda-itor-contributions.bib"'


def test_a_download_of_references_has_those_without_a_record(lists, site):
    download = lists.get(link_named(section(lists.get(SHARED).text, "References"), "RIS")).text
    assert {"TI  - An old idea about posets", "AU  - Poe, P.", "PY  - 1990", "VL  - 3"} <= set(download.splitlines())
    references = section(site.get("/page?id=doi:10.1109/sc.companion.2012.97").text, "References")
    assert site.get(link_named(references, "BibTeX")).text.count("\n@") == 18


def test_a_file_s_name_keeps_letters_beyond_ascii(odd_site):
    disposition = odd_site.get('/query?saved=search&text=学习 "x"&format=csv').headers["content-disposition"]
    assert disposition.endswith("""filename="__-x-search.csv"; filename*=UTF-8''%E5%AD%A6%E4%B9%A0-x-search.csv""")


def test_a_work_with_one_record_shows_its_file_and_the_record_has_a_heading(lists):
    records = section(lists.get("/page?id=doi:10.5555/other").text, "Records")
    assert "2-s2.0-2 scopus.csv:3" in text(records)
    record = lists.get(links(records, "/page")[0]).text
    assert (heading(record), "Read from scopus.csv:3" in record) == ("A record of “Another study”", True)


def test_a_grant_has_a_heading_and_what_was_funded_is_not_an_organisation_s_own_work(lists):
    grant = follow(lists, "/page?id=openalex:W3", "LF-7")
    assert (heading(grant), "Study number 3" in panel(grant, "Funded works")) == ("Lattice Fund: LF-7", True)
    funder = lists.get(link_named(grant, "Lattice Fund")).text
    assert "Study number 3 funder" in panel(funder, "Funded, published or written")
    assert 'aria-label="Works"' not in funder


@pytest.mark.parametrize(
    "id", ["openalex:W2003183734", "https://openalex.org/W2003183734", "10.1109/SC.Companion.2012.97"]
)
def test_another_id_of_a_work_gives_its_page(site, id):
    assert "PEPPHER" in heading(site.get("/page", params={"id": id}).text)


def test_no_link_holds_a_limit(lists):
    pages = lists.get("/").text + lists.get("/page?id=openalex:A1").text + lists.get("/search?q=note&kind=work").text
    addresses = links(pages, "/query?")
    assert len(addresses) > 20
    assert [address for address in addresses if "limit" in address] == []
