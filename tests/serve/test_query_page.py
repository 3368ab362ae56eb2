"""The query page as a person uses it, and its downloads."""

import csv
import html
import io
import re
import shutil
import subprocess
from contextlib import suppress
from urllib.parse import urlencode

import httpx
import pytest
from page_reading import link_named
from selenium.webdriver import Keys
from selenium.webdriver.common.by import By

from kg.query.saved import saved_names, saved_query

RUNAWAY = "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i }"
VALUES = {
    "author": "Torsten Hoefler",
    "work": "10.1109/sc.companion.2012.97",
    "concept": "Q477690",
    "venue": "PPoPP",
    "topic": "Computer Science",
    "keyword": "parallel computing",
    "text": "graph gpu",
}


@pytest.fixture
def visit(browser, site):
    def open_page(server=site, **fields):
        browser.get(f"{server.url}/query?{urlencode(fields)}")

    yield open_page
    # Other tests expect to find only their own entries in the logs.
    browser.get_log("browser")
    browser.get_log("performance")


def find(browser, selector):
    return browser.find_element(By.CSS_SELECTOR, selector)


def texts(browser, selector):
    script = "return [...document.querySelectorAll(arguments[0])].map(each => each.textContent.trim())"
    return browser.execute_script(script, selector)


def csv_rows(response):
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))


def test_fields_and_columns_have_plain_names_and_names_are_the_links(browser, visit):
    visit(saved="coauthors", author="hoefler, torsten", minYear=2000)
    assert texts(browser, "h1") == ["Who wrote with an author, over works with at most 100 authors"]
    assert texts(browser, "label")[:3] == ["Author (required)", "Author limit", "From year"]
    assert sum(". Example: " in hint for hint in texts(browser, ".field small")) == len(
        texts(browser, ".field input[id]")
    )
    assert find(browser, "#answer h2").text == "Answer for Torsten Hoefler 47 rows"
    assert texts(browser, "th") == ["Name", "Works"]
    assert not re.search("maxAuthors|urn:|dblp:|openalex:", find(browser, "main").text)
    browser.find_element(By.LINK_TEXT, "Maciej Besta").click()
    assert browser.find_element(By.XPATH, '//h1[contains(., "Maciej Besta")]')


@pytest.mark.parametrize("name", sorted(set(saved_names()) - {"related-concepts"}))
def test_a_saved_query_shows_no_variable_or_id_and_its_total_is_that_of_its_download(site, name):
    required = {key: VALUES[key] for key, parameter in saved_query(name).parameters.items() if parameter.required}
    page = site.get("/query", params={"saved": name, **required}).text
    total = int(re.search(r'"count">([\d,]+) row', page)[1].replace(",", ""))
    assert total == len(csv_rows(site.get("/query", params={"saved": name, "format": "csv", **required})))
    wording = " ".join(re.findall(r"<(?:h1|th|label|small)\b[^>]*>([^<]*)", page))
    assert not re.search(r"\b[a-z]+[A-Z]", wording)
    assert not re.search(r">\s*(urn:|dblp:|wd:|orcid:|ror:)", page)


def test_a_chosen_namesake_stays_chosen_until_another_name_is_typed(browser, visit, odd_site):
    visit(odd_site, saved="author-works", author="openalex:A4")
    assert find(browser, "[name=author]").get_attribute("value") == "Wei Mock"
    find(browser, ".options summary").click()
    find(browser, "[name=source]").send_keys("OpenAlex")
    find(browser, "main form button").click()
    find(browser, "[name=source] [value=OpenAlex][selected]")
    assert texts(browser, ".named") == ["Study number 3"]
    find(browser, "[name=author]").clear()
    find(browser, "[name=author]").send_keys("Bo Mock", Keys.ENTER)
    assert browser.find_element(By.XPATH, '//h2/a[. = "Bo Mock"]')


def test_numbers_have_one_format_and_years_stay_years(browser, visit):
    query = """SELECT (MIN(?y) AS ?first) (COUNT(*) AS ?n) (321354 AS ?big) (12345.678 AS ?mean)
        { ?work a kg:Publication ; kg:year ?y }"""
    visit(query=query)
    assert texts(browser, ".answer td") == ["2009", "1,004", "321,354", "12,345.68"]


def test_an_answer_is_paged_to_its_end(browser, visit, site):
    visit(saved="top-concepts")
    names = texts(browser, ".named")
    expected = [row["name"] for row in csv_rows(site.get("/query?saved=top-concepts&format=csv"))]
    assert len(expected) > 200
    for first in range(101, len(expected) + 1, 100):
        browser.find_element(By.LINK_TEXT, "Next").click()
        browser.find_element(By.XPATH, f'//span[starts-with(., "Rows {first} to")]')
        names += texts(browser, ".named")
    assert "Next" not in texts(browser, ".row-pages a")
    assert names == expected


def test_a_typed_limit_holds_for_the_download_and_the_page_gives_the_total(browser, visit, site):
    visit(saved="coauthors", author="Torsten Hoefler", limit=3)
    assert len(csv_rows(site.get(browser.find_element(By.LINK_TEXT, "CSV").get_attribute("href")))) == 3
    browser.find_element(By.LINK_TEXT, "Show all 47").click()
    find(browser, "[name=limit][value='']")
    assert len(texts(browser, ".named")) == 47


def test_the_sparql_that_is_shown_has_only_a_limit_that_was_typed(site):
    def limits(address):
        return re.findall(r"LIMIT \d+", re.search("<textarea.*</textarea>", site.get(address).text, re.S)[0])

    assert (limits("/query?saved=top-concepts"), limits("/query?saved=top-concepts&limit=7")) == ([], ["LIMIT 7"])


def test_a_total_counts_only_the_parts_that_the_limit_is_for(site):
    one_row = "{ SELECT ?year { [] kg:year ?year } LIMIT 1 }"
    query = f"#+ defaults:\n#+   - limit: 5\nSELECT * {{ {one_row} ?person foaf:name [] }} LIMIT 5"
    people = len(csv_rows(site.get("/query", params={"query": query, "limit": "all", "format": "csv"})))
    assert f"Show all {people:,}" in site.get("/query", params={"query": query, "limit": 1}).text


def test_a_long_list_of_values_runs_from_the_editor(browser, visit):
    dois = " ".join(f"<https://doi.org/10.5555/some-long-name-{number}>" for number in range(2000))
    visit()
    script = "const editor = document.querySelector('textarea'); editor.value = arguments[0]; editor.form.submit()"
    browser.execute_script(script, f"SELECT (COUNT(*) AS ?listed) {{ VALUES ?work {{ {dois} }} }}")
    assert find(browser, ".answer td").text == "2,000"


def test_the_types_and_sources_of_the_graph_are_offered(site):
    page = site.get("/query?saved=venues&type=conference+paper").text
    assert '<option value="ConferencePaper" selected>Conference paper</option>' in page
    assert '<option value="OpenAlex">OpenAlex</option>' in page


@pytest.mark.parametrize(
    ("address", "suggestion"),
    [
        ("saved=coauthors&author=Horsten+Hoefler", "Torsten Hoefler"),
        ("saved=search&text=zcalable+GPU+graph+traversal", "Scalable GPU graph traversal"),
        ("saved=venues&source=OpenAlx", "OpenAlex"),
        ("saved=venues&minyear=2020", "minYear"),
    ],
)
def test_a_suggestion_is_a_link_to_the_answer(site, address, suggestion):
    assert 'class="answer"' in site.get(link_named(site.get(f"/query?{address}").text, suggestion)).text


def test_a_note_links_its_things_and_calls_parameters_by_their_labels(site):
    note = site.get("/query?saved=coauthors&author=Hoefler+T&maxYear=1900").text
    assert re.search("Taking .* as <a href=[^>]*>Torsten Hoefler</a>", note)
    assert "There are rows, but “To year” = 1900 leaves them all out." in note


def test_a_star_gives_the_columns_in_the_order_of_the_text(site):
    query = "SELECT * { ?work kg:year ?year ; dcterms:title ?title BIND (1 AS ?a) } LIMIT 1"
    assert site.sparql(query, "text/csv").text.splitlines()[0] == "work,year,title,a"


def test_the_row_limit_is_named_wherever_it_cuts(odd_site):
    address = "/query?saved=search&text=note"
    last = odd_site.get(f"{address}&from_row=101").text
    assert ("210 rows" in last, "row limit of 200" in last, ">Next<" in last) == (True, True, False)
    works = odd_site.get(f"{address}&format=ris")
    assert (works.text.count("TY  - "), "note-search-first-200.ris" in works.headers["content-disposition"]) == (
        200,
        True,
    )
    assert "more than 200 rows" in odd_site.get("/query", params={"query": "SELECT * { ?s ?p ?o }"}).text


def test_search_takes_words_in_any_order(site):
    assert "Scalable GPU graph traversal" in site.get("/query?saved=search&text=traversal+gpu").text


@pytest.mark.parametrize(
    ("address", "reason"),
    [
        ("saved=venues&minyear=2020", "no parameter 'minyear'. Did you mean minYear?"),
        ("saved=venues&minyear=2020&format=csv", "no parameter 'minyear'"),
        ("saved=coauthors&autor=Hoefler", "Did you mean author?"),
        ("query=ASK{}&limit=3", "no parameter 'limit'"),
        ("saved=venues&minYear=2020&minYear=2021", "a parameter twice"),
        ("saved=venues&minYear=soon", "From year must be a whole number"),
        ("saved=venues&from_row=0", "from_row must be"),
        ("saved=venues&from_row=500", "ends at row 48"),
        ("saved=top-authors&format=bib", "has no work"),
    ],
)
def test_a_wrong_address_is_an_error(browser, visit, site, address, reason):
    assert site.get(f"/query?{address}").status_code == 400
    browser.get(f"{site.url}/query?{address}")
    assert reason in find(browser, ".problem").text


def test_a_query_that_needs_the_network_is_not_offered(browser, visit):
    visit(saved="related-concepts")
    assert set(saved_names()) - set(texts(browser, ".saved li a")) == {"related-concepts"}
    assert "kg query related-concepts" in find(browser, ".problem").text
    assert texts(browser, "main form") == []


def test_a_syntax_error_is_marked_in_a_long_line(browser, visit):
    query = "SELECT * {\r\n?work dcterms:title '😀' .\r\n\t" + "?work dcterms:title ?title . " * 60 + "FILTR (?x) }"
    visit(query=query)
    assert "line 3" in find(browser, ".problem").text
    assert texts(browser, "mark") == ["FILTR"]
    selected = "const e = document.activeElement; return [e.value.slice(e.selectionStart, e.selectionEnd), e.scrollTop]"
    word, scrolled = browser.execute_script(selected)
    assert (word, scrolled > 0) == ("FILTR", True)


def test_a_running_query_shows_and_an_abandoned_one_is_stopped(browser, visit, serving, examples):
    # With this time limit, the last query is answered only if the ones before it were stopped.
    with serving(examples.path, "--time-limit", "600") as server:
        visit(server, query="ASK {}")
        # The driver waits for a page that is loading, so one script has to do all the clicks.
        script = """const [query, done] = arguments, bar = document.querySelector("#running"), seen = [bar.hidden];
            document.querySelector("textarea").value = query;
            (async () => {
              for (const click of [1, 2, 3]) {
                document.querySelector("main form button").click();
                await new Promise((resume) => setTimeout(resume, 500));
              }
              seen.push(bar.hidden);
              bar.querySelector("button").click();
              window.seen = [...seen, bar.hidden];
            })();
            done();"""
        browser.execute_async_script(script, RUNAWAY)
        find(browser, "#answer[aria-busy=false]")
        assert browser.execute_script("return window.seen") == [True, False, True]
        for _ in range(3):
            with suppress(httpx.ReadTimeout):
                server.post("/sparql", data={"query": RUNAWAY}, timeout=0.5)
        assert "<p>Yes</p>" in server.get("/query?query=ASK{}").text


def test_every_cell_is_on_a_phone_s_screen(browser, visit):
    phone = {"width": 390, "height": 800, "deviceScaleFactor": 1, "mobile": False}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", phone)
    hidden = """return [...document.querySelectorAll(".answer td")]
        .filter(cell => cell.getBoundingClientRect().right > 390 || cell.scrollWidth > cell.clientWidth + 1).length"""
    try:
        for name in "most-cited", "venues", "collaborations", "top-keywords", "missing-references":
            visit(saved=name)
            assert find(browser, ".answer .named a").is_displayed()
            assert find(browser, ".answer td.number").is_displayed()
            assert browser.execute_script(hidden) == 0, name
    finally:
        browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})


@pytest.mark.parametrize("format", ["bib", "ris"])
def test_the_works_of_an_answer_download_as_the_command_exports_them(site, command, examples, tmp_path, format):
    path = tmp_path / f"works.{format}"
    command("export", "works", "-g", examples.path, "--query", "most-cited", "-o", path)
    (address,) = re.findall(f'href="([^"]*format={format})"', site.get("/query?saved=most-cited").text)
    assert site.get(html.unescape(address)).content == path.read_bytes()
    assert f"format={format}" not in site.get("/query?saved=top-authors").text


def test_the_works_of_a_page_s_query_download_whole(site):
    address = "/query?saved=pages/concept-works&id=wd:Q183484&format="
    assert site.get(f"{address}ris").text.count("TY  - ") == len(csv_rows(site.get(f"{address}csv"))) > 50


def test_a_downloaded_csv_opens_in_libreoffice(browser, visit, odd_site, require, tmp_path):
    office = require(shutil.which("soffice"), "soffice")
    visit(odd_site, query="SELECT ?title ?name { ?work dcterms:title ?title ; dcterms:creator/foaf:name ?name }")
    download = odd_site.get(browser.find_element(By.LINK_TEXT, "CSV").get_attribute("href"))
    (tmp_path / "answer.csv").write_bytes(download.content)
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    # Without its import dialog, LibreOffice has to be told of commas (44), quotes (34) and UTF-8 (76).
    options = ["--headless", "--infilter=CSV:44,34,76", "--convert-to", "fods"]
    subprocess.run([office, profile, *options, "answer.csv"], cwd=tmp_path, check=True)
    sheet = (tmp_path / "answer.fods").read_text(encoding="utf-8")
    cells = set(map(html.unescape, re.findall("<text:p>(.*?)</text:p>", sheet)))
    assert {"title", "Zoë Müller", "'=1+1"} <= cells
    assert "table:formula" not in sheet
