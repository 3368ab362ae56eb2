"""Records, roles, grants, keywords and places follow what their IRIs are made from."""

from pathlib import Path

import pyoxigraph as ox
import pytest
from samples import as_bytes, entry, redirects, work

import kg
from kg.model.iris import DEFAULT_BASE, mint

PAPER = {"author": "Ada Test and Bob Sample", "journal": "Journal of Salt", "year": 2020}
TITLES = "Salt in the marshes of the north", "Salt in teh marshes of the north", "Salt in the marshes of teh north"


@pytest.fixture
def rebuild(tmp_path, monkeypatch):
    """Returns the IRIs of the new graph's records, roles, grants and places, each with its last words."""
    monkeypatch.chdir(tmp_path)

    def run(content, **options):
        Path("input").write_bytes(as_bytes(content))
        kg.build("input", **options)
        subjects = {quad.subject.value for quad in ox.parse(path="output/graph.ttl")}
        return {iri: role_of(iri) for iri in subjects if role_of(iri)}

    return run


def role_of(iri):
    kind = next((kind for kind in ("record", "role", "grant", "place") if f"{kind}/" in iri), "")
    return kind + iri.rpartition("/")[2][20:] if kind else ""


def assert_followed(before, after):
    assert before.keys().isdisjoint(after)
    assert {old: after[new] for old, new in redirects(of_dependents=True).items()} == before


@pytest.mark.parametrize("has_identities", [True, False])
def test_a_mended_title_leads_its_record_and_roles_on(rebuild, has_identities):
    first = rebuild(entry(title=TITLES[1], **PAPER))
    if not has_identities:
        Path("output/graph.identities.parquet").unlink()
    second = rebuild(entry(title=TITLES[2], **PAPER))
    assert sorted(first.values()) == ["record", "role-author-1", "role-author-2"]
    assert_followed(first, second)
    assert_followed(first | second, rebuild(entry(title=TITLES[0], **PAPER)))


def test_an_iri_that_comes_back_is_no_longer_redirected(rebuild):
    first = rebuild(entry(title=TITLES[0], **PAPER))
    second = rebuild(entry(title=TITLES[1], **PAPER))
    assert rebuild(entry(title=TITLES[0], **PAPER)) == first
    assert_followed(second, first)


def test_a_role_that_the_work_no_longer_has_leads_nowhere(rebuild):
    first = rebuild(entry(title=TITLES[1], **PAPER))
    second = rebuild(entry(title=TITLES[0], **PAPER | {"author": "Ada Test"}))
    assert_followed({iri: role for iri, role in first.items() if role != "role-author-2"}, second)


def test_a_new_base_leads_all_of_them_on(rebuild):
    funded = work(grants=[{"funder": "https://openalex.org/F1", "funder_display_name": "Salt Fund", "award_id": "7"}])
    first = rebuild(funded)
    assert "grant" in first.values()
    assert_followed(first, rebuild(funded, base="https://example.org/id/", force=True))


def test_a_newer_version_from_a_database_is_another_record(rebuild):
    first = rebuild(work(updated_date="2024-01-01"))
    assert rebuild(work(updated_date="2025-01-01")) != first
    assert not redirects(of_dependents=True)


@pytest.mark.parametrize("has_identities", [True, False])
def test_a_plural_keyword_leads_to_its_singular_and_a_place_to_its_new_base(rebuild, has_identities):
    papers = [
        entry(title=title, keywords=keywords, address="Oslo", **PAPER)
        for title, keywords in (("On salt", "marshes, brine"), ("On mud", "marsh"))
    ]
    first = rebuild(papers[0])
    if not has_identities:
        Path("output/graph.identities.parquet").unlink()
    second = rebuild("".join(papers), base="https://example.org/", force=True)
    moved = redirects(of_dependents=True)
    assert [second[moved[iri]] for iri, role in first.items() if role == "place"] == ["place"]
    assert {old: new for old, new in moved.items() if "keyword/" in old} == {
        mint(DEFAULT_BASE, "keyword", old): mint("https://example.org/", "keyword", new)
        for old, new in (("marshes", "marsh"), ("brine", "brine"))
    }
