import pytest
from bibtexparser.splitter import Splitter

from kg.read.syntax.bibtex.splitter import _Splitter


@pytest.mark.parametrize(
    ("value", "is_stepped_over"),
    [
        ("{a, b = c}", True),
        ('{a {\\"{o}} \\} "b\n c}', True),
        ('"a, {b} = c"', True),
        ("2020", True),
        ("{a {b {c {d}}}}", False),
        ('"a {"} b"', False),
        ('"a \\", b"', False),
        ("{a} # b", False),
    ],
)
def test_stepping_over_a_value_changes_nothing(value, is_stepped_over):
    source = f"@misc{{key,\n one = {value},\n two={value} }}\n"
    splitter = _Splitter(source)
    ours, plain = (each.split().entries[0] for each in (splitter, Splitter(source)))
    assert (ours.raw, ours.items()) == (plain.raw, plain.items())
    assert splitter.has_doubts != is_stepped_over
