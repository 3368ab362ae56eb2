import gzip
import json
import re
import threading
from functools import partial
from html.parser import HTMLParser
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import PureWindowsPath
from urllib.parse import urldefrag, urljoin
from xml.etree import ElementTree

import httpx
import psutil
import pyoxigraph as ox
import pytest
from hypothesis import given
from hypothesis import strategies as st
from page_reading import link_named, panel, section
from rdflib import namespace
from samples import ORCID_1

from kg.serve.limits import LimitedGraph
from kg.serve.panels import Listing
from kg.serve.site import sitemap
from kg.serve.site.bulk_queries import LEFT_OUT, UNSHOWN_COLUMN, Batch
from kg.serve.site.catalogue import things_with_pages
from kg.serve.site.folder import LIST_OF_FILES, Draft
from kg.serve.site.paths import PATH, path_of


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.text, self.links, self.ids, self.tags, self.scripts = text, [], set(), [], []
        self._in_script = False
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        self.links += [given[name] for name in ("href", "src", "action") if name in given]
        self.ids.add(given.get("id"))
        self._in_script = tag == "script"
        if given.get("name", "").startswith("citation_"):
            self.tags.append((given["name"].removeprefix("citation_"), given["content"]))

    def handle_data(self, data):
        if self._in_script:
            self.scripts.append(json.loads(data))

    def handle_endtag(self, tag):
        self._in_script = False


def page_of(published, name):
    return Page((published.folder / path_of(published.iri(name)) / "index.html").read_text(encoding="utf-8"))


def statements(content):
    return {quad.triple for quad in ox.parse(content, ox.RdfFormat.TURTLE)}


@pytest.fixture(scope="module")
def crawled(published):
    """Every address that links lead to from the home page, on a plain file server and under a path."""

    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    server = HTTPServer(("127.0.0.1", 0), partial(Quiet, directory=published.folder.parent))
    threading.Thread(target=server.serve_forever, args=(0.01,)).start()
    top, found = f"http://127.0.0.1:{server.server_port}/site/", {}
    waiting = [top, top + published.old_iri.removeprefix(published.base)]
    with server, httpx.Client(trust_env=False, follow_redirects=True) as client:
        try:
            while waiting:
                if (address := waiting.pop()).removeprefix(top) in found:
                    continue
                response = client.get(address)
                assert (response.status_code, address.startswith(top)) == (200, True), address
                page = Page(response.text if "html" in response.headers["content-type"] else "")
                found[address.removeprefix(top)] = page
                # The site's own IRIs are followed as if it stood at its base.
                targets = (urljoin(str(response.url), link).replace(published.base, top) for link in page.links)
                waiting += [urldefrag(each).url for each in targets if each.startswith("http://127.0.0.1")]
        finally:
            server.shutdown()
    return found


def test_every_thing_is_reached_and_every_minted_iri_resolves(published, crawled):
    assert published.exported.pages == {"work": 271, "person": 8, "organisation": 6, "venue": 5}
    rows = published.graph.query("SELECT DISTINCT ?thing { ?thing a [] }")
    minted = [row["thing"] for row in rows if re.search("/id/(work|person|organization|venue|series)/", row["thing"])]
    assert len(minted) > 270
    for path in [iri.removeprefix(published.base) for iri in minted] + ["openalex/w10001", "ror/05a28rw58"]:
        assert {f"{path}/", f"{path}.ttl"} <= crawled.keys()


def test_an_old_iri_leads_to_the_new_page(published, crawled):
    path = published.old_iri.removeprefix(published.base)
    assert f'content="0; url=../../{path_of("https://doi.org/10.1000/laws")}/"' in crawled[path].text
    [moved] = statements((published.folder / f"{path}.ttl").read_bytes())
    assert (moved.subject.value, moved.object.value) == (published.old_iri, "https://doi.org/10.1000/laws")


@pytest.fixture(scope="module")
def plainly_exported(published, tmp_path_factory):
    """The same site from Jinja as the explorer uses it, and what its templates asked, with the answers."""
    folder, asked, ask = tmp_path_factory.mktemp("plain"), {}, Batch.ask

    def noting(batch, name, /, **parameters):
        answer = ask(batch, name, **parameters)
        # One answer of each length is enough, since most of the works are alike.
        asked.setdefault((name, answer.total), (parameters, answer.rows))
        return answer

    def plain_jinja(like, loader):
        plain = like.overlay(loader=loader, cache_size=100)
        plain.filters, plain.globals = dict(like.filters), dict(like.globals)
        return plain

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Batch, "ask", noting)
        patch.setattr("kg.serve.site.rendering.QuickEnvironment", plain_jinja)
        published.graph.export_site(folder, jobs=1)
    return folder, asked


def test_the_site_gives_the_shared_templates_all_that_they_ask_for(published, plainly_exported):
    """If a template needs a value that thing_pages.py does not pass, the export fails. If it has a new query that is
    not about the page's thing, or whose rows a batch gets wrong, add that to LEFT_OUT in bulk_queries.py."""

    def unwithheld(rows):
        shown = (row for row in rows if not re.search("/abstract'|secret-name|'mailto:|'file:", str(row)))
        return [row | {UNSHOWN_COLUMN: None} for row in shown]

    graph, asked = LimitedGraph(published.graph.path, 1000), plainly_exported[1]
    assert len({name for name, total in asked if total}) > 10
    for (name, _), (parameters, rows) in asked.items():
        alone = Listing(graph, name, **parameters)
        assert name in LEFT_OUT or unwithheld(rows) == unwithheld(alone.between(0, alone.total)), name


def test_the_short_cuts_in_jinja_change_no_file(published, plainly_exported):
    assert (plainly_exported[0] / LIST_OF_FILES).read_text() == (published.folder / LIST_OF_FILES).read_text()


def test_a_batch_leaves_no_engine_behind_where_cycles_are_not_collected(published, tmp_path):
    def running(*_):
        # The thread that watches an engine's memory holds on to it until that thread has had its turn to end.
        for thread in threading.enumerate():
            if "_watch" in thread.name:
                thread.join()
        counts.append(len(psutil.Process().children()))

    counts = []
    published.graph.export_site(tmp_path, jobs=1, progress=running)
    assert max(counts) == counts[0]


def test_nothing_private_is_in_any_file(published):
    for file in filter(lambda path: path.is_file(), published.folder.rglob("*")):
        content = gzip.decompress(file.read_bytes()) if file.suffix == ".gz" else file.read_bytes()
        private = rf"secret-name|@example\.edu|mailto:|file:|/home/ada|closed summary|{published.folder.parent.name}"
        assert not re.search(private, content.decode()), file
    assert panel(page_of(published, "Study number 10001").text, "Abstract").startswith("Abstract An open summary.")
    assert published.exported.notes[0].startswith("Left out: the abstracts of 1 work with no Creative Commons")
    assert published.exported.notes[1].startswith("Left out: the records' notes")
    person = page_of(published, "Zoë Müller").text
    assert ("Studies engines" in person, "None" in person) == (True, False)


def test_the_dump_is_the_graph_less_what_is_private(published):
    dump = statements(gzip.decompress((published.folder / "dump.ttl.gz").read_bytes()))
    whole = {quad.triple for quad in [*published.graph.triples(), *published.graph.links()]}
    names = [re.split("[/#]", triple.predicate.value)[-1] for triple in whole - dump]
    assert sorted(names) == ["abstract", "abstract", "age", "description", "img", "mbox", "room", "triples"]
    assert sorted(triple.object.value for triple in dump - whole) == ["40", "An open summary. Contact"]


def test_a_things_turtle_has_its_roles_and_the_users_own_statements(published):
    work = statements((published.folder / "openalex/w10001.ttl").read_bytes())
    assert {triple.object.value for triple in work if triple.predicate.value.endswith("isHeldBy")} == {
        f"https://orcid.org/{ORCID_1[-19:]}",
        "https://openalex.org/A10002",
    }
    person = statements((published.folder / f"orcid/{ORCID_1[-19:].lower()}.ttl").read_bytes())
    assert {"Zoë Müller", "Zo"} <= {triple.object.value for triple in person}


def test_json_ld_has_only_the_terms_of_schema_org(crawled):
    """rdflib's list of the terms is made from schema.org's own release."""

    def terms(node):
        if isinstance(node, dict):
            yield from [node["@type"], *(key for key in node if not key.startswith("@"))]
        for inner in node.values() if isinstance(node, dict) else node if isinstance(node, list) else ():
            yield from terms(inner)

    used = {term for page in crawled.values() for script in page.scripts for term in terms(script)}
    assert {"Dataset", "Person", "Organization", "Periodical", "Thesis", "Chapter", "pageStart"} <= used
    assert used - namespace.SDO.__annotations__.keys() == set()


def test_an_article_in_schema_org(published):
    [article] = page_of(published, "Notes on engines").scripts
    assert [(each["@type"], each["name"]) for each in article["author"]] == [
        ("Person", "Ada Lovelace"),
        ("Organization", "Difference Engine Club"),
    ]
    issue = article["isPartOf"]
    assert (article["datePublished"], issue["issueNumber"], issue["isPartOf"]["volumeNumber"]) == (
        "1999-05-07",
        "2",
        "3",
    )
    assert issue["isPartOf"]["isPartOf"]["issn"] == ["0378-5955"]


def test_an_organisation_that_edits_is_a_contributor_in_schema_org(published):
    [volume] = page_of(published, "Proceedings of the Steam Workshop").scripts
    assert [[each["name"] for each in volume[role]] for role in ("editor", "contributor")] == [
        ["Mary Somerville"],
        ["Difference Engine Club"],
    ]


def test_a_title_cannot_end_the_script(published):
    page = page_of(published, published.markup)
    assert [script["name"] for script in page.scripts] == [published.markup]
    assert (page.text.count("<script"), page.tags) == (1, [("title", published.markup)])


@pytest.mark.parametrize(
    ("title", "tags"),
    [
        (
            "Notes on engines",
            "author=Lovelace, Ada|author=Difference Engine Club|publication_date=1999/5/7"
            "|journal_title=Journal of Engines|issn=0378-5955|volume=3|issue=2|firstpage=10|lastpage=19"
            "|keywords=cards; engines",
        ),
        (
            "Tables by steam",
            "author=Babbage, Charles|publication_date=2001|conference_title=Proceedings of the Steam Workshop"
            "|isbn=9783161484100|doi=10.1002/(sici)1097-4571(199806)49:8<693::aid-asi4>3.0.co;2-0"
            "|publisher=Steam Press",
        ),
        ("Southern skies", "author=Herschel, John|publication_date=2002|dissertation_institution=Cape College"),
        ("Lenses@Home.de", "author=Herschel, John|technical_report_institution=Glass Lab|technical_report_number=7"),
        ("Tides", "editor=de la Rue Jr., Warren"),
        ("Comets", "author=Herschel, John|inbook_title=The Sky Book|firstpage=1|lastpage=9"),
    ],
)
def test_citation_tags(published, title, tags):
    assert "|".join(map("=".join, page_of(published, title).tags)) == f"title={title}|{tags}"


def test_a_long_list_goes_on_in_further_files(published, crawled):
    path = path_of(published.iri("Busy Journal"))
    first = section(crawled[f"{path}/"].text, "Works")
    second = section(crawled[f"{path}/{urldefrag(link_named(first, 'Next')).url}"].text, "Works")
    assert re.findall(r">Note (\d+)<", first + second) == [str(n) for n in reversed(range(260))]
    assert "251 to 260 of 260" in second


def test_the_embedded_list_is_by_year_and_leaves_its_frame(crawled):
    page = crawled["embed/works/"]
    years = re.findall("<h2>(.*)</h2>", page.text)
    assert (years[:4], years[-2:]) == (["2020", "2002", "2001", "1999"], ["1700", "Undated"])
    assert page.text.count('target="_top"') == 271
    assert "<header" not in page.text
    assert "Retracted</strong><small>Zoë Müller, Bo Mock</small>" in page.text


def addresses_in(path):
    return [each.text for each in ElementTree.parse(path).iter("{http://www.sitemaps.org/schemas/sitemap/0.9}loc")]


def test_the_sitemap_has_every_page(published, crawled):
    listed = {address.removeprefix(published.base) for address in addresses_in(published.folder / "sitemap.xml")}
    assert listed <= crawled.keys()
    assert listed >= {f"{path_of(iri)}/" for iri in things_with_pages(published.graph.run)}


def test_a_sitemap_is_split_at_the_limit_of_the_protocol(tmp_path):
    sitemap.write_sitemap(Draft(str(tmp_path)), "https://example.org/", [f"{n}/" for n in range(50_001)])
    assert addresses_in(tmp_path / "sitemap.xml") == [f"https://example.org/sitemap-{n}.xml" for n in (1, 2)]
    assert [len(addresses_in(tmp_path / f"sitemap-{n}.xml")) for n in (1, 2)] == [50_000, 1]


_STARTS = ["https://doi.org/", "https://openalex.org/", "https://ror.org/", "https://dblp.org/rec/", "urn:x:"]
_ENDS = st.text() | st.sampled_from(["con", "NUL", "..", "a.php", "W12345", "w12345", "a/b", "a-b", "x" * 300])


@given(st.sets(st.builds(str.__add__, st.sampled_from(_STARTS), _ENDS), min_size=2))
def test_paths_are_distinct_and_safe_on_any_file_system(iris):
    paths = {path_of(iri) for iri in iris}
    assert len(paths) == len(iris)
    assert all(PATH.fullmatch(path) and len(path) < 80 and not PureWindowsPath(path).is_reserved() for path in paths)
