from kg.model.problems import Log
from kg.read.syntax import tagged


def test_records_with_no_last_tag_run_up_to_the_next_or_to_the_end():
    layout, log = tagged.Layout(r"%(\S)( )", "0"), Log("")
    records = tagged.records("%0 Book\n%T Tides\nand slate\n\n%0 Report\n%T Seals", layout, log)
    found = [(log.line, fields.unread) for fields in records]
    assert found == [(1, {"0": ["Book"], "T": ["Tides\nand slate"]}), (5, {"0": ["Report"], "T": ["Seals"]})]
    assert log.problems == []
