"""What kind of venue an old record's `host_venue` is."""

import msgspec
import pytest

from kg.model.records import Kind
from kg.read.databases.openalex.schema import Work
from kg.read.databases.openalex.things import kind_of_old_venue, venue

WORLD_BANK_ECONOMIC_REVIEW, METHODS_IN_MOLECULAR_BIOLOGY, UNLISTED = "0258-6770", "1064-3745", "1234-5679"
SSRN, ACS_SYMPOSIUM_SERIES = "1556-5068", "0097-6156"


@pytest.mark.parametrize(
    ("kind", "issn", "doi", "expected"),
    [
        ("book", WORLD_BANK_ECONOMIC_REVIEW, "10.1596/1813-9450-9127", Kind.JOURNAL),
        ("book", METHODS_IN_MOLECULAR_BIOLOGY, "10.1007/978-0-306-40615-7", Kind.BOOK_SERIES),
        ("book-chapter", METHODS_IN_MOLECULAR_BIOLOGY, None, Kind.BOOK_SERIES),
        ("monograph", UNLISTED, None, Kind.BOOK_SERIES),
        ("journal-article", UNLISTED, None, Kind.JOURNAL),
        ("journal-article", WORLD_BANK_ECONOMIC_REVIEW, "10.2139/ssrn.3512345", Kind.JOURNAL),
    ],
)
def test_the_work_and_the_list_of_journals_show_what_an_old_venue_is(kind, issn, doi, expected):
    assert kind_of_venue(kind, issn, doi, "repository") is expected


def test_a_book_that_is_with_its_publisher_is_no_working_paper():
    assert kind_of_venue("book", ACS_SYMPOSIUM_SERIES, "10.1021/bk-2019-1300", "publisher") is Kind.BOOK_SERIES


@pytest.mark.parametrize("host_type", ["publisher", "repository", None])
@pytest.mark.parametrize(("name", "issn"), [("SSRN Electronic Journal", SSRN), ("Social Science Research Network", "")])
def test_a_preprint_server_is_a_repository_by_its_name(name, issn, host_type):
    assert kind_of_venue("journal-article", issn, None, host_type, name) is Kind.REPOSITORY


def kind_of_venue(kind, issn, doi, host_type, name="Some Serial"):
    host_venue = {"display_name": name, "issn": [issn], "type": host_type}
    work = msgspec.json.decode(msgspec.json.encode({"type": kind, "doi": doi, "host_venue": host_venue}), type=Work)
    return venue(work.host_venue, kind_of_old_venue(work)).kind
