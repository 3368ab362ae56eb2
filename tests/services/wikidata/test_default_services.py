"""Stand-ins on loopback take the place of Wikidata's two query services."""

from datetime import date

import pytest
from servers import closed_port

import kg
from kg.query import wikidata_endpoints
from kg.query.wikidata_endpoints import Service

LATER, EARLIER = date.max, date.min


@pytest.fixture
def stand_in(monkeypatch, main, scholarly):
    with closed_port() as port:
        closed = Service(*[f"http://127.0.0.1:{port}/"] * 2)

        def install(working, first_closes):
            for name in "FIRST", "SECOND":
                service = Service(main.url, scholarly.url) if name == working else closed
                monkeypatch.setattr(wikidata_endpoints, name, service)
            monkeypatch.setattr(wikidata_endpoints, "FIRST_CLOSES", first_closes)
            return closed.main

        yield install


@pytest.mark.parametrize(
    ("working", "first_closes", "fallbacks"),
    [("FIRST", LATER, 0), ("SECOND", LATER, 1), ("SECOND", EARLIER, 0), ("FIRST", EARLIER, 1)],
)
def test_no_option_is_needed_before_or_after_the_first_service_closes(path, stand_in, working, first_closes, fallbacks):
    stand_in(working, first_closes)
    report = kg.link_wikidata(path, notify=(said := []).append)
    assert (report.linked["works"], sum("instead" in line for line in said)) == (2, fallbacks)
    related = kg.open(path, allow_service=True).query("related-concepts", concept="Lattice")
    assert [row["name"] for row in related] == ["Sorting"]


def test_a_named_endpoint_has_no_fallback(path, stand_in, main):
    closed = stand_in("SECOND", LATER)
    with pytest.raises(kg.KgError, match="Cannot reach"):
        kg.link_wikidata(path, endpoint=closed)
    assert main.queries == []


def test_the_endpoint_that_was_left_out_is_named(path, stand_in, main, scholarly):
    stand_in("FIRST", LATER)
    kg.link_wikidata(path, endpoint=main.url, notify=(said := []).append)
    assert scholarly.queries
    assert said == [f"Without --scholarly-endpoint, identifiers also go to {scholarly.url}."]
