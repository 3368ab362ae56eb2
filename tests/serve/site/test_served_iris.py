import re

import pytest
from explorer import serving

from kg.serve.site.paths import path_of

PUBLIC = {"Host": "example.org"}


@pytest.fixture(scope="module")
def server(published):
    with serving(published.graph.path, "--url", published.base) as server:
        yield server


@pytest.mark.parametrize("prefix", ["/id/", "/"])
@pytest.mark.parametrize("title", ["Notes on engines", "Tables by steam"])
def test_a_path_gives_the_page_or_the_data_whether_or_not_the_proxy_keeps_the_prefix(published, server, prefix, title):
    address = prefix + path_of(published.iri(title))
    for ending, accept, media_type in [
        ("", "text/html,*/*;q=0.8", "text/html"),
        ("/", "*/*", "text/html"),
        ("", "text/turtle", "text/turtle"),
        ("", "application/ld+json", "application/ld+json"),
        (".ttl", "text/html", "text/turtle"),
    ]:
        response = server.get(address + ending, headers=PUBLIC | {"Accept": accept})
        assert (response.status_code, response.headers["content-type"].partition(";")[0]) == (200, media_type)
        assert title in response.text


@pytest.mark.parametrize("ending", ["", ".ttl"])
def test_an_old_iri_is_redirected(published, server, ending):
    response = server.get(published.old_iri.removeprefix("https://example.org") + ending, headers=PUBLIC)
    assert (response.status_code, response.headers["location"]) == (
        301,
        f"/id/{path_of('https://doi.org/10.1000/laws')}{ending}",
    )
    assert "Laws of thought" in server.get(response.headers["location"]).text


def test_every_address_in_a_page_has_the_prefix(published, server):
    for address in "/id/", "/id/search?q=engines", "/id/query", f"/id/{path_of(published.iri('Busy Journal'))}":
        own = re.findall('="(/[^"]*)"', server.get(address, headers=PUBLIC).text)
        assert len(own) > 5
        assert [each for each in own if not each.startswith("/id/")] == []
    assert server.get("/id/static/style.css", headers=PUBLIC).status_code == 200
    assert server.get("/id/sparql", params={"query": "ASK {}"}, headers=PUBLIC).json()["boolean"]


def test_other_paths_and_names_are_refused(server):
    for path in "work/" + "0" * 20, "doi/none", "work/a>b", "no/such/page":
        assert server.get(f"/id/{path}").status_code == 404
    assert server.get("/id/", headers={"Host": "other.example"}).status_code == 403
