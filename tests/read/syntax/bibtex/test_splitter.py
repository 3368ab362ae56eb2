import random

import pytest
from bibtexparser.splitter import Splitter

from kg.read.syntax.bibtex import mending
from kg.read.syntax.bibtex.splitter import _Splitter, split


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


PIECES = ["{a, b}", '"c # d"', '"M{\\"u}ller"', '"{"}"', "{{e} = {f}}", "jan", "12", "{}", '""', "{50%}", "a-b", "g h"]
JOINTS = ["#", " # ", "\n  # ", " # % i, j\n", " ", " % k\n# "]
SEPARATORS = [",", ",\n  ", " ,\n", "\n", ", % l = m,\n", ",,"]


def outline(block, end):
    """Spaces at the end of a value do not count, since every reader of a field drops them."""
    pieces = [(name, [value] if isinstance(value, str) else value) for name, value in block.fields]
    return block.key, [(name, *others, last.rstrip()) for name, (*others, last) in pieces], block.repairs, end


def test_whatever_bibtexparser_is_trusted_with_is_read_as_mending_would_read_it():
    rng, trusted = random.Random(1), 0
    for _ in range(2000):
        fields = [
            f"{name} = {rng.choice(JOINTS).join(rng.choices(PIECES, k=rng.randint(1, 3)))}{rng.choice(SEPARATORS)}"
            for name in ("title", "note")
        ]
        opener, closer = rng.choice(["{}", "()"])
        source = f"@misc{opener}key, {''.join(fields)}{closer}\n"
        if found := split(source, "misc"):
            trusted += 1
            assert outline(*found) == outline(*mending.scan(source, "misc", len("@misc{"), len(source))), source
    assert trusted > 200
