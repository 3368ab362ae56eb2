"""Invented pairs of records with the habits of the databases that reviewers search."""

from pathlib import Path

TAGS = "TY", "TI", "AU", "PY", "T2", "VL", "IS", "SP"


def as_ris(key, row):
    fields = [
        (tag, each)
        for tag, value in zip(TAGS, row.split("|"), strict=True)
        for each in (value.split(";") if tag == "AU" else [value])
    ]
    return "".join(f"{tag}  - {value}\n" for tag, value in [*fields, ("ID", key)] if value) + "ER  - \n\n"


def test_each_pair_is_as_many_works_as_its_heading_says(build, tmp_path):
    text = Path(__file__).with_name("cases").joinpath("pairs-from-reviews.txt").read_text(encoding="utf-8")
    pairs = [block.splitlines() for block in text.split("\n\n")]
    entries = (as_ris(f"k{at}-{side}", pair[side]) for at, pair in enumerate(pairs) for side in (1, 2))
    (tmp_path / "pairs.ris").write_text("".join(entries), encoding="utf-8")
    rows = build(tmp_path / "pairs.ris").rows("?key ?work", "?work prov:wasDerivedFrom/dcterms:identifier ?key")
    work_of = dict(rows)
    are_joined = {pair[0]: work_of[f"k{at}-1"] == work_of[f"k{at}-2"] for at, pair in enumerate(pairs)}
    assert [heading for heading, is_joined in are_joined.items() if is_joined != heading.startswith("One")] == []
