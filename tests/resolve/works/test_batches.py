import pytest
from samples import entry

from kg.resolve.works import components


def outputs(built):
    return built.bytes, built.problems, built.path.with_suffix(".candidates.csv").read_bytes()


def entries():
    """A chain that only neighbours connect, likeness, an abbreviation, a disputed DOI, and a book with a chapter."""
    for n in range(40):
        yield entry(f"c{n}", title="A chain of records", pmid=1 + (n + 1) // 2, pmcid=f"PMC{1 + n // 2}")
    for n, title in enumerate(["Birds of the northern coast", "Removal of nitrate from water", "Sorting lattices"]):
        paper = {"title": f"{title} in the twentieth century", "author": "Ada Test", "year": 2020}
        yield entry(f"a{n}", journal="Journal of Lattice Tests", **paper)
        yield entry(f"b{n}", journal="J. Lattice Tests", **paper)
        yield entry(f"d{n}", **paper | {"year": 2021, "doi": "10.1000/disputed"})
    book = {"year": 2020, "isbn": "9780306406157"}
    yield entry("book", kind="book", title="Collected Papers", doi="10.1000/book", **book)
    yield entry("again", kind="book", title="Collected papers", doi="10.1000/book", year=2020)
    yield entry("chapter", kind="incollection", title="One of them", booktitle="Collected Papers", **book)


@pytest.mark.parametrize("jobs", [1, 2])
def test_the_size_of_a_batch_changes_nothing(build, tmp_path, monkeypatch, jobs):
    (decisions := tmp_path / "decisions.csv").write_text("verdict,left,right\ndifferent,a0,b0\nsame,d1,a1\nsame,a0,b0")
    (source := tmp_path / "input.bib").write_text("".join(entries()))
    whole = build(source, decisions=decisions)
    monkeypatch.setattr(components, "_LINES_PER_TASK", 1)
    assert outputs(build(source, decisions=decisions, jobs=jobs)) == outputs(whole)
    assert (len(whole.works), len(whole.values("?x a fabio:Journal"))) == (9, 1)
    # The verdict joins d1 to the whole work of a1, which b1 is part of.
    joined = "?work prov:wasDerivedFrom/dcterms:identifier 'd1' , ?x"
    assert sorted(whole.values(joined)) == ["a1", "b1", "d1"]
