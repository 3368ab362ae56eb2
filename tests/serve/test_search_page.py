import html
import re


def test_a_slip_leads_to_the_person_and_on_to_the_namesakes(site):
    def follow(page, text):
        return site.get(html.unescape(re.search(f'<a href="([^"]*)"[^>]*>{text}</a>', page)[1])).text

    slipped = site.get("/search", params={"q": "Torsten Hoeffler"}).text
    assert "Did you mean" in slipped
    found = follow(slipped, "Torsten Hoefler")
    assert re.search(r"Person · 16 works · \d{4}–\d{4}", found)
    assert "Torsten Hoefler</a>" in follow(follow(found, "Torsten Hoefler"), "People with this name")


def test_the_results_can_be_paged_to_their_end(site):
    address, titles = "/search?q=gpu&kind=work", []
    while address:
        page = site.get(html.unescape(address)).text
        titles += re.findall(r'<li><a href="(/page[^"]*)"', page)
        address = next(iter(re.findall(r'<a href="([^"]*)" rel="next"', page)), "")
    assert len(set(titles)) == int(re.search(r'class="count">(\d+)', page)[1]) > 100
    assert site.get("/search?q=gpu&page=x").status_code == 400
