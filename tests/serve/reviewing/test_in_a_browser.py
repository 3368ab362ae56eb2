import signal

import pytest
import servers
from project_to_review import reviewing
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By

import kg
from kg.serve.reviewing.desk import Desk

USERS_FILE = "Kept by Zoë\r\nverdict;left;right;who\r\n;;;ask Ida\r\n".encode("cp1252")


@pytest.fixture(scope="module")
def server(project):
    (project / "corrections.csv").write_bytes(USERS_FILE)
    with reviewing(project) as server:
        yield server


@pytest.fixture(autouse=True)
def leaving_the_browser_clean(browser):
    yield
    browser.get("about:blank")
    browser.get_log("browser")
    browser.get_log("performance")


def see(browser, text):
    """Waits until the page has this text, and takes keys again."""
    return browser.find_element(By.XPATH, f'//body[contains(., "{text}")][.//*[@data-token][not(@aria-busy)]]')


def press(browser, *keys):
    ActionChains(browser).send_keys(*keys).perform()


def tab_to(browser, text):
    focused = "const at = document.activeElement; return at.matches('body') ? '' : at.id + at.ariaLabel + at.innerText"
    for _ in range(60):
        press(browser, Keys.TAB)
        if text in browser.execute_script(focused):
            return
    pytest.fail(f"Tab does not reach {text}")


def follow(browser, link, then):
    tab_to(browser, link)
    press(browser, Keys.ENTER)
    see(browser, then)


def test_no_other_origin_can_write(browser, server, project):
    """The other site even knows the id of a pair, and in one case the token."""
    body, target = f"do=same&pair={server.field('pair')}", f"{server.url}/review/write"
    page = f"""
        <iframe name="answer"></iframe><iframe id="framed" src="{server.url}/review"></iframe>
        <form action="{target}" method="post" target="answer">
          <input name="do" value="same"><input name="pair" value="{server.field("pair")}"></form>
        <script>onload = async () => {{
          const body = new URLSearchParams("{body}"), headers = {{"X-Review-Token": "{server.field("token")}"}};
          const tries = await Promise.allSettled([
            fetch("{target}", {{method: "POST", body, headers, mode: "no-cors"}}),
            fetch("{target}?{body}", {{mode: "no-cors"}}),
            fetch("{target}", {{method: "POST", body, headers}}),
            fetch("{server.url}/review"),
          ]);
          document.querySelector("iframe").onload = () => document.body.id = tries.map((each) => each.status).join();
          document.forms[0].submit();
        }}</script>"""
    with servers.serving(lambda request: (200, {"Content-Type": "text/html"}, page.encode())) as other_origin:
        browser.get(other_origin)
        outcomes = browser.find_element(By.CSS_SELECTOR, "body[id]").get_attribute("id")
    assert outcomes == "fulfilled,fulfilled,rejected,rejected"
    browser.switch_to.frame("framed")
    assert "Are these one" not in browser.page_source
    browser.switch_to.default_content()
    assert (project / "corrections.csv").read_bytes() == USERS_FILE


def test_a_write_needs_the_token_a_post_and_this_servers_own_name(server, project):
    form, token = {"do": "same", "pair": server.field("pair")}, {"X-Review-Token": server.field("token")}
    rebound = {"Host": f"rebound.example:{server.base_url.port}"}
    answers = [
        server.post("/review/write", data=form),
        server.post("/review/write", data=form, headers={"X-Review-Token": "guess"}),
        server.post("/review/write", data=form, headers=token | {"Sec-Fetch-Site": "same-site"}),
        server.post("/review/write", data=form, headers=token | rebound),
        server.request("GET", "/review/write", data=form, headers=token),
        server.get("/review", headers=rebound),
    ]
    assert [each.status_code for each in answers] == [403] * 6
    assert server.base_url.host == "127.0.0.1" and (project / "corrections.csv").read_bytes() == USERS_FILE


def test_kg_serve_stays_read_only(site):
    assert site.post("/review/write", data={"do": "rebuild"}).status_code in (404, 405)
    assert site.get("/review", follow_redirects=True).status_code == 404
    assert "/review" not in site.get("/page?id=doi:10.1109/sc.companion.2012.97").text


def test_a_whole_review_by_keyboard(browser, server, project):
    file = project / "corrections.csv"
    browser.get(f"{server.url}/review")
    see(browser, "5 pairs left")
    # The pair that moves the most comes first.
    see(browser, "Cynosure Consulting")
    press(browser, "d")
    see(browser, "4 pairs left")
    assert b"different;organization:Cynosure" in file.read_bytes()
    press(browser, "u")
    see(browser, "5 pairs left")
    assert file.read_bytes() == USERS_FILE
    press(browser, "s")
    see(browser, "Merged now")
    assert browser.find_element(By.CSS_SELECTOR, ".sides mark").text == "Wetland science"
    see(browser, "one title has words in front")
    see(browser, "Tuuli Hõlm")
    press(browser, "d")
    see(browser, "University of Maryland, College Park")
    press(browser, "k")
    see(browser, "Salt in the marshes")
    press(browser, "s")
    see(browser, "Are these one person?")
    press(browser, "s")
    see(browser, "1 pair left, 1 of them skipped, as this one was")

    # A rebuild that fails says why, and loses nothing.
    (project / "group.bib").rename(project / "away.bib")
    press(browser, "r")
    see(browser, "there is no file or folder 'group.bib'")
    see(browser, "4 changed rows not yet in the graph")
    (project / "away.bib").rename(project / "group.bib")

    tab_to(browser, "Search")
    press(browser, "Lichens", Keys.ENTER)
    browser.find_element(By.LINK_TEXT, "Lichens on stone walls")
    follow(browser, "Lichens on stone walls", "Correct a field")
    tab_to(browser, "Correct a field")
    press(browser, Keys.ENTER)
    tab_to(browser, "review-field-year")
    press(browser, "soon", Keys.ENTER)
    see(browser, "'soon' is not a year")
    press(browser, Keys.BACKSPACE * 4, "1996", Keys.ENTER)
    see(browser, "5 changed rows not yet in the graph")
    press(browser, "r")
    browser.find_element(By.CSS_SELECTOR, "#review-status progress")
    see(browser, "Verdicts applied: 5 of 5. Works since the last build: 1 added, 0 removed, 1 merged")
    browser.find_element(By.XPATH, '//dt[. = "Year"]/following-sibling::dd[1][normalize-space() = "1996"]')

    follow(browser, "No decision waits", "corrections.csv has 5 decisions")
    pages = {}
    for item in browser.find_elements(By.CSS_SELECTOR, ".offers li"):
        links = item.find_elements(By.TAG_NAME, "a")
        pages[item.text.partition("\n")[0]] = [server.get(link.get_attribute("href")).text for link in links]
    (person,), (organisation,), (merged,), parted = (
        next(each for note, each in pages.items() if word in note) for word in ("Ghosh", "Cynosure", "Salt", "peat")
    )
    assert "Reeds for roofs" in person and "Cutting in winter" in person
    assert "<h1>Cynosure (United States)" in organisation and "Study 2" in organisation
    assert "salt1" in merged and "salt2" in merged
    assert sorted("peat1" in page for page in parted) == [False, True]

    follow(browser, "Review", "University of Maryland, College Park")
    press(browser, "s")
    see(browser, "No pairs are left")
    assert [each["message"] for each in browser.get_log("browser") if "status of 400" not in each["message"]] == []

    server.process.send_signal(signal.SIGKILL)
    server.process.wait()
    restarted = Desk(kg.open(project / "kg.toml"), file)
    assert restarted.open_pairs() == [] and len(restarted.verdicts().decisions) == 6
    assert (
        file.read_bytes().startswith("Kept by Zoë\r\n".encode("cp1252")) and b"\r\n;;;ask Ida\r\n" in file.read_bytes()
    )
