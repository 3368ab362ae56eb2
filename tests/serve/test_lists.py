"""Every list gives its total, can be paged to its end and is downloaded whole, and its values are right."""

import re
import shutil

import explorer
import pytest
from listed_records import PEOPLE
from page_reading import downloaded, follow, link_named, links, panel, section, text
from samples import entry

import kg
from kg.serve.provenance import source_table


@pytest.mark.parametrize(
    ("address", "heading", "total"),
    [
        ("/page?id=openalex:I1&whole=1", "People", PEOPLE),
        ("/page?id=openalex:A1", "Co-authors", PEOPLE - 1),
        ("/page?id=openalex:W1&whole=1", "Authors", PEOPLE),
        ("/", "Top authors", PEOPLE + 2),
    ],
)
def test_a_list_is_paged_to_its_end_and_downloaded_whole(lists, address, heading, total):
    seen = []
    while address:
        shown = section(lists.get(address).text, heading)
        assert text(shown).startswith(f"{heading} {total} ")
        seen += re.findall(r'href="(/page\?id=(?!openalex:I)[^"&]*)"', shown)
        address = link_named(shown, "Next")
    assert len(seen) == len(set(seen)) == total
    assert f"to {total} of {total}" in text(shown)
    assert len({row.get("name") for row in downloaded(lists, shown)}) == total


def test_a_list_of_works_is_paged_and_can_be_cited(lists):
    first = section(follow(lists, "/", "Busy"), "Works")
    last = panel(lists.get(link_named(first, "Last")).text, "Works")
    assert "1900 Note 0 Undated 101 to 111 of 111" in last
    assert len(downloaded(lists, first)) == 111
    assert len(re.findall("^@", lists.get(link_named(first, "BibTeX")).text, re.M)) == 111
    assert lists.get(link_named(first, "RIS")).text.count("ER  -") == 111


def test_a_page_number_is_checked_and_one_past_the_end_gives_the_last(lists):
    assert lists.get("/page?id=openalex:A1&co-authors-page=0").status_code == 400
    assert "121 to 129 of 129" in panel(lists.get("/page?id=openalex:A1&co-authors-page=99").text, "Co-authors")


def test_a_list_longer_than_the_row_limit_is_whole_and_warns_of_its_download(odd_site):
    shown = panel(follow(odd_site, "/", "Busy Journal"), "Works")
    assert shown.startswith("Works 210")
    assert "A download stops at the row limit of 200" in shown


def test_an_affiliation_that_is_only_text_shows(lists):
    assert "Tex Only 1 The shed behind the house" in panel(follow(lists, "/page?id=openalex:W3"), "Authors")
    assert "The shed behind the house 1" in panel(follow(lists, "/page?id=openalex:A500"), "Affiliations as printed")


def test_two_roles_on_one_work_count_once(lists):
    assert "North 2 South 2" in panel(follow(lists, "/page?id=openalex:A1"), "Affiliations")
    people = downloaded(lists, section(follow(lists, "/page?id=openalex:I1&whole=1"), "People"))
    assert max(int(row["works"]) for row in people) == 2


def test_a_chart_gives_its_span_and_the_works_without_a_year(lists):
    assert "From 1900 to 2021. Not drawn: 4 without a year." in panel(follow(lists, "/"), "Works per year")
    assert "From 1900 to 2009. Not drawn: 1 without a year." in panel(follow(lists, "/", "Busy"), "Works per year")


def test_a_series_keeps_its_volumes_and_its_papers_apart(lists):
    page = follow(lists, "/", "Proceedings of Trials", "Lecture Notes")
    assert re.fullmatch("Volumes 1 .* 2001 Proceedings of Trials", panel(page, "Volumes"))
    assert re.fullmatch("Works 1 .* 2001 A paper in a volume", panel(page, "Works"))


def test_a_cited_work_is_named_by_its_citation_and_the_two_counts_are_explained(lists):
    page = follow(lists, "/page?id=doi:10.5555/shared")
    assert "Citations 12,345 As a database counts them" in panel(page, "Details")
    cited = lists.get(links(section(page, "References"), "/page")[0]).text
    assert "<h1>Poe P., An old idea about posets" in cited
    assert "Only the works in this graph" in panel(cited, "Cited by")


def test_keywords_and_countries_lead_to_as_many_works_as_the_overview_counts(lists):
    overview = follow(lists, "/")
    for heading in "Top keywords", "Top countries":
        top = downloaded(lists, section(overview, heading))[0]
        assert top["works"] == "2"
        assert panel(follow(lists, "/", top["name"]), "Works").startswith("Works 2 ")


def test_sources_and_merges_are_shown_without_paths(lists, listed):
    overview, merged = follow(lists, "/"), follow(lists, "/page?id=doi:10.5555/shared")
    assert "scopus.csv 2 0 0 2 1" in panel(overview, "Sources")
    assert "Works in both scopus.csv notes.bib 1" in panel(overview, "Overlap of sources")
    why = panel(merged, "Why these records were merged")
    reason = re.search(r"\[1\] and \[2\]: (.*)", kg.open(listed / "graph.ttl").explain("10.5555/shared"))[1]
    assert "scopus.csv:2" in why
    assert why.endswith(f"1 and 2 {reason}")
    tables = [downloaded(lists, section(overview, heading)) for heading in ("Sources", "Overlap of sources")]
    assert list(map(len, tables)) == [3, 1]
    assert listed.name not in f"{overview} {merged} {tables}"


def test_a_label_stays_whole_and_files_of_one_name_are_told_apart(tmp_path):
    for name in "abc":
        (tmp_path / name).mkdir()
        (tmp_path / name / "refs.bib").write_text(entry(name, title=f"Note {name}"))
    kg.build([tmp_path / name for name in "abc"], tmp_path / "graph.ttl", labels={"ACM/IEEE": [tmp_path / "c"]})
    names = {row["source"] for row in source_table(tmp_path / "graph.ttl", "counts")}
    assert names == {"refs.bib", "refs.bib (2)", "ACM/IEEE"}


def test_a_graph_without_its_evidence_has_pages_without_those_panels(listed, tmp_path):
    with explorer.serving(shutil.copy(listed / "graph.ttl", tmp_path)) as site:
        pages = follow(site, "/") + follow(site, "/page?id=doi:10.5555/shared")
    assert panel(pages, "Top authors")
    assert panel(pages, "Records").startswith("Records 2")
    assert not re.search("Sources|were merged", pages)


def test_no_link_on_any_kind_of_page_is_dead_or_empty(site, lists):
    kinds = set()
    for server, starts in (site, ["/page?id=doi:10.1109/sc.companion.2012.97"]), (lists, ["/"]):
        kinds |= crawl(server, starts)
    assert kinds >= {"Overview", "Person", "Organisation", "Concept", "Topic", "Keyword", "Country", "Record"}
    assert kinds >= {"Journal", "Journal article", "Conference proceedings", "Series"}
    assert "Cited work, with no record in this graph" in kinds


def crawl(site, waiting):
    """Follows every link on the first page of each kind, and returns the kinds."""
    kinds, seen = set(), set(waiting)
    for address in waiting:
        response = site.get(address)
        assert response.status_code == 200, address
        if "html" not in response.headers["content-type"]:
            assert len(response.text.strip().splitlines()) > 1, address
        elif address.startswith("/query"):
            assert address == "/query" or "pages/wikidata" in address or 'class="answer"' in response.text, address
        else:
            page = site.get(f"{address}&whole=1").text if "data-whole" in response.text else response.text
            assert '<section class="panel"' in page, address
            if (kind := re.search('"kind">(.*?)<', page)[1]) in kinds:
                continue
            kinds.add(kind)
            for link in links(page, ""):
                if not link.startswith(("/", "#")):
                    assert re.fullmatch(r"https?://[\w.-]+\.[a-z]+(/[^\s<>\"]*)?", link), link
                elif link not in seen and not link.startswith(("#", "/static")):
                    seen.add(link)
                    waiting.append(link)
    return kinds
