import explorer
from page_reading import link_named, panel, text


def test_a_running_explorer_shows_the_links_and_the_descriptions(path, link):
    with explorer.serving(path) as site:
        assert "Works on Wikidata 0 of 4" in panel(site.get("/").text, "Linked")
        link(path)
        overview = site.get("/").text
        assert "Works on Wikidata 2 of 4 People on Wikidata 1 of 2" in panel(overview, "Linked")
        assert "publications 4" in panel(overview, "In this graph")
        assert 'Lattice a "poset"' in text(site.get(link_named(overview, "Lattice")).text)
