import json

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By

PAPER = "/page?id=doi:10.1109/sc.companion.2012.97"


@pytest.fixture(autouse=True)
def quiet_and_local(browser, site, odd_site, lists):
    yield
    assert browser.get_log("browser") == []
    events = [json.loads(entry["message"])["message"] for entry in browser.get_log("performance")]
    requests = [event["params"] for event in events if event["method"] == "Network.requestWillBeSent"]
    # The browser's own start page is not ours.
    urls = [each["request"]["url"] for each in requests if each["documentURL"].startswith("http")]
    assert urls
    assert [url for url in urls if not url.startswith(tuple(f"{each.url}/" for each in (site, odd_site, lists)))] == []


def find(browser, path):
    return browser.find_element(By.XPATH, path)


def arrive(browser, heading):
    return find(browser, f'//h1[contains(., "{heading}")]')


def tab_to(browser, text):
    for _ in range(60):
        ActionChains(browser).send_keys(Keys.TAB).perform()
        focused = browser.switch_to.active_element
        if text in f"{focused.get_attribute('name')} {focused.text}":
            return focused
    pytest.fail(f"Tab does not reach {text}")


def test_from_search_to_a_person_to_a_paper_to_a_concept_by_keyboard(browser, site):
    browser.get(site.url)
    tab_to(browser, "q ").send_keys("dastgeer", Keys.ENTER)
    arrive(browser, "dastgeer")
    tab_to(browser, "Usman Dastgeer").send_keys(Keys.ENTER)
    arrive(browser, "Usman Dastgeer")
    assert tab_to(browser, "Lu Li").find_element(By.TAG_NAME, "circle").is_displayed()
    tab_to(browser, "PEPPHER").send_keys(Keys.ENTER)
    arrive(browser, "PEPPHER")
    find(browser, '//a[. = "Runtime system"]').send_keys(Keys.ENTER)
    arrive(browser, "Runtime system")
    assert "PEPPHER" in find(browser, '//section[@aria-label="Works"]').text


def test_a_saved_query_is_filled_in_edited_and_shared(browser, site):
    browser.get(f"{site.url}/query")
    find(browser, '//a[. = "coauthors"]').click()
    find(browser, '//input[@name="limit"]').send_keys("3")
    find(browser, '//input[@name="author"]').send_keys("Torsten Hoefler", Keys.ENTER)
    rows = find(browser, '//table[@class="answer"]').text
    assert "Maciej Besta 3" in rows
    find(browser, '//summary[contains(., "SPARQL")]').click()
    find(browser, "//textarea").send_keys(Keys.CONTROL, Keys.ENTER)
    arrive(browser, "Write SPARQL")
    browser.get(browser.current_url)
    assert find(browser, '//table[@class="answer"]').text == rows


@pytest.mark.parametrize(
    "address",
    [
        "/",
        "/search?q=<script>",
        "/page?id=javascript:document.title='ran'",
        "/page?id=openalex:A2",
        "/query?query=DESCRIBE <javascript:document.title='ran'> %23 </textarea><img src=x>",
    ],
)
def test_markup_and_script_addresses_stay_inert(browser, odd_site, address):
    browser.get(odd_site.url + address)
    assert "<script>document.title='ran'</script>" in find(browser, "//main").text
    assert browser.title != "ran"
    assert browser.execute_script("return document.querySelectorAll('main script, main img').length") == 0
    assert set(browser.execute_script("return [...document.links].map(link => link.protocol)")) <= {"http:", "https:"}


def test_the_panels_of_a_busy_venue_follow_its_page(browser, odd_site):
    browser.get(f"{odd_site.url}/search?q=busy")
    find(browser, '//a[. = "Busy Journal"]').click()
    assert "Note 209" in find(browser, '//section[@aria-label="Works"]').text
    assert "data-whole" in odd_site.get(browser.current_url).text


@pytest.mark.parametrize("text_size", [100, 200])
def test_pages_and_the_search_button_fit_a_narrow_phone(browser, site, lists, text_size):
    browser.execute_cdp_cmd(
        "Emulation.setDeviceMetricsOverride", {"width": 320, "height": 700, "deviceScaleFactor": 1, "mobile": False}
    )
    widths = f"""document.documentElement.style.fontSize = "{text_size}%";
        const button = document.querySelector("header button");
        return [document.documentElement.scrollWidth, button.getBoundingClientRect().left + button.scrollWidth]"""
    paths = "/", PAPER, "/page?id=openalex:A5005876061", "/query?saved=most-cited&limit=3", "/search?q=gpu"
    try:
        # Only a graph whose sources overlap has the overview's widest table.
        for address in lists.url, *(site.url + path for path in paths):
            browser.get(address)
            assert max(browser.execute_script(widths)) <= 320, address
    finally:
        browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})
