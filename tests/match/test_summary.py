from kg.match.summary import SEPARATOR, summarize
from kg.model.records import Kind, Record


def test_a_venues_issns_come_in_one_order_in_every_process():
    """The file of identities holds this text, so the order of a set would change its rows from build to build."""
    issns = ("2364-4168", "0926-7220", "2167-647X", "1060-1503", "1573-1901", "1470-1553", "2364-415X")
    summary = summarize(Record(Kind.JOURNAL, "Tides", issns=issns), "", "", "urn:bibkg:", [])
    assert summary.identifiers.split(SEPARATOR)[:-1] == [f"issn:{issn}" for issn in sorted(issns)]
