"""For every saved query, the pages put together are its whole answer, however many rows are tied."""

import re
from random import Random
from urllib.parse import unquote

import explorer
import pytest
from page_reading import link_named, links, section, text
from samples import as_bytes, authorship, work

import kg
from kg import resources
from kg.model.iris import DEFAULT_BASE, mint
from kg.query.display import expand
from kg.query.saved import saved_names
from kg.serve.panels import named_query

WORKS = 130  # more than one page of the explorer holds
OPENALEX = "https://openalex.org/"
COUNTRIES = "AR AT AU BE BR CA CH CL CN DE DK EG ES FI FR GR IE IN IT JP KE MX NL PL SE"
CONCEPT = "http://www.wikidata.org/entity/Q900000"
# The built-in hierarchy has the one below the other.
DEEP_LEARNING = {"wikidata": "https://www.wikidata.org/wiki/Q197536", "display_name": "Deep learning", "score": 0.9}
MACHINE_LEARNING = "http://www.wikidata.org/entity/Q2539"
THINGS = {"work": f"{OPENALEX}W1", "author": f"{OPENALEX}A0", "venue": f"{OPENALEX}S0", "topic": f"{OPENALEX}T0"}
THINGS |= {"concept": CONCEPT, "keyword": "common", "text": "study"}
IDS = {"pages/narrower-works": MACHINE_LEARNING, "pages/country-people": mint(DEFAULT_BASE, "country", "NO")}
# This one asks Wikidata, and has no limit.
SAVED = [name for name in saved_names() if name != "related-concepts"]
PAGE_QUERIES = [f"pages/{path.stem}" for path in (resources.folder("queries") / "pages").glob("*.rq")]
# OpenAlex's references name no author or source, so those rankings have too few rows to be cut.
WITH_LIMIT = [name for name in SAVED if "limit" in named_query(name).parameters and not name.startswith("cited-")]
# The explorer only counts the rows of pages/links, which therefore has no order.
PAGED = SAVED + sorted(name for name in PAGE_QUERIES if "limit" in named_query(name).parameters and "links" not in name)


def tied_work(number, word):
    """Each work has one thing of each kind that all share, and one of its own. Names sort unlike IRIs, and repeat."""

    def things(letter, **fields):
        pairs = (0, "Common"), (number, word)
        return [{"id": f"{OPENALEX}{letter}{n}", "display_name": name, "score": 0.9} | fields for n, name in pairs]

    codes = "NO", COUNTRIES.split()[number % 25]
    places = [each | {"country_code": code} for each, code in zip(things("I"), codes, strict=True)]
    return work(
        number,
        title=f"Study {word}",
        publication_year=2000 + number % 2,
        cited_by_count=number % 2,
        is_retracted=True,
        open_access={"is_oa": True},
        primary_location={"source": things("S", type="journal")[number > WORKS]},
        authorships=[
            authorship("Ada Common", "0", institutions=places[:1]),
            authorship(f"Bo {word}", number, institutions=places[1:]),
        ],
        referenced_works=[f"{OPENALEX}W{n}" for n in (1, 1000, 1000 + number)],
        concepts=[
            each | {"wikidata": f"https://www.wikidata.org/wiki/Q{900000 + n}"}
            for each, n in zip(things("C"), (0, number), strict=True)
        ]
        + [DEEP_LEARNING],
        topics=things("T"),
        funders=things("F"),
        keywords=[{"display_name": name, "score": 0.9} for name in ("common", f"{word} {number}")],
    )


@pytest.fixture(scope="module")
def tied(tmp_path_factory):
    folder, random = tmp_path_factory.mktemp("ties"), Random(1)
    words = [random.choice("BDKLM") + random.choice(["arsh", "ead", "oor", "ill"]) for _ in range(WORKS + 20)]
    (folder / "works.jsonl").write_bytes(as_bytes([tied_work(*each) for each in enumerate(words, 1)]))
    kg.build([folder / "works.jsonl"], folder / "graph.ttl")
    return kg.open(folder / "graph.ttl")


@pytest.fixture(scope="module")
def site(tied):
    with explorer.serving(tied.path) as server:
        yield server


def required(name):
    things = THINGS | {"id": IDS.get(name, CONCEPT)}
    return {key: things[key] for key, parameter in named_query(name).parameters.items() if parameter.required}


@pytest.mark.parametrize("filters", [{}, {"source": "OpenAlex"}])
@pytest.mark.parametrize("name", WITH_LIMIT)
def test_a_cut_answer_is_the_start_of_the_whole(tied, name, filters):
    whole = list(tied.query(name, limit=10_000, **required(name), **filters))
    assert len(whole) > 20
    for limit in 1, 7, 20:
        cut = tied.query(name, limit=limit, **required(name), **filters)
        # The limit of `curation` is for each of its two lists.
        lists = [[row for row in whole if row.get("lacks") == lacks] for lacks in (None, "DOI", "ORCID")]
        assert list(cut) == [row for rows in lists for row in rows[:limit]]
        assert cut.total == len(whole)


@pytest.mark.parametrize("name", PAGED)
def test_the_pages_of_the_explorer_are_the_whole_answer(site, name):
    shown, page = [], site.get("/query", params={"saved": name, **required(name)}).text
    whole = site.get(link_named(section(page, "Answer"), "JSON")).json()["results"]["bindings"]
    while page:
        shown += re.findall(r"<tr>\s*<td.*?</tr>", section(page, "Answer"), re.S)
        page = (address := link_named(page, "Next")) and site.get(address).text
    assert len(shown) == len(whole) > 0
    for row, values in zip(shown, whole, strict=True):
        assert row_fits(row, values), (text(row), values)


def row_fits(markup, values):
    """Whether a row of the page has the things and the text of this row of the download."""
    pages = {expand(unquote(link.removeprefix("/page?id="))) for link in links(markup, "/page?id=")}
    iris = {term["value"] for term in values.values() if term["type"] == "uri"}
    words = [term["value"] for term in values.values() if term["type"] == "literal" and "datatype" not in term]
    return pages == iris and all(each in text(markup) for each in words)


@pytest.mark.parametrize("heading", ["Top authors", "Top venues", "Top concepts", "Top keywords", "Top countries"])
def test_the_pages_of_an_overview_ranking_have_each_thing_once(site, heading):
    seen, address = [], "/"
    for _ in range(3):
        shown = section(site.get(address).text, heading)
        seen += links(shown, "/page?id=")
        address = link_named(shown, "Next")
    assert len(set(seen)) == len(seen) > 20
