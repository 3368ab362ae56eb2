import os
import shutil

import explorer
import listed_records
import pytest
from samples import ORCID_1, as_bytes, authorship, entry, work

import kg


@pytest.fixture(scope="session")
def serving():
    return explorer.serving


@pytest.fixture(scope="package")
def site(examples):
    with explorer.serving(examples.path) as server:
        yield server


@pytest.fixture(scope="package")
def odd_site(tmp_path_factory):
    """Serves invented records whose text looks like code, with a limit of 200 rows."""
    folder = tmp_path_factory.mktemp("odd")
    markup = "<script>document.title='ran'</script><img src=x onerror=\"document.title='ran'\">"
    (folder / "works.jsonl").write_bytes(
        as_bytes(
            [
                work(1, authorships=[authorship("Zoë Müller", 1, ORCID_1), authorship("Bo Mock", 2)]),
                work(2, title="=1+1", authorships=[authorship("Wei Mock", 3)], referenced_works=[work(99)["id"]]),
                work(3, authorships=[authorship("Wei Mock", 4), authorship("Al Other", 5)], is_retracted=True),
            ]
        )
    )
    entries = (entry(f"key{n}", title=f"Note {n}", journal="Busy Journal", year=1800 + n) for n in range(210))
    (folder / "notes.bib").write_text("".join(entries))
    kg.build([folder / "works.jsonl", folder / "notes.bib"], folder / "graph.ttl")
    # The readers would clean these values, but any Turtle file can be served.
    with (folder / "graph.ttl").open("a") as graph:
        graph.write(f"""
            <javascript:document.title='ran'> a kg:Publication ; dcterms:title '''{markup} odd''' ; kg:year 2020 ;
                fabio:hasURL <javascript:document.title='ran'> , "javascript:document.title='ran'" ;
                owl:sameAs <javascript:alert(1)> ; dcterms:creator <https://openalex.org/A2> , <urn:odd> .
            <urn:odd> a foaf:Person ; foaf:name '''{markup} odd''' .
        """)
    with explorer.serving(folder / "graph.ttl", "--row-limit", "200") as server:
        yield server


@pytest.fixture(scope="package")
def listed(tmp_path_factory):
    """The folder of the graph that `lists` serves."""
    listed_records.build_into(folder := tmp_path_factory.mktemp("private"))
    return folder


@pytest.fixture(scope="package")
def lists(listed):
    with explorer.serving(listed / "graph.ttl") as server:
        yield server


@pytest.fixture(scope="package")
def browser(require):
    from selenium import webdriver

    options = webdriver.ChromeOptions()
    options.binary_location = require(shutil.which("chromium"), "chromium")
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking disable-component-update"
    for flag in [*flags.split(), "disable-sync", "no-proxy-server", *(["no-sandbox"] if os.geteuid() == 0 else [])]:
        options.add_argument(f"--{flag}")
    options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    # With a path to the driver, Selenium does not start its own downloader.
    service = webdriver.ChromeService(require(shutil.which("chromedriver"), "chromedriver"))
    with webdriver.Chrome(options, service) as driver:
        driver.implicitly_wait(20)
        yield driver
