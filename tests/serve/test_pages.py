import re

import pytest
import rdflib
from page_reading import links, panel
from samples import ORCID_1

from kg.query.saved import saved_names

PAPER = "/page?id=doi:10.1109/sc.companion.2012.97"


def test_a_work_shows_its_authors_in_order_its_references_and_its_records(site):
    page = site.get(PAPER).text
    assert re.search("Usman Dastgeer.*Lu Li.*Christoph Keßler.*Linköping", panel(page, "Authors"))
    assert panel(page, "References").startswith("References 18")
    assert "openalex W2003183734" in panel(page, "Records")
    assert "https://doi.org/10.1109/sc.companion.2012.97" in links(page, "https:")


def test_a_work_that_is_only_cited_shows_what_cites_it(site):
    assert "PEPPHER" in panel(site.get("/page?id=openalex:W1567903304").text, "Cited by")


def test_a_concept_s_page_lists_what_the_saved_query_does(site):
    address = links(site.get("/page?id=wd:Q477690").text, "/query?saved=pages/concept-works")[1]
    assert site.get(address).text == site.get("/query?saved=concept-works&concept=Q477690&format=csv").text


def test_the_overview_counts(site):
    page = site.get("/").text
    assert "publications 1,004" in panel(page, "In this graph")
    assert "Works with a DOI 1,004 of 1,004" in panel(page, "Linked")
    assert "Torsten Hoefler 16" in panel(page, "Top authors")


def test_every_link_leads_to_a_page_and_every_panel_has_its_query_and_rows(site):
    pages = [site.get(address).text for address in ("/", PAPER, "/search?q=ppopp", "/search?q=W2003183734")]
    responses = [site.get(address) for address in links("".join(pages[1:3]), "/page")]
    assert {response.status_code for response in responses} == {200}
    pages += [response.text for response in responses]
    assert {"Person", "Organisation", "Concept", "Topic", "Series"} <= set(re.findall('"kind">(\\w+)', "".join(pages)))
    downloads = {address.split("&")[0]: address for address in links("".join(pages), "/query?") if "=csv" in address}
    assert len(downloads) > 20
    for address in downloads.values():
        assert site.get(address).text.count("\r\n") > 1, address
        assert 'class="answer"' in site.get(address.removesuffix("&format=csv")).text, address


@pytest.mark.parametrize("name", saved_names())
def test_every_saved_query_has_a_form(site, name):
    assert site.get("/query", params={"saved": name}).status_code == 200


def test_the_same_address_gives_turtle(site):
    response = site.get(PAPER, headers={"Accept": "text/turtle"})
    assert response.text == site.get(f"{PAPER}&format=turtle").text
    graph = rdflib.Graph().parse(data=response.text, format="turtle")
    assert sorted(index.value for index in graph.objects(None, rdflib.URIRef("http://purl.org/co/index"))) == [1, 2, 3]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("muller zoe", "Zoë Müller"),
        (ORCID_1, "Zoë Müller"),
        ("NUMBER 3", "Study number 3"),
        ("key7", "Note 7"),
        ("W1", "Study number 1"),
        ("busy", "Busy Journal"),
        ('"(*\\', "Nothing matches"),
        ("", "Type a title"),
    ],
)
def test_search(odd_site, text, found):
    assert found in odd_site.get("/search", params={"q": text}).text.partition("<h1>")[2]


def test_a_shared_name_offers_a_choice(odd_site):
    page = odd_site.get("/query?saved=author-works&author=wei mock").text
    choices = links(page, "/query?saved=author-works&amp;author=")
    assert len(choices) == 2
    assert "Study number 3" in odd_site.get(choices[1]).text


@pytest.mark.parametrize(
    ("address", "status", "reason"),
    [
        ("/page?id=urn:absent", 404, "says nothing"),
        ("/page?id=a>b", 400, "needs the IRI"),
        ("/absent", 404, "no page"),
        ("/query?saved=absent", 400, "No saved query"),
        ("/query?saved=venues&limit=many", 400, "whole number"),
        ("/query?saved=venues&format=tsv", 400, "format must be"),
        ("/query?query=SELECT", 400, "Syntax error"),
    ],
)
def test_mistakes_are_explained(site, address, status, reason):
    response = site.get(address)
    assert (response.status_code, reason in response.text) == (status, True)


def test_a_downloaded_cell_is_no_formula(odd_site):
    assert ",'=1+1," in odd_site.get("/query?saved=author-works&author=openalex:A3&format=csv").text


def test_pages_and_downloads_say_when_they_were_cut(odd_site):
    address = "/query?saved=venue-works&venue=Busy Journal"
    assert "cut at the row limit of 200" in odd_site.get(address).text
    assert "venue-works-first-200.csv" in odd_site.get(f"{address}&format=csv").headers["content-disposition"]


def test_a_concept_s_page_leads_to_the_narrower_concepts_and_their_works(site):
    (above,) = site.get("/query?saved=concept-rollup&limit=1&format=csv").text.splitlines()[1:]
    page = site.get(f"/page?id={above.rpartition(',')[2]}").text
    assert "Works on narrower concepts" in page and 'aria-label="Narrower"' in page
