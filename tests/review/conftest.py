from pathlib import Path

import pytest
from samples import as_bytes

import kg


class Collection:
    """A folder with one input and a file of corrections."""

    def __init__(self, command):
        self.command = command

    def build(self, content=None, rows=None, **options):
        """Returns the reasons why rows were not applied, by their lines."""
        if content is not None:
            Path("refs.txt").write_bytes(as_bytes(content))
        if rows is not None:
            Path("corrections.csv").write_text("verdict,left,right,field,value\n" + "".join(f"{row}\n" for row in rows))
        corrections = "corrections.csv" if Path("corrections.csv").exists() else None
        self.report = kg.build("refs.txt", corrections=corrections, **options)
        return {each.line: each.message for each in self.report.problems if each.code == "unused-decision"}

    def values(self, pattern):
        return sorted(str(row["x"]) for row in kg.open().query(f"SELECT ?x {{ {pattern} }}"))

    def only(self, pattern):
        (value,) = self.values(pattern)
        return value

    def exported(self):
        kg.open().export_works("works.bib", force=True)
        return Path("works.bib").read_text()

    def assert_valid(self):
        result = self.command("validate")
        assert result.exit_code == 0, result.output

    def assert_same_from_nothing(self, **options):
        """The files beside the graph help a row to outlive an IRI, but a first build needs none of them."""
        kg.build("refs.txt", "fresh/graph.ttl", corrections="corrections.csv", **options)
        assert Path("fresh/graph.ttl").read_bytes() == Path("output/graph.ttl").read_bytes()


@pytest.fixture
def collection(command):
    return Collection(command)
